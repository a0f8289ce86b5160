import gc
import sys
from textwrap import dedent
from types import SimpleNamespace

import matplotlib
import pytest

from playing import shorten_searches
from tenagain.cli import main
from tenagain.engine.exact import exhaust
from tenagain.runner import short_runs

matplotlib.use("Agg")
gc.set_threshold(50_000, 20, 100)  # a worker holds millions of objects, and each full search takes long
# Or the order of the tests would decide which of them run compiled.
exhaust.PLAIN_PATHS = short_runs.COMPILE_SECONDS = 0


def pytest_collection_modifyitems(items):
    """Files with slow tests go first. Or one worker would end on a long file while the other waits."""
    slow = {item.path for item in items if item.get_closest_marker("slow")}
    items.sort(key=lambda item: item.path not in slow)


@pytest.fixture
def write(tmp_path, monkeypatch):
    """Writes files into an empty working folder."""
    monkeypatch.chdir(tmp_path)

    def write(text, name="question.yaml"):
        (tmp_path / name).parent.mkdir(parents=True, exist_ok=True)
        (tmp_path / name).write_text(dedent(text).lstrip("\n"), encoding="utf-8")
        return name

    return write


@pytest.fixture
def cli(capsys, monkeypatch):
    def cli(*words):
        monkeypatch.setattr(sys, "argv", ["tenagain", *map(str, words)])
        with pytest.raises(SystemExit) as stopped:
            main()
        out, err = capsys.readouterr()
        return SimpleNamespace(status=stopped.value.code, out=out, err=err)

    return cli


@pytest.fixture
def quick_charts(monkeypatch):
    """For tests of a report's files, as drawing takes most of its time."""
    from tenagain.plots.figures import Drawing

    def to_svg(chart, salt, narrow=False):
        return Drawing(f"<svg>{chart.grid.numbers}</svg>\n", "")

    monkeypatch.setattr("tenagain.report.page.to_svg", to_svg)


@pytest.fixture
def short_searches(monkeypatch):
    """For tests that need some tactics. How well a search plays is tested in `good_play`."""
    shorten_searches(monkeypatch.setattr)


@pytest.fixture(autouse=True)
def _close_figures():
    yield
    if pyplot := sys.modules.get("matplotlib.pyplot"):
        pyplot.close("all")
