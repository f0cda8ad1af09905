"""`wartable rules`: the rule reference."""

import textwrap

from wartable import registry
from wartable.storage.reference import RuleEntry, load_reference, load_with_content
from wartable_app.commands import terminal

_SHOWN_IN_FULL = 3
_STATUS = {"printed": "printed rule", "ruling": "our ruling", "card": "in our own words"}


def run(words: str) -> int:
    """The name of a ruleset among the words keeps the answer to that ruleset."""
    ruleset, words = _without_ruleset(words)
    if not words.strip():
        _list(list(load_reference(ruleset).entries))
        return terminal.OK
    reference = load_with_content(ruleset)
    exact = reference.get(words)
    # Without a letter or a digit, a search would match everything.
    found = [exact] if exact else reference.search(words) if any(map(str.isalnum, words)) else []
    if not found:
        listing = f"wartable rules {ruleset}".strip()
        terminal.complain(
            f'no rule matches "{words}"; try fewer words, or "{listing}" to list them all'
        )
        return terminal.FAILED
    print("\n\n".join(map(_in_full, found[:_SHOWN_IN_FULL])))
    if others := found[_SHOWN_IN_FULL:]:
        print(f"\n{len(others)} more:")
        _list(others)
    return terminal.OK


def _without_ruleset(words: str) -> tuple[str, str]:
    """The ruleset that the words name, or "" if they name none; and the other words."""
    typed = words.split()
    named = {word.casefold() for word in typed} & set(registry.RULESETS)
    if len(named) != 1 or load_reference().get(words):
        return "", words
    return min(named), " ".join(word for word in typed if word.casefold() not in named)


def _list(entries: list[RuleEntry]) -> None:
    column = max(len(entry.id) for entry in entries)
    for entry in entries:
        print(f"{entry.id:{column}}  {entry.title}")


def _in_full(entry: RuleEntry) -> str:
    status = _STATUS.get(entry.status, entry.status) + (", with our ruling" if entry.ruling else "")
    source = f"{entry.edition}, {entry.section}: {status}."
    paragraphs = [*entry.text.splitlines(), ""]
    if entry.ruling:
        paragraphs += [*f"Our ruling: {entry.ruling}".splitlines(), ""]
    paragraphs.append(source)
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
