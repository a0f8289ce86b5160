"""What people call the field at a path."""

from collections.abc import Iterable, Sequence
from itertools import pairwise
from typing import NamedTuple

from tenagain.common.prose import listing, plural, possessive, spaced
from tenagain.scenario.key_paths import Path
from tenagain.scenario.template import ExperimentTemplate

_CONTAINERS = ("tactics", "skills", "rules", "rulings", "numbers", "enemies", "let", "from")


class FieldLabel(NamedTuple):
    words: str
    """These are words such as "attacker's dice pool"."""
    article: str = "the "
    """No article goes before a combatant's name that starts with a capital."""
    counts: str = ""
    """The combatant, if the field is their number."""
    one: str = ""
    """One of them is called this, if they are named after a character of the catalog."""

    @property
    def with_article(self) -> str:
        return self.article + self.words


def label_at(template: ExperimentTemplate, *paths: Path) -> FieldLabel:
    """Returns the label of one path, or of several that move together."""
    shortcuts = template.experiment.shortcuts(template.block)
    split = [_owner_and_field(template, template.short_name(path).split(".")) for path in paths]
    owners, fields = ([*dict.fromkeys(one[part] for one in split)] for part in (0, 1))
    if paths[0][-1] == "count" and fields == ["count"]:
        is_plural = len(owners) > 1 or owners[0].partition(" in ")[0].endswith("s")
        words = f"number of {listing(owners)}" if is_plural else f"head count of {owners[0]}"
        characters = template.catalog.names("characters") if "characters" in template.catalog.forms else ()
        one = next((name for name in map(spaced, characters) if [plural(name)] == owners), "")
        return FieldLabel(words, counts=owners[0] if len(owners) == 1 else "", one=one)
    if len(owners) > 1 and len(fields) == 1 and all(owners) and fields[0]:
        return FieldLabel(f"{fields[0]} of {listing(owners)}")
    each: Iterable[str] = (
        f"{possessive(owner)} {field}" if owner and field else owner or field for owner, field in split
    )
    if len(owners) == 1 and owners[0] and fields[0]:
        each = [f"{possessive(owners[0])} {listing(fields)}"]
    is_named = owners[0] in map(spaced, shortcuts) and (
        owners[0][0].isupper() or owners[0].startswith("the ")
    )
    return FieldLabel(listing(each), "" if is_named else "the ")


def _owner_and_field(template: ExperimentTemplate, steps: Sequence[str]) -> tuple[str, str]:
    is_owned = len(steps) > 1 and steps[0] not in _CONTAINERS
    if len(steps) > 3 and steps[1] == "enemies":
        steps = [f"{steps[2]} in {steps[0]}", *steps[3:]]
    owner, rest = (spaced(steps[0]), steps[1:]) if is_owned else ("", steps)
    words = (
        template.ruleset.label(key, under) for under, key in pairwise(["", *rest]) if key not in _CONTAINERS
    )
    field = " ".join(words)
    return owner, field if field or owner else spaced(steps[-1])
