"""What each of the player's files holds, or what is wrong with it."""

from collections.abc import Iterator
from contextlib import suppress
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any, NamedTuple

from wartable.errors import BadFile
from wartable.storage.files import misnamed, suffix_of
from wartable.storage.filing import own_files
from wartable.storage.listing import pretending
from wartable.storage.sifting import Sifted, sifted
from wartable.storage.workshop.excerpts import Excerpt, excerpt
from wartable.storage.workshop.keeping import OFF, is_off
from wartable.storage.workshop.kinds import Draft, Held, Kind, kinds_of

_NOTES = (".pdf", ".xls", ".xlsx", ".ods", ".numbers")
"""What a player may keep beside their files, without meaning it to be read."""


class Finding(NamedTuple):
    """A file that is switched off has neither `held` nor `fault`."""

    kind: Kind
    path: Path
    held: Held | None = None
    fault: BadFile | None = None
    excerpt: Excerpt | None = None

    @property
    def off(self) -> bool:
        return is_off(self.path)

    @property
    def misnamed(self) -> bool:
        """Whether its name alone keeps it from being read."""
        return not self.off and suffix_of(self.path) != self.kind.suffix

    @property
    def file_name(self) -> str:
        """Fit to show."""
        name = self.path.stem if self.off else self.path.name
        return name.encode(errors="replace").decode()


def survey(ruleset: str) -> list[Finding]:
    """By kind, and then from A to Z."""
    findings: list[Finding] = []
    for kind in kinds_of(ruleset):
        files, found = own_files(kind.folder(), kind.suffix), list(_passed_over(kind))
        if files:
            content = sifted(kind.load)
            with pretending(content.faults, {}):
                found += [_examined(kind, path, content) for path in files]
        listed = {each.path for each in findings}
        found = [each for each in found if each.path not in listed]
        findings += sorted(found, key=lambda each: each.file_name.casefold())
    return findings


def examine(draft: Draft) -> Finding:
    """How a file would fare among the player's others. Nothing of theirs is touched."""
    kind, place = draft.kind, draft.place
    with TemporaryDirectory() as scratch:
        path = Path(scratch, draft.name)
        for name, data in {**draft.companions, draft.name: draft.data}.items():
            Path(scratch, name).write_bytes(data)
        content = sifted(kind.load, {place: path})
        with pretending(content.faults, {place: path}):
            finding = _examined(kind, path, content)
        if fault := finding.fault:
            fault = BadFile(Path(fault.path).name, fault.cause, fault.place)
            return finding._replace(path=place, fault=fault)
    for other in content.faults.keys() - sifted(kind.load).faults.keys():
        cause = f"it would spoil {other.name}: {content.faults[other].cause}"
        return Finding(kind, place, fault=BadFile(draft.name, cause))
    return finding._replace(path=place)


def _examined(kind: Kind, path: Path, content: Sifted[Any]) -> Finding:
    fault = content.faults.get(path)
    if fault is None:
        try:
            return Finding(kind, path, kind.read(path, content.content))
        except BadFile as error:
            fault = error.with_traceback(None)
    return Finding(kind, path, fault=fault, excerpt=excerpt(fault))


def _passed_over(kind: Kind) -> Iterator[Finding]:
    """Files that are switched off, and those whose names keep them from being read."""
    for path in own_files(kind.folder(), OFF):
        if suffix_of(path.stem) == kind.suffix:
            yield Finding(kind, path)
    with suppress(OSError):
        for path in kind.folder().iterdir():
            is_meant = path.suffix.lower() not in _NOTES and not path.name.startswith((".", "~"))
            if is_meant and (advice := misnamed(path)):
                yield Finding(kind, path, fault=BadFile(path, advice))
