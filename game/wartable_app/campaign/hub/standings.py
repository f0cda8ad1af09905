"""Each Zone's table."""

from collections.abc import Iterator
from functools import partial

from wartable.campaign.arbitration.standings import Standing, standings
from wartable_app.art import palette, panels, text
from wartable_app.campaign import parts
from wartable_app.campaign.hub.host import Hub
from wartable_app.widgets import Caption, Column, Icon, Label, Panel, Row, RuleLink, Widget

_COLUMNS = {
    "W–D–L": (74, "Battles won, drawn and lost in this Turf War"),
    "Rep": (44, "Reputation, which ranks the gangs"),
    "Rating": (62, "Gang Rating, which breaks a tie"),
    "Turf": (44, "Turf Size"),
}


def standings_panel(hub: Hub) -> Iterator[Widget]:
    books = hub.sitting.books
    link = RuleLink("campaign.showdown.top-dogs")
    yield Row(Label("Standings", text.TITLE, grow=1), link, align="centre", height=34)
    zones = standings(books).items()
    for zone, table in sorted(zones, key=lambda zone: all(each.gang.bot for each in zone[1])):
        heads = (
            Label(title, text.SMALL, width=width, align="right", tooltip=meaning)
            for title, (width, meaning) in _COLUMNS.items()
        )
        name = Caption(f"Zone: {zone}" if zone else "Newcomers", palette.LINK, grow=1)
        name.may_shorten = True
        yield Row(name, *heads, gap=8, padding=(0, 6, 10, 0))
        yield from (_row(hub, each) for each in table)
    resting = [each for each in books.gangs if not each.active]
    if resting:
        yield Row(Caption("Not in this Turf War"), padding=(0, 8, 0, 0))
    for gang in resting:
        line = Row(
            parts.gang_name(books, gang.id),
            Label(gang.player, text.SMALL, may_shorten=True),
            gap=10,
        )
        show = partial(hub.show_gang, gang.id)
        yield Panel(line, look=panels.DISABLED, on_click=show, padding=(10, 6))


def _row(hub: Hub, standing: Standing) -> Widget:
    books, gang = hub.sitting.books, standing.gang
    record = f"{standing.won}–{standing.drawn}–{standing.lost}"
    values = record, gang.reputation, f"{gang.rating:,}", gang.turf
    styles = text.NOTE, text.STAT.coloured(palette.GOLD), text.STRONG, text.STRONG
    figures = (
        Label(str(value), style, width=width, align="right", may_shorten=True)
        for value, style, (width, _) in zip(values, styles, _COLUMNS.values(), strict=True)
    )
    house = hub.sitting.lists.catalogue.houses[gang.house].name
    crown = Icon("crown", 18, palette.GOLD) if gang.overlord else None
    name = Label(gang.name, text.STRONG.coloured(palette.side(gang.id)), may_shorten=True)
    about = filter(None, ("Overlord" * gang.overlord, house, parts.runner(gang)))
    words = Column(
        Row(name, crown, gap=6),
        Label(" · ".join(about), text.SMALL, may_shorten=True),
        grow=1,
    )
    place = Label(str(standing.place), text.STRONG.coloured(palette.MUTED), width=18)
    return Panel(
        Row(place, parts.gang_mark(books, gang.id, 26), words, *figures, gap=8, align="centre"),
        look=panels.INSET if gang.bot else panels.SELECTED,
        on_click=partial(hub.show_gang, gang.id),
        padding=(10, 4),
        name=f"standing {gang.id}",
    )
