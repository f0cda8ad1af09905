"""The tray in which each weapon is given its profile, its models and its target."""

from collections.abc import Callable
from functools import partial

from wartable_app.art import palette, panels, text
from wartable_app.tables.doubles.loadout import Line, Loadout
from wartable_app.widgets import (
    Button,
    Caption,
    Column,
    Dropdown,
    Label,
    Panel,
    Row,
    Scroll,
    Widget,
)


class WeaponTray(Panel):
    """The lit line is the one that a click on the table changes."""

    def __init__(self, loadout: Loadout, changed: Callable[[], object]) -> None:
        self.loadout, self._tell = loadout, changed
        self.lit = loadout.lines[0]
        self._rows = Column(gap=2)
        super().__init__(
            Caption("Weapons, in the order rolled"),
            Scroll(self._rows, max_height=250),
            look=panels.FLOATING,
            padding=8,
            gap=4,
            width=560,
            name="weapons",
        )
        self._rows.set(*map(self._row, loadout.lines))

    def light(self, line: Line) -> None:
        """Call it after any change to the loadout."""
        lines = self.loadout.lines
        self.lit = line if line in lines else lines[0]
        self._rows.set(*map(self._row, lines))
        self._tell()

    def _row(self, line: Line) -> Widget:
        loadout, reach, place = self.loadout, self.loadout.reach, self.loadout.lines.index(line)
        targets = {each.id: each.name for each in loadout.targets(line)}
        idle = {"": "Not used" if targets else "No target"}
        aim = partial(self._do, loadout.aim, line)
        target = Dropdown(
            targets | idle, line.target * (line.target in targets), aim, width=240, height=32
        )
        target.name = f"aim {place}"
        split = Button(
            "", partial(self._split, line), icon="call-split", size=12, name=f"split {place}"
        )
        split.tooltip = "Give one model, or one of a model’s attacks or guns, a line of its own."
        first = Button(
            "", partial(self._do, loadout.put_first, line), icon="arrow-collapse-up", size=12
        )
        first.name, first.tooltip = f"first {place}", "Roll this one first."
        profiles = {each: line.weapon.profiles[each].name for each in reach.profiles(line.weapon)}
        change = partial(self._do, loadout.set_profile, line)
        profile = Dropdown(profiles, line.profile, change, height=30, name=f"profile {place}")
        words = Column(
            Label(line.weapon.name, text.Style(15, face="semibold"), may_shorten=True),
            self._who(line),
            profile if len(profiles) > 1 else None,
            grow=1,
        )
        return Panel(
            Row(words, target, split, first, gap=4, align="centre"),
            look=panels.SELECTED if line is self.lit else panels.BARE,
            on_click=partial(self.light, line),
            padding=(8, 2, 3, 3),
            name=f"line {place}",
        )

    def _who(self, line: Line) -> Widget:
        reach, aim = self.loadout.reach, self.loadout.aims.get(line)
        words = f"{len(aim.models) if aim else 0} of {len(line.models)}"
        if line.number:
            words = f"{line.number} of its {'attacks' if reach.melee else 'guns'}"
        if line.passenger:
            words += f", lent by {reach.battle.unit[line.passenger].name}"
        return Label(
            words, text.SMALL.coloured(palette.GOLD if aim else palette.MUTED), may_shorten=True
        )

    def _do(self, change: Callable[..., object], line: Line, *to: object) -> None:
        change(line, *to)
        self.light(line)

    def _split(self, line: Line) -> None:
        if other := self.loadout.split(line):
            self.light(other)
        else:
            self.app.toast("That line cannot be split any further.")
