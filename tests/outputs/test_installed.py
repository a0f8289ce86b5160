"""The package as others get it: from a wheel or a git URL, outside the checkout."""

import html
import os
import shutil
import subprocess
import sys

import pytest

from asking import ROOT

QUICK = ("weapon_cap", "pool_odds", "explosives")  # the others take minutes


def call(*words, **keys):
    done = subprocess.run([*map(str, words)], capture_output=True, text=True, **keys)
    assert done.returncode == 0, done.stderr
    return done


def contents(folder, pattern):
    files = (path for path in folder.rglob(pattern) if path.is_file())
    return {path.relative_to(folder).as_posix(): path.read_text(encoding="utf-8") for path in files}


def test_an_installed_package_writes_the_committed_reports(tmp_path):
    source = tmp_path / "source"
    for folder in ("analysis", "scenarios"):
        shutil.copytree(ROOT / folder, source / folder, ignore=shutil.ignore_patterns("__pycache__"))
    for file in ("pyproject.toml", "README.md"):
        shutil.copy(ROOT / file, source)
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

    outside = {"cwd": tmp_path, "env": os.environ | {"PYTHONPATH": str(tmp_path / "wheel")}}
    assert (
        str(tmp_path)
        in call(sys.executable, "-c", "import tenagain; print(tenagain.__file__)", **outside).stdout
    )
    done = call(sys.executable, tmp_path / "wheel/bin/tenagain", "report", **outside)
    assert "warning" not in done.stderr
    # The last digits in CSV and SVG vary with the processor. The Markdown holds every figure that is read.
    written, committed = (contents(folder / "reports/starwars", "*.md") for folder in (tmp_path, ROOT))
    assert written == {f"{name}.md": committed[f"{name}.md"] for name in QUICK}, "run 'make report'"


@pytest.mark.parametrize("name", contents(ROOT / "scenarios", "*.yaml"))
def test_each_committed_report_is_of_its_scenario_and_as_expected(name):
    page = html.unescape((ROOT / "reports" / name).with_suffix(".html").read_text(encoding="utf-8"))
    assert (ROOT / "scenarios" / name).read_text(encoding="utf-8") in page, "run 'make report'"
    assert "(expected:" not in page
    assert 'class="warning"' not in page
