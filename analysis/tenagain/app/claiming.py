"""The claims, studies and charts that a question lists, and making a claim from drop-downs."""

import json
from collections.abc import Mapping
from typing import Any
from zlib import crc32

from tenagain.app.document import Document, value_at
from tenagain.common.errors import NOWHERE, InputError
from tenagain.common.prose import spaced
from tenagain.common.values import as_typed
from tenagain.files.scalars import plain_scalar
from tenagain.files.tree import from_python
from tenagain.results.wording import at_point, case_words, sentence_case
from tenagain.scenario.claims import read_claim
from tenagain.scenario.model import Part

LISTS = {"claims": "Its claims", "studies": "Its studies", "plots": "Its charts"}
RELATIONS = {"at_least": "at least", "at_most": "at most", "about": "about"}
MOST_CASES = 200


def listed(document: Document, key: str) -> list[Any]:
    items = document.own(key)
    return [] if items is None else [*items] if isinstance(items, list) else [items]


def mark_of(document: Document, key: str) -> int:
    """It differs once the list has changed, so that a second click on an item finds that out."""
    return crc32(as_typed(listed(document, key)).encode(errors="replace"))


def item_words(item: Any) -> str:
    words = value_at(item, ("says",)) or value_at(item, ("title",))
    key = value_at(item, ("kind",)) or value_at(item, ("metric",)) or item
    return as_typed(words) if words else spaced(as_typed(key)).replace(".", " ")


def cases(part: Part) -> dict[str, str]:
    """Each step of each axis in words, by its selection as JSON."""
    found = {}
    for number, axis in enumerate(part.sweep.axes):
        for step, label in enumerate(axis.labels[:MOST_CASES]):
            for point in (part.sweep.points[:, number] == step).nonzero()[0][:1]:
                found[json.dumps({axis.name: label})] = case_words(part.sweep, point, [number])
    return found


def selection_in(case: str) -> dict[str, Any]:
    """Returns one of the `cases` as a scenario writes it."""
    ((name, label),) = json.loads(case).items()
    return {name: label if as_typed(plain_scalar(label)) != label or "+" in label else plain_scalar(label)}


def new_claim(part: Part, chosen: Mapping[str, str]) -> dict[str, Any]:
    """Makes a claim from the drop-downs, with its words written out.

    Raises InputError if it cannot be judged.
    """

    def selection(key: str) -> tuple[dict[str, Any], str]:
        ((name, label),) = json.loads(chosen[key]).items()
        axis = [axis.name for axis in part.sweep.axes].index(name)
        point = part.sweep.selects({axis: [part.sweep.axes[axis].labels.index(label)]}).argmax()
        return selection_in(chosen[key]), at_point(part.sweep, int(point), [axis])

    metric, relation = part.points.metric(chosen["metric"], NOWHERE), chosen["relation"]
    claim: dict[str, Any] = {"metric": metric.name}
    start = {"every": "in every case" if part.sweep.axes else "", "some": "in some case"}.get(chosen["of"])
    if start is None:
        claim["of"], start = selection("of")
    elif chosen["of"] == "some":
        claim["in"] = "some"
    if chosen["against"]:
        claim[relation], other = selection("against")
        other = f"{'the same as' if relation == 'about' else 'what it is'}{other}"
    elif not (other := chosen["number"].strip()):
        raise InputError("type the number to compare with.")
    else:
        claim[relation] = plain_scalar(other)
    words = f"the {metric.words} is {RELATIONS[relation]} {other}"
    if within := chosen["within"].strip():
        claim["within"], words = plain_scalar(within), f"{words}, give or take {within}"
    elif relation == "about":
        raise InputError("say how far off still counts, under “give or take”.")
    claim = {"says": sentence_case(f"{start.strip()}, {words}" if start else words), **claim}
    try:
        read_claim(from_python(claim), NOWHERE, (), part.points)
    except InputError as error:
        raise InputError(error.cause.replace(f"'{metric.name}'", f"the {metric.words}")) from None
    return claim
