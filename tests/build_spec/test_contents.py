import io
import re
import struct
from importlib import metadata
from pathlib import Path

import pygame
import pytest

from build_spec import contents, identity, launch, smoke
from build_spec.project import SOURCE, version
from wartable import registry
from wartable_app.art import text

LAYERS = (
    "wartable",
    "wartable.storage",
    "wartable.bots",
    "wartable.practice",
    "wartable_app.tables",
)


def test_every_module_that_is_loaded_by_name_is_included():
    included = {*contents.hidden_imports(), *contents.PACKAGE_FILES}
    assert {f"{layer}.{name}" for layer in LAYERS for name in registry.RULESETS} <= included
    assert "wartable.practice.doubles.odds" in included
    source = "".join(each.read_text(encoding="utf-8") for each in SOURCE.rglob("*.py"))
    named = set(re.findall(r'(?:import_module|find_spec)\(\s*"([\w.]+)"', source))
    assert "fonticon_mdi7" in named
    assert named <= included


def test_a_module_that_was_dropped_stops_the_build():
    with pytest.raises(SystemExit, match=r"build: wartable\.arena$"):
        contents.require_modules(set(contents.own_modules()) - {"wartable.arena"})


def test_the_fonts_and_the_data_go_where_the_app_looks():
    placed = {f"{folder}/{Path(file).name}" for file, folder in contents.data()}
    assert {f"{package}/files/{name}" for package, name in text._FILES.values()} <= placed
    assert {"wh40kdc/_bundle.json", "fonticon_mdi7/mdi7.py"} <= placed


def test_the_smoke_test_plays_every_ruleset():
    assert tuple(smoke.SEATS) == registry.RULESETS


def test_each_icon_file_holds_pictures_of_the_sizes_that_it_states(tmp_path):
    identity.write_icons(tmp_path)
    ico, icns = (tmp_path / "wartable.ico").read_bytes(), (tmp_path / "wartable.icns").read_bytes()
    assert struct.unpack_from("<3H", ico) == (0, 1, 6)
    for side, *_, length, start in struct.iter_unpack("<4B2H2I", ico[6 : 6 + 6 * 16]):
        assert pygame.image.load(io.BytesIO(ico[start : start + length])).width == (side or 256)
    assert struct.unpack_from(">4sI4s", icns) == (b"icns", len(icns), b"ic11")
    assert pygame.image.load(io.BytesIO(icns[icns.index(b"ic10") + 8 :])).size == (1024, 1024)


def test_one_version_goes_everywhere(tmp_path):
    (tmp_path / "METADATA").write_text(identity.package_metadata(version()), encoding="utf-8")
    assert metadata.PathDistribution(tmp_path).version == metadata.version("wartable")
    resource = identity.windows_resource("1.20rc3", "Wartable")
    assert "filevers=(1, 20, 0, 0)" in resource and "'ProductVersion', '1.20rc3'" in resource
    assert identity.mac_properties("1.20.dev3")["CFBundleVersion"] == "1.20.0"


@pytest.mark.parametrize("own", [None, "/opt/mine"])
def test_other_programs_get_the_players_own_library_path(own):
    environment = {"LD_LIBRARY_PATH": "_internal"} | ({"LD_LIBRARY_PATH_ORIG": own} if own else {})
    launch.restore_library_path(environment)
    assert environment.get("LD_LIBRARY_PATH") == own


def test_without_a_console_a_refusal_is_shown_in_a_box(monkeypatch):
    shown = []
    monkeypatch.setattr("pygame.display.message_box", lambda _, words, **__: shown.append(words))
    monkeypatch.setattr("sys.argv", ["Wartable.exe", "lost.wartable"])
    monkeypatch.setattr("sys.stdout", None)
    monkeypatch.setattr("sys.stderr", None)
    assert launch.start() == 1
    assert shown == ["wartable: lost.wartable: there is no such file\n"]
    monkeypatch.setattr("sys.argv", ["Wartable.exe", "one.wartable", "two.wartable"])
    assert launch.start() == 2
    assert "a save opens on its own" in shown[1]
