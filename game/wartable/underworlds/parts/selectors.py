"""The tests that go between a selector's square brackets."""

from functools import partial

from wartable.geometry.grid import HexSet
from wartable.underworlds import characteristics
from wartable.underworlds.parts.grammar import TESTS, Selector
from wartable.underworlds.parts.scope import Scope
from wartable.underworlds.state import Fighter


@TESTS.add("any")
def anyone(scope: Scope, fighter: Fighter) -> bool:
    return True


@TESTS.add("friendly")
def friendly(scope: Scope, fighter: Fighter) -> bool:
    return fighter.seat == scope.source.seat


@TESTS.add("enemy")
def enemy(scope: Scope, fighter: Fighter) -> bool:
    return fighter.seat != scope.source.seat


@TESTS.add("{role}")
def in_role(role: str, scope: Scope, fighter: Fighter) -> bool:
    return scope.role(role) is fighter


@TESTS.add("named {word}")
def named(card: str, scope: Scope, fighter: Fighter) -> bool:
    return fighter.card == card


@TESTS.add("leader")
def leader(scope: Scope, fighter: Fighter) -> bool:
    return scope.battle.content.fighters[fighter.card].leader


@TESTS.add("wizard")
def wizard(scope: Scope, fighter: Fighter) -> bool:
    return characteristics.wizard_level(scope.battle, fighter) > 0


@TESTS.add("keyword {word}")
def keyword(word: str, scope: Scope, fighter: Fighter) -> bool:
    return characteristics.has_keyword(scope.battle, fighter, word)


@TESTS.add("inspired")
def inspired(scope: Scope, fighter: Fighter) -> bool:
    return fighter.inspired


@TESTS.add("wounded")
def wounded(scope: Scope, fighter: Fighter) -> bool:
    return fighter.wounds > 0


@TESTS.add("dying")
def dying(scope: Scope, fighter: Fighter) -> bool:
    return not fighter.out and fighter.wounds >= characteristics.wounds(scope.battle, fighter)


@TESTS.add("out of action")
def out_of_action(scope: Scope, fighter: Fighter) -> bool:
    return fighter.out


@TESTS.add("on guard")
def on_guard(scope: Scope, fighter: Fighter) -> bool:
    return characteristics.on_guard(scope.battle, fighter)


@TESTS.add("with a {token} token")
def with_token(token: str, scope: Scope, fighter: Fighter) -> bool:
    return token in fighter.tokens


@TESTS.add("with {word}")
def with_counter(counter: str, scope: Scope, fighter: Fighter) -> bool:
    return counter in fighter.counters


@TESTS.add("with {n+} upgrades")
def with_upgrades(least: int, scope: Scope, fighter: Fighter) -> bool:
    return len(scope.battle.upgrades(fighter)) >= least


@TESTS.add("faster than all others")
def fastest(scope: Scope, fighter: Fighter) -> bool:
    move = partial(characteristics.move, scope.battle)
    others = [each for each in scope.battle.fighters if each.at and each is not fighter]
    return all(move(fighter) > move(each) for each in others)


@TESTS.add("holding an objective")
def holding(scope: Scope, fighter: Fighter) -> bool:
    return characteristics.holds_objective(scope.battle, fighter)


@TESTS.add("in your territory")
def at_home(scope: Scope, fighter: Fighter) -> bool:
    return _stands_in(scope, fighter, scope.battle.field.territory[scope.source.seat])


@TESTS.add("in enemy territory")
def abroad(scope: Scope, fighter: Fighter) -> bool:
    return _stands_in(scope, fighter, scope.battle.field.enemy_territory(scope.source.seat))


@TESTS.add("in an edge hex")
def on_edge(scope: Scope, fighter: Fighter) -> bool:
    return _stands_in(scope, fighter, scope.battle.field.edge)


def _stands_in(scope: Scope, fighter: Fighter, hexes: HexSet) -> bool:
    return bool(fighter.at and scope.battle.field.bit[fighter.at] & hexes)


@TESTS.add("within {n} of {role}")
def within(hexes: int, role: str, scope: Scope, fighter: Fighter) -> bool:
    other = scope.role(role)
    return other is not None and scope.battle.within(other, fighter, hexes)


@TESTS.add("adjacent to {role}")
def adjacent(role: str, scope: Scope, fighter: Fighter) -> bool:
    other = scope.role(role)
    return other is not None and scope.battle.adjacent(other, fighter)


@TESTS.add("adjacent to {n+} {who}")
def adjacent_to_some(least: int, who: Selector, scope: Scope, fighter: Fighter) -> bool:
    near = scope.battle.beside(fighter)
    return len(near) >= least and sum([who.matches(scope, each) for each in near]) >= least


@TESTS.add("in the chain")
def in_chain(scope: Scope, fighter: Fighter) -> bool:
    return fighter.at in scope.chain


@TESTS.add("in the end hex")
def in_end_hex(scope: Scope, fighter: Fighter) -> bool:
    return fighter.at in scope.chain[-1:]
