"""The side column's pages: one side's costly decisions, and every side's luck."""

from collections.abc import Callable, Mapping, Sequence
from functools import partial
from typing import NamedTuple

from wartable.engine.ruleset import Side
from wartable.engine.words import counted
from wartable.practice.review import Review
from wartable.practice.review_costs import Grade, Mistake
from wartable.practice.review_luck import Highlight, Luck
from wartable.practice.review_terms import Count
from wartable_app.art import palette, panels, text
from wartable_app.tables.kit import livery_among
from wartable_app.tables.pieces import side_look, side_mark
from wartable_app.widgets import Badge, Caption, Column, Grid, Icon, Label, Panel, Row, Text, Widget

_PLAIN = text.NOTE.coloured(palette.TEXT)
_NOTICEABLE = 0.5


class _Graded(NamedTuple):
    title: str
    plural: str
    colour: str


GRADES = {
    Grade.SOUND: _Graded("Sound", "Sound", palette.GREEN),
    Grade.INACCURACY: _Graded("Inaccuracy", "Inaccuracies", palette.GOLD),
    Grade.MISTAKE: _Graded("Mistake", "Mistakes", palette.ORANGE),
    Grade.BLUNDER: _Graded("Blunder", "Blunders", palette.DANGER_TEXT),
}


def decisions_page(
    review: Review, seat: int, chosen: Mistake | None, unit: str, pick: Callable[[Mistake], object]
) -> Widget:
    mistakes = [each for each in review.mistakes if each.seat == seat]
    cards = [
        _mistake_card(review, rank, each, each == chosen, unit, partial(pick, each))
        for rank, each in enumerate(mistakes, 1)
    ]
    notes = []
    if review.finished and mistakes:
        notes.append("Judged as the standard bot would, on what the player could know then.")
    elif review.finished:
        notes.append("No costly decisions: the standard bot finds nothing much better.")
    if review.skipped:
        notes.append(
            f"{counted(review.skipped, 'phase')} could not be judged: "
            "the rules have been corrected since this game."
        )
    tally = _tally([grade for whose, grade in review.grades if whose == seat])
    return Column(tally, *cards, *(Text(each, text.SMALL) for each in notes), gap=8)


def _tally(grades: Sequence[Grade]) -> Widget | None:
    cells = (
        Row(
            Label(str(grades.count(grade)), text.STRONG.coloured(each.colour), min_width=20),
            Label(each.title if grades.count(grade) == 1 else each.plural, text.SMALL),
            gap=4,
            align="centre",
        )
        for grade, each in GRADES.items()
    )
    return Grid(*cells, columns=2, gap=0, padding=(6, 0), name="tally") if grades else None


def _line(icon: str, colour: str, words: str, reason: str) -> Widget:
    mark = Icon(icon, 17, colour, anchor="top", height=20)
    why = Text(reason, text.SMALL) if reason else None
    return Row(mark, Column(Text(words, _PLAIN), why, gap=2, grow=1), gap=6)


def _mistake_card(
    review: Review, rank: int, mistake: Mistake, chosen: bool, unit: str, pick: Callable[[], object]
) -> Widget:
    stage = review.moments[review.moment_of(mistake.chapter)].stage.partition(" of ")[0]
    grade, played, better = GRADES[mistake.grade], mistake.played, mistake.better
    heading = Row(
        Badge(str(rank), grade.colour),
        Label(grade.title, text.STRONG.coloured(grade.colour), grow=1),
        Label(stage.capitalize(), text.SMALL, may_shorten=True),
        gap=8,
        align="centre",
    )
    return Panel(
        heading,
        _line("close", palette.DANGER_TEXT, played.words, played.reason * chosen),
        _line("check", palette.GREEN, f"Better: {better.words}", better.reason * chosen),
        Label(f"−{mistake.loss:.1f} {unit}", text.SMALL, align="right"),
        look=panels.SELECTED if chosen else panels.INSET,
        on_click=pick,
        padding=10,
        gap=5,
        name=f"mistake-{rank}",
    )


def luck_page(
    luck: Luck, meanings: Mapping[str, str], picked: int, go_to: Callable[[int], object]
) -> Widget:
    """`go_to` takes a chapter."""
    share = luck.better_than
    odds = None
    if share is not None:
        word, part = ("Better", share) if share >= 1 / 2 else ("Worse", 1 - share)
        odds = Text(f"{word} dice than in about {min(part, 0.99):.0%} of such games.", text.NOTE)
    heading = Row(Label("", grow=1), Label("Got", text.SMALL), _cell("Par", text.SMALL), gap=4)
    rows = [_count_row(each, meanings[each.title]) for each in luck.counts]
    table = Panel(heading, *rows, look=panels.INSET, padding=(10, 8), gap=3) if rows else None
    note = f"Left out: {counted(picked, 'picked roll')}."
    return Column(
        Column(Text(luck.verdict, text.TITLE.coloured(palette.GOLD), name="verdict"), odds),
        Text(note, text.NOTE.coloured(palette.GOLD)) if picked else None,
        table,
        _highlight("Luckiest", luck.best, go_to),
        _highlight("Unluckiest", luck.worst, go_to),
        gap=8,
    )


def _cell(words: str, style: text.Style) -> Widget:
    return Label(words, style, align="right", width=44)


def _count_row(count: Count, meaning: str) -> Widget:
    over = count.got - count.expected
    colour = palette.GREEN if over > 0 else palette.DANGER_TEXT
    style = text.Style(15, colour if abs(over) >= _NOTICEABLE else palette.TEXT, "semibold")
    got = f"{count.got:.0f}" + (f" of {count.tries}" if count.tries else "")
    return Row(
        Text(count.title, _PLAIN, grow=1),
        Label(got, style),
        _cell(f"{count.expected:.1f}", text.NOTE),
        gap=4,
        tooltip=f"{meaning} Par is what the odds promised: {count.expected:.1f}.",
    )


def _highlight(
    title: str, found: Highlight | None, go_to: Callable[[int], object]
) -> Widget | None:
    if found is None:
        return None
    chance = f"{found.chance:.0%}" if found.chance >= 0.01 else "under 1%"
    return Panel(
        Row(Caption(title, grow=1), Label(f"{chance} chance", text.SMALL), align="centre"),
        Text(found.words, _PLAIN),
        look=panels.INSET,
        on_click=partial(go_to, found.chapter),
        padding=(10, 8),
        gap=2,
        name=title.lower(),
    )


def side_picker(sides: Sequence[Side], chosen: int, pick: Callable[[int], object]) -> Widget:
    def button(seat: int) -> Widget:
        livery = livery_among(sides, seat)
        name = Label(sides[seat].name, text.Style(15, palette.side(livery)), may_shorten=True)
        return Panel(
            Row(side_mark(livery, 14), name, gap=5, align="centre"),
            look=side_look(livery) if seat == chosen else panels.INSET,
            on_click=partial(pick, seat),
            padding=(7, 7),
            name=f"side-{seat}",
        )

    return Grid(*map(button, range(len(sides))), columns=2, gap=6)
