"""Reports as a browser shows them: a few shipped ones, and some with awkward labels."""

import json
import shutil
import subprocess
import sys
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

# Wide tables scroll inside their own box. Nothing else may pass the edge, or leave a chart.
OVERFLOWING = """() => {
    document.querySelectorAll('details').forEach(one => one.open = true);
    const edge = document.documentElement.clientWidth, box = one => one.getBoundingClientRect();
    const past = [...document.querySelectorAll('main *')]
        .filter(one => !one.parentElement.closest('.scroll') && box(one).right > edge + 1);
    const cut = [...document.querySelectorAll('svg text')].filter(one => {
        if (!one.checkVisibility()) return false;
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


def faults(browser, file, width=360):
    page, requests = browser.new_page(viewport={"width": width, "height": 740}), []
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


@pytest.mark.parametrize("name", ["explosives", "group_against_unit", "melee_weapons"])
@pytest.mark.thorough
def test_a_shipped_report(browser, cli, tmp_path, name):
    """The HTML is not committed, so it is written here. These are quick, and have most kinds of chart."""
    assert cli("report", ROOT / f"scenarios/starwars/{name}.yaml", "--out", tmp_path).status == 0
    for width in (360, 1000):
        assert faults(browser, tmp_path / f"{name}.html", width) == []
    assert faults(browser, tmp_path / "index.html") == []


WEAPONS = {"keen": {"bonus": 3, "again": 8}, "blunt": {"bonus": 1}, "heavy": {"bonus": 5}}
PARTS = {
    "all": {
        "attack": {"target": {"defense": 0}},
        "sweep": {"attacker.weapon": WEAPONS, "attacker.pool": "2..11"},
        "plots": [{"kind": "lines"}],
        "studies": [{"kind": "best_choice", "among": "attacker.weapon"}],
    },
    "two, in another order": {
        "attack": {},
        "sweep": {"attacker.weapon": {one: WEAPONS[one] for one in ("heavy", "keen")}, "modifier": [0, 2]},
        "plots": [{"kind": "bars", "series": "attacker.weapon"}],
    },
}


@pytest.fixture(scope="module")
def swept(tmp_path_factory):
    folder = tmp_path_factory.mktemp("swept")
    scenario = {"title": "Which weapon?", "ruleset": "starwars", "answer": "It depends.", "parts": PARTS}
    (folder / "q.yaml").write_text(json.dumps(scenario))
    subprocess.run([sys.executable, "-m", "tenagain", "report", "q.yaml"], cwd=folder, check=True)
    return (folder / "reports/q.html").as_uri()


@pytest.fixture
def opened(browser, swept):
    pages = []

    def opened(width=1000, scripts=True):
        pages.append(browser.new_page(viewport={"width": width, "height": 740}, java_script_enabled=scripts))
        pages[-1].goto(swept)
        for fold in pages[-1].locator("summary:has(h2), summary:has-text('Chart:')").all():
            fold.click()
        return pages[-1]

    yield opened
    for page in pages:
        page.close()


LEGENDS = """groups => groups.map(legend => Object.fromEntries([...legend.children].slice(1).flatMap(one => {
    const mark = one.previousElementSibling.querySelector('path'), text = one.querySelector('text');
    const style = mark && getComputedStyle(mark);
    return mark && text ? [[text.textContent, style.fill === 'none' ? style.stroke : style.fill]] : [];
})))"""


@pytest.mark.parametrize("size", ["wide", "narrow"])
def test_an_option_keeps_its_colour_across_a_page(opened, size):
    lines, choices, bars = opened().eval_on_selector_all(f".{size} [id^=legend]", LEGENDS)
    assert [*lines] == [*WEAPONS] and len({*lines.values()}) == 3
    assert bars == {name: lines[name] for name in ("heavy", "keen")}
    assert bars.items() <= choices.items()


def test_a_phone_shows_the_whole_chart_in_letters_that_can_be_read(opened):
    page = opened(360)
    assert page.locator("figure svg:visible").count() == page.locator("figure").count() == 3
    boxes = page.locator("figure .narrow text").evaluate_all(
        "all => all.map(one => one.getBoundingClientRect())"
    )
    assert min(box["left"] for box in boxes) >= 0 and max(box["right"] for box in boxes) <= 360
    assert min(min(box["height"], 2 * box["width"]) for box in boxes if box["width"]) >= 8


@pytest.mark.parametrize("width", [360, 1000])
def test_hovering_a_point_gives_its_value(opened, width):
    """The last marker of the first line is at a pool of 11: 14 dice with 8-again."""
    page = opened(width)
    marker = page.locator("figure svg:visible").first.locator("g[clip-path]").first.locator("use").last
    marker.scroll_into_view_if_needed()
    box = marker.bounding_box()
    page.mouse.move(box["x"] + box["width"] / 2, box["y"] + box["height"] / 2)
    assert page.locator(".tips rect:hover title").text_content() == "keen, 11: 6.00"


def test_a_long_table_is_filtered_and_sorted(opened):
    page = opened()
    details = page.locator("details details", has_text="The results (30 cases)")
    details.locator("summary").click()

    def column(number):
        return details.locator(f"tbody tr:visible > :nth-child({number})").all_text_contents()

    details.get_by_label("Attacker's weapon").select_option("blunt")
    assert column(1) == ["blunt"] * 10
    for pools in (range(2, 12), range(11, 1, -1)):
        details.get_by_role("button", name="Attacker's dice pool").click()
        assert column(2) == [*map(str, pools)]
    details.get_by_label("Attacker's weapon").select_option(index=0)
    details.get_by_role("button", name="Mean damage").click()
    assert (column(3)[0], column(3)[-1], len(column(3))) == ("1.00", "6.00", 30)


def test_a_page_can_be_read_without_scripts(opened):
    page = opened(360, scripts=False)
    assert page.get_by_text("It depends.", exact=True).evaluate("one => one.offsetTop") < 200
    assert page.locator("figure svg:visible").count() == 3
    details = page.locator("details details", has_text="The results (30 cases)")
    details.locator("summary").click()
    assert details.locator("tbody tr:visible").count() == 30
    assert page.locator("input, button").count() == 0


@pytest.mark.thorough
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
