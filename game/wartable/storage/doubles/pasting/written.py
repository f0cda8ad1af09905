"""A list as it is written, before any name in it has been looked up."""

from dataclasses import dataclass, field


@dataclass(slots=True)
class Mention:
    """Some models or some wargear: only the datasheet can always tell which."""

    name: str
    count: int | None = None
    """None where no number is written."""
    models: bool = False
    """Whether its form shows that it is models. With no name, they are the last ones named."""


@dataclass(slots=True)
class WrittenUnit:
    name: str
    points: int | None = None
    size: int | None = None
    mentions: list[Mention] = field(default_factory=list)
    """Wargear follows the models that carry it, and is counted for them all together."""
    enhancements: list[str] = field(default_factory=list)
    warlord: bool = False
    tag: str = ""
    """Such as "Char2"."""
    party: int | None = None
    """The same for units that are listed as one attached unit."""
    partners: list[str] = field(default_factory=list)
    """The units that it is said to lead, or to be attached to."""


@dataclass(slots=True)
class Written:
    name: str = ""
    points: int | None = None
    limit: int | None = None
    headings: list[str] = field(default_factory=list)
    """What names its faction, detachments and Force Disposition."""
    units: list[WrittenUnit] = field(default_factory=list)
    strays: list[str] = field(default_factory=list)
    """Lines that make no sense where they stand."""
