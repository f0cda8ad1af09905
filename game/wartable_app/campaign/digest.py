"""A battle in a few lines: who won, and what each gang gained and lost by it."""

from collections import Counter
from collections.abc import Iterator, Sequence

from wartable.campaign import changes, fighter_changes, telling
from wartable.campaign.books import Books, Fate, Meeting, Role
from wartable.campaign.ledger import Change, Entry
from wartable.campaign.report import BY_BOTS, BY_HAND, FORFEIT, ON_SCREEN, OUT, Report
from wartable.engine.words import counted, signed
from wartable_app.art import palette, panels, text
from wartable_app.campaign import parts
from wartable_app.campaign.entries import change_label, worth_telling
from wartable_app.campaign.sitting import Sitting
from wartable_app.widgets import Column, Dialog, Flow, Icon, Label, Panel, Row, Stack, Widget

WAYS = {
    ON_SCREEN: "Played on screen",
    BY_BOTS: "Played by bots",
    BY_HAND: "Entered by hand",
    FORFEIT: "Forfeited",
}
_GRAVE = (Fate.DEAD, Fate.SOLD, Fate.RETIRED)
_NEWSWORTHY = (
    *(changes.Reported, changes.Claimed, changes.Ceded, changes.Turf, changes.Placed),
    *(fighter_changes.Held, fighter_changes.Promoted),
)


def is_news(entry: Entry) -> bool:
    enrols = any(isinstance(each, changes.Enrolled) for each in entry.changes)
    return (
        bool(entry.cause)
        and not enrols
        and any(
            isinstance(each, _NEWSWORTHY)
            or (isinstance(each, fighter_changes.Fated) and each.fate in _GRAVE)
            for each in entry.changes
        )
    )


def side(books: Books, gang: int, won: bool) -> Widget:
    trophy = Icon("trophy", 16, palette.GOLD, tooltip="The winner") if won else None
    return Row(parts.gang_name(books, gang), trophy, gap=8, align="centre")


def verdict(books: Books, meeting: Meeting) -> str:
    assert meeting.report is not None
    winner = meeting.report.winner
    return "A draw" if winner is None else f"{books.gangs[winner].name} won"


def headline(books: Books, report: Report) -> str:
    """It does not wait for the report to be in the books."""
    gangs = sorted(books.meetings[report.meeting].gangs, key=lambda each: each != report.winner)
    one, other = (books.gangs[each].name for each in gangs)
    return f"{one} {'drew with' if report.winner is None else 'beat'} {other}"


def setting(sitting: Sitting, meeting: Meeting) -> str:
    """The scenario, and the score if it has one."""
    report, scenario = meeting.report, sitting.lists.catalogue.scenarios.get(meeting.scenario)
    if report is None or scenario is None or report.way == FORFEIT:
        return "By forfeit"
    points = [each.points for each in report.crews]
    return scenario.name + f", {points[0]} to {points[1]}" * any(points)


def entries_of(sitting: Sitting, meeting: int) -> list[Entry]:
    """From its pre-battle sequence to its report."""
    return [e for e in sitting.campaign.ledger if e.cause and e.step.meeting == meeting]


def _fortunes(books: Books, gang: int, made: Sequence[Change]) -> Iterator[tuple[str, str]]:
    """Whose each is, if it is a fighter's, and what befell."""
    sums: Counter[str] = Counter()
    events: dict[tuple[str, str], None] = {}
    for change in made:
        fighter = books.fighters[n] if (n := getattr(change, "fighter", None)) is not None else None
        if fighter is None and getattr(change, "gang", None) == gang:
            match change:
                case changes.Credits(_, amount):
                    sums["credits" if amount > 0 else "spent"] += amount
                case changes.Reputation(_, amount):
                    sums["Reputation"] += amount
                case changes.Turf(_, amount):
                    sums["Turf"] += amount
                case changes.Claimed(_, kind):
                    events["", f"+ {telling.territory_name(kind)}"] = None
        if isinstance(change, changes.Ceded) and gang in (change.gang, change.to):
            name = telling.territory_name(books.territories[change.territory].kind)
            events["", f"{'+' if change.to == gang else '−'} {name}"] = None
        if fighter and fighter.gang == gang and (words := _befell(change)):
            events[fighter.name, words] = None
    for what in ("Reputation", "Turf", "credits"):
        if sums[what]:
            yield "", f"{signed(sums[what])} {what}"
    if sums["spent"]:
        yield "", f"{-sums['spent']} spent"
    yield from (each for each in events if not each[0])
    for name in dict.fromkeys(whose for whose, _ in events if whose):
        yield name, ", ".join(what for whose, what in events if whose == name)


def _befell(change: Change) -> str:
    match change:
        case fighter_changes.Joined(role=role):
            return "hired" * (role is not Role.HIRED_GUN)
        case fighter_changes.Fated(_, fate) if fate in _GRAVE:
            return fate.value
        case fighter_changes.Fated(_, Fate.KILLED):
            return Fate.DEAD.value
        case fighter_changes.Fated(_, Fate.CRITICAL):
            return "Critical Injury"
        case fighter_changes.Held(_, captor, False):
            return "freed" if captor is None else "captured"
        case fighter_changes.Scarred(_, injury, False):
            return injury
        case fighter_changes.Promoted(_, role):
            return f"now a {role.value.title()}"
    return ""


def summary(sitting: Sitting, meeting: Meeting, entries: Sequence[Entry] | None = None) -> Widget:
    """Of `entries`, or else of all that happened before and after the battle."""
    books, report = sitting.books, meeting.report
    assert report is not None
    entries = entries_of(sitting, meeting.id) if entries is None else entries
    made = [change for entry in entries for change in worth_telling(entry)]

    def line(gang: int) -> Widget:
        crew = report.crew(gang)
        out = sum(each.end == OUT for each in crew.fighters)
        losses = f"{counted(len(crew.fighters), 'fighter')}, {out} Out of Action"
        losses += ", bottled" * (crew.bottled or crew.conceded)
        who = Column(
            side(books, gang, gang == report.winner),
            Label(losses, text.SMALL, may_shorten=True) if crew.fighters else None,
        )
        labels = [change_label(what, whose) for whose, what in _fortunes(books, gang, made)]
        spoils = Flow(*(labels or [Label("No change", text.NOTE)]), gap=10, grow=1)
        return Row(Stack(who, width=270, anchor="top"), spoils, gap=12)

    heading = Row(
        Label(verdict(books, meeting), text.TITLE, may_shorten=True, grow=1),
        Label(setting(sitting, meeting), text.NOTE.coloured(palette.LINK)),
        gap=12,
    )
    return Panel(heading, *map(line, meeting.gangs), look=panels.INSET, padding=(14, 10))


def digest(sitting: Sitting, meetings: Sequence[int]) -> Dialog:
    fought = (summary(sitting, sitting.books.meetings[each]) for each in meetings)
    return Dialog(sitting.app, "News from the tunnels", Column(*fought, gap=8), width=940)
