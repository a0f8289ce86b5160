"""The sliders and drop-downs that a scenario can have, in a notebook and in the app."""

from collections.abc import Iterator, Mapping
from dataclasses import dataclass, replace
from fractions import Fraction
from itertools import chain, zip_longest
from typing import Any

from tenagain.common.errors import NOWHERE, InputError
from tenagain.common.values import Choice, as_typed
from tenagain.files.entry import is_entry
from tenagain.files.forms import bounds_of, fields_by_key, keys_of
from tenagain.files.scalars import plain_scalar
from tenagain.files.tree import Map, from_python
from tenagain.games.fight.builder import FightBlock
from tenagain.games.house.declarations import BookNumber
from tenagain.games.house.forms import RULES, read_fraction
from tenagain.games.ruleset import Experiment
from tenagain.games.rulings import word_of
from tenagain.scenario.axes import path_axis
from tenagain.scenario.key_paths import Path, kind_at
from tenagain.scenario.model import Part
from tenagain.scenario.template import RULINGS

AS_WRITTEN = "as written"
MULTIPLIERS = (0.25, 0.5, 0.75, 1, 1.25, 1.5, 2, 2.5, 3, 4, 5)
REACH = 12
"""A slider reaches at least this far above zero, and to twice the written value."""


@dataclass(frozen=True)
class Control:
    path: str
    options: dict[str, Any]
    """Values by label. None leaves the field as the scenario has it."""
    start: str
    moves: bool = True
    """Whether it changes what is shown."""
    is_inherited: bool = False
    """Whether its start comes from a sheet, which another control may replace."""

    def starting_at(self, value: int | None) -> "Control":
        labels = {*self.options, str(value)} - {AS_WRITTEN, "None"}
        options = {label: int(label) for label in sorted(labels, key=int)}
        moved = _from_start(self.path, options, str(value))
        return replace(self, options=moved.options, start=moved.start)

    @property
    def slides(self) -> bool:
        numbers = [label for label in self.options if type(plain_scalar(label)) not in (str, bool)]
        return len(numbers) > 2 and len(numbers) >= len(self.options) - (AS_WRITTEN in self.options)

    @property
    def is_ruling(self) -> bool:
        return self.path.startswith(f"{RULINGS}.")


def axis_controls(part: Part, drawn: list[int]) -> Iterator[Control]:
    """Yields a control for each axis that the chart has no room for."""
    for position, axis in enumerate(part.sweep.axes):
        steps = sorted(set(part.sweep.points[:, position].tolist()))
        if position not in drawn and len(steps) > 1:
            labels = [axis.labels[step] for step in steps]
            start = axis.labels[part.sweep.points[0, position]]
            yield Control(axis.name, {label: label for label in labels}, start)


def chosen_controls(part: Part, chosen: Mapping[str, Any]) -> Iterator[Control]:
    if not isinstance(chosen, Mapping):
        raise InputError(
            "'controls' is a dict of paths to their values, such as {'attacker.pool': range(2, 13)}."
        )
    for name, values in from_python(chosen).items():
        axis = path_axis(name, values, NOWHERE, part.template)
        options = {label: step.changes[0].value for label, step in zip(axis.labels, axis.steps, strict=True)}
        written = as_typed(_written(part).get(axis.steps[0].changes[0].path))
        yield Control(name, options, written if written in options else axis.labels[0])


def field_controls(part: Part) -> Iterator[Control]:
    """Numbers and catalog names that the block spells out, its own choices, and its rulings."""
    swept, template = {path for axis in part.sweep.axes for path in axis.paths}, part.template
    form = template.form(part.sweep.changes(0))
    choices = {
        (key,): value
        for key, value in form
        if isinstance(value, Choice | bool) and key in keys_of(type(form))
    }
    for path, value in (_written(part) | choices).items():
        if any(path[: len(other)] == other for other in swept):
            continue
        if options := _options(part, path, value):
            start = word_of(value) if isinstance(value, Choice | bool) else as_typed(value)
            yield _from_start(template.short_name(path), options, start)
    for name in template.experiment.reads:
        if (RULINGS, name) not in swept:
            readings = map(word_of, template.ruleset.rulings[name].readings)
            options = {word: plain_scalar(word) for word in readings}
            yield _from_start(f"{RULINGS}.{name}", options, word_of(part.readings[name]))


def stat_controls(part: Part) -> Iterator[Control]:
    template, swept = part.template, {path for axis in part.sweep.axes for path in axis.paths}
    swept = {path[:-1] if path[-1] == "from" else path for path in swept}
    for name, value in stats_of(template.form(part.sweep.changes(0))).items():
        path = template.resolve(name, NOWHERE)[0]
        is_swept = any(path[: len(other)] == other for other in swept)
        if not is_swept and (options := _options(part, path, value)):
            yield replace(_from_start(template.short_name(path), options, str(value)), is_inherited=True)


def stats_of(form: Experiment) -> dict[str, int]:
    """How many fight, and then the stats of each sheet in turn."""
    by_owner = dict[str, list[tuple[str, int]]]()
    counts = (
        [(f"{one.name}.count", one.sheet.count) for one in form.roster()]
        if isinstance(form, FightBlock)
        else []
    )
    for name, value in form.weighed().items():
        if isinstance(value, int):
            by_owner.setdefault(name.split(".")[0], []).append((name, value))
    return dict([*counts, *filter(None, chain(*zip_longest(*by_owner.values())))])


def _from_start(path: str, options: dict[str, Any], start: str) -> Control:
    """The first position changes nothing."""
    start = start if start in options else AS_WRITTEN
    return Control(path, options | {start: None}, start)


def _written(part: Part) -> dict[Path, Any]:
    def leaves(node: Any, path: Path) -> Iterator[tuple[Path, Any]]:
        if not isinstance(node, Map):
            yield path, node
        for key in node if isinstance(node, Map) else ():
            yield from leaves(node[key], (*path, key))

    return dict(leaves(part.template.applied(part.sweep.fixed)[0], ()))


def _options(part: Part, path: Path, value: Any) -> dict[str, Any]:
    if isinstance(value, Choice | bool):
        words = map(word_of, type(value) if isinstance(value, Choice) else (False, True))
        return {word: plain_scalar(word) for word in words}
    rule = (
        part.template.ruleset.rulebook.rules.get(path[-1])
        if path[-2:-1] == (RULES,) and part.template.ruleset.rulebook
        else None
    )
    if isinstance(rule, BookNumber) and isinstance(rule.book, Fraction):
        number = float(read_fraction(value))
        return {f"{one:g}": one for one in sorted({*MULTIPLIERS, number})}
    try:
        owner, kind = (kind_at(part.template.experiment, steps) for steps in (path[:-1], path))
    except InputError:
        return {}  # a name that is data, such as that of a grenade in a pouch
    if isinstance(value, str):
        field = fields_by_key(owner).get(path[-1]) if isinstance(owner, type) else None
        if field and isinstance(field.default, Choice):
            return _options(part, path, field.default)
        form = owner if path[-1] == "from" else kind
        return {name: name for name in part.template.catalog.names(form.section)} if is_entry(form) else {}
    is_named = isinstance(owner, dict) and path[-2] in ("let", "numbers")
    if not isinstance(value, int) or (isinstance(owner, dict) and not is_named):
        return {}
    allowed = (
        bounds_of(owner, path[-1])
        if kind is None and not is_named
        else range(min(0, 2 * value), max(REACH, 2 * value) + 1)
    )
    stride = -(-max(REACH, 2 * value) // 100)
    least = -REACH // 2 if path[-1] == "modifier" else 0
    wanted = sorted({*range(min(least, 2 * value), max(REACH, 2 * value) + 1, stride), int(value)})
    return {str(number): number for number in wanted if number in allowed}
