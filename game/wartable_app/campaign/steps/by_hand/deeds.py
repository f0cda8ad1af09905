"""The second page: what each fighter earned or used up."""

from collections.abc import Callable
from functools import partial

from wartable.campaign import telling
from wartable.campaign.books import Member
from wartable.campaign.fighting import by_hand
from wartable.engine.words import counted, listed
from wartable_app.art import palette, panels, text
from wartable_app.campaign import parts
from wartable_app.campaign.steps.by_hand.form import Form
from wartable_app.campaign.steps.by_hand.parts import gang_heading, gang_panel, who
from wartable_app.tables.parts import stepper
from wartable_app.widgets import (
    Column,
    Flow,
    Label,
    Panel,
    Row,
    RuleLink,
    Text,
    Toggle,
    Widget,
)

_MOST_XP = 20


class DeedsPage(Column):
    def __init__(self, form: Form, changed: Callable[[], None]) -> None:
        self._form, self._changed = form, changed
        advice = Row(
            Text(
                "Enemies taken out are already counted, and the scenario's own XP comes with its "
                "rewards. Add rallies, any other XP (a Mentor's, say) and gear that was used up.",
                parts.PROSE,
                grow=1,
            ),
            RuleLink("campaign.xp.take-out"),
            RuleLink("campaign.xp.rally"),
            gap=12,
        )
        gangs = (
            gang_panel(gang_heading(form, gang), [self._row(each) for each in form.crew(gang)])
            for gang in form.rosters
        )
        super().__init__(advice, Row(*gangs, gap=12, grow=1), gap=8)

    def _row(self, member: Member) -> Widget:
        form, line = self._form, self._form.line(member.id)
        lists, books = form.sitting.lists, form.sitting.books
        earned = Label("", text.STRONG, align="right", width=58, name=f"xp {member.id}")

        def show() -> None:
            deeds = form.deeds(member.id)
            earned.text = f"+{sum(each.xp for each in deeds)} XP" if deeds else "No XP"
            earned.style = text.STRONG.coloured(palette.GREEN if deeds else palette.FAINT)
            earned.tooltip = "\n".join(f"+{each.xp}: {each.cause}" for each in deeds)

        def count(what: str, number: int) -> None:
            setattr(line, what, number)
            show()
            self._changed()

        show()
        counters: list[Widget] = []
        for what in ("rallies", "other") if by_hand.earns_xp(member) else ():
            number = getattr(line, what)
            counters += [
                Label(what.capitalize(), text.SMALL),
                stepper(number, 0, _MOST_XP, partial(count, what), f"{what} {member.id}"),
            ]
        victims = [books.fighters[each].name for each in form.victims(member.id)]
        about = f"took out {listed(victims)}" if len(victims) < 3 else ""
        about = (about or f"took out {counted(len(victims), 'enemy', 'enemies')}") * bool(victims)
        toggles = [
            Toggle(
                f"{telling.ware_name(lists, item.ware)}: used up",
                item.id in line.spent,
                partial(self._spend, line.spent, item.id),
                name=f"spent {item.id}",
            )
            for item in by_hand.spendable(lists, books, member.id)
        ]
        return Panel(
            Row(*who(form, member, about), *counters, earned, gap=8, align="centre"),
            Flow(*toggles, gap=12, padding=(46, 0, 0, 4)) if toggles else None,
            look=panels.INSET,
            padding=(6, 2, 10, 2),
            gap=2,
        )

    def _spend(self, spent: list[int], item: int, used: bool) -> None:
        spent[:] = [each for each in spent if each != item] + [item] * used
        self._changed()
