from fractions import Fraction
from pathlib import Path

import pytest

from wartable.errors import BadFile
from wartable.geometry.hexes import Hex
from wartable.practice import drill_report, drill_search
from wartable.practice.drill_shelf import find_drills, own_folder
from wartable.practice.drill_terms import Finding, one_of
from wartable.practice.drills import check_drill, read_drill
from wartable.practice.underhive import drills as underhive
from wartable.practice.underworlds import drills as underworlds
from wartable.storage import folders
from wartable.storage.positions import Position, read_position
from wartable.storage.underhive import positions as floors
from wartable.storage.underworlds import positions as boards
from wartable.underhive.dice import FIREPOWER

MANUAL = Path(__file__).parents[2] / "docs" / "drills.md"
RULE = "underworlds.support.who"
WORDS = {"title": "T", "topic": "T", "task": "T", "explanation": "T", "rules": [RULE]}
ATTACK = {"type": "act", "fighter": "0:bahannar", "action": "attack"}
GUARD = ATTACK | {"action": "guard"}
PASS = {"type": "pass"}
OUT = {"name": "taken out", "about": {"fighter": "1:hadzu"}}
HURT = {"name": "happened", "about": {"rule": "underworlds.combat.damage"}}
SURE_HIT = [["critical"], ["single"]]
QUESTION = {
    "question": {"name": "supporters", "about": {"fighter": "0:bahannar", "against": "1:hadzu"}},
    "solution": ["0:ailenn"],
    "mistake": ["0:myari"],
}
DONE = {"type": "done"}
MOVE = {"type": "act", "action": "move"}
AIM = {"type": "act", "action": "aim"}
LASGUN = {"type": "shoot", "gun": [0, "standard"], "target": "1:0"}
PISTOL = LASGUN | {"gun": [1, "standard"]}
PINNED = {"name": "down", "about": {"fighter": "Tor"}}


def on_the_board(**table):
    fighters = [
        {"name": "0:bahannar", "at": "C3", "counters": []},
        {"name": "0:ailenn", "at": "E3", "tokens": ["charge"], "counters": []},
        {"name": "0:myari", "at": "B3", "tokens": ["charge"], "counters": []},
        {"name": "1:hadzu", "at": "D3", "wound_counters": 2},
    ]
    state, content = boards.read({"fighters": fighters}, "drill.toml", False)
    table = WORDS | {"solution": [ATTACK], "mistake": [GUARD]} | table
    return Position("underworlds", state, content, tables={"drill": table})


def on_the_floor(**table):
    document = {
        "floor": "......\n" * 6,
        "group": ["Zoe"],
        "sides": [{"house": "escher"}, {"house": "goliath"}],
        "fighters": [
            {"name": "Zoe", "side": 1, "weapons": ["lasgun", "laspistol"], "at": [2, 6]},
            {"name": "Tor", "side": 2, "at": [10, 6]},
        ],
    }
    document["fighters"][0]["facing"] = "east"
    state, content = floors.read(document, "drill.toml", False)
    table = WORDS | {"solution": [PISTOL], "mistake": [LASGUN], "limit": "action"} | table
    return Position("underhive", state, content, tables={"drill": table})


def judge_of(position):
    return read_drill(position, "drill.toml")


# Goals


def test_a_goal_is_met_with_fixed_dice():
    judge = judge_of(on_the_board(goal=[OUT], dice=SURE_HIT))
    assert judge.of([ATTACK]).right
    assert not judge.of([GUARD]).right


def test_a_goal_that_needs_luck_is_refused():
    with pytest.raises(BadFile, match="solution: by the rules, this answer is wrong"):
        check_drill(on_the_board(goal=[OUT]), "drill.toml")


def test_an_open_roll_is_judged_over_every_way_it_can_fall():
    hit = {"name": "never", "about": {"kind": "no such event"}}
    judge = judge_of(on_the_floor(goal=[hit, PINNED], dice=[], limit="action"))
    verdict = judge.of([LASGUN])
    # BS 4+, and +1 at short range.
    assert [chance for _, chance in verdict.conditions] == [1, Fraction(4, 6)]
    assert (verdict.right, verdict.worth) == (False, Fraction(4, 6))


@pytest.mark.parametrize(("face", "pinned"), [(2, False), (3, True)])
def test_other_dice_fix_every_roll_that_has_such_a_face(face, pinned):
    faces = ["arrow", face, FIREPOWER.faces[-1]]
    line = judge_of(on_the_floor(goal=[PINNED], other_dice=faces)).played([LASGUN])[-1]
    assert line.roll is None
    assert underhive.MEASURES["down"](line.ending, "Tor") == pinned


@pytest.mark.parametrize(
    ("bounds", "right"),
    [({}, True), ({"least": 1}, True), ({"least": 2}, False), ({"most": 0}, False)],
)
def test_a_score_is_held_to_its_bounds(bounds, right):
    judge = judge_of(on_the_board(goal=[{"name": "score"} | bounds], dice=SURE_HIT))
    assert judge.of([ATTACK]).right == right  # Hadzu's bounty is 1 glory.


@pytest.mark.parametrize("measure", ["score", "glory"])
@pytest.mark.parametrize(("side", "right"), [(1, True), (2, False)])
def test_a_measure_counts_the_sides_from_one(measure, side, right):
    goal = [{"name": measure, "about": {"side": side}}]
    assert judge_of(on_the_board(goal=goal, dice=SURE_HIT)).of([ATTACK]).right == right


def test_a_door_that_was_never_there_is_not_open():
    position = on_the_floor(goal=[{"name": "open", "about": {"door": "door-9"}}], rules=[])
    with pytest.raises(BadFile, match='there is no door "door-9"'):
        check_drill(position, "drill.toml")


def test_an_event_can_be_forbidden():
    judge = judge_of(on_the_board(goal=[HURT | {"name": "never"}], dice=SURE_HIT))
    assert (judge.of([GUARD]).right, judge.of([ATTACK]).right) == (True, False)


@pytest.mark.parametrize(
    ("limit", "steps", "goes_on"),
    [
        ("choice", [MOVE], False),
        ("action", [MOVE], True),
        ("action", [{"type": "turn", "facing": 90}], True),
        ("action", [AIM], False),
        ("activation", [AIM], True),
        ("activation", [AIM, DONE], False),
    ],
)
def test_the_limit_says_whether_the_player_goes_on(limit, steps, goes_on):
    line = judge_of(on_the_floor(goal=[PINNED], limit=limit)).start()
    for step in steps:
        line.choose(line.option(step))
    assert line.ours == goes_on


def test_the_limit_hides_what_would_come_after_it():
    line = judge_of(on_the_board(goal=[OUT])).played([GUARD])[-1]
    assert line.view(asking=True).decision is None
    assert line.battle.state.phase == "power step"


def test_an_opening_is_made_before_the_player_takes_over():
    judge = judge_of(on_the_floor(goal=[PINNED], opening=[AIM], limit="activation"))
    assert judge.start().battle.state.activation.left == 1
    assert judge.start().ending.events == []


@pytest.mark.parametrize(
    ("other_seat", "hurt"),
    [
        ({}, False),
        ({"opponent": "resists"}, True),
        ({"replies": [{"type": "act", "fighter": "1:hadzu", "action": "attack"}]}, True),
    ],
)
def test_the_other_seat_passes_resists_or_replies(other_seat, hurt):
    position = on_the_board(
        goal=[HURT | {"name": "never"}], limit="round", dice=SURE_HIT, **other_seat
    )
    for player in position.state.players:
        player.activations = 1
    assert judge_of(position).of([GUARD]).right != hurt


def test_judging_gives_up_past_its_cap(monkeypatch):
    monkeypatch.setattr(drill_search, "MOST_LINES", 5)
    with pytest.raises(BadFile, match="over 5 lines of play"):
        check_drill(on_the_board(best=OUT), "drill.toml")


def test_a_whole_units_open_dice_are_given_up_on_sooner(tmp_path):
    shipped = folders.ASSETS / "lessons" / "doubles" / "drills" / "15-hold-your-fire.toml"
    path = tmp_path / "open.toml"
    path.write_text(shipped.read_text().replace("other_dice = [1]", ""))
    with pytest.raises(BadFile, match="over 300 lines of play"):
        check_drill(read_position(path), path)


# Best choices


def test_the_best_choice_is_measured_against_every_other():
    verdict = judge_of(on_the_board(best=OUT, dice=SURE_HIT)).of([GUARD])
    assert (verdict.right, verdict.worth, verdict.needed) == (False, 0, 1)


def test_ties_all_count():
    judge = judge_of(on_the_board(best=HURT | {"lowest": True}, dice=SURE_HIT))
    assert [judge.of([each]).right for each in (GUARD, PASS, ATTACK)] == [True, True, False]


def test_a_goal_that_is_missed_is_not_stated_as_a_fact_and_has_one_mark():
    path = next(each.path for each in find_drills().drills if each.drill.title == "One wound short")
    judge = read_drill(read_position(path, False), path)
    report = drill_report.on_line(judge, judge.played(judge.drill.mistake)[-1])
    assert [each.words for each in report.remarks] == ["Not achieved: Myari is out of action"]
    assert [each.tone for each in report.marks] == ["bad"]


def test_a_forecast_stands_in_for_the_dice(monkeypatch):
    def forecast(battle, option):
        return Fraction(option.gun.arm + 1, 4) if option.type == "shoot" else 0

    monkeypatch.setattr(underhive, "FORECASTS", {"luck": forecast}, raising=False)
    judge = judge_of(on_the_floor(best={"name": "luck", "unit": "%", "says": "Luck"}))
    report = drill_report.on_line(judge, judge.played([LASGUN])[-1])
    assert not report.right
    assert [(each.tone, each.figure) for each in report.remarks[:2]] == [
        ("good", "50%"),
        ("bad", "25%"),
    ]
    assert {(each.tone, each.label) for each in report.marks} == {("good", "50%"), ("bad", "25%")}


@pytest.mark.parametrize(("to", "right"), [([6.9, 6.1], True), ([6.6, 6.0], False)])
def test_a_free_point_is_measured_as_it_is(monkeypatch, to, right):
    def east(battle, option):
        if option.type == "go":
            return option.to.x
        return None if getattr(option, "action", "") == "move" else 0

    monkeypatch.setattr(underhive, "FORECASTS", {"east": east}, raising=False)
    best = {"name": "east", "within": 0.25}
    solution = [MOVE, {"type": "go", "to": [7, 6]}]
    judge = judge_of(on_the_floor(best=best, solution=solution))
    verdict = judge.of([MOVE, {"type": "go", "to": to}])
    assert (verdict.right, float(verdict.worth)) == (right, to[0])
    assert verdict.needed == pytest.approx(7, abs=0.01)  # From 2", with a Movement of 5".


# Questions


def test_a_question_explains_each_wrong_and_missed_pick():
    judge = judge_of(on_the_board(**QUESTION))
    faults = dict(judge.of([" MYARI"]).faults)
    assert faults.keys() == {"0:ailenn", "0:myari"}
    assert "not adjacent" in faults["0:myari"].reason
    report = drill_report.on_picks(judge, ["0:myari"])
    assert report.summary == "1 missed, 1 wrongly picked."
    assert {each.spots[0]: each.label for each in report.marks} == {
        "0:ailenn": "Missed: Ailenn",
        "0:myari": "Wrong: Myari",
    }


@pytest.mark.parametrize(
    ("findings", "right", "wrong"),
    [
        ({Hex(3, 2): Finding(True, "", RULE), Hex(0, 0): Finding(False, "", RULE)}, "C4", "A1"),
        (one_of(range(4), 2, "Count them.", RULE), "2", "3"),
    ],
)
def test_hexes_and_choices_go_by_their_names(monkeypatch, findings, right, wrong):
    monkeypatch.setitem(underworlds.QUESTIONS, "which", lambda battle: findings)
    position = on_the_board(question={"name": "which"}, solution=[right], mistake=[wrong])
    assert "whose solution is right" in check_drill(position, "drill.toml")


def test_marks_go_by_name_and_what_the_words_name_is_labelled():
    judge = judge_of(on_the_board(**QUESTION, marks=[{"spots": ["hadzu", "c5"], "label": "Away"}]))
    assert judge.marks[0].spots == ("1:hadzu", Hex(4, 2))
    tags = judge.name_tags(judge.start(), "Myari’s way to C4, C5 or C10.", judge.marks)
    assert {each.label: each.spots for each in tags} == {"Myari": ("0:myari",), "C4": (Hex(3, 2),)}


def test_a_ganger_leads_nobody_and_a_combat_master_is_not_hindered():
    fighters = [
        {"name": "Zoe", "side": 1, "at": [6, 6]},
        {"name": "Ivy", "side": 1, "at": [6, 9]},
        {"name": "Tor", "side": 2, "touching": "Zoe", "on": "east"},
        {"name": "Gorm", "side": 2, "touching": "Zoe", "on": "west"},
    ]

    def found(question, zoe, *about):
        document = {
            "sides": [{"house": "escher"}, {"house": "goliath"}],
            "fighters": [fighters[0] | zoe, *fighters[1:]],
        }
        battle = Position("underhive", *floors.read(document, "p.toml", False)).begin(0).battle
        findings = underhive.QUESTIONS[question](battle, "Zoe", *about)
        return [battle.fighter[key].name for key, each in findings.items() if each.belongs]

    assert found("can join", {}) == []
    assert found("can join", {"rank": "champion"}) == ["Ivy"]
    assert found("interferes", {}, "Tor") == ["Gorm"]
    assert found("interferes", {"skill": "combat-master"}, "Tor") == []


# Files


@pytest.mark.parametrize(
    ("table", "message"),
    [
        (QUESTION | {"rules": ["underworlds.nothing"]}, "there is no rule"),
        (QUESTION | {"question": {"name": "suporters"}}, 'did you mean "supporters"'),
        (QUESTION | {"best": OUT}, "exactly one"),
        (QUESTION | {"mistake": ["0:ailenn"]}, "this answer is right"),
        (QUESTION | {"mistake": ["nobody"]}, '"nobody" is not one of'),
        ({"goal": [OUT], "limit": "week"}, 'the limit "week" is not one of'),
        ({"goal": [OUT], "side": 0}, "there is no side 0; they are numbered from 1 to 2"),
        ({"goal": [{"name": "glory", "about": {"side": 0}}], "dice": SURE_HIT}, "no side 0"),
        ({"goal": [OUT | {"about": {"who": "x"}}]}, '"taken out": '),
        ({"goal": [OUT], "opening": ["dance"]}, "the opening is not legal"),
        ({"goal": [OUT], "opening": [ATTACK]}, '"dice" must fix each roll'),
        ({"goal": [OUT], "dice": [["smash"], ["blok"]]}, 'face "blok"; did you mean "block"'),
        ({"goal": [OUT], "other_dice": [4]}, "no die has the face 4"),
        ({"goal": [OUT], "solution": []}, "the answer stops short"),
        ({"goal": [OUT], "solution": [GUARD, GUARD]}, "the drill ends at its limit"),
    ],
)
def test_a_faulty_drill_is_explained(table, message):
    with pytest.raises(BadFile, match=message):
        check_drill(on_the_board(**table), "drill.toml")


def example():
    return MANUAL.read_text(encoding="utf-8").split("```toml")[1].split("```")[0]


def test_the_example_in_the_manual_is_sound(tmp_path):
    path = tmp_path / "drill.toml"
    path.write_text(example(), encoding="utf-8")
    assert "Who lends a hand?" in check_drill(read_position(path), path)


def test_one_faulty_file_of_the_players_hides_no_other():
    shipped = len(find_drills().drills)
    (own_folder() / "club").mkdir(parents=True)
    (own_folder() / "a.toml").write_text("[drill")
    (own_folder() / "b.toml").write_text('ruleset = "underworlds"')
    (own_folder() / "club" / "Mine.TOML").write_text(example(), encoding="utf-8-sig")
    shelf = find_drills()
    assert [Path(each.path).name for each in shelf.faults] == ["a.toml", "b.toml"]
    assert [each.name for each in shelf.drills if each.own] == ["underworlds/own/club/Mine"]
    assert len(shelf.drills) == shipped + 1
