"""The Scorekeeper: the mission alone, for a battle that is fought with miniatures.

Each form is a free decision of kind "tally", whose `about` has the `ending` (an `Occasion`) and
the `questions` (see `tally`). It takes a `Tally`, or one of `adjustments` and is then asked again.
"""

from collections.abc import Callable

from wartable.doubles import cp, setting_up, turns
from wartable.doubles.battle import Battle, refusal
from wartable.doubles.mission import hooks, tally
from wartable.doubles.mission.judging import Occasion
from wartable.doubles.mission.regions import regions
from wartable.doubles.options import ByHand, Tally
from wartable.doubles.state import TEAMS, Phase
from wartable.engine.options import Option
from wartable.engine.requests import Flow
from wartable.engine.words import signed

MOST_CP = 99
_LONGEST_REASON = 80
_CP_RULE = "scorekeeper.cp"
_ENDINGS = {
    Occasion.COMMAND: "The Command phase of {} ends.",
    Occasion.TURN: "Play the turn of {}, then say how it ended.",
    Occasion.BATTLE: "The battle is over.",
}


def determine_mission(battle: Battle) -> Flow[Phase]:
    hooks.announce_missions(battle)
    yield from setting_up.determine_layout(battle)
    rule, prompt = "sequence.attacker", "Roll off: the winner chooses. Who is the Attacker?"
    setting_up.name_attacker(battle, (yield from _team(battle, "attacker", rule, prompt)))
    return Phase.SECONDARIES


def determine_first_turn(battle: Battle) -> Flow[Phase]:
    prompt = "Deploy, Defender first, and then roll off. Who won the first turn?"
    first = yield from _team(battle, "first-turn", "sequence.first-turn", prompt, roll=True)
    setting_up.name_first(battle, first)
    homes = {each: team for team in TEAMS for each in regions(battle, team).home}
    battle.state.mission.holders = homes
    return Phase.TURN


def command_phase(battle: Battle) -> Flow[Phase]:
    yield from hooks.command_start(battle)
    cp.gain_core(battle)
    yield from _fill_in(battle, Occasion.COMMAND)
    yield from hooks.command_end(battle)
    return Phase.TURN_END


def end_turn(battle: Battle) -> Flow[Phase]:
    state = battle.state
    yield from _fill_in(battle, Occasion.TURN)
    yield from hooks.turn_end(battle)
    if state.turn != state.first and state.round >= state.last_round:
        return Phase.BATTLE_END
    state.turn = 1 - state.turn
    return Phase.TURN


def end_battle(battle: Battle) -> Flow[Phase]:
    yield from _fill_in(battle, Occasion.BATTLE)
    return (yield from turns.end_battle(battle))


def adjustments(battle: Battle) -> list[ByHand]:
    """Changes to each team's CP. `detail` is the team, and any other amount is allowed too.

    "extra-cp" is bound by the limit of one in a round; "cp" is spending, or a correction.
    """
    changes = []
    for team, record in enumerate(battle.teams):
        open_ = (
            ("cp", -1, "spend 1CP", record.cp > 0),
            ("extra-cp", 1, "gain an extra CP", cp.can_gain_extra(battle, team)),
            ("cp", 1, "add 1CP as a correction", True),
        )
        changes += [
            ByHand("", what, amount=amount, detail=str(team), label=f"{record.name}: {label}")
            for what, amount, label, allowed in open_
            if allowed and record.cp + amount <= MOST_CP
        ]
    return changes


def _team(battle: Battle, kind: str, rule: str, prompt: str, roll: bool = False) -> Flow[int]:
    names = {str(team): battle.teams[team].name for team in TEAMS}
    names |= {"roll": "Roll off for us"} if roll else {}
    answer = yield from battle.pick(battle.captain(0), kind, rule, prompt, names)
    if answer == "roll":
        return (yield from setting_up.roll_off(battle, "Roll-off for the first turn"))
    return int(answer)


def _fill_in(battle: Battle, ending: Occasion) -> Flow[None]:
    """A turn's form is shown even when it is empty, since the app waits there during play."""
    state, questions = battle.state, tally.form(battle, ending)
    if not questions and ending is not Occasion.TURN:
        return
    usual = Tally(tally.defaults(questions), label="Confirm")

    def check(answer: Option) -> None:
        if isinstance(answer, Tally):
            tally.check(battle, questions, answer.answers)
        elif isinstance(answer, ByHand):
            _check_adjustment(battle, answer)
        else:
            raise refusal(tally.RULE, "Answer the form, or change a team’s CP.")

    ask = battle.ask(
        battle.captain(state.turn),
        "tally",
        tally.RULE,
        _ENDINGS[ending].format(battle.teams[state.turn].name),
        lambda: [usual, *adjustments(battle)],
        check=check,
        free=True,
        about={"ending": ending, "questions": questions},
    )
    while isinstance(answer := (yield ask), ByHand):
        _adjust(battle, answer)
    tally.record(battle, questions, answer.answers)
    if ending is Occasion.TURN:
        tally.remember_holders(battle, questions)


def _check_adjustment(battle: Battle, change: ByHand) -> None:
    if change.what not in ("cp", "extra-cp") or change.detail not in ("0", "1"):
        raise refusal(_CP_RULE, 'Only CP can be changed here, with team "0" or "1" as the detail.')
    if len(change.source) > _LONGEST_REASON or not change.source.isprintable():
        raise refusal(_CP_RULE, f"Give the reason in one line of {_LONGEST_REASON} characters.")
    team = int(change.detail)
    if change.what == "extra-cp" and (change.amount != 1 or not cp.can_gain_extra(battle, team)):
        raise refusal("force.extra-cp", "A force gains only one extra CP in a round.")
    has = battle.teams[team].cp
    if not change.amount or not 0 <= has + change.amount <= MOST_CP:
        name = battle.teams[team].name
        raise refusal(_CP_RULE, f"With {has}CP, {name} cannot take {signed(change.amount)}.")


def _adjust(battle: Battle, change: ByHand) -> None:
    team = int(change.detail)
    if change.what == "extra-cp":
        cp.gain_extra(battle, team, change.source or "a rule")
        return
    record = battle.teams[team]
    record.cp += change.amount
    title = f"{signed(change.amount)}CP{f' for {change.source}' * bool(change.source)}"
    note, seat = f"{record.name}: {record.cp}CP.", battle.captain(team)
    battle.note("cp", _CP_RULE, seat, title, note, team=team, amount=change.amount)


HANDLERS: dict[Phase, Callable[[Battle], Flow[Phase]]] = {
    Phase.MISSION: determine_mission,
    Phase.FIRST_TURN: determine_first_turn,
    Phase.COMMAND: command_phase,
    Phase.TURN_END: end_turn,
    Phase.BATTLE_END: end_battle,
}
