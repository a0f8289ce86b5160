import csv
import html
import json
import re
from pathlib import Path
from xml.etree import ElementTree

import pytest
from markdown_it import MarkdownIt
from matplotlib import pyplot

from asking import run

GOOD = """
    title: Does a bigger pool help?
    ruleset: starwars
    roll: {}
    sweep: {dice: 1..5}
    claims: [{says: Two successes is the most, metric: successes, at_most: 1}]
"""
NASTY = [
    "<script>alert(1)</script>",
    "$x^$ | *a* _b_ `c`",
    "=HYPERLINK(1)",
    "[bold]x[/b] ![i](y) &amp;",
    "_under",
    "1. {{ 7*7 }}",
]


def files_in(folder):
    return {path.as_posix(): path.read_bytes() for path in Path(folder).rglob("*") if path.is_file()}


def test_a_page_leads_with_its_conclusion_and_needs_nothing_else(write, cli):
    assert cli("report", write(GOOD)).status == 0
    page = Path("reports/question.html").read_text()
    order = [
        '<a href="index.html">',
        "<h1>Does a bigger pool help?",
        "The mean number of successes is higher than 1 in 2 of 5 cases. The claim was “Two successes",
        "<svg",
        "The evidence",
        "What is assumed",
        "<table",
        "Rulings in force",
        "How to reproduce",
    ]
    places = [page.index(text) for text in order]
    assert places == sorted(places)
    assert not re.search(r'<script src|<link rel="style|<img|(src|href)="http|url\((?!#)', page)
    assert {"Number of dice", "Mean number of successes"} <= set(re.findall(r">([^<]+)</text>", page))
    for document in ("question.md", "index.md"):
        for link in re.findall(r"\]\((.+?)\)", Path("reports", document).read_text()):
            assert Path("reports", link).exists()
    assert "Two successes is the most" in Path("reports/index.html").read_text()


def test_the_authors_answer_leads_and_is_visibly_withheld(write, cli):
    answer = "    answer: 'Yes, up to {successes where dice: 5}.'"
    cli("report", write(GOOD.replace("at_most: 1", "at_most: 2") + answer))
    for name in ("question.html", "question.md", "index.html", "index.md"):
        assert "Yes, up to 1.67." in Path("reports", name).read_text(encoding="utf-8")
    cli("report", write(GOOD + answer))
    for name in ("question.html", "question.md", "index.html", "index.md"):
        page = html.unescape(Path("reports", name).read_text(encoding="utf-8")).split("How to reproduce")[0]
        assert page.index("answer is withheld") < page.index("The claim fails.")
        assert "Yes, up to" not in page


def test_the_index_goes_by_game_with_the_featured_question_first(write, cli):
    write("ruleset: dice\nroll: {ask: {total: d6}}", "mine/a.yaml")
    write(GOOD, "mine/b.yaml")
    write(GOOD + "    featured: true", "mine/c.yaml")
    assert cli("report", "mine").status == 0
    index = Path("reports/index.html").read_text(encoding="utf-8")
    assert re.findall(r'<h2>|(?<=<h3><a href=")\w', index) == ["<h2>", "c", "b", "<h2>", "a"]


def test_the_users_text_stays_text(write, cli):
    scenario = {
        "title": NASTY[0] + "\x1b[31m",
        "description": NASTY[5],
        "answer": NASTY[0] + " {successes where dice: 1}",
        "ruleset": "starwars",
        "roll": {},
        "sweep": {"dice": "1..4"},
        "vary": {"=kind <b>": {label: {"again": 8 + n % 3} for n, label in enumerate(NASTY)}},
        "claims": [{"says": NASTY[3], "metric": "successes", "at_most": 1, "expect": "fails"}],
    }
    file = write(json.dumps(scenario), "a #b.yaml")
    assert cli("report", file).status == 0
    markdown = MarkdownIt("commonmark").enable("table")
    for name in ("a #b", "index"):
        for page in (
            Path(f"reports/{name}.html").read_text(),
            markdown.render(Path(f"reports/{name}.md").read_text()),
        ):
            assert not re.search("<script>alert|<b>|<em>[abx]|<ol|\x1b", page)
            assert all(text in html.unescape(page) for text in (NASTY if name != "index" else [NASTY[0]]))
    chart = ElementTree.parse("reports/a #b_files/1-chart-1.svg")
    assert set(NASTY) <= {text.strip() for text in chart.getroot().itertext()}
    cells = {cell for row in csv.reader(Path("reports/a #b.csv").read_text().splitlines()) for cell in row}
    assert {"'=HYPERLINK(1)", "'=kind <b>", NASTY[1]} <= cells
    printed = cli("run", file).out
    assert all(text in printed for text in NASTY)
    assert "\x1b" not in printed


def test_one_bad_file_does_not_stop_a_batch(write, cli):
    write(GOOD, "mine/b.yaml")
    write(GOOD, "mine/index.yaml")
    write("ruleset: starwars\nroll: {dise: 3}", "mine/a.yaml")
    write("weapons: {stick: {bonus: 1}}", "mine/gear.yaml")
    done = cli("report", "mine", "--out", "out")
    assert (done.status, done.err.count("error:")) == (2, 1)
    index = html.unescape(Path("out/index.html").read_text())
    assert "mine/a.yaml:2: roll.dise: unknown key 'dise'. Did you mean 'dice'?" in index
    assert re.findall(r'<h3><a href="(.*?)"', index) == ["b.html", "index-2.html"]


def test_a_failed_run_leaves_earlier_reports_whole(write, cli, monkeypatch):
    cli("report", write(GOOD))
    before = {name: data for name, data in files_in("reports").items() if "question" in name}
    assert cli("report", write("ruleset: nonsense")).status == 2
    assert before.items() <= files_in("reports").items()
    assert "from an earlier run" in Path("reports/index.html").read_text()

    def fill_the_disk(path, data, original=Path.write_bytes):
        original(path, data[: len(data) // 2] if b"<svg" in data else data)
        if b"<svg" in data:
            raise OSError(28, "No space left on device")

    monkeypatch.setattr(Path, "write_bytes", fill_the_disk)
    done = cli("report", write(GOOD.replace("1..5", "1..6")))
    assert (done.status, "No space left" in done.err) == (2, True)
    assert {name: data for name, data in files_in("reports").items() if "question" in name} == before


def test_a_report_replaces_only_its_own_files(write, cli):
    cli("report", write(GOOD + "    plots: [{kind: lines}, {kind: bars}]"))
    write("mine", "reports/question_files/notes.txt")
    cli("report", write(GOOD))
    assert sorted(path.name for path in Path("reports/question_files").iterdir()) == [
        "1-chart-1.svg",
        "notes.txt",
    ]
    write("mine", "reports/other.csv")
    assert "did not write" in cli("report", write(GOOD, "other.yaml")).err
    assert Path("reports/other.csv").read_text() == "mine"


@pytest.mark.parametrize("kind", ["auto", "lines", "bars", "heatmap", "distribution"])
@pytest.mark.parametrize("method", ["exact", "sampled"])
def test_every_kind_of_chart_labels_its_axes(kind, method):
    sweep = {"dice": "1..14", "again": [10, 9, "none"], "rote": [False, True]}
    result = run(roll={}, sweep=sweep, skip=[{"dice": 1, "rote": True}], method=method, trials=200)
    _, given = pyplot.subplots()
    assert result.plot(kind=kind, ax=given) is given
    for ax in (given, result.plot(kind=kind)):
        ax.figure.canvas.draw()
        assert ax.get_xlabel().strip() and ax.get_ylabel().strip()


def test_a_difference_map_subtracts_one_value_of_an_axis_from_another():
    result = run(roll={}, sweep={"dice": [7, 14], "rote": [False, True], "again": [8, 10]})
    ax = result.plot(kind="difference", x="dice", y="rote", of={"again": 8}, against={"again": 10})
    gain = [dice * (1 / 7 - 1 / 9) * per_die for per_die in (3, 5.1) for dice in (7, 14)]
    assert ax.images[0].get_array().ravel().tolist() == pytest.approx(gain)


def test_a_crowded_heatmap_rounds_its_numbers():
    """With 8-again, a die is worth 3/7."""
    result = run(roll={}, sweep={"dice": "11..30", "again": [8, 10]})
    texts = {text.get_text() for text in result.plot(kind="heatmap", x="dice", y="again").texts}
    assert {"4.71", "10.3", "12.9"} <= texts


def test_lines_show_the_values_and_their_intervals():
    result = run(roll={}, sweep={"dice": [4, 1, 2, 3]}, method="sampled", trials=300)
    ax, table = result.plot("success"), result.table.query("metric == 'success'").sort_values("dice")
    assert ax.lines[0].get_xydata().tolist() == table[["dice", "value"]].to_numpy().tolist()
    assert set(ax.collections[0].get_paths()[0].vertices[:, 1]) == {*table.low, *table.high}


def test_a_page_shows_only_what_it_uses_of_a_spreadsheet(write, cli):
    write("name,bonus,skill,notes\naxe,3,brawl,the villain's\nsecret gun,4,firearms,", "gear.csv")
    scenario = (
        "ruleset: starwars\ncatalog: gear.csv\nattack: {attacker: {weapon: axe}}\nstudies: {kind: price}"
    )
    assert cli("report", write(scenario)).status == 0
    assert "axe,3,brawl" in Path("reports/question.html").read_text(encoding="utf-8")
    assert [name for name, data in files_in("reports").items() if re.search(b"villain|secret", data)] == []


def test_a_sampled_solve_and_the_sweep_share_one_chart(write, cli):
    file = write("""
        ruleset: starwars
        run: {trials: 2000}
        fight: {sides: {a: {hero: padawan}, b: {foes: stormtrooper}}}
        sweep: {foes.count: 1..4}
        plots: [{kind: lines, metric: a.win}]
        studies: [{kind: solve, for: foes.count, target: 50%}]
    """)
    assert cli("report", file).status == 0
    assert len([*Path("reports/question_files").glob("*.svg")]) == 1
