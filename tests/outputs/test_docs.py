"""The manual's examples run, and the README's output is real."""

import re

import pytest

from asking import ROOT, run
from tenagain.plots.requests import KINDS
from tenagain.rulesets import find_ruleset, package_names
from tenagain.scenario.key_paths import keys_under
from tenagain.studies.kinds import STUDIES

PAGES = [ROOT / "README.md", *sorted((ROOT / "docs").rglob("*.md"))]
SELF_CONTAINED = [
    page for page in PAGES if page.stem not in ("adding-a-game", "tutorial", "cookbook", "game-files")
]


def blocks(language, pages=SELF_CONTAINED):
    return [
        block for page in pages for block in re.findall(rf"```{language}\n(.*?)```", page.read_text(), re.S)
    ]


def keys_within(kind):
    for key, inner in keys_under(kind).items():
        yield from () if key in ("rules", "numbers") else (key, *keys_within(inner))


def test_the_readme_shows_real_output(write, cli):
    scenario, shown = blocks("yaml", PAGES[:1])[0], blocks("console", PAGES[:1])[0]
    assert shown == "$ tenagain run cap.yaml\n" + cli("run", write(scenario, "cap.yaml")).out


@pytest.mark.parametrize("scenario", blocks("yaml"))
def test_scenarios_run_without_a_warning(write, scenario):
    assert run(write(scenario)).warnings == []


@pytest.mark.parametrize("code", blocks("python"))
def test_python_examples_run(code):
    names = {}
    exec(code, names)
    assert "tenagain" in names


def test_the_spreadsheet_example_is_read(write):
    write(blocks("csv")[0], "gear.csv")
    attack = {"attacker": {"pool": 5, "weapon": "training saber"}, "target": {"defense": 0}}
    assert run(catalog="gear.csv", attack=attack).wide()["damage"][0] == pytest.approx(7 * 0.3 / 0.7)


def test_the_tutorial_shows_real_output(write, cli):
    """Each block of YAML adds to the one file."""
    text, file = (ROOT / "docs/tutorial.md").read_text(), ""
    for language, block in re.findall(r"```(yaml|console)\n(.*?)```", text, re.S):
        if language == "yaml":
            write(file := file + block, "axe.yaml")
            continue
        command, *shown = block.splitlines()
        done = cli(*command.split()[2:])
        assert [line for line in shown if line != "…" and line not in done.out.splitlines()] == []


@pytest.mark.parametrize("form", [*STUDIES.values(), *KINDS.values()])
def test_every_key_of_a_study_or_plot_is_documented(form):
    page = (ROOT / f"docs/reference/{'studies' if form in STUDIES.values() else 'scenarios'}.md").read_text()
    assert [key for key in keys_under(form) if not re.search(rf"`{key}[`:]", page)] == []


@pytest.mark.parametrize("kind", STUDIES)
def test_every_study_has_a_heading(kind):
    headings = re.findall(r"^## (.*)", (ROOT / "docs/reference/studies.md").read_text().lower(), re.M)
    assert kind in {re.sub("[ -]", "_", one) for heading in headings for one in heading.split(" and ")}


@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.name)
def test_links_lead_somewhere(page):
    for path, anchor in re.findall(r"\]\((?!http)([^)#]*)#?([^)]*)\)", page.read_text()):
        target = page.parent / path if path else page
        assert target.exists()
        if anchor:
            assert anchor in [
                title.lower().replace(" ", "-") for title in re.findall(r"^#+ (.*)", target.read_text(), re.M)
            ]


@pytest.mark.parametrize("ruleset", [*map(find_ruleset, package_names())], ids=package_names())
def test_every_key_and_ruling_is_documented(ruleset):
    page = "".join(page.read_text() for page in ROOT.glob(f"docs/reference/{ruleset.name}*.md"))
    keys = {key for form in (*ruleset.entries, *ruleset.experiments.values()) for key in keys_within(form)}
    assert [
        key
        for key in sorted({*keys, *ruleset.rulings} - {"name", "source", "from", "cost", "*"})
        if f"`{key}`" not in page
    ] == []
