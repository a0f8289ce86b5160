"""After something is removed: the claims, studies and other things that cannot do without it."""

from collections.abc import Callable, Iterator
from contextlib import suppress
from functools import partial, reduce
from typing import NamedTuple

from tenagain.app import claiming, varying
from tenagain.app.document import Document, mapping_at
from tenagain.app.edits import axis, checked, field
from tenagain.app.house_rules import without_rule
from tenagain.app.rule_boxes import rule_editors
from tenagain.common.errors import InputError
from tenagain.common.prose import spaced
from tenagain.common.values import as_typed
from tenagain.engine.waiting import checkpoint

_LISTS = {
    "skip": "the cases left out",
    "claims": "the claim",
    "studies": "the study",
    "plots": "the chart",
    "show": "the column",
}


class Use(NamedTuple):
    words: str
    without: Callable[[Document], Document]


class Stranded(NamedTuple):
    uses: list[str]
    mended: Document


def _uses(document: Document) -> Iterator[Use]:
    """Yields each after all that it may need."""
    for rule in rule_editors(document):
        yield Use(f"the house rule “{rule.title}”", partial(without_rule, path=rule.rule.path))
    for key in ("goal", "ask"):
        for name in mapping_at(document.block, (key,)):
            yield Use(f"the formula for “{spaced(name)}”", partial(field, key=(key, name), value=None))
    for row in varying.axis_rows(document, None):
        yield Use(f"the varying of “{row.label}”", partial(axis, key=row.keys, value=None))
    for key, noun in _LISTS.items():
        for item in claiming.listed(document, key):
            yield Use(
                f"{noun} “{claiming.item_words(item)}”", partial(_without_item, key=key, item=as_typed(item))
            )


def _without_item(document: Document, key: str, item: str) -> Document:
    return document.with_own(
        key, [one for one in claiming.listed(document, key) if as_typed(one) != item] or None
    )


def stranded_in(document: Document) -> Stranded | None:
    """Takes all uses away, and puts back each one that works. Returns None if that would mend nothing."""

    def without(uses: list[Use]) -> Document | None:
        checkpoint()
        with suppress(InputError):
            checked(fewer := reduce(lambda so_far, use: use.without(so_far), uses, document))
            return fewer
        return None

    gone = [*_uses(document)] if document.kind else []
    if not (mended := without(gone)):
        return None
    for use in gone[:]:
        if works := without(others := [one for one in gone if one is not use]):
            gone, mended = others, works
    return Stranded([use.words for use in gone], mended)
