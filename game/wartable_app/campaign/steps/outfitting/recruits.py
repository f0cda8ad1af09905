"""Those who can be hired or bought back, and the rules on who may be in a gang."""

from collections.abc import Callable, Iterator, Sequence
from functools import partial

from wartable.campaign import telling
from wartable.campaign.books import Member, Role
from wartable.campaign.content import Lists
from wartable.campaign.options import BuyBack, Hire
from wartable.campaign.outfitting.founding import Requirement
from wartable.campaign.outfitting.hiring import Candidate
from wartable.engine.words import listed
from wartable_app.art import palette, panels, text
from wartable_app.campaign import cards, parts
from wartable_app.campaign.steps.outfitting.shelves import REFUSED
from wartable_app.campaign.steps.pane import Pane
from wartable_app.tables.underhive.builder import parts as builder
from wartable_app.widgets import (
    Badge,
    Button,
    Caption,
    Icon,
    Label,
    Panel,
    Row,
    Text,
    Widget,
)

_GROUPS = {Role.HANGER_ON: "Hangers-on", Role.HIRED_GUN: "Hired Guns"}


def requirement(each: Requirement) -> Widget:
    icon, colour = ("check", palette.GREEN) if each.met else ("progress-alert", palette.GOLD)
    line = Row(
        Icon(icon, 16, colour),
        Text(each.text, text.SMALL if each.met else text.SMALL.coloured(colour), grow=1),
        Icon("read", 14),
        gap=7,
        align="centre",
        tooltip="Click for the rule.",
    )
    line.on_click = lambda: line.app.open_rule(each.rule)
    return line


def hire_button(each: Candidate, hire: Callable[[Candidate], object]) -> Widget:
    """A small one, with a key, for a line of the House list."""
    style = text.STRONG.coloured(palette.FAINT if each.refusal else palette.TEXT)
    return Panel(
        Label(each.name, style, align="centre", may_shorten=True),
        Label(f"for {each.price}", text.SMALL, align="centre"),
        look=panels.DISABLED if each.refusal else panels.BUTTON,
        on_click=partial(hire, each),
        padding=(2, 4),
        gap=0,
        grow=len(each.name) + 4,
        name=f"quick {each.role}",
        action=f"builder.{each.role}",
        tooltip=each.refusal.reason if each.refusal else f"{each.answer} ({each.name[0]})",
    )


def hiring_page(
    pane: Pane, candidates: Sequence[Candidate], hire: Callable[[Candidate], object]
) -> Iterator[Widget]:
    heading = ""
    for each in sorted(candidates, key=_order):
        veteran = isinstance(each.answer, BuyBack)
        group = "Old hands, at full value" if veteran else _GROUPS.get(each.role, "The House list")
        if group != heading:
            heading = group
            yield Caption(group)
        yield _card(pane, each, hire)


def _order(each: Candidate) -> int:
    """Old hands come first, since an offshoot must begin with one."""
    ranks = list(Role)
    return ranks.index(each.role) if isinstance(each.answer, BuyBack) else len(ranks)


def _card(pane: Pane, each: Candidate, hire: Callable[[Candidate], object]) -> Widget:
    answer, refusal = each.answer, each.refusal
    if isinstance(answer, Hire):
        who = Member(0, 0, "", "", each.role, each.profile, each.profile, each.price)
        verb, name, kit = "Hire", answer.recruit, _kit(pane.lists, pane.gang.house, answer.recruit)
    else:
        who = pane.books.fighters[answer.fighter]
        wares = (*(item.ware for item in pane.books.gear(who.id)), *who.skills)
        verb, name, kit = "Bring", str(who.id), [telling.ware_name(pane.lists, e) for e in wares]
    button = Button(
        f"{verb} for {each.price}",
        partial(hire, each),
        size=14,
        height=30,
        min_width=76,
        name=f"hire {name}",
        disabled=refusal.reason if refusal else "",
    )
    later = "From a later printing than the rulebook."
    title = Row(
        Label(each.name, builder.ITEM, may_shorten=True, grow=1),
        Badge("Approximate", icon="tilde", tooltip=later) if each.approximate else None,
        button,
        gap=9,
        align="centre",
    )
    return Panel(
        title,
        cards.profile_grid(who),
        Text(each.text, parts.PROSE) if each.text else None,
        Text(f"Comes with: {'; '.join(kit)}.", text.SMALL) if kit else None,
        builder.notice(refusal.reason, refusal.rule, "cancel", REFUSED) if refusal else None,
        look=panels.DISABLED if refusal else panels.INSET,
        padding=(10, 6, 8, 8),
        gap=4,
    )


def _kit(lists: Lists, house: str, recruit: str) -> list[str]:
    name = partial(telling.ware_name, lists)
    if (hireling := lists.hirelings.get(recruit)) is None:
        armour = lists.houses[house].recruits[recruit].armour
        return [name(armour)] if armour else []
    groups = [listed(map(name, group), "or") for group in hireling.kit]
    return groups + [name(each) for each in (hireling.armour, *hireling.skills) if each]
