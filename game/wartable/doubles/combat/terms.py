"""The values that an attack is worked out in."""

from typing import NamedTuple

from wartable.doubles.forces import Amount, Profile, Trait, Weapon
from wartable.doubles.powers.terms import Striking
from wartable.doubles.state import Model, Unit
from wartable.engine.words import signed

NEVER = 7


class Modifier(NamedTuple):
    title: str
    amount: int
    """Above 0 it helps whoever rolls."""
    rule: str


class Test(NamedTuple):
    """One die."""

    need: int
    """The lowest face that passes: 0 if no die is rolled, and `NEVER` if none passes."""
    critical: int = 6
    reroll: int = 0
    """The highest face that is rolled again if it fails."""
    basis: str = ""
    """What it starts from, such as "BS 3+" or "S4 against T5"."""
    modifiers: tuple[Modifier, ...] = ()

    @property
    def working(self) -> str:
        changes = [f"{signed(each.amount)} {each.title}" for each in self.modifiers]
        return ", ".join(filter(None, [self.basis, *changes]))

    def share(self, faces: int) -> float:
        """The chance of ending on one of so many faces that pass."""
        return faces / 6 * (1 + max(0, min(self.reroll, self.need - 1)) / 6)

    @property
    def chance(self) -> float:
        return self.share(NEVER - self.need) if self.need else 1.0

    @property
    def critical_chance(self) -> float:
        return self.share(NEVER - self.critical) if self.need else 0.0


class Stance(NamedTuple):
    """What the table does to one model's attacks."""

    close: bool = False
    """Within half range."""
    cover: bool = False
    plunging: bool = False
    steady: bool = False
    """Whether Heavy counts."""
    penalties: tuple[Modifier, ...] = ()
    """To hit."""
    snap: bool = False
    indirect: int = 0
    """The lowest face that can hit, if it is fired indirectly."""


class Arm(NamedTuple):
    """One model's use of a weapon on one target."""

    model: Model
    weapon: Weapon
    mode: int
    """Which of its profiles."""
    target: Unit
    traits: dict[str, Trait]
    stance: Stance
    copies: int = 1
    lender: tuple[str, int] | None = None
    """The passenger unit and model whose weapon it is."""
    share: int = 0
    """So many of its attacks; or below 0, all but so many; or all."""

    @property
    def profile(self) -> Profile:
        return self.weapon.profiles[self.mode]


class Blow(NamedTuple):
    """All that makes two attacks identical."""

    hit: Test
    strength: Amount
    wound: Test
    """Without its `need`, which `wound_test` gives."""
    ap: int
    damage: Amount
    sustained: Amount = Amount()
    lethal: bool = False
    devastating: bool = False
    precision: bool = False
    twin_linked: bool = False
    final: bool = False
    """Whether its hit rolls can never be re-rolled."""
    reroll_damage: int = 0


class Pool(NamedTuple):
    """Attacks that are rolled together."""

    attack: Striking
    models: tuple[Model, ...]
    names: tuple[str, ...]
    attacks: tuple[Amount, ...]
    """To be added up."""
    blow: Blow

    @property
    def mean(self) -> float:
        return sum([each.mean for each in self.attacks])


class Guard(NamedTuple):
    save: Test
    worn: int
    """What its save needs once it has been hurt, which is worse only if it is fragile."""
    taken: int
    """Added to the Damage of each attack."""
    feel_no_pain: int
