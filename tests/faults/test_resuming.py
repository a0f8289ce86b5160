"""A repeated `report` redoes what has changed, and touches only its own files."""

import json
import shutil
import subprocess
import sys
from pathlib import Path

import pytest

from asking import ROOT
from faults.processes import ROLL
from tenagain.report import documents, stamps
from tenagain.report.folder import MANIFEST


@pytest.fixture
def redone(write, cli, quick_charts):
    write(ROLL + "rulings: {knockout: at_once}", "mine/plain.yaml")
    write(ROLL + "catalog: ../gear.csv", "mine/geared.yaml")
    write("name,bonus\ngun,1", "gear.csv")

    def redone(*flags):
        done = cli("report", "mine", *flags)
        assert done.status == 0, done.err
        assert "'knockout' changes nothing" in done.err  # a kept report repeats its warnings
        return [Path(line.split()[1]).stem for line in done.err.splitlines() if line.startswith("wrote")]

    assert redone() == ["geared", "plain"]
    return redone


def test_only_what_changed_is_redone(redone, write, monkeypatch):
    assert redone() == redone("--workers", "1") == []
    Path("mine/plain.yaml").touch()
    assert redone() == []
    write(ROLL.replace("3", "4") + "rulings: {knockout: at_once}", "mine/plain.yaml")
    assert redone() == ["plain"]
    write("name,bonus\ngun,2", "gear.csv")
    assert redone() == ["geared"]
    assert [redone("--seed", "1"), redone("--seed", "1"), redone()] == [
        ["geared", "plain"],
        [],
        ["geared", "plain"],
    ]
    assert redone("--force") == ["geared", "plain"]
    monkeypatch.setattr(stamps, "code_version", lambda *games: "another")
    assert redone() == ["geared", "plain"]
    assert "plain.html" in Path("reports/index.html").read_text()


def test_a_report_that_is_damaged_or_unlisted_is_redone(redone):
    Path("reports/plain.csv").write_text("metric,")
    next(Path("reports/geared_files").iterdir()).unlink()
    assert redone() == ["geared", "plain"]
    assert Path("reports/plain.csv.1.bak").read_text() == "metric,"
    Path("reports/index.html").unlink()
    Path("reports", MANIFEST).write_text('{"plain": ')
    assert [redone(), redone()] == [["geared", "plain"], []]


def test_a_file_that_changes_during_the_run_is_not_taken_for_done(redone, write, monkeypatch):
    sections_of = documents.page.sections_of

    def meanwhile(*arguments):
        write("name,bonus\ngun,3", "gear.csv")
        return sections_of(*arguments)

    monkeypatch.setattr(documents.page, "sections_of", meanwhile)
    redone("--force")
    assert redone() == ["geared"]


def test_no_file_of_someone_else_is_deleted_whatever_the_manifest_says(redone, write):
    strangers = [write("mine", name) for name in ("reports/notes.txt", "outside.txt")]
    manifest = json.loads(Path("reports", MANIFEST).read_text())
    manifest["plain"]["files"] |= {"notes.txt": "0", "../outside.txt": stamps.digest_of("mine")}
    Path("reports", MANIFEST).write_text(json.dumps(manifest))
    assert redone() == ["plain"]
    assert [Path(name).read_text() for name in strangers] == ["mine", "mine"]


def test_a_report_never_replaces_what_its_scenario_reads(write, cli):
    cli("report", write(ROLL, "gear.yaml"), "--out", ".")
    write("name,bonus\ngun,1", "gear.csv")
    assert "did not write" in cli("report", write(ROLL + "catalog: gear.csv", "gear.yaml"), "--out", ".").err
    assert Path("gear.csv").read_text() == "name,bonus\ngun,1"


def test_the_index_remembers_a_failure_until_it_is_mended(redone, write, cli):
    text = Path("mine/geared.yaml").read_text()
    Path("mine/loop.yaml").symlink_to("loop.yaml")
    write("nonsense: 1", "mine/geared.yaml")
    assert cli("report", "mine").err.count("error: ") == 2
    Path("mine/loop.yaml").unlink()
    cli("report", "mine/plain.yaml")
    assert "is missing" in Path("reports/index.md").read_text()
    write(text, "mine/geared.yaml")
    assert redone() == []
    assert "is missing" not in Path("reports/index.md").read_text()


@pytest.mark.slow
def test_an_edited_rule_or_table_is_another_version_of_the_code(tmp_path):
    shutil.copytree(
        ROOT / "analysis", tmp_path, dirs_exist_ok=True, ignore=shutil.ignore_patterns("__pycache__")
    )
    code = "from tenagain.engine.version import code_version; print(code_version())"
    versions = []
    for file in ("", "starwars/rules/pools.py", "witcher/tables/fumbles.yaml"):
        if file:
            with (tmp_path / "tenagain/rulesets" / file).open("a") as edited:
                edited.write("# edited\n")
        versions.append(
            subprocess.check_output([sys.executable, "-c", code], cwd=tmp_path, text=True).strip()
        )
    assert versions[0] == stamps.code_version()
    assert len(set(versions)) == 3
