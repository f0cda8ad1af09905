"""The selected fighter's card: name, profile, and all that has been bought."""

from collections.abc import Callable, Iterator
from functools import partial
from typing import Unpack

from wartable.underhive.content import Arm, Rank
from wartable.underhive.lists import Hire, profiles, shopping
from wartable.underhive.lists.at_random import fresh_name
from wartable.underhive.lists.roster import (
    LONGEST_NAME,
    WEAPON_SLOTS,
    armours,
    fighter_cost,
    name_of,
    price,
    recruit,
    slots_used,
)
from wartable_app.art import palette, panels, text
from wartable_app.tables.underhive.builder import parts
from wartable_app.tables.underhive.builder.draft import Draft
from wartable_app.tables.underhive.builder.pane import Pane
from wartable_app.widgets import (
    Button,
    Caption,
    Column,
    Grid,
    Icon,
    Label,
    Panel,
    Row,
    Scroll,
    Spacer,
    Text,
    TextEntry,
    Widget,
    Words,
)
from wartable_app.widgets.layout import BoxOptions

_MEANINGS = (
    *("Move", "Weapon Skill", "Ballistic Skill", "Strength", "Toughness", "Wounds"),
    *("Initiative", "Attacks", "Leadership", "Cool", "Willpower", "Intelligence"),
)


class FighterPane(Pane):
    """`typed` follows each letter of a name, `hire` takes on another fighter like this one, and
    `browse` turns the shop to a page.
    """

    def __init__(
        self,
        draft: Draft,
        changed: Callable[[], None],
        typed: Callable[[], None],
        hire: Callable[[Hire], None],
        browse: Callable[[str], None],
        **options: Unpack[BoxOptions],
    ) -> None:
        super().__init__(draft, changed, **options)
        self._typed, self._hire, self._browse = typed, hire, browse

    def start(self) -> None:
        self._kit = Column(gap=6)
        self._list = Scroll(self._kit, grow=1)
        self._shown = -1

    def refresh(self) -> None:
        fighter = self.draft.fighter
        if fighter is None:
            self.set(Text("Nobody here yet. Hire a Leader to begin.", text.NOTE, align="centre"))
            return
        if self._shown != self.draft.selected:
            self._shown, self._list.offset = self.draft.selected, 0
        self._kit.set(*self._belongings(fighter))
        self.set(self._heading(fighter), self._profile(fighter), self._list)

    def _heading(self, fighter: Hire) -> Widget:
        catalogue, roster = self.draft.catalogue, self.draft.roster
        name = TextEntry(
            fighter.name,
            self._type_name,
            on_submit=lambda _: self.screen.focus.set(None),
            placeholder="Name",
            max_length=LONGEST_NAME,
            name="fighter name",
            grow=1,
        )
        buttons = (
            Button("", do, icon=icon, name=tip, tooltip=tip)
            for do, icon, tip in (
                (self._roll_name, "dice-multiple", "Roll a name"),
                (partial(self._hire, fighter), "content-copy", "Hire another with the same kit"),
                (self._dismiss, "account-remove", "Dismiss"),
            )
        )
        about = f"{catalogue.houses[roster.house].name} {fighter.rank.capitalize()}"
        cost = f"{fighter_cost(catalogue, roster, fighter)} credits"
        words = Column(
            Row(name, *buttons, gap=6),
            Row(Label(about, text.NOTE), Spacer(), Label(cost, text.STRONG.coloured(palette.LINK))),
            gap=4,
            grow=1,
        )
        return Row(parts.portrait(catalogue, roster, fighter, 66), words, gap=12, align="centre")

    def _profile(self, fighter: Hire) -> Widget:
        house = self.draft.catalogue.houses[self.draft.roster.house]
        numbers = profiles.characteristics(recruit(house, fighter.rank).profile)
        cells = (
            Panel(
                Label(key, text.SMALL, align="centre"),
                Label(value, text.Style(17, face="bold"), align="centre"),
                look=panels.INSET,
                padding=(0, 3),
                gap=0,
                tooltip=meaning,
            )
            for (key, value), meaning in zip(numbers.items(), _MEANINGS, strict=True)
        )
        return Grid(*cells, columns=len(numbers), gap=3)

    def _belongings(self, fighter: Hire) -> Iterator[Widget]:
        catalogue = self.draft.catalogue
        yield Caption(f"Weapons: {slots_used(catalogue, fighter)} of {WEAPON_SLOTS} slots")
        yield from (self._arm(arm, place) for place, arm in enumerate(fighter.arms))
        if not fighter.arms:
            yield Button("Choose a weapon", partial(self._browse, "Weapons"), icon="pistol")
        if fighter.rank != Rank.GANGER or fighter.skill:
            yield Caption("Skill")
            if fighter.skill:
                yield self._perk(fighter.skill, "Drop")
            else:
                yield Button("Choose a skill, free", partial(self._browse, "Skills"), icon="star")
        yield Caption("Armour and wargear")
        if not armours(catalogue, fighter):
            yield self._perk(catalogue.houses[self.draft.roster.house].armour, "")
        for ware in fighter.wargear:
            yield self._arm(Arm(ware), None) if ware in catalogue.weapons else self._perk(ware)

    def _arm(self, arm: Arm, place: int | None) -> Widget:
        catalogue = self.draft.catalogue
        weapon = catalogue.weapons[arm.weapon]
        lines = [self._title(weapon.id, weapon.glyph, place, parts.weapon_kind(weapon))]
        lines += [parts.mode_lines(mode) for mode in weapon.modes if not mode.extra]
        for each in arm.ammunition:
            mode = next(mode for mode in weapon.modes if mode.id == each)
            title = self._title(f"{weapon.id}/{each}", "ammunition", place, style=text.STRONG)
            lines += [title, parts.mode_lines(mode, named=False)]
        for perk in (catalogue.perks[each] for each in arm.attachments):
            title = self._title(perk.id, parts.perk_icon(perk), place, style=text.STRONG)
            lines += [title, *parts.perk_lines(perk)]
        return _card(*lines)

    def _perk(self, ware: str, verb: str = "Sell") -> Widget:
        perk = self.draft.catalogue.perks[ware]
        about = "" if verb else "Free from the House"
        return _card(
            self._title(ware, parts.perk_icon(perk), None, about, verb), *parts.perk_lines(perk)
        )

    def _title(
        self,
        ware: str,
        icon: str,
        arm: int | None,
        about: str = "",
        verb: str = "Sell",
        style: text.Style = parts.ITEM,
    ) -> Widget:
        catalogue, roster = self.draft.catalogue, self.draft.roster
        paid = price(catalogue, roster, ware)
        sell = partial(self._sell, ware, arm)
        words: Words = [name_of(catalogue, ware), text.Run(f"   {about}", text.SMALL)]
        return Row(
            Icon(icon, 22),
            Label(words, style, may_shorten=True, grow=1),
            Button(f"{verb} {paid or ''}".strip(), sell, size=14, height=30, name=f"sell {ware}")
            if verb
            else None,
            gap=9,
            align="centre",
        )

    def _sell(self, ware: str, arm: int | None) -> None:
        self.apply(shopping.sell(self.draft.roster, self.draft.selected, ware, arm))

    def _type_name(self, name: str) -> None:
        draft = self.draft
        renamed = shopping.rename(draft.roster, draft.selected, " ".join(name.split()))
        draft.change(renamed, edit=f"name {draft.selected}")
        self._typed()

    def _roll_name(self) -> None:
        draft = self.draft
        if name := fresh_name(draft.catalogue, draft.roster, parts.chance()):
            self.apply(shopping.rename(draft.roster, draft.selected, name))
        else:
            self.app.refuse("The House has no more names to offer. Type one.")

    def _dismiss(self) -> None:
        self.apply(shopping.dismiss(self.draft.roster, self.draft.selected))


def _card(*lines: Widget) -> Widget:
    return Panel(*lines, look=panels.INSET, padding=(10, 6, 8, 8), gap=3)
