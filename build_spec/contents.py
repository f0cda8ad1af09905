"""What goes into the build that PyInstaller would not find, and what stays out that it would."""

from collections.abc import Collection, Iterator
from importlib.util import find_spec
from pathlib import Path

from build_spec.project import ROOT, SOURCE

SHIPPED = "wartable/_data"
"""Where `wartable.storage.folders` looks."""

LOADED_BY_NAME = ("pytmx.pytmx",)
PACKAGE_FILES = {
    "font_source_sans_pro": ("files/*.ttf",),
    "fontpkg_cinzel": ("files/*.ttf",),
    "fonticon_mdi7": ("mdi7.py", "fonts/*.ttf"),
    "wh40kdc": ("*.json", "schemas/**/*.json"),
}
REPLACEABLE = ("pygame", "pytmx")
"""Under the LGPL, so they stay plain files that a player can swap for others."""

LEFT_OUT = (
    *("ssl", "_ssl", "_hashlib", "_uuid", "sqlite3"),
    *("tkinter", "curses", "readline", "_pyrepl", "pydoc_data"),
    *("setuptools", "pkg_resources", "_distutils_hack", "pip"),
)
"""Optional to whatever imports them. Without `_hashlib`, Python uses its own hash functions."""

# Every Linux desktop has these, and an older copy would break its graphics and sound drivers.
_SYSTEM_LIBRARIES = ("libstdc++.so", "libgcc_s.so", "libz.so")
_UNUSED_FONT = "freesansbold.ttf"


def own_modules() -> list[str]:
    """All of them, since rulesets, tables and tools are loaded by name."""
    paths = (each.relative_to(SOURCE).with_suffix("") for each in SOURCE.rglob("*.py"))
    names = (".".join(each.parts).removesuffix(".__init__") for each in paths)
    return sorted(name for name in names if not name.endswith("__main__"))


def hidden_imports() -> list[str]:
    return [*own_modules(), *LOADED_BY_NAME]


def require_modules(bundled: Collection[str]) -> None:
    """PyInstaller only warns of a module that it cannot find or compile."""
    if missing := [name for name in own_modules() if name not in bundled]:
        raise SystemExit(f"These modules are not in the build: {', '.join(missing)}")


def data() -> Iterator[tuple[str, str]]:
    """Each file or folder, and the folder of the build that it goes to."""
    for name in ("assets", "maps"):
        yield str(ROOT / name), f"{SHIPPED}/{name}"
    for package, patterns in PACKAGE_FILES.items():
        folder = _folder_of(package)
        for pattern in patterns:
            if not (files := sorted(folder.glob(pattern))):
                raise SystemExit(f"The package {package} has no {pattern}")
            for file in files:
                yield str(file), file.parent.relative_to(folder.parent).as_posix()


def is_wanted(file: str) -> bool:
    return not Path(file).name.startswith((*_SYSTEM_LIBRARIES, _UNUSED_FONT))


def _folder_of(package: str) -> Path:
    spec = find_spec(package)
    if spec is None or not spec.submodule_search_locations:
        raise SystemExit(f"The package {package} is not installed")
    return Path(spec.submodule_search_locations[0])
