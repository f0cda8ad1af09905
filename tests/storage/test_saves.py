import codecs
import json
import random

import pytest
from hypothesis import given
from hypothesis import strategies as st

import wartable
from tests.storage.save_games import mutated, play, played, race, read_lines, record, write_lines
from wartable.errors import BadFile
from wartable.storage import migrations, save_reader
from wartable.storage.differences import difference, patched


@pytest.fixture
def path(tmp_path):
    path = tmp_path / "game.wartable"
    wartable.save(played(30), path)
    return path


def refusal(path):
    before = path.read_bytes()
    with pytest.raises(BadFile) as caught:
        wartable.load(path)
    assert path.read_bytes() == before
    assert str(caught.value).startswith(str(path))
    return caught.value


def edit(path, index, change):
    lines = read_lines(path)
    change(lines[index])
    write_lines(path, lines)


@pytest.mark.parametrize("decisions", [0, 7, 30, 61, 10_000])
def test_a_loaded_game_is_the_same_game_and_rolls_the_same_dice(path, decisions):
    game = played(decisions)
    game.tags["who"] = {"names": ["Zoë", "李"]}
    wartable.save(game, path)
    loaded = wartable.load(path)
    assert not loaded.diverged
    assert (loaded.tags, loaded.bluff_safe) == (game.tags, game.bluff_safe)
    assert (loaded.content, loaded.decision) == (game.content, game.decision)
    assert record(loaded) == record(game)
    again = path.with_name("again")
    wartable.save(loaded, again)
    assert again.read_bytes() == path.read_bytes()
    assert record(play(loaded, seed=9)) == record(play(game, seed=9))


def test_remarks_concessions_and_undo_survive(path):
    game = played(30)
    game.remark('Two lines\nof "text" \u2028 \ud800', 1)
    game.concede(0)
    wartable.save(game, path)
    loaded = wartable.load(path)
    assert loaded.result.winners == (1,)
    assert record(loaded) == record(game)
    for _ in range(10):
        loaded.undo()
        game.undo()
    assert record(loaded) == record(game)


def test_another_ruleset_with_four_seats_is_saved_alike(path, monkeypatch):
    game = play(race(monkeypatch), 9)
    wartable.save(game, path)
    loaded = wartable.load(path)
    assert [next(iter(each.checkpoint.queue)) for each in loaded.chapters] == list("0123012301")
    assert record(play(loaded)) == record(play(game))
    assert len(loaded.result.winners) == 2


def test_a_save_keeps_the_content_that_it_was_played_with(path, home):
    file = home / "content" / "underworlds" / "mine.toml"
    file.parent.mkdir(parents=True)
    file.write_text('[[fighter]]\nid = "myari"\nwounds = 17\n')
    wartable.save(played(0), path)
    file.write_text("no longer TOML")
    assert wartable.load(path).content.fighters["myari"].wounds == 17


@pytest.mark.parametrize(
    "convert",
    [
        lambda text: codecs.BOM_UTF8 + text.encode(),
        lambda text: text.replace("\n", "\r\n").encode(),
        lambda text: text.encode("utf-16"),
        lambda text: text.rstrip().encode(),
        lambda text: ("\n" + text.replace("\n", "  \n\n")).encode(),
    ],
)
def test_a_save_opens_as_editors_leave_it(path, convert):
    path.write_bytes(convert(path.read_text()))
    assert record(wartable.load(path)) == record(played(30))


def test_a_save_cut_anywhere_is_refused_as_cut_short(path):
    whole = path.read_bytes()
    line_ends = [at + 1 for at, byte in enumerate(whole[:-1]) if byte == ord("\n")]
    for size in [1, 12, 40, *line_ends, *range(200, len(whole), 4001), len(whole) - 2]:
        path.write_bytes(whole[:size])
        assert "cut short" in refusal(path).cause


@pytest.mark.parametrize(
    ("raw", "cause"),
    [
        (b"", "empty"),
        (b"\x89PNG\r\n\x1a\n\0\xff", "not a Wartable save"),
        (b'{"format": "chess"}', "not a Wartable save"),
        (b'{"about": "wartable-save"}\n', "not a Wartable save"),
        (b"[" * 100_000, "not a Wartable save"),
    ],
    ids=["empty", "picture", "other JSON", "mention", "brackets"],
)
def test_other_files_are_refused(path, raw, cause):
    path.write_bytes(raw)
    assert cause in refusal(path).cause


def test_a_missing_file_or_a_folder_is_refused(tmp_path):
    with pytest.raises(BadFile, match="no such file"):
        wartable.load(tmp_path / "gone")
    with pytest.raises(BadFile, match="folder"):
        wartable.load(tmp_path)


def first_state(line):
    return line["chapters"][0]["state"]


@pytest.mark.parametrize(
    ("index", "change", "words"),
    [
        (0, lambda line: line.update(version=999), "newer Wartable"),
        (0, lambda line: line.update(ruleset="os.path"), 'no ruleset "os.path"'),
        (0, lambda line: line.update(seed="1"), '"seed" must be a whole number'),
        (1, lambda line: line["content"]["fighters"]["myari"].update(wounds=0), "myari: "),
        (2, lambda line: first_state(line).update(phase="tea"), '"tea" is not allowed'),
        (2, lambda line: first_state(line)["players"][0].update(hand=["ace"]), '"ace"'),
        (3, lambda line: line["chapters"][0].update(changes=[[["x"], 1]]), "does not have"),
        (3, lambda line: line["chapters"][0]["events"][0].update(seat=7), "seat"),
        (3, lambda line: line.update(keep=[5, 0, 0]), "missing before this line"),
        (3, lambda line: line.update(deep=json.loads("[" * 70 + "]" * 70)), "nested more than 64"),
    ],
)
def test_a_fault_is_named_with_its_line(path, index, change, words):
    edit(path, index, change)
    error = refusal(path)
    assert words in str(error)
    assert error.place.split(",")[0] == f"line {index + 1}"


def test_rules_that_raise_give_a_bad_file(path, monkeypatch):
    wartable.save(race(monkeypatch), path)
    edit(path, 2, lambda line: first_state(line).update(phase="lunch"))
    assert "the rules cannot play from it" in refusal(path).cause


@pytest.mark.parametrize(
    ("limit", "words"),
    [("MAX_BYTES", "too large"), ("MAX_CHAPTERS", "5 chapters"), ("MAX_UNPACKED", "checkpoints")],
)
def test_a_save_past_a_limit_is_refused(path, monkeypatch, limit, words):
    monkeypatch.setattr(save_reader, limit, 5)
    assert words in refusal(path).cause


def test_changed_rules_resume_where_they_part_and_leave_history_alone(path, monkeypatch):
    game = play(race(monkeypatch), 5)
    game.remark("Halfway")
    wartable.save(game, path)

    def other_rules(line):
        line["chapters"][0]["events"][0]["kind"] = "walked"

    edit(path, 2, other_rules)
    loaded = wartable.load(path)
    assert not loaded.diverged
    assert loaded.view().log[0].kind == "walked"

    edit(path, -2, other_rules)
    loaded = wartable.load(path)
    assert loaded.diverged
    assert loaded.decision.seat == 1


def test_a_failed_save_leaves_the_older_one(path):
    before = path.read_bytes()
    with pytest.raises(OSError, match="game"):
        wartable.save(played(1), path / "inside")
    game = played(1)
    game.tags["not JSON"] = object()
    with pytest.raises(TypeError):
        wartable.save(game, path)
    assert path.read_bytes() == before


def test_migrations_run_in_order_from_the_version_of_the_file(path, monkeypatch):
    def add_to_names(ending):
        def step(document):
            for chapter in document["chapters"]:
                chapter["state"]["fighters"][0]["name"] += ending

        return step

    def names(game):
        return {chapter.checkpoint.fighters[0].name for chapter in game.chapters}

    now = migrations.current_version()
    later = path.with_name("later")
    monkeypatch.setitem(migrations.STEPS, now, add_to_names(" the"))
    wartable.save(played(30), later)
    monkeypatch.setitem(migrations.STEPS, now + 1, add_to_names(" Wise"))
    assert read_lines(later)[0]["version"] == now + 1
    assert names(wartable.load(path)) == {"Myari the Wise"}
    assert names(wartable.load(later)) == {"Myari Wise"}


def test_a_spoilt_save_is_refused_or_plays_to_the_end(path):
    text, refused = path.read_text(), 0
    for seed in range(80):
        path.write_text(mutated(text, random.Random(seed)), encoding="utf-8")
        try:
            game = wartable.load(path)
        except BadFile:
            refused += 1
        else:
            assert play(game).over
    assert 0 < refused < 80


VALUES = st.recursive(
    st.sampled_from([None, True, 1, 1.0, "a"]),
    lambda inner: st.lists(inner, max_size=2) | st.dictionaries(st.sampled_from("ab"), inner),
)


@given(VALUES, VALUES)
def test_a_difference_turns_one_value_into_the_other_and_changes_neither(old, new):
    before = repr(old)
    assert repr(patched(old, difference(old, new))) == repr(new)
    assert repr(old) == before


def test_a_difference_names_only_what_changed():
    old = {"round": 1, "fighters": [{"at": [1, 2], "wounds": 0}, {"at": [3, 4], "wounds": 0}]}
    new = {"round": 1, "fighters": [{"at": [1, 2], "wounds": 0}, {"at": [4, 5], "wounds": 0}]}
    assert difference(old, new) == [[["fighters", 1, "at"], [4, 5]]]
