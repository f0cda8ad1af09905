"""Bots go for what Gang War's scenarios are won by. The floor is 24″ square."""

from math import dist

import pytest

from tests.bots.underhive.test_plain_plays import FAR_OFF, Turn
from tests.underhive.table import fighter, position
from wartable.geometry.plane import Point
from wartable.underhive.mission import Mission
from wartable.underhive.state import Place
from wartable.underhive.terrain import Kind, Marker

EDGES = ("west", "east")


def play(scenario, *fighters, pieces=(), attacker=0, **mission):
    terms = {"scenario": scenario, "attacker": attacker, "mission": Mission(alarm=True, **mission)}
    return Turn(position(*fighters, FAR_OFF, pieces=list(pieces), round=2, **terms))


def test_a_looter_carries_a_casket_to_the_escape_edge():
    loot = [Marker("loot", Kind.CASKET, Point(7, 5))]
    turn = play("looters", fighter("Ann", (8.5, 5)), pieces=loot, edges=EDGES, caskets=("loot",))
    assert turn.battle.state.mission.claimed == 1


@pytest.mark.parametrize(
    ("scenario", "attacker", "mission"),
    [
        ("ambush", 1, {}),
        ("sabotage", 0, {"wrecked": True}),
        ("looters", 0, {"claimed": 3, "edges": EDGES}),
    ],
)
def test_one_whose_part_is_played_gets_off_the_table(scenario, attacker, mission):
    turn = play(scenario, fighter("Ann", (5, 12), "axe"), attacker=attacker, **mission)
    assert turn["Ann"].place is Place.LEFT


def test_an_envoy_defiles_the_relic_beside_it():
    relic = [Marker("relic", Kind.RELIC, Point(5, 5), owner=1)]
    turn = play(
        "border-dispute", fighter("Ann", (3.5, 5)), pieces=relic, attacker=None, edges=EDGES
    )
    assert turn.actions == ["defile"]


@pytest.mark.parametrize(("weapon", "action"), [("renderizer", "fight"), ("stub-cannon", "shoot")])
def test_a_saboteur_attacks_the_target_with_what_it_has(weapon, action):
    target = [Marker("target", Kind.TARGET, Point(9, 5), owner=1, wounds=4)]
    ann = fighter("Ann", (4, 5), weapon, strength=4 if action == "fight" else 2)
    assert action in play("sabotage", ann, pieces=target).actions


def test_a_rescuer_frees_the_captive_and_a_gaoler_stays_by_it():
    cell = Marker("cell", Kind.CAPTIVE, Point(8, 3), owner=0)
    held = {"pieces": [cell], "captives": ("0:1",), "cells": ("cell",)}
    crew = fighter("Ann", (3, 3)), fighter("Cas", (20, 3), place=Place.HOME)
    assert play("rescue-mission", *crew, **held).actions == ["move", "free-captive"]

    held["captives"] = ("1:0",)
    crew = fighter("Ann", (14, 12), "axe"), fighter("cas", (20, 3), place=Place.HOME)
    assert dist(play("rescue-mission", *crew, attacker=1, **held)["Ann"].at, cell.at) < 6.5
