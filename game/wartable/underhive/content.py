"""Everything that a battle is played with, as frozen values."""

from dataclasses import dataclass, field, replace
from enum import StrEnum
from typing import NamedTuple

from wartable.geometry.plane import Polygon
from wartable.underhive.terrain import Terrain


class Profile(NamedTuple):
    """The twelve characteristics. A number to roll, such as 4+, is the plain 4."""

    move: int
    weapon_skill: int
    ballistic_skill: int
    strength: int
    toughness: int
    wounds: int
    initiative: int
    attacks: int
    leadership: int
    cool: int
    willpower: int
    intelligence: int


class Rank(StrEnum):
    LEADER = "leader"
    CHAMPION = "champion"
    GANGER = "ganger"


@dataclass(frozen=True, slots=True)
class Mode:
    """One profile of a weapon."""

    id: str
    name: str = ""
    """Empty where the weapon has only one."""
    short: float = 0
    """0 where there is none, or it is E."""
    long: float = 0
    """0 for E, for T and for a thrown grenade: the traits tell which."""
    accuracy_short: int = 0
    accuracy_long: int = 0
    strength: int = 0
    relative: bool = False
    """Whether `strength` is added to the wielder's."""
    ap: int = 0
    """0 or less."""
    damage: int = 0
    """0 where there is none."""
    ammo: int = 0
    """0 where it never runs dry."""
    traits: tuple[str, ...] = ()
    """The last words of their rules' ids, such as "rapid-fire"."""
    blast: float = 0
    """The marker's width."""
    rapid_fire: int = 0
    extra: bool = False
    """Whether it is special ammunition, which a fighter has only by buying it."""


@dataclass(frozen=True, slots=True)
class Weapon:
    id: str
    name: str
    kind: str
    """One of pistol, basic, special, heavy, melee and grenade."""
    modes: tuple[Mode, ...]
    rule: str
    slots: int = 1
    glyph: str = ""
    approximate: bool = False


@dataclass(frozen=True, slots=True)
class Perk:
    """A skill, an armour, a piece of wargear or an attachment. The rules know it by its id."""

    id: str
    """Its rule's id without the ruleset, such as "skill.dodge" or "wargear.respirator"."""
    name: str
    text: str
    fits: tuple[str, ...] = ()
    """The kinds of weapon that take this attachment."""
    gunsight: bool = False
    needs_height: bool = False


@dataclass(frozen=True, slots=True)
class Arm:
    """A weapon, or a supply of grenades, as one fighter carries it."""

    weapon: str
    attachments: tuple[str, ...] = ()
    """Perk ids."""
    ammunition: tuple[str, ...] = ()
    """The ids of the `extra` modes that have been bought."""


class Service(StrEnum):
    """The terms on which a fighter is with its gang."""

    SWORN = "sworn"
    HANGER_ON = "hanger-on"
    HIRED_GUN = "hired-gun"


class Supply(NamedTuple):
    """A campaign's item that a battle can use up."""

    item: int
    what: str
    """What `Fighter.spent` calls it."""


@dataclass(frozen=True, slots=True)
class EquipmentSet:
    """The part of a card that differs between one fighter's cards."""

    arms: tuple[Arm, ...]
    perks: tuple[str, ...]
    cost: int
    supplies: tuple[Supply, ...] = ()


@dataclass(frozen=True, slots=True)
class FighterCard:
    name: str
    rank: Rank
    profile: Profile
    base: float
    """Its width in inches."""
    arms: tuple[Arm, ...] = ()
    perks: tuple[str, ...] = ()
    """The ids of its armour, wargear and skills."""
    cost: int = 0

    # Only a campaign fills in the rest.
    member: int | None = None
    """Its id in the campaign."""
    title: str = ""
    """Its type, where that is not its rank: "Juve", say."""
    service: Service = Service.SWORN
    captive: bool = False
    """Whether it is here only to be rescued."""
    xp: int = 0
    """As the battle began."""
    supplies: tuple[Supply, ...] = ()
    other_sets: tuple[EquipmentSet, ...] = ()

    @property
    def type(self) -> str:
        return self.title or self.rank.capitalize()

    @property
    def on_call(self) -> bool:
        """Whether it can be picked or drawn for a crew, or come as a reinforcement."""
        return self.service is Service.SWORN and not self.captive

    @property
    def every_set(self) -> list["FighterCard"]:
        return [self.with_set(number) for number in range(1 + len(self.other_sets))]

    def with_set(self, number: int) -> "FighterCard":
        """Set 0 is the one on this card."""
        if not number:
            return self
        its = self.other_sets[number - 1]
        return replace(self, arms=its.arms, perks=its.perks, cost=its.cost, supplies=its.supplies)


@dataclass(frozen=True, slots=True)
class Backing:
    """What a campaign gives a gang for one battle, beyond its fighters."""

    meeting: int = 0
    gang: int = 0
    """Its id in the campaign."""
    rating: int = 0
    """That of the whole roster, the absent included."""
    desperate: bool = False
    showdown: bool = False
    tunnels: int = 0
    ammo_jacks: int = 0
    dome_runner: bool = False


@dataclass(frozen=True, slots=True)
class Gang:
    id: str
    name: str
    house: str
    fighters: tuple[FighterCard, ...]
    caches: int = 0
    """The ammo caches in its Stash."""
    blurb: str = ""
    house_rules: bool = False
    """Whether it was bought from the whole armoury, rather than its House's skirmish lists."""
    backing: Backing | None = None
    """Both gangs of a campaign battle have one, and no others."""

    @property
    def rating(self) -> int:
        return self.backing.rating if self.backing else sum(each.cost for each in self.fighters)


@dataclass(frozen=True, slots=True)
class Recruit:
    """One line of a House's list of fighters."""

    rank: Rank
    cost: int
    profile: Profile
    least: int = 0
    most: int | None = None


@dataclass(frozen=True, slots=True)
class House:
    """A House's skirmish lists. Prices are by weapon or perk id."""

    id: str
    name: str
    base: float
    armour: str
    recruits: tuple[Recruit, ...]
    weapons: dict[str, int]
    status_weapons: dict[str, int]
    wargear: dict[str, int]
    """Grenades too."""
    skills: tuple[str, ...]
    leader_skills: tuple[str, ...]
    names: tuple[str, ...] = ()
    gang_names: tuple[str, ...] = ()
    blurb: str = ""


@dataclass(frozen=True, slots=True)
class Tactic:
    """A card: a moment at which it may be played, and what it then does."""

    id: str
    name: str
    text: str
    when: str
    effect: str
    house: str = ""
    """Empty for a card that every gang has."""
    values: dict[str, int | str] = field(default_factory=dict)
    """What the effect needs to know."""
    approximate: bool = False


@dataclass(frozen=True, slots=True)
class Role:
    """What a scenario gives one side."""

    crew: str = "custom"
    """How it is chosen: custom, random or sentries."""
    size: str = ""
    """A number, or dice such as "D3+2". Empty where there is no limit, or the rules set it."""
    tactics: int = 2
    picks_tactics: bool = True


@dataclass(frozen=True, slots=True)
class Scenario:
    id: str
    name: str
    rules: str
    """The name of the special rules that it is played by."""
    text: str
    goals: tuple[str, ...]
    """How to win, in a sentence: the attacker's, then the defender's. One if they are alike."""
    roles: tuple[Role, ...]
    """Likewise."""
    board: str = "open"
    """How the tiles lie: open, cross (five) or ring (six round one)."""
    tiles: tuple[int, ...] = (6,)
    """The numbers of tiles that it may have."""
    caskets: bool = True
    """Whether the battlefield gets the usual loot caskets."""
    home_turf: bool = False
    approximate: bool = False
    usual_tiles: int = 0
    """How many it has unless the players say. If that is not among `tiles`, it has the most."""

    @property
    def has_attacker(self) -> bool:
        return len(self.roles) > 1


@dataclass(frozen=True, slots=True)
class Tile:
    """One face. Its shapes are in inches from its top left corner."""

    id: str
    name: str
    rows: tuple[str, ...]
    """Six rows of six squares: "#" for wall and "." for floor."""
    pitfalls: tuple[Polygon, ...] = ()
    sludge: tuple[Polygon, ...] = ()


@dataclass(frozen=True, slots=True)
class Map:
    """A ready-made battlefield."""

    id: str
    name: str
    terrain: Terrain
    board: str = "open"


@dataclass(frozen=True, slots=True, eq=False)
class Catalogue:
    weapons: dict[str, Weapon]
    perks: dict[str, Perk]
    tactics: dict[str, Tactic]
    scenarios: dict[str, Scenario]
    tiles: dict[str, Tile]
    gangs: dict[str, Gang]
    houses: dict[str, House] = field(default_factory=dict)
    prices: dict[str, int] = field(default_factory=dict)
    """The whole armoury, by weapon id, perk id, "weapon/mode" and "ammo-cache"."""
    maps: dict[str, Map] = field(default_factory=dict)
