"""The lead to expect at the end of the game, from how a playout stands as a round begins."""

from collections import defaultdict

import numpy as np

from wartable.bots.underworlds.playouts import Array
from wartable.bots.underworlds.playouts.aims import Fact
from wartable.bots.underworlds.playouts.choices import Choices, Deed
from wartable.bots.underworlds.playouts.forms import Arm, Stat
from wartable.bots.underworlds.playouts.habits import PATIENT
from wartable.bots.underworlds.playouts.hopes import at_will
from wartable.bots.underworlds.playouts.tables import Tables
from wartable.bots.underworlds.playouts.weights import WEIGHTS
from wartable.underworlds.state import ROUNDS

_SHORTFALLS = 4


def gain_to_come(tables: Tables) -> Array:
    """The deciding seat's, less the enemy's."""
    gain = np.zeros(tables.size, np.float32)
    for name, amount in differences(tables).items():
        gain += np.float32(WEIGHTS.get(name, (0, 0))[tables.round == ROUNDS]) * amount
    return gain


def differences(tables: Tables) -> dict[str, Array]:
    seat = tables.setting.seat
    own, theirs = _measures(tables, seat), _measures(tables, 1 - seat)
    return {name: own[name] - theirs[name] for name in sorted({*own, *theirs})}


def _measures(tables: Tables, seat: int) -> defaultdict[str, Array]:
    found: defaultdict[str, Array] = defaultdict(lambda: np.zeros(tables.size, np.float32))
    choices = Choices(tables, seat, PATIENT)
    _fighters(found, choices)
    _objectives(found, tables, seat)
    worths = choices.worths()
    strikes = np.maximum(worths[Deed.CHARGE], worths[Deed.ATTACK]).max((0, 2)).clip(0)
    found["best attack"] += strikes.max(0)
    found["first attack"] += strikes.max(0) * (tables.turn == seat)
    found["attacks"] += strikes.sum(0)
    found["moves"] += worths[Deed.MOVE].clip(0).sum(0)
    found["first"] += tables.turn == seat
    return found


def _fighters(found: defaultdict[str, Array], choices: Choices) -> None:
    tables, own = choices.tables, choices.own
    facts, stats, arms = tables.facts[:, own], choices.stats[:, own], choices.charging[:, 0]
    alive = facts[Fact.ALIVE]
    health = (stats[Stat.HEALTH] - facts[Fact.WOUNDS] + stats[Stat.SOAK]) * alive
    amount = (arms[Arm.DAMAGE] + arms[Arm.PER_WOUND]) * alive
    force = amount * np.sqrt(arms[Arm.DICE] * (arms[Arm.GOOD] + 1), dtype=np.float32)
    saves = stats[Stat.SAVES] * (2 + stats[Stat.BLOCKS])
    steps = tables.setting.ground.steps[tables.setting.ground.objective].min(0, initial=99)
    for name, amounts in {
        "fighters": alive,
        "health": health,
        "at death's door": health == 1,
        "one blow from death": health == 2,
        "force": force,
        "lasting force": force * health / 4,
        "saves": saves * alive,
        "reach": (stats[Stat.MOVE] + arms[Arm.REACH]) * alive,
        "re-rolls": stats[Stat.SPENDS] * alive,
        "inspired": facts[Fact.INSPIRED],
        "holding": facts[Fact.HOLDS],
        "near an objective": steps[tables.at[own]] <= stats[Stat.MOVE] * (1 - facts[Fact.HOLDS]),
        "across": facts[Fact.ACROSS],
        "on the brink": tables.setting.ground.brink[tables.at[own]],
    }.items():
        found[name] += amounts.sum(0)
    for count in (1, 2, 3):
        found[f"{count} or more fighters"] += alive.sum(0) >= count


def _objectives(found: defaultdict[str, Array], tables: Tables, seat: int) -> None:
    """Their glory, by how far each is from being met, and whether that needs luck."""
    setting, aims, order = tables.setting, tables.setting.aims, tables.decks[seat]
    places = np.full((len(tables.held), tables.lanes), -1)
    places[order, np.arange(tables.lanes)] = np.arange(len(order))[:, None]
    stock = np.maximum(1, len(order) - 1 - tables.drawn[seat])
    share = np.minimum(1, 3 / stock).astype(np.float32)
    found["objectives left"] += share * stock
    shorts = np.maximum(0, -tables.margins)
    for card in setting.live[seat]:
        glory, kind = aims.glory[card], "Surge" if aims.cards[card].surge else "end"
        parts: dict[str, Array] = {}
        ways = [each.tests for each in aims.aims[seat] if each.card == card]
        if card in setting.gifts:
            parts["by cards"] = tables.gift_chances(card, tables.round, 1)
        elif card in setting.bloody[seat]:
            parts["by a kill"] = tables.facts[Fact.ALIVE, setting.sides[seat]].sum(0) / 4
        elif ways and all(aims.terms[each] for each in ways[-1]):
            short = shorts[list(ways[-1])].sum(0)
            easy = all(at_will(aims.terms[each], setting.sides[seat]) for each in ways[-1])
            for test in ways[-1]:
                short = np.where(_hopeless(tables, seat, test), _SHORTFALLS + 1, short)
            for count in range(_SHORTFALLS + 1):
                parts[f"{kind}, {count} {'moves' if easy else 'strokes'} short"] = short == count
        in_deck = (places[card, tables.lane] >= tables.drawn[seat]) * (share * glory)
        for name, amount in parts.items():
            found[f"held: {name}"] += amount * (tables.held[card] * glory)
            found[f"deck: {name}"] += amount * in_deck


def _hopeless(tables: Tables, seat: int, test: int) -> Array:
    """Whether it would fail even if every survivor did all that it asks, and every enemy fell."""
    best, facts, own = tables.rest[test].copy(), tables.facts, tables.setting.sides[seat]
    for fact, fighters, weight in tables.setting.aims.terms[test]:
        friendly = own.start <= fighters[0] < own.stop
        if weight > 0 or (fact == Fact.ALIVE and friendly):
            best += weight * facts[Fact.ALIVE, list(fighters)].sum(0, np.int8)
    hopeless: Array = best < 0
    return hopeless
