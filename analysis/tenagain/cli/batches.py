"""`report` and `check`: many files, of which a bad one does not stop the rest."""

from pathlib import Path
from typing import TYPE_CHECKING

from tenagain.api.answering import Depth
from tenagain.api.scenario import Scenario, files_read, prepare
from tenagain.cli.printing import answer_with_progress, say_verdict
from tenagain.cli.terminal import BAD_INPUT, UNEXPECTED_VERDICT, complain, mention, say, warn
from tenagain.engine.version import code_version
from tenagain.files.errors import InputError
from tenagain.prose import counted
from tenagain.rulesets import ruleset_names
from tenagain.runner import Runner
from tenagain.runner.jobs import BackendError
from tenagain.scenario.discovery import find_scenarios, shipped_folder
from tenagain.scenario.loading import read_source
from tenagain.scenario.model import Options
from tenagain.studies.verdicts import Verdict

if TYPE_CHECKING:
    from tenagain.report.folder import ReportFolder


def report_all(paths: list[Path], out: Path, options: Options, runner: Runner, force: bool) -> int:
    from tenagain.report.folder import ReportFolder
    from tenagain.report.origins import origin_of, without_folders

    code_version(*ruleset_names())  # before any rule is loaded
    folder, status = ReportFolder(out), 0
    try:
        found = [*find_scenarios(paths or [shipped_folder()])]
        for number, (file, below) in enumerate(found, 1):
            wanted, origin, question = below.with_suffix("").as_posix(), origin_of(file, out), None
            try:
                scenario = prepare(read_source(file), options)
                question = scenario._question
                _report(scenario, wanted, origin, folder, runner, force, later_files=len(found) - number)
            except BackendError:
                raise
            except InputError as error:
                complain(error)
                name = folder.name_for(wanted, origin, question)
                folder.note_failure(name, without_folders(error, file.parent, out))
                status = BAD_INPUT
    finally:
        folder.write_index()
    say(str(out / "index.html"))
    return status


def _report(
    scenario: Scenario, wanted: str, origin: str, folder: "ReportFolder", runner: Runner, force: bool,
    later_files: int,
) -> None:  # fmt: skip
    from tenagain.report.documents import report_files
    from tenagain.report.stamps import stamp_of

    question, source = scenario._question, scenario._question.source
    name = folder.name_for(wanted, origin, question)
    if not force and (kept := folder.keep(name, origin, stamp_of(scenario))):
        warn(kept.warnings, str(source.file))
        mention(f"kept {folder.root / name}.html, which is up to date")
        return
    answered = answer_with_progress(scenario, runner, Depth.WITH_RULINGS, later_files)
    inputs = [source.folder / path for path in files_read(scenario)]
    with folder.locked():
        name = folder.name_for(wanted, origin, question)  # another run may have taken it meanwhile
        warnings = folder.add(*report_files(name, origin, scenario, answered), inputs)
    warn(warnings, str(source.file))
    if name.casefold() == wanted.casefold():
        mention(f"wrote {folder.root / name}.html")
    else:
        mention(f"wrote {folder.root / name}.html for {source.file}, as the name '{wanted}' was taken")


def check_all(paths: list[Path], options: Options, runner: Runner) -> int:
    verdicts, failures = [], 0
    files = [file for file, _ in find_scenarios(paths)]
    for number, file in enumerate(files, 1):
        try:
            verdicts += _check(file, options, runner, later_files=len(files) - number)
        except BackendError:
            raise
        except InputError as error:
            complain(error)
            failures += 1
    surprises = sum(not verdict.as_expected for verdict in verdicts)
    unread = f" {counted(failures, 'file')} could not be checked." if failures else ""
    told = f"{counted(len(verdicts), 'claim')}: {len(verdicts) - surprises} as expected, {surprises} not."
    say(f"\n{told}{unread}")
    if failures:
        return BAD_INPUT
    return UNEXPECTED_VERDICT if surprises else 0


def _check(file: Path, options: Options, runner: Runner, later_files: int) -> list[Verdict]:
    scenario = prepare(read_source(file), options)
    if not any(part.claims for part in scenario._question.parts):
        warn(["It has no claims to check."], str(file))
        return []
    verdicts = answer_with_progress(scenario, runner, Depth.NO_STUDIES, later_files).verdicts
    say(f"== {file} ==")
    for verdict in verdicts:
        say_verdict(verdict)
    return verdicts
