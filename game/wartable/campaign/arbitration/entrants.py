"""Who takes part: checking entrants, enrolling their gangs, and handing a gang over.

A player is known by name, and that name links a player's past gangs to the present one.
"""

from collections.abc import Sequence
from typing import NamedTuple

from wartable.campaign.arbitration import names
from wartable.campaign.books import Books, Gang, Season, Step, Task
from wartable.campaign.changes import Enrolled, Handed, Reputation, Turf
from wartable.campaign.content import Lists
from wartable.campaign.desk import Desk
from wartable.campaign.options import Enrol, Hand
from wartable.campaign.outfitting.wording import no
from wartable.engine.words import listed

FEWEST_GANGS, MOST_GANGS = 2, 16
BOTS = ("random", "easy", "standard", "hard")

_RULE = "structure.players"


class Entrant(NamedTuple):
    """Blank names are filled in."""

    house: str
    name: str = ""
    player: str = ""
    bot: str | None = None


def completed(
    lists: Lists, gangs: Sequence[Gang], entrants: Sequence[Entrant], start: int = 0
) -> list[Entrant]:
    """The entrants, tidied and named, as they would join `gangs`. Raises IllegalChoice."""
    tidied = [_tidied(lists, each) for each in entrants]
    titles, players = [each.name for each in gangs], [each.player for each in gangs]
    for each in tidied:
        _check_free(each.name, each.player, titles, players)
        titles.append(each.name)
        players.append(each.player)
    named = []
    for each in tidied:
        titles.append(each.name or gang_name(lists, each.house, titles, start))
        players.append(each.player or names.numbered("Bot" if each.bot else "Player", players))
        named.append(each._replace(name=titles[-1], player=players[-1]))
    return named


def gang_name(lists: Lists, house: str, taken: Sequence[str], start: int = 0) -> str:
    known = lists.catalogue.houses[house]
    return names.unused(known.gang_names or (f"{known.name} Gang",), taken, start)


def enrol(desk: Desk, entrant: Entrant, rule: str, parent: int | None = None) -> Step:
    """Add a gang, and give the step that founds it."""
    gang = len(desk.books.gangs)
    house = desk.lists.catalogue.houses[entrant.house].name
    origin = f"House {house}" if parent is None else f"the old {desk.books.gangs[parent].name}"
    desk.post(
        gang,
        rule,
        f"{entrant.player} enters {entrant.name}, of {origin}",
        Enrolled(entrant.name, entrant.house, entrant.player, entrant.bot, parent),
        Reputation(gang, 1),
        Turf(gang, 1),
        note="A gang starts with Reputation 1 and Turf Size 1.",
    )
    return Step(Task.FOUND, gang)


def newcomer(lists: Lists, books: Books, answer: Enrol) -> Entrant:
    """Raises IllegalChoice."""
    if books.season is not Season.DOWNTIME:
        raise no("next-war.new-gang", "Newcomers join during Downtime, between Turf Wars.")
    if sum(each.active for each in books.gangs) >= MOST_GANGS:
        raise no(_RULE, f"The campaign is full: a Turf War has room for {MOST_GANGS} gangs.")
    entrant = Entrant(answer.house, answer.name, answer.player, answer.bot)
    return completed(lists, books.gangs, [entrant])[0]


def gang_of(books: Books, gang: int, rule: str) -> Gang:
    """The gang that an answer names. Raises IllegalChoice."""
    if not 0 <= gang < len(books.gangs):
        raise no(rule, f"There is no gang number {gang}.")
    return books.gangs[gang]


def handovers(lists: Lists, books: Books, answer: Hand) -> list[Handed]:
    """The player's other gangs change hands too. A blank name is kept. Raises IllegalChoice."""
    gang = gang_of(books, answer.gang, _RULE)
    typed = _tidied(lists, Entrant(gang.house, answer.name, answer.player, answer.bot))
    name, player = typed.name or gang.name, typed.player or gang.player
    titles = [each.name for each in books.gangs if each is not gang]
    players = [each.player for each in books.gangs if each.player != gang.player]
    _check_free(name, player, titles, players)
    return [
        Handed(each.id, name if each is gang else each.name, player, typed.bot)
        for each in books.gangs
        if each.player == gang.player
    ]


def hand_over(desk: Desk, answer: Hand) -> None:
    gang, changes = desk.books.gangs[answer.gang], handovers(desk.lists, desk.books, answer)
    (new,) = (each for each in changes if each.gang == gang.id)
    news = [f"called {new.name}"] * (new.name != gang.name)
    if (new.player, new.bot) != (gang.player, gang.bot):
        news.append(f"run by {new.player}" + (f" (the {new.bot} bot)" if new.bot else ""))
    if news:
        desk.post(gang.id, _RULE, f"{gang.name} are now {listed(news)}", *changes)


def _tidied(lists: Lists, entrant: Entrant) -> Entrant:
    house = names.tidy(entrant.house, "A House", _RULE).casefold()
    if house not in lists.houses:
        raise no(_RULE, f'There is no House "{house}": choose {listed(lists.houses, "or")}.')
    bot = None if entrant.bot is None else names.tidy(entrant.bot, "A bot", _RULE).casefold()
    if bot is not None and bot not in BOTS:
        raise no(_RULE, f'There is no bot "{bot}": choose {listed(BOTS, "or")}.')
    name = names.tidy(entrant.name, "A gang's name", _RULE)
    return Entrant(house, name, names.tidy(entrant.player, "A player's name", _RULE), bot)


def _check_free(name: str, player: str, titles: Sequence[str], players: Sequence[str]) -> None:
    if name and names.is_taken(name, titles):
        raise no(_RULE, f"There is already a gang called {name}.")
    if player and names.is_taken(player, players):
        raise no(_RULE, f"{player} already has a gang, and each player runs one. Use another name.")
