"""The Arbitrator's correction: a form drawn from the table of what can be corrected."""

from wartable.campaign import telling
from wartable.campaign.arbitration.corrections import CORRECTIONS, LONGEST_REASON
from wartable.campaign.options import Correct
from wartable.engine.options import Option
from wartable_app.art import text
from wartable_app.campaign.hub.forms import Form, field
from wartable_app.campaign.sitting import Sitting
from wartable_app.widgets import Dropdown, Label, Text, TextEntry, Widget

_LONGEST_AMOUNT = 8


def _number(typed: str) -> int:
    """0, which is refused with the bounds, if it is no number."""
    try:
        return int(typed.replace("−", "-").replace(",", "").replace(" ", ""))
    except ValueError:
        return 0


class CorrectionDialog(Form):
    def __init__(self, sitting: Sitting, gang: int, fighter: int | None = None) -> None:
        about = "It goes in the ledger with your reason. Nothing already there is rewritten."
        rule = "campaign.structure.corrections"
        super().__init__(sitting, "The Arbitrator's correction", "Make it", about, rule)
        titles = {what: row.title for what, row in CORRECTIONS.items()}
        names = {each.id: each.name for each in sitting.books.gangs}
        self._what = Dropdown(titles, next(iter(titles)), self._lay_out_fields, name="what")
        self._gang = Dropdown(names, gang, self._lay_out_fields, name="gang")
        self._fighter, self._thing = fighter, ""
        self._typed = TextEntry("", self.review, name="thing")
        self._amount = TextEntry(
            "",
            self.review,
            placeholder="Such as 2 or -2",
            max_length=_LONGEST_AMOUNT,
            name="amount",
        )
        self._reason = TextEntry(
            "", self.review, placeholder="Why?", max_length=LONGEST_REASON, name="reason"
        )
        self._lay_out_fields()

    def answer(self) -> Option:
        row = CORRECTIONS[self._what.value]
        thing = self._thing if row.choices else self._typed.text
        return Correct(
            self._what.value,
            self._gang.value,
            self._reason.text,
            self._fighter if row.fighters else None,
            _number(self._amount.text) if row.amount else 0,
            thing if row.thing else "",
        )

    def _lay_out_fields(self, _: object = None) -> None:
        row = CORRECTIONS[self._what.value]
        self.fields.set(
            field("What", self._what),
            field("", Text(row.help, text.NOTE)),
            field("Gang", self._gang),
            self._fighter_field(),
            self._thing_field(),
            field(row.amount.label, self._amount) if row.amount else None,
            field("Reason", self._reason),
        )
        self.review()

    def _fighter_field(self) -> Widget | None:
        row, lists = CORRECTIONS[self._what.value], self.sitting.lists
        if row.fighters is None:
            return None
        names: dict[int | None, str] = {None: "The Stash"} if row.stash else {}
        for each in row.fighters(self.sitting.books, self._gang.value):
            names[each.id] = f"{each.name}, {telling.role_name(lists, each)}"
        if self._fighter not in names:
            self._fighter = next(iter(names), None)
        if not names:
            return field("Fighter", Label("There is none to choose.", text.NOTE))
        return field("Fighter", Dropdown(names, self._fighter, self._pick_fighter, name="fighter"))

    def _thing_field(self) -> Widget | None:
        row, sitting = CORRECTIONS[self._what.value], self.sitting
        if row.choices is None:
            return field(row.thing, self._typed) if row.thing else None
        fighter = self._fighter if row.fighters else None
        things = row.choices(sitting.lists, sitting.books, self._gang.value, fighter)
        if self._thing not in things:
            self._thing = next(iter(things), "")
        if not things:
            return field(row.thing, Label("There is none to choose.", text.NOTE))
        return field(row.thing, Dropdown(things, self._thing, self._pick_thing, name="thing"))

    def _pick_fighter(self, fighter: int | None) -> None:
        self._fighter = fighter
        self._lay_out_fields()

    def _pick_thing(self, thing: str) -> None:
        self._thing = thing
        self.review()

    def _send(self) -> None:
        if self.sitting.choose(self.answer()):
            entries = reversed(self.sitting.campaign.ledger)
            made = next(each for each in entries if each.rule.endswith(".corrections"))
            self.app.toast(f"{made.cause}.")
