"""What a ruleset adds to the workshop's screens. Its module here has one, named `SHOWCASE`."""

from __future__ import annotations

from collections.abc import Callable
from typing import TYPE_CHECKING, Any, NamedTuple

from wartable import registry
from wartable_app.widgets import Widget

if TYPE_CHECKING:
    from wartable_app.app import App


class Showcase(NamedTuple):
    picture: Callable[[Any], Widget | None] = lambda subject: None
    """Of the `subject` of a file or a pattern, if it has one."""
    builder: Callable[[App, Callable[[str], object], str], object] | None = None
    """Pushes its roster builder, given what to do with the id chosen and the id to open on."""
    correct: Callable[[App], object] | None = None
    """Pushes its form for correcting a fighter."""


def showcase_for(ruleset: str) -> Showcase:
    showcase: Showcase = registry.part("wartable_app.workshop", ruleset).SHOWCASE
    return showcase
