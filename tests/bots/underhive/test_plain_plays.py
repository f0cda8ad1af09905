"""Small positions in which any sensible player would do the same."""

from math import dist

import pytest

from tests.underhive.table import box, fighter, position
from wartable import bots
from wartable.engine.options import PASS
from wartable.geometry.plane import Point, gap, turn_between
from wartable.underhive.mission import Mission
from wartable.underhive.options import Act, Activate, Charge, Go, Play, Reload, Shoot, Strike
from wartable.underhive.scenarios.forgotten_riches import holder
from wartable.underhive.sight import Cover, cover, watchers
from wartable.underhive.state import Gun, Posture
from wartable.underhive.terrain import Door, Ductway, Kind, Marker

PARTITION = [(6, row) for row in range(12) if row != 6]
"""A wall from x = 12 to 14, with a gap from y = 12 to 14."""
DOOR = Door("door", Point(13, 13), 2, 90)
LOCKED = Door("door", Point(13, 13), 2, 90, (Point(12, 11),))
FAR_OFF = fighter("far", (23, 23), ready=False)


class Turn:
    """Plays the side to act until the other side's turn, or the next round, comes."""

    def __init__(self, table, name="standard"):
        self.game = game = table.game.fork()
        self.choices, bot = [], bots.make(name, 1)
        seat, round_ = game.decision.seat, game.state.round
        while game.decision and game.state.round == round_:
            kind, asked = game.decision.kind, game.decision.seat
            if self.choices and (kind == "activate" or (kind == "action" and asked != seat)):
                break
            choice = bot.choose(game)
            self.choices += [choice] * (asked == seat)
            game.choose(choice)
        self.battle = game.battle

    def __getitem__(self, name):
        return next(each for each in self.battle.fighters if each.name == name)

    def first(self, kind):
        return next((each for each in self.choices if isinstance(each, kind)), None)

    @property
    def actions(self):
        return [each.action for each in self.choices if isinstance(each, Act | Shoot)]

    @property
    def moves(self):
        return [each for each in self.choices if isinstance(each, Go)]


def play(*fighters, **details):
    return Turn(position(*fighters, **details))


def test_it_aims_before_a_long_shot_and_turns_to_do_it():
    turn = play(
        fighter("Ann", (3, 12), "needle-bolter", facing=180, ballistic_skill=5, move=1),
        fighter("bob", (21, 12), ready=False),
    )
    assert turn.actions == ["aim", "shoot"]


def test_it_picks_the_weapon_that_suits_the_range():
    def weapon(x):
        table = position(fighter("Ann", (2, 12), "lasgun", "chem-thrower"), fighter("bob", (x, 12)))
        return Turn(table).first(Shoot).gun.arm

    assert (weapon(22), weapon(8)) == (0, 1)


def test_it_picks_the_profile_that_suits_the_target():
    table = position(
        fighter("Ann", (2, 12), "grenade-launcher"),
        *(fighter(name, (20, y)) for name, y in (("bob", 11), ("cob", 12), ("dob", 13))),
    )
    shot = Turn(table).first(Shoot)
    assert shot.gun.mode == "frag"
    assert dist(shot.point, (20, 12)) < 1.5


def test_it_throws_a_grenade_between_two_enemies():
    enemies = fighter("bob", (10, 10.5), "lasgun"), fighter("cob", (10, 13.5), "lasgun")
    shot = play(fighter("Ann", (1, 12), "frag-grenade", move=3), *enemies).first(Shoot)
    assert all(dist(shot.point, (10, y)) <= 2 for y in (10.5, 13.5))


def test_it_does_not_blast_or_shoot_into_its_own_leader():
    turn = play(
        fighter("Ann", (1, 12), "frag-grenade", "autogun", move=1),
        fighter("Boss", (8, 12), rank="leader", ready=False),
        fighter("bob", (9, 12), toughness=5),
    )
    shot = turn.first(Shoot)
    assert shot is None or (shot.point and dist(shot.point, (8, 12)) > 2)


def test_it_ends_in_cover_from_a_gun_that_it_cannot_answer():
    wall = Marker("barricade", Kind.BARRICADE, Point(11.5, 13), 90)
    turn = play(
        fighter("Ann", (2, 12), "axe"),
        fighter("bob", (23, 12), "needle-bolter", facing=180, ballistic_skill=3),
        pieces=[wall],
    )
    assert cover(turn.battle, turn["bob"], turn["Ann"]) is not Cover.OPEN
    assert turn["Ann"].at.x > 7


def test_it_advances_out_of_sight_and_faces_the_way_on():
    turn = play(
        fighter("Ann", (2, 10), "axe"),
        fighter("bob", (23, 13), "needle-bolter", facing=180, ballistic_skill=3),
        walls=PARTITION,
    )
    assert not watchers(turn.battle, turn["Ann"])
    assert dist(turn["Ann"].at, (12, 13)) < 4
    assert turn_between(turn["Ann"].facing, 0) < 90


def test_it_goes_the_long_way_round_a_wall():
    walls = [(6, row) for row in range(10)]
    turn = play(fighter("Ann", (11, 2), "axe"), fighter("bob", (15, 2)), walls=walls)
    assert turn["Ann"].at.y > 11


def test_it_walks_to_a_door_and_opens_it():
    turn = play(fighter("Ann", (7, 13), "axe"), FAR_OFF, walls=PARTITION, pieces=[DOOR])
    assert turn.actions == ["move", "operate-door"]


@pytest.mark.parametrize(
    ("kit", "changes", "action"),
    [
        ((), {"strength": 6}, "force-door"),
        (("wargear.strip-kit",), {"intelligence": 4, "strength": 2}, "access-terminal"),
        (("needle-bolter",), {"intelligence": 12, "strength": 2}, "shoot"),
    ],
)
def test_it_gets_through_a_locked_door_by_what_it_is_good_at(kit, changes, action):
    ann = fighter("Ann", (9, 12.5), *kit, **changes)
    assert action in play(ann, FAR_OFF, walls=PARTITION, pieces=[LOCKED]).actions


def test_it_takes_a_ductway_where_there_is_no_other_way():
    walls, ductway = [(6, row) for row in range(12)], Ductway("duct", Point(13, 13), 0)
    turn = play(fighter("Ann", (11, 13), "axe"), FAR_OFF, walls=walls, pieces=[ductway])
    assert turn["Ann"].at.x > 14


def test_a_brawler_charges_with_its_best_weapons_and_a_weakling_shoots():
    brawler = fighter("Ann", (4, 12), "stub-gun", "power-sword", attacks=3, weapon_skill=3)
    turn = play(brawler, fighter("bob", (10, 12), "lasgun"))
    assert turn.first(Charge)
    assert Gun(1, "standard") in turn.first(Strike).weapons
    brute = fighter("bob", (10, 12), "power-hammer", attacks=3, wounds=2, facing=180)
    turn = play(fighter("Ann", (4, 12), "lasgun"), brute)
    assert "shoot" in turn.actions
    assert not turn.first(Charge)


def test_it_finishes_off_the_fallen():
    fallen = fighter("bob", (7, 12), posture=Posture.INJURED, wounds=1)
    assert play(fighter("Ann", (3, 12), "lasgun"), fallen, FAR_OFF)["bob"].place == "out"


def test_it_reloads():
    dry = fighter("Ann", (3, 12), "lasgun", empty=(Gun(0, "standard"),))
    turn = play(dry, fighter("bob", (20, 12)))
    assert turn.first(Reload)
    assert turn.actions == ["shoot"]


def test_it_stands_up_facing_its_target_and_shoots():
    lying = fighter("Ann", (3, 12), "lasgun", posture=Posture.PINNED, facing=180)
    assert play(lying, fighter("bob", (15, 12))).actions == ["stand-up", "shoot"]


def test_it_goes_to_assist_a_fallen_friend():
    fallen = fighter("Boss", (3, 8), rank="leader", posture=Posture.INJURED, ready=False)
    turn = play(fighter("Ann", (3, 3), "axe"), fallen, fighter("bob", (22, 3)), walls=PARTITION)
    assert gap(turn.battle.base(turn["Ann"]), turn.battle.base(turn["Boss"])) <= 1


def test_a_leader_brings_those_who_have_a_shot():
    table = position(
        fighter("Boss", (3, 12), "needle-bolter", rank="leader", ballistic_skill=2),
        fighter("Ann", (3, 15), "autogun"),
        fighter("bob", (11, 12), rank="champion"),
    )
    table.choose(Activate(table.id("Boss")))
    assert bots.make("standard", 1).choose(table.game) == Activate(table.id("Ann"))


def test_it_takes_stimms_for_a_charge_that_needs_them():
    brute = fighter("Ann", (2, 12), "brute-cleaver", "wargear.stimm-slug", attacks=2, move=4)
    turn = play(brute, fighter("bob", (10, 12), rank="leader"))
    assert turn.actions == ["stimms"]
    assert turn.first(Charge)


@pytest.mark.parametrize(("kind", "limit"), [(Kind.FRAG_TRAP, 2), (Kind.LAIR, 4)])
def test_it_keeps_clear_of_traps_and_the_beast(kind, limit):
    hazard = Marker("hazard", kind, Point(12, 12))
    turn = play(fighter("Ann", (2, 12), "axe"), fighter("bob", (23, 12)), pieces=[hazard])
    assert turn.moves
    assert all(dist(each.to, hazard.at) - 0.9 > limit for each in turn.moves)


def test_it_does_not_stop_on_the_brink():
    pit = box(8, 2, 12, 11)
    turn = play(fighter("Ann", (1, 11.6), "axe"), fighter("bob", (23, 11.6)), pitfalls=[pit])
    assert turn["Ann"].at.x > 8
    assert gap(turn.battle.base(turn["Ann"]), pit) > 1


def test_it_plays_a_card_when_it_helps_and_keeps_it_when_not():
    def first_choice(posture):
        friends = [fighter(name, (3, y), posture=posture) for name, y in (("Bea", 3), ("Cat", 6))]
        table = position(
            fighter("Ann", (3, 12), posture=Posture.PINNED),
            *friends,
            FAR_OFF,
            hands=(["inhuman-resilience"], []),
        )
        return bots.make("standard", 1).choose(table.game)

    assert first_choice(Posture.INJURED) == Play("inhuman-resilience")
    assert isinstance(first_choice(Posture.UPRIGHT), Activate)


@pytest.mark.parametrize(("weapon", "answer"), [("stub-cannon", Play("click")), ("lasgun", PASS)])
def test_it_empties_only_a_gun_that_is_hard_to_reload(weapon, answer):
    table = position(
        fighter("Ann", (3, 12), weapon), fighter("bob", (9, 12)), hands=([], ["click"])
    )
    table.shoot("Ann", "bob", dice="1 1")
    assert bots.make("standard", 1).choose(table.game) == answer


def test_it_carries_a_casket_home():
    casket = Marker("casket", Kind.CASKET, Point(9, 8))
    turn = play(
        fighter("Ann", (8, 8), "lasgun"),
        fighter("Bea", (4, 5), ready=False),
        fighter("bob", (23, 23)),
        pieces=[casket],
        scenario="forgotten-riches",
        mission=Mission(homes=(0, 3)),
    )
    assert holder(turn.battle, turn.battle.state.terrain.piece("casket").at) == 0


def test_it_goes_for_the_relic_rather_than_the_enemy():
    relic = Marker("relic", Kind.RELIC, Point(4, 3), owner=1)
    details = {"scenario": "sneak-attack", "attacker": 0, "mission": Mission(alarm=True)}
    bob = fighter("bob", (22, 22))
    assert play(fighter("Ann", (14, 3), "lasgun"), bob, pieces=[relic], **details)["Ann"].at.x < 7
    assert "defile" in play(fighter("Ann", (5.5, 3)), bob, pieces=[relic], **details).actions


def test_it_sneaks_past_a_sentry_without_a_shot():
    turn = play(
        fighter("Ann", (3, 20), "autogun"),
        fighter("bob", (12, 12), sentry=True, ready=False),
        pieces=[Marker("relic", Kind.RELIC, Point(3, 2), owner=1)],
        scenario="sneak-attack",
        attacker=0,
    )
    assert turn.actions == ["move", "move"]


@pytest.mark.parametrize(
    ("scenario", "prize"),
    [
        ("sneak-attack", Marker("prize", Kind.RELIC, Point(3, 3), owner=0)),
        ("smash-and-grab", Marker("prize", Kind.CASKET, Point(3, 3), owner=0, contents="cache")),
    ],
)
def test_a_defender_falls_back_on_what_it_guards(scenario, prize):
    details = {"scenario": scenario, "attacker": 1, "mission": Mission(alarm=True)}
    turn = play(
        fighter("Ann", (11, 11), "axe"), fighter("bob", (23, 23)), pieces=[prize], **details
    )
    assert dist(turn["Ann"].at, prize.at) < 6.5


def test_a_raider_opens_caskets():
    casket = Marker("casket", Kind.CASKET, Point(8, 3), owner=1, contents="cache")
    turn = play(
        fighter("Ann", (3, 3), "lasgun", strength=4),
        fighter("bob", (22, 22)),
        pieces=[casket],
        scenario="smash-and-grab",
        attacker=0,
    )
    assert turn.actions == ["move", "smash-open"]


def test_a_raider_who_has_drawn_blood_gets_away():
    friends = [fighter(name, (20, y), ready=False) for name, y in (("B", 2), ("C", 5), ("D", 8))]
    turn = play(
        fighter("Ann", (8, 12), "axe", drew_blood=True),
        *friends,
        fighter("bob", (22, 22)),
        scenario="the-marauders",
        attacker=0,
        mission=Mission(edges=("west", "east"), purpose="mayhem"),
    )
    assert turn["Ann"].place == "left"
