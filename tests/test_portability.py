"""What Windows and macOS need, as far as any system can check it."""

import ast
import errno
import io
import subprocess
import sys
from pathlib import Path

import pytest

from wartable.storage.files import write_atomically
from wartable_app import desktop
from wartable_app.commands import terminal

ROOT = Path(__file__).parents[1]
_ENCODING_AT = {"read_text": 0, "write_text": 1, "open": 2}


def uses_the_code_page(call):
    at = _ENCODING_AT.get(getattr(call.func, "attr", ""))
    if at is None or len(call.args) > at or any(e.arg == "encoding" for e in call.keywords):
        return False
    if call.func.attr != "open" or not call.args:
        return True
    return isinstance(mode := call.args[0], ast.Constant) and "b" not in mode.value


def test_no_text_file_is_read_or_written_in_the_systems_code_page():
    faults = []
    for file in (*ROOT.glob("game/**/*.py"), *ROOT.glob("build_spec/*.py")):
        source = file.read_text(encoding="utf-8")
        if any(f".{name}(" in source for name in _ENCODING_AT):
            calls = (each for each in ast.walk(ast.parse(source)) if isinstance(each, ast.Call))
            faults += [f"{file}:{each.lineno}" for each in calls if uses_the_code_page(each)]
    assert faults == []


def test_on_windows_redirected_output_is_utf_8(monkeypatch):
    stream = io.TextIOWrapper(io.BytesIO(), encoding="cp1252")
    with monkeypatch.context() as patch:
        patch.delenv("PYTHONIOENCODING", raising=False)
        patch.setattr(sys, "platform", "win32")
        patch.setattr(sys, "stdout", stream)
        patch.setattr(sys, "stderr", None)
        terminal.prepare()
        assert terminal.reader_has_gone(OSError(errno.EINVAL, "Invalid argument"))
        assert not terminal.reader_has_gone(OSError(errno.EINVAL, "Invalid argument", "a?.toml"))
    print("Zoë", end="", file=stream, flush=True)
    assert stream.buffer.getvalue() == "Zoë".encode()


def test_a_file_that_something_is_reading_is_replaced_once_it_lets_go(tmp_path, monkeypatch):
    replace, refusals = Path.replace, [PermissionError(errno.EACCES, "Access is denied")] * 2

    def as_on_windows(path, target):
        if refusals:
            raise refusals.pop()
        return replace(path, target)

    monkeypatch.setattr(Path, "replace", as_on_windows)
    write_atomically(tmp_path / "notes", "new")
    assert [each.read_bytes() for each in tmp_path.iterdir()] == [b"new"]


@pytest.mark.skipif(sys.platform == "win32", reason="Windows needs no opener")
def test_with_no_file_manager_a_folder_opens_in_the_browser(tmp_path, monkeypatch):
    def missing(*_, **__):
        raise FileNotFoundError

    opened = []
    monkeypatch.setattr(subprocess, "Popen", missing)
    monkeypatch.setattr("webbrowser.open", lambda address: not opened.append(address))
    assert desktop.show(tmp_path)
    assert opened == [tmp_path.as_uri()]
