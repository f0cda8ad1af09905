"""All that a player can apply by hand: the table that a form draws, and each change in words."""

from enum import StrEnum
from typing import NamedTuple

from wartable.doubles.forces import Amount, Trait
from wartable.doubles.options import ByHand
from wartable.doubles.powers.boons import Change, Stat, Until
from wartable.engine.words import signed

LONGEST_SOURCE = 60
SCOPES = {"": "All attacks", "ranged": "Ranged attacks", "melee": "Melee attacks"}
DURATIONS = {
    Until.ATTACK: "until the next attacks are over",
    Until.PHASE: "until the end of the phase",
    Until.TURN: "until the end of the turn",
    Until.ROUND: "until the end of the battle round",
    Until.NEXT_COMMAND: "until the next Command phase of the player who applied it",
    Until.BATTLE: "for the rest of the battle",
}
AT_ONCE, POINTS = "At once", "Points and tokens"


class Timing(StrEnum):
    """When an entry of the "At once" group would take effect."""

    NOW = "now"
    AFTER = "after"
    """Once the attacks that have been declared are over."""
    NEVER = "never"
    """A unit is in the middle of something."""


class Entry(NamedTuple):
    group: str
    what: str
    detail: str
    words: str
    """With {n} for the amount, or {signed}."""
    amounts: tuple[int, ...] = (1,)
    """The usual one first. With only one, there is nothing to choose."""
    scoped: bool = False
    """Whether it can be kept to ranged or to melee attacks."""

    @property
    def title(self) -> str:
        return self.words.format(n="X", signed="±X")

    @property
    def lasts(self) -> bool:
        return self.group not in (AT_ONCE, POINTS)

    @property
    def needs_unit(self) -> bool:
        return self.group != POINTS

    def said(self, amount: int) -> str:
        return self.words.format(n=amount, signed=signed(amount))

    def answer(
        self,
        source: str,
        unit: str = "",
        amount: int | None = None,
        until: str = "phase",
        scope: str = "",
    ) -> ByHand:
        """`source` is the player's words for the rule, or its id."""
        detail = f"{self.detail} {scope}".strip()
        amount = self.amounts[0] if amount is None else amount
        return ByHand(source, self.what, unit, amount, until, detail)

    def change(self, amount: int, scope: str) -> Change:
        stat, when = Stat(self.what), (scope,) if scope else ()
        if not self.detail:
            return Change(stat, amount, when)
        name, _, against = self.detail.partition(":")
        value = Amount(amount if len(self.amounts) > 1 else 0)
        return Change(stat, 1, when, Trait(name, value, (against,) if against else ()))


def _either_way(most: int) -> tuple[int, ...]:
    return (*range(1, most + 1), *range(-1, -most - 1, -1))


def _up_to(most: int) -> tuple[int, ...]:
    return tuple(range(1, most + 1))


def _stats(group: str, scoped: bool, *rows: tuple[Stat, str, tuple[int, ...]]) -> list[Entry]:
    return [Entry(group, stat.value, "", words, amounts, scoped) for stat, words, amounts in rows]


def _traits(group: str, stat: Stat, names: str, amounts: tuple[int, ...] = (1,)) -> list[Entry]:
    """Amounts that leave out 1 are rolls."""
    value = "" if len(amounts) == 1 else " {n}" if 1 in amounts else " {n}+"
    scoped = stat is Stat.WEAPON_TRAIT
    return [Entry(group, stat.value, e, titled(e) + value, amounts, scoped) for e in names.split()]


def titled(name: str) -> str:
    return name.replace("-", " ").replace(":", "-").title()


_ROLLS, _YES = (5, 6, 4, 3, 2), (1,)
_WEAPONS, _CORE = "Weapon abilities", "Core abilities"
_REROLLED = {
    Stat.REROLL_HIT: "hit",
    Stat.REROLL_WOUND: "wound",
    Stat.REROLL_DAMAGE: "damage",
    Stat.REROLL_SAVE: "save",
    Stat.REROLL_ADVANCE: "advance",
    Stat.REROLL_CHARGE: "charge",
    Stat.REROLL_LEADERSHIP: "battle-shock",
}

MENU: tuple[Entry, ...] = (
    *_stats(
        *("Its attacks", True),
        (Stat.HIT, "{signed} to hit", _either_way(2)),
        (Stat.WOUND, "{signed} to wound", _either_way(2)),
        (Stat.ATTACKS, "{signed} Attacks", _either_way(12)),
        (Stat.STRENGTH, "{signed} Strength", _either_way(6)),
        (Stat.AP, "AP improved by {signed}", _either_way(3)),
        (Stat.DAMAGE, "{signed} Damage", _either_way(6)),
        (Stat.CRITICAL_HIT, "Critical hits on {n}+", (5, 4, 3, 2)),
        (Stat.CRITICAL_WOUND, "Critical wounds on {n}+", (5, 4, 3, 2)),
    ),
    *_stats(
        *("Its attacks", False),
        (Stat.RANGE, "{signed}″ range", _either_way(18)),
        (Stat.OVERWATCH, "Snap shots hit on {n}+", (5, 4, 3, 2)),
    ),
    *_stats(
        *("Attacks on it", True),
        (Stat.TO_BE_HIT, "{signed} to be hit", (-1, -2, 1, 2)),
        (Stat.TO_BE_WOUNDED, "{signed} to be wounded", (-1, -2, 1, 2)),
        (Stat.AP_TAKEN, "Enemy AP improved by {signed}", (-1, -2, -3, 1, 2, 3)),
        (Stat.DAMAGE_TAKEN, "{signed} Damage taken", (-1, -2, -3, 1, 2, 3)),
        (Stat.SAVE, "Save improved by {signed}", _either_way(3)),
        (Stat.INVULNERABLE, "{n}+ invulnerable save", _ROLLS),
    ),
    *_stats("Attacks on it", False, (Stat.COVER, "Cover", _YES)),
    *_stats(
        *("Its profile", False),
        (Stat.MOVE, "{signed}″ Move", _either_way(12)),
        (Stat.ADVANCE, "{signed} to advance rolls", _either_way(6)),
        (Stat.CHARGE, "{signed} to charge rolls", _either_way(6)),
        (Stat.TOUGHNESS, "{signed} Toughness", _either_way(3)),
        (Stat.LEADERSHIP, "{signed} to battle-shock rolls", _either_way(3)),
        (Stat.CONTROL, "{signed} Objective Control", _either_way(10)),
    ),
    *(
        Entry("Re-rolls", stat.value, "", words, (amount,), at < 4)
        for at, (stat, roll) in enumerate(_REROLLED.items())
        for amount, words in ((6, f"Re-roll {roll} rolls"), (1, f"Re-roll {roll} rolls of 1"))
    ),
    *_traits(_WEAPONS, Stat.WEAPON_TRAIT, "assault close-quarters devastating-wounds hazardous"),
    *_traits(_WEAPONS, Stat.WEAPON_TRAIT, "heavy ignores-cover indirect-fire lance lethal-hits"),
    *_traits(_WEAPONS, Stat.WEAPON_TRAIT, "precision psychic torrent twin-linked"),
    *_traits(
        _WEAPONS, Stat.WEAPON_TRAIT, "blast cleave melta rapid-fire sustained-hits", _up_to(6)
    ),
    *_traits(_WEAPONS, Stat.WEAPON_TRAIT, "anti:infantry anti:monster anti:vehicle", _ROLLS),
    *_traits(_WEAPONS, Stat.WEAPON_TRAIT, "anti:character anti:fly anti:psyker", _ROLLS),
    *_traits(_CORE, Stat.UNIT_TRAIT, "deep-strike fights-first lone-operative stealth"),
    *_traits(_CORE, Stat.UNIT_TRAIT, "feel-no-pain", _ROLLS),
    *_traits(_CORE, Stat.UNIT_TRAIT, "scouts", (6, *range(1, 6), *range(7, 13))),
    *_stats(
        *("What it may do", False),
        (Stat.SHOOT_AFTER_ADVANCE, "May shoot after advancing", _YES),
        (Stat.SHOOT_AFTER_FALL_BACK, "May shoot after falling back", _YES),
        (Stat.CHARGE_AFTER_ADVANCE, "May charge after advancing", _YES),
        (Stat.CHARGE_AFTER_FALL_BACK, "May charge after falling back", _YES),
        (Stat.ACT_AFTER_ADVANCE, "May start an action after advancing", _YES),
        (Stat.ACT_WHILE_SHOCKED, "May perform actions while battle-shocked", _YES),
        (Stat.DISEMBARK_AFTER_ADVANCE, "Passengers may leave after it advances", _YES),
        (Stat.DISEMBARK_RANGE, "Disembarks {n}″ farther away", (3, 1, 2, 4, 5, 6)),
        (Stat.DESPERATE_ESCAPE, "Falls back only by Desperate Escape, at {signed}", (0, -1, -2)),
        (Stat.STATUS, "A reminder, with no effect", _YES),
    ),
    Entry(AT_ONCE, "wounds", "", "Suffers mortal wounds: {n}", _up_to(24)),
    Entry(AT_ONCE, "heal", "", "Regains lost wounds: {n}", _up_to(24)),
    Entry(AT_ONCE, "heal", "revive", "Regains wounds, and then models: {n}", _up_to(24)),
    Entry(AT_ONCE, "make-move", "normal", "Makes a normal move of {n}″", _up_to(24)),
    Entry(AT_ONCE, "make-move", "surge", "Surges {n}″ at the nearest enemy", _up_to(24)),
    Entry(AT_ONCE, "make-move", "fall-back", "Falls back {n}″", _up_to(24)),
    Entry(AT_ONCE, "reserves", "", "Goes into strategic reserves"),
    Entry(AT_ONCE, "redeploy", "", "Is redeployed"),
    Entry(AT_ONCE, "shock", "", "Rolls for battle-shock, at {signed}", (0, -1, -2, -3, 1)),
    Entry(AT_ONCE, "rally", "", "Is no longer battle-shocked"),
    Entry(AT_ONCE, "secure", "", "Secures the objectives that it controls"),
    Entry(AT_ONCE, "end", "", "Loses all that your team has applied to it by hand"),
    Entry(POINTS, "cp", "", "Spend {n}CP", _up_to(3)),
    Entry(POINTS, "cp", "gain", "Gain this round's extra CP"),
    Entry(POINTS, "cp", "refund", "Take back {n}CP that a rule saves", _up_to(2)),
    Entry(POINTS, "pain", "", "{signed} Pain tokens", (-1, -2, -3, 1, 2, 3)),
)


def entry_for(answer: ByHand) -> tuple[Entry | None, str]:
    """Its entry, or failing that one that differs only in the amount; and its scope."""
    *rest, scope = answer.detail.split() or [""]
    detail, scope = (" ".join(rest), scope) if scope in SCOPES else (answer.detail.strip(), "")
    alike = [each for each in MENU if (each.what, each.detail) == (answer.what, detail)]
    exact = [each for each in alike if answer.amount in each.amounts]
    return next(iter(exact or alike), None), scope


def described(change: Change) -> str:
    """Any change, by hand or not. Of its conditions it tells only ranged or melee."""
    scope = "".join(f" ({each})" for each in change.when if each in SCOPES)
    if trait := change.trait:
        name = ":".join((trait.name, *trait.keywords))
        found = (e.said(trait.value.plus) for e in MENU if e.detail == name)
        return next(found, titled(name)) + scope
    entry, _ = entry_for(ByHand("", change.stat.value, amount=change.amount))
    return entry.said(change.amount) + scope if entry and change.stat is not Stat.STATUS else ""
