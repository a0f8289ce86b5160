"""The package as others get it: from a wheel or a git URL, outside the checkout."""

import hashlib
import os
import re
import shutil
import subprocess
import sys

import pytest

from asking import ROOT, SAME_KERNELS
from tenagain.report.stamps import is_intact

QUICK = ("weapon_cap", "pool_odds", "explosives")  # the others take minutes


def call(*words, **keys):
    done = subprocess.run([*map(str, words)], capture_output=True, text=True, **keys)
    assert done.returncode == 0, done.stderr
    return done


def contents(folder, pattern):
    files = (path for path in folder.rglob(pattern) if path.is_file())
    return {path.relative_to(folder).as_posix(): path.read_text(encoding="utf-8") for path in files}


@pytest.mark.slow
def test_an_installed_package_writes_the_committed_reports(tmp_path):
    source = tmp_path / "source"
    for folder in ("analysis", "scenarios"):
        shutil.copytree(ROOT / folder, source / folder, ignore=shutil.ignore_patterns("__pycache__"))
    (source / "docs").mkdir()
    for file in ("pyproject.toml", "README.md", "docs/cookbook.md"):
        shutil.copy(ROOT / file, source / file)
    for words in (
        ["init"],
        ["add", "."],
        ["-c", "user.name=test", "-c", "user.email=test@localhost", "commit", "-m", "Copy"],
    ):
        call("git", *words, cwd=source)
    call(sys.executable, "-m", "build", "--no-isolation", source, "--outdir", tmp_path / "dist")
    for name, origin in (("wheel", *tmp_path.glob("dist/*.whl")), ("git", f"git+{source.as_uri()}")):
        flags = ["--no-deps", "--no-compile", "--no-build-isolation", "--target", tmp_path / name]
        call(sys.executable, "-m", "pip", "install", *flags, origin)
    assert contents(tmp_path / "wheel/tenagain", "*") == contents(tmp_path / "git/tenagain", "*")

    shipped = tmp_path / "wheel/tenagain/shipped"
    assert contents(shipped, "*") == contents(ROOT / "scenarios", "*")
    for file in shipped.rglob("*.yaml"):
        if file.stem not in QUICK:
            file.unlink()

    outside = {"cwd": tmp_path, "env": os.environ | SAME_KERNELS | {"PYTHONPATH": str(tmp_path / "wheel")}}
    assert (
        str(tmp_path)
        in call(sys.executable, "-c", "import tenagain; print(tenagain.__file__)", **outside).stdout
    )
    done = call(sys.executable, tmp_path / "wheel/bin/tenagain", "report", **outside)
    assert "warning" not in done.stderr
    for pattern in ("*.md", "*.svg"):
        written, committed = (contents(folder / "reports/starwars", pattern) for folder in (tmp_path, ROOT))
        wanted = {name: text for name, text in committed.items() if name.startswith(QUICK)}
        assert written == wanted, "run 'make report'"


@pytest.mark.parametrize("name", contents(ROOT / "scenarios", "*.yaml"))
def test_each_committed_report_is_of_its_scenario_and_as_expected(name):
    file = (ROOT / "reports" / name).with_suffix(".md")
    page, scenario = file.read_text(encoding="utf-8"), (ROOT / "scenarios" / name).read_text(encoding="utf-8")
    assert f"scenario: {hashlib.sha256(scenario.encode()).hexdigest()[:24]};" in page, "run 'make report'"
    assert is_intact(file.name, page)
    assert "(expected:" not in page
    assert "**Warning:**" not in page


def test_the_committed_pages_link_to_all_committed_reports_and_nothing_else():
    reports = ROOT / "reports"
    linked = {reports / "index.md"}
    for name, page in contents(reports, "*.md").items():
        linked |= {
            (reports / name).parent.joinpath(link).resolve() for link in re.findall(r"\]\((.+?)\)", page)
        }
    assert linked == {*reports.rglob("*.md"), *reports.rglob("*.svg")}
    scenarios = {name.removesuffix(".yaml") + ".md" for name in contents(ROOT / "scenarios", "*.yaml")}
    assert {*re.findall(r"\]\((.+?)\)", (reports / "index.md").read_text(encoding="utf-8"))} == scenarios


def test_git_takes_only_the_markdown_and_the_charts(tmp_path):
    taken = ["reports/index.md", "reports/game/a.md", "reports/game/a_files/1-chart-1.svg"]
    others = [
        "reports/index.html", "reports/.tenagain-reports.json", "reports/game/a.csv",
        "reports/game/a_files/1-price-1.csv", "reports/.ipynb_checkpoints/index-checkpoint.md",
        "reports/game/a.md.1.bak", "notebooks/.ipynb_checkpoints/a.ipynb",
    ]  # fmt: skip
    for name in (*taken, *others):
        (tmp_path / name).parent.mkdir(parents=True, exist_ok=True)
        (tmp_path / name).touch()
    shutil.copy(ROOT / ".gitignore", tmp_path)
    call("git", "init", cwd=tmp_path)
    listed = call("git", "ls-files", "--others", "--exclude-standard", cwd=tmp_path).stdout.split()
    assert sorted(listed) == sorted([".gitignore", *taken])
