"""Rules that Wartable does not enforce, which a player applies and the log records."""

import json
from typing import Any

from wartable.doubles import cp, shock
from wartable.doubles.battle import Battle, refusal
from wartable.doubles.combat import damage
from wartable.doubles.ground.survey import survey
from wartable.doubles.mission import control
from wartable.doubles.moves import deployment, moving
from wartable.doubles.options import ByHand
from wartable.doubles.powers import effects, hand_menu, library, records
from wartable.doubles.powers.boons import Boon, Until
from wartable.doubles.powers.hand_menu import AT_ONCE, DURATIONS, LONGEST_SOURCE, Entry, Timing
from wartable.doubles.powers.moments import Moment, When
from wartable.doubles.state import Phase, Place, Unit, team_of
from wartable.engine.requests import Flow

ID = "by-hand"
"""Stands for an ability in a window that is opened only so that a rule can be applied by hand."""
MOMENTS = When.REDEPLOYMENT, When.COMMAND_ABILITIES, When.PHASE_END, When.TARGETED, When.ATTACKED

_RULE, _MARK, _PUT_OFF = "ability.by-hand", " (by hand)", "put-off"
_PAIN = "drukhari/power-from-pain"
_MOST_ON_A_UNIT, _MOST_POINTS = 12, 30
_ON_THE_TABLE = "make-move", "reserves", "redeploy", "secure", "wounds"


def timing(when: When) -> Timing:
    busy = when in (When.CHOSEN, When.SLAIN, When.DESTROYED, When.SHOCKED)
    return Timing.NEVER if busy else Timing.AFTER if when is When.TARGETED else Timing.NOW


def is_wanted(battle: Battle, moment: Moment, seat: int) -> bool:
    """Whether to open a window for a player who has rules that are not enforced.

    These are the moments at which no decision of the player's own would give the chance.
    """
    units = [each for each in battle.state.units if each.seat == seat]
    own_turn = battle.state.turn == team_of(seat)
    match moment.when:
        case When.TARGETED:
            units = [each for each in moment.others if each.seat == seat]
        case When.COMMAND_ABILITIES if own_turn:
            pass
        case When.PHASE_END if not own_turn and moment.detail in ("movement", "fight"):
            pass
        case when if when is not When.REDEPLOYMENT:
            return False
    army = battle.army(seat)
    squads = [army.squads[each] for unit in units if unit.models for each in unit.squads]
    ids = [*army.abilities, *(id_ for each in squads for id_ in each.abilities)] if squads else []
    return not all(map(effects.enforced, ids))


def check(battle: Battle, seat: int, answer: ByHand, when: Timing = Timing.NOW) -> None:
    if reason := why_not(battle, seat, answer, when):
        raise refusal(_RULE, reason)


def why_not(battle: Battle, seat: int, answer: ByHand, when: Timing = Timing.NOW) -> str:
    words = _source(battle, answer)
    if not words or len(words) > LONGEST_SOURCE or not words.isprintable():
        return f"Name the rule, in 1 to {LONGEST_SOURCE} characters."
    entry, scope = hand_menu.entry_for(answer)
    if entry is None:
        return "That is not one of the things that can be applied by hand."
    if answer.amount not in entry.amounts:
        low, high = min(entry.amounts), max(entry.amounts)
        span = f"{low}" if low == high else f"from {low} to {high}"
        return f"The amount must be {span}{', and not 0' * (low < 0 < high and not answer.amount)}."
    if scope and not entry.scoped:
        return "That cannot be kept to ranged or melee attacks."
    if answer.until not in DURATIONS:
        return f"It must last for one of these: {', '.join(DURATIONS)}."
    if not entry.needs_unit:
        return _why_not_points(battle, seat, entry, answer.amount)
    unit = battle.unit.get(answer.unit)
    if unit is None or not unit.models:
        return "Choose a unit that has not been destroyed."
    if entry.lasts:
        full = len(_applied(battle, unit)) >= _MOST_ON_A_UNIT
        return f"{unit.name} already has {_MOST_ON_A_UNIT} rules applied by hand." * full
    if when is Timing.NEVER:
        return "That must wait until this roll or action is over."
    return _why_not_now(battle, entry, unit)


def apply(battle: Battle, seat: int, answer: ByHand, when: Timing = Timing.NOW) -> Flow[None]:
    """An answer that has passed `check`."""
    entry, scope = hand_menu.entry_for(answer)
    assert entry
    source, unit = _source(battle, answer) + _MARK, battle.unit.get(answer.unit)
    note = entry.said(answer.amount) + f" ({scope})" * bool(scope)
    if unit and entry.needs_unit:
        note = f"{unit.name}: {note}"
    if entry.lasts:
        note += f", {DURATIONS[Until(answer.until)]}"
    later = entry.group == AT_ONCE and when is Timing.AFTER
    note += ", once these attacks are over." if later else "."
    about: dict[str, Any] = {"unit": answer.unit, "what": answer.what, "amount": answer.amount}
    battle.note("by-hand", _RULE, seat, source, note, **about)
    if not entry.needs_unit:
        _points(battle, seat, entry, answer.amount, source)
    elif entry.lasts:
        changes = (entry.change(answer.amount, scope),)
        effects.grant(battle, Boon(source, seat, answer.unit, Until(answer.until), changes))
    elif later:
        detail = json.dumps([source, answer.what, answer.amount, answer.detail])
        battle.state.boons += (Boon(_PUT_OFF, seat, answer.unit, Until.PHASE, (), detail),)
    else:
        yield from _at_once(battle, seat, entry, battle.unit[answer.unit], answer.amount, source)


def catch_up(battle: Battle) -> Flow[None]:
    """Does what was put off until the attacks were over, if it still can be done."""
    records.drop(battle, waiting := records.find(battle, _PUT_OFF))
    for boon in waiting:
        source, what, amount, detail = json.loads(boon.detail)
        entry, _ = hand_menu.entry_for(ByHand(source, what, amount=amount, detail=detail))
        unit = battle.unit[boon.unit]
        if entry and unit.models and not _why_not_now(battle, entry, unit):
            yield from _at_once(battle, boon.seat, entry, unit, amount, source)


def pain_keeper(battle: Battle, seat: int) -> int | None:
    """The seat that keeps this player's Pain tokens."""
    sources = library.index(battle).sources.get(_PAIN, ())
    return next((each.seat for each in sources if seat in each.seats), None)


def _source(battle: Battle, answer: ByHand) -> str:
    ability = battle.content.abilities.get(answer.source)
    return ability.name[:LONGEST_SOURCE] if ability else " ".join(answer.source.split())


def _applied(battle: Battle, unit: Unit) -> list[Boon]:
    return [e for e in battle.state.boons if e.unit == unit.id and e.source.endswith(_MARK)]


def _why_not_points(battle: Battle, seat: int, entry: Entry, amount: int) -> str:
    team = battle.teams[team_of(seat)]
    if entry.what == "pain":
        if (keeper := pain_keeper(battle, seat)) is None:
            return "Your army has no Pain tokens."
        left, name = battle.players[keeper].pain, " Pain tokens"
    elif entry.detail == "gain":
        spent = not cp.can_gain_extra(battle, team_of(seat))
        return "Your force has already gained its extra CP in this round." * spent
    else:
        left, name, amount = team.cp, "CP", amount if entry.detail else -amount
    if left + amount > _MOST_POINTS:
        return f"Nobody can have more than {_MOST_POINTS}{name}."
    return f"You have only {left}{name}." * (left + amount < 0)


def _why_not_now(battle: Battle, entry: Entry, unit: Unit) -> str:
    if entry.what in _ON_THE_TABLE and unit.place is not Place.TABLE:
        return f"{unit.name} is not on the table."
    if entry.what == "redeploy" and battle.state.phase is not Phase.REDEPLOYMENT:
        return "Units are redeployed only just after deployment."
    if entry.detail == "revive" and unit.place is not Place.TABLE:
        return f"{unit.name} is not on the table."
    engaged = entry.what == "make-move" and survey(battle).engaged(unit)
    if entry.what == "make-move" and engaged != (entry.detail == "fall-back"):
        return f"{unit.name} is {'engaged' if engaged else 'not engaged'}."
    return ""


def _points(battle: Battle, seat: int, entry: Entry, amount: int, source: str) -> None:
    team = team_of(seat)
    if entry.what == "pain":
        battle.players[pain_keeper(battle, seat) or 0].pain += amount
    elif entry.detail == "gain":
        cp.gain_extra(battle, team, source)
    elif entry.detail == "refund":
        battle.teams[team].cp += amount
    else:
        cp.spend(battle, team, amount)


def _at_once(
    battle: Battle, seat: int, entry: Entry, unit: Unit, amount: int, source: str
) -> Flow[None]:
    match entry.what:
        case "wounds":
            yield from damage.mortal_wounds(battle, unit, amount, _RULE, source)
        case "heal":
            yield from damage.heal(battle, unit, amount, _RULE, source, revive=bool(entry.detail))
        case "make-move":
            yield from moving.ask_move(
                battle, unit, entry.detail, amount, rule=_RULE, source=source
            )
        case "reserves":
            moving.leave_table(battle, unit)
        case "redeploy":
            yield from deployment.redeploy(battle, unit)
        case "shock":
            yield from shock.roll(battle, unit, f"For {source}.", amount)
        case "rally":
            unit.shocked = False
        case "secure":
            for objective in control.controlled_by(battle, unit):
                control.secure(battle, objective, unit.team)
        case _:
            ours = [each for each in _applied(battle, unit) if team_of(each.seat) == team_of(seat)]
            records.drop(battle, ours)
