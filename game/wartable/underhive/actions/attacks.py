"""The actions of shooting: Shoot, Aim, Blind Fire, Fire Through, Run and Gun, and Reload."""

from wartable.engine.options import Option
from wartable.engine.requests import Flow
from wartable.engine.words import counted
from wartable.underhive import ammunition, ductways, shooting
from wartable.underhive.actions import moves
from wartable.underhive.actions.registry import ACTIVE, Action, Cost, register, under_way
from wartable.underhive.aiming import Stance
from wartable.underhive.armoury import wielded
from wartable.underhive.battle import Battle
from wartable.underhive.checks import check
from wartable.underhive.options import Act, Reload, Shoot
from wartable.underhive.state import Fighter
from wartable.underhive.status import Status, is_active
from wartable.underhive.targeting import Gunner
from wartable.underhive.words import Modifier, expect, refusal

AIM = 1
BLIND = Modifier(-2, "Blind Fire", "action.blind-fire")
ON_THE_RUN = Modifier(-1, "Run and Gun", "action.run-and-gun")
_SCARCE = "Its ammunition is Scarce: only an ammo cache can reload it."


def stance(battle: Battle, fighter: Fighter, action: str = "shoot") -> Stance:
    """For a fighter that is not acting, as it would be at the start of its activation."""
    activation = battle.state.activation
    acting = activation if activation and activation.fighter == fighter.id else None
    if action == "shoot":
        return Stance(aim=acting.aim if acting else 0, may_turn=not acting or acting.may_turn)
    return Stance(action, (BLIND,) if action == "blind-fire" else ())


def after_aiming(battle: Battle, fighter: Fighter) -> Stance:
    """As it would shoot if it aimed now, which leaves no time for an Unwieldy weapon."""
    return stance(battle, fighter)._replace(aim=AIM, unwieldy=False)


def _register_shot(name: str, title: str, cost: Cost, status: Status, lacking: str = "") -> None:
    def gunner(battle: Battle, fighter: Fighter) -> Gunner:
        return Gunner(battle, fighter, stance(battle, fighter, name))

    def offer(battle: Battle, fighter: Fighter) -> list[Shoot]:
        if name == "fire-through" and not ductways.far_ends(battle, fighter):
            return []
        return gunner(battle, fighter).options()

    def check_shot(battle: Battle, fighter: Fighter, option: Option) -> None:
        gunner(battle, fighter).check(expect(option, Shoot, "shooting.declare", "Name a weapon."))

    def perform(battle: Battle, fighter: Fighter, shot: Shoot) -> Flow[None]:
        yield from shooting.shoot(battle, fighter, shot, stance(battle, fighter, name))

    def detail(battle: Battle, fighter: Fighter) -> str:
        if name != "shoot":
            return "−2 to hit" if name == "blind-fire" else "Hits on 5+"
        targets = {each.target for each in offer(battle, fighter) if each.target in battle.fighter}
        return (
            f"{counted(len(targets), 'enemy', 'enemies')} in sight"
            if targets
            else "No enemy in sight"
        )

    def thwarted(battle: Battle, fighter: Fighter) -> str:
        at_ductway = name == "fire-through" and ductways.far_ends(battle, fighter)
        return "No enemy is within 1″ of the far end." if at_ductway else ""

    register(
        Action(
            name,
            title,
            cost,
            (status,),
            perform,
            offer,
            lacking,
            detail,
            check=check_shot,
            thwarted=thwarted,
            recost=_shot_cost if cost is Cost.BASIC else None,
            facing=lambda battle, fighter, shot: gunner(battle, fighter).facing_for(shot),
        )
    )


def _shot_cost(battle: Battle, fighter: Fighter, shot: Option | None) -> Cost | None:
    weapon = wielded(battle, fighter, shot.gun) if isinstance(shot, Shoot) else None
    if weapon and weapon.has("unwieldy"):
        return Cost.DOUBLE
    through = isinstance(shot, Shoot) and shot.action != "shoot"
    return Cost.SIMPLE if battle.has(fighter, "skill.fast-shot") and not through else None


def _aim(battle: Battle, fighter: Fighter, act: Act) -> Flow[None]:
    activation, skill = under_way(battle), "skill.ballistics-expert"
    activation.aim = AIM
    battle.note("aim", "action.aim", fighter.seat, f"{fighter.name} takes aim", fighter=fighter.id)
    if battle.has(fighter, skill):
        activation.aim += yield from check(
            battle, fighter, "intelligence", "Ballistics Expert", skill
        )


def _run_and_gun(battle: Battle, fighter: Fighter, act: Act) -> Flow[None]:
    if (yield from moves.go(battle, fighter, act)) and is_active(battle, fighter):
        hurried = Stance(modifiers=(ON_THE_RUN,), unwieldy=False)
        prompt = f"{fighter.name} may now shoot, at −1."
        yield from shooting.snap_shot(battle, fighter, ON_THE_RUN.rule, prompt, stance=hurried)


def _reloads(battle: Battle, fighter: Fighter) -> list[Reload]:
    return [
        Reload(each.gun, label=f"Reload {each.name}")
        for each in ammunition.empty_weapons(battle, fighter)
        if not each.has("scarce") or ammunition.cache_near(battle, fighter)
    ]


def _only_scarce(battle: Battle, fighter: Fighter) -> str:
    return _SCARCE if ammunition.empty_weapons(battle, fighter) else ""


def _check_reload(battle: Battle, fighter: Fighter, option: Option) -> None:
    gun = expect(option, Reload, "action.reload", "Name a weapon.").gun
    if weapon := ammunition.to_reload(battle, fighter, gun):
        if weapon.has("scarce") and not ammunition.cache_near(battle, fighter):
            raise refusal("trait.scarce", _SCARCE)
        return
    spent = wielded(battle, fighter, gun) if gun in fighter.lost else None
    if spent is None:
        raise refusal("action.reload", "Only a weapon that is Out of Ammo can be reloaded.")
    if spent.has("grenade"):
        raise refusal("grenade.ammo", "Grenades cannot be reloaded.")
    if spent.has("limited"):
        raise refusal("trait.limited", "Those rounds are gone for good.")
    raise refusal("trait.rapid-fire-jam", "It is jammed for the rest of the battle.")


def _reload(battle: Battle, fighter: Fighter, option: Reload) -> Flow[None]:
    weapon = ammunition.to_reload(battle, fighter, option.gun)
    assert weapon is not None
    yield from ammunition.reload(battle, fighter, weapon)


def _reload_detail(battle: Battle, fighter: Fighter) -> str:
    guns = [each.gun for each in _reloads(battle, fighter)]
    weapon = wielded(battle, fighter, guns[0]) if guns else None
    if weapon is None:
        return ""
    roll = "no roll" if weapon.has("plentiful") else f"on {weapon.mode.ammo}+"
    return f"{weapon.weapon.name}, {roll}"


_NO_SHOT = "No loaded weapon has a target in sight."
_register_shot("shoot", "Shoot", Cost.BASIC, Status.ACTIVE, _NO_SHOT)
_register_shot("blind-fire", "Blind Fire", Cost.DOUBLE, Status.PINNED, _NO_SHOT)
_register_shot("fire-through", "Fire Through", Cost.BASIC, Status.ACTIVE)
register(Action("aim", "Aim", Cost.BASIC, ACTIVE, _aim, detail="+1 to hit"))
register(
    Action(
        "run-and-gun",
        "Run and Gun",
        Cost.DOUBLE,
        ACTIVE,
        _run_and_gun,
        detail="Double Move, then shoot",
        perk="skill.hip-shooting",
    )
)
register(
    Action(
        "reload",
        "Reload",
        Cost.SIMPLE,
        (Status.ACTIVE, Status.PINNED),
        _reload,
        _reloads,
        "Nothing to reload.",
        _reload_detail,
        check=_check_reload,
        thwarted=_only_scarce,
    )
)
