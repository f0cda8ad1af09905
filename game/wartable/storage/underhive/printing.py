"""Fighter cards on a web page to print, and such a page for a skirmish gang."""

from collections.abc import Callable, Iterable, Mapping, Sequence
from functools import partial
from html import escape
from pathlib import Path

from wartable.engine.words import counted
from wartable.storage import folders
from wartable.storage.files import write_atomically
from wartable.storage.pages import document, row, table, tag
from wartable.storage.save_names import safe_stem
from wartable.underhive.content import Arm, Catalogue, FighterCard, Profile
from wartable.underhive.lists import Roster, cost, faults, gang_of, profiles

APPROXIMATE = " ≈"
_STYLE = """
.weapons :is(th, td):first-child, .traits td { text-align: left; white-space: normal }
.cards { margin-top: 5mm }
.pair { display: flex; gap: 4mm; margin-bottom: 4mm; break-inside: avoid }
.card { width: 92mm; min-height: 60mm; border: .5mm solid #000; border-radius: 2mm;
  padding: 2mm; font-size: 7.5pt }
.card header { display: flex; justify-content: space-between; align-items: baseline; gap: 2mm }
.card header b { white-space: nowrap }
.card table { margin: 1.2mm 0 }
.card th, .card td { padding: .4mm .6mm }
.profile { table-layout: fixed }
.card .profile td { padding: .4mm 0; font-size: 8.5pt; font-weight: bold }
.card p { margin: .6mm 0 }
.traits td { border-top-style: hidden; font-style: italic; padding-left: 3mm }
"""


def export(catalogue: Catalogue, roster: Roster) -> Path:
    """Write the page, over any earlier one of this gang. Raises OSError."""
    path = folders.printouts() / f"{safe_stem(roster.name)}.html"
    write_atomically(path, page(catalogue, roster))
    return path


def page(catalogue: Catalogue, roster: Roster) -> str:
    """An unfinished gang's says what is wrong with it."""
    fighters = gang_of(catalogue, roster, "").fighters
    facts = (
        f"House {catalogue.houses[roster.house].name}",
        counted(len(fighters), "fighter"),
        counted(roster.caches, "ammo cache") * bool(roster.caches),
        f"{cost(catalogue, roster):,} credits",
        "The whole armoury (a house rule)" * roster.whole_armoury,
    )
    wrong = (each.reason for each in faults(catalogue, roster))
    lines = " · ".join(filter(None, facts)), roster.blurb, *wrong
    heading = [tag("h1", roster.name), *(tag("p", each) for each in lines if each)]
    return with_cards(roster.name, heading, [_card_of(catalogue, each) for each in fighters])


def _card_of(catalogue: Catalogue, fighter: FighterCard) -> str:
    describe = partial(_perk, catalogue)
    armed = weapons(catalogue, fighter.arms, describe)
    notes = dict(map(describe, fighter.perks))
    return card(fighter.name, fighter.cost, [fighter.type], fighter.profile, armed, notes)


def _perk(catalogue: Catalogue, id_: str) -> tuple[str, str]:
    return catalogue.perks[id_].name, catalogue.perks[id_].text


def with_cards(title: str, before: Iterable[str], cards: Sequence[str], style: str = "") -> str:
    """A whole page, which needs no other file and has no script. `before` is markup."""
    pairs = ("\n".join(cards[start : start + 2]) for start in range(0, len(cards), 2))
    rows = (f'<div class="pair">{each}</div>' for each in pairs)
    body = "\n".join([*before, '<div class="cards">', *rows, "</div>"])
    if APPROXIMATE in body:
        body += f"\n<p>{APPROXIMATE} marks values that are approximate, or from later books.</p>"
    return document(title, _STYLE + style, body)


def card(
    name: str,
    value: int,
    facts: Iterable[str],
    profile: Profile,
    armed: str,
    notes: Mapping[str, str],
) -> str:
    """`armed` is what `weapons` gives. An empty note is left out."""
    numbers = profiles.characteristics(profile)
    return "\n".join(
        [
            '<section class="card">',
            f"<header>{tag('h3', name)}{tag('b', f'{value} credits')}</header>",
            tag("p", " · ".join(facts)),
            table("profile", numbers, [numbers.values()]),
            armed,
            *(
                f"<p><b>{escape(key)}.</b> {escape(text)}</p>"
                for key, text in notes.items()
                if text
            ),
            "</section>",
        ]
    )


def weapons(
    catalogue: Catalogue, arms: Iterable[Arm], describe: Callable[[str], tuple[str, str]]
) -> str:
    """`describe` gives an attachment's name, and what it does."""
    rows: list[str] = []
    for arm in arms:
        weapon = catalogue.weapons[arm.weapon]
        modes = [each for each in weapon.modes if not each.extra or each.id in arm.ammunition]
        for mode in modes:
            numbers = profiles.numbers(mode)
            name = weapon.name + APPROXIMATE * weapon.approximate
            name += f": {mode.name}" * bool(mode.name and len(modes) > 1)
            rows += [] if rows else [row("th", ("Weapon", *numbers))]
            rows.append(row("td", (name, *numbers.values())))
            rows.append(_remark(", ".join(profiles.traits(mode))))
        rows += [_remark(". ".join(describe(each))) for each in arm.attachments]
    return f'<table class="weapons">{"".join(rows)}</table>' if rows else tag("p", "Unarmed.")


def _remark(text: str) -> str:
    return f'<tr class="traits"><td colspan="7">{escape(text)}</td></tr>' * bool(text)
