"""Reading another version of a part, and finding which of its points and claims are those of this one."""

import re
from collections import Counter
from collections.abc import Callable, Hashable, Sequence
from dataclasses import replace
from typing import Any

from tenagain.common.errors import InputError, Place
from tenagain.common.names import name_key
from tenagain.common.prose import listing
from tenagain.common.values import expected
from tenagain.files.forms import Form, keys_of
from tenagain.files.text import beside
from tenagain.files.tree import Map
from tenagain.games.house.forms import RULES
from tenagain.scenario.claims import Claim
from tenagain.scenario.discovery import holds_a_game, holds_rules, is_catalog
from tenagain.scenario.key_paths import Change
from tenagain.scenario.loading import read_scenario, read_source, spelt_properly
from tenagain.scenario.model import Options, Part, Question, Source
from tenagain.scenario.template import RULINGS, ExperimentTemplate


class Alterations(Form):
    catalog: Any = None
    rulings: dict[str, Any] | None = None
    rules: Any = None
    set: dict[str, Any] | None = None


def read_version(written: Any, place: Place, part: Part) -> Part:
    if isinstance(written, Question):
        return _counterpart(written.source, written.options, place, part)
    if isinstance(written, str):
        file = beside(part.source.folder, written)
        if is_catalog(file):
            return _varied(part, _with_catalog(part, written, place), new_catalog=True)
        if holds_rules(file):
            return _varied(part, _with_rules(part.template, written, place))
        try:
            other = _with_game(part, written, place) if holds_a_game(file) else read_source(file)
            return _counterpart(other, part.options, place, part)
        except InputError as error:
            raise error if error.place.line else InputError(f"{written}: {error.cause}", place) from None
    if not isinstance(written, Map) or not written:
        raise InputError(
            expected("a file's name, or a mapping with 'catalog', 'rulings', 'rules' or 'set'", written),
            place,
        )
    if "ruleset" in written.spelt_as(("ruleset",)):
        return _counterpart(
            Source(spelt_properly(written), folder=part.source.folder), part.options, place, part
        )
    Alterations.read(written, place)
    return _altered(written.spelt_as(keys_of(Alterations)), part)


def _with_game(part: Part, file: str, place: Place) -> Source:
    """Returns the same scenario, under another version of its game."""
    tree = part.source.tree.without("studies", "answer")
    own = tree
    if part.name:
        tree["parts"] = tree["parts"].only([part.name])
        own = tree["parts"][part.name] = tree["parts"][part.name].without("studies")
    own.put("ruleset", file, place)
    return Source(tree, folder=part.source.folder)


def _counterpart(source: Source, options: Options, place: Place, part: Part) -> Part:
    parts = read_scenario(source, replace(options, part=None)).parts
    same = [other for other in parts if other.name == part.name or len(parts) == 1]
    if not same:
        names = listing(other.name for other in parts)
        raise InputError(f"the other version has the parts {names}, and none matches this one.", place)
    return same[0]


def _altered(written: Map, part: Part) -> Part:
    template = part.template
    if "catalog" in written:
        template = _with_catalog(part, written["catalog"], written.places["catalog"])
    if RULES in written:
        template = _with_rules(template, written[RULES], written.places[RULES])
    changes = []
    for key, prefix in (("rulings", f"{RULINGS}."), ("set", "")):
        for name, value in (written.get(key) or {}).items():
            place = written[key].places[name]
            path = template.resolve(prefix + name, place)[0]
            for axis in part.sweep.axes:
                if path in axis.paths:
                    raise InputError(f"the axis '{axis.name}' sets '{name}' already.", place)
            changes.append(Change(path, value, place))
    return _varied(part, template, *changes, new_catalog="catalog" in written)


def _with_catalog(part: Part, source: Any, place: Place) -> ExperimentTemplate:
    """A catalog replaces the scenario's own, or an entry that only one version overrides would not move."""
    catalog = part.template.ruleset.catalog
    if source is not None:
        catalog = catalog.extended(source, place, part.source.folder)
    return replace(part.template, catalog=catalog)


def _with_rules(template: ExperimentTemplate, rules: Any, place: Place) -> ExperimentTemplate:
    """House rules are laid over the scenario's, and none at all take those away."""
    reader = replace(template.rule_reader, files={**template.rule_reader.files})
    block = template.block.overlaid()
    block.put(RULES, reader.merged(rules, place, template.block.get(RULES) if rules else None), place)
    return replace(template, block=block, rule_reader=reader)


def _varied(part: Part, template: ExperimentTemplate, *changes: Change, new_catalog: bool = False) -> Part:
    try:
        return part.varied(template, replace(part.sweep, fixed=(*part.sweep.fixed, *changes)))
    except InputError as error:
        why = ", whose catalog replaces the scenario's" if new_catalog else ""
        raise InputError(f"{error.cause} This is in the other version{why}.", error.place, error.at) from None


def points_by_labels(versions: Sequence[Part], names: list[str]) -> list[dict[tuple[str, ...], int]]:
    """Returns each version's points, under keys that all versions share. `names` are those of the axes."""
    positions = [[[axis.name for axis in part.sweep.axes].index(name) for name in names] for part in versions]
    keys = [
        _label_keys([part.sweep.axes[axis].labels for part, axis in zip(versions, same, strict=True)])
        for same in zip(*positions, strict=True)
    ]
    return [
        {
            tuple(key[version][step] for key, step in zip(keys, steps, strict=True)): point
            for point, steps in enumerate(part.sweep.points[:, positions[version]].tolist())
        }
        for version, part in enumerate(versions)
    ]


def _label_keys(versions: list[list[str]]) -> list[list[str]]:
    """Case and spacing may differ between versions, unless one of them tells labels apart that way."""
    shared = {key for labels in versions for key, count in Counter(map(_loose, labels)).items() if count > 1}
    return [[label if _loose(label) in shared else _loose(label) for label in labels] for labels in versions]


def _loose(label: str) -> str:
    """A sign at either end counts, as in the grade A-."""
    return re.sub(r"\w(?:.*\w)?", lambda words: name_key(words[0]), label.strip())


def same_claims(old: Sequence[Claim], new: Sequence[Claim]) -> list[tuple[int, int]]:
    """Pairs of positions: those alike in all, then in what they check, then in words of the author's own."""
    wordings = Counter(claim.says for claim in old) | Counter(claim.says for claim in new)
    likenesses: list[Callable[[Claim], Hashable]] = [
        lambda claim: (claim.says, claim.test),
        lambda claim: claim.test,
        lambda claim: claim.says if claim.own_words and wordings[claim.says] == 1 else id(claim),
    ]
    earlier: dict[int, int] = {}
    for likeness in likenesses:
        for later, claim in enumerate(new):
            alike = [n for n, one in enumerate(old) if likeness(one) == likeness(claim)]
            free = [n for n in alike if n not in earlier.values()]
            if free and later not in earlier:
                earlier[later] = free[0]
    return [(earlier[later], later) for later in sorted(earlier)]
