"""The icon and the version, in the form that each system asks for."""

import io
import re
import struct
from collections.abc import Mapping
from pathlib import Path

from build_spec.project import NAME

_ICO_SIZES = (16, 24, 32, 48, 64, 256)
_ICNS_KINDS = {32: b"ic11", 64: b"ic12", 128: b"ic07", 256: b"ic08", 512: b"ic09", 1024: b"ic10"}


def write_icons(folder: Path) -> None:
    """wartable.png, .ico and .icns, from the window's own icon."""
    import pygame

    from wartable_app.art.logo import window_icon

    largest, pictures = window_icon(max(_ICNS_KINDS)), {}
    for size in {*_ICO_SIZES, *_ICNS_KINDS}:
        stream = io.BytesIO()
        pygame.image.save(pygame.transform.smoothscale(largest, (size, size)), stream, "icon.png")
        pictures[size] = stream.getvalue()
    (folder / "wartable.png").write_bytes(pictures[256])
    (folder / "wartable.ico").write_bytes(_ico(pictures))
    (folder / "wartable.icns").write_bytes(_icns(pictures))


def _ico(pictures: Mapping[int, bytes]) -> bytes:
    index, body = struct.pack("<3H", 0, 1, len(_ICO_SIZES)), b""
    start = len(index) + 16 * len(_ICO_SIZES)
    for size in _ICO_SIZES:
        side, picture = size % 256, pictures[size]
        index += struct.pack("<4B2H2I", side, side, 0, 0, 1, 32, len(picture), start + len(body))
        body += picture
    return index + body


def _icns(pictures: Mapping[int, bytes]) -> bytes:
    def block(kind: bytes, body: bytes) -> bytes:
        return kind + struct.pack(">I", 8 + len(body)) + body

    return block(b"icns", b"".join(block(kind, pictures[s]) for s, kind in _ICNS_KINDS.items()))


def package_metadata(version: str) -> str:
    """What `wartable --version` reads."""
    return f"Metadata-Version: 2.1\nName: wartable\nVersion: {version}\n"


def _numbers(version: str) -> tuple[int, ...]:
    """Four of them, without any suffix such as "rc1"."""
    release = re.split(r"[^\d.]", version)[0]
    return (*map(int, filter(None, release.split("."))), 0, 0, 0)[:4]


def windows_resource(version: str, program: str) -> str:
    """In the notation of PyInstaller's version files."""
    numbers = _numbers(version)
    fields = {
        "FileDescription": NAME,
        "FileVersion": version,
        "OriginalFilename": f"{program}.exe",
        "ProductName": NAME,
        "ProductVersion": version,
    }
    strings = ", ".join(f"StringStruct({key!r}, {value!r})" for key, value in fields.items())
    return (
        f"VSVersionInfo(ffi=FixedFileInfo(filevers={numbers}, prodvers={numbers}), kids=["
        f"StringFileInfo([StringTable('040904B0', [{strings}])]), "
        "VarFileInfo([VarStruct('Translation', [1033, 1200])])])\n"
    )


def mac_properties(version: str) -> dict[str, object]:
    plain = ".".join(map(str, _numbers(version)[:3]))
    return {
        "CFBundleShortVersionString": plain,
        "CFBundleVersion": plain,
        "LSApplicationCategoryType": "public.app-category.board-games",
        "NSHighResolutionCapable": True,
    }
