"""Putting tactics that are formulas into a battle, and drawing up the menu for good play."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import replace
from functools import cache
from itertools import permutations
from typing import Any, get_args

from tenagain.common.errors import InputError, inside
from tenagain.common.names import name_key, spelling, unknown
from tenagain.engine.fight import loop
from tenagain.engine.fight.choices import BY_FORMULA
from tenagain.engine.fight.field import PRIORITIES
from tenagain.engine.fight.menu import Menu, Option, Patch, TacticSlot
from tenagain.engine.fight.targets import TARGET, Targeting, by_priority
from tenagain.engine.records import fields_of, pack, word_at
from tenagain.engine.setup import Setup
from tenagain.files.tree import from_python
from tenagain.games.fight.block import FightForm
from tenagain.games.fight.formulas import FightFormulas, results_of
from tenagain.games.fight.roster import FightDraft, RosterEntry
from tenagain.games.fight.tactics import Tactics
from tenagain.games.formulas.syntax import Formula
from tenagain.games.rulings import word_of

TIE_BREAK = 0.004
"""What the fall of a whole side adds to the score. It guides a search through fights that are always lost."""
MOST_NAMED, MOST_PAIRED = 8, 4
SEARCHED = (
    "The tactics are the best that a search found in a fixed menu. The intervals leave out that "
    "search's own error."
)


NO_STAND_OFF = (
    "Nobody may stand its ground here, as both sides could then wait for ever. "
    "To let one side wait, give the other the tactic 'advance: true'."
)


@cache
def _menu_of(form: type[Tactics]) -> list[tuple[Mapping[str, Any], Tactics]]:
    return [(option, form.model_validate(from_python(option))) for option in form.menu]


def _orders_of(names: list[str]) -> Iterator[tuple[str, ...]]:
    """Yields each name alone, and each pair of a few, but no name that would read as something else."""
    ways = [way.word for way in Targeting]
    usable = [name for name in names if "," not in name and spelling(name, ways) not in ways]
    yield from zip(usable[:MOST_NAMED] if len(names) > 1 else ())
    yield from permutations(usable if 2 < len(names) <= MOST_PAIRED else (), 2)


def _as_written(tactics: Tactics, key: str) -> str:
    if key == "target" and tactics.named:
        return ", ".join([*tactics.named, tactics.target.word])
    value = tactics.formulas[key].text if key in tactics.formulas else getattr(tactics, key)
    if isinstance(value, tuple):
        return ", ".join(value)
    return value if isinstance(value, str) else word_of(value)


class TacticsBuilder:
    def __init__(
        self, block: FightForm, draft: FightDraft, formulas: FightFormulas, day: Sequence[FightForm]
    ) -> None:
        """`day` has the fights that its first side keeps one set of tactics for."""
        self.day, self.priorities = day, draft.setup.scene["field"]["priorities"]
        self._starts: dict[tuple[int, ...], int] = {}
        self.block, self.formulas, self.scene = block, formulas, draft.setup.trial.scene
        self.teams: dict[str, tuple[RosterEntry, list[Any]]] = {}
        for entry, fighter in zip(draft.deciders, draft.setup.scene["fighters"], strict=True):
            self.teams.setdefault(entry.name, (entry, []))[1].append(fighter)
        self.warnings: list[str] = []
        self.could_stand_off = all(
            block.plays_best([*block.sides][entry.side])
            and "advance" not in entry.sheet.tactics.model_fields_set
            and not block.starts_in_reach(draft.setup.scene, fighters[0])
            for entry, fighters in self.teams.values()
        )

    def build(self, setup: Setup) -> Setup:
        sides = [*self.block.sides]
        choosing = tuple(number for number, side in enumerate(sides) if self.block.plays_best(side))
        slots, open_ended = list[TacticSlot](), []
        for entry, fighters in self.teams.values():
            for key, lack in self.block.lacks(entry, fighters[0]):
                if key not in entry.sheet.tactics.formulas:
                    raise entry.cannot(key, lack)
            for key, formula in entry.sheet.tactics.formulas.items():
                self.warnings += self.formulas.lint_warnings(formula)
                number = self._by_formula(entry, key, formula, self.warnings)
                for fighter in fighters:
                    fighter["tactics"][entry.sheet.tactics.numbered.read(key)] = number
            if entry.sheet.tactics.named:
                self._check_names(entry)
                for fighter in fighters:
                    fighter["tactics"][TARGET] = self._by_name(entry.sheet.tactics)
            if entry.side in choosing:
                slots += self._slots(entry, fighters)
            if entry.side in choosing or entry.sheet.tactics.formulas:
                open_ended.append(entry.at)
        if not open_ended:
            return replace(setup, notes=setup.notes.warning_of(self.warnings))
        self.warnings += [
            f"'play: best' changes nothing for {sides[side]}: no tactic is left for it to choose."
            for side in choosing
            if not any(slot.side == side for slot in slots)
        ]
        remarks = (SEARCHED, NO_STAND_OFF) if self.could_stand_off else (SEARCHED,)
        notes = replace(
            setup.notes.warning_of(self.warnings),
            remarks=(*setup.notes.remarks, *remarks) if choosing else setup.notes.remarks,
            # Which settings matter was worked out for fixed tactics.
            unused=tuple(one for one in setup.notes.unused if not one.for_these_tactics),
        )
        menu = Menu((sides[0], sides[1]), choosing, tuple(slots), tuple(self._score())) if choosing else None
        return replace(setup, menu=menu, notes=notes)

    def _check_names(self, entry: RosterEntry) -> None:
        known = [name for block in self.day for members in block.sides.values() for name in members]
        for name in (name for name in entry.sheet.tactics.named if spelling(name, known) not in known):
            cause = unknown("target", name, [*(way.word for way in Targeting), *known])
            raise InputError(cause, at=(*entry.at, "tactics", "target"))
        allies = [*[*self.block.sides.values()][entry.side]]
        for name in (spelling(name, allies) for name in entry.sheet.tactics.named):
            if name in allies and not self.formulas.house.has_actions_on_allies:
                self.warnings.append(
                    f"The target '{name}' of {entry.name} changes nothing: "
                    "it is on the same side, and no action is aimed at an ally."
                )

    def _by_name(self, tactics: Tactics) -> int:
        """One who sits this fight out is passed over."""
        present = {name_key(entry.name): entry.column for entry in self.block.roster()}
        columns = tuple(present[name_key(name)] for name in tactics.named if name_key(name) in present)
        if columns not in self._starts:
            if len(self.priorities) + len(columns) >= PRIORITIES:
                raise InputError(f"the lists of targets are past the limit of {PRIORITIES:,} names in all.")
            self._starts[columns] = len(self.priorities)
            self.priorities += [*columns, 0]
        return by_priority(self._starts[columns], tactics.target)

    def _menu(self, entry: RosterEntry) -> list[tuple[Mapping[str, Any], Tactics]]:
        """Among enemies of several kinds, names replace `first`, which hangs on the file's order."""
        form: Any = type(entry.sheet.tactics)
        fights = [self.block] if entry.side else self.day
        kinds = [sorted(one.name for one in block.roster() if one.side != entry.side) for block in fights]
        if all(len(names) == 1 for names in kinds):
            return _menu_of(form)
        orders = dict.fromkeys(order for names in kinds for order in _orders_of(names))
        options = ({"target": ", ".join([*order, "weakest"])} for order in orders)
        return [
            *(option for option in _menu_of(form) if option[0] != {"target": "first"}),
            *((option, form.model_validate(from_python(option))) for option in options),
        ]

    def _score(self) -> Iterator[tuple[int, float]]:
        yield from ((loop.WIN, 1.0), (loop.DRAW, 0.5))
        roster = self.block.roster()
        for entry in roster:
            heads = sum(one.sheet.count for one in roster if one.side == entry.side)
            yield entry.column, (TIE_BREAK if entry.side else -TIE_BREAK) / heads

    def _with(self, entry: RosterEntry, values: Mapping[str, Any]) -> RosterEntry:
        tactics = entry.sheet.tactics.model_copy(update=values)
        return replace(entry, sheet=entry.sheet.model_copy(update={"tactics": tactics}))

    def _lack(self, entry: RosterEntry, key: str, value: Any) -> str:
        lacks = self.block.lacks(self._with(entry, {key: value}), self.teams[entry.name][1][0])
        return next((why for lacking, why in lacks if lacking == key), "")

    def _by_formula(self, entry: RosterEntry, key: str, formula: Formula, warnings: list[str]) -> int:
        form, at = type(entry.sheet.tactics), (*entry.at, "tactics", key)
        with inside(at):
            results = results_of(form, key, formula)
        lacks = {value: self._lack(entry, key, value) for value in results[1:]}
        allowed = [value for value in results if not lacks.get(value)]
        for value, lack in lacks.items():
            if lack and (type(value) is not int or len(allowed) == 1):
                warnings.append(
                    f"{entry.name} cannot use '{key}: {word_of(value)}': {lack}. It then makes "
                    f"the plain choice."
                )
                break
        return BY_FORMULA + self.formulas.tactic(form, key, formula, allowed, at)

    def _slots(self, entry: RosterEntry, fighters: list[Any]) -> Iterator[TacticSlot]:
        own: Tactics = entry.sheet.tactics
        groups: dict[str, list[Option]] = {}
        for written, tactics in self._menu(entry):
            if own.model_fields_set.isdisjoint(written) and (words := self._words(entry, written, tactics)):
                patch = tuple(
                    (word_at(self.scene, "fighters", one["slot"]["index"], "tactics", tactic), number)
                    for one in fighters
                    for tactic, number in words
                )
                groups.setdefault(next(iter(written)), []).append(Option(tuple(written.items()), patch))
        plain = {key: word_of(getattr(own, key)) for key in groups}
        for key, value, other in self.block.rearmed(entry, fighters[0], self.formulas.house):
            if other is fighters[0]:
                plain[key] = value
            else:
                groups.setdefault(key, []).append(Option(((key, value),), self._difference(fighters, other)))
        spelt_out = (key for key in type(own).model_fields if key in own.model_fields_set)
        fixed = tuple((key, _as_written(own, key)) for key in spelt_out)
        fixed += tuple((key, test.text) for key, (test, _) in own.own.items())
        for key, options in groups.items():
            yield TacticSlot(
                entry.side, entry.name, entry.at, (Option(((key, plain[key]),), ()), *options), fixed
            )

    def _words(
        self, entry: RosterEntry, written: Mapping[str, Any], tactics: Tactics
    ) -> list[tuple[int, int]]:
        """Each tactic's number, with what it is set to. Empty if the combatant has no use for the option."""
        values = {key: getattr(tactics, key) for key in written}
        for key, formula in tactics.formulas.items():
            values[key] = (results_of(type(tactics), key, formula) or [1])[-1]
        tried = self._with(entry, values)
        lacks = (key for key, _ in self.block.lacks(tried, self.teams[entry.name][1][0]))
        if any(key not in entry.sheet.tactics.formulas for key in lacks):
            return []
        if not self.block.is_worth_trying(entry, tried.sheet.tactics, written):
            return []
        if "advance" in written and self.could_stand_off:
            return []
        values |= {
            key: self._by_formula(entry, key, formula, []) for key, formula in tactics.formulas.items()
        }
        if tactics.named:
            values["target"] = self._by_name(tactics)
        return [(int(tactics.numbered.read(key)), int(value)) for key, value in values.items()]

    def _difference(self, fighters: list[Any], other: Any) -> Patch:
        """What makes each of these alike fighters into the `other`, but for its slot and its tactics."""
        kind = get_args(fields_of(self.scene)["fighters"][0])[0]
        kept = {key: fighters[0][key] for key in ("slot", "tactics")}
        before, after = (dict(pack(kind, one).T.tolist()) for one in (fighters[0], {**other, **kept}))
        standing = word_at(kind, "fresh", "standing"), word_at(kind, "fresh", "away")
        changed = [
            place
            for place in sorted({*before, *after})
            if before.get(place) != after.get(place) and place not in standing
        ]
        starts = (word_at(self.scene, "fighters", one["slot"]["index"]) for one in fighters)
        return tuple((start + place, after.get(place, 0)) for start in starts for place in changed)
