"""What one fighter can do to another on bare ground: forecasts that are worth remembering."""

from dataclasses import replace
from functools import lru_cache
from operator import attrgetter
from typing import NamedTuple

from wartable.geometry.plane import Point
from wartable.underhive import blasts
from wartable.underhive.aiming import Stance, aim
from wartable.underhive.armoury import Wielded, wielded
from wartable.underhive.battle import Battle
from wartable.underhive.content import Catalogue, Tile
from wartable.underhive.forecast import Fate
from wartable.underhive.forecast.close_combat import best_strike
from wartable.underhive.forecast.harm import Victim, fate_of
from wartable.underhive.forecast.shots import barrage
from wartable.underhive.state import Boon, Fighter, Gun, Place, Player, State
from wartable.underhive.strikes import Bout
from wartable.underhive.terrain import Laid, Terrain

CORNERED = 0.6
"""How often Knockback ends against something."""
_YARD = Tile("yard", "Yard", ("......",) * 6)
_BUILD = attrgetter("rank", "profile", "base", "perks")
_GROUND = Terrain((Laid(_YARD.id, 0, 0),))


class _Form(NamedTuple):
    """As much of a fighter as tells in a duel."""

    gang: str
    card: int
    wounds: int
    flesh_wounds: int
    boons: tuple[Boon, ...]
    equipment_set: int


def hit_fate(
    battle: Battle, attacker: Fighter, gun: Gun, target: Fighter, *, cornered: bool = False
) -> Fate:
    """If a ranged attack hits. One who is `cornered` has a wall at its back."""
    forms = _form(battle, attacker)._replace(wounds=1, flesh_wounds=0), _form(battle, target)
    return _hit_fate(battle.content, battle.state.scenario, *forms, gun, cornered)


def likely_fate(battle: Battle, attacker: Fighter, weapon: Wielded, target: Fighter) -> Fate:
    """The same, not knowing whether Knockback would throw it against something."""
    fate = hit_fate(battle, attacker, weapon.gun, target)
    if not weapon.has("knockback"):
        return fate
    worst = hit_fate(battle, attacker, weapon.gun, target, cornered=True)
    return Fate(*[a + CORNERED * (b - a) for a, b in zip(fate, worst, strict=True)])


def brawl_fate(battle: Battle, attacker: Fighter, target: Fighter, *, charging: bool) -> Fate:
    """From its best strike, face to face."""
    forms = _form(battle, attacker)._replace(wounds=1, flesh_wounds=0), _form(battle, target)
    return _brawl_fate(battle.content, battle.state.scenario, *forms, charging)


def _form(battle: Battle, fighter: Fighter) -> _Form:
    gang = battle.players[fighter.seat].gang
    hurt = fighter.wounds, fighter.flesh_wounds
    return _Form(gang, fighter.card, *hurt, fighter.boons, fighter.equipment_set)


@lru_cache(maxsize=4096)
def _hit_fate(
    content: Catalogue, scenario: str, one: _Form, other: _Form, gun: Gun, cornered: bool
) -> Fate:
    alike = _first_alike(content, one, gun), _first_alike(content, other, gun, armed=False)
    if alike != ((one, gun), (other, gun)):
        return _hit_fate(content, scenario, alike[0][0], alike[1][0], alike[0][1], cornered)
    battle = _duel(content, scenario, one, other, 1.0)
    attacker, target = battle.fighters
    shift = cornered * (battle.field.floor.bounds[2] - battle.radius(target) - 0.1 - target.at.x)
    for each in battle.fighters:
        each.at = Point(each.at.x + shift, each.at.y)
    weapon, victim = wielded(battle, attacker, gun), Victim(battle, target)
    assert weapon is not None
    if weapon.area:
        hits = victim.caught(blasts.area_hit(battle, attacker, weapon, target, attacker.at))
    else:
        hits = barrage(
            victim, replace(aim(battle, attacker, weapon, target, Stance()), modifiers={})
        )
    fate = fate_of(victim.after({victim.start: 1.0}, hits))
    return fate.scaled(1 / fate.hit) if fate.hit else fate


def _first_alike(
    content: Catalogue, form: _Form, gun: Gun, *, armed: bool = True
) -> tuple[_Form, Gun]:
    """The first of its gang that differs only in weapons, and has that gun if it is `armed`."""
    cards = content.gangs[form.gang].fighters
    own = cards[form.card]
    for number, card in enumerate(() if form.equipment_set else cards[: form.card]):
        if _BUILD(card) == _BUILD(own):
            if not armed:
                return form._replace(card=number), gun
            if (arm := own.arms[gun.arm]) in card.arms:
                return form._replace(card=number), Gun(card.arms.index(arm), gun.mode)
    return form, gun


@lru_cache(maxsize=4096)
def _brawl_fate(content: Catalogue, scenario: str, one: _Form, other: _Form, charges: bool) -> Fate:
    battle = _duel(content, scenario, one, other, 0.0)
    attacker, target = battle.fighters
    return best_strike(battle, attacker, Bout((target.id,), charges), target)


def _duel(content: Catalogue, scenario: str, one: _Form, other: _Form, gap: float) -> Battle:
    fighters = [
        Fighter(
            *(str(seat), seat, form.card, "", form.wounds, Place.TABLE),
            facing=180.0 * seat,
            flesh_wounds=form.flesh_wounds,
            boons=form.boons,
            equipment_set=form.equipment_set,
        )
        for seat, form in enumerate((one, other))
    ]
    state = State(
        [Player(one.gang, ""), Player(other.gang, "")], fighters, scenario, terrain=_GROUND
    )
    battle = Battle(state, _with_yard(content), [])
    fighters[0].at = Point(5.0, 6.0)
    fighters[1].at = Point(5.0 + sum(map(battle.radius, fighters)) + gap, 6.0)
    return battle


@lru_cache(maxsize=4)
def _with_yard(content: Catalogue) -> Catalogue:
    return replace(content, tiles={_YARD.id: _YARD})
