"""The buttons under the log of a drill."""

from __future__ import annotations

from collections.abc import Sequence
from functools import partial
from typing import TYPE_CHECKING

from wartable_app.tables.choices import option_buttons
from wartable_app.widgets import Button, Row, Widget

if TYPE_CHECKING:
    from wartable_app.practice.drills.screen import DrillScreen

_small = partial(Button, size=14, height=34, grow=1)
_main = partial(Button, height=44)


class _Decline(Button):
    may_shorten = True


def buttons(screen: DrillScreen, offered: Sequence[Widget]) -> list[Widget | None]:
    again = _small("Try again", screen.try_again, action="drill.again")
    solution = _small("Solution", screen.show_solution, action="drill.solution")
    leave = _small("Leave", screen.close, grow=0)
    if screen.report:
        sandbox = _small("Open in the sandbox", screen.open_sandbox, action="drill.sandbox")
        words = "Next drill" if screen.following() else "Finish"
        onward = _main(words, screen.go_on, icon="arrow-right", action="confirm", kind="primary")
        return [onward, Row(again, solution, gap=6), Row(sandbox, leave, gap=6)]
    nudge = _small("Nudge", screen.nudge, action="drill.nudge")
    if not screen.drill.nudge:
        nudge.disabled = "This drill has no nudge."
    undo = _small("Undo", screen.undo, action="undo")
    if not screen.can_undo:
        undo.disabled = "There is nothing to take back."
    skip = _small("Next", screen.go_on, grow=0, tooltip="Leave this drill for another time.")
    return [
        *_for_the_decision(screen, offered),
        Row(nudge, solution, gap=6),
        Row(undo, skip if screen.following() else None, leave, gap=6),
    ]


def _for_the_decision(screen: DrillScreen, offered: Sequence[Widget]) -> list[Widget | None]:
    decision = screen.decision
    if screen.playing:
        return [_main("Skip", screen.skip, icon="skip-next", action="table.go")]
    if picking := screen.picking:
        if not (picking.picks or picking.takes_one):
            # It has no key, so that a second press of Enter is not taken for an answer.
            return [_main("None of them", screen.check, icon="check")]
        check = _main("Check", screen.check, icon="check", action="table.go", kind="primary")
        if not picking.picks:
            check.disabled = "Choose an answer first."
        return [check]
    if decision is None:
        return []
    decline = decision.decline
    left = [each for each in decision.options if each != decline and not screen.table.handles(each)]
    main = next((each for each in offered if each.action == "table.go"), None)
    if main is None and decline:
        press = partial(screen.choose, decline)
        main = _Decline(str(decline), press, action="table.go", height=44, name="decline")
    others = [each for each in offered if each is not main]
    return [option_buttons(left, screen.choose) if left else None, *others, main]
