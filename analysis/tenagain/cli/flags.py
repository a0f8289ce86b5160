"""From words on the command line to what a file would have said."""

import re
from collections.abc import Sequence
from contextlib import suppress

from tenagain.cli.terminal import mention
from tenagain.engine.ruleset import Ruleset
from tenagain.files.errors import InputError, Place
from tenagain.files.forms import keys_of
from tenagain.files.names import name_key
from tenagain.files.scalars import plain_scalar
from tenagain.files.tree import Map, as_typed, from_python
from tenagain.files.yaml import parse_yaml
from tenagain.prose import listing
from tenagain.rulesets import DEFAULT, find_ruleset, ruleset_names
from tenagain.scenario.model import Options, Source
from tenagain.scenario.sweep import Setting

_ROLL = Place("tenagain roll")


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
        if name_key(name) in settings:
            raise InputError(f"'{name}' is set twice.", place)
        settings[name_key(name)] = Setting(name, parse_yaml(value, str(place), numbered=False), place)
    return Options(run, [*settings.values()], part)


def roll_source(words: list[str], ruleset_name: str | None) -> Source:
    """`7 --again 9 --rote` is the block `{dice: 7, again: 9, rote: true}`.

    Without a ruleset it is the first that the words fit, starting with the default one.
    """
    names = [ruleset_name] if ruleset_name else sorted(ruleset_names(), key=lambda name: name != DEFAULT)
    refusals: list[tuple[tuple[int, int], InputError]] = []
    for ruleset in map(find_ruleset, names):
        for first in ruleset.roll_fields:
            block, form = _roll_block(words, first), ruleset.experiments["roll"]
            try:
                form.read(block, _ROLL, ruleset.catalog)
            except InputError as refusal:
                strangers = len(block.spelt_as(keys_of(form)).without(*keys_of(form)))
                if not strangers and (refusal.at != (first,) or isinstance(block.get(first), int)):
                    raise  # the words are this game's, and one is wrong
                refusals.append(((strangers, -len(refusals) * isinstance(block.get(first), str)), refusal))
                continue
            if not ruleset_name and (others := _other_games(words, ruleset, names)):
                mention(
                    f"note: this is read as a roll in {ruleset.title}: {as_typed(block)}. "
                    f"To choose the game, add --ruleset {listing([ruleset.name, *others], 'or')}."
                )
            head = {"title": " ".join(["Roll", *words]) + f" ({ruleset.name})", "ruleset": ruleset.name}
            tree: Map = from_python(head, _ROLL)
            tree.put("roll", block, _ROLL)
            return Source(tree)
    if not refusals:
        raise InputError(f"the ruleset '{ruleset_name}' has no one-line roll.", _ROLL)
    raise min(refusals, key=lambda tried: tried[0])[1]


def _other_games(words: list[str], chosen: Ruleset, names: list[str]) -> list[str]:
    """Those that the line fits too, and the default game if the dice fit it and only a flag does not."""
    others = []
    for ruleset in map(find_ruleset, names):
        for first in () if ruleset is chosen else ruleset.roll_fields:
            block = _roll_block(words, first)
            with suppress(InputError):
                ruleset.experiments["roll"].read(
                    block.only([first]) if ruleset.name == DEFAULT else block, _ROLL, ruleset.catalog
                )
                others.append(ruleset.name)
                break
    return others


def _roll_block(words: list[str], first: str) -> Map:
    block, rest = Map(_ROLL), [piece for word in words for piece in re.split(r"(?<=\w)=", word, maxsplit=1)]
    while rest:
        key = rest.pop(0).removeprefix("--").replace("-", "_") if rest[0].startswith("--") else first
        if key in block:
            raise InputError(f"'{key}' is given twice.", _ROLL)
        has_value = bool(rest) and not rest[0].startswith("--")
        block.put(key, plain_scalar(rest.pop(0)) if has_value else True, _ROLL)
    return block
