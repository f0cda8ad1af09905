"""One answer to a whole run of questions about who is dealt with next."""

from wartable.engine.options import Option
from wartable.engine.requests import Decision
from wartable.underhive.words import cite

_SELDOM_MATTERS = frozenset(map(cite, ("shooting.area-order", "nerve.test", "rally.test")))
_MOVING_ON = ("activate", "action", "shot")


def may_be_waived(decision: Decision) -> bool:
    return decision.kind == "order" and decision.rule in _SELDOM_MATTERS


class AnyOrder:
    """The queues that a player has left to be taken as they come."""

    def __init__(self) -> None:
        self._queues: dict[tuple[int, str], set[Option]] = {}

    def waive(self, decision: Decision) -> None:
        self._queues[decision.seat, decision.rule] = set(decision.options)

    def answer(self, decision: Decision) -> Option | None:
        """Only for what is left of such a queue, so that an undo asks again."""
        if decision.kind in _MOVING_ON:
            self._queues.clear()
        if not may_be_waived(decision):
            return None
        if set(decision.options) < self._queues.pop((decision.seat, decision.rule), set()):
            self.waive(decision)
            return decision.options[0]
        return None
