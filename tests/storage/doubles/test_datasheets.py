import subprocess
import sys
from collections import Counter

from wartable.doubles.forces import Amount, Hold, Stats, Trait
from wartable.doubles.lists import outfits
from wartable.doubles.lists.rosters import Roster, muster
from wartable.storage.doubles import kdc, load_content
from wartable.storage.doubles.texts import corrections, wordings


def squad(faction, id_):
    codex = kdc.codex(faction)
    roster = Roster("Test", faction, 2000, (), (outfits.standard(codex.sheets[id_]),))
    mustered = muster(codex, roster, "test")
    return mustered.army.squads[0], mustered


def profile(faction, id_, weapon):
    return kdc.codex(faction).sheets[id_].roles[-1].items[weapon].weapons[0].profiles[0]


def test_every_datasheet_musters_or_says_why_it_cannot_be_taken():
    homes = {
        (each.parent or each.id, id_): each.id
        for each in kdc.factions().values()
        for id_ in kdc.codex(each.id).sheets
        if "/" not in id_
    }
    reasons = Counter()
    for (_, id_), faction in homes.items():
        sheet = kdc.codex(faction).sheets[id_]
        found, mustered = squad(faction, id_)
        reasons[sheet.unplayable] += 1
        assert found.models and all(each.base > 0.9 for each in found.models), id_
        assert all(id_ in mustered.weapons for each in found.models for id_ in each.weapons)
        assert sheet.unplayable or found.points > 0, id_
        assert ("character" in found.keywords) == any(each.character for each in found.models)
    assert reasons == {
        "": 1096 - 98 - 5,
        "it is only for Combat Patrol": 98,
        "the data has no points for it": 5,
    }
    assert {tuple(each.split("/")) for each in corrections().sheets} <= homes.keys()


def test_a_datasheet_has_its_profile_base_and_core_abilities():
    venom, _ = squad("drukhari", "venom")
    assert venom.models[0].stats == Stats(14, 6, 4, 6, 7, 1, 6, 6)
    assert venom.models[0].approximate_base
    assert set(venom.traits) == {
        Trait("deep-strike"),
        Trait("stealth"),
        Trait("firing-deck", Amount(6)),
        Trait("deadly-demise", Amount(1)),
    }
    assert venom.hold.capacity == 6 and venom.hold.allowed == (("drukhari", "infantry"),)
    klaivex, incubi = squad("drukhari", "incubi")[0].models
    assert (klaivex.stats.wounds, incubi.stats.wounds, incubi.count) == (2, 1, 4)
    assert (incubi.base, incubi.approximate_base) == (round(28.5 / 25.4, 3), False)


def test_corrections_fill_gaps_in_the_data():
    assert squad("drukhari", "wyches")[0].models[1].stats[-2:] == (6, 4)
    tacticus, phobos = ("tacticus", "infantry"), ("phobos", "infantry")
    hold = squad("adeptus-astartes", "impulsor")[0].hold
    assert hold == Hold(7, (tacticus, phobos), ("jump pack",))
    assert Trait("damaged", Amount(4)) in squad("necrons", "canoptek-doomstalker")[0].traits


def test_a_weapon_has_its_numbers_and_abilities():
    blaster = profile("necrons", "canoptek-doomstalker", "Doomsday blaster")
    assert (blaster.range, str(blaster.attacks), blaster.skill, blaster.ap) == (48, "D6+1", 4, -3)
    assert set(blaster.traits) == {Trait("blast", Amount(1)), Trait("heavy")}
    assert set(profile("drukhari", "wyches", "Splinter pistol").traits) == {
        Trait("anti", Amount(3), ("infantry",)),
        Trait("assault"),
        Trait("close-quarters"),
    }
    assert profile("drukhari", "incubi", "Klaive").range == 0


def test_a_weapon_ability_that_no_rule_knows_keeps_its_name():
    prism = kdc.codex("aeldari").sheets["fire-prism"].roles[0].items.values()
    traits = {t.name for item in prism for w in item.weapons for p in w.profiles for t in p.traits}
    assert "linked-fire" in traits


def test_only_the_named_model_of_a_mixed_unit_is_a_character():
    models = squad("chaos-space-marines", "dark-apostle")[0].models
    assert [(each.count, each.character) for each in models] == [(1, True), (2, False)]


def test_a_chapter_has_its_own_datasheets_and_no_others():
    assert "arjac-rockfist" in kdc.codex("space-wolves").sheets
    assert "arjac-rockfist" not in kdc.codex("blood-angels").sheets
    assert "captain" in kdc.codex("blood-angels").sheets


def test_an_ability_has_our_words_if_we_have_any_and_else_the_datas():
    for id_, ability in load_content(own=False).abilities.items():
        assert id_ not in wordings() or ability.text == wordings()[id_].text
    assert all(each.text and each.approximate for each in kdc.codex("orks").rules)
    assert kdc.core_stratagems()["core/counter-offensive"].cost == 2


def test_the_data_is_not_loaded_for_the_reference_or_for_other_games_files(tmp_path):
    (tmp_path / "other.toml").write_text("troops = []")
    script = """if True:
        import sys, pathlib, wartable.storage.doubles as doubles
        doubles.reference_entries()
        assert not doubles.recognises(pathlib.Path("other.toml"))
        assert "wh40kdc" not in sys.modules and "40kdc" in doubles.kdc.CREDIT
    """
    subprocess.run([sys.executable, "-c", script], check=True, cwd=tmp_path)
