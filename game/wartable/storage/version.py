"""Which release of Wartable this is."""

from functools import cache


@cache
def release() -> str:
    from importlib import metadata

    try:
        return metadata.version("wartable")
    except metadata.PackageNotFoundError:
        return "unknown"
