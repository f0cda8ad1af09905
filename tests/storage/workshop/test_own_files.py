"""Starting, listing, sorting and installing the player's files, without a window."""

import shutil
import xml.etree.ElementTree as ET
from pathlib import Path

import pytest

import wartable
from wartable import registry
from wartable.storage import folders, underhive, underworlds
from wartable.storage.save_names import free_path
from wartable.storage.sifting import sifted
from wartable.storage.watching import own_marks
from wartable.storage.workshop import keeping
from wartable.storage.workshop.kinds import kinds_of
from wartable.storage.workshop.sorting import refusal, sort_of
from wartable.storage.workshop.survey import examine, survey
from wartable_app.cli import main

AWKWARD = 'Zoë’s "{}" </>'
BOARDS = folders.MAPS / "underworlds"
FASTER = '[[fighter]]\nid = "{}"\nmove = 9\n'


def write(name, text, ruleset="underworlds"):
    path = folders.content() / ruleset / name
    path.parent.mkdir(parents=True, exist_ok=True)
    path.write_text(text, "utf-8")
    return path


def start(ruleset, noun, original, name):
    every = (each for kind in kinds_of(ruleset) for each in kind.patterns())
    pattern = next(each for each in every if (each.noun, each.name) == (noun, original))
    return keeping.install(pattern.draft(name))


@pytest.mark.parametrize("ruleset", registry.RULESETS)
def test_a_copy_of_every_kind_is_sound_and_starts_a_game(ruleset, home):
    made = []
    for kind in kinds_of(ruleset):
        for noun, pattern in {each.noun: each for each in kind.patterns()}.items():
            made.append(keeping.install(pattern.draft(AWKWARD.format(noun[:12]))))
            assert made[-1].parent == kind.folder()
            assert not set(made[-1].name) & set('"<>/')
    findings = survey(ruleset)
    assert {each.path: each.fault for each in findings} == dict.fromkeys(made)
    trials = [each.held.trial for each in findings if each.held.trial]
    assert trials
    for trial in trials:
        assert wartable.new_game(ruleset, 1, **trial.keywords).decision


def test_a_copied_warband_has_its_own_fighters_and_leaves_the_original_alone():
    start("underworlds", "warband", "The Eyes of the Nine", "Nine")
    shipped, content = underworlds.load_content(False), underworlds.load_content()
    assert content.warbands["nine"].fighters[:2] == ("nine-vortemis", "nine-kcharik")
    assert content.fighters["nine-blue-horror"].becomes == "nine-brimstone-horrors"
    assert "named nine-narvia" in str([e for e in content.cards.values() if e.warband == "nine"])
    assert all(content.cards[id_] == card for id_, card in shipped.cards.items())
    assert all(content.fighters[id_] == card for id_, card in shipped.fighters.items())


def test_a_name_that_is_taken_gets_a_file_and_an_id_of_its_own():
    paths = [start("underworlds", "card", "Dazzling Light", "Hadzu") for _ in range(2)]
    assert [each.name for each in paths] == ["hadzu.toml", "hadzu-2.toml"]
    assert {"hadzu-2", "hadzu-3"} <= underworlds.load_content().cards.keys()
    assert start("underworlds", "board", "Mirror Well", "Wyrmgrave").name == "wyrmgrave-2.tmx"
    assert start("underworlds", "board", "Mirror Well", "CON").name == "%63on.tmx"


def test_a_copied_house_has_its_lists_in_the_reference():
    start("underhive", "House", "Escher", "Orlock")
    entries = {each.id: each.text for each in underhive.reference_entries()}
    assert "Autogun 15" in entries["underhive.skirmish.orlock-weapons"]
    assert "underhive.skirmish.escher-weapons" not in entries


def test_an_own_house_does_not_change_whom_the_odds_start_with(capsys):
    main(["odds", "underhive"])
    before = capsys.readouterr().out
    start("underhive", "House", "Goliath", "Van Saar")
    main(["odds", "underhive"])
    assert capsys.readouterr().out == before and "Escher ganger" in before


def test_a_list_named_after_an_own_house_is_added_and_any_other_corrects():
    start("underhive", "House", "Escher", "Van Saar")
    own = start("underhive", "House list", "Escher", "Van Saar")
    other = start("underhive", "House list", "Escher", "Cheaper")
    held = {each.path: each.held for each in survey("underhive")}
    assert (held[own].name, held[own].summary) == ("Van Saar", "Adds 1 House list.")
    assert held[other].summary == "Corrects 1 House list."


def test_trying_a_card_puts_it_in_a_legal_deck():
    start("underworlds", "card", "Endless Revel", "Last Dance")
    (finding,) = survey("underworlds")
    player = wartable.new_game("underworlds", 1, **finding.held.trial.keywords).state.players[0]
    assert player.warband == "dread-pageant"
    assert "last-dance" in (*player.objective_deck, *player.objectives)


def test_faulty_files_are_left_out_and_the_rest_are_read():
    write("a.toml", FASTER.format("hadzu"))
    broken = write("b.toml", FASTER.format("myari") + "wonds = 3\n")
    write("c.toml", FASTER.format("ailenn"))
    board = start("underworlds", "board", "Mirror Well", "Well")
    tileset = write("hexes.tsx", "<tileset")
    content, faults = sifted(underworlds.load_content)
    assert [content.fighters[each].move for each in ("hadzu", "myari", "ailenn")] == [9, 3, 9]
    assert {path: fault.path for path, fault in faults.items()} == {broken: broken, board: tileset}
    with pytest.raises(wartable.BadFile):
        wartable.new_game("underworlds")


def test_a_change_to_a_tileset_elsewhere_is_noticed_and_read(tmp_path):
    tileset = shutil.copy(BOARDS / "hexes.tsx", tmp_path / "mine.tsx")
    drawn = (BOARDS / "pool-of-fangs.tmx").read_text("utf-8")
    write("pool.tmx", drawn.replace("hexes.tsx", tileset.as_posix()))
    assert len(underworlds.load_content().boards["pool"].lethal) == 1
    before = own_marks()
    assert own_marks() == before
    tileset.write_text(tileset.read_text("utf-8").replace("lethal", "blocked"), "utf-8")
    assert own_marks() != before
    assert underworlds.load_content().boards["pool"].lethal == ()


@pytest.mark.parametrize(
    ("text", "line"),
    [
        ('[[fighter]]\nid = "myari"\nmove = \nwounds = 3\n', 3),
        (FASTER.format("hadzu") + '\n[[fighter]]\nid = "myari"\nwounds = 3\nmove = "far"\n', 8),
        (FASTER.format("hadzu") + FASTER.format("myari") + "# wonds\nwonds = 3\n", 8),
        ('[[warband]]\nid = "dread-pageant"\npower.add = [\n  "rokfall",\n]\n', 4),
    ],
)
def test_the_line_at_fault_is_found(text, line):
    write("mine.toml", text)
    (finding,) = survey("underworlds")
    assert finding.excerpt.at == line
    assert (line, text.split("\n")[line - 1]) in finding.excerpt.lines


def test_a_map_brings_its_tileset_without_overwriting_another(tmp_path):
    mine = write("hexes.tsx", "mine")
    (tmp_path / "sets").mkdir()
    for name in ("hexes.tsx", "hexes.png"):
        shutil.copy(BOARDS / name, tmp_path / "sets")
    drawn = (BOARDS / "pool-of-fangs.tmx").read_text("utf-8")
    (gift := tmp_path / "gift.tmx").write_text(drawn.replace('"hexes.', '"sets/hexes.'), "utf-8")
    board = keeping.install(sort_of(gift).kind.draft_of(gift))
    tileset = board.with_name(ET.parse(board).find("tileset").get("source"))
    picture = board.with_name(ET.parse(tileset).find("image").get("source"))
    assert (tileset.name, mine.read_text("utf-8")) == ("hexes-2.tsx", "mine")
    assert picture.read_bytes() == (BOARDS / "hexes.png").read_bytes()


@pytest.mark.parametrize("start_of_name", ["~", "."])
def test_a_file_named_like_a_back_up_is_installed_where_games_read_it(tmp_path, start_of_name):
    (fighter := tmp_path / f"{start_of_name}fast.toml").write_text(FASTER.format("myari"), "utf-8")
    board = tmp_path / f"{start_of_name}gift.tmx"
    shutil.copy(BOARDS / "pool-of-fangs.tmx", board)
    for gift in (fighter, board):
        keeping.install(sort_of(gift).kind.draft_of(gift))
    sound = {each.file_name for each in survey("underworlds") if each.held}
    assert sound == {"fast.toml", "gift.tmx"}


def test_a_newcomer_is_checked_among_the_players_files_and_changes_none(tmp_path):
    start("underworlds", "card", "Slickrock", "Ice")
    add = '[[warband]]\nid = "dread-pageant"\npower.add = ["{}"]\npower.remove = ["shared-pain"]\n'
    before, gift = own_marks(), tmp_path / "later.toml"
    for card, cause in (("ice", None), ("mud", 'there is no card "mud"')):
        gift.write_text(add.format(card), "utf-8")
        fault = examine(sort_of(gift).kind.draft_of(gift)).fault
        assert (fault and fault.cause) == cause
    assert own_marks() == before


@pytest.mark.parametrize(
    ("shipped", "ruleset", "noun"),
    [
        ("assets/content/underworlds/1-myaris-purifiers.toml", "underworlds", "content file"),
        ("assets/content/arena/lenses.toml", "arena", "content file"),
        ("assets/content/underhive/houses.toml", "underhive", "content file"),
        ("assets/content/underhive/gangs/1-ash-widows.toml", "underhive", "gang"),
        ("assets/content/campaign/hirelings.toml", "underhive", "campaign list"),
        ("assets/content/fantasy/1-kingdom.toml", "fantasy", "content file"),
        ("assets/content/fantasy/armies/6-risen-court.toml", "fantasy", "army"),
        ("assets/content/doubles/armies/necrons-500.toml", "doubles", "army"),
        ("maps/underworlds/wyrmgrave.tmx", "underworlds", "board"),
        ("maps/underhive/tiles/sump.tmx", "underhive", "tile"),
        ("maps/underhive/sump-gate.toml", "underhive", "map"),
        ("maps/fantasy/cinder-pass.tmx", "fantasy", "battlefield"),
    ],
)
def test_a_file_is_known_by_what_it_says(shipped, ruleset, noun, tmp_path):
    original = folders.ASSETS.parent / shipped
    kind = sort_of(shutil.copy(original, tmp_path / f"gift{original.suffix}")).kind
    assert (kind.ruleset, kind.noun) == (ruleset, noun)


def test_a_weapon_goes_to_the_game_that_has_it(tmp_path):
    (gift := tmp_path / "bow.toml").write_text('[[weapons]]\nid = "longbow"\nrange = 30\n', "utf-8")
    assert sort_of(gift).kind.ruleset == "fantasy"


def test_other_files_are_refused_with_a_reason(tmp_path):
    for path, words in (
        (BOARDS / "hexes.tsx", "a tileset"),
        (BOARDS / "hexes.png", "not a Wartable file"),
        (tmp_path, "a folder"),
        (tmp_path / "gone.toml", "no such file"),
    ):
        assert sort_of(path).sort == "other"
        assert words in refusal(path).cause


def test_nothing_is_lost_by_switching_or_removing():
    off = keeping.switch(write("mine.toml", "# first"))
    second = write("mine.toml", "# second")
    with pytest.raises(FileExistsError):
        keeping.switch(off)
    kept = [keeping.remove(second), keeping.remove(keeping.switch(off))]
    assert [each.read_text("utf-8") for each in kept] == ["# second", "# first"]
    assert survey("underworlds") == []


def test_a_name_that_macos_has_decomposed_is_still_taken(tmp_path):
    mine = write("Zoe\u0308.toml", FASTER.format("hadzu"))
    (gift := tmp_path / "zoë.toml").write_text(FASTER.format("myari"), "utf-8")
    with pytest.raises(FileExistsError):
        keeping.install(sort_of(gift).kind.draft_of(gift))
    assert keeping.free_place(mine.with_name("Zoë.toml")).name == "Zoë_2.toml"
    assert free_path(mine.parent, "Zoë", ".toml").name == "Zoë 2.toml"


@pytest.mark.parametrize("name", ["Zoe\u0308.toml", "mine .TOML", "mine.toml.txt"])
def test_a_file_that_is_switched_off_stays_on_the_list(name):
    keeping.switch(write(name, FASTER.format("hadzu")))
    assert [(each.file_name, each.off) for each in survey("underworlds")] == [(name, True)]


@pytest.mark.parametrize("ending", [".toml.txt", ".toml.off", ".toml.txt.off"])
def test_a_second_removed_file_keeps_its_endings(ending):
    kept = [keeping.remove(write(f"v1.0{ending}", "")).name for _ in range(2)]
    assert kept == [f"v1.0{ending}", f"v1.0_2{ending}"]


def test_a_tileset_in_another_letter_case_comes_along_and_is_followed(tmp_path):
    tileset = shutil.copy(BOARDS / "hexes.tsx", tmp_path / "Mine.TSX")
    drawn = (BOARDS / "pool-of-fangs.tmx").read_text("utf-8")
    (gift := tmp_path / "gift.tmx").write_text(drawn.replace("hexes.tsx", "mine.tsx"), "utf-8")
    assert examine(sort_of(gift).kind.draft_of(gift)).fault is None

    write("pool.tmx", drawn.replace("hexes.tsx", (tmp_path / "mine.tsx").as_posix()))
    assert len(underworlds.load_content().boards["pool"].lethal) == 1
    tileset.write_text(tileset.read_text("utf-8").replace("lethal", "blocked"), "utf-8")
    assert underworlds.load_content().boards["pool"].lethal == ()


@pytest.mark.parametrize("encoding", ["utf-8", "cp1252"])
def test_a_new_file_never_takes_an_id_that_is_in_curly_quotes(encoding):
    card = "[[card]]\nid = “glacé”\nname = “Mine”\ntype = “ploy”\ndo = [“gain 1 glory”]\n"
    write("a.toml", "").write_bytes(card.encode(encoding))
    start("underworlds", "card", "Slickrock", "Glacé")
    cards = underworlds.load_content().cards
    assert (cards["glacé"].name, cards["glacé-2"].name) == ("Mine", "Glacé")


def test_a_faulty_file_from_old_notepad_is_known_and_quoted(tmp_path):
    (gift := tmp_path / "gift.toml").write_bytes(
        '[[card]]\r\nid = "é"\r\nmøve =\r\n'.encode("cp1252")
    )
    assert examine(sort_of(gift).kind.draft_of(gift)).excerpt.lines[1] == (2, 'id = "é"')


def test_installing_waits_for_a_virus_scanner(monkeypatch):
    refusals, replace = [PermissionError()], Path.replace

    def scanned(source, target):
        if refusals:
            raise refusals.pop()
        return replace(source, target)

    monkeypatch.setattr(Path, "replace", scanned)
    assert start("underworlds", "card", "Slickrock", "Ice").exists() and not refusals


@pytest.mark.parametrize("house", ["Aardvark", "Zealots"])
def test_a_copied_weapon_is_sold_by_ones_own_house_whichever_file_is_read_first(house):
    start("underhive", "weapon", "Lasgun", "Nail gun")
    start("underhive", "weapon", "Frag grenades", "Nail bombs")
    start("underhive", "House", "Escher", house)
    houses = underhive.load_content().houses
    for each in (houses["escher"], houses[house.lower()]):
        assert each.weapons["nail-gun"] == each.weapons["lasgun"]
        assert each.wargear["nail-bombs"] == each.wargear["frag-grenade"]
    assert "nail-gun" not in houses["goliath"].weapons
    write("prices.toml", '[[houses]]\nid = "escher"\nweapons.nail-gun = 35\n', "underhive")
    assert underhive.load_content().houses["escher"].weapons["nail-gun"] == 35


@pytest.mark.parametrize("other", ["lasgn", "frag-grenade"])
def test_a_weapon_is_sold_only_with_a_known_one_from_the_same_shelf(other):
    write("mine.toml", f'[[weapons]]\nid = "autogun"\nsold_with = "{other}"\n', "underhive")
    with pytest.raises(wartable.BadFile, match=f'mine.toml.*no weapon for "sold_with" "{other}"'):
        underhive.load_content()
