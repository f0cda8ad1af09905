"""Using abilities, and offering reactions at an opportunity."""

from collections.abc import Iterator, Sequence
from typing import TYPE_CHECKING

from wartable.engine.options import PASS, Option, Pass
from wartable.engine.requests import Ask, Flow
from wartable.errors import IllegalChoice
from wartable.underworlds import power, secrets, sequencing, spells, timing
from wartable.underworlds.battle import Battle
from wartable.underworlds.moments import Moment, When
from wartable.underworlds.options import PlayCard
from wartable.underworlds.parts import script
from wartable.underworlds.parts.scope import Scope

if TYPE_CHECKING:
    from wartable.underworlds.clauses import Ability

RULE = "underworlds.reaction.use"

# Abilities that set one another off stop at these limits, so that no content can loop for ever.
DEEPEST_NESTING = 12
LONGEST_CHAIN = 100


def usable(ability: "Ability", scope: Scope) -> bool:
    """For an ability on a fighter card or a card in play."""
    battle = scope.battle
    if id(ability) in battle.judging or _runaway(battle) or not scope.meets(ability.conditions):
        return False
    battle.judging.add(id(ability))
    if ability.cast:
        caster = scope.source.bearer or scope.source.chosen
        possible = caster is not None and spells.can_attempt(ability, scope, caster)
    else:
        possible = script.possible(ability.steps, scope)
    battle.judging.remove(id(ability))
    return possible


def _runaway(battle: Battle) -> bool:
    return battle.nesting >= DEEPEST_NESTING or battle.chained >= LONGEST_CHAIN


def use(ability: "Ability", scope: Scope) -> Flow[None]:
    battle, source = scope.battle, scope.source
    if source.bearer and source.bearer.out:
        return
    if ability.name:
        scope.source = source._replace(title=ability.name)
    battle.nesting += 1
    battle.chained += 1
    if not ability.cast:
        yield from script.run(ability.steps, scope)
    elif caster := source.bearer or source.chosen:
        yield from spells.cast(ability, scope, caster)
    battle.nesting -= 1
    if not battle.nesting:
        battle.chained = 0


def offer(battle: Battle, moments: Sequence[Moment]) -> Flow[bool]:
    """One reaction in all, to any of these simultaneous moments. True if one was used."""
    answered = battle.abilities.answered
    for each in moments:
        if each.when in answered and not battle.rehearsal:
            break
    else:
        return False
    for seat in battle.seats_from(battle.first_to_react()):
        gambits, on_table = battle.pool(seat).reactions, battle.abilities.seats_reacting
        heard = [each for each in moments if each.when in gambits or (each.when, seat) in on_table]
        if not heard:
            continue
        chance = _Chance(battle, seat, heard)
        pick = yield chance.ask()
        if not isinstance(pick, Pass):
            battle.reactors.append(seat)
            yield from chance.resolve(pick)
            battle.reactors.pop()
            return True
    return False


class _Chance:
    """One seat's turn to react. It holds nothing secret: hands are read only when asked."""

    __slots__ = ("battle", "moments", "seat")

    def __init__(self, battle: Battle, seat: int, moments: Sequence[Moment]) -> None:
        self.battle = battle
        self.seat = seat
        self.moments = moments

    def ask(self) -> Ask:
        return Ask(
            self.seat,
            "reaction",
            f"React {_describe(self.moments[0])}, or pass.",
            RULE,
            self._options,
            self._refuse,
            decline=PASS,
            secret=True,
            window=True,
            plausible=self._plausible,
        )

    def resolve(self, pick: Option) -> Flow[None]:
        battle = self.battle
        if isinstance(pick, PlayCard):
            card = battle.content.cards[pick.card]
            moment = next(each for each in self.moments if each.when is card.cue)
            play = power.play_gambit if card.gambit else power.react_with_upgrade
            yield from play(battle, self.seat, card, moment)
            return
        ability, scope = next(
            (ability, scope)
            for ability, scope in self._on_table()
            if sequencing.use_option(scope.source, ability) == pick
        )
        source = scope.source
        battle.note(
            "reaction",
            RULE,
            self.seat,
            f"{source.bearer.name if source.bearer else battle.players[self.seat].name} reacts",
            f"{ability.name or source.title}.",
            card=source.card,
            fighter=source.bearer and source.bearer.id,
        )
        yield from use(ability, scope)
        yield from timing.settle(battle)

    def _options(self) -> list[Option]:
        uses = [sequencing.use_option(scope.source, ability) for ability, scope in self._on_table()]
        # An upgrade that changes sides can leave a fighter with two copies.
        options: list[Option] = [*dict.fromkeys(uses)]
        for card in self._from_hand(self.battle.players[self.seat].hand):
            options.append(power.play_option(self.battle, card))
        options.append(PASS)
        return options

    def _plausible(self) -> bool:
        player = self.battle.players[self.seat]
        return bool(player.hand) and any(
            self._from_hand(secrets.unseen_power(self.battle, self.seat), public=True)
        )

    def _on_table(self) -> Iterator[tuple["Ability", Scope]]:
        for moment in self.moments:
            for ability, source in self.battle.abilities.reactions.get(moment.when, ()):
                if source.seat == self.seat:
                    scope = Scope(self.battle, source, moment)
                    if usable(ability, scope):
                        yield ability, scope

    def _from_hand(self, among: Sequence[str], public: bool = False) -> Iterator[str]:
        battle, cards = self.battle, self.battle.content.cards
        pool = battle.pool(self.seat).reactions
        for moment in self.moments:
            for card in pool.get(moment.when, ()) if moment.when else ():
                allowed = card in among and (battle.gambits_allowed or not cards[card].gambit)
                if allowed and not power.fault(battle, self.seat, card, moment, public):
                    yield card

    def _refuse(self, answer: Option) -> None:
        battle = self.battle
        if not isinstance(answer, PlayCard) or answer.card not in battle.players[self.seat].hand:
            return
        card = battle.content.cards[answer.card]
        if card.gambit and not battle.gambits_allowed:
            raise IllegalChoice("underworlds.end.no-gambits", "No gambits in the end phase.")
        moment = next((each for each in self.moments if each.when is card.cue), self.moments[0])
        if fault := power.fault(battle, self.seat, card.id, moment):
            raise IllegalChoice(*fault)


_CUES = {
    When.BEFORE_ATTACK_ROLL: "before {attacker} rolls against {target}",
    When.AFTER_ATTACK_ROLL: "to {attacker}’s attack roll",
    When.AFTER_DEFENCE_ROLL: "to {target}’s defence roll",
    When.AFTER_SUCCESS_STEP: "to the result of {attacker}’s attack on {target}",
    When.BEFORE_DAMAGE: "before {attacker} deals damage to {target}",
    When.BEFORE_GOING_OUT: "before {victim} goes out of action",
    When.AFTER_RAISE: "after {actor} is raised",
    When.AFTER_DAMAGE_STEP: "to the damage from {attacker}’s attack",
    When.AFTER_ATTACK: "after {attacker}’s attack on {target}",
    When.AFTER_MOVE: "after {actor}’s move",
    When.BEFORE_CASTING_ROLL: "before {actor}’s casting roll",
}


def _describe(moment: Moment) -> str:
    if moment.when not in _CUES:
        return str(moment.when)
    return _CUES[moment.when].format_map({role: each.name for role, each in moment.roles.items()})
