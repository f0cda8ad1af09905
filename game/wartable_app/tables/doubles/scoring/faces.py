"""A mission card in full, with how each of its lines stands."""

from collections import Counter
from collections.abc import Sequence
from itertools import groupby

from wartable.doubles.battle import Battle
from wartable.doubles.mission import judging, score, wording
from wartable.doubles.mission.cards import Card, Line
from wartable.doubles.mission.judging import Verdict
from wartable.doubles.mission.outlook import Prospect
from wartable.engine.words import listed
from wartable_app.art import palette, panels, text
from wartable_app.widgets import Badge, Column, Icon, Label, Panel, Row, RuleLink, Text, Widget

_WORDS = text.Style(15)
_WHEN = text.Style(14, palette.LINK, "semibold")


def named_by(battle: Battle, team: int, card: Card) -> str:
    """The units or the objective that the card has singled out, if any."""
    plan = battle.state.mission.plans[team]
    if card.special == "beacon" and plan.beacon:
        return f"Beacon: {battle.unit[plan.beacon].name}."
    if card.special == "tempt" and plan.tempting is not None:
        return f"Target: {plan.tempting + 1}, {battle.layout.objectives[plan.tempting].name}."
    if card.special == "guard" and plan.guards:
        return f"Guards: {listed(f'{battle.unit[e].name} at {n + 1}' for n, e in plan.guards)}."
    units = {"condemn": plan.condemned, "consecrate": plan.consecrators}.get(card.special)
    lead = "Condemned" if card.special == "condemn" else "May consecrate"
    return f"{lead}: {listed(battle.unit[each].name for each in units)}." if units else ""


def banked(battle: Battle, team: int, prospect: Prospect) -> int | None:
    """What a primary gave in this round, if the lines that it now meets have had their moment."""
    state, card = battle.state, prospect.card
    if card.id != state.mission.plans[team].primary:
        return None
    mine = (e for e in state.mission.awards if (e.team, e.card) == (team, card.id))
    awards = [each for each in mine if each.round == state.round]
    paid = Counter(line.line for each in awards for line in each.lines)
    met = [each.line for each in prospect.verdicts if each.vp and each.line in prospect.open]
    times = (len(judging.occasions(state, team, card.lines[each], state.round)) for each in met)
    spent = all(paid[line] >= most for line, most in zip(met, times, strict=True))
    return sum(each.vp for each in awards) if awards and spent else None


def capped(battle: Battle, prospect: Prospect) -> str:
    """What the caps would cost it."""
    cuts = (score.row(battle.content.deck, each).cut for each in prospect.awards.values())
    return " ".join(dict.fromkeys(filter(None, cuts)))


def live_face(battle: Battle, team: int, prospect: Prospect, *, floating: bool = False) -> Widget:
    card = prospect.card
    given = banked(battle, team, prospect)
    standing = capped(battle, prospect) if given is None else f"It gave {given}VP in this round."
    notes = named_by(battle, team, card), standing
    rows = [(card.lines[each.line], each, each.line in prospect.open) for each in prospect.verdicts]
    badge = Badge(f"{prospect.vp}VP now", palette.GOLD if prospect.vp else palette.MUTED)
    return _face(battle, card, rows, badge, " ".join(filter(None, notes)), floating)


def plain_face(battle: Battle, card: Card, fixed: bool, *, floating: bool = False) -> Widget:
    """One that is not in play."""
    rows = [(card.lines[each], None, True) for each in judging.lines(card, fixed)]
    return _face(battle, card, rows, None, "", floating)


def _face(
    battle: Battle,
    card: Card,
    rows: Sequence[tuple[Line, Verdict | None, bool]],
    badge: Widget | None,
    note: str,
    floating: bool,
) -> Widget:
    deck = battle.content.deck
    title = Label(card.name, text.CARD_TITLE.coloured(palette.GOLD), grow=1, may_shorten=True)
    link = None if floating else RuleLink(deck.rule(card.id), "Rule")
    parts: list[Widget | None] = [Row(title, link, badge, gap=8, align="centre")]
    parts.append(Text(card.text, text.NOTE) if card.text else None)
    for heading, group in groupby(rows, key=lambda row: wording.heading(row[0])):
        parts += [Text(heading, _WHEN), *(_line(*each) for each in group)]
    if action := deck.actions.get(card.action):
        name = text.strong(f"Action, {action.name}. ", palette.TEXT, text.NOTE)
        parts.append(Text([name, action.text], text.NOTE))
    parts.append(Text(note, _WORDS.coloured(palette.GOLD)) if note else None)
    if floating:
        return Panel(*parts, look=panels.FLOATING, padding=(12, 8), gap=4, width=480)
    return Panel(*parts, look=panels.INSET, padding=(12, 8), gap=4)


def _line(line: Line, verdict: Verdict | None, due: bool) -> Widget:
    pays = bool(verdict and verdict.vp and due)
    colour = palette.GOLD if pays else palette.MUTED
    icon = "check" if pays else "circle-outline" if due else "minus"
    words = f"{line.text}{' (a restored line)' * line.restored}"
    why = verdict and (verdict.why if due else "Not scored in this round.")
    if verdict and pays:
        why = f"{verdict.vp}VP now. {why}"
    return Row(
        Icon(icon, 16, colour, anchor="top", height=22),
        Column(
            Text(words, _WORDS if due else text.NOTE),
            Text(why, text.SMALL.coloured(colour if pays else palette.FAINT)) if why else None,
            grow=1,
        ),
        Label(wording.price(line), text.Style(15, colour, "semibold"), anchor="top"),
        gap=8,
    )
