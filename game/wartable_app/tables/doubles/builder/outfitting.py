"""The choices for one unit of the army: size, attachment, enhancement, Warlord and wargear."""

from collections import Counter
from collections.abc import Callable

from wartable.doubles.lists import building, limits, outfits, rosters
from wartable.doubles.lists.limits import Fault
from wartable.doubles.lists.outfits import Refit
from wartable.doubles.lists.rosters import Entry, Roster
from wartable.doubles.lists.sheets import Codex, Gear
from wartable.engine.words import counted, signed
from wartable_app.art import palette, panels, text
from wartable_app.tables.building.parts import PROSE, notice
from wartable_app.tables.doubles.builder import parts
from wartable_app.widgets import (
    Caption,
    Column,
    Dropdown,
    Label,
    Panel,
    Row,
    RuleLink,
    Text,
    Toggle,
    Widget,
)

_NONE = -1


class Outfitting(Column):
    def __init__(
        self, codex: Codex, roster: Roster, place: int, apply: Callable[[Roster], None]
    ) -> None:
        super().__init__(gap=6)
        self._codex, self._roster, self._place, self._apply = codex, roster, place, apply
        self._entry = roster.entries[place]
        self._sheet = codex.sheets[self._entry.sheet]
        doubts = (each for each in limits.doubts(codex, roster) if each.unit == place)
        self.set(
            self._size(),
            self._attachment(),
            self._enhancement(),
            self._warlord(),
            Caption("Wargear"),
            *map(self._group, range(len(self._entry.groups))),
            *(notice(each.reason, each.rule, "help-circle", palette.GOLD) for each in doubts),
        )

    def _become(self, entry: Entry) -> None:
        self._apply(building.replaced(self._roster, self._place, entry))

    def _change(self, closed: Fault | None, **fields: object) -> None:
        """A refused choice leaves the army as it was."""
        if closed:
            self.app.refuse(closed.reason, closed.rule)
        self._apply(
            self._roster if closed else building.changed(self._roster, self._place, **fields)
        )

    def _size(self) -> Widget | None:
        sheet, entry = self._sheet, self._entry
        sizes = sorted({*outfits.sizes(sheet), entry.size})
        if len(sizes) == 1:
            return None
        copy = sum(each.sheet == sheet.id for each in self._roster.entries[: self._place + 1])
        names = {
            size: f"{counted(size, 'model')}: {rosters.base_price(sheet, size, copy):,} points"
            for size in sizes
        }

        def resize(size: int) -> None:
            self._become(outfits.resized(sheet, entry, size))

        choice = Dropdown(names, entry.size, resize, name="models", grow=1)
        return _field("Size", choice, "doubles.muster.units")

    def _attachment(self) -> Widget | None:
        codex, roster, joins = self._codex, self._roster, self._entry.joins
        if not self._sheet.attaches and joins is None:
            return None
        closed = dict(building.bodyguards(codex, roster, self._place))
        places = closed if joins is None else {joins: None} | closed
        names = {_NONE: "On its own" if places else "None of the units that it joins is here yet"}
        names |= {
            at: parts.unit_name(codex, roster, at) + " (not allowed)" * bool(fault)
            for at, fault in places.items()
        }

        def attach(to: int) -> None:
            self._change(closed.get(to), joins=None if to == _NONE else to)

        choice = Dropdown(names, _NONE if joins is None else joins, attach, name="joins", grow=1)
        return _field("Attached to", choice, "doubles.muster.attachments")

    def _enhancement(self) -> Widget | None:
        offered = building.enhancements(self._codex, self._roster, self._place)
        taken = rosters.enhancement_of(self._codex, self._entry)
        if "epic hero" in self._sheet.keywords:
            offered = []
        elif "character" not in self._sheet.keywords:
            offered = [each for each in offered if not each[0].for_character]
        if taken and taken not in (each for each, _ in offered):
            offered.append((taken, None))
        if not offered:
            return None
        closed = {each.id: fault for each, fault in offered}
        names = {"": "None"} | {
            each.id: f"{each.ability.name}: {'not allowed' if fault else f'{each.points} points'}"
            for each, fault in offered
        }

        def enhance(id_: str) -> None:
            self._change(closed.get(id_), enhancement=id_)

        choice = Dropdown(names, self._entry.enhancement, enhance, name="enhancement", grow=1)
        return _field("Enhancement", choice, "doubles.core.enhancements")

    def _warlord(self) -> Widget | None:
        if not (building.may_lead(self._sheet) or self._entry.warlord):
            return None

        def crown(wanted: bool) -> None:
            self._apply(building.with_warlord(self._roster, self._place if wanted else None))

        switch = Toggle("Put forward for the team", self._entry.warlord, crown, name="warlord")
        return _field("Warlord", Row(switch, grow=1), "event.roster.warlord")

    def _group(self, index: int) -> Widget:
        group = self._entry.groups[index]
        words = Column(
            Label(f"{group.models} × {group.role}", text.STRONG, may_shorten=True),
            Text(_carried(group.gear), PROSE),
            grow=1,
        )
        refits = outfits.refits(self._sheet, self._entry, index)
        changes = {(each, 1): _priced(each, 1) for each in refits}
        for each in refits if group.models > 1 else ():
            whole = outfits.refitted(self._sheet, self._entry, index, each.gear, group.models)
            if not outfits.doubts(self._sheet, whole):
                changes[each, group.models] = f"All {group.models}: {_priced(each, group.models)}"

        def refit(change: tuple[Refit, int]) -> None:
            self._become(
                outfits.refitted(self._sheet, self._entry, index, change[0].gear, change[1])
            )

        title = "Change one" if group.models > 1 else "Change"
        menu = _Menu(title, changes, refit, f"wargear {index}") if changes else None
        return Panel(Row(words, menu, gap=10, align="centre"), look=panels.INSET, padding=(8, 4))


class _Menu(Dropdown[tuple[Refit, int]]):
    """Changes to make, of which none is ever the chosen one."""

    def __init__(
        self,
        title: str,
        changes: dict[tuple[Refit, int], str],
        pick: Callable[[tuple[Refit, int]], None],
        name: str,
    ) -> None:
        super().__init__(changes, (Refit("", (), 0), 0), pick, name=name, width=150)
        self._title = title

    @property
    def wording(self) -> str:
        return self._title


def _carried(gear: Gear) -> str:
    """Without an "and", since many items have one in their name."""
    counts = Counter(gear).items()
    return ", ".join(f"{n} × {name}" if n > 1 else name for name, n in counts) or "No wargear"


def _priced(refit: Refit, models: int) -> str:
    return refit.label + f" ({signed(refit.points * models)} points)" * bool(refit.points)


def _field(title: str, control: Widget, rule: str) -> Widget:
    name = Label(title, text.NOTE, width=110)
    return Row(name, control, RuleLink(rule, "Rule"), gap=10, align="centre")
