"""Who sits where, and on what terms. It is kept in a game's tags, so it is saved with the game."""

from collections.abc import Mapping
from dataclasses import dataclass, field, replace
from typing import Any, Self

import wartable
from wartable import registry
from wartable.engine.game import Game
from wartable.engine.words import counted, listed

TAG = "arrangement"
CAMPAIGN_TAG = "campaign"
"""Holds the name of the campaign that a battle was fought for. No result is sent by it."""
EVENT_TAG = "event"
"""The same, for an event."""
VERSION = 1
_LONGEST_NAME = 40


@dataclass(frozen=True, slots=True)
class Seat:
    name: str
    bot: str | None = None
    """The bot that plays it, or None for a person."""


@dataclass(frozen=True, slots=True)
class Arrangement:
    seats: tuple[Seat, ...]
    open_hands: bool = False
    practice: bool = False
    """Whether anything may be undone without asking, and dice may be picked."""
    keywords: Mapping[str, Any] = field(default_factory=dict)
    """For `new_game`, so that a rematch can repeat them."""
    pick_dice: bool = False
    """Whether a practice game starts with its dice picked."""
    scorekeeper: bool = False
    """Whether the game is played with miniatures and only recorded here, in the open."""

    @property
    def people(self) -> tuple[int, ...]:
        return tuple(number for number, seat in enumerate(self.seats) if seat.bot is None)

    @property
    def hidden_hands(self) -> bool:
        """Whether people who share the screen keep secrets from each other."""
        return len(self.people) > 1 and not (self.open_hands or self.scorekeeper)

    @property
    def crowded(self) -> bool:
        """Whether hands are hidden among so many seats that the table stays up for all to see."""
        return self.hidden_hands and len(self.seats) > 2

    @property
    def line_up(self) -> str:
        """Such as "Ann against Easy bot", or "Ann, Bo and 3 bots"."""
        if len(self.seats) <= 2:
            return " against ".join(seat.name for seat in self.seats)
        bots = len(self.seats) - len(self.people)
        names = [self.seats[seat].name for seat in self.people]
        return listed([*names, counted(bots, "bot")] if bots else names)

    @property
    def mode(self) -> str:
        if self.scorekeeper:
            return "Scorekeeper"
        if not self.people:
            words = "Watching the computer"
        elif len(self.people) == 1:
            words = "Solo against the computer"
        else:
            words = f"Hot-seat, {'open' if self.open_hands else 'hidden'} hands"
        return f"{words}, practice" if self.practice else words

    def start(self, ruleset: str, seed: int | None = None, *, own_content: bool = True) -> Game:
        """A new game on these terms. Raises BadFile, or ValueError if the keywords won't do."""
        bluff_safe = self.hidden_hands and registry.ruleset(ruleset).has_secrets
        try:
            game = wartable.new_game(
                ruleset,
                seed,
                bluff_safe=bluff_safe,
                own_content=own_content,
                pick_dice=self.practice and self.pick_dice,
                **self.keywords,
            )
        except TypeError as error:  # The keywords may have come from a file.
            raise ValueError(str(error)) from error
        self.keep_in(game)
        return game

    def keep_in(self, game: Game) -> None:
        game.tags[TAG] = {
            "version": VERSION,
            "seats": [{"name": seat.name, "bot": seat.bot} for seat in self.seats],
            "open_hands": self.open_hands,
            "practice": self.practice,
            **({"pick_dice": True} if self.pick_dice else {}),
            **({"scorekeeper": True} if self.scorekeeper else {}),
            "keywords": {
                key: list(value) if isinstance(value, tuple) else value
                for key, value in self.keywords.items()
            },
        }

    @classmethod
    def of(cls, game: Game) -> Self:
        kept = cls.from_tags(game.tags, len(game.sides))
        sides = game.sides
        allied = len(kept.people) > 1 and len({sides[seat].team for seat in kept.people}) == 1
        return kept if game.ruleset.has_secrets and not allied else replace(kept, open_hands=True)

    @classmethod
    def from_tags(cls, tags: Mapping[str, Any], seats: int) -> Self:
        """What the tags say. Where they are silent or make no sense: people, with hidden hands."""
        stored = _table(tags.get(TAG))
        listed = stored.get("seats")
        if not isinstance(listed, list | tuple) or len(listed) != seats:
            listed = [None] * seats
        return cls(
            tuple(_seat(_table(each), number) for number, each in enumerate(listed)),
            stored.get("open_hands") is True,
            stored.get("practice") is True,
            _table(stored.get("keywords")),
            stored.get("pick_dice") is True,
            stored.get("scorekeeper") is True,
        )


def _table(value: object) -> dict[str, Any]:
    return dict(value) if isinstance(value, Mapping) else {}


def _seat(stored: Mapping[str, Any], number: int) -> Seat:
    name, bot = stored.get("name"), stored.get("bot")
    name = " ".join(name.split())[:_LONGEST_NAME] if isinstance(name, str) else ""
    return Seat(name or f"Player {number + 1}", bot if isinstance(bot, str) and bot else None)
