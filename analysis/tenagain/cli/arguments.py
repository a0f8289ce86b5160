"""From words on the command line to what a file would have said."""

import re
from collections import Counter
from collections.abc import Sequence
from contextlib import suppress
from itertools import takewhile
from pathlib import Path
from typing import Any

from tenagain.cli.terminal import mention
from tenagain.common.errors import InputError, Place
from tenagain.common.names import name_key, unknown
from tenagain.common.prose import listing
from tenagain.common.values import as_typed
from tenagain.files.forms import keys_of
from tenagain.files.scalars import plain_scalar
from tenagain.files.tree import Map, from_python
from tenagain.files.yaml import parse_yaml
from tenagain.games.ruleset import Ruleset
from tenagain.rulesets import DEFAULT, find_ruleset, package_names, ruleset_names
from tenagain.scenario.model import Options, Source
from tenagain.scenario.overlays import read_overlay
from tenagain.scenario.sweep import Setting

_ROLL = Place("tenagain roll")
SIDES = ("first", "second")
_FIGHT = Place("tenagain fight")
_EXAMPLE = "as in: tenagain fight jedi_knight vs 3 stormtrooper"


def options_from(
    seed: str | None = None, trials: str | None = None, method: str | None = None,
    sets: Sequence[str] | None = None, part: str | None = None, rules: Sequence[Path] | None = None,
    show: Sequence[str] | None = None,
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
    if rules and len(rules) > 1:
        raise InputError(
            "give it once. To use several files, list them under the scenario's 'rules'.", Place("--rules")
        )
    shown = [(name, Place(f"--show {text}")) for text in show or () for name in text.split(",")]
    return Options(run, [*settings.values()], part, read_overlay(rules[0]) if rules else None, shown)


def roll_source(words: list[str], ruleset_name: str | None) -> Source:
    """`7 --again 9 --rote` is the block `{dice: 7, again: 9, rote: true}`.

    Without a ruleset it is the first that the words fit. A lone roll tries the default game first,
    and one with flags tries it after the other games.
    """
    rulesets = [*map(find_ruleset, [ruleset_name] if ruleset_name else package_names())]
    has_flags = any(map(_is_flag, words))
    rulesets.sort(key=lambda one: (one.last_resort, (one.name == DEFAULT) == has_flags))
    refusals: list[tuple[tuple[int, int, bool], InputError]] = []
    for ruleset in rulesets:
        for first in ruleset.roll_fields:
            block, form = _roll_block(words, first), ruleset.experiments["roll"]
            strangers = len(block.spelt_as(keys_of(form)).without(*keys_of(form)))
            rank = strangers, -len(refusals) * isinstance(block.get(first), str), ruleset.name != DEFAULT
            try:
                surprise = form.read(block, _ROLL, ruleset.catalog).surprise()
            except InputError as refusal:
                if not strangers and (refusal.at != (first,) or isinstance(block.get(first), int)):
                    raise  # the words are this game's, and one is wrong
                refusals.append((rank, refusal))
                continue
            if surprise and not ruleset_name and not _is_flag(words[0]):
                cause = f"{surprise}. To read it that way, add --ruleset {ruleset.name}."
                refusals.append((rank, InputError(cause, _ROLL)))
                continue
            if not ruleset_name and (others := _other_games(words, ruleset, rulesets)):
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


def _other_games(words: list[str], chosen: Ruleset, rulesets: list[Ruleset]) -> list[str]:
    """Returns the other games that the line fits. Plain dice would give the same answer as a game's."""
    others = []
    for ruleset in rulesets:
        for first in () if ruleset is chosen or ruleset.last_resort else ruleset.roll_fields:
            block = _roll_block(words, first)
            with suppress(InputError):
                ruleset.experiments["roll"].read(
                    block.only([first]) if ruleset.name == DEFAULT else block, _ROLL, ruleset.catalog
                )
                others.append(ruleset.name)
                break
    return others


def _roll_block(words: list[str], first: str) -> Map:
    """Words in a row are one value, so that `2d6 + 2` needs no quotes."""
    block = Map(_ROLL)
    rest = [piece for word in words for piece in (word.split("=", 1) if _is_flag(word) else [word])]
    while rest:
        key = rest.pop(0).removeprefix("--").replace("-", "_") if _is_flag(rest[0]) else first
        if key in block:
            raise InputError(f"'{key or 'the roll'}' is given twice.", _ROLL)
        value = [*takewhile(lambda word: not _is_flag(word), rest)][: None if key == first else 1]
        block.put(key, plain_scalar(" ".join(value)) if value else True, _ROLL)
        del rest[: len(value)]
    return block


def _is_flag(word: str) -> bool:
    return word.startswith("--")


def fight_source(words: list[str], ruleset_name: str | None, play: str | None = None) -> Source:
    """Without a ruleset it is the one whose catalog has the names."""
    halves = re.split(r"(?:^|\s)(?:vs\.?|v\.?|versus|against)(?:\s|$)", " ".join(words), flags=re.IGNORECASE)
    if len(halves) != 2 or not all(map(str.strip, halves)):
        raise InputError(f"give two sides with 'vs' between them, {_EXAMPLE}", _FIGHT)
    sides = [[*map(_counted_name, re.split(r",|\+|&|\sand\s", half))] for half in halves]
    ruleset = _game_of([name for side in sides for _, name in side], ruleset_name)
    seen, block = Counter[str](), dict[str, dict[str, Any]]()
    for label, side in zip(SIDES, sides, strict=True):
        for count, written in side:
            if not (name := _in_catalog(ruleset, written)):
                raise InputError(unknown("character", written, ruleset.catalog.names("characters")), _FIGHT)
            seen[name] += 1
            key = f"{name}_{seen[name]}" if seen[name] > 1 else name
            block.setdefault(label, {})[key] = {"from": name, "count": count}
    fight = {"sides": block} | ({"play": play} if play else {})
    title = f"{' '.join(words)} ({ruleset.name})"
    return Source(
        from_python({"title": title, "ruleset": ruleset_name or ruleset.name, "fight": fight}, _FIGHT)
    )


def _counted_name(text: str) -> tuple[int, str]:
    found = re.fullmatch(r"\s*(?:([0-9]{1,6})\s*(?:[x×]\s+|\s)\s*|an?\s+)?(\S.*?)\s*", text)
    if not found:
        raise InputError(f"a name is missing. Put a count before each, {_EXAMPLE}", _FIGHT)
    return int(found[1] or 1), found[2]


def _in_catalog(ruleset: Ruleset, written: str) -> str:
    """Returns the entry's proper name, if the catalog has it. It may be written in the plural."""
    characters = ruleset.catalog.entries.get("characters", {})
    for name in (written, written.removesuffix("s"), re.sub("ves$", "f", written)):
        if characters and (key := name_key(ruleset.catalog.proper_name("characters", name))) in characters:
            return characters[key][0]
    return ""


def _game_of(names: list[str], ruleset_name: str | None) -> Ruleset:
    rulesets = [
        one
        for one in map(find_ruleset, [ruleset_name] if ruleset_name else ruleset_names())
        if "fight" in one.experiments
    ]
    if not rulesets:
        raise InputError(f"the ruleset '{ruleset_name}' has no fights.", _FIGHT)
    for name in names if len(rulesets) > 1 else ():
        if not any(_in_catalog(one, name) for one in rulesets):
            known = [known for one in rulesets for known in one.catalog.names("characters")]
            raise InputError(unknown("character", name, known), _FIGHT)
    return max(
        rulesets,
        key=lambda one: (
            sum(bool(_in_catalog(one, name)) for name in names),
            one.name == DEFAULT,
            not one.game_file,
        ),
    )
