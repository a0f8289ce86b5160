"""The files of one scenario's report, and of the index."""

from dataclasses import dataclass
from importlib.metadata import version
from pathlib import Path, PurePosixPath

from tenagain.api.answering import Answered
from tenagain.api.scenario import Scenario, files_read
from tenagain.report import page
from tenagain.report.rendering import render
from tenagain.report.stamps import digest_of, stamp_of
from tenagain.results.formats import to_csv
from tenagain.studies.verdicts import Verdict


@dataclass(frozen=True)
class Listing:
    """What the index says of a report. `name` is its path in the folder, without an ending."""

    name: str
    title: str
    headline: str
    verdicts: list[Verdict]
    warnings: list[str]
    stamp: str
    files: dict[str, str]
    """Each with the digest of its text."""
    failure: str = ""
    """Why it could not be brought up to date."""


def report_files(name: str, scenario: Scenario, answered: Answered) -> tuple[Listing, dict[str, str]]:
    question, stem = answered.question, PurePosixPath(name).name
    sections = [page.section(one, number) for number, one in enumerate(answered.parts, 1)]
    verdicts = [verdict for section in sections for verdict in section.verdicts]
    values = {
        "title": question.title,
        "paragraphs": page.paragraphs(question.description),
        "headline": page.headline(verdicts),
        "has_parts": question.has_parts,
        "sections": sections,
        "warnings": answered.warnings,
        "rulings": page.rulings_table(sections),
        "command": page.command(question),
        "sources": [
            (PurePosixPath(path).name if Path(path).is_absolute() else path, text)
            for path, text in files_read(scenario).items()
        ],
        "credits": dict.fromkeys(part.stage.ruleset.credit for part in question.parts),
        "version": version("tenagain"),
        "stem": stem,
        "up": "../" * name.count("/"),
    }
    files = {f"{name}.{ending}": render(f"report.{ending}", **values) for ending in ("html", "md")}
    files[f"{name}.csv"] = to_csv(answered.table)
    for section in sections:
        pictures = [*section.pictures, *(picture for study in section.studies for picture in study.pictures)]
        files |= {f"{name}_files/{picture.file}": picture.svg for picture in pictures}
        files |= {
            f"{name}_files/{file}": text for study in section.studies for file, text in study.files.items()
        }
    digests = {file: digest_of(text) for file, text in files.items()}
    headline = page.headline(verdicts) or sections[0].spread
    return Listing(
        name, question.title, headline, verdicts, answered.warnings, stamp_of(scenario), digests
    ), files


def index_files(listings: list[Listing], failures: dict[str, str]) -> dict[str, str]:
    values = {"listings": listings, "failures": failures, "version": version("tenagain")}
    return {f"index.{ending}": render(f"index.{ending}", **values) for ending in ("html", "md")}
