"""The files of one scenario's report, and of the index."""

from dataclasses import dataclass
from importlib.metadata import version
from pathlib import Path, PurePosixPath

from tenagain.api.answering import Answered
from tenagain.report import page
from tenagain.report.rendering import render
from tenagain.report.stamps import Stamp, digest_of, stamp_of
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
    stamp: Stamp
    files: dict[str, str]
    """Each with the digest of its text."""


def report_files(name: str, answered: Answered, read: dict[str, str]) -> tuple[Listing, dict[str, str]]:
    """`read` holds the texts that it takes to run the scenario again."""
    scenario, stem = answered.question, PurePosixPath(name).name
    sections = [page.section(one, number) for number, one in enumerate(answered.parts, 1)]
    verdicts = [verdict for section in sections for verdict in section.verdicts]
    values = {
        "title": scenario.title,
        "paragraphs": page.paragraphs(scenario.description),
        "headline": page.headline(verdicts),
        "has_parts": scenario.has_parts,
        "sections": sections,
        "warnings": answered.warnings,
        "rulings": page.rulings_table(sections),
        "command": page.command(scenario),
        "sources": [
            (PurePosixPath(path).name if Path(path).is_absolute() else path, text)
            for path, text in read.items()
        ],
        "credits": dict.fromkeys(part.stage.ruleset.credit for part in scenario.parts),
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
    stamp = stamp_of(read, sorted({part.stage.ruleset.name for part in scenario.parts}), scenario.options)
    digests = {file: digest_of(text) for file, text in files.items()}
    headline = page.headline(verdicts) or sections[0].spread
    return Listing(name, scenario.title, headline, verdicts, answered.warnings, stamp, digests), files


def index_files(listings: list[Listing], failures: dict[str, str]) -> dict[str, str]:
    values = {"listings": listings, "failures": failures, "version": version("tenagain")}
    return {f"index.{ending}": render(f"index.{ending}", **values) for ending in ("html", "md")}
