"""Players' own content files, and the example in docs/armies.md."""

import re
from pathlib import Path

import pytest

import wartable
from wartable import BadFile
from wartable.fantasy import pricing
from wartable.storage import folders
from wartable.storage.fantasy import check_file, load_content, own_folder, reference_entries
from wartable.storage.fantasy.armies import army_folder
from wartable.storage.fantasy.content import load_lists
from wartable.storage.fantasy.layers import SHIPPED
from wartable_app.commands import check

PAGE = (Path(__file__).parents[3] / "docs" / "armies.md").read_text(encoding="utf-8")
CLANS, MUSTER = re.findall(r"```toml\n(.*?)```", PAGE, re.DOTALL)
QUEST = """[[quests]]
id = "hunt"
name = "Hunt"
conditions = [{ test = "destroy", detail = "monster", points = 4, text = "Destroy a monster." }]
"""


def write(text, name="mine.toml", folder=None):
    path = (folder or own_folder()) / name
    path.parent.mkdir(parents=True, exist_ok=True)
    path.write_bytes(text.encode())
    return path


def change(heading, id_, line):
    return f'[[{heading}]]\nid = "{id_}"\n{line}\n'


def test_the_documented_example_is_checked_and_fielded():
    said = check_file(write(CLANS))
    assert said == "fantasy content with 1 faction, 2 units, 2 weapons, 1 ability, 1 spell"
    said = check_file(write(MUSTER, folder=army_folder()))
    assert said == f"the army Glen Muster: 26 models, {90 + 120 + 5 * 11 + 120} of 500 points"
    game = wartable.new_game("fantasy", 1, armies=["glen-muster", "aldermark-vanguard"])
    content = game.battle.content
    assert [each.size for each in game.battle.on_table(0)] == [1, 15, 10]
    assert (content.weapons["longbow"].range, content.weapons["longbow"].to_hit) == (30, 4)
    assert content.factions["kingdom"].ours and not content.factions["hill-clans"].ours
    assert content.abilities["war-pipes"].text == "Friendly units within 6″: +1 Nerve."
    assert "in sight within 18″: 5 attacks, 4+ to hit" in content.spells["hailstones"].text
    assert load_content(own=False).weapons["longbow"].range == 24


def test_the_reference_says_whose_design_each_entry_is():
    write(CLANS)
    entries = {each.id.removeprefix("fantasy."): each for each in reference_entries()}
    for id_ in ("troop.shire-spears", "spell.sunlance", "quest-card.plunder", "ability.shields"):
        assert entries[id_].edition == "Wartable's own design"
    assert entries["troop.clansfolk"].edition == entries["arms.longbow"].edition == "Your own files"
    assert "120 points for 10 models, and 11 for each more" in entries["troop.clansfolk"].text


def test_a_unit_with_no_cost_is_priced_by_the_formula():
    write(CLANS.replace("cost = 120\n", "").replace("model_cost = 11\n", ""))
    content = load_content()
    unit = content.units["clansfolk"]
    assert unit.cost == pricing.cost(unit, content) > 0
    assert unit.model_cost == pricing.model_cost(unit, content) > 0


def test_case_spaces_and_line_endings_do_not_matter():
    text = (
        '[[Weapon]]\nID = " Lance "\n"To Hit" = 2\nmodifiers = ["Re-roll hit 1", "HIT − 1 Melee"]'
    )
    write("\ufeff" + text.replace("\n", "\r\n"))
    lance = load_content().weapons["lance"]
    assert (lance.to_hit, lance.modifiers) == (2, (("reroll-hit", 1, ""), ("hit", -1, "melee")))


def test_a_new_quest_takes_the_place_of_a_retired_one():
    write(QUEST + change("quests", "dominion", "retired = true"))
    quests = load_content().quests
    assert len(quests) == 27 and "hunt" in quests and "dominion" not in quests


@pytest.mark.parametrize(
    ("text", "place", "cause"),
    [
        ("[[unts]]", "", 'did you mean "units"?'),
        ("format = 2", "format", "newer Wartable"),
        (change("units", "marshall", "cost = 5"), "marshall", 'did you mean "marshal"?'),
        (change("units", "marshal", "armour = 2"), "marshal", 'did you mean "armor"?'),
        (change("units", "marshal", 'speed = "fast"'), "speed", "a whole number"),
        (change("units", "marshal", "base = 0.1"), "marshal", "from 0.5 to 8"),
        (change("units", "marshal", "models = []"), "marshal", '"models" is empty'),
        (change("units", "marshal", 'name = " "'), "marshal", '"name" is empty'),
        (change("units", "marshal", 'faction = "orc"'), "marshal", 'did you mean "orcs"?'),
        (change("units", "marshal", 'spells = ["sunlance"]'), "marshal", '"caster" level'),
        (change("units", "longbowmen", "most = 5"), "longbowmen", "from 10 to 60"),
        (CLANS.replace('["staff"]', '["staf"]'), "clan-seer", 'did you mean "staff"?'),
        (CLANS.replace('["staff"]', '["staff", "staff"]'), "clan-seer", "listed twice"),
        (CLANS.replace('["war-pipes"]', '["shields"]'), "clansfolk", "of the whole unit"),
        (change("abilities", "champion", 'modifiers = ["speed +1"]'), "unit", "of the whole unit"),
        (change("abilities", "shields", 'modifiers = ["blok +1"]'), "shields", '"block"?'),
        (change("abilities", "shields", 'modifiers = ["block"]'), "shields", "not a modifier"),
        (change("abilities", "shields", 'modifiers = ["speed 1 melee"]'), "shields", "cannot be"),
        (change("abilities", "shields", 'keyword = "cavalry"'), "shields", 'only an "aura"'),
        (change("abilities", "war-drum", 'keyword = "calvary"'), "war-drum", '"cavalry"?'),
        (change("weapons", "lance", 'modifiers = ["nerve +1"]'), "lance", "cannot change"),
        (change("weapons", "sling", 'modifiers = ["hit +1 melee"]'), "sling", "never apply"),
        (change("weapons", "lance", "blast = 1"), "knights", 'needs a "range"'),
        (change("weapons", "lance", "attacks = 9999"), "lance", "from 1 to 30"),
        (change("spells", "sunlance", "disperses = true"), "sunlance", 'target = "point"'),
        (change("spells", "sunlance", "repeats = true"), "sunlance", '"dispelled"'),
        (change("spells", "sunlance", "attack.damage = 0"), "sunlance", '"damage"'),
        (change("spells", "hot-heels", 'lasts = ""'), "hot-heels", 'need "lasts"'),
        (change("spells", "hot-heels", "modifiers = []"), "hot-heels", "does nothing"),
        (change("spells", "fen-fog", "area = 0"), "fen-fog", '"area"'),
        (QUEST, "", "28 quests"),
        (QUEST.replace('"monster"', '"monstre"'), "hunt", 'did you mean "monster"?'),
        (QUEST.replace('"destroy"', '"markers"').replace('"monster"', "7"), "hunt", 'marker "7"'),
    ],
)
def test_a_fault_is_refused_with_its_file_place_and_cause(text, place, cause):
    path = write(text)
    with pytest.raises(BadFile) as caught:
        load_content()
    assert caught.value.path == path
    assert place in caught.value.place and cause in caught.value.cause


def test_a_faulty_file_leaves_the_shipped_lists_to_build_from():
    path = write("[[units]]")
    content, fault = load_lists()
    assert fault.path == path and "marshal" in content.units


def test_check_tells_these_files_from_those_of_other_rulesets(tmp_path, capsys):
    field = (folders.MAPS / "fantasy" / "kings-ruin.tmx").read_text(encoding="utf-8")
    sound = {
        write(CLANS, "a.toml", tmp_path): "fantasy content",
        write(field, "b.tmx", tmp_path): "the battlefield King's Ruin",
        next((SHIPPED / "armies").glob("1-*")): "the army Aldermark Vanguard",
        folders.MAPS / "underhive" / "tiles" / "sump.tmx": "the tile Sump",
    }
    assert check.run(list(sound)) == 0
    lines = capsys.readouterr().out.splitlines()
    assert all(words in line for words, line in zip(sound.values(), lines, strict=True))


def test_attacks_and_damage_may_be_dice_which_a_save_keeps(tmp_path):
    write(change("weapons", "longbow", 'attacks = " d3 "\ndamage = "D6 + 1"'))
    entry = next(each for each in reference_entries() if each.id == "fantasy.arms.longbow")
    assert "D3 attacks, 4+ to hit, Damage D6+1" in entry.text
    wartable.save(wartable.new_game("fantasy", 1), tmp_path / "dice.wartable")
    bow = wartable.load(tmp_path / "dice.wartable").content.weapons["longbow"]
    assert (bow.attacks, bow.attacks_roll, bow.damage, bow.damage_roll) == (
        2,
        (1, 3, 0),
        5,
        (1, 6, 1),
    )


@pytest.mark.parametrize(
    ("written", "cause"),
    [
        ('"D8"', 'dice such as "D3"'),
        ('"0D6"', 'dice such as "D3"'),
        ('""', 'dice such as "D3"'),
        ('"6D6"', "cannot be 6D6"),
        ('"D3-2"', "cannot be D3−2"),
        ("1.5", "a whole number"),
    ],
)
def test_dice_that_cannot_be_rolled_are_refused(written, cause):
    with pytest.raises(BadFile, match=f"longbow.*{cause}"):
        check_file(write(change("weapons", "longbow", f"damage = {written}")))
