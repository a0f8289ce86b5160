"""`report`: many files, of which a bad one does not stop the rest."""

from dataclasses import replace
from pathlib import Path
from typing import TYPE_CHECKING

from tenagain.api.answering import Depth
from tenagain.api.checking import CheckedScenario, files_read
from tenagain.cli.printing import answer_with_progress, prepare_with_progress, showing_progress
from tenagain.cli.terminal import BAD_INPUT, as_refusal, complain, mention, say, warn
from tenagain.engine.version import code_version
from tenagain.engine.waiting import doing
from tenagain.files.text import name_as_text
from tenagain.rulesets import ruleset_names
from tenagain.runner import Runner
from tenagain.runner.jobs import BackendError
from tenagain.runner.progress import Agenda, batch_time_left
from tenagain.scenario.discovery import find_scenarios, shipped_folder
from tenagain.scenario.loading import read_source
from tenagain.scenario.model import Options
from tenagain.scenario.overlays import OtherGame

if TYPE_CHECKING:
    from tenagain.report.folder import ReportFolder


def report_all(paths: list[Path], out: Path, options: Options, runner: Runner, force: bool) -> int:
    from tenagain.report.folder import ReportFolder
    from tenagain.report.origins import origin_of, without_folders

    code_version(*ruleset_names())  # before any rule is loaded
    folder, status = ReportFolder(out), 0
    try:
        found, started = [*find_scenarios(paths or [shipped_folder()])], runner.clock()
        for number, (file, below) in enumerate(found, 1):
            wanted, origin = name_as_text(below.with_suffix("").as_posix()), origin_of(file, out)
            question = None
            try:
                scenario = _prepared(file, options, alone=len(found) == 1)
                question = scenario.question
                _report(scenario, wanted, origin, folder, runner, force, later_files=len(found) - number)
            except BackendError:
                raise
            except Exception as fault:
                complain(error := as_refusal(fault, file))
                name = folder.name_for(wanted, origin, question)
                folder.note_failure(name, without_folders(error, file.parent, out))
                status = BAD_INPUT
            if words := batch_time_left(number, len(found), runner.clock() - started):
                mention(words)
    finally:
        folder.write_index()
    say(str(out / "index.html"))
    return status


def _prepared(file: Path, options: Options, alone: bool) -> CheckedScenario:
    try:
        return prepare_with_progress(read_source(file), options)
    except OtherGame as refusal:
        if alone:
            raise
        mention(f"note: {file} is reported without --rules: {refusal.cause}")
        return prepare_with_progress(read_source(file), replace(options, rules=None))


def _report(
    scenario: CheckedScenario, wanted: str, origin: str, folder: "ReportFolder", runner: Runner, force: bool,
    later_files: int,
) -> None:  # fmt: skip
    from tenagain.report.documents import report_files
    from tenagain.report.stamps import stamp_of

    question, source = scenario.question, scenario.question.source
    name = folder.name_for(wanted, origin, question)
    if not force and (kept := folder.keep(name, origin, stamp_of(scenario))):
        warn(kept.warnings, str(source.file))
        mention(f"kept {folder.root / name}.html, which is up to date")
        return
    answered = answer_with_progress(scenario, runner, Depth.WITH_RULINGS, later_files)
    inputs = [source.folder / path for path in files_read(scenario)]
    with showing_progress(scenario.question.title, Agenda()), doing("drawing the report"), folder.locked():
        name = folder.name_for(wanted, origin, question)  # another run may have taken it meanwhile
        warnings = folder.add(*report_files(name, origin, scenario, answered), inputs)
    warn(warnings, str(source.file))
    if name.casefold() == wanted.casefold():
        mention(f"wrote {folder.root / name}.html")
    else:
        mention(f"wrote {folder.root / name}.html for {source.file}, as the name '{wanted}' was taken")
