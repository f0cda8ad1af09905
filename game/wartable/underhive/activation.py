"""One fighter's activation: its actions, and all that may interrupt them."""

from collections.abc import Callable
from typing import NamedTuple

from wartable.engine.options import DONE, Option
from wartable.engine.requests import Flow
from wartable.engine.words import counted
from wartable.errors import IllegalChoice
from wartable.geometry.plane import bearing
from wartable.underhive import burning, forced, injuries, nerve, shooting, traps
from wartable.underhive.actions import kit, menu
from wartable.underhive.actions.registry import Action, action_of
from wartable.underhive.aiming import Stance
from wartable.underhive.battle import Battle
from wartable.underhive.characteristics import expire
from wartable.underhive.checks import check
from wartable.underhive.measuring import friends_within
from wartable.underhive.options import Play, Turn
from wartable.underhive.sight import faces, in_sight, watchers
from wartable.underhive.state import Activation, Fighter, Phase, Place, Posture, Until
from wartable.underhive.status import is_active
from wartable.underhive.tactics import windows
from wartable.underhive.tactics.vocabulary import EFFECTS, Moment, When
from wartable.underhive.words import expect, refusal

REGROUP_RANGE = 6.0
_TURNS_OFFERED = 2
_CARD = "tactic"
"""The name of any action that is spent on a card."""


class _Declared(NamedTuple):
    """An action between being named and being made."""

    name: str
    title: str
    rule: str
    cost: int
    still_possible: Callable[[], bool]


def activate(battle: Battle) -> Flow[Phase]:
    state, seat = battle.state, battle.state.turn
    group = [battle.fighter[each] for each in state.group]
    if group := [each for each in group if each.ready and each.place is Place.TABLE]:
        prompt = "Choose which of the group acts next."
        fighter = yield from battle.next_of(seat, "order", "activation.group-order", prompt, group)
        state.group = tuple([each.id for each in group])
        state.activation = activation = Activation(fighter.id)
        fighter.ready = fighter.blinded = False
        title = f"{fighter.name} activates"
        battle.note("activate", "activation.two-actions", seat, title, fighter=fighter.id)
        yield from _activation(battle, fighter, activation)
        yield from nerve.test_nerves(battle)
        yield from forced.rise_on_contact(battle)
        state.activation = None
        if state.drill == ():
            state.drill = activation.taken or ("",)
    if group and not state.cut_short:
        return Phase.ACTIVATION
    state.group, state.drill, state.turn = (), None, 1 - seat
    return Phase.TURN


def _activation(battle: Battle, fighter: Fighter, activation: Activation) -> Flow[None]:
    yield from battle.rules.activating(battle, fighter)
    if fighter.place is not Place.TABLE:
        return
    if fighter.burning or fighter.broken:
        yield from kit.offer_stimms(battle, fighter)
        yield from windows.offer(battle, fighter.seat, When.ACTIVATING, Moment(fighter))
    if fighter.burning and not (yield from burning.fight_the_flames(battle, fighter)):
        return
    if fighter.broken:
        if watchers(battle, fighter):
            yield from nerve.run_for_cover(battle, fighter)
        return
    skill = "skill.spring-up"
    springs = fighter.posture is Posture.PINNED and battle.has(fighter, skill)
    if springs and (yield from check(battle, fighter, "initiative", "Spring Up", skill)):
        prompt = f"{fighter.name} may stand up for free."
        if (yield from battle.wants(fighter, "spring-up", skill, prompt, "Stand up")):
            injuries.stand(battle, fighter, skill)
    yield from take_actions(battle, fighter, activation)
    yield from _regroup(battle, fighter)


def take_actions(battle: Battle, fighter: Fighter, activation: Activation) -> Flow[None]:
    while activation.left > 0 and _can_go_on(battle, fighter):
        answer = yield from _ask_action(battle, fighter, activation)
        if answer == DONE:
            return
        if isinstance(answer, Turn):
            activation.turned = True
            forced.turn(battle, fighter, answer.facing, "activation.free-turn")
        elif isinstance(answer, Play):
            yield from _play(battle, fighter, activation, answer.card)
        else:
            yield from _act(battle, fighter, activation, action_of(answer), answer)


def _can_go_on(battle: Battle, fighter: Fighter) -> bool:
    able = fighter.place is Place.TABLE and not fighter.broken and not fighter.burning
    return able and not battle.state.cut_short


def _ask_action(battle: Battle, fighter: Fighter, activation: Activation) -> Flow[Option]:
    seat, moment = fighter.seat, Moment(fighter)
    able = fighter.posture is not Posture.INJURED and not menu.breaks_drill(battle, _CARD)
    whens = [When.AS_AN_ACTION] * able
    whens += [When.ACTIVATING] * (not activation.taken and not activation.ordered)

    def offer() -> list[Option]:
        cards = windows.playable(battle, seat, whens, moment)
        return [*menu.options(battle, fighter), *_turns(battle, fighter, activation), *cards, DONE]

    def check_action(answer: Option) -> None:
        windows.refuse_card(answer)
        expect(answer, Option, "action.by-status", "Choose an action.")
        if not isinstance(answer, Turn):
            menu.check(battle, fighter, answer)
        elif not activation.may_turn or not is_active(battle, fighter):
            reason = "Only an Active fighter turns for free, and only before its first action."
            raise refusal("activation.free-turn", reason)

    answer: Option = yield battle.ask(
        seat,
        "action",
        "activation.two-actions",
        f"{fighter.name} has {counted(activation.left, 'action')} left.",
        offer,
        check=check_action,
        free=fighter.posture is not Posture.INJURED,
        plausible=lambda: windows.plausible(battle, seat, whens, moment),
        decline=DONE,
        about={"fighter": fighter.id},
    )
    return answer


def _turns(battle: Battle, fighter: Fighter, activation: Activation) -> list[Turn]:
    turns: list[Turn] = []
    if activation.may_turn and not activation.turned and is_active(battle, fighter):
        for enemy in battle.enemies(fighter):
            base = battle.base(enemy)
            if not faces(fighter, base) and in_sight(battle, fighter, base):
                turns.append(Turn(bearing(fighter.at, enemy.at), label=f"Turn to {enemy.name}"))
                if len(turns) == _TURNS_OFFERED:
                    break
    return [*dict.fromkeys(turns)]


def _act(
    battle: Battle, fighter: Fighter, activation: Activation, action: Action, option: Option
) -> Flow[None]:
    cost = action.cost_for(battle, fighter, option).actions
    if not cost:
        yield from action.perform(battle, fighter, option)
        return
    if activation.may_turn and action.facing and is_active(battle, fighter):
        facing = action.facing(battle, fighter, option)
        if facing != fighter.facing:
            forced.turn(battle, fighter, facing, "activation.free-turn")
    declared = _Declared(
        action.name, action.title, action.rule, cost, lambda: _allowed(battle, fighter, option)
    )
    if (yield from _begin(battle, fighter, activation, declared)):
        yield from action.perform(battle, fighter, option)
    yield from _after_action(battle, fighter)


def _allowed(battle: Battle, fighter: Fighter, option: Option) -> bool:
    try:
        menu.check(battle, fighter, option)
    except IllegalChoice:
        return False
    return True


def _play(battle: Battle, fighter: Fighter, activation: Activation, card: str) -> Flow[None]:
    """A card that costs an action can be interrupted like any other, and is spent even so."""
    if battle.content.tactics[card].when != When.AS_AN_ACTION:
        yield from windows.play(battle, fighter.seat, card, Moment(fighter))
        return
    use = windows.reveal(battle, fighter.seat, card, Moment(fighter))
    effect = EFFECTS[use.card.effect]
    declared = _Declared(_CARD, use.card.name, use.rule, 1, lambda: effect.possible(use))
    if (yield from _begin(battle, fighter, activation, declared)):
        yield from effect.apply(use)
    yield from _after_action(battle, fighter)


def _begin(
    battle: Battle, fighter: Fighter, activation: Activation, action: _Declared
) -> Flow[bool]:
    """Pay for an action. Gives whether it goes ahead, after Overwatch, traps and the beast."""
    activation.may_turn = False
    posture, told = fighter.posture, len(battle.events)
    yield from _overwatch(battle, fighter, action.title)
    shot_down, unharmed = fighter.posture is not posture, True
    if not shot_down and _can_go_on(battle, fighter):
        unharmed = yield from traps.risk_nearby(battle, fighter)
        yield from nerve.test_nerves(battle)
    able = unharmed and fighter.posture is posture and _can_go_on(battle, fighter)
    goes_ahead = len(battle.events) == told or (able and action.still_possible())
    activation.left -= activation.left if shot_down else action.cost
    activation.taken += (action.name,)
    if not goes_ahead and fighter.place is Place.TABLE:
        title = f"{fighter.name}'s {action.title} is foiled"
        battle.note("effect", action.rule, fighter.seat, title, fighter=fighter.id)
    return goes_ahead


def _overwatch(battle: Battle, fighter: Fighter, action: str) -> Flow[None]:
    """Whether an enemy has a line of sight depends on its weapon, so that is left to the shot."""
    skill, posture = "skill.overwatch", fighter.posture
    for enemy in battle.enemies(fighter):
        if fighter.posture is not posture or not _can_go_on(battle, fighter):
            return
        watching = enemy.ready and battle.has(enemy, skill) and is_active(battle, enemy)
        if watching and faces(enemy, battle.base(fighter)):
            prompt = (
                f"{fighter.name} declares {action}. "
                f"On Overwatch, {enemy.name} may give up its Ready marker to shoot first."
            )
            stance = Stance(unwieldy=False, only=fighter.id)
            if shot := (yield from shooting.choose_shot(battle, enemy, stance, skill, prompt)):
                enemy.ready = False
                title = f"{enemy.name} is on Overwatch"
                battle.note("effect", skill, enemy.seat, title, fighter=enemy.id)
                yield from shooting.shoot(battle, enemy, shot, stance)


def _after_action(battle: Battle, fighter: Fighter) -> Flow[None]:
    expire(battle, Until.ACTION)
    yield from nerve.test_nerves(battle)
    yield from traps.risk_nearby(battle, fighter)
    yield from nerve.test_nerves(battle)
    yield from forced.rise_on_contact(battle)
    if fighter.place is Place.TABLE:
        yield from battle.rules.acted(battle, fighter)
    skill = "skill.dive"
    if battle.has(fighter, skill) and is_active(battle, fighter):
        prompt = f"{fighter.name} may dive to the floor for free."
        if (yield from battle.wants(fighter, "dive", skill, prompt, "Dive")):
            injuries.lie_down(battle, fighter, skill, "It dives.")
    yield from windows.offer(battle, 1 - fighter.seat, When.ENEMY_ACTED, Moment(enemy=fighter))


def _regroup(battle: Battle, fighter: Fighter) -> Flow[None]:
    skill = "skill.regroup"
    if battle.has(fighter, skill) and is_active(battle, fighter):
        broken = [each for each in friends_within(battle, fighter, REGROUP_RANGE) if each.broken]
        if broken and (yield from check(battle, fighter, "leadership", "Regroup", skill)):
            for each in broken:
                nerve.rally(battle, each, skill)
