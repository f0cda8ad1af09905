"""What the sandbox can set for a side, its team and the battle, and how each is set."""

from dataclasses import replace
from typing import Any

from wartable.doubles import teamwork
from wartable.doubles.battle import Battle, refusal
from wartable.doubles.mission.record import Award
from wartable.doubles.mission.score import BATTLE_CAP, ROUND_CAP
from wartable.doubles.powers import notices
from wartable.doubles.state import ROUNDS, TEAMS, Phase, State, seats_of, team_of
from wartable.practice.doubles.editor_draft import Draft
from wartable.practice.fields import Field, Group, Number, OneOf, SomeOf, Switch
from wartable.storage.doubles import kdc
from wartable.storage.doubles.position_format import MOMENTS
from wartable.storage.doubles.position_places import OPEN_TABLE
from wartable.storage.doubles.position_teams import MOST_CP, deal, head_start, take_stock
from wartable.storage.doubles.positions import moment_word, round_to_come

cite = Battle.cite
_CARD = "card "
_MOST_PAIN = 99
_BEFORE_MOVING = ("turn", "command", "end-of-command", "movement")
_OF_A_PHASE = {"shooting": ("shoot",), "fight": ("fight", "engaged")}


def side_fields(draft: Draft, seat: int) -> list[Group]:
    battle, team = draft.battle, team_of(seat)
    deck, mission, record = battle.content.deck, draft.state.mission, battle.teams[team]
    plan, player = mission.plans[team], battle.players[seat]
    armies = {"": "As on the table"} | {e.id: e.name for e in draft.catalogue.armies.values()}
    factions = {"": draft.armies[seat].faction} | {k: e.name for k, e in kdc.factions().items()}
    own: list[Field] = [
        OneOf("army", "Army", "", armies),
        OneOf("faction", "Empty army of", "", factions),
    ]
    if (pain := notices.pain(battle, seat)) is not None:
        most = max(pain, _MOST_PAIN)
        own.append(Number("pain", "Pain tokens", pain, 0, most, rule=cite("core.pain-tokens")))
    primaries = {each.id: each.name for each in deck.primaries.values()}
    cards = {e.id: e.name for e in deck.secondaries.values() if e.can_be_fixed or not plan.fixed}
    points = sum(e.vp for e in mission.awards if (e.team, e.source) == (team, "primary"))
    shared: list[Field] = [
        Number("cp", "CP", record.cp, 0, max(MOST_CP, record.cp), rule=cite("force.shared-cp")),
        OneOf("primary", "Primary", plan.primary, primaries, cite("sequence.mission")),
        Number("points", "Primary VP", points, 0, BATTLE_CAP, rule=cite("victory.caps")),
        Switch("fixed", "Fixed secondaries", plan.fixed, cite("secondaries.fixed")),
        SomeOf("hand", "Secondaries in hand", plan.hand, cards, cite("secondaries.draw")),
    ]
    if not plan.fixed:
        rule = cite("secondaries.achieved")
        shared.append(SomeOf("achieved", "Achieved", plan.achieved, cards, rule))
    for card in map(deck.card, plan.hand if plan.fixed else plan.achieved):
        vp = sum(e.vp for e in mission.awards if (e.team, e.card) == (team, card.id))
        shared.append(Number(_CARD + card.id, f"VP for {card.name}", vp, 0, max(vp, ROUND_CAP)))
    return [Group(player.name, tuple(own)), Group(f"Shared by {record.name}", tuple(shared))]


def set_side(draft: Draft, seat: int, key: str, value: Any) -> None:
    battle, team = draft.battle, team_of(seat)
    mission, deck = draft.state.mission, battle.content.deck
    plan = mission.plans[team]
    if key == "army":
        draft.change_army(seat, draft.catalogue.armies[value])
    elif key == "faction":
        draft.change_army(seat, draft.barracks.bare_army(value))
    elif key == "pain":
        battle.players[seats_of(team)[0] if battle.unified(team) else seat].pain = value
    elif key == "cp":
        battle.teams[team].cp = value
    elif key in ("primary", "points"):
        old = [e for e in mission.awards if (e.team, e.source) == (team, "primary")]
        points = value if key == "points" else sum(each.vp for each in old)
        plan.primary = value if key == "primary" else plan.primary
        kept = (each for each in mission.awards if each not in old)
        mission.awards = (*kept, *head_start(team, plan.primary, points))
    elif key.startswith(_CARD):
        _score_card(draft.state, team, key.removeprefix(_CARD), value)
    elif key == "fixed":
        for card in (*plan.hand, *plan.achieved):
            _score_card(draft.state, team, card, 0)
        plan.fixed, plan.hand, plan.achieved, plan.discarded = value, (), (), ()
    else:
        for card in {*getattr(plan, key)} - {*value}:
            _score_card(draft.state, team, card, 0)
        for pile in ("hand", "achieved", "discarded"):
            setattr(plan, pile, tuple(each for each in getattr(plan, pile) if each not in value))
        setattr(plan, key, value)
    deal(deck, plan)


def _score_card(state: State, team: int, card: str, points: int) -> None:
    """In the earliest rounds that have room under the cap."""
    awards = [each for each in state.mission.awards if (each.team, each.card) != (team, card)]
    own = [each for each in awards if (each.team, each.source) == (team, "secondary")]
    if points + sum(each.vp for each in own) > BATTLE_CAP:
        raise refusal("victory.caps", f"Secondaries give at most {BATTLE_CAP}VP.")
    for round_ in range(1, ROUNDS + 1):
        if vp := min(points, ROUND_CAP - sum(each.vp for each in own if each.round == round_)):
            awards.append(Award(team, round_, "secondary", card, vp, vp))
            points -= vp
    state.mission.awards = tuple(awards)


def game_fields(draft: Draft) -> list[Group]:
    state = draft.state
    teams = {str(team): state.teams[team].name for team in TEAMS}
    grounds = {each.id: each.name for each in (OPEN_TABLE, *draft.catalogue.layouts.values())}
    grounds.setdefault(state.layout, draft.battle.layout.name)
    phases = {each: each.replace("-of-", " of ").capitalize() for each in MOMENTS}
    round_ = state.round + round_to_come(state)
    found = (
        Number("round", "Round", round_, 1, ROUNDS, rule=cite("sequence.five-rounds")),
        Number("last_round", "Last round", state.last_round, round_, ROUNDS),
        OneOf("phase", "Phase", moment_word(state), phases | {"turn": "Start of the turn"}),
        OneOf("turn", "Whose turn", str(state.turn), teams, cite("sequence.shared-turn")),
        OneOf("first", "First in each round", str(state.first), teams, cite("sequence.first-turn")),
        OneOf("attacker", "Attacker", str(state.attacker), teams, cite("sequence.attacker")),
        OneOf("layout", "Layout", state.layout, grounds, cite("sequence.layout")),
    )
    return [Group("The battle", found)]


def set_game(draft: Draft, key: str, value: Any) -> None:
    """Another phase, or the other team's turn, is one in which nothing has been done yet."""
    state = draft.state
    round_ = value if key == "round" else state.round + round_to_come(state)
    if key == "layout":
        points = (replace(each, area=None) for each in draft.battle.layout.objectives)
        bare = replace(OPEN_TABLE, objectives=tuple(points))
        draft.change_ground(bare if value == bare.id else draft.catalogue.layouts[value])
    elif key == "phase":
        state.phase, state.ending = MOMENTS[value]
    elif key != "round":
        setattr(state, key, int(value))
    if key in ("phase", "turn"):
        _begin_afresh(draft, whole_turn=key == "turn" or value in _BEFORE_MOVING)
    state.round = round_ - round_to_come(state)
    state.last_round = max(state.last_round, round_)


def _begin_afresh(draft: Draft, *, whole_turn: bool) -> None:
    state = draft.state
    teamwork.begin(draft.battle, state.phase)
    state.picking, words = state.turn, [*MOMENTS]
    later = words[words.index(moment_word(state)) :]
    undone = [deed for word in later for deed in _OF_A_PHASE.get(word, ())]
    undone += ["charge"] * (Phase.CHARGE.value in later)
    for unit in state.units:
        unit.did = () if whole_turn else tuple(each for each in unit.did if each not in undone)
        unit.travelled *= not whole_turn
    if whole_turn:
        state.mission.tasks = ()
        take_stock(draft.battle)
