"""Plausible results of battles that nobody plays, for building a long campaign quickly."""

from random import Random

from wartable.campaign.books import Meeting, Role
from wartable.campaign.driver import Campaign
from wartable.campaign.fighting.by_hand import deeds_of
from wartable.campaign.findings import winner_of
from wartable.campaign.report import FLED, INJURED, OUT, STANDING, Crew, Outcome, Report

_CREW = 6


def invented_report(campaign: Campaign, meeting: Meeting) -> Report:
    """As if entered by hand: one gang has the worst of it, and bottles out."""
    books, chooser = campaign.books, Random(f"{campaign.seed}/{meeting.id}")
    beaten = chooser.choice(meeting.gangs)
    ends = {}
    for gang in meeting.gangs:
        fit = [e.id for e in books.roster(gang) if e.available and e.role is not Role.HANGER_ON]
        fates = (OUT, OUT, OUT, INJURED, FLED, FLED) if gang == beaten else (OUT, *[STANDING] * 3)
        crew = chooser.sample(fit, min(_CREW, len(fit)))
        ends[gang] = {each: chooser.choice(fates) for each in crew}
    struck_by = {
        fighter: chooser.choice([*ends[meeting.rival(gang)]])
        for gang in meeting.gangs
        for fighter, end in ends[gang].items()
        if end == OUT
    }

    def outcome(fighter: int, end: str) -> Outcome:
        victims = [each for each, by in struck_by.items() if by == fighter]
        deeds = deeds_of(books, fighter, victims, int(chooser.random() < 0.1))
        return Outcome(fighter, end, int(end == OUT), (), struck_by.get(fighter), deeds)

    crews = tuple(
        Crew(
            gang,
            tuple(outcome(*each) for each in ends[gang].items()),
            points=[*ends[meeting.rival(gang)].values()].count(OUT),
            bottled=gang == beaten,
        )
        for gang in meeting.gangs
    )
    return Report(meeting.id, crews, winner_of(meeting, crews, ()))
