"""A fighter's weapons: a card for each profile, folded to one line where there are many."""

from collections.abc import Callable, Collection, Sequence
from functools import partial

from wartable.engine.words import inches
from wartable.underhive import armoury
from wartable.underhive.armoury import Wielded
from wartable.underhive.battle import Battle
from wartable.underhive.lists import profiles
from wartable.underhive.state import Fighter, Gun
from wartable.underhive.words import cite
from wartable_app.art import palette, panels, text
from wartable_app.tables.parts import Term
from wartable_app.widgets import Column, Flow, Icon, Label, Panel, Row, Widget

_CHOSEN = panels.Look("#2B2416", palette.GOLD, radius=6)
_COLUMNS = {"Range": 3.0, "Acc": 2.6, "Str": 1.5, "AP": 1.3, "Dmg": 1.5}
_IN_WORDS = {"E": "Melee", "T": "Template"}
_HEAD = text.SMALL.coloured(palette.FAINT)
_TRAIT = text.SMALL.coloured(palette.LINK)
_LETTERS_TO_A_LINE = 32
_LETTERS_IN_A_HEADING, _LETTERS_WHEN_FOLDED = 16, 23
_ICON = 21
GAP = 3


def toggled(battle: Battle, fighter: Fighter, chosen: tuple[Gun, ...], gun: Gun) -> tuple[Gun, ...]:
    """The weapons to shoot with, after a click on one. Two pistols pair up as twin guns."""
    if gun in chosen:
        return tuple(each for each in chosen if each != gun) or chosen
    kept = [each for each in chosen if each.arm != gun.arm][:1]
    pair = [armoury.wielded(battle, fighter, each) for each in (*kept, gun)]
    twins = all(each and each.has("pistol") and not each.area for each in pair)
    return (*kept, gun) if twins else (gun,)


def terms(named: dict[str, str], style: text.Style = _TRAIT) -> Widget | None:
    """A list of names, each of which explains its rule."""
    last = len(named) - 1
    words = (
        Term(name + "," * (number < last), rule, style)
        for number, (name, rule) in enumerate(named.items())
    )
    return Flow(*words, gap=4) if named else None


def height_of(named: dict[str, str], line: float) -> float:
    """About how high `terms` makes them."""
    lines = spare = 0
    for name in named:
        if len(name) > spare:
            lines, spare = lines + 1, _LETTERS_TO_A_LINE
        spare -= len(name) + 2
    return max(0, lines * (line + 4) - 4)


class _Profile:
    """What there is to say of one profile in one fighter's hands."""

    def __init__(self, battle: Battle, fighter: Fighter, weapon: Wielded, several: bool) -> None:
        self.gun, self.glyph = weapon.gun, weapon.weapon.glyph or "fist"
        mode, perks = weapon.mode, battle.content.perks
        self.name, self.family = weapon.weapon.name, ""
        self._whole: dict[str, str] = {}
        """The weapon's own name, where the heading has room only for the profile's."""
        if several and mode.name:
            self.name, self.family = mode.name, f"  {weapon.weapon.name}"
            if len(self.name + self.family) > _LETTERS_IN_A_HEADING:
                self._whole = {weapon.weapon.name: cite(f"weapon.{weapon.weapon.id}")}
        numbers = {key: each.replace(" ", "") for key, each in profiles.numbers(mode).items()}
        if weapon.has("grenade"):
            numbers["Range"] = inches(armoury.long_range(battle, fighter, weapon))
        if mode.relative:
            numbers["Str"] = str(armoury.weapon_strength(battle, fighter, weapon))
        self.numbers = [numbers[key] for key in ("Range", "Acc", "Str", "AP", "D")]
        attached = battle.card(fighter).arms[weapon.gun.arm].attachments
        self.traits = profiles.traits(mode)
        self.traits |= {perks[each].name: cite(each) for each in attached}
        self.ammo = f"Ammo {mode.ammo}+" if mode.ammo else ""
        self.fault = ""
        if weapon.gun in fighter.lost:
            self.fault = "None left"
        elif weapon.gun in fighter.empty:
            self.fault = "Out of Ammo"

    def unfolding(self, line: float) -> float:
        """About how much height its numbers and traits add."""
        return 7 + line * (1 + len(self._whole)) + height_of(self.traits, line)

    def heading(self, chosen: bool, unfolded: bool) -> Widget:
        colour = palette.FAINT if self.fault else palette.TEXT
        brief = self.ammo if unfolded else self.numbers[0].rpartition("/")[2]
        brief = _IN_WORDS.get(brief, brief)
        note = Label(brief, text.SMALL)
        if self.fault:
            note = Label(self.fault, text.Style(14, palette.DANGER_TEXT, "semibold"))
        long_note = unfolded or self.fault or brief in _IN_WORDS.values()
        most = _LETTERS_IN_A_HEADING if long_note else _LETTERS_WHEN_FOLDED
        family = self.family * (len(self.name + self.family) <= most)
        return Row(
            Icon(
                self.glyph,
                _ICON,
                palette.GOLD if chosen else palette.mix(colour, palette.LINK, 0.5),
            ),
            Label(
                [self.name, text.Run(family, text.SMALL)],
                text.Style(15, colour, "semibold"),
                grow=1,
                may_shorten=True,
            ),
            note,
            gap=7,
        )

    def details(self, heads: bool) -> list[Widget | None]:
        style = text.Style(15, palette.FAINT if self.fault else palette.TEXT, "semibold")
        whole = terms(self._whole, text.SMALL)
        return [
            Column(whole, padding=(_ICON + 7, 0, 0, 0)) if whole else None,
            _cells(list(_COLUMNS), _HEAD) if heads else None,
            _cells(self.numbers, style),
            terms(self.traits),
        ]

    def in_full(self) -> Widget:
        parts = (self.heading(chosen=False, unfolded=True), *self.details(heads=True))
        return Panel(*parts, look=panels.FLOATING, padding=(12, 8), gap=1, width=320)


def _cells(words: Sequence[str], style: text.Style) -> Widget:
    pairs = zip(words, _COLUMNS.values(), strict=True)
    return Row(*(Label(each, style, align="centre", grow=share) for each, share in pairs))


def weapon_cards(
    battle: Battle,
    fighter: Fighter,
    guns: Collection[Gun],
    chosen: Collection[Gun],
    pick: Callable[[Gun], object],
    room: float,
    line: float,
) -> list[Widget]:
    """As many are unfolded as fit in `room`, the chosen first. `line` is the height of text."""
    carried = armoury.carried(battle, fighter)
    arms = [each.gun.arm for each in carried]
    every = [_Profile(battle, fighter, each, arms.count(each.gun.arm) > 1) for each in carried]
    spare = room - (max(_ICON, line) + 2 + GAP) * len(every) - line
    unfolded: list[_Profile] = []
    for profile in sorted(every, key=lambda each: (each.gun not in chosen, bool(each.fault))):
        if profile.gun in chosen or profile.unfolding(line) <= spare:
            unfolded.append(profile)
            spare -= profile.unfolding(line)
    first = next((each for each in every if each in unfolded), None)
    all_headed = spare >= line * (len(unfolded) - 1)

    def card(profile: _Profile) -> Widget:
        gun, whole = profile.gun, profile in unfolded
        look = _CHOSEN if gun in chosen else panels.DISABLED if profile.fault else panels.INSET
        return Panel(
            profile.heading(gun in chosen, whole),
            *(profile.details(all_headed or profile is first) if whole else ()),
            look=look,
            on_click=partial(pick, gun) if gun in guns else None,
            tooltip="" if whole else profile.in_full,
            padding=(8, 4 if whole else 1),
            gap=0,
            name=f"gun:{gun.arm}:{gun.mode}",
        )

    return [*map(card, every)]
