"""Putting the tactics that a file spells out into a battle: formulas, and targets by name."""

from collections.abc import Sequence
from dataclasses import replace
from typing import Any

from tenagain.common.errors import InputError, inside
from tenagain.common.names import name_key, spelling, unknown
from tenagain.engine.fight.choices import BY_FORMULA
from tenagain.engine.fight.field import PRIORITIES
from tenagain.engine.fight.targets import TARGET, Targeting, by_priority
from tenagain.engine.setup import Setup
from tenagain.games.fight.block import FightForm
from tenagain.games.fight.formulas import FightFormulas, results_of
from tenagain.games.fight.roster import FightDraft, RosterEntry
from tenagain.games.fight.tactics import Tactics
from tenagain.games.formulas.syntax import Formula
from tenagain.games.rulings import word_of


class TacticsBuilder:
    def __init__(
        self, block: FightForm, draft: FightDraft, formulas: FightFormulas, day: Sequence[FightForm]
    ) -> None:
        """`day` has the fights that its first side keeps one set of tactics for."""
        self.day, self.battle = day, draft.setup.scene
        self.priorities = self.battle["field"]["priorities"]
        self._starts: dict[tuple[int, ...], int] = {}
        self.block, self.formulas, self.scene = block, formulas, draft.setup.trial.scene
        self.teams: dict[str, tuple[RosterEntry, list[Any]]] = {}
        for entry, fighter in zip(draft.deciders, draft.setup.scene["fighters"], strict=True):
            self.teams.setdefault(entry.name, (entry, []))[1].append(fighter)
        self.warnings: list[str] = []

    def build(self, setup: Setup) -> Setup:
        for entry, fighters in self.teams.values():
            for key, lack in self.block.impossible_tactics(entry, fighters[0]):
                if key not in entry.sheet.tactics.formulas:
                    raise entry.cannot(key, lack)
            for key, formula in entry.sheet.tactics.formulas.items():
                self.warnings += self.formulas.lint_warnings(formula)
                number = self._by_formula(entry, key, formula)
                for fighter in fighters:
                    fighter["tactics"][entry.sheet.tactics.numbered.read(key)] = number
            if entry.sheet.tactics.named:
                self._check_names(entry)
                for fighter in fighters:
                    fighter["tactics"][TARGET] = self.by_name(entry.sheet.tactics)
        notes = setup.notes.warning_of(self.warnings)
        has_formulas = any(entry.sheet.tactics.formulas for entry, _ in self.teams.values())
        if has_formulas or any(map(self.block.style_of, self.block.sides)):
            # Which settings matter was worked out for fixed tactics.
            notes = replace(notes, unused=tuple(one for one in notes.unused if not one.for_these_tactics))
        return replace(setup, notes=notes)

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

    def by_name(self, tactics: Tactics) -> int:
        """One who sits this fight out is passed over."""
        present = {name_key(entry.name): entry.column for entry in self.block.roster()}
        columns = tuple(present[name_key(name)] for name in tactics.named if name_key(name) in present)
        if columns not in self._starts:
            if len(self.priorities) + len(columns) >= PRIORITIES:
                raise InputError(f"the lists of targets are past the limit of {PRIORITIES:,} names in all.")
            self._starts[columns] = len(self.priorities)
            self.priorities += [*columns, 0]
        return by_priority(self._starts[columns], tactics.target)

    def trying(self, entry: RosterEntry, key: str, value: Any) -> RosterEntry:
        """Returns the combatant with this one tactic changed."""
        tactics = entry.sheet.tactics.model_copy(update={key: value})
        return replace(entry, sheet=entry.sheet.model_copy(update={"tactics": tactics}))

    def _lack(self, entry: RosterEntry, key: str, value: Any) -> str:
        lacks = self.block.impossible_tactics(self.trying(entry, key, value), self.teams[entry.name][1][0])
        return next((why for lacking, why in lacks if lacking == key), "")

    def _by_formula(self, entry: RosterEntry, key: str, formula: Formula) -> int:
        form, at = type(entry.sheet.tactics), (*entry.at, "tactics", key)
        with inside(at):
            results = results_of(form, key, formula)
        lacks = {value: self._lack(entry, key, value) for value in results[1:]}
        allowed = [value for value in results if not lacks.get(value)]
        for value, lack in lacks.items():
            if lack and (type(value) is not int or len(allowed) == 1):
                self.warnings.append(
                    f"{entry.name} cannot use '{key}: {word_of(value)}': {lack}. It then makes "
                    f"the plain choice."
                )
                break
        return BY_FORMULA + self.formulas.tactic(form, key, formula, allowed, at)
