"""What a gang has besides its fighters: territories, captives and the Stash."""

from collections import Counter
from collections.abc import Iterator

from wartable.campaign.aftermath.territories import TERRITORIES
from wartable_app.art import palette, text
from wartable_app.campaign import cards, parts
from wartable_app.campaign.sitting import Sitting
from wartable_app.campaign.steps import RansomScreen
from wartable_app.widgets import Button, Caption, Icon, Label, Row, RuleLink, Text, Widget


def holdings(sitting: Sitting, gang: int) -> Iterator[Widget]:
    yield from _captives(sitting, gang)
    yield from _territories(sitting, gang)
    yield _heading("Stash", "campaign.trade.sell")
    stash = Counter(each.ware for each in sitting.books.stash(gang))
    for ware, number in stash.items():
        yield parts.inset(*cards.ware_lines(sitting.lists, ware, _times(number)))
    if not stash:
        yield Text("No gear. It is bought, sold and issued after each battle.", text.NOTE)


def _heading(title: str, rule: str, tool: Widget | None = None) -> Widget:
    link = RuleLink(rule)
    return Row(Caption(title, grow=1), link, tool, gap=10, align="centre", padding=(0, 6, 0, 0))


def _times(number: int) -> Widget | None:
    return Label(f"× {number}", text.STRONG.coloured(palette.GOLD)) if number > 1 else None


def _territories(sitting: Sitting, gang: int) -> Iterator[Widget]:
    yield _heading("Special Territories", "campaign.turf.gain")
    held = Counter(each.kind for each in sitting.books.holdings(gang))
    for kind, number in held.items():
        land = TERRITORIES[kind]
        name = Label(land.name, text.Style(17, face="semibold"), grow=1)
        title = Row(Icon(parts.TURF, 22), name, _times(number), gap=9, align="centre")
        yield parts.inset(title, parts.explained(land.text, land.rule))
    if not held:
        yield Text("None. One may come whenever its Turf grows.", text.NOTE)


def _captives(sitting: Sitting, gang: int) -> Iterator[Widget]:
    app, books = sitting.app, sitting.books
    held = [*books.captives(gang), *(e for e in books.roster(gang) if e.captor is not None)]
    ransom = Button(
        "Make an offer",
        lambda: app.push(RansomScreen(app, sitting, gang)),
        icon="swap-horizontal",
        size=14,
        height=30,
    )
    if not held:
        ransom.disabled = "It holds no captive, and none of its own is held."
    elif books.gangs[gang].bot:
        ransom.disabled = "A bot runs this gang. Make the offer from the page of your own."
    yield _heading("Captives", "campaign.capture.ransom", ransom)
    for fighter in held:
        owner = parts.gang_mark(books, fighter.gang, 22)
        yield cards.fighter_row(sitting.lists, books, fighter.id, trailing=owner)
    if not held:
        yield Text("It holds none, and none of its own is held.", text.NOTE)
