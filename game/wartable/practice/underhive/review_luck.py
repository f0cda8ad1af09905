"""Underhive's luck: each roll that needed a number, and the Injury dice.

The event of every such roll holds what it needed: `need`, or `most` for a Bottle test.
"""

from collections import defaultdict
from collections.abc import Iterator, Mapping
from dataclasses import replace
from itertools import product
from statistics import fmean, pvariance

from wartable.engine.events import Event
from wartable.engine.game import Game
from wartable.engine.record import How
from wartable.practice.review_terms import Count, Trial, trial_of
from wartable.underhive.dice import D6, FLESH, INJURY, INJURY_NAMES, OUT, SERIOUS

HITS, WOUNDS, SAVES = "Hits", "Wounds", "Saves"
INJURIES, AMMO, CHECKS = "Light injuries", "Ammo checks", "Other checks"
LUCK = {
    HITS: "Hit rolls, in shooting and in close combat.",
    WOUNDS: "Wound rolls that succeeded.",
    SAVES: "Armour saves and dodges that succeeded.",
    INJURIES: "Injury dice for its own fighters that showed only a Flesh Wound.",
    AMMO: "Ammo checks that were passed.",
    CHECKS: "Nerve, Initiative and other checks, and Bottle tests, that were passed.",
}

_EACH_DIE = {
    "hit-roll": (HITS, "to hit"),
    "wound-roll": (WOUNDS, "to wound"),
    "save-roll": (SAVES, "to save"),
}
_MERCY = {FLESH: 2, SERIOUS: 1, OUT: 0}
_IMPROBABLE, _PARRY = "underhive.shooting.improbable-shot", "underhive.trait.parry"


def trials(game: Game, chapter: int) -> Iterator[Trial]:
    record = game.chapters[chapter]
    names = {each.id: each.name for each in record.checkpoint.fighters}
    picked = {entry.events for entry in record.tail if entry.how is How.PICKED}
    events = (replace(each, picked=n in picked) for n, each in enumerate(record.events))
    rolls = (each for each in events if each.dice and each.dice.faces)
    for event in rolls:
        if event.seat is None:
            continue
        if event.rule == _IMPROBABLE:
            found = _improbable(event, event.seat, rolls)
        elif event.kind == "injury-roll":
            found = _injury(event, event.seat, names)
        elif event.kind in _EACH_DIE:
            # A parry is logged for the defender, but it is the attacker who rolls again.
            found = _each_die(event, 1 - event.seat if event.rule == _PARRY else event.seat, names)
        else:
            found = _check(event, event.seat)
        if found and not event.picked:
            yield found


def _faces(event: Event) -> list[int]:
    assert event.dice
    return [int(face) for face in event.dice.faces]


def _at_least(need: int) -> float:
    return fmean([int(face) >= need for face in D6.faces])


def _shown(event: Event) -> str:
    return ", ".join(map(str, _faces(event)))


def _each_die(event: Event, seat: int, names: Mapping[str, str]) -> Trial | None:
    if "need" not in event.data:
        return None
    need, (title, purpose) = event.data["need"], _EACH_DIE[event.kind]
    target = names.get(event.data.get("target", ""), "")
    words = " ".join(filter(None, [f"Rolled {_shown(event)} {purpose}", target])) + f", on {need}+"
    return trial_of(seat, title, _at_least(need), [each >= need for each in _faces(event)], words)


def _improbable(event: Event, seat: int, rolls: Iterator[Event]) -> Trial | None:
    """The 6 and the roll that follows it are one try."""
    second = next(rolls, None) if _faces(event) == [6] else None
    if "then" not in event.data or (second and second.picked):
        return None
    chance = _at_least(6) * _at_least(event.data["then"])
    hit = bool(second and second.data.get("hit"))
    return trial_of(seat, HITS, chance, [hit], f"An improbable shot {'hit' if hit else 'missed'}")


def _check(event: Event, seat: int) -> Trial | None:
    if event.kind not in ("check", "ammo-check", "bottle") or not event.dice:
        return None
    faces = _faces(event)
    falls = [*product(range(1, len(D6.faces) + 1), repeat=len(faces))]
    if "most" in event.data:
        passes = [min(each) <= event.data["most"] for each in (faces, *falls)]
    elif "need" in event.data:
        total = sum if event.kind == "check" else min
        passes = [total(each) >= event.data["need"] for each in (faces, *falls)]
    else:
        return None
    title = AMMO if event.kind == "ammo-check" else CHECKS
    words = f"{event.title} ({'passed' if passes[0] else 'failed'} with {_shown(event)})"
    return trial_of(seat, title, fmean(passes[1:]), passes[:1], words)


def _injury(event: Event, seat: int, names: Mapping[str, str]) -> Trial:
    """A Serious Injury lies halfway between the other two faces."""
    assert event.dice
    faces = [str(face) for face in event.dice.faces]
    sides = [_MERCY[str(face)] for face in INJURY.faces]
    spread: Mapping[int, float] = {0: 1.0}
    for _ in faces:
        sums = defaultdict[int, float](float)
        for (so_far, chance), side in product(spread.items(), sides):
            sums[so_far + side] += chance / len(sides)
        spread = sums
    got = sum([_MERCY[face] for face in faces])
    gain = got - len(faces) * fmean(sides)
    rarity = sum([chance for total, chance in spread.items() if (total - got) * gain >= 0])
    expected = len(faces) * INJURY.faces.count(FLESH) / len(sides)
    count = Count(INJURIES, faces.count(FLESH), expected, len(faces))
    words = f"{names[event.data['fighter']]} rolled {', '.join(INJURY_NAMES[e] for e in faces)}"
    return Trial(seat, (count,), gain, len(faces) * pvariance(sides), rarity, words)
