"""Undoes what word processors, TextEdit and web pages do to TOML."""

import re

_TOKEN = re.compile(
    r"""(?P<kept>\#[^\n]*+|"{3}(?:[^"\\]|\\.|"(?!""))*+(?:"{3,5})?"""
    r"""|'{3}(?:[^']|'(?!''))*+(?:'{3,5})?"""
    r"""|"(?:[^"\\\n]|\\.)*+"|'[^'\n]*+')"""
    r"""|(?P<triple>[“”]{3}(?:[^“”"]|[“”"](?![“”"]{2}))*+(?:[“”"]{3})?)"""
    r"""|(?P<double>["“”„](?:[^"“”„\n]|“[^"“”\n]*+”(?=[^"“\n]*+”))*+["“”])"""
    r"""|(?P<single>['\u2018’][^\n\u2018'"]{0,600}?['’](?=\s*+(?:[,\]}\#]|$)))"""
    r"""|(?P<space>[^\S\t\n ]|[\u200b\u2060\ufeff])"""
    r"""|(?P<minus>[\u2010-\u2015\u2212](?=\d))"""
    r"""|(?P<flag>=[^\S\n]?(?:True|TRUE|False|FALSE)\b)"""
    r"""|["'][^\n]*+""",
    re.MULTILINE | re.DOTALL,
)
"""What must be left alone, and then each thing that a word processor does to TOML."""


def straightened(toml: str) -> str:
    """Valid TOML is unchanged. So are texts and comments, and the place of every character."""
    if toml.isascii() and not any(word in toml for word in ("True", "TRUE", "False", "FALSE")):
        return toml
    return _TOKEN.sub(_mended, toml)


def _mended(token: re.Match[str]) -> str:
    match token.lastgroup:
        case "triple":
            return re.sub('^[“”]{3}|[“”"]{3}$', '"""', token[0])
        case "double":
            return f'"{token[0][1:-1]}"'
        case "single":
            return f"'{token[0][1:-1]}'"
        case "space":
            return " "
        case "minus":
            return "-"
        case "flag":
            return re.sub(r"\s", " ", token[0].lower())
    return token[0]
