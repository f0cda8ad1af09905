"""`wartable rules`: the rule reference."""

import textwrap

from wartable.storage.reference import RuleEntry, load_reference, load_with_content
from wartable_app.commands import terminal

_SHOWN_IN_FULL = 3
_STATUS = {"printed": "printed rule", "ruling": "our ruling", "card": "in our own words"}


def run(words: str) -> int:
    reference = load_reference()
    if not words.strip():
        _list(list(reference.entries))
        return terminal.OK
    if not reference.get(words):
        reference = load_with_content()
    exact = reference.get(words)
    # Without a letter or a digit, a search would match everything.
    found = [exact] if exact else reference.search(words) if any(map(str.isalnum, words)) else []
    if not found:
        terminal.complain(
            f'no rule matches "{words}"; try fewer words, or "wartable rules" to list them all'
        )
        return terminal.FAILED
    print("\n\n".join(map(_in_full, found[:_SHOWN_IN_FULL])))
    if others := found[_SHOWN_IN_FULL:]:
        print(f"\n{len(others)} more:")
        _list(others)
    return terminal.OK


def _list(entries: list[RuleEntry]) -> None:
    column = max(len(entry.id) for entry in entries)
    for entry in entries:
        print(f"{entry.id:{column}}  {entry.title}")


def _in_full(entry: RuleEntry) -> str:
    source = f"{entry.edition}, {entry.section}: {_STATUS.get(entry.status, entry.status)}."
    paragraphs = [*entry.text.splitlines(), "", source]
    if entry.see:
        paragraphs.append(f"See also: {', '.join(entry.see)}")
    body = [_wrapped(paragraph, "  ") for paragraph in paragraphs]
    return "\n".join([_wrapped(f"{entry.title} ({entry.id})", ""), *body])


def _wrapped(text: str, indent: str) -> str:
    return textwrap.fill(
        text,
        terminal.width(),
        initial_indent=indent,
        subsequent_indent=indent,
        break_long_words=False,
        break_on_hyphens=False,
    )
