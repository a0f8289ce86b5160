"""What a part takes as given, in words: who is there, what else is set, and what is varied."""

from collections import defaultdict
from collections.abc import Iterator
from typing import Any, NamedTuple

import numpy as np

from tenagain.common.prose import listing, side_words, spaced
from tenagain.engine.house.summary import RuleInForce
from tenagain.files.entry import is_entry
from tenagain.files.tree import Map
from tenagain.games.house.forms import RULES
from tenagain.report.derived import with_derived
from tenagain.report.sheets import Sheets, StatBlock, stat_words, value_words
from tenagain.results.tactics import plain_play_words
from tenagain.results.text_tables import Table
from tenagain.results.wording import axis_words, label_words, sentence_case, step_words, the_axis
from tenagain.scenario.axes import Axis
from tenagain.scenario.key_paths import Change, Path, keys_under, kind_at
from tenagain.scenario.labels import label_at
from tenagain.scenario.model import Part
from tenagain.scenario.template import RULINGS

MOST_NAMED, MOST_EXPLAINED = 8, 24
"""A report names and explains at most this many steps of an axis."""


class Addition(NamedTuple):
    """An action, a condition or a script that a house rule adds."""

    title: str
    words: str
    script: str


class Assumptions(NamedTuple):
    blocks: list[StatBlock]
    sentences: list[str]
    house_rules: Table | None
    additions: list[Addition]
    choices: Table | None
    """What each label of the sweep stands for."""


def assumptions(part: Part) -> Assumptions:
    teller = _Teller(part)
    settings = teller.settings()
    sentences = [*teller.defaults(), *settings, *_play_words(part)]
    sentences += [f"{_subject(axis)} is varied: {_span(axis)}." for axis in part.sweep.axes]
    return Assumptions(
        _merged(teller.blocks), sentences, _house_rules(part), [*_additions(part)], teller.choices()
    )


def _play_words(part: Part) -> Iterator[str]:
    if words := plain_play_words(part):
        yield words
    if (menu := part.points[0].menu) and all(
        one.menu and (one.menu.choosing, one.menu.is_perfect) == (menu.choosing, menu.is_perfect)
        for one in part.points.kept
    ):
        alone = f"Good play is left to {side_words(menu.sides[menu.choosing[0]])}"
        who = "Both sides play well" if len(menu.choosing) > 1 else alone
        how = "every choice is the exact best" if menu.is_perfect else "a search grows the tactics"
        yield f"{who}: {how}, for the highest chance of winning."


def _subject(axis: Axis) -> str:
    return sentence_case(the_axis(axis)) if axis.label else f"“{sentence_case(axis_words(axis))}”"


def _span(axis: Axis) -> str:
    steps = range(len(axis.steps))
    names = [step_words(axis, n) if axis.value_under(n) else label_words(axis, n) for n in steps]
    if axis.numbers and len(names) > 2:
        least, *_, most = (names[step] for step in np.argsort(axis.numbers))
        if (np.diff(sorted(axis.numbers)) == 1).all():
            return f"from {least} to {most}"
        if len(names) > MOST_NAMED:
            return f"{len(names):,} values from {least} to {most}"
    if any("," in name or " and " in name for name in names):
        names = [f"“{name}”" for name in names]
    return listing(names, "or") if len(names) <= MOST_NAMED else f"{len(names):,} choices"


def _rules_of(part: Part) -> Iterator[tuple[RuleInForce, str, bool]]:
    """Yields each rule with whom it is for, and whether it differs from point to point."""
    houses = part.points.houses
    for rule in part.points.house_rules:
        versions = [one for house in houses for one in house.rules if one.key == rule.key]
        holder = (spaced(rule.holder) or "everyone") + (
            ", in some cases" if len(versions) < len(houses) else ""
        )
        yield rule, holder, len({*versions}) > 1


def _house_rules(part: Part) -> Table | None:
    rows = [
        [
            sentence_case(part.template.ruleset.label(rule.name)),
            holder,
            "varies" if varies else rule.text,
            rule.book,
        ]
        for rule, holder, varies in _rules_of(part)
        if not rule.section
    ]
    width = 4 if any(row[-1] for row in rows) else 3
    header = ["House rule", "For", "Becomes", "By the book"][:width]
    return Table("House rules", header, [row[:width] for row in rows], width) if rows else None


def _additions(part: Part) -> Iterator[Addition]:
    for rule, holder, varies in _rules_of(part):
        if rule.section or rule.script:
            name = rule.name if rule.section else f"script at {part.template.ruleset.label(rule.name)}"
            words = [
                rule.text if rule.section else "",
                "It varies, and this is its last version." if varies else "",
            ]
            yield Addition(f"The {name}, for {holder}", " ".join(filter(None, words)), rule.script)


def _merged(blocks: list[StatBlock]) -> list[StatBlock]:
    """The same enemies, met in several fights of a day, stand once."""
    merged: dict[tuple[Any, ...], StatBlock] = {}
    for block in blocks:
        base, within, fight = block.role.partition("in “")
        first = merged.setdefault((block.name, base, *block.lines), block)
        if first is not block and within:
            merged[block.name, base, *block.lines] = first._replace(role=f"{first.role}, “{fight}")
    return [*merged.values()]


class _Teller:
    def __init__(self, part: Part) -> None:
        self.part, self.template, self.label = part, part.template, part.template.ruleset.label
        self.swept = {path for axis in part.sweep.axes for path in axis.paths}
        self.always = {path for axis in part.sweep.axes if not axis.varied for path in axis.paths}
        self.sheets = Sheets(self.template, self.swept, self.always)
        self.blocks: list[StatBlock] = []

    def settings(self) -> list[str]:
        """Each entry that it meets on the way becomes a stat block."""
        block, kind = self.template.applied(self.part.sweep.fixed)[0], self.template.experiment
        by_fight: dict[str, list[str]] = defaultdict(list)
        for path, words in self._walk(kind, block, ()):
            by_fight[path[1] if path[0] == "fights" else ""].append(words)
        self._add_swept_sheets()
        alike: dict[str, list[str]] = defaultdict(list)
        for fight, each in by_fight.items():
            alike["; ".join(each)] += [f"“{fight}”"] if fight else []
        sentences = [
            f"{sentence_case(words)} (in {listing(fights)})." if fights else f"{sentence_case(words)}."
            for words, fights in alike.items()
        ]
        has_no_distance = not any(path[-1] == "distance" for path in self.swept) and "distance" not in block
        if self.part.points[0].shares and "distance" in keys_under(kind) and has_no_distance:
            sentences.append("The sides start within reach of each other.")
        return sentences

    def _walk(self, kind: Any, node: Any, path: Path) -> Iterator[tuple[Path, str]]:
        for key, value in self.sheets.fields(kind, node).items():
            inner, here = keys_under(kind).get(key, keys_under(kind).get("*")), (*path, key)
            inner = None if isinstance(inner, dict) and not isinstance(value, Map | None) else inner
            is_named = isinstance(kind, dict)
            if {here, (*here, "from")} & self.always or (key in ("play", RULES) and not is_named):
                continue
            if is_entry(inner):
                block = self.sheets.stat_block(inner, value, here)
                self.blocks.append(with_derived(block, self.part, here, range(len(self.part.sweep))))
            elif inner is not None:
                yield from self._walk(inner, value, here)
            else:
                label = f"{self.label(path[-1])} “{key}”" if is_named else self.label(key, "".join(path[-1:]))
                yield (
                    here,
                    f"{label}: {value_words(value)}" + (", or as varied" if here in self.swept else ""),
                )

    def _sheet_set_by(self, change: Change) -> Path:
        """The path is empty unless the change puts in a whole sheet, as against a piece of one."""
        path = change.path[:-1] if change.path[-1] == "from" else change.path
        if path[0] == RULINGS:
            return ()
        entries = [is_entry(kind_at(self.template.experiment, path[: n + 1])) for n in range(len(path))]
        return path if entries[-1] and not any(entries[:-1]) else ()

    def _add_swept_sheets(self) -> None:
        for axis in (one for one in self.part.sweep.axes if len(one.steps) <= MOST_EXPLAINED):
            for number, step in enumerate(axis.steps):
                for path in filter(None, map(self._sheet_set_by, step.changes)):
                    changes = sorted([*self.part.sweep.fixed, *step.changes], key=lambda one: one.order)
                    node = self.template.applied(changes)[0]
                    for depth, key in enumerate(path):
                        node = self.sheets.fields(kind_at(self.template.experiment, path[:depth]), node)[key]
                    others = Sheets(
                        self.template, *({*some} - axis.paths for some in (self.swept, self.always))
                    )
                    block = others.stat_block(kind_at(self.template.experiment, path), node, path)
                    sweep = self.part.sweep
                    points = np.flatnonzero(sweep.selects({sweep.axes.index(axis): [number]})).tolist()
                    block = with_derived(block, self.part, path, points)
                    self.sheets.defaults |= others.defaults
                    label = label_words(axis, number)
                    role = block.role.removeprefix(label).removeprefix(", ")
                    self.blocks.append(block._replace(name=f"{block.name}: {label}", role=role))

    def defaults(self) -> Iterator[str]:
        by_value: dict[int, list[str]] = defaultdict(list)
        for label, value in self.sheets.defaults.items():
            by_value[value].append(label)
        if told := [f"{value} for {listing(labels, 'or')}" for value, labels in by_value.items()]:
            yield f"Where a sheet gives no number, it is {'; '.join(told)}."

    def choices(self) -> Table | None:
        rows = []
        for axis in (one for one in self.part.sweep.axes if len(one.steps) <= MOST_EXPLAINED):
            for number, step in enumerate(axis.steps):
                changes = step.changes if axis.varied else step.changes[:1]
                words = "; ".join(self._change_words(change, axis) for change in changes) or "as above"
                label = label_words(axis, number)
                if axis.varied or not (words == label or self._sheet_set_by(changes[0]) or axis.values):
                    rows.append([sentence_case(axis_words(axis)), label, words])
        return Table("What each choice means", ["What varies", "Choice", "Means"], rows, 3) if rows else None

    def _change_words(self, change: Change, axis: Axis) -> str:
        if change.path[0] == RULINGS:
            label, kind = f"the ruling “{spaced(change.path[1])}”", None
        else:
            label, kind = (
                label_at(self.template, change.path).words,
                kind_at(self.template.experiment, change.path),
            )
        if is_entry(kind) and not self._sheet_set_by(change):
            words = Sheets(self.template).gear(kind, change.value, change.path)
            return f"{label}: {words}" if axis.varied else words
        if isinstance(change.value, bool) or not axis.varied:
            return f"{label}: {value_words(change.value)}" if axis.varied else value_words(change.value)
        return stat_words(label, change.value)
