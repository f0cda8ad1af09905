"""Hex geometry the slow way, from polygons and fractions, sharing no code with the product.

The plane is stretched so that corners are whole points, which changes nothing about what touches
what. A hex is the closed region within six half planes.
"""

from fractions import Fraction
from functools import cache

AROUND = ((0, 2), (1, 1), (1, -1), (0, -2), (-1, -1), (-1, 1))


def middle(hex_):
    col, row = hex_
    return 2 * col + row % 2, 3 * row


@cache
def corners(hex_):
    x, y = middle(hex_)
    return frozenset((x + right, y + down) for right, down in AROUND)


def adjacent(one, other):
    return len(corners(one) & corners(other)) == 2


def distances(start, hexes):
    """By flooding outwards through shared sides."""
    found, queue = {start: 0}, [start]
    for here in queue:
        for there in hexes:
            if there not in found and adjacent(here, there):
                found[there] = found[here] + 1
                queue.append(there)
    return found


def span(start, end, hex_):
    """The part of the line, from 0 at its start to 1 at its end, that is in the hex, or None."""
    (x, y), (end_x, end_y), (hex_x, hex_y) = middle(start), middle(end), middle(hex_)
    return _span(x - hex_x, y - hex_y, end_x - x, end_y - y)


@cache
def _span(x, y, run, rise):
    low, high = Fraction(0), Fraction(1)
    for a, b, limit in (1, 0, 1), (-1, 0, 1), (1, 1, 2), (1, -1, 2), (-1, 1, 2), (-1, -1, 2):
        room, speed = limit - a * x - b * y, a * run + b * rise
        if speed > 0:
            high = min(high, Fraction(room, speed))
        elif speed < 0:
            low = max(low, Fraction(room, speed))
        if low > high or (speed == 0 and room < 0):
            return None
    return low, high


def sees(start, end, hexes, blocked):
    """Whether the line touches no blocked hex, and the hexes cover the whole of it."""
    if any(span(start, end, each) for each in blocked):
        return False
    covered = 0
    for low, high in sorted(filter(None, (span(start, end, each) for each in hexes))):
        if low > covered:
            return False
        covered = max(covered, high)
    return covered == 1
