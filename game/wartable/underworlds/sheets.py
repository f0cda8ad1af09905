"""Fighters and objectives as a player wants to read them. All of it works on a view's state."""

from typing import NamedTuple

from wartable.engine.view import View
from wartable.underworlds import characteristics as traits
from wartable.underworlds import objectives, targeting
from wartable.underworlds.battle import Battle
from wartable.underworlds.clauses import Goal
from wartable.underworlds.content import Card, FighterCard, Weapon
from wartable.underworlds.faults import Fault
from wartable.underworlds.moments import ANY_TIME, Moment, When
from wartable.underworlds.parts.scope import Scope, Source
from wartable.underworlds.state import Fighter

_SHOWN_STATS = ("move", "wounds", "defence", "defence symbol", "wizard level", "damage taken")
_KEYWORDS = ("cleave", "ensnare", "scything", "combo")


def battle_of(view: View) -> Battle:
    """For asking the rules about a view. It has a `field` once `state.placements` is set."""
    battle: Battle = view.content.battle(view.state, [])
    return battle


class WeaponSheet(NamedTuple):
    name: str
    range: int
    dice: int
    symbol: str
    damage: int
    keywords: tuple[str, ...]
    text: str
    fault: Fault | None
    """Why it can't be used now, targets aside."""


class Tally(NamedTuple):
    have: int
    need: int
    unit: str
    contest: bool = False
    """Whether it is a matter of having more than the other side, who has one less than `need`."""

    def __str__(self) -> str:
        if self.contest:
            return f"{self.have} v {self.need - 1} {self.unit}".strip()
        return f"{self.have} of {self.need} {self.unit}".strip()


class FighterSheet(NamedTuple):
    """With every modifier applied."""

    fighter: Fighter
    profile: FighterCard
    """The side of its card that is face up."""
    move: int
    defence: int
    defence_symbol: str
    wounds: int
    wizard: int
    on_guard: bool
    objective: int | None
    """The number of the objective that it holds."""
    weapons: tuple[WeaponSheet, ...]
    upgrades: tuple[Card, ...]
    gambits: tuple[Card, ...]
    """Those in play that chose it."""
    modifiers: tuple[str, ...]
    inspire: tuple[Tally, ...]
    """Progress towards Inspiring, where that can be counted."""
    keywords: tuple[str, ...] = ()
    """Printed or granted, such as "hunter"."""


def fighter_sheet(battle: Battle, fighter: Fighter) -> FighterSheet:
    cards, profile = battle.content.cards, battle.abilities.profiles[fighter.id]
    attached = [cards[each.card] for each in battle.state.in_play if each.fighter == fighter.id]
    applied = [
        each for stat in _SHOWN_STATS for each in traits.changes(battle, fighter, stat, ANY_TIME)
    ]
    scope = Scope(battle, Source(fighter.seat, fighter.card, fighter.name, fighter))
    goals = () if fighter.inspired or not battle.state.placements else profile.inspire
    return FighterSheet(
        fighter,
        profile,
        traits.move(battle, fighter),
        *traits.defence(battle, fighter),
        traits.wounds(battle, fighter),
        traits.wizard_level(battle, fighter),
        traits.on_guard(battle, fighter),
        battle.objective_at(fighter.at) if traits.holds_objective(battle, fighter) else None,
        tuple(
            weapon_sheet(battle, fighter, traits.wielding(fighter, weapon))
            for weapon in battle.abilities.weapons[fighter.id]
        ),
        tuple(card for card in attached if not card.gambit),
        tuple(card for card in attached if card.gambit),
        tuple(traits.explained(applied)),
        tuple(tally for goal in goals for tally in _tallies(goal, scope)),
        tuple(traits.keywords(battle, fighter)),
    )


def weapon_sheet(battle: Battle, fighter: Fighter, moment: Moment) -> WeaponSheet:
    weapon: Weapon | None = moment.weapon
    assert weapon is not None
    keywords = [each.title() for each in _KEYWORDS if traits.has(battle, fighter, each, moment)]
    if knockback := traits.modified(0, traits.changes(battle, fighter, "knockback", moment)):
        keywords.append(f"Knockback {knockback}")
    return WeaponSheet(
        weapon.name,
        traits.weapon_range(battle, fighter, weapon),
        *traits.attack_dice(battle, fighter, moment),
        traits.attack_damage(battle, fighter, moment),
        tuple(keywords),
        weapon.text,
        targeting.weapon_fault(battle, fighter, weapon),
    )


class Progress(NamedTuple):
    met: bool
    """Whether it would score if its time came now. Never so for a Surge that needs an event."""
    ways: tuple[tuple[Tally, ...], ...]
    """For each way to score it, the conditions that can be counted."""

    @property
    def headline(self) -> Tally | None:
        """What holds back the way that is nearest to done."""
        return max((min(way, key=_share) for way in self.ways if way), key=_share, default=None)


def objective_progress(battle: Battle, seat: int, card: Card) -> Progress:
    if not battle.state.placements:
        return Progress(False, ())
    moments = ANY_TIME, Moment(When.AFTER_ACTIVATION)
    met = any(objectives.is_met(battle, seat, card, moment) for moment in moments)
    scope = objectives.scope_of(battle, seat, card)
    return Progress(met, tuple(_tallies(goal, scope) for goal in card.goals))


def _tallies(goal: Goal, scope: Scope) -> tuple[Tally, ...]:
    """An event's conditions mean nothing until it happens, unless the card gives them a unit."""
    standing = goal.on in (None, When.AFTER_ACTIVATION)
    units = (*goal.units, *[""] * len(goal.conditions))
    return tuple(
        Tally(*condition.progress(scope), unit, condition.contest)
        for condition, unit in zip(goal.conditions, units, strict=False)
        if condition.progress and (unit or standing)
    )


def _share(tally: Tally) -> float:
    return min(1, tally.have / tally.need) if tally.need else 1
