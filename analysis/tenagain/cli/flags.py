"""From words on the command line to what a file would have said."""

import re
from collections.abc import Sequence

from tenagain.files.errors import InputError, Place
from tenagain.files.tree import Map
from tenagain.files.yaml import parse_yaml, plain_scalar
from tenagain.rulesets import DEFAULT, find_ruleset
from tenagain.scenario.loading import Options
from tenagain.scenario.model import Source
from tenagain.scenario.sweep import Setting


def options_from(
    seed: str | None = None, trials: str | None = None, method: str | None = None,
    sets: Sequence[str] | None = None, part: str | None = None,
) -> Options:  # fmt: skip
    run = Map()
    for key, text in (("seed", seed), ("trials", trials), ("method", method)):
        if text is not None:
            run.put(key, plain_scalar(text), Place(f"--{key} {text}"))
    settings: dict[str, Setting] = {}
    for text in sets or ():
        name, equals, value = (piece.strip() for piece in text.partition("="))
        place = Place(f"--set {text}")
        if not (name and equals and value):
            raise InputError("write it as PATH=VALUE, such as attacker.pool=7.", place)
        if name in settings:
            raise InputError(f"'{name}' is set twice.", place)
        settings[name] = Setting(name, parse_yaml(value, str(place), numbered=False), place)
    return Options(run, [*settings.values()], part)


def roll_source(words: list[str], ruleset_name: str | None) -> Source:
    """`7 --again 9 --rote` is the block `{dice: 7, again: 9, rote: true}`."""
    ruleset, place = find_ruleset(ruleset_name or DEFAULT), Place("tenagain roll")
    if "roll" not in ruleset.experiments:
        raise InputError(f"the ruleset '{ruleset.name}' has no one-line roll.", place)
    block, rest = Map(place), [piece for word in words for piece in re.split(r"(?<=\w)=", word, maxsplit=1)]
    while rest:
        key = (
            rest.pop(0).removeprefix("--").replace("-", "_")
            if rest[0].startswith("--")
            else ruleset.roll_field
        )
        if key in block:
            raise InputError(f"'{key}' is given twice.", place)
        has_value = bool(rest) and not rest[0].startswith("--")
        block.put(key, plain_scalar(rest.pop(0)) if has_value else True, place)
    tree = Map(place)
    for key, value in (("title", " ".join(["Roll", *words])), ("ruleset", ruleset.name), ("roll", block)):
        tree.put(key, value, place)
    return Source(tree)
