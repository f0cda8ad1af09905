"""What the selected fighter could buy, and why the rest is refused."""

from collections.abc import Iterable, Iterator
from functools import partial
from typing import NamedTuple

from wartable.underhive.content import Rank
from wartable.underhive.lists import Hire, Roster, shopping
from wartable.underhive.lists.roster import called, fittings, name_of, price_list, shelf_of
from wartable.underhive.words import cite
from wartable_app.art import palette, panels, text
from wartable_app.tables.underhive.builder import parts
from wartable_app.tables.underhive.builder.pane import Pane
from wartable_app.widgets import (
    Badge,
    Button,
    Caption,
    Column,
    Icon,
    Label,
    Panel,
    Row,
    Scroll,
    Segmented,
    Text,
    Widget,
    Words,
)

_PAGES = ("Weapons", "Wargear", "Skills", "Fittings")
_KINDS = {
    "basic": "Basic weapons",
    "pistol": "Pistols",
    "melee": "Close combat weapons",
    "special": "Special weapons",
    "heavy": "Heavy weapons",
}
_REFUSED = "#D9A0A6"


class _Offer(NamedTuple):
    """All that decides how a ware is shown."""

    ware: str
    arm: int | None
    price: int
    owned: bool
    carried: int
    reason: str
    rule: str


class ShopPane(Pane):
    def start(self) -> None:
        self._pages = Segmented(
            {each: each for each in _PAGES}, _PAGES[0], self.turn_to, name="shop"
        )
        self._wares = Column(gap=6)
        self._list = Scroll(self._wares, grow=1)
        self._cards: dict[tuple[str, int | None], tuple[_Offer, Widget]] = {}
        self.set(self._pages, self._list)

    def refresh(self) -> None:
        fighter = self.draft.fighter
        if fighter is None:
            self._wares.set(Text("Hire a fighter to buy for.", text.NOTE, align="centre"))
            return
        pages = (self._weapons, self._wargear, self._skills, self._fittings)
        self._wares.set(*pages[_PAGES.index(self._pages.value)](fighter))

    def turn_to(self, page: str) -> None:
        self._pages.value, self._list.offset = page, 0
        self.refresh()

    def _stock(self, shelf: str) -> list[str]:
        catalogue = self.draft.catalogue
        on_sale = price_list(catalogue, self.draft.roster)
        wares = [each for each in on_sale if shelf_of(catalogue, each) == shelf]
        return sorted(wares, key=lambda each: name_of(catalogue, each).casefold())

    def _section(self, title: str, wares: Iterable[str], arm: int | None = None) -> list[Widget]:
        cards = [self._ware(each, arm) for each in wares]
        return [Caption(title), *cards] if cards else []

    def _weapons(self, _: Hire) -> Iterator[Widget]:
        catalogue, roster = self.draft.catalogue, self.draft.roster
        status = {} if roster.whole_armoury else catalogue.houses[roster.house].status_weapons
        common = [each for each in self._stock("weapon") if each not in status]
        for kind, title in _KINDS.items():
            yield from self._section(
                title, (w for w in common if catalogue.weapons[w].kind == kind)
            )
        yield from self._section("Status weapons", status)

    def _wargear(self, _: Hire) -> Iterator[Widget]:
        house = self.draft.catalogue.houses[self.draft.roster.house]
        yield from self._section("Grenades", self._stock("grenade"))
        yield from self._section("Wargear", self._stock("wargear"))
        armours = (each for each in self._stock("armour") if each != house.armour)
        yield from self._section("Armour, in place of the House's", armours)

    def _skills(self, fighter: Hire) -> Iterator[Widget]:
        leaders = self.draft.catalogue.houses[self.draft.roster.house].leader_skills
        if fighter.rank != Rank.GANGER:
            yield Text("Choose one, free.", parts.PROSE)
        sets: dict[str, list[str]] = {}
        for skill in self._stock("skill"):
            if skill not in leaders:
                rule = self.app.reference.get(cite(skill))
                sets.setdefault(rule.section if rule else "Skills", []).append(skill)
        for title in sorted(sets):
            yield from self._section(title.removeprefix("Skills: "), sets[title])
        yield from self._section("Leader skills", leaders)

    def _fittings(self, fighter: Hire) -> Iterator[Widget]:
        catalogue, roster = self.draft.catalogue, self.draft.roster
        if not roster.whole_armoury:
            reason = "Sights, other attachments and special ammunition are on no skirmish list."
            yield parts.notice(reason, cite("skirmish.budget"), "cancel", _REFUSED)
            yield Text(
                "Switch on “Whole armoury”, below, to buy them by a house rule.", parts.PROSE
            )
            return
        ammunition, attachments = self._stock("ammunition"), self._stock("attachment")
        sections = []
        for place, arm in enumerate(fighter.arms):
            weapon = catalogue.weapons[arm.weapon]
            wares = [each for each in ammunition if each.startswith(f"{weapon.id}/")]
            wares += [each for each in attachments if weapon.kind in catalogue.perks[each].fits]
            sections += self._section(f"For the {weapon.name}"[:40], wares, place)
        name = called(roster)[self.draft.selected]
        yield from sections or [Text(f"Buy {name} a gun first: fittings go on one.", parts.PROSE)]

    def _bought(self, ware: str, arm: int | None) -> Roster:
        draft = self.draft
        return shopping.buy(draft.catalogue, draft.roster, draft.selected, ware, arm)

    def _ware(self, ware: str, arm: int | None) -> Widget:
        catalogue, roster = self.draft.catalogue, self.draft.roster
        fighter = roster.fighters[self.draft.selected]
        fitted = () if arm is None else fittings(fighter.arms[arm])
        owned = ware in (*fighter.wargear, fighter.skill, *fitted)
        refusal = None if owned else parts.refused(partial(self._bought, ware, arm))
        carried = sum(each.weapon == ware for each in fighter.arms)
        why = (refusal.reason, refusal.rule) if refusal else ("", "")
        offer = _Offer(ware, arm, price_list(catalogue, roster)[ware], owned, carried, *why)
        # Laying out a card is slow, and most are the same after a purchase as before it.
        if (ware, arm) not in self._cards or self._cards[ware, arm][0] != offer:
            self._cards[ware, arm] = offer, self._card(offer)
        return self._cards[ware, arm][1]

    def _card(self, offer: _Offer) -> Widget:
        ware, arm, asked, owned, carried, refusal, rule = offer
        icon, about, lines = self._description(ware)
        if carried:
            about += " · carried" + f" ×{carried}" * (carried > 1)
        button = Button(
            f"Buy {asked}" if asked else "Choose",
            lambda: self.apply(self._bought(ware, arm)),
            size=14,
            height=30,
            min_width=76,
            name=f"buy {ware}" + f" for {arm}" * (arm is not None),
            disabled=refusal,
        )
        style = parts.ITEM.coloured(palette.MUTED) if refusal else parts.ITEM
        words: Words = [name_of(self.draft.catalogue, ware), text.Run(f"   {about}", text.SMALL)]
        title = Row(
            Icon(icon, 22, palette.FAINT if refusal else palette.LINK),
            Label(words, style, may_shorten=True, grow=1),
            Badge("Has it", palette.GREEN, "check", anchor="right") if owned else button,
            gap=9,
            align="centre",
            min_height=30,
        )
        return Panel(
            title,
            *lines,
            parts.notice(refusal, rule, "cancel", _REFUSED) if refusal else None,
            look=panels.DISABLED if refusal else panels.SELECTED if owned else panels.INSET,
            padding=(10, 6, 8, 8),
            gap=3,
            name=f"ware {ware}",
        )

    def _description(self, ware: str) -> tuple[str, str, list[Widget]]:
        """Its icon, a word on its kind, and the lines below its name."""
        catalogue = self.draft.catalogue
        if perk := catalogue.perks.get(ware):
            return parts.perk_icon(perk), "Gunsight" * perk.gunsight, parts.perk_lines(perk)
        gun, _, rounds = ware.partition("/")
        weapon = catalogue.weapons[gun]
        if rounds:
            mode = next(each for each in weapon.modes if each.id == rounds)
            return "ammunition", "Special ammunition", [parts.mode_lines(mode, named=False)]
        modes = [parts.mode_lines(each) for each in weapon.modes if not each.extra]
        return weapon.glyph, parts.weapon_kind(weapon), modes
