"""One fighter as it is now: its card, with every change and what caused it."""

from collections.abc import Callable, Collection
from copy import copy
from functools import partial

from pygame import Surface

from wartable.engine.words import counted, signed
from wartable.underhive import characteristics, checks, hits
from wartable.underhive.battle import Battle
from wartable.underhive.campaigning import experience, sets
from wartable.underhive.content import Profile
from wartable.underhive.hooks import NO_SAVE, Hit
from wartable.underhive.lasting import injury_for
from wartable.underhive.lists import profiles
from wartable.underhive.state import Fighter, Gun, Place
from wartable.underhive.words import cite
from wartable_app.art import palette, panels, text
from wartable_app.art.illustration import illustration
from wartable_app.tables.parts import FadingScroll, Term, explanation
from wartable_app.tables.underhive.panels import figures
from wartable_app.tables.underhive.panels.weapons import GAP, height_of, terms, weapon_cards
from wartable_app.widgets import Column, Grid, Icon, Label, Panel, Row, Screen, Text, Widget

SIDE_WIDTH = 276
NEXT_WEAPON = "underhive.weapon"

_LIT = panels.Look("#2B2416", palette.GOLD, radius=5)
_CELL = panels.Look("#22252E", "#30343F", radius=5)
_BANNER_HEIGHT = 78
_ABOVE_WEAPONS = 190
"""The height of the banner and the characteristics."""
_USES = {
    "M": "How far one Move action goes.",
    "WS": "The roll needed to hit in close combat.",
    "BS": "The roll needed to hit with a shot.",
    "S": "How hard it strikes, and how far it throws.",
    "T": "How hard it is to wound. At 0 it goes Out of Action.",
    "W": "The damage that it takes before Injury dice are rolled.",
    "I": "The roll needed to keep its footing or jump clear.",
    "A": "The dice that it rolls in close combat.",
    "Ld": "Needed on two dice, to command others.",
    "Cl": "Needed on two dice, to keep its nerve or choose its target.",
    "Wil": "Needed on two dice, to resist horrors.",
    "Int": "Needed on two dice, to work terminals and locks.",
}


def _profile_now(battle: Battle, fighter: Fighter) -> Profile:
    profile = battle.card(fighter).profile._replace(wounds=fighter.wounds)
    if fighter.place is not Place.TABLE:
        return profile
    return profile._replace(
        move=characteristics.move(battle, fighter),
        strength=characteristics.strength(battle, fighter),
        toughness=characteristics.toughness(battle, fighter),
        attacks=characteristics.attacks(battle, fighter),
        leadership=checks.needed(battle, fighter, "leadership"),
        cool=checks.needed(battle, fighter, "cool"),
    )


def _causes(battle: Battle, fighter: Fighter, stat: str) -> list[str]:
    """Why a characteristic is not as printed."""
    causes = [f"{each.source} {signed(each.amount)}" for each in fighter.boons if each.what == stat]
    if stat == "toughness":
        if flesh := fighter.flesh_wounds:
            causes.append(f"{counted(flesh, 'Flesh Wound')} {signed(-flesh)}")
        if fighter.place is Place.TABLE and characteristics.in_sludge(battle, fighter):
            causes.append("Toxic sludge −1")
    elif stat == "wounds":
        causes.append(f"{battle.card(fighter).profile.wounds - fighter.wounds} lost")
    elif stat in checks.MENTAL:
        causes.append("Near the gang's relic")
    return causes


def _armour(battle: Battle, fighter: Fighter) -> Widget:
    """With its save against a hit from the front."""
    worn = [each for each in battle.card(fighter).perks if each.startswith("armour.")]
    save = hits.guard_against(battle, Hit("", 0), fighter).save
    if not worn:
        words = "No armour" if save >= NO_SAVE else f"Save {save}+"
        return Term(words, cite("hit.save"))
    return Term(f"{battle.content.perks[worn[0]].name}, save {save}+", cite(worn[0]))


class _Banner(Row):
    def __init__(self, battle: Battle, fighter: Fighter) -> None:
        self._colour = palette.side(fighter.seat)
        pale = text.Style(15, palette.mix(self._colour, palette.WHITE, 0.6))
        rank = battle.card(fighter).type
        title = text.NAME if len(fighter.name) < 12 else text.Style(19, face="display")
        words = Column(
            Label(fighter.name, title, may_shorten=True, name="fighter name"),
            Label(f"{rank} · {figures.status_name(battle, fighter)}", pale, may_shorten=True),
            _armour(battle, fighter),
            justify="centre",
            grow=1,
        )
        token = figures.portrait(figures.figure_of(battle, fighter), 66)
        super().__init__(token, words, gap=8, padding=(8, 2, 4, 2), min_height=_BANNER_HEIGHT)

    def draw(self, surface: Surface) -> None:
        picture = illustration(None, self._colour, self.rect.size, centre=0.16, corner=self.px(7))
        surface.blit(picture, self.rect)


class _Stat(Widget):
    """A changed value has an arrow as well as a colour."""

    tooltip_delay = 0.2

    def __init__(self, key: str, value: str, change: int, lit: bool) -> None:
        super().__init__(height=43, name=f"stat:{key}")
        self._key, self._value, self._change, self._lit = key, value, change, lit

    @property
    def wording(self) -> str:
        return f"{self._key} {self._value}"

    def draw(self, surface: Surface) -> None:
        rect = self.rect
        panels.draw_panel(surface, rect, _LIT if self._lit else _CELL, self.scale)
        colour, arrow = palette.TEXT, ""
        if self._change:
            colour, arrow = (palette.GOLD, "↑") if self._change > 0 else (palette.DANGER_TEXT, "↓")
        key = text.Style(14, palette.GOLD if self._lit else palette.MUTED, "semibold")
        value = text.Style(16 if arrow else 18, colour, "bold")
        for words, style, y in ((self._key, key, 12), (self._value + arrow, value, 30)):
            place = rect.centerx, rect.top + self.px(y)
            text.draw(surface, words, style.scaled(self.scale), place, "centre")


def _stats(battle: Battle, fighter: Fighter, now: Profile, lit: str) -> Widget:
    printed = battle.card(fighter).profile
    was, cells = profiles.characteristics(printed), []
    for stat, (key, value) in zip(now._fields, profiles.characteristics(now).items(), strict=True):
        change = getattr(now, stat) - getattr(printed, stat)
        cell = _Stat(key, value, -change if value.endswith("+") else change, key == lit)
        why = f"Printed {was[key]}. {', '.join(_causes(battle, fighter, stat))}." if change else ""
        cell.tooltip = partial(explanation, stat.replace("_", " ").title(), _USES[key], why)
        cells.append(cell)
    return Grid(*cells, columns=6, gap=3)


def _ailments(battle: Battle, fighter: Fighter) -> dict[str, str]:
    """The weapons' cards tell what is Out of Ammo."""
    if fighter.place is not Place.TABLE:
        return {each.name: each.rule for each in map(injury_for, fighter.lasting)}
    found = figures.conditions(battle, fighter)
    named = {each.name: each.rule for each in found if each.badge != "no-ammo"}
    if characteristics.in_sludge(battle, fighter):
        named["In toxic sludge"] = cite("terrain.sludge")
    return named


def _career(battle: Battle, fighter: Fighter) -> dict[str, str]:
    """In a campaign: its XP, and which of its cards this is."""
    named = {}
    if experience.earns_xp(battle, fighter):
        earned = experience.earned(fighter)
        words = f"{battle.card(fighter).xp + earned} XP" + f" (+{earned} this battle)" * bool(
            earned
        )
        named[words] = fighter.deeds[-1].rule if earned else experience.TAKE_OUT
    if (count := len(sets.cards_of(battle, fighter))) > 1 and fighter.place is not Place.HOME:
        named[f"Set {fighter.equipment_set + 1} of {count}"] = sets.RULE
    return named


def _kit(battle: Battle, fighter: Fighter) -> dict[str, str]:
    """Its skills and wargear."""
    perks = battle.content.perks
    return {
        perks[each].name + " (used)" * (each in fighter.spent): cite(each)
        for each in battle.card(fighter).perks
        if not each.startswith("armour.")
    }


class FighterPanel(Panel):
    def __init__(self, pick_gun: Callable[[Gun], object]) -> None:
        super().__init__(padding=(1, 1, 1, 7), gap=0, grow=1, name="fighter", cached=True)
        self._pick_gun = pick_gun
        self._made: dict[str, tuple[object, Widget]] = {}
        self._next: Gun | None = None
        self._room = (0.0, 0.0)
        """The height left under the characteristics, and that of a line of text."""
        self._show_again: Callable[[], None] | None = None
        self._invitation = Column(
            Icon("account-search-outline", 40, palette.FAINT),
            Text("Point at a fighter to read its card.", text.NOTE, align="centre"),
            gap=8,
            padding=24,
            justify="centre",
            grow=1,
        )
        self.set(self._invitation)

    def attach(self, screen: Screen | None, scale: float) -> None:
        super().attach(screen, scale)
        if screen:
            screen.bind(NEXT_WEAPON, self._pick_next)

    def arrange(self) -> None:
        super().arrange()
        if self._room_now() != self._room:
            self.animate()

    def tick(self, dt: float) -> bool:
        """Its height has changed, and with it the number of weapons that can be unfolded."""
        self._room = self._room_now()
        if self._show_again:
            self._show_again()
        return False

    def _room_now(self) -> tuple[float, float]:
        line = text.line_height(text.SMALL.scaled(self.scale))
        return self.rect.height / self.scale - _ABOVE_WEAPONS, line / self.scale

    def _pick_next(self) -> None:
        if self._next is not None:
            self._pick_gun(self._next)

    def show(
        self,
        battle: Battle,
        fighter: Fighter | None,
        guns: Collection[Gun] = (),
        chosen: Collection[Gun] = (),
        stat: str = "",
    ) -> None:
        """Each fighter's card is kept, so that sweeping the pointer over them is quick."""
        self._show_again = partial(self.show, battle, fighter, guns, chosen, stat)
        order, held = list(guns), [each for each in chosen if each in guns]
        following = order.index(held[-1]) + 1 if held else 0
        self._next = order[following % len(order)] if order else None
        wanted: Widget = self._invitation
        if fighter is not None:
            now = _profile_now(battle, fighter)
            looks = figures.figure_of(battle, fighter), figures.status_name(battle, fighter)
            facts = copy(fighter), now, looks, order, tuple(chosen), stat, self._room
            if self._made.get(fighter.id, (None,))[0] != facts:
                self._made[fighter.id] = facts, self._card(battle, fighter, now, guns, chosen, stat)
                self.set(self._invitation, *(card for _, card in self._made.values()))
            wanted = self._made[fighter.id][1]
        for child in self.children:
            child.visible = child is wanted

    def _card(
        self,
        battle: Battle,
        fighter: Fighter,
        now: Profile,
        guns: Collection[Gun],
        chosen: Collection[Gun],
        stat: str,
    ) -> Widget:
        boons = {each.source: cite(each.rule) for each in fighter.boons}
        listed = (
            (_ailments(battle, fighter), palette.DANGER_TEXT),
            (_career(battle, fighter) | boons, palette.GOLD),
            (_kit(battle, fighter), palette.LINK),
        )
        notes = [terms(named, text.Style(14, colour, "semibold")) for named, colour in listed]
        room, line = self._room
        room -= sum(height_of(named, line) + GAP for named, _ in listed if named)
        cards = weapon_cards(battle, fighter, guns, chosen, self._pick_gun, room, line)
        body = Column(
            _stats(battle, fighter, now, stat),
            FadingScroll(Column(*notes, *cards, gap=GAP), grow=1),
            gap=6,
            padding=(8, 0),
            grow=1,
        )
        return Column(_Banner(battle, fighter), body, gap=6, grow=1, cached=True)
