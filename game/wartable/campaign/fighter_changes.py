"""Changes to fighters and their gear. A fighter's history is the entries that name it."""

from dataclasses import dataclass

from wartable.campaign.books import Books, Fate, Item, Member, Recovery, Role
from wartable.campaign.ledger import Change
from wartable.underhive.content import Profile


@dataclass(frozen=True, slots=True)
class Joined(Change):
    """A new fighter. `fighter` must be the next id in the list."""

    type = "joined"

    fighter: int
    gang: int
    name: str
    hired_as: str
    role: Role
    profile: Profile
    worth: int
    armour: str = ""

    def apply(self, books: Books) -> None:
        if self.fighter != len(books.fighters):
            raise ValueError(f"the next fighter is {len(books.fighters)}, not {self.fighter}")
        who = self.fighter, self.gang, self.name, self.hired_as, self.role
        books.fighters.append(Member(*who, self.profile, self.profile, self.worth, self.armour))


@dataclass(frozen=True, slots=True)
class Named(Change):
    type = "named"

    fighter: int
    name: str

    def apply(self, books: Books) -> None:
        books.fighters[self.fighter].name = self.name


@dataclass(frozen=True, slots=True)
class Promoted(Change):
    type = "promoted"

    fighter: int
    role: Role

    def apply(self, books: Books) -> None:
        books.fighters[self.fighter].role = self.role


@dataclass(frozen=True, slots=True)
class Transferred(Change):
    """To another gang, with all that it holds."""

    type = "transferred"

    fighter: int
    gang: int

    def apply(self, books: Books) -> None:
        books.fighters[self.fighter].gang = self.gang
        for item in books.gear(self.fighter):
            item.gang = self.gang


@dataclass(frozen=True, slots=True)
class Experience(Change):
    type = "experience"

    fighter: int
    amount: int

    def apply(self, books: Books) -> None:
        books.fighters[self.fighter].xp += self.amount


@dataclass(frozen=True, slots=True)
class Advanced(Change):
    type = "advanced"

    fighter: int
    worth: int
    advancements: int = 1

    def apply(self, books: Books) -> None:
        fighter = books.fighters[self.fighter]
        fighter.worth += self.worth
        fighter.advancements += self.advancements


@dataclass(frozen=True, slots=True)
class Altered(Change):
    """Adds to the number on the card, so -1 improves a number to roll."""

    type = "altered"

    fighter: int
    characteristic: str
    amount: int

    def apply(self, books: Books) -> None:
        fighter = books.fighters[self.fighter]
        value = fighter.profile._asdict()[self.characteristic] + self.amount
        fighter.profile = fighter.profile._replace(**{self.characteristic: value})


@dataclass(frozen=True, slots=True)
class Learned(Change):
    type = "learned"

    fighter: int
    skill: str
    known: bool = True

    def apply(self, books: Books) -> None:
        fighter = books.fighters[self.fighter]
        others = tuple(each for each in fighter.skills if each != self.skill)
        fighter.skills = (*others, self.skill) if self.known else others


@dataclass(frozen=True, slots=True)
class Scarred(Change):
    type = "scarred"

    fighter: int
    injury: str
    healed: bool = False

    def apply(self, books: Books) -> None:
        injuries = [*books.fighters[self.fighter].injuries]
        if self.healed:
            injuries.remove(self.injury)
        else:
            injuries.append(self.injury)
        books.fighters[self.fighter].injuries = tuple(injuries)


@dataclass(frozen=True, slots=True)
class Rested(Change):
    type = "rested"

    fighter: int
    recovery: Recovery

    def apply(self, books: Books) -> None:
        books.fighters[self.fighter].recovery = self.recovery


@dataclass(frozen=True, slots=True)
class Held(Change):
    """A `captor` of None sets it free."""

    type = "held"

    fighter: int
    captor: int | None
    saleable: bool = False

    def apply(self, books: Books) -> None:
        fighter = books.fighters[self.fighter]
        fighter.captor, fighter.saleable = self.captor, self.saleable


@dataclass(frozen=True, slots=True)
class Fated(Change):
    """Its gear stays on it: move or lose each item too."""

    type = "fated"

    fighter: int
    fate: Fate

    def apply(self, books: Books) -> None:
        books.fighters[self.fighter].fate = self.fate


@dataclass(frozen=True, slots=True)
class Carded(Change):
    type = "carded"

    fighter: int
    sets: tuple[tuple[int, ...], ...]

    def apply(self, books: Books) -> None:
        books.fighters[self.fighter].sets = self.sets


@dataclass(frozen=True, slots=True)
class Acquired(Change):
    """A new item, in the Stash. `item` must be the next id in the list."""

    type = "acquired"

    item: int
    gang: int
    ware: str
    included: bool = False

    def apply(self, books: Books) -> None:
        if self.item != len(books.items):
            raise ValueError(f"the next item is {len(books.items)}, not {self.item}")
        books.items.append(Item(self.item, self.ware, self.gang, included=self.included))


@dataclass(frozen=True, slots=True)
class Moved(Change):
    """To a fighter, or with none to a gang's Stash. A fighter with sets needs `Carded` too."""

    type = "moved"

    item: int
    gang: int
    fighter: int | None = None
    on: int | None = None

    def apply(self, books: Books) -> None:
        item = books.items[self.item]
        _take_off_cards(books, item)
        item.gang, item.holder, item.on = self.gang, self.fighter, self.on


@dataclass(frozen=True, slots=True)
class Lost(Change):
    """Sold, used up or left behind. `fighter` is whoever held it."""

    type = "lost"

    item: int
    gang: int
    fighter: int | None = None

    def apply(self, books: Books) -> None:
        item = books.items[self.item]
        _take_off_cards(books, item)
        item.holder, item.on, item.gone = None, None, True


def _take_off_cards(books: Books, item: Item) -> None:
    if item.holder is not None:
        holder = books.fighters[item.holder]
        holder.sets = tuple(tuple(each for each in card if each != item.id) for card in holder.sets)
