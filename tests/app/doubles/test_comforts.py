"""What keeps a long battle from misleading or wearying a player."""

from math import cos, pi, sin
from types import SimpleNamespace

import pytest

from tests.app.doubles.clicker import arranged, seated
from tests.app.doubles.test_mission_cards import holding
from tests.app.doubles.test_offers import watched
from tests.doubles.combat.test_fighting import brawl, pair
from tests.doubles.powers.bench import scene
from tests.doubles.powers.test_drukhari import FOE, fed, power
from tests.doubles.table import RIFLE, arrange, objective, position, unit
from wartable.doubles import RULESET
from wartable.doubles.mission import outlook
from wartable.doubles.mission.record import Award, Paid
from wartable.engine.game import Game
from wartable_app.match.match import Match
from wartable_app.tables.doubles import KIT


def test_skip_all_lets_the_bots_play_unseen_until_a_person_is_asked():
    foes = (unit(f"foes {x}", (x, 4), 1, RIFLE) for x in (30, 37, 44, 51))
    state, content = arrange(unit("Ours", (10, 40)), *foes, phase="movement", turn=1, first=1)
    with seated(Game.begin(RULESET, content, state, 1), speed="slow", bots=(1, 2, 3)) as player:
        ui, screen = player.ui, player.screen
        assert screen.bot_is_next
        ui.press("Shift+Space")
        while screen.decision is None:
            assert not screen.playing
            ui.finish_jobs()
        assert screen.decision.seat == 0 and not screen.skipping_ahead
        assert not ui.sees("Skip all")


def test_a_run_of_presses_meant_for_skip_does_not_pass_an_offer():
    table = watched(ending="movement")
    with seated(table.game) as player:
        ui, offer = player.ui, table.decision
        player.screen.press_skip()
        for _ in range(4):
            ui.wait(0.25)
            ui.press("Space")
        assert table.decision is offer and ui.sees("End of Movement phase")
        ui.wait(0.5)
        ui.press("Space")
        assert table.decision is not offer


def test_a_unit_that_advanced_is_told_that_this_is_why_it_cannot_shoot():
    units = unit("Ours", (10, 30), 1, RIFLE), unit("Ran", (16, 30), 1, RIFLE, did=("advance",))
    with seated(position(*units, unit("foes", (10, 20)), phase="shooting").game) as player:
        player.click("Ran")
        assert player.ui.sees("Ran has advanced, and has no Assault weapon with a target.")


def test_a_charge_with_no_way_through_says_so():
    ring = [
        unit(f"Wall {n}", (30 + 1.1 * cos(n * pi / 3), 24 + 1.1 * sin(n * pi / 3)))
        for n in range(6)
    ]
    ring += [
        unit(f"Outer {n}", (30 + 2.3 * cos(n * pi / 6), 24 + 2.3 * sin(n * pi / 6)))
        for n in range(12)
    ]
    table = position(unit("Ours", (30, 32)), *ring, unit("foes", (30, 24)), phase="charge")
    with seated(table.choose("Ours: Charge", dice="6 6").game) as player:
        assert player.ui.sees("no way through was found") and player.ui.audit() == []


def test_an_action_that_a_unit_cannot_start_is_locked_with_the_reason():
    terms = {"objectives": [objective((40, 22))], "primaries": ("sabotage", None)}
    units = unit("Ours", (10, 30), 1, RIFLE), unit("foes", (10, 20))
    with seated(position(*units, phase="shooting", **terms).game) as player:
        assert player.ui.audit() == []
        player.ui.click("barred sabotage")
        assert player.ui.sees("Ours cannot do that there.")


@pytest.mark.parametrize(
    ("mate", "cp", "left"), [("person", 1, 1), ("person", 2, 1), ("bot", 1, 0)]
)
def test_a_bot_leaves_the_last_cp_to_a_teammate_who_is_a_person(mate, cp, left):
    foes = unit("foes", (10, 20), 1, RIFLE), unit("others", (55, 2), seat=3)
    table = scene(
        unit("Ours", (10, 30)), *foes, core=["fire-overwatch"], cp=(0, cp), ending="movement"
    )
    arranged((2,) if mate == "person" else (2, 3)).keep_in(table.game)
    eager = SimpleNamespace(choose=lambda game: game.decision.options[0])
    match = Match(table.game.fork(), kept=False, make_bot=lambda *_: eager, tempered=KIT.tempered)
    match.game.picks_dice = True
    match.start_bot().think()
    assert match.finish_bot() and match.game.view().state.teams[1].cp == left


def test_an_offer_to_empower_says_what_the_unit_would_gain():
    table = fed(unit("Ours", (10, 30), 1, RIFLE, power("hatred")), FOE, upto="shoot").choose("foes")
    gain = table.battle.content.abilities["drukhari/hatred-eternal"]
    with seated(table.game) as player:
        assert player.ui.sees(f"Hatred Eternal: {gain.text}")


def test_a_primary_that_has_been_scored_is_not_said_to_lose_points_to_the_cap():
    primary = outlook.prospects(holding(phase="movement").battle, 0)[0]
    met = tuple(Paid(e.line, e.vp, "") for e in primary.verdicts if e.vp)
    scored = Award(0, 2, "primary", primary.card.id, 14, 14, "", met)
    with seated(holding(awards=(scored,), phase="movement").game) as player:
        assert primary.vp > 1
        assert player.ui.sees("Gave 14VP this round") and not player.ui.sees("A cap takes")


def test_a_unit_has_not_fought_while_it_is_still_overrunning():
    table = brawl(*pair("a", 10), unit("B", (11, 20)), unit("next", (15, 20)))
    table.choose("A: fight", dice="3 4 1").choose("overrun")
    with seated(table.game) as player:
        figures = player.table.mode.figures
        done, busy = ({e.words for e in figures.statuses(figures.unit[id_])} for id_ in "AB")
        assert done - busy >= {"Has fought", "Done in this phase"}
        card = [each.wording for each in player.table.card.walk()]
        assert "B" in card and "Done in this phase" not in card
