"""Reads a finished battle as a report. All that it needs to know of the battle is in its save."""

from wartable.campaign.books import ON_ROSTER, Books, Meeting
from wartable.campaign.fighting.facts import facts_of
from wartable.campaign.fighting.line_up import caches_of
from wartable.campaign.report import FLED, INJURED, LEFT, OUT, STANDING, Crew, Deed, Outcome, Report
from wartable.engine.game import Game
from wartable.underhive import RULESET
from wartable.underhive.battle import Battle
from wartable.underhive.state import SEATS, Fighter, Phase, Place, Posture

_GONE = {Place.OUT: OUT, Place.FLED: FLED, Place.LEFT: LEFT}
_ABSENT = (Place.HOME,)


def is_battle_of(game: Game, meeting: Meeting) -> bool:
    if game.ruleset is not RULESET or not game.battle.campaign:
        return False
    backings = [game.battle.backing(seat) for seat in SEATS]
    named = [(each.meeting, each.gang) for each in backings]
    same_gangs = named == [(meeting.id, gang) for gang in meeting.gangs]
    return same_gangs and bool(game.state.scenario == meeting.scenario)


def report_of(game: Game, books: Books, meeting: Meeting, way: str) -> Report:
    """Whatever a correction has taken from a gang since the battle began is left out.

    Raises ValueError if the game is unfinished, or is some other battle.
    """
    if not is_battle_of(game, meeting):
        raise ValueError("that game is not this meeting's battle")
    if game.result is None:
        raise ValueError("the battle is not over")
    battle: Battle = game.battle
    ids = {
        each.id: member
        for each in battle.fighters
        if _still_serves(books, member := battle.card(each).member, meeting.gangs[each.seat])
        and member is not None
    }
    crews = tuple([_crew(battle, books, seat, meeting.gangs[seat], ids) for seat in SEATS])
    winner = meeting.gangs[game.result.winners[0]] if game.result.winners else None
    return Report(meeting.id, crews, winner, facts_of(battle, ids), way)


def _still_serves(books: Books, member: int | None, gang: int) -> bool:
    if member is None or not 0 <= member < len(books.fighters):
        return False
    return books.fighters[member].gang == gang and books.fighters[member].fate in ON_ROSTER


def _crew(battle: Battle, books: Books, seat: int, gang: int, ids: dict[str, int]) -> Crew:
    player = battle.players[seat]
    present = [each for each in battle.fighters if each.seat == seat and each.place not in _ABSENT]
    outcomes = [_outcome(battle, books, each, ids) for each in present if each.id in ids]
    caches = min(player.caches, len(caches_of(books, gang)))
    gave_up = battle.state.phase is Phase.ROUT and battle.state.turn == seat
    bottled = player.bottled and not gave_up
    return Crew(gang, tuple(outcomes), player.points, bottled, player.conceded, caches)


def _outcome(battle: Battle, books: Books, fighter: Fighter, ids: dict[str, int]) -> Outcome:
    member = ids[fighter.id]
    held = {each.id for each in books.gear(member)}
    # Of two alike, one is used up.
    supplies = {what: item for item, what in battle.card(fighter).supplies if item in held}
    end = _GONE.get(fighter.place, INJURED if fighter.posture is Posture.INJURED else STANDING)
    return Outcome(
        member,
        end,
        fighter.skulls,
        fighter.lasting,
        ids.get(fighter.taken_by),
        tuple([Deed(*each) for each in fighter.deeds]),
        tuple([item for what, item in supplies.items() if what in fighter.spent]),
    )
