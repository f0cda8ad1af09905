"""Puts files in the player's folders and takes them out. None is ever lost. All raise OSError."""

import errno
import re
import shutil
from pathlib import Path

from wartable.storage import folders
from wartable.storage.files import namesake, write_atomically
from wartable.storage.save_names import numbered
from wartable.storage.workshop.kinds import Draft

OFF = ".off"
"""No reader takes a file whose name ends so."""
_ENDINGS = re.compile(r"\.\w+(?:\.txt)?(?:\.off)?\Z", re.IGNORECASE)


def removed_folder() -> Path:
    return folders.home() / "removed"


def is_off(path: Path) -> bool:
    return path.suffix.lower() == OFF


def free_place(place: Path) -> Path:
    """With a number if need be. An underscore, unlike a hyphen, has it read after its namesake."""
    stem = _ENDINGS.sub("", place.name)
    ending = place.name[len(stem) :]
    places = (place.with_name(each + ending) for each in numbered(stem, "_"))
    return next(each for each in places if namesake(each) is None)


def install(draft: Draft) -> Path:
    """It is refused if its name is taken, or a companion's is by a different file."""
    _require_free(draft.place)
    for name, data in draft.companions.items():
        if (place := draft.place.with_name(name)).exists() and place.read_bytes() != data:
            _require_free(place)
    draft.place.parent.mkdir(parents=True, exist_ok=True)
    for name, data in {**draft.companions, draft.name: draft.data}.items():
        if not (place := draft.place.with_name(name)).exists():
            write_atomically(place, data)
    return draft.place


def install_over(draft: Draft, old: Path) -> Path:
    """The old file goes where removed ones do, and comes back if the new cannot be written."""
    kept = remove(old)
    try:
        return install(draft)
    except OSError:
        move(kept, old)
        raise


def switch(path: Path) -> Path:
    """Off if it is on, and on if it is off."""
    return move(path, path.with_suffix("") if is_off(path) else path.with_name(path.name + OFF))


def remove(path: Path) -> Path:
    """To the same place among the removed files."""
    return move(path, free_place(removed_folder() / path.relative_to(folders.home())))


def move(path: Path, place: Path) -> Path:
    _require_free(place)
    place.parent.mkdir(parents=True, exist_ok=True)
    shutil.move(path, place)
    return place


def _require_free(place: Path) -> None:
    if other := namesake(place):
        raise FileExistsError(errno.EEXIST, f"there is already a file called {other.name}")
