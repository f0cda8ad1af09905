"""Brings a unit into contact with other bases: a charge, and the shuffles that follow it."""

from math import inf
from typing import NamedTuple

import numpy as np

from wartable.geometry.massed.bases import (
    SLACK,
    SNUG,
    TOUCH,
    Bases,
    Indexes,
    Numbers,
    Places,
    apart,
    bases_at,
    compass,
    gaps,
    groups,
    joined,
    least_gaps,
    nooks,
    norms,
    rings,
    rounded,
)
from wartable.geometry.massed.march import March
from wartable.geometry.massed.settling import Cost, best_spot

_AROUND = compass(24)
_BATCH = 48
_PASSES = 3
_WORTH_MOVING = 0.1


class Contact(NamedTuple):
    """The shortest move that brings one model to a target."""

    length: float
    model: int
    place: Places


def first_contact(march: March, targets: Bases) -> Contact | None:
    """None if the allowance will not reach."""
    best = None
    for radius in dict.fromkeys(march.radii.tolist()):
        movers, spots = _approaches(march, targets, radius)
        straight = norms(spots - march.starts[movers])
        order = np.argsort(straight, kind="stable")
        first, size = 0, _BATCH
        while first < len(order) and (best is None or straight[order[first]] < best.length):
            batch = order[first : first + size]
            lengths = march.lengths(movers[batch], spots[batch])
            if lengths.min() < (best.length if best else inf):
                shortest = batch[lengths.argmin()]
                best = Contact(float(lengths.min()), int(movers[shortest]), spots[shortest])
            first, size = first + size, size * 2
    return best


def rush(march: March, targets: Bases, lead: Contact) -> Places | None:
    """As many models in contact as will go, the rest close behind, and all together if may be."""
    ends = _grown(march, targets, lead)
    if ends is not None and len(march.groups(ends)) == 1:
        return ends
    shifted = rounded(march.starts + lead.place - march.starts[lead.model])
    if not march.snags(shifted):
        return press(march, targets, shifted)
    strung = _grown(march, targets, lead, eager=False)
    if strung is not None and (ends is None or len(march.groups(strung)) < len(march.groups(ends))):
        return press(march, targets, strung)
    return ends


def press(march: March, targets: Bases, ends: Places, pinned: Bases | None = None) -> Places:
    """Improve on legal `ends`. A model moves only to get nearer, and never parts the unit.

    Those in contact with the targets, or with `pinned`, stay where they are.
    """
    ends, holding = ends.copy(), targets if pinned is None else joined([targets, pinned])
    for _ in range(_PASSES):
        bases = bases_at(ends, march.radii)
        away, free = least_gaps(bases, targets), least_gaps(bases, holding) > TOUCH
        order = [each for each in np.argsort(away, kind="stable").tolist() if free[each]]
        if not sum(_step_up(march, targets, ends, each, away[each]) for each in order):
            break
    return ends


def _step_up(march: March, targets: Bases, ends: Places, model: int, away: float) -> bool:
    bases = bases_at(ends, march.radii)
    friends = np.delete(bases, model, axis=0)
    linked = gaps(bases[[model]], friends)[0] <= march.link + SLACK
    links = [friends[each] for each in groups(friends, march.link) if linked[each].any()]
    usual = _eagerness(march, model, targets, friends)
    now = usual(ends[[model]])[0]

    def cost(spots: Places) -> Numbers:
        costs = usual(spots)
        nearer = least_gaps(bases_at(spots, march.radii[model]), targets) < away - TOUCH
        return np.where(nearer & (costs < now - _WORTH_MOVING), costs, inf)

    spot = best_spot(march, model, _nearest(march, model, targets), friends, links, cost, targets)
    if spot is not None:
        ends[model] = spot
    return spot is not None


def _grown(march: March, targets: Bases, lead: Contact, *, eager: bool = True) -> Places | None:
    """Unless `eager`, each model hangs back as far as it may, for the sake of those behind."""
    ends, placed = march.starts.copy(), [lead.model]
    ends[lead.model] = lead.place
    waiting = [each for each in march.everyone.tolist() if each != lead.model]
    while waiting:
        nearness = apart(march.starts[waiting], ends[placed]).min(axis=1)
        model = waiting.pop(int(nearness.argmin()))
        bases = bases_at(ends, march.radii)
        friends, taken = bases[placed], np.delete(bases, model, axis=0)
        cost = _eagerness(march, model, targets, friends)
        goal = _nearest(march, model, friends)
        if eager:
            spot = best_spot(march, model, goal, taken, [friends], cost, targets)
        else:
            rear = march.starts[
                max([model, *waiting], key=lambda e: norms(march.starts[e] - lead.place))
            ]
            spot = best_spot(march, model, rear, taken, [friends], loose=True)
        if spot is None:
            spot = best_spot(march, model, goal, taken, [])
        if spot is None:
            return None
        ends[model] = spot
        placed.append(model)
    return ends


def _nearest(march: March, model: int, bases: Bases) -> Places:
    place: Places = bases[gaps(march.bases[[model]], bases)[0].argmin(), :2]
    return place


def _eagerness(march: March, model: int, targets: Bases, friends: Bases) -> Cost:
    """Best in contact, next behind a friend who is, and otherwise near; always packed tight."""
    fighting = friends[least_gaps(friends, targets) <= TOUCH]

    def cost(spots: Places) -> Numbers:
        bases = bases_at(spots, march.radii[model])
        away, backing = least_gaps(bases, targets), least_gaps(bases, fighting) <= TOUCH
        rank = np.where(away <= TOUCH, 0, np.where(backing, 3, 6))
        costs: Numbers = rank + away - 0.5 * backing + 0.05 * norms(spots - march.starts[model])
        return costs

    return cost


def _approaches(march: March, targets: Bases, radius: float) -> tuple[Indexes, Places]:
    """Pairs of a model of this size and a free place in contact, within the allowance."""
    (alike,) = np.nonzero(march.radii == radius)
    targets = targets[least_gaps(targets, march.bases) <= march.allowance + TOUCH]
    snug = radius + SNUG
    crowd = march.barriers[least_gaps(march.barriers, targets) <= 2 * snug]
    common = rounded(np.concatenate([rings(targets, snug, _AROUND), nooks(crowd, snug)]))
    common = common[least_gaps(bases_at(common, radius), targets) <= TOUCH]
    common = common[march.stands(np.full(len(common), alike[0]), common)]
    toward = march.starts[alike, None] - targets[:, :2]
    toward *= ((targets[:, 2] + snug) / norms(toward))[..., None]
    direct = rounded((targets[:, :2] + toward).reshape(-1, 2))
    owners = np.repeat(alike, len(targets))
    free = march.stands(owners, direct)
    movers = np.concatenate([owners[free], np.repeat(alike, len(common))])
    spots = np.concatenate([direct[free], np.tile(common, (len(alike), 1))])
    within = norms(spots - march.starts[movers]) <= march.allowance + SLACK
    return movers[within], spots[within]
