"""The choice of an army's points limit."""

from collections.abc import Callable, Mapping
from typing import Unpack

from wartable_app.widgets import Dropdown, Options, Prompt, Widget

_OTHER = -1


def limit_chooser(
    page: Widget,
    sizes: Mapping[int, str],
    limit: int,
    allowed: range,
    choose: Callable[[int], None],
    **options: Unpack[Options],
) -> Widget:
    """The usual `sizes`, or a typed number. `choose` must show the page afresh, changed or not."""

    def read(typed: str) -> int | None:
        digits = typed.replace(",", "").replace(" ", "")
        return int(digits) if digits.isdecimal() and int(digits) in allowed else None

    def picked(size: int) -> None:
        choose(limit if size == _OTHER else size)
        if size == _OTHER:
            wanted = f"Type a number from {allowed[0]} to {allowed[-1]:,}."
            prompt = Prompt(
                page.app,
                "The points limit",
                lambda typed: choose(read(typed) or limit),
                text=str(limit),
                max_length=6,
                objection=lambda typed: "" if read(typed) else wanted,
            )
            page.app.push(prompt)

    names = {**sizes, limit: sizes.get(limit, f"{limit:,} points"), _OTHER: "Another limit…"}
    return Dropdown(names, limit, picked, **options)
