"""What a fighter is worth and what it can do to another, wherever the two may stand.

Each figure is worked out once, on an empty board, from the fighter's cards and tokens alone. So
it can be kept from one decision to the next without any choice depending on an earlier one.
"""

from functools import cache, lru_cache
from typing import NamedTuple, TypeAlias

from wartable.bots.underworlds.blows import Pool, gauge, odds, pool_of
from wartable.geometry.hexes import Hex
from wartable.underworlds import characteristics as traits
from wartable.underworlds import damage, drive_back, targeting
from wartable.underworlds.battle import Battle
from wartable.underworlds.battlefield import LONG, Battlefield, battlefield, place_boards
from wartable.underworlds.boards import Board
from wartable.underworlds.content import Catalogue, Weapon
from wartable.underworlds.dice import ATTACK_DIE, BLOCK, MAGIC_DIE
from wartable.underworlds.moments import ANY_TIME, Attack
from wartable.underworlds.options import Join
from wartable.underworlds.state import Fighter, InPlay, Lasts, Player, State

Cards: TypeAlias = tuple[InPlay, ...]

USUAL_ATTACK, USUAL_DEFENCE, USUAL_DAMAGE = Pool(2, 2), Pool(1, 2), 2

BODY = 0.55
"""A fighter's worth in glory at the start of a game, before what it can do."""
OFFENCE = 0.75
"""For each point of damage that its best attack can expect."""
TOUGHNESS = 0.13
"""For each usual attack that it takes to bring down."""
UPGRADE = 0.2
ACTION = 0.3
"""For each action on its own card, such as one that brings other fighters on."""
COUNTER = 0.2
"""For each of a kind that it starts with, and so has to spend. Others count by their effects."""
WOUNDED = 0.6
"""How much of a fighter's worth, and of the glory for it, goes wound by wound."""

_MOST_KEPT = 1500


class Kit(NamedTuple):
    """All of a fighter but where it stands."""

    id: str
    card: str
    seat: int
    inspired: bool
    wounds: int
    tokens: tuple[str, ...]
    counters: tuple[str, ...]
    cards: Cards
    """Those on it, and those on nobody."""

    def fighter(self, at: Hex) -> Fighter:
        return Fighter(
            *(self.id, self.card, self.seat, self.id, at, False, self.wounds, self.inspired),
            *(False, self.tokens, self.counters),
        )


class Threat(NamedTuple):
    """What one weapon can expect of one target."""

    weapon: str
    reach: int
    glory: float
    harm: float
    """The worth that the target loses, which matters less as the game runs out."""
    dislodges: float
    """The chance that the target is no longer in its hex."""
    hurt: float
    """The share of its Wounds that the target loses short of giving away glory."""


class Profile:
    def __init__(self, content: Catalogue, kit: Kit, seats: int) -> None:
        self.content, self.kit, self._seats = content, kit, seats
        fighter = kit.fighter(Hex(0, 2))
        battle = alone(content, [fighter], kit.cards, seats)
        self.move = traits.move(battle, fighter, moving=True)
        self.holds = not traits.has(battle, fighter, "cannot hold objectives")
        self.left = traits.wounds(battle, fighter) - kit.wounds
        card = content.fighters[kit.card]
        self.bounty = 0 if card.becomes else damage.bounty(battle, fighter)
        self.counters = sum([each in card.counters for each in kit.counters])
        """How many it has to spend."""
        weapons = usable_weapons(battle, fighter)
        self.reach = max([targeting.reach(battle, fighter, each) for each in weapons], default=0)
        # Tokens are gone by the next round, so they are no part of a fighter's worth.
        fighter.tokens = ()
        self.whole = whole = _worth(battle, fighter) + ACTION * len(card.actions)
        """Its worth unwounded."""
        self.per_wound = WOUNDED * (whole + self.bounty) / max(1, self.left + kit.wounds)
        self.worth = whole - self.per_wound * kit.wounds + COUNTER * self.counters
        self._remains = 0.0
        """What is left of it when it turns into another fighter."""
        if card.becomes:
            second = kit._replace(card=card.becomes, wounds=0)
            if not content.fighters[card.becomes].becomes:
                self._remains = Profile(content, second, seats).worth
            self.worth += self._remains
        self._threats: dict[tuple[Profile, bool], tuple[Threat, ...]] = {}

    def threats(self, target: "Profile", charge: bool) -> tuple[Threat, ...]:
        found = self._threats.get((target, charge))
        if found is None:
            found = self._threats[target, charge] = self._duel(target, charge)
        return found

    def loss(self, amount: int) -> tuple[float, float]:
        """The glory that this much damage gives away, and the worth that it costs."""
        if amount >= self.left:
            return self.bounty, self.worth - self._remains
        return 0, amount * self.per_wound

    def _hurt(self, amount: int) -> float:
        if amount >= self.left and self.bounty:
            return 0
        return min(amount, self.left) / max(1, self.left + self.kit.wounds)

    def _duel(self, target: "Profile", charge: bool) -> tuple[Threat, ...]:
        attacker, victim = self.kit.fighter(Hex(1, 2)), target.kit.fighter(Hex(2, 2))
        if charge:
            attacker.tokens = targeting.after_charging(attacker.tokens)
        cards = tuple(dict.fromkeys(self.kit.cards + target.kit.cards))
        battle, threats = alone(self.content, [attacker, victim], cards, self._seats), []
        for weapon in usable_weapons(battle, attacker):
            reach = targeting.reach(battle, attacker, weapon)
            attacker.at = Hex(1 if reach == 1 else 0, 2)
            attack = Attack(attacker, victim, weapon, charge)
            blow = gauge(battle, attack)
            hit, critical, draw = odds(blow.attack, blow.defence)
            losses = zip(target.loss(blow.damage), target.loss(blow.critical_damage), strict=True)
            glory, harm = [hit * usual + critical * most for usual, most in losses]
            driven = drive_back.can_be_driven(battle, attack)
            dislodges = hit + critical + draw if driven else glory / max(1, target.bounty)
            hurt = hit * target._hurt(blow.damage) + critical * target._hurt(blow.critical_damage)
            threats.append(Threat(weapon.name, reach, glory, harm, dislodges, hurt))
        return tuple(threats)


class Profiles:
    """Those of one catalogue, in a game with so many seats."""

    def __init__(self, content: Catalogue, seats: int) -> None:
        self.content, self._seats = content, seats
        self._known: dict[tuple[object, ...], Profile] = {}

    def of(self, fighter: Fighter, in_play: Cards, inspired: bool | None = None) -> Profile:
        key = (
            *(fighter.id, fighter.card, fighter.seat),
            fighter.inspired if inspired is None else inspired,
            *(fighter.wounds, fighter.tokens, fighter.counters),
            tuple([each for each in in_play if each.fighter in (fighter.id, None)]),
        )
        found = self._known.get(key)
        if found is None:
            found = self._known[key] = Profile(self.content, Kit._make(key), self._seats)
        return found

    def trim(self) -> None:
        if len(self._known) > _MOST_KEPT:
            self._known.clear()


class Same:
    """Makes a cache key of a catalogue, by identity."""

    def __init__(self, content: Catalogue) -> None:
        self.content = content

    def __hash__(self) -> int:
        return id(self.content)

    def __eq__(self, other: object) -> bool:
        return isinstance(other, Same) and other.content is self.content


def profiles_for(battle: Battle) -> Profiles:
    profiles = _kept(Same(battle.content), len(battle.players))
    profiles.trim()
    return profiles


@lru_cache(maxsize=1)
def _kept(key: Same, seats: int) -> Profiles:
    return Profiles(key.content, seats)


@cache
def _empty_field() -> Battlefield:
    return battlefield({"": Board("", "", ())}, place_boards(("", ""), Join(LONG)))


def alone(content: Catalogue, fighters: list[Fighter], cards: Cards, seats: int) -> Battle:
    players = [Player("", "") for _ in range(seats)]
    battle = Battle(State(players, fighters, in_play=cards), content, [])
    battle.field = _empty_field()
    return battle


def usable_weapons(battle: Battle, fighter: Fighter) -> list[Weapon]:
    weapons = battle.abilities.weapons[fighter.id]
    return [each for each in weapons if not targeting.weapon_fault(battle, fighter, each)]


def _worth(battle: Battle, fighter: Fighter) -> float:
    move, offence = traits.move(battle, fighter), [0.0]
    for weapon in usable_weapons(battle, fighter):
        moment = traits.wielding(fighter, weapon)
        dice, symbol = traits.attack_dice(battle, fighter, moment)
        die = MAGIC_DIE if weapon.spell else ATTACK_DIE
        chance = odds(pool_of(battle, fighter, die, dice, {symbol}, moment), USUAL_DEFENCE)
        span = move + targeting.reach(battle, fighter, weapon)
        amount = traits.attack_damage(battle, fighter, moment)
        offence.append((chance.hit + chance.critical) * amount * (0.5 + 0.1 * min(span, 8)))
    dice, symbol = traits.defence(battle, fighter)
    good = 3 if traits.on_guard(battle, fighter) else 2 if symbol == BLOCK else 1
    chance = odds(USUAL_ATTACK, Pool(dice, good))
    taken = max(0.5, traits.damage_taken(battle, fighter, USUAL_DAMAGE, ANY_TIME))
    attacks = traits.wounds(battle, fighter) / taken / max(0.15, chance.hit + chance.critical)
    upgrades = sum([each.lasts is Lasts.UPGRADE for each in battle.state.in_play])
    return BODY + OFFENCE * max(offence) + TOUGHNESS * attacks + UPGRADE * upgrades
