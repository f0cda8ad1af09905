import errno
import os
from pathlib import Path

import pytest

from wartable.errors import BadFile
from wartable.storage.files import read_text, write_atomically
from wartable.storage.parsing import MAX_DEPTH, parse_json, read_toml

LIMIT = 1_000_000


@pytest.fixture
def file(tmp_path):
    return tmp_path / "file.txt"


def refusal(read, *arguments):
    with pytest.raises(BadFile) as caught:
        read(*arguments)
    return caught.value


@pytest.mark.parametrize("encoding", ["utf-8", "utf-16-le", "utf-16-be"])
@pytest.mark.parametrize("newline", ["\n", "\r\n", "\r"])
def test_byte_order_marks_and_line_endings_leave_no_trace(file, encoding, newline):
    file.write_bytes(f"\ufeffLumineth é{newline}two{newline}".encode(encoding))
    assert read_text(file, LIMIT) == "Lumineth é\ntwo\n"


def test_the_size_limit_counts_bytes(file):
    file.write_bytes("ééé".encode())
    assert read_text(file, 6) == "ééé"
    assert "6 bytes; the limit is 5" in refusal(read_text, file, 5).cause


def test_what_is_not_a_file_is_named_as_such(file):
    assert str(refusal(read_text, file, LIMIT)) == f"{file}: there is no such file"
    assert "folder" in refusal(read_text, file.parent, LIMIT).cause
    assert "file name" in refusal(read_text, "a\0b", LIMIT).cause


@pytest.mark.skipif(not hasattr(os, "mkfifo"), reason="needs named pipes")
def test_a_pipe_is_refused_without_waiting_for_it(file):
    os.mkfifo(file)
    assert "not an ordinary file" in refusal(read_text, file, LIMIT).cause


def test_a_forbidden_file_is_reported(file, monkeypatch):
    def forbid(path):
        raise PermissionError(errno.EACCES, "Permission denied")

    file.touch()
    monkeypatch.setattr(Path, "read_bytes", forbid)
    assert "permission" in refusal(read_text, file, LIMIT).cause


def test_another_encoding_is_refused_at_its_line(file):
    file.write_bytes("one\ntwo\ncafé\n".encode("latin-1"))
    error = refusal(read_text, file, LIMIT)
    assert error.place == "line 3"
    assert "UTF-8" in error.cause


def test_toml_is_read_through_a_byte_order_mark(file):
    file.write_bytes('name = "Hadzu"\r\n[stats]\r\nmove = 4\r\n'.encode("utf-8-sig"))
    assert read_toml(file, LIMIT) == {"name": "Hadzu", "stats": {"move": 4}}


@pytest.mark.parametrize(
    ("text", "place"), [("a = 1\nb = ?\n", "line 2, column 5"), ("a = [1,", "end of the file")]
)
def test_bad_toml_is_refused_with_its_position(file, text, place):
    file.write_text(text)
    assert refusal(read_toml, file, LIMIT).place == place


@pytest.mark.parametrize("depth", [MAX_DEPTH + 1, 100_000])
@pytest.mark.parametrize(
    "nest",
    [
        lambda depth: "a = " + "[" * depth + "]" * depth,
        lambda depth: "a = " + "{a=" * depth + "1" + "}" * depth,
        lambda depth: "a" + ".a" * depth + " = 1",
        lambda depth: "[a" + ' . "a"' * depth + "]",
    ],
)
def test_deep_toml_is_refused(file, nest, depth):
    file.write_text(nest(depth))
    assert "nested" in refusal(read_toml, file, LIMIT).cause


def test_endless_numbers_are_refused(file):
    file.write_text("a = " + "9" * 10_000)
    assert "digits" in refusal(read_toml, file, LIMIT).cause
    assert "digits" in refusal(parse_json, "9" * 10_000, file).cause


def test_json_may_nest_up_to_the_limit(file):
    assert len(parse_json("[" * MAX_DEPTH + "]" * MAX_DEPTH, file)) == 1
    for depth in (MAX_DEPTH + 1, 100_000):
        error = refusal(parse_json, "[" * depth + "]" * depth, file, "line 4")
        assert (error.place, "nested" in error.cause) == ("line 4", True)


def test_bad_json_is_refused_with_its_position(file):
    assert refusal(parse_json, '{\n"a": ?}', file).place == "line 2, column 6"
    assert refusal(parse_json, '{"a": ?}', file, "line 7").place == "line 7, column 7"
    assert "NaN" in refusal(parse_json, "[NaN]", file).cause


def test_writing_makes_folders_and_replaces_the_old_file(tmp_path):
    file = tmp_path / "new" / "folder" / "game.json"
    write_atomically(file, "old")
    write_atomically(file, "née\n")
    assert file.read_bytes() == "née\n".encode()
    assert list(file.parent.iterdir()) == [file]


@pytest.mark.parametrize(
    ("owner", "step", "code"),
    [(Path, "open", errno.EROFS), (os, "fsync", errno.ENOSPC), (Path, "replace", errno.EACCES)],
)
def test_a_failed_write_keeps_the_old_file_and_leaves_no_litter(file, owner, step, code):
    def fail(*arguments):
        raise OSError(code, os.strerror(code))

    file.write_text("old")
    with pytest.MonkeyPatch.context() as patch, pytest.raises(OSError) as caught:
        patch.setattr(owner, step, fail)
        write_atomically(file, "new")
    assert (caught.value.errno, caught.value.filename) == (code, str(file))
    assert file.read_text() == "old"
    assert list(file.parent.iterdir()) == [file]
