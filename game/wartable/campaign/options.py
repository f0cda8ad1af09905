"""A campaign's answers, besides `Report`, `Pick`, `Pass` and `Done`.

| Decision kind | Answers |
|---|---|
| hub | `Begin`, `Report`, `Challenge`, `CallOff`, `MoveOn`, `Enrol`, `Hand`, `Correct`, `Ransom` |
| found | `Hire`, `BuyBack`, `Dismiss`, `Rename`, `Learn`, `Buy`, `Sell`, the card answers, `Done` |
| trade | `Hire`, `BuyBack`, `Rename`, `Buy`, `Sell`, the card answers, `Ransom`, `Done` |
| hired-guns | `Hire`, `Dismiss`, `Rename`, `Buy`, `Sell`, `Done` |
| advance | `Advance`, the card answers for gear already held, `Done` |
| actions | `Act`, `Done` |
| retire | `Dismiss`, `Done` |
| continue | `Done`, once a person has read what a step did |
| roll | The engine's `PickDice`, for players who roll their own dice |
| any other | `Pick`, and `Pass` if it may be declined |

The card answers are `Issue`, `Withdraw`, `AddCard` and `DropCard`.
"""

from dataclasses import dataclass
from typing import NamedTuple

from wartable.campaign.report import Report
from wartable.engine.options import Option
from wartable.underhive.options import Pick


class Goods(NamedTuple):
    """One side of a swap."""

    credits: int = 0
    captives: tuple[int, ...] = ()
    items: tuple[int, ...] = ()
    territories: tuple[int, ...] = ()
    turf: int = 0


@dataclass(frozen=True, slots=True)
class Begin(Option):
    """Start a meeting's pre-battle sequence."""

    type = "begin"

    meeting: int


@dataclass(frozen=True, slots=True)
class Challenge(Option):
    """Add a meeting to this Cycle."""

    type = "challenge"

    first: int
    second: int


@dataclass(frozen=True, slots=True)
class CallOff(Option):
    """Drop a meeting that has not begun."""

    type = "call-off"

    meeting: int


@dataclass(frozen=True, slots=True)
class MoveOn(Option):
    """End the Cycle, the Showdowns or Downtime. `cycles` is the length of a new Turf War."""

    type = "move-on"

    cycles: int = 0


@dataclass(frozen=True, slots=True)
class Enrol(Option):
    """A newcomer, during Downtime. With empty names it is given some."""

    type = "enrol"

    house: str
    name: str = ""
    player: str = ""
    bot: str | None = None


@dataclass(frozen=True, slots=True)
class Hand(Option):
    """Rename a gang, or change who runs it."""

    type = "hand"

    gang: int
    name: str
    player: str
    bot: str | None = None


@dataclass(frozen=True, slots=True)
class Correct(Option):
    """The Arbitrator's word: see `corrections.py` for what can be corrected."""

    type = "correct"

    what: str
    gang: int
    reason: str
    fighter: int | None = None
    amount: int = 0
    thing: str = ""


@dataclass(frozen=True, slots=True)
class Ransom(Option):
    """A swap that `proposer` puts to `other`. It must free at least one captive."""

    type = "ransom"

    proposer: int
    other: int
    gives: Goods
    takes: Goods


@dataclass(frozen=True, slots=True)
class Hire(Option):
    """A line of the House list, or a Hanger-on or Hired Gun."""

    type = "hire"

    recruit: str


@dataclass(frozen=True, slots=True)
class BuyBack(Option):
    """Take on a fighter at its full value: one released, or one of an offshoot's old gang."""

    type = "buy-back"

    fighter: int


@dataclass(frozen=True, slots=True)
class Dismiss(Option):
    """During founding, drop a fighter for a refund. Later, retire it."""

    type = "dismiss"

    fighter: int


@dataclass(frozen=True, slots=True)
class Rename(Option):
    type = "rename"

    fighter: int
    name: str


@dataclass(frozen=True, slots=True)
class Learn(Option):
    """During founding: a Leader's or Champion's starting skill."""

    type = "learn"

    fighter: int
    skill: str


@dataclass(frozen=True, slots=True)
class Buy(Option):
    """Into the Stash, or straight on to `fighter`. A Rare ware uses a Trade action of `trader`."""

    type = "buy"

    ware: str
    fighter: int | None = None
    on: int | None = None
    trader: int | None = None
    card: int = 0


@dataclass(frozen=True, slots=True)
class Sell(Option):
    """A Stash item. During founding, any item goes back for a full refund."""

    type = "sell"

    item: int


@dataclass(frozen=True, slots=True)
class Issue(Option):
    """Put an item of the Stash, or one that the fighter already holds, on one of its cards."""

    type = "issue"

    item: int
    fighter: int
    on: int | None = None
    card: int = 0


@dataclass(frozen=True, slots=True)
class Withdraw(Option):
    """Take an item off one card, while it stays on another."""

    type = "withdraw"

    item: int
    fighter: int
    card: int


@dataclass(frozen=True, slots=True)
class AddCard(Option):
    """A new, empty equipment set."""

    type = "add-card"

    fighter: int


@dataclass(frozen=True, slots=True)
class DropCard(Option):
    type = "drop-card"

    fighter: int
    card: int


@dataclass(frozen=True, slots=True)
class Advance(Option):
    """`row` is the last word of the rule's id; `choice` a characteristic, skill set or skill."""

    type = "advance"

    fighter: int
    row: str
    choice: str


@dataclass(frozen=True, slots=True)
class Act(Option):
    """A post-battle action: the last word of its rule's id. `target` is a patient or captive."""

    type = "act"

    fighter: int
    action: str
    target: int | None = None


OPTION_TYPES: tuple[type[Option], ...] = (
    *(Pick, Report, Begin, Challenge, CallOff, MoveOn, Enrol, Hand, Correct, Ransom),
    *(Hire, BuyBack, Dismiss, Rename, Learn, Buy, Sell),
    *(Issue, Withdraw, AddCard, DropCard, Advance, Act),
)
