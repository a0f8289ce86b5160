"""`report` and `check`: many files, of which a bad one does not stop the rest."""

from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import TYPE_CHECKING

from tenagain.api.answering import Depth
from tenagain.api.scenario import Scenario, files_read, prepare
from tenagain.cli.running import answer_with_progress, say_verdict
from tenagain.cli.terminal import BAD_INPUT, UNEXPECTED_VERDICT, complain, mention, say, warn
from tenagain.engine.version import code_version
from tenagain.files.errors import InputError
from tenagain.files.words import counted
from tenagain.rulesets import ruleset_names
from tenagain.runner import Runner
from tenagain.runner.jobs import BackendError
from tenagain.scenario.finding import find_scenarios, shipped_folder
from tenagain.scenario.loading import read_source
from tenagain.scenario.model import Options

if TYPE_CHECKING:
    from tenagain.report.folder import ReportFolder


@contextmanager
def _going_on(failures: dict[str, str], name: str) -> Iterator[None]:
    try:
        yield
    except BackendError:
        raise
    except InputError as error:
        complain(error)
        failures[name] = str(error)


def report_all(paths: list[Path], out: Path, options: Options, runner: Runner, force: bool) -> int:
    from tenagain.report.folder import ReportFolder

    code_version(*ruleset_names())  # before any rule is loaded
    folder, taken, failures = ReportFolder(out), {"index"}, dict[str, str]()
    try:
        for file, below in find_scenarios(paths or [shipped_folder()]):
            name = _unused(below.with_suffix("").as_posix(), taken)
            with _going_on(failures, name):
                _report(prepare(read_source(file), options), name, folder, runner, force)
    finally:
        folder.write_index(failures)
    say(str(out / "index.html"))
    return BAD_INPUT if failures else 0


def _report(scenario: Scenario, name: str, folder: "ReportFolder", runner: Runner, force: bool) -> None:
    from tenagain.report.documents import report_files
    from tenagain.report.stamps import stamp_of

    source, page = scenario._question.source, f"{folder.root / name}.html"
    if not force and (kept := folder.keep(name, stamp_of(scenario))):
        warn(kept.warnings, str(source.file))
        mention(f"kept {page}, which is up to date")
        return
    answered = answer_with_progress(scenario, runner, Depth.WITH_RULINGS)
    inputs = [source.folder / path for path in files_read(scenario)]
    warn(folder.add(*report_files(name, scenario, answered), inputs), str(source.file))
    mention(f"wrote {page}")


def _unused(wanted: str, taken: set[str]) -> str:
    """Some file systems ignore case, so names must differ in more than that."""
    name, number = wanted, 1
    while name.casefold() in taken:
        number += 1
        name = f"{wanted}-{number}"
    taken.add(name.casefold())
    return name


def check_all(paths: list[Path], options: Options, runner: Runner) -> int:
    verdicts, failures = [], dict[str, str]()
    for file, _ in find_scenarios(paths):
        with _going_on(failures, str(file)):
            scenario = prepare(read_source(file), options)
            if not any(part.claims for part in scenario._question.parts):
                warn(["It has no claims to check."], str(file))
                continue
            found = answer_with_progress(scenario, runner, Depth.NO_STUDIES).verdicts
            say(f"== {file} ==")
            for verdict in found:
                say_verdict(verdict)
            verdicts += found
    surprises = sum(not verdict.as_expected for verdict in verdicts)
    unread = f" {counted(len(failures), 'file')} could not be checked." if failures else ""
    told = f"{counted(len(verdicts), 'claim')}: {len(verdicts) - surprises} as expected, {surprises} not."
    say(f"\n{told}{unread}")
    return BAD_INPUT if failures else UNEXPECTED_VERDICT if surprises else 0
