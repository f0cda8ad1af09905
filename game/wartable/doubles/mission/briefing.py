"""Which primary each team plays, and its secret choice of secondaries."""

from collections.abc import Collection, Sequence
from itertools import combinations

from wartable.doubles.battle import Battle
from wartable.doubles.mission.cards import Deck
from wartable.doubles.mission.record import Mission, Plan
from wartable.doubles.state import TEAMS, team_of
from wartable.engine.chance import Stream
from wartable.engine.clerk import Pick
from wartable.engine.requests import Draw, Flow
from wartable.engine.ruleset import one_of
from wartable.engine.words import listed

TACTICAL, HIDDEN = "tactical", "?"
_RULE = "secondaries.choose"


def brief(
    deck: Deck,
    dispositions: Sequence[str],
    primaries: Sequence[str | None] | None = None,
    real_cards: bool = False,
) -> Mission:
    """A team with no primary given plays that of its Disposition. Raises ValueError."""
    primaries = (None, None) if primaries is None else primaries
    for name, given in (("dispositions", dispositions), ("primaries", primaries)):
        if not isinstance(given, list | tuple) or len(given) != len(TEAMS):
            raise ValueError(f"{name} takes two ids in a list, one for each team")
    ids = [one_of("a Disposition", each, deck.dispositions) for each in dispositions]
    plans = []
    for team, picked in enumerate(primaries):
        usual = deck.dispositions[ids[team]].missions[ids[1 - team]]
        primary = one_of("a primary", picked, deck.primaries) if picked else usual
        plans.append(Plan(ids[team], primary, tuple(deck.secondaries)))
    return Mission(plans, real_cards=real_cards)


def announce(battle: Battle) -> None:
    deck, plans = battle.content.deck, battle.state.mission.plans
    for team, plan in enumerate(plans):
        own, other = (deck.dispositions[plans[each].disposition] for each in (team, 1 - team))
        usual = own.missions[other.id] == plan.primary
        note = f"{own.name} against {other.name}." if usual else "It was picked freely."
        title = f"{battle.teams[team].name}: {deck.primaries[plan.primary].name}"
        seat = battle.captain(team)
        battle.note("primary", "sequence.mission", seat, title, note, team=team, card=plan.primary)


def choices(deck: Deck) -> dict[str, str]:
    """Tactical, and each pair of Fixed cards. Being one decision, it gives nothing away."""
    pairs = combinations([each for each in deck.secondaries.values() if each.can_be_fixed], 2)
    fixed = {f"{a.id}+{b.id}": f"Fixed: {a.name} and {b.name}" for a, b in pairs}
    return {TACTICAL: "Tactical: draw two cards each turn"} | fixed


def choose_secondaries(battle: Battle) -> Flow[None]:
    state, deck = battle.state, battle.content.deck
    options = [Pick(key, label=label) for key, label in choices(deck).items()]
    for team, plan in enumerate(state.mission.plans):
        seat = battle.captain(team)
        if _automatic(battle, team):
            plan.noted = TACTICAL
            continue
        prompt = f"Choose the secondary missions of {battle.teams[team].name}."
        secret = not state.keeping_score
        ask = battle.ask(seat, "secondaries", _RULE, prompt, lambda: options, secret=secret)
        plan.noted = (yield ask).what
    for team, plan in enumerate(state.mission.plans):
        if plan.noted != TACTICAL:
            plan.fixed, plan.hand, plan.deck = True, tuple(plan.noted.split("+")), ()
        plan.noted = ""
        title = f"{battle.teams[team].name}: {'Fixed' if plan.fixed else 'Tactical'} missions"
        note = f"{listed(deck.card(each).name for each in plan.hand)}." if plan.fixed else ""
        seat = battle.captain(team)
        battle.note(
            "secondaries", _RULE, seat, title, note, reveals=True, team=team, cards=plan.hand
        )


def mask(mission: Mission, seats: Collection[int]) -> None:
    """Changes `mission`, which is a copy."""
    for team, plan in enumerate(mission.plans):
        if plan.noted and team not in map(team_of, seats):
            plan.noted = HIDDEN


def redeal(battle: Battle, seat: int, stream: Stream) -> None:
    team = 1 - team_of(seat)
    plan = battle.state.mission.plans[team]
    if plan.noted and not _automatic(battle, team):
        plan.noted = str(stream.answer(Draw(None, tuple(choices(battle.content.deck))))[0])


def _automatic(battle: Battle, team: int) -> bool:
    return battle.players[battle.captain(team)].automatic and not battle.state.keeping_score
