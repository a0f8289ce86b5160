"""From a file or a dict to a Scenario."""

from collections.abc import Collection, Iterator, Mapping, Sequence
from dataclasses import replace
from functools import partial
from os import PathLike
from pathlib import Path
from typing import Any

from tenagain.common import limits
from tenagain.common.errors import Errors, InputError, Place, as_one, mentioning
from tenagain.common.names import name_key, spelling, unknown
from tenagain.common.prose import listing, spaced
from tenagain.common.values import expected
from tenagain.files.catalog import check_format
from tenagain.files.forms import Form, keys_of, read_each
from tenagain.files.layers import unique_names
from tenagain.files.sheets import is_spreadsheet
from tenagain.files.text import name_as_text, read_text
from tenagain.files.tree import Map, from_python, items_of
from tenagain.files.values import Flag, Text
from tenagain.files.yaml import parse_yaml
from tenagain.games.fight.deeds import is_a_deed
from tenagain.games.game_files.reading import is_game
from tenagain.games.house.forms import RULES
from tenagain.games.ruleset import Ruleset
from tenagain.rulesets import find_ruleset, ruleset_names
from tenagain.scenario.axes import TOO_MANY
from tenagain.scenario.claims import read_claim
from tenagain.scenario.key_paths import fields_in
from tenagain.scenario.keys import OUTDATED, QUESTION_KEYS, SHARED_KEYS
from tenagain.scenario.model import Options, Part, PlacedItems, Question, Replay, Source
from tenagain.scenario.naming import metrics_named, shown_metrics
from tenagain.scenario.overlays import Overlay
from tenagain.scenario.own_numbers import refuse_unknown_numbers, unread_numbers
from tenagain.scenario.points import Points
from tenagain.scenario.rule_files import RuleReader
from tenagain.scenario.settings import RunSettings
from tenagain.scenario.sweep import Sweep, read_sweep
from tenagain.scenario.template import ExperimentTemplate, wrong_values


class _Heading(Form):
    title: Text = ""
    answer: Text = ""
    answer_is_outdated: Flag = False
    featured: Flag = False
    description: Text = ""
    ruleset: Any = ""


class _Replay(Form):
    dice: list[Text]
    turns: list[Any] | None = None


def read_source(source: str | PathLike[str] | Mapping[str, Any]) -> Source:
    if isinstance(source, Mapping):
        return Source(spelt_properly(from_python(source)))
    if not isinstance(source, str | PathLike):
        raise InputError(f"a scenario is a file's name or a dict, not a {type(source).__name__}.")
    path = Path(source)
    if is_spreadsheet(path):
        cause = f"a spreadsheet holds a catalog. Name it in a scenario, as in 'catalog: {path.name}'."
        raise InputError(cause, Place(str(path)))
    written = read_text(path)
    tree = parse_yaml(written.text, str(path))
    if not isinstance(tree, Map):
        raise InputError(
            expected("a scenario: keys such as 'title' and 'ruleset'", tree), Place(str(path), 1)
        )
    return Source(spelt_properly(tree), path, written, path.parent)


def spelt_properly(tree: Map) -> Map:
    """A scenario's own keys, and those of its parts. Each form sees to the keys inside it."""
    known = [*SHARED_KEYS, *QUESTION_KEYS, "parts"]
    tree = tree.spelt_as(known).overlaid()
    if isinstance(tree.get("parts"), Map):
        parts = tree["parts"] = tree["parts"].overlaid()
        parts.update({name: part.spelt_as(known) for name, part in parts.items() if isinstance(part, Map)})
    return tree


def read_scenario(source: Source, options: Options) -> Question:
    with mentioning(source.written.warnings):
        return _question(source, options)


def _question(source: Source, options: Options) -> Question:
    tree = source.tree
    check_format(tree)
    prepared, total = [], 0
    with Errors() as errors:
        with errors.gathered():
            heading = _Heading.read(tree.only(keys_of(_Heading)), tree.place)
        for name, (own, place) in _parts_in(tree, options.part).items():
            layers = (tree, own) if own is not tree else (tree,)
            with errors.gathered():
                _run_block(layers)
            with errors.gathered():
                template = _template(layers, place, source.folder, options.rules, errors)
                if any(map(is_a_deed, metrics_named(layers, options))):
                    template = replace(template, keeps_ledger=True)
                sweep, refusals = read_sweep(own, template, options.settings)
                prepared.append((name, layers, template, sweep, refusals))
                total += len(sweep)
            if total > limits.SWEEP_POINTS:
                raise InputError(f"the parts together are {TOO_MANY}", place)
        for _, _, template, sweep, _ in prepared if errors.found else ():
            errors.found += wrong_values(template, sweep.changes(0))
    if options.rules:
        options.rules.check_games([template.ruleset for _, _, template, *_ in prepared])
    for refusals_of_one in zip(*(refusals for *_, refusals in prepared), strict=True):
        if all(refusals_of_one):
            raise refusals_of_one[0]
    files = [
        source.written,
        *(file for _, _, template, *_ in prepared for file in template.files.values()),
    ]
    parts, warnings = [], dict.fromkeys(warning for file in files for warning in file.warnings)
    with mentioning(warnings), Errors() as errors:
        for name, layers, template, sweep, _ in prepared:
            with errors.gathered():
                parts.append(_part(name, layers, template, sweep, source, options))
    refuse_unknown_numbers([part.points for part in parts])
    for wanted in options.show:
        if not any(shown_metrics([wanted], part.points, True) for part in parts):
            shown_metrics([wanted], parts[0].points, False)
    title = heading.title or (spaced(name_as_text(source.file.stem)) if source.file else "Untitled scenario")
    return Question(
        title,
        heading.description,
        parts,
        source,
        options,
        [*input_warnings(parts), *unread_numbers([part.points for part in parts])],
        " ".join(heading.answer.split()),
        heading.featured,
        heading.answer_is_outdated,
    )


def input_warnings(parts: Sequence[Part]) -> list[str]:
    """About how their files and catalogs were read."""
    warnings: list[str] = []
    for part in parts:
        warnings += [warning for file in part.files.values() for warning in file.warnings]
        warnings += part.template.catalog.warnings
    return [*dict.fromkeys(warnings)]


def _parts_in(tree: Map, wanted: str | None) -> dict[str, tuple[Map, Place]]:
    if "parts" not in tree:
        if wanted is not None:
            raise InputError(f"there is no part '{wanted}': this scenario has no parts.", tree.place)
        return {"": (tree, tree.place)}
    for key in tree.without(*SHARED_KEYS, "parts"):
        misspelt = unknown("key", key, SHARED_KEYS)
        cause = misspelt if "Did you mean" in misspelt else f"beside 'parts', '{key}' must go inside a part."
        raise InputError(cause, tree.places[key])
    parts = tree["parts"]
    if not isinstance(parts, Map) or not parts:
        raise InputError(expected("a mapping of names to scenarios", parts), tree.places["parts"], ("parts",))
    unique_names(parts)
    for name, part in parts.items():
        if not isinstance(part, Map):
            raise InputError(expected("a scenario", part), parts.places[name], ("parts", name))
        if "parts" in part:
            raise InputError("a part cannot have parts of its own.", part.places["parts"])
        for key in part.only(("answer", OUTDATED, "featured")):
            raise InputError(
                f"'{key}' is for the whole scenario, so it stands beside 'parts'.", part.places[key]
            )
        check_format(part)
    if wanted is not None and (wanted := spelling(wanted, parts)) not in parts:
        raise InputError(unknown("part", wanted, parts), tree.places["parts"])
    return {name: (parts[name], parts.places[name]) for name in parts if wanted in (None, name)}


def _ruleset(layers: Sequence[Map], place: Place, folder: Path) -> Ruleset:
    for layer in reversed(layers):
        if "ruleset" in layer:
            try:
                return find_ruleset(layer["ruleset"], folder)
            except InputError as error:
                if error.place.line or error.at:  # it is inside a game
                    raise
                file = f"{Path(error.place.file).name}: " if error.place.file else ""
                raise InputError(file + error.cause, layer.places["ruleset"]) from None
    if is_game(layers[0]):
        cause = "this is a game, and no question. Name it as the 'ruleset' of a scenario"
        raise InputError(f"{cause}, or try it with 'tenagain check'.", place)
    for key in layers[-1]:
        if "Did you mean" in (cause := unknown("key", key, ["ruleset", "rulings"])) and key != "rulings":
            raise InputError(cause, layers[-1].places[key])
    raise InputError(f"the key 'ruleset' is missing. Choose from {listing(ruleset_names(), 'or')}.", place)


def _inherited(layers: Sequence[Map], key: str, known: Collection[str]) -> Map:
    merged = Map(layers[-1].place)
    for layer in layers:
        if layer.get(key) is not None and not isinstance(layer[key], Map):
            raise InputError(expected("a mapping", layer[key]), layer.places[key], (key,))
        merged = merged.overlaid((layer.get(key) or Map()).spelt_as(known))
    return merged


def _template(
    layers: Sequence[Map], place: Place, folder: Path, overlay: Overlay | None, errors: Errors
) -> ExperimentTemplate:
    ruleset = _ruleset(layers, place, folder)
    own = layers[-1].spelt_as(ruleset.experiments)
    known = [*SHARED_KEYS, *QUESTION_KEYS, *ruleset.experiments, "parts"]
    kinds = [key for key in own if key in ruleset.experiments]
    strangers = [InputError(unknown("key", key, known), own.places[key]) for key in own.without(*known)]
    if strangers and not kinds:
        raise as_one(strangers)
    errors.found += strangers
    if len(kinds) != 1:
        cause = (
            f"a scenario needs exactly one of {listing(ruleset.experiments, 'or')}. For several, use 'parts'."
        )
        raise InputError(cause, own.places[kinds[1]] if kinds else place)
    catalog = ruleset.catalog
    for layer in layers:
        if layer.get("catalog") is not None:
            catalog = catalog.extended(layer["catalog"], layer.places["catalog"], folder)
    kind = kinds[0]
    block = fields_in(ruleset.experiments[kind], own[kind], own.places[kind], catalog)
    reader = RuleReader(ruleset, folder)
    template = ExperimentTemplate(
        ruleset, kind, _with_rules(block, layers, reader, overlay), own.places[kind],
        _inherited(layers, "rulings", ruleset.rulings), catalog, reader,
    )  # fmt: skip
    with errors.gathered():
        _ = template.readings  # checked even if the sweep replaces them
    return template


def _with_rules(block: Map, layers: Sequence[Map], reader: RuleReader, overlay: Overlay | None) -> Map:
    """The block carries the house rules, so that every path and study reaches them as it does any field."""
    holders = [*layers, block] if reader.ruleset.rulebook else layers
    sources = [(holder[RULES], holder.places[RULES]) for holder in holders if holder.get(RULES) is not None]
    if overlay and overlay.is_for(reader.ruleset):
        reader.files[overlay.file.path] = overlay.file
        sources.append((overlay.file.rules, overlay.file.rules.place))
    rules, block = None, block.overlaid()
    for source, place in sources:
        block.put(RULES, rules := reader.merged(source, place, rules), place)
    return block


def _run_block(layers: Sequence[Map]) -> Map:
    run = _inherited(layers, "run", keys_of(RunSettings))
    RunSettings.read(run, layers[-1].place, at=("run",))
    return run


def _part(
    name: str,
    layers: Sequence[Map],
    template: ExperimentTemplate,
    sweep: Sweep,
    source: Source,
    options: Options,
) -> Part:
    own, run = layers[-1], _run_block(layers)
    run = (run.without("precision") if "trials" in options.run else run).overlaid(options.run)
    settings = RunSettings.read(run, own.place)
    points = Points(
        template, sweep, settings, run.places.get("method", own.place) if not options.run else template.place
    )
    for wanted in settings.distributions:
        points.distributed(wanted, run.places["distributions"])
    claims = read_each(_listed(own, "claims"), "claims", partial(read_claim, points=points))
    warnings = [*points.warnings, *_overruled(template, sweep, options.rules)]
    for claim in claims:
        if not len(claim.left):
            warnings.append(
                f'The claim "{claim.says}" is not checked: the pinned sweep has none of its cases.'
            )
        elif claim.right is not None and (claim.left == claim.right).all():
            warnings.append(f'The claim "{claim.says}" only compares each point with itself.')
    replay = None
    if "replay" in own:
        _Replay.read(own["replay"], own.places["replay"], at=("replay",))
        told = own["replay"].spelt_as(keys_of(_Replay))
        replay = Replay(_listed(told, "dice"), _listed(told, "turns"))
        if replay.turns:
            template.experiment.script(replay.turns, points[0], template.catalog)
    heading = _Heading.read(own.only(keys_of(_Heading)), own.place)
    return Part(
        name, heading.title or name, heading.description, points, settings.fitted_to(points[0]),
        [claim for claim in claims if len(claim.left)], _listed(own, "studies"), _listed(own, "plots"),
        replay, template.place, warnings, source, options,
        shown_metrics(options.show or _listed(own, "show"), points, bool(name and options.show)),
    )  # fmt: skip


def _overruled(template: ExperimentTemplate, sweep: Sweep, overlay: Overlay | None) -> Iterator[str]:
    for name in overlay.file.rules if overlay and overlay.is_for(template.ruleset) else ():
        for axis in sweep.axes:
            if any(name_key(".".join(path)) in (RULES, name_key(f"{RULES}.{name}")) for path in axis.paths):
                yield f"The axis '{axis.name}' sets '{name}' itself, which wins over --rules."


def _listed(tree: Map, key: str) -> PlacedItems:
    return [] if tree.get(key) is None else items_of(tree[key], tree.places[key])
