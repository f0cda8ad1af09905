"""The actions of close combat: Charge, Fight, Retreat, Coup de Grace, Headbutt and the throw."""

from wartable.engine.events import Dice
from wartable.engine.options import Option
from wartable.engine.requests import Flow
from wartable.engine.words import inches
from wartable.geometry.plane import EPSILON, Shape, bearing, gap
from wartable.underhive import forced, hits, injuries, melee, movement, nerve
from wartable.underhive.actions.registry import ACTIVE, Action, Cost, register, under_way
from wartable.underhive.battle import Battle
from wartable.underhive.characteristics import move, strength, toughness
from wartable.underhive.checks import check
from wartable.underhive.dice import D3, D6, roll_of
from wartable.underhive.hooks import Hit
from wartable.underhive.measuring import name_of, shape_of, within
from wartable.underhive.options import Act, Charge, Turn
from wartable.underhive.sight import faces
from wartable.underhive.state import Fighter, Place, Posture
from wartable.underhive.status import Status, foes, is_active, is_up, touches
from wartable.underhive.strides import Manner, Mover, Stride, fearsome
from wartable.underhive.strikes import Bout
from wartable.underhive.tactics import windows
from wartable.underhive.tactics.vocabulary import Moment, When
from wartable.underhive.targeting import attack_bar, target_named, wreckable
from wartable.underhive.terrain import Door, Kind, Marker
from wartable.underhive.words import Modifier, expect, refusal

ENGAGED = (Status.ENGAGED,)
_LONGEST_D3 = 3
THROWN_STRENGTH = 3


def _charges(battle: Battle, fighter: Fighter) -> list[Charge]:
    """Hopeless charges are legal too, but with open measuring only the least hopeless is listed."""
    base, enemies = battle.base(fighter), battle.enemies(fighter)
    if battle.state.open_measuring and enemies:
        gaps = [gap(base, battle.base(each)) for each in enemies]
        limit = max(move(battle, fighter) + _LONGEST_D3 + 1, min(gaps))
        enemies = [each for each, apart in zip(enemies, gaps, strict=True) if apart <= limit]
    return [Charge((each.id,), label=f"Charge {each.name}") for each in enemies]


def _check_charge(battle: Battle, fighter: Fighter, option: Option) -> None:
    named = expect(option, Charge, "action.charge", "Name whom it charges.").targets
    enemies = {each.id for each in battle.enemies(fighter)}
    if not named or len(set(named)) < len(named) or not enemies.issuperset(named):
        raise refusal("action.charge", "A charge names one or more enemies on the table.")


def _charge(battle: Battle, fighter: Fighter, charge: Charge) -> Flow[None]:
    seat, targets = fighter.seat, [battle.fighter[each] for each in charge.targets]
    title = f"{fighter.name} charges {' and '.join([each.name for each in targets])}"
    battle.note("charge", "action.charge", seat, title, fighter=fighter.id, targets=charge.targets)
    for each in targets:
        if skill := fearsome(battle, each):
            stat = "willpower" if skill == "skill.fearsome" else "cool"
            if not (yield from check(battle, fighter, stat, f"{each.name} is Fearsome", skill)):
                return
    yield from windows.offer(battle, seat, When.CHARGING, Moment(fighter))
    extra = yield from battle.roll(seat, "action.charge", "Extra distance", die=D3)
    length = move(battle, fighter) + extra
    stride = Stride(length, "action.charge", "closes in", Manner.CHARGE, charge.targets)
    prompt = f"{fighter.name} can charge {inches(length)}. Choose where it ends."
    if not (yield from movement.ask_move(battle, fighter, stride, prompt)):
        return
    made_contact = bool(foes(battle, fighter))
    yield from windows.offer(battle, 1 - seat, When.ENEMY_CHARGED, Moment(enemy=fighter))
    if attack_bar(fighter) or not is_up(fighter):
        return
    if foes(battle, fighter):
        if made_contact:
            yield from melee.fight(battle, fighter, charging=True)
    elif fallen := {each.id: f"Finish {each.name} off" for each in _fallen(battle, fighter)}:
        rule, prompt = "action.charge-coup-de-grace", f"{fighter.name} may give a Coup de Grace."
        id_ = yield from battle.may_pick(seat, "finish", rule, prompt, fallen, fighter=fighter.id)
        if id_:
            yield from _finish(battle, fighter, battle.fighter[id_], rule)


def _fallen(battle: Battle, fighter: Fighter) -> list[Fighter]:
    injured = [each for each in battle.enemies(fighter) if each.posture is Posture.INJURED]
    return [each for each in injured if within(battle, fighter, each, melee.FINISHING_RANGE)]


def _coups(battle: Battle, fighter: Fighter) -> list[Act]:
    return [
        Act("coup-de-grace", each.id, label=f"Finish {each.name} off")
        for each in _fallen(battle, fighter)
        if under_way(battle).may_turn or faces(fighter, battle.base(each))
        if not attack_bar(fighter)
    ]


def _towards(battle: Battle, fighter: Fighter, act: Act) -> float:
    target = target_named(battle, act.target)
    assert target is not None
    ahead = faces(fighter, shape_of(battle, target))
    return fighter.facing if ahead else bearing(fighter.at, target.at)


def _finish(battle: Battle, fighter: Fighter, target: Fighter, rule: str) -> Flow[None]:
    if not faces(fighter, battle.base(target)):
        forced.turn(battle, fighter, bearing(fighter.at, target.at), "move.face-after")
    yield from melee.coup_de_grace(battle, fighter, target, rule)


def _fights(battle: Battle, fighter: Fighter) -> list[Act]:
    if attack_bar(fighter):
        return []
    if not is_active(battle, fighter):
        return [Act("fight", label="Fight")]
    doors = [each for each in battle.state.terrain.doors if not each.open]
    pieces: list[Door | Marker] = [*doors, *wreckable(battle, fighter)]
    near = [each for each in pieces if within(battle, fighter, each, 1.0)]
    touched = [each for each in near if touches(battle.base(fighter), each.shape)]
    return [Act("fight", each.id, label=f"Attack {name_of(each)}") for each in touched]


def _fight(battle: Battle, fighter: Fighter, act: Act) -> Flow[None]:
    if act.target:
        yield from melee.attack(battle, fighter, Bout((act.target,)))
    else:
        yield from melee.fight(battle, fighter)


def _retreat(battle: Battle, fighter: Fighter, act: Act) -> Flow[None]:
    rule, skill = "action.retreat", "skill.escape-artist"
    bonus = [Modifier(2, "Escape Artist", skill)] * battle.has(fighter, skill)
    away = check(battle, fighter, "initiative", "Retreat", rule, bonus, one_fails=bool(bonus))
    if not (yield from away):
        return
    quick = []
    for foe in [each for each in foes(battle, fighter) if not each.burning]:
        if (
            yield from check(
                battle, foe, "initiative", "a parting blow", "action.retreat-reactions"
            )
        ):
            quick.append(foe)
    yield from melee.react(battle, fighter, quick, melee.Opening())
    if not is_up(fighter):
        return
    length = yield from battle.roll(fighter.seat, rule, f"How far {fighter.name} can retreat")
    stride = Stride(length, rule, "retreats", Manner.RETREAT)
    if Mover(battle, fighter, stride).places():
        yield from movement.ask_move(battle, fighter, stride)
    else:
        title = f"{fighter.name} has nowhere to retreat to"
        battle.note("effect", rule, fighter.seat, title, fighter=fighter.id)


def _headbutts(battle: Battle, fighter: Fighter) -> list[Act]:
    able = [] if attack_bar(fighter) else foes(battle, fighter)
    return [Act("headbutt", each.id, label=f"Headbutt {each.name}") for each in able]


def _headbutt(battle: Battle, fighter: Fighter, act: Act) -> Flow[None]:
    foe, own = battle.fighter[act.target], strength(battle, fighter)
    need = toughness(battle, foe)
    purpose = f"{fighter.name} headbutts {foe.name}: either die needs {need}+"
    rolled: tuple[int, ...] = yield roll_of(fighter.seat, D6, 2, purpose, "action.headbutt", need)
    lands = max(rolled) >= need
    battle.note(
        "fight",
        "action.headbutt",
        fighter.seat,
        f"{fighter.name} headbutts {foe.name}",
        f"Either die needs {need}+. " + ("It lands." if lands else "It hurts only itself."),
        dice=Dice(D6.name, rolled, tuple([face >= need for face in rolled])),
        fighter=fighter.id,
        targets=(foe.id,),
    )
    if lands:
        hit = Hit("headbutt", own + 2, 0, 2, attacker=fighter, origin=fighter.at, melee=True)
        yield from hits.resolve(battle, foe, [hit])
        yield from nerve.test_nerves(battle)
        yield from melee.offer_finishing_blow(battle, fighter, foe)
    else:
        yield from hits.resolve(battle, fighter, [Hit("headbutt", own)])


def _throws(battle: Battle, fighter: Fighter) -> list[Act]:
    base = battle.base(fighter)
    lying = [each for each in _fallen(battle, fighter) if touches(base, battle.base(each))]
    able = [] if attack_bar(fighter) else [*foes(battle, fighter), *lying]
    return [Act("throw-opponent", each.id, label=f"Throw {each.name}") for each in able]


def _throw(battle: Battle, fighter: Fighter, act: Act) -> Flow[None]:
    foe, rule = battle.fighter[act.target], "action.throw-opponent"
    title = f"{fighter.name} grabs {foe.name}"
    battle.note("fight", rule, fighter.seat, title, fighter=fighter.id, targets=(foe.id,))
    if is_up(foe) and (yield from check(battle, foe, "initiative", "breaking free", rule)):
        return
    way = yield from _choose_throw(battle, fighter, foe)
    length = yield from battle.roll(fighter.seat, rule, "How far", die=D3)
    upright = [each for each in battle.on_table() if each is not foe and is_up(each)]
    tall = [shape for each, shape in battle.field.obstacles if each.kind is Kind.OBSTACLE]
    barriers: list[Shape] = [*map(battle.base, upright), *tall]
    stop = yield from forced.shove(battle, foe, way, length, rule, "is thrown", barriers, fighter)
    struck = [upright[stop]] if stop is not None and 0 <= stop < len(upright) else []
    for each in (foe, *struck):
        if each.place is Place.TABLE and (each is foe or not foes(battle, each)):
            yield from injuries.pin(battle, each, rule, fighter)
        if stop is not None:
            hit = Hit("collision", THROWN_STRENGTH, attacker=fighter)
            yield from hits.resolve(battle, each, [hit])
    yield from nerve.test_nerves(battle)


def _choose_throw(battle: Battle, fighter: Fighter, foe: Fighter) -> Flow[float]:
    rule, away = "action.throw-opponent", bearing(fighter.at, foe.at)
    labels = {0: "straight back", 90 - EPSILON: "to the right", EPSILON - 90: "to the left"}
    options = [Turn((away + turn) % 360, label=f"Throw {text}") for turn, text in labels.items()]

    def check_way(answer: Option) -> None:
        expect(answer, Turn, rule, "Choose a direction.")

    answer: Turn = yield battle.ask(
        fighter.seat,
        "facing",
        rule,
        f"Choose which way {foe.name} is thrown.",
        lambda: options,
        check=check_way,
        free=True,
        about={"fighter": foe.id},
    )
    return answer.facing


register(
    Action(
        "charge",
        "Charge",
        Cost.DOUBLE,
        ACTIVE,
        _charge,
        _charges,
        "No enemy is on the table.",
        lambda battle, fighter: f"{inches(move(battle, fighter))} + D3″",
        check=_check_charge,
    )
)
register(
    Action(
        "fight",
        "Fight",
        Cost.BASIC,
        (Status.ENGAGED, Status.ACTIVE),
        _fight,
        _fights,
        detail="Close combat",
        facing=_towards,
        recost=lambda battle, fighter, _: (
            Cost.SIMPLE if battle.has(fighter, "skill.rain-of-blows") else None
        ),
    )
)
register(Action("retreat", "Retreat", Cost.BASIC, ENGAGED, _retreat, detail="Initiative, then D6″"))
register(
    Action(
        "coup-de-grace",
        "Coup de Grace",
        Cost.SIMPLE,
        ACTIVE,
        lambda battle, fighter, act: _finish(
            battle, fighter, battle.fighter[act.target], "action.coup-de-grace"
        ),
        _coups,
        "No fallen enemy is within 1″ in front.",
        "No roll",
        facing=_towards,
    )
)
register(
    Action(
        "headbutt", "Headbutt", Cost.BASIC, ENGAGED, _headbutt, _headbutts, perk="skill.headbutt"
    )
)
register(
    Action(
        "throw-opponent",
        "Throw Opponent",
        Cost.BASIC,
        (Status.ACTIVE, Status.ENGAGED),
        _throw,
        _throws,
        detail="D3″",
        perk="skill.hurl",
    )
)
