"""The drill's card: its task, and then the verdict."""

from collections.abc import Sequence
from dataclasses import replace
from functools import partial
from itertools import zip_longest

from wartable.practice.drill_report import Remark, Report
from wartable.practice.drill_terms import Drill
from wartable_app.app import App
from wartable_app.art import palette, panels, text
from wartable_app.practice.drills.picking import Picking
from wartable_app.tables.parts import FadingScroll
from wartable_app.widgets import (
    Caption,
    Column,
    Divider,
    Flow,
    Icon,
    Label,
    Panel,
    Row,
    RuleLink,
    Text,
    Widget,
)

LEVELS = {1: "Easy", 2: "Medium", 3: "Hard"}
_BODY = text.Style(15)
_SHORT_CHOICE = 8
_PICKED = panels.Look("#4A3A1A", palette.GOLD, radius=6, border=2)
_SIGNS = {
    "good": ("check-circle", palette.GREEN),
    "bad": ("close-circle", palette.DANGER_TEXT),
    "faint": ("circle-small", palette.MUTED),
}


def level_stars(level: int) -> Widget:
    stars = (Icon("star", 13, palette.GOLD if each <= level else palette.LINE) for each in LEVELS)
    return Row(*stars, gap=1, align="centre", tooltip=LEVELS[level])


def task_card(drill: Drill, limit: str, nudged: bool, picking: Picking | None, app: App) -> Widget:
    nudge = Text(app.keymap.spell(drill.nudge), _BODY.coloured(palette.GOLD), grow=1, name="nudge")
    return _card(
        drill,
        [
            Text(app.keymap.spell(drill.task), text.BODY, name="task"),
            _choices(picking) if picking and picking.has_buttons else None,
            None
            if picking
            else Row(Icon("clock", 14), Text(limit.capitalize(), text.SMALL), gap=6),
            Row(_sign("lightbulb", palette.GOLD), nudge, gap=6) if nudged else None,
        ],
        panels.GILDED,
    )


def explains(drill: Drill, report: Report) -> bool:
    """A goal that was missed keeps its explanation back, so that trying again is worth while."""
    return report.right or not drill.goal


def verdict_card(drill: Drill, report: Report, heading: str, app: App) -> Widget:
    icon, colour = _SIGNS["good" if report.right else "bad"]
    cited = {each.rule for each in report.remarks}
    explained = explains(drill, report)
    return _card(
        drill,
        [
            Row(
                Icon(icon, 24, colour),
                Label(heading, text.Style(20, colour, "semibold"), name="verdict"),
                gap=8,
                align="centre",
            ),
            Text(report.summary, text.Style(15, face="semibold")),
            *map(_remark, _linked_once(report.remarks)),
            Divider(),
            Text(
                app.keymap.spell(drill.explanation if explained else drill.task),
                _BODY,
                name="explanation",
            ),
            _links([each for each in drill.rules if each not in cited], app),
        ],
        replace(panels.GILDED, edge=palette.mix(palette.INK, colour, 0.6)),
    )


def _links(rules: Sequence[str], app: App) -> Widget:
    """Rules that share a short label go by their titles."""
    entries = [entry for each in rules if (entry := app.reference.get(each))]
    labels = [each.link for each in entries]
    titles = {each.id: each.title for each in entries if labels.count(each.link) > 1}
    return Flow(*(RuleLink(each, titles.get(each, "")) for each in rules), gap=8)


def _card(drill: Drill, parts: Sequence[Widget | None], look: panels.Look) -> Widget:
    topic = Caption(drill.topic, grow=1)
    topic.may_shorten = True
    return Panel(
        Row(topic, level_stars(drill.level), gap=6),
        Text(drill.title, text.TITLE.coloured(palette.GOLD), max_lines=2),
        FadingScroll(Column(*parts, gap=7)),
        look=look,
        padding=(12, 10),
        gap=4,
        name="drill",
    )


def _sign(icon: str, colour: palette.Colour) -> Widget:
    return Icon(icon, 16, colour, anchor="top", height=20)


def _linked_once(remarks: Sequence[Remark]) -> list[Remark]:
    """Of a run that cite one rule, the last has the link."""
    return [
        each._replace(rule="") if after and after.rule == each.rule else each
        for each, after in zip_longest(remarks, remarks[1:])
    ]


def _remark(remark: Remark) -> Widget:
    icon, colour = _SIGNS[remark.tone]
    style = _BODY.coloured(palette.MUTED) if remark.tone == "faint" else _BODY
    link = Flow(RuleLink(remark.rule)) if remark.rule else None
    figure = Label(remark.figure, text.Style(15, colour, "bold"), anchor="top")
    words = Column(Text(remark.words, style), link, grow=1)
    return Row(_sign(icon, colour), words, figure if remark.figure else None, gap=6)


def _choices(picking: Picking) -> Widget:
    short = all(len(key) <= _SHORT_CHOICE for key in picking.findings)
    buttons = [
        Panel(
            Label(key, text.STRONG, align="centre") if short else Text(key, _BODY),
            look=_PICKED if key in picking.picks else panels.BUTTON,
            on_click=partial(picking.toggle, key),
            padding=(10, 7),
            min_width=44,
            name=f"choice:{key}",
        )
        for key in picking.findings
    ]
    return Flow(*buttons, gap=6) if short else Column(*buttons, gap=6)
