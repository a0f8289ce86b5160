"""Filling the templates. Everything that they print is escaped for its format."""

import re
from functools import cache
from typing import Any
from urllib.parse import quote

from jinja2 import Environment, PackageLoader, StrictUndefined
from markupsafe import Markup

from tenagain.prose import printable

_ENTITIES = {"&": "&amp;", "<": "&lt;", ">": "&gt;"}
# Marks that act anywhere, underscores at a word's edge, and what starts a list, a rule or a link.
_MARKDOWN = re.compile(
    r"[\\`*\[\]|#~$&<>@]|(?<![^\W_])_|_(?![^\W_])|^[-+=](?=[-+= ]|$)|(?<=\d)[.)](?= )|:(?=//)|(?<=www)\."
)


def markdown_text(text: str) -> str:
    def escaped(found: re.Match[str]) -> str:
        before = found.string[: found.start()]
        if found[0] in ".)" and not (before.isdigit() or before.endswith("www")):
            return found[0]
        return _ENTITIES.get(found[0], "\\" + found[0])

    return _MARKDOWN.sub(escaped, " ".join(text.split()))


def _for_html(value: Any) -> Any:
    return value if isinstance(value, Markup) else printable(str(value))


def _for_markdown(value: Any) -> Any:
    return value if isinstance(value, Markup) else markdown_text(printable(str(value)))


@cache
def _environment(html: bool) -> Environment:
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


def render(template: str, **values: Any) -> str:
    return _environment(template.endswith(".html")).get_template(f"{template}.jinja").render(values)
