"""Skill sets, with what every skill does."""

from collections.abc import Callable, Iterator

from wartable.campaign.content import Lists
from wartable_app.art import palette, text
from wartable_app.campaign import cards, parts
from wartable_app.widgets import Badge, Label, Row, Spacer, Widget


def set_heading(skill_set: str, access: str = "", tool: Widget | None = None) -> Widget:
    badge = Badge(access, palette.GOLD if access == "Primary" else palette.LINK) if access else None
    title = Label(skill_set.capitalize(), text.TITLE)
    return Row(title, badge, Spacer(), tool, gap=10, align="centre", padding=(0, 6, 0, 0))


def skill_cards(
    lists: Lists, skill_set: str, tool: Callable[[str], Widget | None] = lambda _: None
) -> Iterator[Widget]:
    """In the order of the D6."""
    for skill in lists.skills[skill_set]:
        yield parts.inset(*cards.ware_lines(lists, skill, tool(skill)))


def known() -> Widget:
    return Badge("Has it", palette.GREEN, "check", anchor="right")
