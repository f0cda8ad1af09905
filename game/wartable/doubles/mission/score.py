"""Victory points: the caps, the awards and the score sheet."""

import re
from collections.abc import Sequence
from typing import NamedTuple

from wartable.doubles.battle import Battle
from wartable.doubles.mission.cards import Deck, Line, Timing
from wartable.doubles.mission.facts import TOPICS
from wartable.doubles.mission.judging import Reading
from wartable.doubles.mission.record import Award, Cap, Paid, Source
from wartable.doubles.state import State

BATTLE_CAP, ROUND_CAP, FIXED_CAP, BATTLE_READY = 45, 15, 20, 10
_FINDING = re.compile(r"[^:.]+: ([^.]+)\.(.*)")
"""Such as "Held: home and far.", and any sentence after it."""
_SELF_EVIDENT = {"no-enemy-markers", *(name for name, topic in TOPICS.items() if topic.choices)}
"""Tests whose finding would only say the card's line again."""
_CAPS = {
    "round": f"the limit of {ROUND_CAP} {{}} VP in a round",
    "battle": f"the limit of {BATTLE_CAP} {{}} VP in a battle",
    "card": f"the limit of {FIXED_CAP}VP for a Fixed card",
}


class Row(NamedTuple):
    """One award, in words."""

    award: Award
    name: str
    rule: str
    lines: tuple[str, ...]
    cut: str
    """What a cap cost, if anything."""


class Sheet(NamedTuple):
    rows: tuple[Row, ...]
    primary: int
    secondary: int
    paint: int
    lost: int
    """To the caps."""

    @property
    def total(self) -> int:
        return self.primary + self.secondary + self.paint

    def in_round(self, round_: int, source: Source) -> int:
        """Round 0 is the end of the battle."""
        awards = (each.award for each in self.rows)
        return sum(each.vp for each in awards if (each.round, each.source) == (round_, source))


def total(state: State, team: int) -> int:
    return sum(each.vp for each in state.mission.awards if each.team == team)


def sheet(state: State, deck: Deck, team: int) -> Sheet:
    awards = [each for each in state.mission.awards if each.team == team]
    primary, secondary, paint = (
        sum(each.vp for each in awards if each.source == source)
        for source in ("primary", "secondary", "paint")
    )
    lost = sum(each.earned - each.vp for each in awards)
    return Sheet(tuple(row(deck, each) for each in awards), primary, secondary, paint, lost)


def row(deck: Deck, award: Award) -> Row:
    if award.source == "paint":
        return Row(award, "Battle Ready", "doubles.victory.battle-ready", (), "")
    card = deck.card(award.card)
    lines = tuple(_told(card.lines[each.line], each.why) for each in award.lines)
    if len(lines) > 1 or award.cap:
        lines = tuple(f"{line} ({e.vp}VP)" for e, line in zip(award.lines, lines, strict=True))
    cut = ""
    if award.cap:
        cut = f"{award.earned - award.vp}VP lost to {_CAPS[award.cap].format(award.source)}."
    return Row(award, card.name, deck.rule(card.id), lines, cut)


def together(awards: Sequence[Award]) -> Award:
    """Several from one card in one round, as one."""
    return awards[0]._replace(
        earned=sum(each.earned for each in awards),
        vp=sum(each.vp for each in awards),
        cap=next((each.cap for each in awards if each.cap), ""),
        lines=tuple([line for each in awards for line in each.lines]),
    )


def _told(line: Line, why: str) -> str:
    """A card's line and what met it. The line already says what was looked for."""
    asked = line.text
    if line.test in _SELF_EVIDENT:
        return f"{asked}."
    if not (finding := _FINDING.fullmatch(why)):
        return f"{asked}. {why}"
    found, rest = finding.groups()
    plain = found in ("yes", "1") or asked.casefold().endswith(found.casefold())
    return f"{asked}.{rest}" if plain else f"{asked}: {found}.{rest}"


def room(state: State, team: int, source: Source, round_: int, card: str = "") -> tuple[int, Cap]:
    """How much more a source may give in that round, and the cap that says so."""
    awards = [e for e in state.mission.awards if e.team == team and e.source == source]
    left: list[tuple[int, Cap]] = [(BATTLE_CAP - sum(each.vp for each in awards), "battle")]
    if round_:
        left.append((ROUND_CAP - sum(e.vp for e in awards if e.round == round_), "round"))
    if card and source == "secondary" and state.mission.plans[team].fixed:
        left.append((FIXED_CAP - sum(e.vp for e in awards if e.card == card), "card"))
    return min(left)


def worth(state: State, reading: Reading) -> Award:
    """What scoring it now would give."""
    team, card = reading.team, reading.card
    source: Source = "primary" if card.id == state.mission.plans[team].primary else "secondary"
    paid = tuple(Paid(each.line, each.vp, each.why) for each in reading.verdicts if each.vp)
    round_ = 0 if any(card.lines[e.line].when is Timing.BATTLE for e in paid) else state.round
    left, cap = room(state, team, source, round_, card.id)
    vp = min(reading.vp, left)
    return Award(
        team, round_, source, card.id, reading.vp, vp, cap if vp < reading.vp else "", paid
    )


def grant(battle: Battle, award: Award) -> None:
    battle.state.mission.awards += (award,)
    team, told = award.team, row(battle.content.deck, award)
    battle.note(
        "score",
        told.rule,
        battle.captain(team),
        f"{battle.teams[team].name}: {award.vp}VP for {told.name}",
        " ".join((*told.lines, told.cut)).strip(),
        team=team,
        card=award.card,
        points=award.vp,
        lost=award.earned - award.vp,
    )


def battle_ready(team: int) -> Award:
    return Award(team, 0, "paint", "", BATTLE_READY, BATTLE_READY)
