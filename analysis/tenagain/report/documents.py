"""The files of one scenario's report, and of the index."""

from dataclasses import dataclass
from functools import cache
from importlib.metadata import version
from pathlib import Path, PurePosixPath
from typing import Any
from urllib.parse import quote

from jinja2 import Environment, PackageLoader, StrictUndefined
from markupsafe import Markup

from tenagain.api.answering import ScenarioResults
from tenagain.api.checking import CheckedScenario, files_shown
from tenagain.api.view import AnswerView
from tenagain.api.written_answer import WrittenAnswer
from tenagain.common.prose import markdown_code, markdown_text, printable
from tenagain.plots.figures import steadied
from tenagain.report import page
from tenagain.report.origins import fingerprint_of
from tenagain.report.stamps import digest_of, sealed, stamp_of
from tenagain.results.formats import to_csv_file
from tenagain.results.tactics import ToPaste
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
    """Each file comes with the digest of its text."""
    failure: str = ""
    """Why it could not be brought up to date."""
    origin: str = ""
    """Where its scenario is. Manifests of the first release lack this and what follows."""
    text: str = ""
    """The digest of the scenario's own text."""
    orphaned: bool = False
    """Whether the scenario was missing at the last look."""
    game: str = ""
    featured: bool = False
    about: str = ""
    """These words introduce its game."""


def report_files(
    name: str,
    origin: str,
    scenario: CheckedScenario,
    answered: ScenarioResults,
    alone: bool = False,
    headline: str = "",
) -> tuple[Listing, dict[str, str]]:
    question, stem = answered.question, PurePosixPath(name).name
    view = AnswerView(answered)
    if headline:
        view.written = WrittenAnswer(headline)
    lead, sections = page.sections_of(view)
    values = {
        "view": view,
        "description": question.description,
        "paragraphs": page.paragraphs,
        "lead": lead,
        "hangs_on": page.hangs_on(view),
        "sections": sections,
        "rulings": page.rulings_table(view.parts),
        "command": page.command(question),
        "sources": [
            (PurePosixPath(path).name if Path(path).is_absolute() else path, text)
            for path, text in files_shown(scenario).items()
        ],
        "credits": dict.fromkeys(filter(None, (part.template.ruleset.credit for part in question.parts))),
        "version": version("tenagain"),
        "stem": stem,
        "alone": alone,
        "up": "../" * name.count("/"),
    }
    studies = [study for section in sections for study in section.studies]
    pictures = [lead]
    for section in sections:
        pictures += [*section.pictures, *(one for study in section.studies for one in study.pictures)]
    tables = {f"{name}.csv": to_csv_file(answered.table)}
    tables |= {f"{name}_files/{file}": text for study in studies for file, text in study.files.items()}
    charts = {f"{name}_files/{one.file}": sealed(one.file, steadied(one.wide.svg)) for one in pictures}
    html, markdown, text = f"{name}.html", f"{name}.md", digest_of(question.source.written.text)
    checks = " ".join(map(digest_of, tables.values()))
    pages = {
        html: sealed(html, _render("report.html", **values), tables=checks),
        markdown: sealed(
            markdown, _render("report.md", **values), origin=fingerprint_of(origin), scenario=text
        ),
    }
    files = pages | tables | charts
    digests = {file: digest_of(content) for file, content in files.items()}
    listing = Listing(
        name, view.title, view.headline, view.verdicts, view.warnings,
        stamp_of(scenario), digests, origin=origin, text=text,
        game=question.parts[0].template.ruleset.title, featured=question.featured,
        about=question.parts[0].template.ruleset.about,
    )  # fmt: skip
    return listing, files


def lone_report(scenario: CheckedScenario, answered: ScenarioResults, headline: str = "") -> str:
    """The page by itself, without links to the files that a folder has beside it."""
    return report_files("report", "", scenario, answered, alone=True, headline=headline)[1]["report.html"]


def _by_game(listings: list[Listing]) -> dict[str, list[Listing]]:
    """A featured question comes first in its game, and that game first of all."""
    groups: dict[str, list[Listing]] = {}
    for one in sorted(listings, key=lambda one: (not one.featured, one.name)):
        groups.setdefault(one.game or "Other questions", []).append(one)
    return groups


def index_files(
    listings: list[Listing], orphans: list[Listing], failures: dict[str, str], cautions: dict[str, str]
) -> dict[str, str]:
    """Only the HTML lists the orphans: a clone knows nothing of them, and must write the same Markdown."""
    values = {
        "groups": _by_game(listings),
        "orphans": orphans,
        "failures": failures,
        "cautions": cautions,
        "version": version("tenagain"),
    }
    return {f"index.{ending}": _render(f"index.{ending}", **values) for ending in ("html", "md")}


def _for_html(value: Any) -> Any:
    return value if isinstance(value, Markup) else printable(str(value))


def _for_markdown(value: Any) -> Any:
    if isinstance(value, ToPaste):
        return markdown_code(printable(value))
    return value if isinstance(value, Markup) else markdown_text(printable(str(value)))


@cache
def _environment(html: bool) -> Environment:
    """Everything that a template prints is escaped for its format."""
    environment = Environment(
        loader=PackageLoader("tenagain.report"),
        autoescape=html,
        finalize=_for_html if html else _for_markdown,
        undefined=StrictUndefined,
        trim_blocks=True,
        lstrip_blocks=True,
        keep_trailing_newline=True,
    )
    environment.filters["link"] = lambda path: Markup(quote(path, errors="surrogateescape"))
    environment.filters["code"] = lambda text: Markup(" ".join(printable(text).split()))
    return environment


def _render(template: str, **values: Any) -> str:
    return _environment(template.endswith(".html")).get_template(f"{template}.jinja").render(values)
