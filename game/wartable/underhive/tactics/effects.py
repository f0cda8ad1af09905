"""What tactics cards do."""

from wartable.engine.requests import Flow, Interlude
from wartable.engine.words import inches
from wartable.underhive import (
    ammunition,
    doors,
    forced,
    groups,
    injuries,
    melee,
    movement,
    nerve,
    pieces,
    recovery,
    shooting,
)
from wartable.underhive.aiming import Stance
from wartable.underhive.building import ductways
from wartable.underhive.characteristics import move
from wartable.underhive.dice import D3
from wartable.underhive.state import Boon, Fighter, Place, Posture, Until
from wartable.underhive.status import foes, is_active, is_up
from wartable.underhive.strides import Manner, Stride
from wartable.underhive.strikes import Bout
from wartable.underhive.tactics.vocabulary import Use, When, effect
from wartable.underhive.targeting import Gunner, attack_bar
from wartable.underhive.terrain import NAMES, TRAPS, Door, Kind

_OWN_FIGHTER = (When.ACTIVATING, When.AS_AN_ACTION, When.CHARGING, When.BEFORE_MELEE_ROLLS)
_AMOUNT = range(1, 7)
_FIGHTER_BOONS = ("move", "strength", "toughness", "attacks", "knockback", "sure-wounds", "surge")


def _boons(use: Use, about: str = "") -> tuple[Boon, ...]:
    values = dict(use.card.values)
    until = Until(str(values.pop("until")))
    return tuple(
        Boon(what, int(amount), until, use.card.name, use.rule, about)
        for what, amount in values.items()
    )


@effect("boost", _OWN_FIGHTER, optional=dict.fromkeys(_FIGHTER_BOONS, _AMOUNT), until=tuple(Until))
def boost(use: Use) -> Interlude:
    use.fighter.boons += _boons(use)
    return ()


@effect("boost-gang", until=tuple(Until), assist=_AMOUNT)
def boost_gang(use: Use) -> Interlude:
    use.battle.players[use.seat].boons += _boons(use)
    return ()


@effect(
    "mark-enemy",
    (When.FIGHTER_LOST, When.ENEMY_CHARGED, When.ENEMY_SHOT, When.ENEMY_ACTED),
    lambda use: use.enemy.place is Place.TABLE,
    until=tuple(Until),
    grudge=_AMOUNT,
)
def mark_enemy(use: Use) -> Interlude:
    use.battle.players[use.seat].boons += _boons(use, use.enemy.id)
    return ()


def _still_loaded(use: Use) -> bool:
    weapon = use.moment.weapon
    return bool(weapon and weapon.mode.ammo and weapon.gun not in use.enemy.empty + use.enemy.lost)


@effect("empty-weapon", (When.ENEMY_SHOT,), _still_loaded)
def empty_weapon(use: Use) -> Interlude:
    assert use.moment.weapon is not None
    ammunition.run_dry(use.battle, use.enemy, use.moment.weapon, use.rule)
    return ()


@effect("reload", _OWN_FIGHTER, lambda use: bool(ammunition.empty_weapons(use.battle, use.fighter)))
def reload(use: Use) -> Flow[None]:
    weapons = ammunition.empty_weapons(use.battle, use.fighter)
    names = {str(index): f"Reload the {each.name}" for index, each in enumerate(weapons)}
    index = yield from use.battle.pick(use.seat, "weapon", use.rule, "Choose the weapon.", names)
    ammunition.refill(use.battle, use.fighter, weapons[int(index)], use.rule)


def _pick(use: Use, prompt: str, among: list[Fighter]) -> Flow[Fighter]:
    return (yield from use.battle.next_of(use.seat, "fighter", use.rule, prompt, among))


@effect("carry-trap", possible=lambda use: bool(use.battle.on_table(use.seat)), trap=sorted(TRAPS))
def carry_trap(use: Use) -> Flow[None]:
    kind = Kind(str(use.card.values["trap"]))
    prompt = f"Choose who carries the {NAMES[kind]}."
    fighter = yield from _pick(use, prompt, use.battle.on_table(use.seat))
    fighter.traps += (kind.value,)
    title = f"{fighter.name} carries a {NAMES[kind]}"
    use.battle.note("effect", use.rule, use.seat, title, fighter=fighter.id)


@effect(
    "form-group",
    (When.BEFORE_ACTIVATION,),
    lambda use: len(groups.ready(use.battle, use.seat)) > 1,
    size=range(2, 7),
)
def form_group(use: Use) -> Flow[None]:
    battle, size = use.battle, int(use.card.values["size"])
    ready = groups.ready(battle, use.seat)
    first = yield from _pick(use, "Choose the first fighter of the group.", ready)
    yield from groups.gather(battle, first, ready, size - 1, use.rule)
    battle.state.drill = ()


@effect("add-ductway", possible=lambda use: bool(ductways.free_slots(use.battle.field)))
def add_ductway(use: Use) -> Flow[None]:
    yield from ductways.place(use.battle, use.seat, use.rule, "Choose where the passage runs.")


@effect("work-door", possible=lambda use: bool(use.battle.state.terrain.doors))
def work_door(use: Use) -> Flow[None]:
    battle = use.battle
    names = {
        each.id: f"{'Shut' if each.open else 'Open'} the door at {each.at.x:g}, {each.at.y:g}"
        for each in battle.state.terrain.doors
    }
    id_ = yield from battle.pick(use.seat, "piece", use.rule, "Choose a door.", names)
    door = battle.state.terrain.piece(id_)
    assert isinstance(door, Door)
    yield from doors.operate(battle, door, use.seat, "", use.rule)
    yield from forced.rise_on_contact(battle)
    yield from nerve.test_nerves(battle)


def _can_lure(use: Use) -> bool:
    battle, limit = use.battle, int(use.card.values["within"])
    active = is_active(battle, use.fighter)
    return active and bool(pieces.places_beside(battle, use.fighter, Kind.LAIR, limit))


@effect("lure-beast", (When.AS_AN_ACTION,), _can_lure, within=_AMOUNT)
def lure_beast(use: Use) -> Flow[None]:
    limit = int(use.card.values["within"])
    yield from movement.plant_and_withdraw(use.battle, use.fighter, Kind.LAIR, limit, use.rule)


def _can_attack(use: Use) -> bool:
    battle, fighter = use.battle, use.fighter
    if attack_bar(fighter):
        return False
    return bool(foes(battle, fighter) or Gunner(battle, fighter, Stance(dying=True)).options())


@effect("last-attack", (When.FALLING,), _can_attack)
def last_attack(use: Use) -> Flow[None]:
    battle, fighter = use.battle, use.fighter
    if engaged := foes(battle, fighter):
        yield from melee.attack(battle, fighter, Bout(tuple([each.id for each in engaged])))
    else:
        prompt = f"{fighter.name} has time for one last shot."
        yield from shooting.snap_shot(battle, fighter, use.rule, prompt, stance=Stance(dying=True))


def _counter_chargers(use: Use) -> list[Fighter]:
    ready = groups.ready(use.battle, use.seat)
    return [each for each in ready if is_active(use.battle, each) and not each.burning]


@effect("counter-charge", (When.ENEMY_CHARGED,), lambda use: bool(_counter_chargers(use)))
def counter_charge(use: Use) -> Flow[None]:
    battle = use.battle
    fighter = yield from _pick(use, f"Choose who charges {use.enemy.name}.", _counter_chargers(use))
    extra = yield from battle.roll(use.seat, use.rule, "Extra distance", die=D3)
    length = move(battle, fighter) + extra
    stride = Stride(
        length, use.rule, "counter-charges", Manner.CHARGE, (use.enemy.id,), nearer=True
    )
    prompt = f"Move {fighter.name} up to {inches(length)} towards {use.enemy.name}."
    yield from movement.ask_move(battle, fighter, stride, prompt)


@effect("horrify", (When.MELEE_KILL,))
def horrify(use: Use) -> Interlude:
    use.battle.shocks[:] = [
        each._replace(grisly=True) if each.fighter is use.enemy else each
        for each in use.battle.shocks
    ]
    return ()


@effect(
    "rise-again",
    (When.BEFORE_ACTIVATION, When.INSTEAD_OF_ACTIVATION),
    lambda use: not all(map(is_up, use.battle.on_table(use.seat))),
)
def rise_again(use: Use) -> Flow[None]:
    battle = use.battle
    for fighter in battle.on_table(use.seat):
        if fighter.posture is Posture.PINNED:
            injuries.stand(battle, fighter, use.rule)
            yield from movement.face_anew(battle, fighter, use.rule)
    yield from recovery.recover(battle, use.seat, deathless=True)
