import json
import re
import tomllib
from importlib import metadata

import pytest

from build_spec import licences
from build_spec.project import ROOT, SOURCE
from wartable.storage.doubles import kdc


def install(folder, name, files):
    info = f"{name}-1.2.dist-info"
    files = {f"{info}/METADATA": f"Name: {name}\nVersion: 1.2\nLicense-Expression: MIT\n", **files}
    files[f"{info}/RECORD"] = "".join(f"{each},,\n" for each in files)
    for path, text in files.items():
        (folder / path).parent.mkdir(parents=True, exist_ok=True)
        (folder / path).write_text(text, encoding="utf-8")
    return metadata.PathDistribution(folder / info)


def test_only_what_is_bundled_is_listed_with_its_own_text(tmp_path):
    crate = {"name": "pips", "version": "3", "purl": "pkg:cargo/pips@3"}
    terms = ("Zlib", "MIT OR Apache-2.0", "(MIT OR Apache-2.0) AND Unicode-3.0")
    bill = json.dumps({"components": [crate | {"licenses": [{"expression": e}]} for e in terms]})
    files = {"dice/a.py": "", "dice/COPYING": "© Zoë", "dice-1.2.dist-info/sboms/a.json": bill}
    installed = [install(tmp_path, "dice", files), install(tmp_path, "cards", {"cards.py": ""})]
    bundled = [
        ("dice.a", str(tmp_path / "dice/a.py"), "PYMODULE"),
        ("json", json.__file__, "PYMODULE"),
        ("wartable", str(SOURCE / "wartable/__init__.py"), "PYMODULE"),
        ("libgeos_c-ac38a227.so.1.20.5", str(tmp_path / "geos"), "BINARY"),
        ("libasound-2b3a3662.so.2.0.0", str(tmp_path / "alsa"), "BINARY"),
    ]
    notices = licences.gather(bundled, installed)
    assert [each.name for each in notices[1:]] == ["ALSA library", "dice 1.2", "GEOS"]
    text = licences.document(notices)
    for wanted in ("PYTHON SOFTWARE FOUNDATION", "dice 1.2: MIT", "© Zoë", "Apache License"):
        assert wanted in text
    assert re.findall(r"([* ]) pips 3 \((.*)\)", text) == [
        ("*", "(MIT OR Apache-2.0) AND Unicode-3.0"),
        (" ", "MIT OR Apache-2.0"),
        ("*", "Zlib"),
    ]
    assert text.count("This is the first released version of the Lesser GPL") == 1


@pytest.mark.parametrize(
    ("name", "file", "kind", "named"),
    [
        ("cards", "cards.py", "PYMODULE", "the package cards 1.2"),
        ("cards.libs/libshuffle.so.1", "libshuffle.so.1", "BINARY", "libshuffle.so.1"),
        ("stray.ttf", "stray.ttf", "DATA", "stray.ttf"),
    ],
)
def test_anything_without_a_licence_stops_the_build(tmp_path, name, file, kind, named):
    cards = install(tmp_path, "cards", {"cards.py": "", "libshuffle.so.1": "", "license.py": ""})
    with pytest.raises(SystemExit, match=re.escape(named)):
        licences.gather([(name, str(tmp_path / file), kind)], [cards])


@pytest.mark.parametrize(
    ("files", "library"),
    [
        ("libSDL2-2-50d19f93.0.so.0.3200.10 SDL2.dll libSDL2-2.0.0.dylib", "SDL"),
        ("libSDL2_ttf-2-e69aa315.0.so.0 SDL2_ttf.dll libSDL2_ttf-2.0.0.2400.0.dylib", "SDL_ttf"),
        ("libgeos-d1e818bb.so.3.14.1 geos_c-6dd9fd91.dll libgeos.3.14.1.dylib", "GEOS"),
        ("libpython3.11.so.1.0 python311.dll Python", "Python"),
        ("libzstd.so.1 libzstd.1.dylib", "Zstandard"),
        ("libz.1.3.1.zlib-ng.dylib zlib1.dll", "zlib and zlib-ng"),
    ],
)
def test_a_library_is_known_by_its_name_on_each_system(files, library):
    assert {licences.library_for(each)["name"] for each in files.split()} == {library}


def test_every_kept_text_is_used_and_every_library_has_terms():
    libraries, packages = licences.KNOWN["library"], licences.KNOWN["package"]
    used = {name for each in (*libraries, *packages.values()) for name in each.get("texts", ())}
    assert {each.stem for each in licences.TEXTS.iterdir()} == {*used, "python-parts"}
    assert [e["name"] for e in libraries if not ("texts" in e or "note" in e)] == ["Python"]
    assert f"{kdc.CREDIT}: {kdc.CREDIT_LINK}" in packages["wh40kdc"]["note"]


def test_each_of_our_dependencies_has_a_licence():
    project = tomllib.loads((ROOT / "pyproject.toml").read_text(encoding="utf-8"))["project"]
    names = [re.match(r"[\w.-]+", each)[0] for each in project["dependencies"] if ";" not in each]
    assert [e for e in names if not licences.notice_of(metadata.distribution(e)).texts] == []
