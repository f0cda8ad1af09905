"""The shipped content files, a player's own on top of them, and `wartable check`."""

import pytest

from wartable import new_game, registry
from wartable.errors import BadFile
from wartable.storage import folders
from wartable.storage.reference import load_reference
from wartable.storage.underhive import check_file, load_content, own_folder, reference_entries
from wartable.storage.underhive.layers import SHIPPED
from wartable.underhive.content import Mode
from wartable.underhive.lists import profiles
from wartable_app.art import glyphs
from wartable_app.commands import check

GUN = """
[[weapons]]
id = "nail-gun"
name = "Nail gun"
kind = "basic"
price = 25
modes.standard = { short = 4, long = 10, strength = 3, damage = 1, ammo = 5, traits = [] }
"""


def write(text, name="mine.toml", folder=None):
    path = (folder or own_folder()) / name
    path.parent.mkdir(parents=True, exist_ok=True)
    path.write_bytes(text.encode())
    return path


@pytest.mark.parametrize("path", sorted(SHIPPED.rglob("*.toml")), ids=lambda path: path.name)
def test_a_shipped_file_passes_the_checks_that_a_players_must(path):
    assert check_file(path).startswith(("Underhive content with", "the Escher", "the Goliath"))


def test_everything_shipped_has_a_rule_to_link_to_and_a_picture():
    content, reference = load_content(), load_reference()
    weapons = content.weapons.values()
    cited = {rule for w in weapons for mode in w.modes for rule in profiles.traits(mode).values()}
    cited |= {each.rule for each in weapons} | {f"underhive.{each}" for each in content.perks}
    assert [rule for rule in cited if not reference.get(rule)] == []
    assert [each.id for each in weapons if not glyphs.exists(each.glyph)] == []


def test_the_reference_gives_each_weapons_numbers_and_each_card():
    entries = {each.id: each for each in reference_entries()}
    assert entries["underhive.weapon.autogun"].text == (
        "Range 9″ / 24″, Accuracy +1 / –, Strength 3, Damage 1, Ammo 4+. Rapid Fire (1)."
    )
    cards = load_content().tactics.values()
    assert all(entries[f"underhive.tactic.{card.id}"].text == card.text for card in cards)


def test_a_new_weapon_is_read_however_it_is_typed():
    text = GUN.replace("[]", """["Rapid Fire (2)", ' blast(3") ']""").replace("basic", " Basic ")
    write("\ufeff" + text.replace("kind", "Kind").replace("\n", "\r\n"))
    content = load_content()
    traits = ("rapid-fire", "blast")
    assert content.weapons["nail-gun"].modes == (
        Mode("standard", "", 4, 10, 0, 0, 3, False, 0, 1, 5, traits, blast=3, rapid_fire=2),
    )
    assert content.prices["nail-gun"] == 25
    assert "nail-gun" not in load_content(own=False).weapons


def test_a_known_id_changes_only_the_keys_that_it_gives():
    write(
        '[[weapons]]\nid = "lasgun"\nmodes.standard.short = 18\n'
        '[[houses]]\nid = "goliath"\nweapons.lasgun = 20\n'
    )
    content = load_content()
    mode = content.weapons["lasgun"].modes[0]
    assert (mode.short, mode.long) == (18, 24)
    assert content.houses["goliath"].weapons["lasgun"] == 20
    assert content.houses["goliath"].weapons["stub-gun"] == 5


def test_the_catalogue_is_read_again_only_when_a_file_changes():
    write(GUN)
    first = load_content()
    assert load_content() is first
    write(GUN.replace("Nail gun", "Heavy nail gun"))
    assert load_content().weapons["nail-gun"].name == "Heavy nail gun"


@pytest.mark.parametrize(
    ("text", "place", "cause"),
    [
        (GUN.replace("[]", '["knokback"]'), "modes, standard", 'did you mean "knockback"?'),
        (GUN.replace("[]", '["blast"]'), "modes, standard", "needs a number from 1 to 5"),
        (GUN.replace("[]", '["shock (2)"]'), "modes, standard", "takes no number"),
        (GUN.replace("[]", '["melee"]'), 'weapon "nail-gun"', "and only they"),
        (GUN.replace("long = 10", "long = 2"), "standard", '"short" must be from 0 to "long"'),
        (GUN.replace("short = 4, long = 10,", ""), "nail-gun", 'the key "long" is missing'),
        (GUN.replace("= 3", '= "lots"'), "standard", '"strength" is a number'),
        (GUN.replace("damage", "damge"), "standard", 'did you mean "damage"?'),
        (GUN.replace("basic", "rifle"), "kind", '"rifle" is not allowed here'),
        (GUN.replace("25", "-5"), "nail-gun", '"price" must be from 0 to 1500'),
        (GUN + GUN, 'weapon "nail-gun"', "used twice"),
        ('[[weapons]]\nid = "lasgn"\nprice = 5', "lasgn", 'did you mean "lasgun"?'),
        ('[[perks]]\nid = "skill.dogde"', "skill.dogde", 'did you mean "skill.dodge"?'),
        ('[[houses]]\nid = "escher"\nweapons.raygun = 5', "escher", 'no weapon "raygun"'),
        ('[[houses]]\nid = "escher"\nskills = ["skill.fly"]', "escher", 'no skill "skill.fly"'),
        ('[[houses]]\nid = "escher"\nrecruits = []', "escher", "one leader"),
        ('[[scenarios]]\nid = "the-trap"\nrules = "trap"', "the-trap", 'did you mean "the-trap"?'),
        ('[[scenarios]]\nid = "the-trap"\ntiles = [6]', "the-trap", "lists some of 5"),
        ('[[scenarios]]\nid = "the-trap"\nroles = [{ size = "D7" }]', "the-trap", "dice such as"),
        ('[[scenarios]]\nid = "the-trap"\nroles = [{}]', "the-trap", 'need two "roles"'),
        ('[[scenarios]]\nid = "smash-and-grab"\ncaskets = true', "smash", "must be false"),
        ('[[scenarios]]\nid = "sneak-attack"\nroles = [{}, {}]', "sneak", "the defender alone"),
        ('[[scenarios]]\nid = "sneak-attack"\nrules = "the-trap"', "sneak", 'no "sentries"'),
        (
            '[[tactics]]\nid = "x"\nname = "X"\ntext = "."\nwhen = "never"\neffect = "nothing"',
            'tactic "x"',
            "never",
        ),
        ("format = 2", "format", "needs a newer Wartable"),
        ("[[wepons]]", "", 'did you mean "weapons"?'),
    ],
)
def test_a_fault_is_refused_with_its_file_place_and_cause(text, place, cause):
    path = write(text)
    with pytest.raises(BadFile) as caught:
        load_content()
    assert caught.value.path == path
    assert place in caught.value.place
    assert cause in caught.value.cause


def test_check_takes_each_file_to_the_ruleset_that_it_is_meant_for(tmp_path, capsys, monkeypatch):
    monkeypatch.setattr(registry, "RULESETS", ("underworlds", "underhive"))
    tiles = folders.MAPS / "underhive" / "tiles"
    sound = {
        write(GUN, "gun.toml", tmp_path): "Underhive content with 1 weapon",
        SHIPPED / "gangs" / "2-slag-kings.toml": "Slag Kings: 10 fighters, 1,500 credits",
        next(tiles.glob("*.tmx")): "the tile ",
        next(tiles.parent.glob("*.toml")): "the map ",
        folders.MAPS / "underworlds" / "wyrmgrave.tmx": "the board ",
    }
    assert check.run(list(sound)) == 0
    lines = capsys.readouterr().out.splitlines()
    assert all(words in line for words, line in zip(sound.values(), lines, strict=True))

    faulty = {
        write(GUN.replace("[]", '["zap"]'), "a.toml", tmp_path): 'no trait "zap"',
        write('[[card]]\nid = "x"', "b.toml", tmp_path / "underhive"): "from this new card",
        write('house = "orlock"', "c.toml", tmp_path): 'no House "orlock"',
        write('house = "escher"', "d.toml", tmp_path): "(underhive.skirmish.composition)",
        write(GUN, "e.toml", folders.content() / "underworlds"): 'unknown key "weapons"',
        write('house = "escher"', "f.toml"): "a roster belongs in",
    }
    assert check.run(list(faulty)) == 1
    lines = capsys.readouterr().err.splitlines()
    assert all(words in line for words, line in zip(faulty.values(), lines, strict=True))


@pytest.mark.parametrize(
    ("scenario", "change", "count"),
    [
        ("tunnel-skirmish", "", 6),
        ("tunnel-skirmish", "tiles = [4, 6, 9]", 9),
        ("tunnel-skirmish", "usual_tiles = 4", 4),
        ("stand-off", "", 6),
        ("stand-off", "tiles = [4, 9]", 9),
    ],
)
def test_a_battle_has_the_most_tiles_unless_its_scenario_has_a_usual_count(scenario, change, count):
    write(f'[[scenarios]]\nid = "{scenario}"\n{change}')
    assert new_game("underhive", 1, scenario=scenario, battlefield="book").state.tile_count == count
