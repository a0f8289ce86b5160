"""`report` and `check`: many files, of which a bad one does not stop the rest."""

from pathlib import Path
from typing import TYPE_CHECKING

from tenagain.api.answering import Depth
from tenagain.api.scenario import files_read, prepare
from tenagain.cli.running import answer_with_progress, say_verdict
from tenagain.cli.terminal import BAD_INPUT, UNEXPECTED_VERDICT, complain, mention, say, warn
from tenagain.files.errors import InputError
from tenagain.files.words import counted
from tenagain.runner import Runner
from tenagain.runner.jobs import CrewError
from tenagain.scenario.finding import find_scenarios, shipped_folder
from tenagain.scenario.loading import read_source
from tenagain.scenario.model import Options

if TYPE_CHECKING:
    from tenagain.report.folder import ReportFolder


def report_all(paths: list[Path], out: Path, options: Options, runner: Runner, force: bool) -> int:
    from tenagain.report.folder import ReportFolder

    folder, taken, failures = ReportFolder(out), {"index"}, {}
    try:
        for file, below in find_scenarios(paths or [shipped_folder()]):
            name = _unused(below.with_suffix("").as_posix(), taken)
            try:
                earlier = None if force else folder.intact(name)
                if earlier and earlier.stamp.fits(file, options):
                    warn(earlier.warnings, str(file))
                    mention(f"kept {out / name}.html, which is up to date")
                else:
                    _report(file, name, folder, options, runner)
                    mention(f"wrote {out / name}.html")
            except CrewError:
                raise
            except InputError as error:
                complain(error)
                failures[name] = str(error)
    finally:
        folder.write_index(failures)
    say(str(out / "index.html"))
    return BAD_INPUT if failures else 0


def _report(file: Path, name: str, folder: "ReportFolder", options: Options, runner: Runner) -> None:
    from tenagain.report.documents import report_files

    scenario = prepare(read_source(file), options)
    answered = answer_with_progress(scenario, runner, Depth.WITH_RULINGS)
    replaced = folder.add(*report_files(name, answered, files_read(scenario)))
    if replaced and replaced.title != scenario.title:
        warn([f'This replaces the report of the same name, titled "{replaced.title}".'], str(file))


def _unused(wanted: str, taken: set[str]) -> str:
    """Some file systems ignore case, so names must differ in more than that."""
    name, number = wanted, 1
    while name.casefold() in taken:
        number += 1
        name = f"{wanted}-{number}"
    taken.add(name.casefold())
    return name


def check_all(paths: list[Path], options: Options, runner: Runner) -> int:
    verdicts, bad = [], 0
    for file, _ in find_scenarios(paths):
        try:
            scenario = prepare(read_source(file), options)
            if not any(part.claims for part in scenario._question.parts):
                warn(["It has no claims to check."], str(file))
                continue
            found = answer_with_progress(scenario, runner, Depth.NO_STUDIES).verdicts
        except CrewError:
            raise
        except InputError as error:
            complain(error)
            bad += 1
            continue
        say(f"== {file} ==")
        for verdict in found:
            say_verdict(verdict)
        verdicts += found
    surprises = sum(not verdict.as_expected for verdict in verdicts)
    unread = f" {counted(bad, 'file')} could not be checked." if bad else ""
    told = f"{counted(len(verdicts), 'claim')}: {len(verdicts) - surprises} as expected, {surprises} not."
    say(f"\n{told}{unread}")
    return BAD_INPUT if bad else UNEXPECTED_VERDICT if surprises else 0
