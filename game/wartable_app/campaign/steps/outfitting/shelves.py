"""What is on sale and what lies in the Stash, and getting either on to the selected fighter."""

from collections.abc import Iterator, Mapping
from functools import partial

from wartable.campaign import telling
from wartable.campaign.books import Item, Task
from wartable.campaign.options import Buy, Issue, Sell
from wartable.campaign.outfitting import shop
from wartable.campaign.outfitting.carrying import Kit
from wartable.campaign.outfitting.shop import Ware
from wartable.campaign.outfitting.visit import Visit
from wartable.engine.options import Option
from wartable_app.art import palette, panels, text
from wartable_app.campaign import cards, parts
from wartable_app.campaign.steps.roster import RosterPane
from wartable_app.tables.underhive.builder.parts import notice
from wartable_app.widgets import (
    Answer,
    Badge,
    Button,
    Caption,
    Column,
    Confirm,
    Dialog,
    Flow,
    Label,
    Panel,
    Row,
    Text,
    Widget,
)

PAGES = {
    "Weapons": {
        "basic": "Basic weapons",
        "pistol": "Pistols",
        "melee": "Close combat weapons",
        "special": "Special weapons",
        "heavy": "Heavy weapons",
    },
    "Wargear": {
        "grenade": "Grenades",
        "armour": "Armour",
        "wargear": "Wargear",
        "ammo-cache": "For the Stash",
    },
    "Fittings": {"attachment": "Attachments", "ammunition": "Special ammunition"},
}
"""The shelves on each page, with their titles."""
RARE = "Rare"
"""The page of all the Rare wares that the Availability roll has reached."""
REFUSED = "#D9A0A6"
_STASHED = "ammo-cache"
_BARS = ("campaign.composition.juve-gear", "campaign.composition.ganger-gear")


def _is_barred(ware: Ware) -> bool:
    """To this kind of fighter, so that a shelf of such wares goes last."""
    return ware.refusal is not None and ware.refusal.rule in _BARS


class Shelves:
    def __init__(self, pane: RosterPane) -> None:
        self._pane = pane
        self.into_stash = False
        self._cards: dict[str, tuple[object, Widget]] = {}

    @property
    def _visit(self) -> Visit:
        visit: Visit = self._pane.decision.about["visit"]
        return visit

    @property
    def _buyer(self) -> int | None:
        fighter = self._pane.fighter
        return None if self.into_stash or fighter is None else fighter.id

    def _wares(self, fighter: int | None) -> list[Ware]:
        pane = self._pane
        card = 0 if fighter is None else pane.card
        return shop.wares(pane.lists, pane.books, self._visit, fighter, card)

    def page(self, name: str) -> Iterator[Widget]:
        pane, buyer = self._pane, self._buyer
        wares = self._wares(buyer)
        titles = PAGES.get(name) or {k: v for page in PAGES.values() for k, v in page.items()}
        if buyer is not None and _STASHED in titles:
            caches = [each for each in self._wares(None) if each.shelf == _STASHED]
            wares = [*(each for each in wares if each.shelf != _STASHED), *caches]
        held = [] if buyer is None else pane.books.cards(buyer)[pane.card]
        if name == RARE:
            sources = partial(shop.sources, pane.lists, pane.books, self._visit)
            wares = [each for each in wares if each.rarity and sources(each.id)]
            if not wares:
                advice = "Each Trade action buys one, of a rarity up to the Availability."
                yield parts.nothing("store", "No Rare item is to be had", advice)
        wares = sorted(wares, key=lambda each: each.price)
        stocks = {shelf: [each for each in wares if each.shelf == shelf] for shelf in titles}
        for shelf in sorted(stocks, key=lambda each: all(map(_is_barred, stocks[each]))):
            if stocks[shelf]:
                yield Caption(titles[shelf])
            for ware in stocks[shelf]:
                yield self._kept(ware, sum(each.ware == ware.id for each in held))

    def _kept(self, ware: Ware, carried: int) -> Widget:
        """Laying out a card is slow, and most are the same after a purchase as before it."""
        look = ware._replace(refusal=None), str(ware.refusal), carried
        if ware.id not in self._cards or self._cards[ware.id][0] != look:
            self._cards[ware.id] = look, self._card(ware, carried)
        return self._cards[ware.id][1]

    def _card(self, ware: Ware, carried: int) -> Widget:
        refusal = ware.refusal
        button = Button(
            f"Buy for {ware.price}",
            partial(self._buy, ware),
            size=14,
            height=30,
            min_width=100,
            name=f"buy {ware.id}",
            disabled=refusal.reason if refusal else "",
        )
        tools = Row(self._rarity(ware), button, gap=8)
        title, *lines = cards.ware_lines(self._pane.lists, ware.id, tools)
        badges = list(self._badges(ware, carried))
        return Panel(
            title,
            Flow(*badges, gap=6) if badges else None,
            *lines,
            notice(refusal.reason, refusal.rule, "cancel", REFUSED) if refusal else None,
            look=panels.SELECTED if carried else panels.DISABLED if refusal else panels.INSET,
            padding=(10, 6, 8, 8),
            gap=3,
            name=f"ware {ware.id}",
        )

    def _rarity(self, ware: Ware) -> Widget | None:
        if self._visit.task is not Task.TRADE:
            return None
        if ware.rarity:
            return Badge(f"Rare ({ware.rarity})", palette.GOLD)
        return Label("House list" if ware.house else "Common", text.SMALL)

    def _badges(self, ware: Ware, carried: int) -> Iterator[Widget]:
        if ware.approximate:
            about = "The rulebook does not give this item's rarity."
            yield Badge("Stand-in rarity", icon="tilde", tooltip=about)
        if carried:
            yield Badge("Carried" + f" ×{carried}" * (carried > 1), palette.GREEN, "check")

    def _weapons_for(self, ware: str, fighter: int | None) -> dict[int | None, str]:
        """Those that it could be fitted to, each in words, or else only None."""
        pane = self._pane
        places = () if fighter is None else Kit(pane.lists, pane.books, fighter).places(ware)
        weapons = dict.fromkeys(on for on, _ in places if on is not None)
        named: dict[int | None, str] = {}
        for on in weapons:
            name = f"On the {telling.ware_name(pane.lists, pane.books.items[on].ware).lower()}"
            named[on] = name + f" ({len(named) + 1})" * (name in named.values())
        return named or {None: ""}

    def _buy(self, ware: Ware) -> None:
        pane, visit = self._pane, self._visit
        fighter = None if ware.shelf == _STASHED else self._buyer
        card = 0 if fighter is None else pane.card
        ways: dict[str, Option] = {}
        for on, weapon in self._weapons_for(ware.id, fighter).items():
            for trader in shop.sources(pane.lists, pane.books, visit, ware.id):
                price = shop.price(pane.lists, pane.books, visit, ware.id, trader)
                source = "Over the counter"
                if trader is not None:
                    source = f"By the Trade action of {pane.books.fighters[trader].name}"
                words = ". ".join(filter(None, (weapon, f"{source}: {price} credits")))
                ways[words] = Buy(ware.id, fighter, on, trader, card)
        self._choose_among(ware.name, ways)

    def _choose_among(self, title: str, ways: Mapping[str, Option]) -> None:
        pane = self._pane
        if len(ways) == 1:
            pane.choose(*ways.values())
            return

        def take(option: Option) -> None:
            dialog.close()
            pane.choose(option)

        buttons = (
            Panel(
                Text(words, text.STRONG),
                look=panels.DISABLED if pane.sitting.refusal(option) else panels.BUTTON,
                on_click=partial(take, option),
                padding=(12, 9),
                disabled=pane.sitting.why_not(option),
            )
            for words, option in ways.items()
        )
        dialog = Dialog(pane.app, title, Column(*buttons, gap=6), [Answer("Cancel", action="back")])
        pane.app.push(dialog)

    def stash(self) -> Iterator[Widget]:
        pane = self._pane
        alike: dict[str, list[Item]] = {}
        for item in pane.books.stash(pane.gang.id):
            alike.setdefault(item.ware, []).append(item)
        if not alike:
            advice = "Spare gear lies here, to be handed out or sold."
            yield parts.nothing("treasure-chest", "The Stash is empty", advice)
        yield from (self._stashed(items[0], len(items)) for items in alike.values())

    def _stashed(self, item: Item, count: int) -> Widget:
        pane, fighter = self._pane, self._pane.fighter
        least, most = shop.sale_range(pane.lists, pane.books, self._visit, item.id)
        takings = f"{least}–{most}" if least < most else str(least)
        sell = pane.button(f"Sell for {takings}", Sell(item.id), f"sell {item.ware}")
        sell.on_click = partial(self._sell, item, takings)
        give, refusal = None, None
        if fighter:
            weapons = self._weapons_for(item.ware, fighter.id).items()
            ways = {words: Issue(item.id, fighter.id, on, pane.card) for on, words in weapons}
            first = next(iter(ways.values()))
            give, refusal = (
                pane.button("Give", first, f"give {item.ware}"),
                pane.sitting.refusal(first),
            )
            give.on_click = partial(
                self._choose_among, telling.ware_name(pane.lists, item.ware), ways
            )
        tools = Row(Badge(f"×{count}") if count > 1 else None, give, sell, gap=4)
        return parts.inset(
            *cards.ware_lines(pane.lists, item.ware, tools),
            notice(refusal.reason, refusal.rule, "cancel", REFUSED) if refusal else None,
        )

    def _sell(self, item: Item, takings: str) -> None:
        pane = self._pane
        sell = partial(pane.choose, Sell(item.id))
        if self._visit.task is not Task.TRADE:
            sell()
            return
        words = f"A D6 sets the price, which will be {takings} credits. The sale then stands."
        title = f"Sell {telling.ware_name(pane.lists, item.ware)}?"
        body = parts.explained(words, "campaign.trade.sell", text.BODY)
        pane.app.push(Confirm(pane.app, title, body, sell, yes="Sell"))
