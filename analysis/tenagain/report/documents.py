"""The files of one scenario's report, and of the index."""

from dataclasses import dataclass, field
from importlib.metadata import version
from pathlib import PurePosixPath

from tenagain.api.result import Answered, Result
from tenagain.report import page
from tenagain.report.rendering import render
from tenagain.results.formats import to_csv
from tenagain.scenario.loading import Options
from tenagain.scenario.model import Scenario
from tenagain.studies.verdicts import Verdict


@dataclass(frozen=True)
class Listing:
    """What the index says of a report. `name` is its path in the folder, without an ending."""

    name: str
    title: str
    headline: str
    verdicts: list[Verdict] = field(default_factory=list)
    files: list[str] = field(default_factory=list)


def report_files(
    name: str, scenario: Scenario, answered: list[Answered], options: Options
) -> tuple[Listing, dict[str, str]]:
    result, stem = Result(scenario, answered), PurePosixPath(name).name
    sections = [page.section(one, number) for number, one in enumerate(answered, 1)]
    verdicts = [verdict for section in sections for verdict in section.verdicts]
    values = {
        "title": scenario.title,
        "paragraphs": page.paragraphs(scenario.description),
        "headline": page.headline(verdicts),
        "has_parts": scenario.has_parts,
        "sections": sections,
        "warnings": result.warnings,
        "rulings": page.rulings_table(sections),
        "command": page.command(scenario, options),
        "sources": page.sources(scenario),
        "credits": dict.fromkeys(part.stage.ruleset.credit for part in scenario.parts),
        "version": version("tenagain"),
        "stem": stem,
        "up": "../" * name.count("/"),
    }
    files = {f"{name}.{ending}": render(f"report.{ending}", **values) for ending in ("html", "md")}
    files[f"{name}.csv"] = to_csv(result.table)
    for section in sections:
        pictures = [*section.pictures, *(study.picture for study in section.studies)]
        files |= {f"{name}_files/{picture.file}": picture.svg for picture in pictures}
        files |= {f"{name}_files/{study.file}": study.csv for study in section.studies}
    return Listing(
        name, scenario.title, page.headline(verdicts) or sections[0].spread, verdicts, [*files]
    ), files


def index_files(listings: list[Listing], failures: dict[str, str]) -> dict[str, str]:
    values = {"listings": listings, "failures": failures, "version": version("tenagain")}
    return {f"index.{ending}": render(f"index.{ending}", **values) for ending in ("html", "md")}
