"""The manual's links, and the files that it names, exist."""

import re
from functools import cache
from pathlib import Path

import pytest

ROOT = Path(__file__).parents[1]
PAGES = [ROOT / "README.md", *sorted((ROOT / "docs").glob("*.md"))]
SHIPPED = ("game", "tests", "assets", "maps", "saves", "benchmarks", "build_spec", "docs")
PLACEHOLDER = re.compile(r"\b(N|NAME)\b")

every_page = pytest.mark.parametrize("page", PAGES, ids=lambda page: page.name)


@cache
def prose(page):
    return re.sub(r"(?s)```.*?```", "", page.read_text("utf-8"))


def anchors(page):
    titles = re.findall(r"^#+ (.*)", prose(page), re.M)
    return {re.sub(r"[^\w -]", "", each.lower()).replace(" ", "-") for each in titles}


@cache
def paths():
    every = [*ROOT.iterdir(), *(each for top in SHIPPED for each in (ROOT / top).rglob("*"))]
    return "".join(f"/{each.relative_to(ROOT).as_posix()}\n" for each in every)


@every_page
def test_links_lead_to_a_page_and_a_heading(page):
    broken = []
    for name, anchor in re.findall(r"\]\((?!https?:)([^)#\s]*)#?([^)\s]*)\)", prose(page)):
        target = page.parent / name if name else page
        if not target.exists() or (anchor and anchor not in anchors(target)):
            broken.append(f"{name}#{anchor}")
    assert broken == []


@every_page
def test_the_source_files_and_shipped_folders_that_a_page_names_exist(page):
    named = [e for e in re.findall(r"`([\w./-]+)`", prose(page)) if not PLACEHOLDER.search(e)]
    tops = tuple(f"{each}/" for each in SHIPPED)
    ours = [e for e in named if e.endswith(".py") or e.startswith(tops)]
    assert [each for each in ours if f"/{each.rstrip('/')}\n" not in paths()] == []
