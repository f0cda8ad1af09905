"""What a battle's report amounts to, and who won by the scenario's terms."""

from collections.abc import Sequence

from wartable.campaign.books import Meeting
from wartable.campaign.questions import (
    AMMO_CASKETS,
    LOOT_CASKETS,
    RICHES_CASKETS,
    Side,
    captives_of,
    gang_on,
)
from wartable.campaign.report import FLED, FORFEIT, LEFT, OUT, STANDING, Crew, Fact, Report


class Findings:
    """A report's facts, once conceding and forfeiting have had their effect."""

    def __init__(self, meeting: Meeting, report: Report) -> None:
        self.meeting, self.report = meeting, report
        self.attacker = gang_on(meeting, Side.ATTACKER)
        self.defender = meeting.rival(self.attacker)

    def conceded(self, gang: int) -> bool:
        """A forfeit counts."""
        forfeited = self.report.way == FORFEIT and self.report.winner != gang
        return forfeited or self.report.crew(gang).conceded

    def holds_the_field(self, gang: int) -> bool:
        """A captive that is still in chains holds nothing."""
        chained = set(captives_of(self.meeting)) - set(self.freed)
        crew = self.report.crew(gang).fighters
        standing = any(each.end == STANDING and each.fighter not in chained for each in crew)
        return standing and not self.conceded(gang)

    def is_alone(self, gang: int) -> bool:
        return self.holds_the_field(gang) and not self.holds_the_field(self.meeting.rival(gang))

    def ended(self, gang: int, *ends: str) -> list[int]:
        return [each.fighter for each in self.report.crew(gang).fighters if each.end in ends]

    def own(self, gang: int, name: str) -> tuple[int, ...]:
        """A fact that is asked of each gang in turn."""
        return self.report.fact(f"{'first' if gang == self.meeting.gangs[0] else 'second'}-{name}")

    def secured(self, gang: int) -> int:
        rival = self.meeting.rival(gang)
        if self.conceded(gang):
            return 0
        if self.report.way == FORFEIT:
            return RICHES_CASKETS
        abandoned = self.own(rival, "secured") if self.conceded(rival) else ()
        return sum(self.own(gang, "secured") + abandoned)

    def defiled(self, owner: int) -> bool:
        told = self.own(owner, "defiled") + self.report.fact("defiled")
        return bool(sum(told)) or self.conceded(owner)

    def _seized(self, name: str, everything: int) -> int:
        return everything if self.conceded(self.defender) else sum(self.report.fact(name))

    @property
    def opened(self) -> int:
        return self._seized("opened", AMMO_CASKETS)

    @property
    def claimed(self) -> int:
        return self._seized("claimed", LOOT_CASKETS)

    @property
    def destroyed(self) -> bool:
        return bool(self._seized("destroyed", 1))

    @property
    def freed(self) -> tuple[int, ...]:
        everyone = self.conceded(self.defender) and not self.conceded(self.attacker)
        return captives_of(self.meeting) if everyone else self.report.fact("freed")

    @property
    def escaped(self) -> tuple[int, ...]:
        return self.freed if self.conceded(self.defender) else self.report.fact("escaped")


def winner_of(meeting: Meeting, crews: Sequence[Crew], facts: Sequence[Fact]) -> int | None:
    """The gang that the scenario's terms give the battle to, or None for a draw.

    A crew that conceded without having bottled out gave up, which always loses.
    """
    found = Findings(meeting, Report(meeting.id, tuple(crews), None, tuple(facts)))
    scenario, attacker, defender = meeting.scenario, found.attacker, found.defender
    costly = scenario in ("forgotten-riches", "smash-and-grab", "border-dispute")
    losers = [
        each.gang
        for each in crews
        if each.conceded
        and (costly or not each.bottled or (scenario, each.gang) == ("ambush", defender))
    ]
    if losers:
        return meeting.rival(losers[0]) if len(losers) == 1 else None
    ours, theirs = (_merit(found, each) for each in (attacker, defender))
    return None if ours == theirs else attacker if ours > theirs else defender


def _merit(found: Findings, gang: int) -> int:
    """The gang with more of it wins. Where a side either meets its goal or not, 1 or 0."""
    attacker, defender, attacks = found.attacker, found.defender, gang == found.attacker
    match found.meeting.scenario:
        case "forgotten-riches":
            return found.secured(gang)
        case "sneak-attack":
            return found.defiled(defender) == attacks and found.holds_the_field(gang)
        case "smash-and-grab":
            return (2 * found.opened > AMMO_CASKETS) == attacks
        case "looters":
            return (2 * found.claimed > LOOT_CASKETS) == attacks
        case "ambush":
            return (len(found.ended(defender, OUT)) > len(found.ended(defender, LEFT))) == attacks
        case "border-dispute":
            return not found.defiled(gang) and found.holds_the_field(gang)
        case "sabotage" if attacks:
            crew = found.report.crew(attacker).fighters
            return found.destroyed and 2 * len(found.ended(attacker, OUT, FLED)) < len(crew)
        case "sabotage":
            return not found.destroyed
        case "rescue-mission" if attacks:
            return 0 < len(found.escaped) == len(captives_of(found.meeting))
        case "rescue-mission":
            return not found.escaped
    return found.report.crew(gang).points
