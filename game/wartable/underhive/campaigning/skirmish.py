"""A campaign battle with the campaign taken out of it, so that it can be edited as a position."""

from dataclasses import replace

from wartable.underhive.battle import Battle
from wartable.underhive.state import Place


def as_skirmish(battle: Battle) -> Battle:
    """It changes the state. Each fighter keeps the card in use, and any in a tunnel go home."""
    if not battle.campaign:
        return battle
    gangs = dict(battle.content.gangs)
    for seat, player in enumerate(battle.players):
        own = [battle.card(each) for each in battle.fighters if each.seat == seat]
        cards = [replace(each, member=None, xp=0, supplies=(), other_sets=()) for each in own]
        gangs[player.gang] = replace(battle.gang(seat), fighters=tuple(cards), backing=None)
        player.caches, player.bottled_by_choice, player.fled = 0, False, False
    for fighter in battle.fighters:
        fighter.spent = tuple([each for each in fighter.spent if battle.has(fighter, each)])
        fighter.place = Place.HOME if fighter.tunnelling else fighter.place
        fighter.equipment_set, fighter.tunnelling = 0, False
        fighter.deeds, fighter.skulls, fighter.lasting = (), 0, ()
    return Battle(battle.state, replace(battle.content, gangs=gangs), battle.events)
