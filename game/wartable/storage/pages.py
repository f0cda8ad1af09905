"""Web pages laid out for A4 or Letter paper. Every text that goes in is escaped."""

from collections.abc import Iterable
from html import escape

_STYLE = """
@page { margin: 10mm }
* { box-sizing: border-box }
body { font: 9pt/1.3 system-ui, sans-serif; color: #000; background: #fff;
  max-width: 188mm; margin: 0 auto; overflow-wrap: anywhere }
@media screen { body { margin: 10mm auto } }
h1 { font-size: 20pt; margin: 0 }
h2 { font-size: 10pt; margin: 4mm 0 1mm; text-transform: uppercase; letter-spacing: .06em;
  break-after: avoid }
h3 { font-size: 11pt; margin: 0 }
p { margin: 1mm 0 }
table { width: 100%; border-collapse: collapse }
tr { break-inside: avoid }
th, td { border: .2mm solid #777; padding: .6mm 1mm; text-align: center; white-space: nowrap }
th { background: #e6e6e6; print-color-adjust: exact; -webkit-print-color-adjust: exact }
"""


def document(title: str, style: str, body: str) -> str:
    """`style` adds to the common one, and `body` is markup. It needs no other file."""
    return (
        '<!DOCTYPE html>\n<html lang="en">\n<head>\n<meta charset="utf-8">\n'
        '<meta name="viewport" content="width=device-width, initial-scale=1">\n'
        f"<title>{escape(title)}</title>\n<style>{_STYLE}{style}</style>\n</head>\n"
        f"<body>\n{body}\n</body>\n</html>\n"
    )


def table(style: str, headings: Iterable[str], rows: Iterable[Iterable[object]]) -> str:
    body = "\n".join(row("td", each) for each in rows)
    return f'<table class="{style}"><thead>{row("th", headings)}</thead>\n{body}</table>'


def row(cell: str, texts: Iterable[object]) -> str:
    return f"<tr>{''.join(tag(cell, each) for each in texts)}</tr>"


def tag(name: str, text: object) -> str:
    return f"<{name}>{escape(str(text))}</{name}>"
