"""A verdict in words, figures and marks."""

from collections.abc import Collection, Sequence
from fractions import Fraction
from typing import Any, NamedTuple

from wartable.engine.options import Option
from wartable.practice.drill_line import Line
from wartable.practice.drill_terms import Choices, Finding
from wartable.practice.drills import Judge, Rated, Verdict
from wartable.practice.marks import Mark, Spot, Tone
from wartable.practice.review_moves import Told, played

_MOST_RIVALS = 2


class Remark(NamedTuple):
    tone: Tone
    words: str
    figure: str = ""
    rule: str = ""


class Report(NamedTuple):
    right: bool
    summary: str
    remarks: Sequence[Remark]
    marks: Sequence[Mark]


def spot_of(key: Any, finding: Finding) -> Spot:
    return finding.at or key


def on_picks(judge: Judge, picks: Collection[Any]) -> Report:
    verdict, findings = judge.of_picks(picks), judge.findings
    faults = dict(verdict.faults)
    found = {key: each for key, each in findings.items() if each.belongs and key in picks}
    remarks = [Remark("bad", each.reason, rule=each.rule) for each in faults.values()]
    remarks += [Remark("good", each.reason, rule=each.rule) for each in found.values()]
    remarks = list({each.words: each for each in reversed(remarks)}.values())[::-1]
    if isinstance(findings, Choices):
        right = " and ".join(key for key, each in findings.items() if each.belongs) or "none"
        chosen = f", not {' and '.join(picks)}" if picks and not verdict.right else ""
        return Report(verdict.right, f"The answer is {right}{chosen}.", remarks, ())
    marks = []
    for key, each in (found | faults).items():
        fault = "" if key in found else "Missed: " if each.belongs else "Wrong: "
        label = fault + judge.name_of(key)
        marks.append(Mark((spot_of(key, each),), label, "good" if key in found else "bad"))
    missed = sum(each.belongs for each in faults.values())
    counts = {"right": len(found), "missed": missed, "wrongly picked": len(faults) - missed}
    summary = ", ".join(f"{count} {words}" for words, count in counts.items() if count)
    return Report(verdict.right, f"{summary or 'There are none'}.", remarks, marks)


def told(judge: Judge, options: Sequence[Option]) -> Told:
    """It leaves out what was declined, unless nothing else was done."""
    steps = list(zip(judge.played(options), options, strict=False))
    done = [(line, each) for line, each in steps if line.decision and each != line.decision.decline]
    return played([(line.game(), option) for line, option in done or steps[:1]])


def on_line(judge: Judge, line: Line, whose: str = "yours") -> Report:
    """A goal's marks are for the table as the line leaves it; a best choice's, as it began."""
    verdict = judge.of_line(line)
    if judge.drill.best:
        return _on_best(judge, verdict, _options(line), whose)
    assert verdict.worth is not None
    remarks = [
        Remark(
            "good" if chance == 1 else "bad",
            "Not achieved: " * (chance == 0) + (condition.says or condition.name.capitalize()),
            percent(chance) if 0 < chance < 1 else "",
        )
        for condition, chance in verdict.conditions
    ]
    if 0 < verdict.worth < 1:
        summary = f"That leaves it to the dice: it works {percent(verdict.worth)} of the time."
    elif line.roll:
        summary = f"That {'works' if verdict.right else 'fails'} however the dice fall."
    else:
        summary = f"The goal is {'' if verdict.right else 'not '}met."
    marks = [Mark(each.spots[-1:]) for each in told(judge, _options(line)).marks[-1:]]
    return Report(verdict.right, summary, remarks, _toned(marks, _tone(verdict.right), ""))


def _on_best(judge: Judge, verdict: Verdict, options: tuple[Option, ...], whose: str) -> Report:
    best, worth = judge.drill.best, verdict.worth
    assert best is not None
    assert worth is not None
    answers = [Rated(options, worth), *_worth_showing(judge, verdict, options)]
    said = [told(judge, each.options) for each in answers]
    rows, marks = [], []
    for answer, (words, _, arrows) in zip(answers, said, strict=True):
        if sum(each.words == words for each in said) > 1:
            words += f": {answer.options[-1]}"
        tone: Tone = "good" if answer.worth == verdict.needed else "faint"
        ours, shown = answer.options == options, figure(answer.worth, verdict.unit)
        if ours:
            tone, words = _tone(verdict.right), f"{words} ({whose})"
        if ours or (answer is answers[1] and not verdict.right):
            marks += _toned(arrows, tone, shown)
        rows.append((answer.worth, Remark(tone, words, shown)))
    rows.sort(key=lambda row: row[0], reverse=not best.lowest)
    summary = f"{best.says or best.name.capitalize()}:"
    return Report(verdict.right, summary, [remark for _, remark in rows], marks)


def _worth_showing(judge: Judge, verdict: Verdict, options: tuple[Option, ...]) -> list[Rated]:
    """One answer for each of the best few figures, and the tempting mistake."""
    tempting = _options(judge.played(judge.drill.mistake)[-1])
    always = [each for each in verdict.rivals if each.options == tempting != options]
    shown: dict[Fraction, Rated] = {}
    for each in verdict.rivals:
        if each.worth not in (verdict.worth, *(other.worth for other in always)):
            shown.setdefault(each.worth, each)
    telling = [each for each in shown.values() if each.worth or each.worth == verdict.needed]
    return sorted([*telling[:_MOST_RIVALS], *always], key=verdict.rivals.index)


def _options(line: Line) -> tuple[Option, ...]:
    return tuple(option for _, option in line.made)


def percent(chance: Fraction) -> str:
    """Only certainty reads as 0% or 100%."""
    tenths = min(max(round(chance * 1000), 1), 999) if 0 < chance < 1 else round(chance * 1000)
    return f"{tenths / 10:g}%"


def figure(worth: Fraction, unit: str) -> str:
    return percent(worth) if unit == "%" else f"{round(float(worth), 2):g}{unit}"


def _tone(right: bool) -> Tone:
    return "good" if right else "bad"


def _toned(marks: Sequence[Mark], tone: Tone, label: str) -> list[Mark]:
    toned = [each._replace(tone=tone) for each in marks]
    return toned[:-1] + [each._replace(label=label) for each in toned[-1:]]
