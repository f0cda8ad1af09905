"""Fighters, cards and warbands, as content files and saves give them."""

from collections.abc import Collection, Iterable, Sequence
from dataclasses import dataclass, fields, replace
from functools import cached_property
from typing import TYPE_CHECKING, Literal, NamedTuple, Self

from wartable.engine.faults import require
from wartable.underworlds.battle import Battle
from wartable.underworlds.boards import Board
from wartable.underworlds.clauses import (
    Ability,
    Compiled,
    Conditional,
    Goal,
    Instructions,
    Modifier,
)
from wartable.underworlds.dice import CHANNEL, FOCUS, AttackSymbol, CastingSymbol, DefenceSymbol
from wartable.underworlds.moments import REACTION_OPPORTUNITIES, When

if TYPE_CHECKING:
    from wartable.engine.events import Event
    from wartable.underworlds.state import State

MOST_DICE = 10
LARGEST_NUMBER = 20
LONGEST_NAME = 60
LONGEST_TEXT = 600


def _limit(owner: object, low: int, high: int, *names: str) -> None:
    for name in names:
        value = getattr(owner, name)
        require(value is None or low <= value <= high, f"{name} must be from {low} to {high}")


def _check_words(name: str, *texts: str) -> None:
    require(0 < len(name) <= LONGEST_NAME, f"a name has 1 to {LONGEST_NAME} characters")
    require(all(len(each) <= LONGEST_TEXT for each in texts), f"text over {LONGEST_TEXT} letters")


@dataclass(frozen=True, kw_only=True)
class Weapon(Conditional):
    """An Attack action. `when` limits its use; its keywords and modifiers touch no other."""

    name: str
    range: int
    dice: int | None = None
    """None is the fighter's wizard level."""
    symbol: AttackSymbol
    damage: int
    keywords: tuple[str, ...] = ()
    modifiers: tuple[Modifier, ...] = ()
    text: str = ""

    def __post_init__(self) -> None:
        super().__post_init__()
        _check_words(self.name, self.text)
        _limit(self, 1, LARGEST_NUMBER, "range")
        _limit(self, 0, LARGEST_NUMBER, "damage")
        _limit(self, 0, MOST_DICE, "dice")
        require(self.spell or self.dice is not None, 'only a spell may leave out "dice"')
        _ = self.by_stat

    @cached_property
    def spell(self) -> bool:
        return self.symbol in (CHANNEL, FOCUS)

    @cached_property
    def by_stat(self) -> dict[str, list[Modifier]]:
        found: dict[str, list[Modifier]] = {}
        for modifier in (*(Modifier(gives=each) for each in self.keywords), *self.modifiers):
            found.setdefault(modifier.change.stat, []).append(modifier)
        return found


@dataclass(frozen=True, kw_only=True)
class Printed(Compiled):
    """What fighter cards and power cards have in common."""

    id: str
    name: str
    text: str = ""
    brief: str = ""
    """The gist of `text` in a few words, for a small card."""
    glyph: str = ""
    keywords: tuple[str, ...] = ()
    approximate: bool = False
    """Whether some of it is a stand-in for what the real card prints."""
    attacks: tuple[Weapon, ...] = ()
    modifiers: tuple[Modifier, ...] = ()
    reactions: tuple[Ability, ...] = ()
    triggers: tuple[Ability, ...] = ()
    actions: tuple[Ability, ...] = ()

    def __post_init__(self) -> None:
        _check_words(self.name, self.text, self.brief)
        require(self.id.replace("-", "").isalnum(), "an id has only letters, digits and hyphens")
        require(all(each.on for each in self.triggers), 'a trigger needs "on"')
        require(all(each.name for each in self.actions), 'an action needs a "name"')
        for each in self.reactions:
            require(each.on in REACTION_OPPORTUNITIES, 'a reaction needs "on" an opportunity')
        for group in (self.attacks, self.reactions, self.triggers, self.actions):
            names = {each.name for each in group}
            require(len(names) == len(group), "attacks or abilities of a kind need different names")

    @cached_property
    def has_abilities(self) -> bool:
        return bool(self.modifiers or self.reactions or self.triggers or self.actions)


@dataclass(frozen=True, kw_only=True)
class InspiredSide:
    """What differs on the back of a fighter card."""

    move: int | None = None
    defence: int | None = None
    defence_symbol: DefenceSymbol | None = None
    wounds: int | None = None
    wizard: int | None = None
    text: str | None = None
    attacks: tuple[Weapon, ...] | None = None
    modifiers: tuple[Modifier, ...] | None = None
    reactions: tuple[Ability, ...] | None = None
    triggers: tuple[Ability, ...] | None = None
    actions: tuple[Ability, ...] | None = None


@dataclass(frozen=True, kw_only=True)
class FighterCard(Printed):
    title: str = ""
    """The name in full."""
    leader: bool = False
    move: int
    defence: int
    defence_symbol: DefenceSymbol
    wounds: int
    wizard: int = 0
    counters: tuple[str, ...] = ()
    """Those that it starts with."""
    reserve: bool = False
    """Whether it is left off the battlefield in set-up, for an ability to place later."""
    becomes: str = ""
    """The fighter card that it turns into instead of going out of action."""
    inspire: tuple[Goal, ...] = ()
    inspire_text: str = ""
    inspire_rule: str = "underworlds.inspire.flip"
    inspired: InspiredSide | None = None

    def __post_init__(self) -> None:
        super().__post_init__()
        _limit(self, 0, LARGEST_NUMBER, "move")
        _limit(self, 1, LARGEST_NUMBER, "wounds")
        _limit(self, 0, MOST_DICE, "defence", "wizard")
        require(all(goal.on for goal in self.inspire), 'an Inspire condition needs "on"')
        _ = self.back

    @cached_property
    def back(self) -> "FighterCard":
        """The Inspired side, whole."""
        if self.inspired is None:
            return self
        values = {each.name: getattr(self.inspired, each.name) for each in fields(InspiredSide)}
        changed = {name: value for name, value in values.items() if value is not None}
        return replace(self, inspired=None, **changed)


@dataclass(frozen=True, kw_only=True)
class Card(Printed):
    """An objective or a power card. A gambit's abilities work while it stays in play."""

    type: Literal["objective", "ploy", "spell", "upgrade"]
    warband: str = ""
    """Empty for a universal card."""
    set: str = ""
    """The product that it came in, which `number` counts within."""
    number: int | None = None
    restricted: tuple[str, ...] = ()
    """Fighter ids, "leader", "wizard" or keywords: one is enough."""
    glory: int = 0
    goals: tuple[Goal, ...] = ()
    on: When | None = None
    when: tuple[str, ...] = ()
    cast: tuple[CastingSymbol, ...] = ()
    do: Instructions = ()
    until: tuple[Goal, ...] = ()
    at_end: Instructions = ()
    from_hand: Ability | None = None
    """A reaction that an upgrade has while it is held."""
    permanent: bool = False
    """Whether it is an upgrade that nothing can discard from its bearer."""

    def __post_init__(self) -> None:
        super().__post_init__()
        _limit(self, 0, LARGEST_NUMBER, "glory")
        objective = self.type == "objective"
        require(objective == bool(self.goals), 'objectives, and only they, have "goals"')
        require(self.gambit == bool(self.do), 'ploys and spells, and only they, have "do"')
        require((self.type == "spell") == bool(self.cast), 'spells, and only they, have "cast"')
        require(not self.on or self.on in REACTION_OPPORTUNITIES, '"on" is no opportunity to react')
        require(self.gambit or not (self.on or self.when), 'only gambits have "on" and "when"')
        require(all(goal.on for goal in self.until), 'each "until" needs "on"')
        if self.from_hand or self.permanent:
            require(self.type == "upgrade", 'only upgrades have "from_hand" and "permanent"')
        if self.from_hand:
            require(self.cue in REACTION_OPPORTUNITIES, '"from_hand" needs "on" an opportunity')
            require(not self.from_hand.cast, '"from_hand" cannot be a spell')
        timed = {goal.on is not None for goal in self.goals}
        require(timed <= {self.surge}, "a Surge's goals have \"on\", and no other's do")
        _ = self.play, self.ending

    @cached_property
    def gambit(self) -> bool:
        return self.type in ("ploy", "spell")

    @cached_property
    def surge(self) -> bool:
        return "surge" in self.keywords

    @cached_property
    def cue(self) -> When | None:
        """The moment at which it is a reaction from the hand."""
        return self.play.on

    @cached_property
    def mentions_primacy(self) -> bool:
        return "primacy" in repr(self).casefold()

    @cached_property
    def play(self) -> Ability:
        return self.from_hand or Ability(on=self.on, when=self.when, cast=self.cast, do=self.do)

    @cached_property
    def ending(self) -> Ability:
        return Ability(do=self.at_end)


@dataclass(frozen=True, kw_only=True)
class Warband:
    """Its fighters and its ready-made decks, by id."""

    id: str
    name: str
    short_name: str = ""
    text: str = ""
    fighters: tuple[str, ...]
    objectives: tuple[str, ...]
    power: tuple[str, ...]

    def __post_init__(self) -> None:
        _check_words(self.name, self.text)
        _check_words(self.short_name or self.name)


class Pool(NamedTuple):
    """The cards that a seat could have in its decks, which is public."""

    objectives: tuple[str, ...]
    power: tuple[str, ...]
    reactions: dict[When, tuple[str, ...]]


@dataclass(frozen=True)
class Catalogue:
    warbands: dict[str, Warband]
    fighters: dict[str, FighterCard]
    cards: dict[str, Card]
    boards: dict[str, Board]

    def battle(self, state: "State", events: "list[Event]") -> Battle:
        """The one way to make a `Battle`, so that a game built on these rules gets its own."""
        return Battle(state, self, events)

    def narrowed(self, warbands: Sequence[str], cards: Collection[str] | None = None) -> Self:
        """Only these warbands and their fighters, with these cards or else all they may use."""
        kept = {each: self.warbands[each] for each in warbands}
        fighters = [each for band in kept.values() for each in band.fighters]
        fighters += filter(None, [self.fighters[each].becomes for each in fighters])
        if cards is None:
            cards = {key for key, card in self.cards.items() if card.warband in ("", *kept)}
        return replace(
            self,
            warbands=kept,
            fighters={each: self.fighters[each] for each in fighters},
            cards={key: card for key, card in self.cards.items() if key in cards},
        )

    def pool(self, warband: str, deck_list: tuple[str, ...] = ()) -> Pool:
        """The cards of the list or, with none, all that the warband may use."""
        pool = self._pools.get((warband, deck_list))
        if pool is None:
            legal = (key for key, card in self.cards.items() if card.warband in ("", warband))
            pool = self._pools[warband, deck_list] = self._pool(deck_list or legal)
        return pool

    @cached_property
    def _pools(self) -> dict[tuple[str, tuple[str, ...]], Pool]:
        return {}

    @cached_property
    def cues(self) -> frozenset[When | None]:
        """The moments at which some card is played from the hand."""
        return frozenset(card.cue for card in self.cards.values() if card.cue)

    @cached_property
    def first_forms(self) -> dict[str, str]:
        """For each fighter card that another becomes, that other."""
        return {card.becomes: card.id for card in self.fighters.values() if card.becomes}

    @cached_property
    def surges(self) -> dict[When | None, dict[str, Card]]:
        """By the moments that they wait for."""
        found: dict[When | None, dict[str, Card]] = {}
        for card in self.cards.values():
            for goal in card.goals:
                if goal.on:
                    found.setdefault(goal.on, {})[card.id] = card
        return found

    def _pool(self, ids: Iterable[str]) -> Pool:
        cards = [self.cards[each] for each in sorted(ids)]
        reactions: dict[When, tuple[str, ...]] = {}
        for card in cards:
            if card.cue:
                reactions[card.cue] = (*reactions.get(card.cue, ()), card.id)
        return Pool(
            tuple(card.id for card in cards if card.type == "objective"),
            tuple(card.id for card in cards if card.type != "objective"),
            reactions,
        )
