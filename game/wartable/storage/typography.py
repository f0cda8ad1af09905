"""Undoes what word processors, TextEdit and web pages do to TOML."""

import re
from functools import lru_cache

_KEPT = (
    r"\#[^\n]*+",
    r'"{3}(?:[^"\\]|\\[\s\S]|"(?!""))*+(?:"{3,5})?',
    r"'{3}(?:[^']|'(?!''))*+(?:'{3,5})?",
    r'"(?:[^"\\\n]|\\.)*+"',
    r"'[^'\n]*+'",
    r"\\.",
)
"""Comments, sound texts and escapes. They are matched so that nothing within them is."""
_MENDED = {
    "triple": r'[“”]{3}(?:[^“”"]|[“”"](?![“”"]{2}))*+(?:[“”"]{3})?',
    "double": r'["“”„](?:[^"“”„\\\n]|\\.|“[^"“”\n]*+”)*+["“”]',
    "single": r"""['\u2018][^\n\u2018'"]*?['’](?=[^\S\n]*+(?:[,\]}\#]|$))""",
    "space": r"(?:[^\S\t\n ]|[\u200b\u2060\ufeff])++",
    "minus": r"[\u2010-\u2015\u2212](?=\d)",
    "flag": r"=[^\S\n]*+(?:True|TRUE|False|FALSE)\b",
}
_UNCLOSED = r"""["'“„][^\n]*+"""
_TOKEN = re.compile(
    "|".join([*_KEPT, *(f"(?P<{name}>{form})" for name, form in _MENDED.items()), _UNCLOSED]),
    re.MULTILINE,
)


@lru_cache(maxsize=1)  # Every ruleset looks at a file, to see whose it is.
def straightened(toml: str) -> str:
    """Valid TOML is unchanged. So are texts and comments, and the place of every character."""
    if toml.isascii() and not any(word in toml for word in ("True", "TRUE", "False", "FALSE")):
        return toml
    return _TOKEN.sub(_mended, toml)


def _mended(token: re.Match[str]) -> str:
    match token.lastgroup:
        case "triple":
            return re.sub(r'\A[“”]{3}|[“”"]{3}\Z', '"""', token[0])
        case "double":
            return f'"{token[0][1:-1]}"'
        case "single":
            return f"'{token[0][1:-1]}'"
        case "space":
            return " " * len(token[0])
        case "minus":
            return "-"
        case "flag":
            return re.sub(r"\s", " ", token[0].lower())
    return token[0]
