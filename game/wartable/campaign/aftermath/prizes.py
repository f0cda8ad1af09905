"""What each scenario pays. The figures are from the 2018 revisions, which had no Turf."""

from collections import Counter
from collections.abc import Callable, Sequence
from typing import NamedTuple

from wartable.campaign.findings import Findings
from wartable.campaign.questions import AMMO_CASKETS, LOOT_CASKETS
from wartable.campaign.report import LEFT
from wartable.engine.requests import Die
from wartable.engine.words import counted
from wartable.underhive.dice import D3, D6

CLEAR_WIN = 3
"""The lead in points that wins Turf: a stand-in."""


class Purse(NamedTuple):
    """A roll for credits."""

    dice: int
    die: Die
    times: int

    def __str__(self) -> str:
        return f"{self.dice if self.dice > 1 else ''}{self.die.name.upper()}×{self.times}"

    def each_of(self, number: int) -> "Purse":
        return self._replace(dice=self.dice * number)


D3_5, D6_5, D3_10, D6_10 = Purse(1, D3, 5), Purse(1, D6, 5), Purse(1, D3, 10), Purse(1, D6, 10)
TWO_D6_10 = Purse(2, D6, 10)


class Pay(NamedTuple):
    gang: int
    purse: Purse
    why: str
    looted: bool = False
    """Whether it comes out of the other gang's Stash."""


class Renown(NamedTuple):
    """A change of Reputation."""

    gang: int
    amount: int
    why: str
    rule: str = ""
    """Where it is not the scenario's."""


class Glory(NamedTuple):
    """XP. With no `fighter` it is the Leader's, and with no `xp` it is D3."""

    gang: int
    why: str
    fighter: int | None = None
    xp: int | None = 1


class Ground(NamedTuple):
    """A change of Turf Size."""

    gang: int
    amount: int
    why: str
    stolen: bool = False


Prize = Pay | Renown | Glory | Ground


class Terms(NamedTuple):
    prizes: Callable[[Findings], Sequence[Prize]]
    credits: str
    xp: str
    reputation: str
    turf: str = ""
    first_meeting: bool = True
    bottling: bool = True


def _by_result(win: Purse, loss: Purse, draw: Purse, *, turf: bool = False) -> Terms:
    def prizes(found: Findings) -> list[Prize]:
        if (winner := found.report.winner) is None:
            return [Pay(each, draw, "a draw") for each in found.meeting.gangs]
        loser = found.meeting.rival(winner)
        won: list[Prize] = [Pay(winner, win, "winning"), Pay(loser, loss, "losing")]
        won += [Glory(winner, "leading the winners"), Renown(winner, 2, "winning")]
        lead = found.report.crew(winner).points - found.report.crew(loser).points
        if turf and lead >= CLEAR_WIN:
            won.append(Ground(winner, 1, f"winning by {lead} points"))
        return won

    return Terms(
        prizes,
        f"{win} for a win, {loss} for a loss and {draw} each for a draw.",
        "1 for the winning Leader.",
        "+2 for the winner.",
        f"a gang that wins by {CLEAR_WIN} points or more gains 1." if turf else "",
    )


def _winner(found: Findings) -> list[Prize]:
    return [] if found.report.winner is None else [Renown(found.report.winner, 2, "winning")]


def _last_leader(found: Findings) -> list[Prize]:
    alone = filter(found.is_alone, found.meeting.gangs)
    return [Glory(each, "leading the last gang on the table") for each in alone]


def _defiler(found: Findings, gang: int, named: tuple[int, ...]) -> list[Prize]:
    """A relic that is given up counts as defiled by the Leader."""
    if named or found.conceded(found.meeting.rival(gang)):
        return [Glory(gang, "defiling the relic", named[0] if named else None, None)]
    return []


def _forgotten_riches(found: Findings) -> list[Prize]:
    prizes = _winner(found)
    for gang in found.meeting.gangs:
        secured = found.secured(gang)
        prizes.append(Pay(gang, D6_10.each_of(secured), f"{counted(secured, 'casket')} secured"))
        if sum(found.own(gang, "renown")) > sum(found.own(found.meeting.rival(gang), "renown")):
            prizes.append(Glory(gang, "leading the gang with more renown"))
    return prizes


def _sneak_attack(found: Findings) -> list[Prize]:
    attacker, defender = found.attacker, found.defender
    if not found.defiled(defender):
        why = "the relic left intact"
        return [Pay(attacker, D3_10, why), Pay(defender, D6_10, why), *_last_leader(found)]
    why = "the relic defiled"
    return [
        *(Pay(attacker, D6_10, why), Pay(defender, D3_10, why)),
        *_defiler(found, attacker, found.report.fact("defiler")),
        *_last_leader(found),
        *(Renown(attacker, 2, why), Renown(defender, -2, why)),
    ]


def _smash_and_grab(found: Findings) -> list[Prize]:
    attacker, defender, opened = found.attacker, found.defender, found.opened
    why, shut = f"{counted(opened, 'ammo casket')} opened", AMMO_CASKETS - opened
    return [
        Pay(attacker, D6_10.each_of(opened), why),
        Pay(defender, TWO_D6_10.each_of(shut), f"{counted(shut, 'ammo casket')} still shut"),
        *([Glory(attacker, why)] if opened >= 2 else []),
        *(Renown(attacker, opened, why), Renown(defender, -opened, why)),
        Renown(attacker, -sum(found.report.fact("trap")), "opening the trapped casket"),
    ]


def _looters(found: Findings) -> list[Prize]:
    attacker, defender, claimed = found.attacker, found.defender, found.claimed
    why, kept = f"{counted(claimed, 'casket')} claimed", LOOT_CASKETS - claimed
    return [
        Pay(attacker, D3_10.each_of(claimed), why, looted=True),
        *([Glory(attacker, why)] if claimed >= 2 else []),
        Renown(attacker, claimed or -2, why),
        Renown(defender, kept or -2, f"{counted(kept, 'casket')} kept"),
    ]


def _ambush(found: Findings) -> list[Prize]:
    escaped, winner = found.ended(found.defender, LEFT), found.report.winner
    prizes: list[Prize] = [Glory(found.defender, "escaping the ambush", each) for each in escaped]
    if not escaped:
        prizes.append(Glory(found.attacker, "letting nobody escape"))
    if winner is not None:
        prizes.append(Renown(winner, 1 if winner == found.attacker else 2, "winning"))
    return prizes


def _border_dispute(found: Findings) -> list[Prize]:
    prizes: list[Prize] = []
    for gang in found.meeting.gangs:
        rival = found.meeting.rival(gang)
        if not found.defiled(gang):
            prizes.append(Pay(gang, D6_10, "their relic intact"))
            continue
        prizes += [Pay(gang, D3_10, "their relic defiled")]
        prizes += _defiler(found, rival, found.own(gang, "defiler"))
        if not found.defiled(rival):
            prizes.append(Renown(rival, 2, "defiling a relic and keeping their own"))
            prizes.append(Renown(gang, -2, "having the only relic defiled"))
    if found.report.winner is not None:
        prizes.append(Ground(found.report.winner, 1, "winning the Border Dispute", stolen=True))
    return [*prizes, *_last_leader(found)]


def _sabotage(found: Findings) -> list[Prize]:
    attacker, defender, fact = found.attacker, found.defender, found.report.fact
    wounds = Counter(fact("wounders")).items()
    prizes: list[Prize] = [Glory(attacker, "wounding the target", *each) for each in wounds]
    if not found.destroyed:
        return [Pay(defender, D6_10, "the target still standing"), *prizes]
    why = "the target destroyed"
    prizes += [Glory(attacker, "finishing the target off", each) for each in fact("finisher")]
    if fact("finisher") or not found.conceded(defender):
        prizes.append(Glory(attacker, why))
    prizes += [Renown(attacker, 3, why), Renown(defender, -1, why), Ground(defender, -1, why)]
    return [Pay(attacker, D6_10, why), *prizes]


def _rescue_mission(found: Findings) -> list[Prize]:
    attacker, freed = found.attacker, len(found.freed)
    why = f"{counted(freed, 'captive')} freed"
    return [
        *(
            Glory(attacker, "freeing a captive", each, None)
            for each in found.report.fact("liberators")
        ),
        *(Glory(attacker, "escaping from captivity", each) for each in found.escaped),
        *([Glory(attacker, "leading the rescue")] if found.report.winner == attacker else []),
        *(Renown(attacker, 2 * freed, why), Renown(found.defender, -freed, why)),
    ]


_RELIC_XP = "D3 for defiling a relic, and 1 for the Leader of the last gang on the table."

TERMS = {
    "tunnel-skirmish": _by_result(TWO_D6_10, D3_5, D6_10, turf=True),
    "the-trap": _by_result(D6_10, D3_5, D3_10),
    "forgotten-riches": Terms(
        _forgotten_riches,
        "D6×10 for each casket secured.",
        "1 for the Leader of the gang with more renown.",
        "+2 for the winner.",
    ),
    "the-marauders": _by_result(D6_10, D3_5, D3_10),
    "sneak-attack": Terms(
        _sneak_attack,
        "D6×10 for the attacker if the relic is defiled, or else for the defender. The other gang "
        "gets D3×10.",
        _RELIC_XP,
        "if the relic is defiled, +2 for the attacker and -2 for the defender.",
    ),
    "smash-and-grab": Terms(
        _smash_and_grab,
        "D6×10 to the attacker for each ammo casket opened, and 2D6×10 to the defender for each "
        "one still shut.",
        "1 for the attacking Leader if two or more ammo caskets are opened.",
        "for each ammo casket opened, +1 for the attacker and −1 for the defender. Opening the "
        "trapped casket is −1 for the attacker.",
    ),
    "stand-off": _by_result(D6_10, D3_5, D6_5, turf=True),
    "looters": Terms(
        _looters,
        "D3×10 to the attacker for each casket claimed, out of the defender's Stash and no more "
        "than it holds.",
        "1 for the attacking Leader if two or more caskets are claimed.",
        "+1 for the attacker for each casket claimed, and +1 for the defender for each one kept. "
        "A gang with none takes -2.",
        bottling=False,
    ),
    "ambush": Terms(
        _ambush,
        "none.",
        "1 for each defender that escapes. If none does, 1 for the attacking Leader.",
        "+1 if the attacker wins, or +2 if the defender does.",
        first_meeting=False,
    ),
    "border-dispute": Terms(
        _border_dispute,
        "D6×10 for a gang whose relic is intact, or D3×10 if it is defiled.",
        _RELIC_XP,
        "if only one relic is defiled, -2 for its owner and +2 for the other gang.",
        "the winner steals 1.",
    ),
    "sabotage": Terms(
        _sabotage,
        "D6×10 for the attacker if the target is destroyed, or else for the defender.",
        "1 for each Wound on the target and 1 for finishing it. If it is destroyed, 1 for the "
        "attacking Leader.",
        "if the target is destroyed, +3 for the attacker and −1 for the defender.",
        "if the target is destroyed, the defender loses 1.",
    ),
    "rescue-mission": Terms(
        _rescue_mission,
        "none.",
        "D3 for freeing a captive, 1 for a captive that gets away, and 1 for the attacking Leader "
        "for a win.",
        "for each captive freed, +2 for the attacker and −1 for the defender.",
        first_meeting=False,
    ),
}


def rewards_in_words(scenario: str) -> list[str]:
    """A line each for credits, XP, Reputation and Turf."""
    terms = TERMS[scenario]
    reputation = terms.reputation
    reputation += " +1 each the first time that two gangs fight." if terms.first_meeting else ""
    reputation += " −1 for bottling out." if terms.bottling else ""
    return [
        f"Credits: {terms.credits}",
        f"XP: 1 for each fighter that takes part. {terms.xp}",
        f"Reputation: {reputation}",
        f"Turf (a stand-in): {terms.turf or 'none.'}",
    ]
