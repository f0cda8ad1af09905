"""Writing to a terminal that may be narrow, old or gone."""

import codecs
import errno
import io
import os
import shutil
import sys
import unicodedata

OK, FAILED, BAD_USAGE, INTERRUPTED, PIPE_CLOSED = 0, 1, 2, 130, 141

_WIDEST = 88
_NARROWEST = 30
_STAND_INS = dict(zip("\u2018’“”−–—×·", "''\"\"---x-", strict=True))


def prepare() -> None:
    """Have characters that the terminal lacks written as their nearest plain ones."""
    codecs.register_error("wartable-plain", _plainly)
    for stream in (sys.stdout, sys.stderr):
        if isinstance(stream, io.TextIOWrapper):
            stream.reconfigure(encoding=_encoding_for(stream), errors="wartable-plain")


def _encoding_for(stream: io.TextIOWrapper) -> str:
    """Windows would write to a file or pipe in a code page that our own readers refuse."""
    redirected = sys.platform == "win32" and not stream.isatty()
    return "utf-8" if redirected and "PYTHONIOENCODING" not in os.environ else stream.encoding


def reader_has_gone(error: OSError) -> bool:
    """Windows reports a closed pipe as an invalid argument."""
    invalid = sys.platform == "win32" and error.errno == errno.EINVAL and not error.filename
    return invalid or isinstance(error, BrokenPipeError)


def _plainly(error: UnicodeError) -> tuple[str, int]:
    assert isinstance(error, UnicodeEncodeError)
    plain = [
        _STAND_INS.get(each)
        or unicodedata.normalize("NFKD", each).encode("ascii", "ignore").decode()
        for each in error.object[error.start : error.end]
    ]
    return "".join(each or "?" for each in plain), error.end


def one_line(text: object) -> str:
    """Words from a file or an argument, unable to break the line or command the terminal."""
    return "".join(
        ascii(each)[1:-1] if unicodedata.category(each) == "Cc" else each for each in str(text)
    )


def complain(problem: object) -> None:
    print(f"wartable: {one_line(problem)}", file=sys.stderr)


def width() -> int:
    return max(_NARROWEST, min(_WIDEST, shutil.get_terminal_size().columns - 1))


def abandon_output() -> None:
    """Without this, Python would try the failed output again as it exits, and say so."""
    for stream in filter(None, (sys.stdout, sys.stderr)):
        try:
            stream.flush()
        except OSError:
            os.dup2(os.open(os.devnull, os.O_WRONLY), stream.fileno())
