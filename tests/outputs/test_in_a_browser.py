"""The shipped reports, and one with awkward labels, as a phone shows them."""

import json
import shutil
from pathlib import Path
from urllib.parse import unquote, urlsplit

import pytest
from playwright.sync_api import sync_playwright

from asking import ROOT

CHROMIUM = next(filter(None, map(shutil.which, ("chromium", "chromium-browser", "google-chrome"))), None)
pytestmark = [
    pytest.mark.slow,
    pytest.mark.skipif(not CHROMIUM, reason="there is no Chromium on the PATH to open the reports in"),
]

# Wide tables and charts scroll inside their own box. Nothing else may pass the edge, or leave a chart.
OVERFLOWING = """() => {
    document.querySelectorAll('details').forEach(one => one.open = true);
    const edge = document.documentElement.clientWidth, box = one => one.getBoundingClientRect();
    const past = [...document.querySelectorAll('main *')]
        .filter(one => !one.parentElement.closest('.scroll') && box(one).right > edge + 1);
    const cut = [...document.querySelectorAll('svg text')].filter(one => {
        const text = box(one), chart = box(one.closest('svg'));
        return text.left < chart.left - 2 || text.right > chart.right + 2
            || text.top < chart.top - 2 || text.bottom > chart.bottom + 2;
    });
    const page = document.documentElement.scrollWidth > edge ? ['the page'] : [];
    return [...page, ...[...past, ...cut].map(one => one.textContent.slice(0, 60))];
}"""


@pytest.fixture(scope="module")
def browser():
    with sync_playwright() as playwright:
        quiet = ["--disable-background-networking", "--disable-component-update"]
        yield playwright.chromium.launch(executable_path=CHROMIUM, args=quiet)


def faults(browser, file):
    page, requests = browser.new_page(viewport={"width": 360, "height": 740}), []
    page.route(lambda url: not url.startswith("file:"), lambda route: route.abort())
    page.on("request", lambda request: requests.append(request.url))
    page.goto(file.resolve().as_uri())
    found = [f"requests {url}" for url in requests if url != page.url]
    found += [f"overflows: {text}" for text in page.evaluate(OVERFLOWING)]
    for link in map(urlsplit, page.eval_on_selector_all("a[href]", "links => links.map(one => one.href)")):
        anchored = not link.fragment or page.query_selector(f"#{link.fragment}")
        if not (link.scheme == "file" and Path(unquote(link.path)).is_file() and anchored):
            found.append(f"broken link to {Path(link.path).name}")
    page.close()
    return found


@pytest.mark.parametrize("file", sorted((ROOT / "scenarios").rglob("*.yaml")), ids=lambda file: file.stem)
def test_a_shipped_report(browser, cli, tmp_path, file):
    """The HTML is not committed, so it is written here, from few trials."""
    assert cli("report", file, "--trials", 2000, "--out", tmp_path).status == 0
    assert faults(browser, tmp_path / f"{file.stem}.html") == []
    assert faults(browser, tmp_path / "index.html") == []


def test_long_labels_on_four_axes(browser, write, cli):
    long = "a weapon with a remarkably long name, which goes on and on about its +{} bonus"
    weapons = {long.format(n): {"bonus": n, "again": 10 - n % 3} for n in range(5)} | {"x" * 90: "e_web"}
    first, second = ({"attacker.weapon": label} for label in [*weapons][:2])
    scenario = {
        "title": "W" * 80, "ruleset": "starwars", "attack": {},
        "sweep": {"attacker.weapon": weapons, "attacker.pool": "2..9", "target.armor": ["light", "battle"]},
        "vary": {"a named axis with a long name": {long.format(n): {"modifier": n} for n in range(3)}},
        "plots": [{"kind": kind} for kind in ("auto", "bars", "heatmap", "distribution")],
        "studies": [
            {"kind": "best_choice", "among": "attacker.weapon"},
            {"kind": "break_even", "of": second, "against": first},
        ],
    }  # fmt: skip
    assert cli("report", write(json.dumps(scenario))).status == 0
    assert faults(browser, Path("reports/question.html")) == []


def test_the_check_itself_finds_each_fault(browser, write):
    page = '<main><p style="width: 900px">wide</p><a href="gone.html">a</a><img src="pixel.png"></main>'
    kinds = {fault.split()[0] for fault in faults(browser, Path(write(page, "page.html")))}
    assert kinds == {"requests", "overflows:", "broken"}
