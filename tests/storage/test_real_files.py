"""Players' files in the forms in which editors, spreadsheets and other systems save them."""

import locale
import re
import tomllib
import unicodedata
from random import Random
from zipfile import ZIP_LZMA, ZIP_STORED, ZipFile

import pytest

from benchmarks.fuzz import put
from benchmarks.fuzz_subjects import ARMY_LIST, subjects
from wartable.errors import BadFile
from wartable.practice.drill_shelf import find_drills
from wartable.storage.doubles.pasting import import_file
from wartable.storage.files import files_in, stem_of
from wartable.storage.folders import ASSETS, MAPS
from wartable.storage.parsing import read_toml
from wartable.storage.typography import straightened
from wartable.storage.underhive.content import load_content
from wartable_app.commands.check import described

SUBJECTS = subjects()
DRILL = (ASSETS / "lessons" / "arena" / "drills" / "08-an-inglorious-death.toml").read_text("utf-8")


def pasted(toml):
    """As it comes back from a word processor on a Mac."""
    toml = re.sub(r"(?m)^\[*[a-z_]+(?= =|\])", lambda key: key[0].title(), toml)
    toml = re.sub(r'"([^"\n]+)"', r"“\1”", toml).replace(" ", "\u00a0")
    return unicodedata.normalize("NFD", toml)


@pytest.mark.parametrize(
    ("typed", "meant"),
    [
        ("a = “Zoë”", "Zoë"),
        ('a = "Zoë”', "Zoë"),
        ("a = „Zoë“", "Zoë"),
        ("a = [“x”,\u00a0”y”]  # “so", ["x", "y"]),
        ("a = “Say “no” or “yes”.”", "Say “no” or “yes”."),
        ("a = \u2018Myari’s’", "Myari’s"),
        ("a = “““one\ntwo”””", "one\ntwo"),
        ("\u200ba\u00a0=\u00a0–1", -1),
        ("a = True", True),
        ("a   =   FALSE", False),
        ('a = "“x”\u00a0–1 = True"', "“x”\u00a0–1 = True"),
        ('a = """\n“x” "y"\n"""', '“x” "y"\n'),
    ],
)
def test_typography_is_undone_outside_texts_only(tmp_path, typed, meant):
    assert read_toml(put(tmp_path / "a.toml", typed.encode()), 1000) == {"a": meant}


def test_no_shipped_file_is_changed_by_straightening():
    texts = [each.read_text("utf-8") for each in (ASSETS / "lessons").glob("*/*.toml")]
    assert texts == list(map(straightened, texts)) != []


@pytest.mark.parametrize(
    "name", ["underworlds-content", "map", "underhive-roster", "fantasy-roster", "deck-file"]
)
def test_a_file_reads_the_same_after_a_word_processor_and_notepad(home, name):
    subject = SUBJECTS[name]
    text, path = subject.sample(Random(3)), home / subject.place
    expected = repr(subject.read(put(path, text.encode())))
    path.unlink()
    path = path.with_name("mine.TOML.txt")
    put(path, pasted(text).replace("\n", "\r\n").encode("utf-16"))
    assert repr(subject.read(path)) == expected


def test_so_does_a_drill(home):
    path = put(home / "drills" / "mine.toml.txt", pasted(DRILL).encode("utf-8-sig"))
    assert f'the drill "{tomllib.loads(DRILL)["drill"]["title"]}"' in described(path)
    assert [each.name for each in find_drills().drills if each.own] == ["arena/own/mine"]


def test_what_editors_and_systems_leave_in_a_folder_is_passed_over(tmp_path):
    for name in "._a.toml a.toml~ #a.toml# ~$a.toml a.toml.bak a.txt A.TOML b.toml.txt".split():  # noqa: SIM905
        (tmp_path / name).touch()
    assert list(map(stem_of, files_in(tmp_path, ".toml"))) == ["A", "b"]


def test_a_map_finds_a_tile_whose_name_macos_has_decomposed(home):
    folder = home / "content" / "underhive"
    put(folder / "Cafe\u0301.TMX", (MAPS / "underhive" / "tiles" / "sump.tmx").read_bytes())
    text = (MAPS / "underhive" / "sump-gate.toml").read_text("utf-8").replace('"sump"', '"café"')
    put(folder / "maps" / "mine.toml", text.encode())
    assert load_content().maps["mine"].terrain.tiles[2].tile == "café"


@pytest.mark.parametrize("name", ["Zoë", "João’s Ação", "Größe – €5", "Ça, c’est «\u00a0œ\u00a0»"])
def test_toml_may_be_in_windows_1252(tmp_path, name):
    raw = f'a = "{name}"\r\nb = “{name}”\u00a0'.encode("cp1252")
    assert read_toml(put(tmp_path / "a.toml", raw), 1000) == {"a": name, "b": name}


@pytest.mark.parametrize(
    "name",
    [
        "Łukasz".encode("cp1250"),
        "Michał".encode("cp1250"),
        "Ζωή".encode("cp1253"),
        "ゾーイ".encode("cp932"),
        "Zoë".encode() + " and René".encode("cp1252"),
        "Myari’s".encode() + b" \xff",
    ],
    ids=range(6),
)
def test_toml_that_windows_1252_would_garble_is_refused(tmp_path, name):
    with pytest.raises(BadFile, match=r"line 2: .* set the encoding to UTF-8"):
        read_toml(put(tmp_path / "a.toml", b'\na = "%s"' % name), 1000)


def test_windows_1252_is_not_assumed_where_notepad_writes_other_accents(tmp_path, monkeypatch):
    monkeypatch.setattr(locale, "getencoding", lambda: "cp1250")
    with pytest.raises(BadFile, match="set the encoding to UTF-8"):
        read_toml(put(tmp_path / "a.toml", 'a = "Dvořák"'.encode("cp1250")), 1000)


def test_a_list_may_be_in_windows_1252(tmp_path):
    deck = SUBJECTS["deck-list"]
    text = deck.sample(Random(3)).replace("Deck: ", "Deck: Zoë’s ")
    read = deck.read(put(tmp_path / "deck.txt", text.encode("cp1252")))
    assert (read.name[:5], len(read.cards)) == ("Zoë’s", 32)
    army = put(tmp_path / "army.txt", ARMY_LIST.replace("◦", "•").encode("cp1252"))
    assert described(army).startswith("the army Tomb Watch: 11 models")


@pytest.mark.parametrize(
    ("name", "raw", "words"),
    [
        ("a.toml", 'name = "Зоя"'.encode("cp1251"), "line 1: .* set the encoding to UTF-8"),
        ("a.toml", b"{\\rtf1 a = 1}", "save it as plain text"),
        ("a.toml", b"[[fighter]]\nmove = 0x" + b"f" * 5000, "fighter, move: .* too many digits"),
        ("a.docx", b"PK", "save it as plain text"),
        ("a.xlsx", b"PK", "save it as CSV"),
        ("a.tmj", b"{}", "pick the TMX format"),
        ("a.json", b'{"tiledversion": "1.8.2"}', "pick the TMX format"),
        ("a.tmx.txt", b"<map/>", "rename it"),
        ("a.tsx", b"<tileset/>", "check a map that uses it"),
        ("a.tmx", b'<map orientation="isometric" width="72"/>', "Orientation to Orthogonal"),
    ],
    ids=range(10),
)
def test_a_form_that_is_not_read_is_told_what_to_change(tmp_path, name, raw, words):
    with pytest.raises(BadFile, match=words):
        described(put(tmp_path / name, raw))


@pytest.mark.parametrize(
    ("shipped", "words"),
    [
        ("underworlds/wyrmgrave.tmx", "the board Wyrmgrave"),
        ("underhive/tiles/sump.tmx", "the tile Sump"),
        ("fantasy/kings-ruin.tmx", "the battlefield King's Ruin, with 9 obstacles"),
    ],
)
def test_a_map_in_utf_16_is_known_for_what_it_is(tmp_path, shipped, words):
    raw = (MAPS / shipped).read_text("utf-8").encode("utf-16")
    assert described(put(tmp_path / "a.tmx", raw)) == words


@pytest.mark.parametrize("folder", ["underworlds", "arena", "underhive", "fantasy", "campaign"])
def test_a_copy_of_shipped_content_is_known_for_what_it_is(tmp_path, folder):
    for shipped in (ASSETS / "content" / folder).glob("*.toml"):
        words = described(put(tmp_path / "copy.toml", shipped.read_bytes()))
        assert re.search("(content|lists) with .*[1-9]", words)


def test_woods_painted_on_a_battlefield_are_not_dropped_unsaid(tmp_path):
    painted = (
        '<tileset firstgid="1"><tile id="0" type="Wood"/></tileset>'
        f'<layer><data encoding="csv">0,1{",0" * (72 * 48 - 2)}</data></layer></map>'
    )
    text = (MAPS / "fantasy" / "kings-ruin.tmx").read_text("utf-8").replace("</map>", painted)
    with pytest.raises(BadFile, match=r"column 1, row 0: .* draw it on an object layer"):
        described(put(tmp_path / "a.tmx", text.encode()))


@pytest.mark.parametrize(("method", "words"), [(ZIP_LZMA, "unusual way"), (ZIP_STORED, "damaged")])
def test_an_archive_that_cannot_be_trusted_is_refused(tmp_path, method, words):
    with ZipFile(path := tmp_path / "a.rosz", "w", method) as archive:
        archive.writestr("é.ros", "<roster/>")
    if method == ZIP_STORED:
        path.write_bytes(path.read_bytes().replace("é".encode(), b"\xff\xff"))
    with pytest.raises(BadFile, match=words):
        import_file(path)


def test_a_refusal_never_quotes_a_whole_file():
    fault = BadFile("a.toml", f'"{"x" * 9000}" is unknown; try another', "a b " * 9000)
    assert len(str(fault)) < 700
    assert fault.cause.endswith("is unknown; try another")
