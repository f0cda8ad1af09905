"""The names of campaigns, gangs and players."""

import re
import unicodedata
from collections.abc import Iterable, Sequence
from itertools import count

from wartable.campaign.outfitting.wording import no
from wartable.underhive.lists.roster import LONGEST_NAME

_INVISIBLE = re.compile("[\u00ad\u200b\u2060\ufeff]")
_UNWRITABLE = ("Cc", "Cs")


def tidy(text: object, what: str, rule: str, longest: int = LONGEST_NAME) -> str:
    """Typed text without stray spaces. `what` begins a sentence. Raises IllegalChoice."""
    if not isinstance(text, str):
        raise no(rule, f"{what} must be text.")
    tidied = " ".join(unicodedata.normalize("NFC", _INVISIBLE.sub("", text)).split())
    if len(tidied) > longest:
        raise no(rule, f"{what} may have {longest} characters at most, not {len(tidied):,}.")
    if any(unicodedata.category(each) in _UNWRITABLE for each in tidied):
        raise no(rule, f"{what} cannot have control characters.")
    return tidied


def is_taken(name: str, taken: Iterable[str]) -> bool:
    return any(name.casefold() == each.casefold() for each in taken)


def unused(names: Sequence[str], taken: Sequence[str], start: int = 0) -> str:
    """The first free name from `start` on, going round. Once all are taken they get numbers."""
    start %= len(names)
    turned = [*names[start:], *names[:start]]
    numbered = (
        f"{each[: LONGEST_NAME - 4]} {number}" if number > 1 else each
        for number in count(1)
        for each in turned
    )
    return next(each for each in numbered if not is_taken(each, taken))


def numbered(word: str, taken: Sequence[str]) -> str:
    return next(each for number in count(1) if not is_taken(each := f"{word} {number}", taken))
