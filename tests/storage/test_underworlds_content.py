import dataclasses
import re
import shutil
import unicodedata
from pathlib import Path
from random import Random

import pytest

import wartable
from wartable.storage import folders
from wartable.storage.underworlds import check_file, load_content, own_folder
from wartable.underworlds import clauses
from wartable.underworlds import content as types
from wartable.underworlds.moments import When
from wartable.underworlds.parts import changes, grammar

MANUAL = (Path(__file__).parents[2] / "docs" / "content.md").read_text("utf-8")
CORRECTION, ADDITION = re.findall(r"```toml\n(.*?)```", MANUAL, re.S)[:2]
SHIPPED = sorted((folders.ASSETS / "content" / "underworlds").glob("*.toml"))

MYARI = '[[fighter]]\nid = "myari"\n'
PURIFIERS = '[[warband]]\nid = "myaris-purifiers"\n'
PLOY = '[[card]]\nid = "new"\nname = "New"\ntype = "ploy"\n'
UPGRADE, OBJECTIVE = (PLOY.replace("ploy", each) for each in ("upgrade", "objective"))


def write(text, name="mine.toml", encoding="utf-8"):
    own_folder().mkdir(parents=True, exist_ok=True)
    path = own_folder() / name
    path.write_bytes(text.encode(encoding))
    return path


def attacks(side):
    return [(each.name, each.range, each.dice, each.damage) for each in side.attacks]


def play_out(seed, **keywords):
    game, random = wartable.new_game("underworlds", seed=seed, **keywords), Random(seed)
    while not game.over:
        game.choose(random.choice(game.decision.options))
    return game


@pytest.mark.parametrize("path", SHIPPED, ids=lambda path: path.stem)
def test_the_shipped_files_pass_the_checks_on_a_players_own(path):
    tables = re.findall(r"^\[\[(warband|fighter|card)]]$", path.read_text("utf-8"), re.M)
    counts = [str(tables.count(kind)) for kind in ("warband", "fighter", "card")]
    assert re.findall(r"\d+", check_file(path)) == counts


@pytest.mark.rule("underworlds.warband.approximate")
def test_the_manuals_correction_changes_just_what_it_gives():
    write(CORRECTION)
    myari = wartable.new_game("underworlds", seed=1).content.fighters["myari"]
    assert (myari.approximate, myari.move, myari.wounds) == (False, 3, 4)
    assert attacks(myari) == [("Staff", 2, 1, 3), ("Searing Beams", 4, None, 1)]
    assert (myari.back.move, myari.back.defence, myari.back.wounds) == (5, 2, 4)
    assert attacks(myari.back) == [("Staff", 2, 3, 3), ("Searing Beams", 4, None, 1)]
    assert load_content(own=False).fighters["myari"].wounds == 3


def test_the_manuals_card_and_fighter_take_part_in_real_games():
    assert check_file(write(ADDITION)) == "content with 1 warband, 1 fighter, 1 card"
    log = [event for seed in range(8) for event in play_out(seed).view((0, 1)).log]
    assert any(each.kind == "gambit" and each.data["card"] == "rockfall" for each in log)
    assert any(each.kind == "move" and each.data["fighter"] == "0:orla" for each in log)
    assert not any(each.data.get("card") == "dazzling-light" for each in log)


def test_a_copy_of_a_shipped_file_becomes_a_whole_new_warband(tmp_path):
    text, shipped = SHIPPED[1].read_text("utf-8"), load_content(own=False)
    band = shipped.warbands["dread-pageant"]
    for id_ in (band.id, *band.fighters, *band.objectives, *band.power):
        text = text.replace(f'"{id_}"', f'"my-{id_}"').replace(f"named {id_}", f"named my-{id_}")
    path = write(text)
    game = play_out(1, warbands=("my-dread-pageant", "dread-pageant"))
    assert game.state.fighters[0].card == "my-vasillac"
    wartable.save(game, tmp_path / "game.json")
    path.unlink()
    assert wartable.load(tmp_path / "game.json").content == game.content


def test_a_renamed_attack_keeps_its_inspired_numbers():
    write(MYARI + 'attacks.staff.name = "Sceptre"')
    assert attacks(load_content().fighters["myari"].back)[0] == ("Sceptre", 2, 2, 2)


def test_a_list_of_attacks_replaces_those_of_both_sides():
    write(MYARI + 'attacks = [{ name = "Fist", range = 1, dice = 1, symbol = "fury", damage = 1 }]')
    myari = load_content().fighters["myari"]
    assert attacks(myari) == attacks(myari.back) == [("Fist", 1, 1, 1)]


def test_an_attack_on_a_card_or_on_a_listed_inspired_side_can_be_corrected():
    fist = '{ name = "Fist", range = 1, dice = 1, symbol = "fury", damage = 1 }'
    write(MYARI + f"inspired.attacks = [{fist}]", "a.toml")
    dagger = '[[card]]\nid = "vanari-dagger"\nattacks."Vanari Dagger".dice = 4\n'
    write(dagger + MYARI + "inspired.attacks.Fist.damage = 5", "b.toml")
    assert attacks(load_content().fighters["myari"].back) == [("Fist", 1, 1, 5)]
    assert attacks(load_content().cards["vanari-dagger"]) == [("Vanari Dagger", 1, 4, 1)]


def test_later_files_win_and_other_files_are_ignored():
    write(MYARI + "move = 5\nwounds = 5", "a.toml")
    write(MYARI + "move = 6", "B.TOML")
    for name in ("notes.txt", "._a.toml", "~$a.toml", "a.toml.bak"):
        write("not toml", name)
    myari = load_content().fighters["myari"]
    assert (myari.move, myari.wounds) == (6, 5)


def test_a_changed_file_is_read_again():
    write(MYARI + "move = 5")
    assert load_content().fighters["myari"].move == 5
    write(MYARI + "move = 10")
    assert load_content().fighters["myari"].move == 10


def test_a_board_in_the_folder_can_be_played_on():
    own_folder().mkdir(parents=True)
    shutil.copy(folders.MAPS / "underworlds" / "ambertrap-nest.tmx", own_folder() / "Mine.tmx")
    assert check_file(own_folder() / "Mine.tmx").startswith("the board ")
    assert play_out(1, boards=("mine", "mine")).state.placements[0].board == "mine"


TYPED = """[[fighter]]
id = "éowa"
name = "Éowa"
move = 4
defence = 1
defence_symbol = "dodge"
wounds = 3
modifiers = [{ gives = "re-roll 1 attack die", when = ["self is [named éowa]"] }]
"""


@pytest.mark.parametrize(
    ("text", "encoding"),
    [
        (TYPED, "utf-8-sig"),
        (TYPED.replace("\n", "\r\n"), "utf-16"),
        (TYPED.replace("\n", "\r"), "utf-8"),
        (TYPED.upper().replace('NAME = "ÉOWA"', 'Name = "Éowa"'), "utf-8"),
        (TYPED.replace('= "', '=\t"  ').replace('"\n', ' "  \n'), "utf-8"),
        (unicodedata.normalize("NFD", TYPED), "utf-8"),
        (TYPED.replace("re-roll 1", "re\u2011roll\u00a01").replace('die"', 'die."'), "utf-8"),
        (TYPED.replace("defence_symbol", "defence-symbol").replace("= 4", '= "4"'), "utf-8"),
        (TYPED.replace("[[fighter]]", "[fighter]").replace("dodge", "dodge\u200b"), "utf-8"),
    ],
)
def test_a_file_means_the_same_however_it_was_typed_and_saved(text, encoding):
    write(TYPED)
    expected = load_content().fighters["éowa"]
    write(text + "# Saved again.", encoding=encoding)
    assert load_content().fighters["éowa"] == expected


def test_an_apostrophe_in_an_attacks_name_may_be_straight_or_curly():
    write(MYARI + 'attacks.Staff.name = "Sun’s Ray"', "a.toml")
    write(MYARI + """attacks."sun's ray".damage = 4""", "b.toml")
    assert attacks(load_content().fighters["myari"])[0] == ("Sun’s Ray", 2, 1, 4)


ME, NEW, BAND = 'fighter "myari"', 'card "new"', 'warband "myaris-purifiers"'
PICKS = '"pick [any]", '
MISTAKES = [
    ("[[fighter]]\nid = “myari", "line 2", "straight quotes"),
    (f"```toml\n{MYARI}```", "line 1", "backquotes"),
    (MYARI + "move = four", "line 3", "not valid TOML"),
    ("format = 2", "format", "needs a newer Wartable"),
    ('[[fighters]]\nid = "myari"', "", 'did you mean "fighter"'),
    ('id = "myari"', "", "start with [[fighter]]"),
    ("[[fighter]]\nmove = 3", "fighter 1", 'id = "..."'),
    ('[[card]]\nid = "Mountain’s Gift"', "card 1", 'try "mountains-gift"'),
    ('[[warband]]\nid = "../up"', "warband 1", "letters, digits and hyphens"),
    ('[[fighter]]\nid = "myrai"\nmove = 3', "myrai", 'did you mean "myari"'),
    ('[[fighter]]\nid = "myrai"\nname = "Myari"', "myrai", 'did you mean "myari"'),
    (MYARI + MYARI.upper(), ME, "used twice"),
    (MYARI + "move = 3\nMove = 4", ME, '"move" is given twice'),
    (PLOY.replace("new", "myari") + 'do = ["gain 1 glory"]', "myari", "cannot share an id"),
    (MYARI + "defense = 2", ME, 'did you mean "defence"'),
    (MYARI + "aproximate = false", ME, 'did you mean "approximate"'),
    (MYARI + 'defence_symbol = "shield"', ME, "block"),
    (MYARI + "move = 400", ME, "from 0 to 20"),
    (MYARI + "move = 2.5", "move", "whole number"),
    (MYARI + "move = true", ME, "true or false"),
    (MYARI + "wounds = 0", ME, "from 1 to 20"),
    (MYARI + "inspired.defence = -1", ME, "from 0 to 10"),
    (MYARI + "attacks.Staff.dice = 11", "Staff", "from 0 to 10"),
    (MYARI + "attacks.Staff.damge = 1", "Staff", 'did you mean "damage"'),
    (MYARI + "attacks.Staf.dice = 1", ME, 'did you mean "staff"'),
    (MYARI + "inspired.attacks.Axe.dice = 1", ME, "it has staff, searing beams"),
    (MYARI + "attacks.dice = 1", ME, 'attacks."Its Name".dice'),
    (MYARI + '[[fighter.attacks]]\nname = "Staff"\ndice = 1', ME, 'attacks."Staff".damage'),
    (MYARI + 'name = "a\\u0000b"', ME, "control character"),
    (MYARI + f'title = "{"a" * 61}"', ME, "more than 60"),
    (MYARI + 'inspire_rule = "mine"', ME, "inspire_rule"),
    (PLOY + 'do = ["chose [enemy]"]', NEW, 'the nearest is "choose'),
    (PLOY + 'do = ["choose [enemey]"]', NEW, 'the nearest is "enemy"'),
    (PLOY + 'do = ["+1 move"]', NEW, 'goes in "gives"'),
    (PLOY + 'do = ["gain 1 glory"]\nwhen = ["gain 1 glory"]', NEW, 'goes in "do"'),
    (PLOY + 'do = ["1+ [enemy]"]', NEW, 'goes in "when"'),
    (PLOY + 'do = "gain 1 glory"', NEW, "expected a list"),
    (PLOY + 'do = ["gain 1 glory"]\non = "after a mvoe"', NEW, 'did you mean "after a move"'),
    (PLOY + 'do = ["gain 1 glory"]\non = "any roll"', NEW, "no opportunity to react"),
    (PLOY + 'do = ["heal self 1"]', NEW, 'nobody is "self"'),
    (PLOY + 'do = ["heal target 1"]\non = "after a move"', NEW, "the roles here are actor"),
    (PLOY + 'do = ["choose [named myrai]"]', NEW, 'no fighter "myrai"; did you mean "myari"'),
    (PLOY + 'do = ["choose [with aetherquarts]"]', NEW, 'did you mean "aetherquartz"'),
    (PLOY + 'do = ["choose [keyword huntr]"]', NEW, 'no keyword "huntr"; did you mean "hunter"'),
    (PLOY + 'do = ["choose [with 2+ relik upgrades]"]', NEW, 'did you mean "relic"'),
    (PLOY + 'do = ["pick [any]"]\nwhen = ["the attack uses staf"]', NEW, 'no attack "staf"; did'),
    (
        UPGRADE + 'triggers = [{ on = "after an attack", do = ["self attacks target using axx"] }]',
        NEW,
        'no attack "axx"',
    ),
    (PLOY + 'do = ["pick [any]", "give chosen guard"]', NEW, "give chosen a guard token"),
    (PLOY + 'do = ["pick [any]"]\nmodifiers = [{ gives = "+1 move" }]', NEW, '"persist"'),
    (PLOY + 'do = ["persist"]\nmodifiers = [{ gives = "+1 move" }]', NEW, 'need "who"'),
    (PLOY + 'do = [{ each = "[any]", up_to = 0 }]', NEW, "at least 1"),
    (PLOY + f"do = [{PICKS * 5}]", NEW, "at most 4"),
    (PLOY + "do = [" + '"gain 1 glory", ' * 31 + "]", NEW, "at most 30 steps"),
    (PLOY + f"do = [{PICKS * 101}]", NEW, "more than 100 items"),
    (UPGRADE + 'actions = [{ name = "Stay", do = ["persist"] }]', NEW, "a ploy or a spell"),
    (UPGRADE + 'actions = [{ name = "Go", on = "after a move" }]', NEW, 'has no "on"'),
    (UPGRADE + 'restricted = ["myrai"]', NEW, 'did you mean "myari"'),
    (UPGRADE + 'warband = "dread-pagent"', NEW, 'did you mean "dread-pageant"'),
    (UPGRADE + "glory = 1", NEW, 'only they, have "glory"'),
    (UPGRADE + "number = -1", NEW, "from 0 to 9999"),
    (OBJECTIVE + 'goals = [{ when = ["1+ [any]"] }]', NEW, 'have "glory"'),
    (OBJECTIVE + 'glory = 1\ngoals = [{}]\nmodifiers = [{ gives = "cleave" }]', NEW, "cannot have"),
    (PURIFIERS + 'power.add = ["vanari-daggr"]', BAND, 'did you mean "vanari-dagger"'),
    (PURIFIERS + 'power.remove = ["vanari-daggr"]', BAND, 'did you mean "vanari-dagger"'),
    (PURIFIERS + 'power.drop = ["vanari-dagger"]', BAND, "power.remove"),
    (PURIFIERS + 'power.add = ["vanari-dagger"]', BAND, "only one card named"),
    (PURIFIERS + 'power.add = ["swift-as-desire"]', BAND, "another warband"),
    (PURIFIERS + 'power.add = ["perfectionists"]', BAND, "wrong deck"),
    (PURIFIERS + 'power.remove = ["vanari-dagger"]', BAND, "19 cards"),
    (PURIFIERS + 'objectives.remove = ["perfectionists"]', BAND, "11 cards"),
    (PLOY + 'do = ["gain 1 glory"]\n' + PURIFIERS + 'power.add = ["new"]', BAND, "over half"),
    (PURIFIERS + 'fighters.add = ["hadsu"]', BAND, 'did you mean "hadzu"'),
    (PURIFIERS + "fighters = []", BAND, "1 to 7 fighters"),
    ('[[card]]\nid = "vanari-dagger"\nname = "Speed of Hysh"', BAND, "only one card named"),
    ("#" * 1_000_001, "", "too large"),
    ("card = " + "[" * 5000 + "]" * 5000, "", "nested"),
]


@pytest.mark.parametrize(("text", "place", "cause"), MISTAKES, ids=[each[2] for each in MISTAKES])
def test_a_mistake_is_named_with_its_own_file_place_and_cause(text, place, cause):
    write('[[fighter]]\nid = "hadzu"\nmove = 5', "a.toml")
    path = write(text)
    write('[[card]]\nid = "balanced-soul"\nbrief = "Fine."', "z.toml")
    with pytest.raises(wartable.BadFile) as caught:
        wartable.new_game("underworlds")
    assert caught.value.path == path
    assert place in caught.value.place
    assert cause in caught.value.cause
    assert path.read_text("utf-8") == text


def test_a_faulty_folder_can_be_left_out():
    write("not toml")
    assert wartable.new_game("underworlds", own_content=False).decision


def test_a_file_in_the_folder_is_checked_with_its_neighbours_and_any_other_alone(tmp_path):
    write(UPGRADE, "z.toml")
    text = PURIFIERS + 'power.add = ["new"]'
    assert check_file(write(text)) == "content with 1 warband, 0 fighters, 0 cards"
    (tmp_path / "elsewhere.toml").write_text(text)
    with pytest.raises(wartable.BadFile, match='no card "new"'):
        check_file(tmp_path / "elsewhere.toml")


def test_the_manual_lists_every_phrase_moment_role_and_key():
    listed = {each.replace(" an ", " a ") for each in re.findall(r"`([^`\n]+)`", MANUAL)}
    listed |= {each.replace("STAT", stat) for each in listed for stat in changes.NUMBERS}
    listed |= set(re.findall(r"(\w+) = ", MANUAL))
    wanted = [*When, *grammar.ROLES, *changes.NUMBERS]
    lexicons = grammar.TESTS, grammar.AMOUNTS, grammar.CONDITIONS, grammar.CHANGES, grammar.EFFECTS
    for phrase in (each for lexicon in lexicons for each in lexicon.phrases):
        text = re.sub(r"\|\w+", "", phrase.pattern)
        text = text.replace("{signed}", "±N").replace("{change}", "(MODIFIER)")
        wanted.append(re.sub(r"{(.*?)}", lambda slot: slot[1].upper(), text))
    tables = types.Warband, types.FighterCard, types.Card, types.Weapon, clauses.Goal
    for table in (*tables, clauses.Modifier, clauses.Ability, clauses.Branch):
        wanted += [field.name for field in dataclasses.fields(table)]
    assert [each for each in wanted if each.replace(" an ", " a ") not in listed] == []
