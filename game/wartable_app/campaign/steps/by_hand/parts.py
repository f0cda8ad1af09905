"""The pieces that the form's pages share."""

from collections.abc import Sequence

from wartable.campaign import telling
from wartable.campaign.books import Member
from wartable_app.art import palette, text
from wartable_app.campaign import cards, parts
from wartable_app.campaign.steps.by_hand.form import Form
from wartable_app.widgets import Badge, Column, Label, Panel, Row, Scroll, Spacer, Widget


def who(form: Form, member: Member, about: str = "") -> list[Widget]:
    lists, books = form.sitting.lists, form.sitting.books
    facts = (telling.role_name(lists, member), "captive" * (member.captor is not None), about)
    names = Column(
        Label(member.name, text.STRONG, may_shorten=True),
        Label(" · ".join(filter(None, facts)), text.SMALL, may_shorten=True),
        grow=1,
    )
    return [cards.portrait(lists, books, member.id, 38), names]


def gang_heading(form: Form, gang: int, *tools: Widget) -> Widget:
    attacker = form.meeting.attacker
    side = Badge("Attacker" if gang == attacker else "Defender", palette.LINK)
    name = parts.gang_name(form.sitting.books, gang, text.TITLE)
    cells = name, None if attacker is None else side, Spacer(), *tools
    return Row(*cells, gap=8, align="centre", height=34)


def gang_panel(heading: Widget, rows: Sequence[Widget], footer: Widget | None = None) -> Widget:
    return Panel(heading, Scroll(Column(*rows, gap=4), grow=1), footer, grow=1)
