"""What a `fix` or a `find` may move: a path in the block, or a field of a catalog entry."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from typing import Any

from tenagain.common.errors import InputError, Place
from tenagain.common.names import name_key, spelling
from tenagain.common.prose import spaced
from tenagain.common.values import as_typed
from tenagain.engine.setup import Setup
from tenagain.files.forms import Form
from tenagain.files.scalars import as_number
from tenagain.files.tree import Map, from_python
from tenagain.games.rulings import word_of
from tenagain.results.wording import setting_words, the_axis
from tenagain.scenario.axes import Axis, Label, Step, listed_values, path_axis, refuse_overlaps
from tenagain.scenario.key_paths import Change, Path, followed
from tenagain.scenario.model import Part
from tenagain.scenario.template import RULINGS, ExperimentTemplate
from tenagain.studies.variants import setups_at


@dataclass(frozen=True, eq=False)
class Move:
    """A move takes a lever to another value, through changes to the block or through a catalog entry."""

    label: Label
    value: Any
    changes: tuple[Change, ...] = ()
    catalog: Map | None = None
    steps: int = 1
    """It is so far from where the lever stands."""
    words: str = ""
    setting: str = ""
    """These words say where the lever then stands, as in "4 troopers". They are empty for a count of 0."""

    def is_within(self, other: "Move", now: Any) -> bool:
        """Whether it is the other move of its lever, or lies on the way to that."""
        values = [as_number(one) for one in (now, self.value, other.value)]
        is_on_the_way = all(type(one) in (int, float) for one in values) and sorted(values)[1] == values[1]
        return self is other or is_on_the_way

    def applied(self, template: ExperimentTemplate) -> ExperimentTemplate:
        if self.catalog is None:
            return template
        catalog = template.catalog.extended(self.catalog, self.catalog.place, template.rule_reader.folder)
        return replace(template, catalog=catalog)


@dataclass(frozen=True)
class Lever:
    name: str
    words: str
    now: Any
    """This is None where the scenario's points differ, or do not set it."""
    paths: set[Path]
    moves: list[Move]
    """These lead away from where it stands."""
    listed: list[Move]

    def label_in(self, moves: Sequence[Move]) -> Any:
        """Returns where the lever stands after these moves."""
        return next((move.label for move in moves if move in self.moves), self.now)


def read_lever(name: str, values: Any, place: Place, part: Part, points: Sequence[int]) -> Lever:
    template, steps = part.template, [step.strip() for step in name.split(".")]
    steps = steps[1:] if name_key(steps[0]) == "catalog" else steps
    section = spelling(steps[0], template.catalog.forms)
    if section in template.catalog.forms and steps[0] not in template.experiment.shortcuts(template.block):
        return _catalog_lever(name, [section, *steps[1:]], values, place, template)
    axis = path_axis(name, values, place, template)
    refuse_overlaps([*part.sweep.axes, axis])
    found = {
        _now(template, axis.steps[0].changes[0].path, part.sweep.changes(point)) for point in points[:50]
    }
    now = found.pop() if len(found) == 1 else None
    if not isinstance(now, int | float):
        now = _as_it_stands(axis, now, part, points[:50])
    options = [
        Move(step.label, step.changes[0].value, step.changes, setting=setting_words(axis, number))
        for number, step in enumerate(axis.steps)
    ]
    if axis.label and axis.label.counts:
        options = [replace(one, setting="") if one.value == 0 else one for one in options]
    return _lever(name, the_axis(axis), now, axis.paths, options)


def _catalog_lever(
    name: str, steps: list[str], values: Any, place: Place, template: ExperimentTemplate
) -> Lever:
    if len(steps) != 3:
        raise InputError(
            f"a lever on the catalog names an entry and a key, as in {steps[0]}.NAME.KEY.", place
        )
    section, entry, key = steps
    form = template.catalog.forms[section]
    try:
        present = form.read(template.catalog.find(form, entry), place, template.catalog)
        (key,), _ = followed(form, (key,))
    except InputError as error:
        raise InputError(error.cause, place) from None
    options = [
        Move(label, value, catalog=from_python({section: {entry: {"from": entry, key: value}}}, here))
        for label, value, here in listed_values(values, place)
    ]
    words = f"the {template.ruleset.label(key, form.called)} of “{spaced(entry)}”"
    options = [replace(one, setting=f"{words} at {_value_words(one.label)}") for one in options]
    return _lever(
        name, words, _value_at(present, (key,)), {(name_key(section), name_key(entry), key)}, options
    )


def _lever(name: str, words: str, now: Any, paths: set[Path], options: list[Move]) -> Lever:
    """Among numbers, each listed value on the way is a step. Any other change is one."""
    values, moves = [as_number(one.value) for one in options], []
    start = "" if now is None else f" from {_value_words(now)}"
    for value, option in zip(values, options, strict=True):
        if _is_same(value, now):
            continue
        steps = 1
        if all(isinstance(one, int | float) and not isinstance(one, bool) for one in (value, now)):
            steps += sum(
                isinstance(one, int | float) and min(now, value) < one < max(now, value) for one in values
            )
        moves.append(replace(option, steps=steps, words=f"{words}{start} to {_value_words(option.label)}"))
    return Lever(name, words, now, paths, moves, options)


def _value_words(value: Any) -> str:
    if as_typed(value) in ("true", "false"):
        return "on" if as_typed(value) == "true" else "off"
    if not isinstance(value, str):
        return as_typed(value)
    return f"“{spaced(value) if value.isidentifier() else value}”"


def _as_it_stands(axis: Axis, named: Any, part: Part, points: Sequence[int]) -> Any:
    """The listed value that changes nothing, such as the Health that follows from other stats.

    A listed name that does change something is not the present value: that entry has been altered.
    """

    def is_unused(step: Step) -> bool:
        setups = setups_at(part.template, part.sweep, points, *step.changes)
        return bool(setups) and all(map(Setup.plays_as, setups, (part.points[point] for point in points)))

    if listed := [step for step in axis.steps if _is_same(step.changes[0].value, named)]:
        return named if is_unused(listed[0]) else None
    unused = [step.changes[0].value for step in axis.steps if is_unused(step)] if named is None else []
    return as_number(unused[0]) if len(unused) == 1 and isinstance(unused[0], int | float | str) else named


def _is_same(value: Any, now: Any) -> bool:
    return bool(value == now or (now is not None and name_key(as_typed(value)) == name_key(as_typed(now))))


def _now(template: ExperimentTemplate, path: Path, changes: list[Change]) -> Any:
    if path[0] == RULINGS:
        return word_of(template.readings_after(changes)[path[1]])
    number = template.number_at(path, changes)
    return _value_at(template.form(changes), path) if number is None else number


def _value_at(node: Any, path: Path) -> Any:
    for key in path:
        if isinstance(node, Form):
            node = {one.alias or name: getattr(node, name) for name, one in type(node).model_fields.items()}
        node = node.get(key) if isinstance(node, dict) else None
    if hasattr(node, "word") or isinstance(node, bool):
        return word_of(node)
    if isinstance(node, Form | dict | tuple | list):
        return getattr(node, "name", None) or None
    return node if node is None or isinstance(node, int | float) else as_number(str(node))
