"""What the tests of movement share."""

from tests.doubles.table import position, unit
from wartable.doubles.forces import Hold
from wartable.doubles.state import Place

SPARES = unit("Spare", (58, 42)), unit("spare", (58, 2))
"""They keep a Movement phase from ending by itself."""


def moving(*units, **terms):
    return position(*units, *SPARES, **terms)


def truck(at=(20, 30), *kit, name="Truck", hold=Hold(6), **changes):  # noqa: B008
    return unit(name, at, 1, "vehicle", *kit, base=3.0, hold=hold, move=10, **changes)


def riders(count=2, *kit, **changes):
    return unit("Riders", (0, 0), count, *kit, place=Place.EMBARKED, transport="Truck", **changes)


def play(flow, *answers):
    """Runs a flow by itself. Each answer is faces, an option, or an offered option's number."""
    waiting, answer = [*answers], None
    try:
        while True:
            request, answer = flow.send(answer), waiting.pop(0)
            if isinstance(answer, int):
                answer = request.offer()[answer]
            elif not isinstance(answer, tuple):
                answer = request.accept(answer, request.offer())
    except StopIteration as stop:
        assert not waiting
        return stop.value
