"""Writing the code of one set-up's steps, actions and triggers, and the records that lead to it."""

from collections.abc import Callable, Hashable, Sequence
from dataclasses import replace
from functools import partial
from typing import Any, TypeVar

from tenagain.common.errors import InputError, Place, Steps
from tenagain.common.prose import shortened
from tenagain.dice.sets import set_of
from tenagain.engine.formulas.machine import Fault, Instruction, Operation
from tenagain.engine.house.reading import Where
from tenagain.engine.house.records import (
    CLAUSES,
    FRAME,
    ME,
    MOST_SCRIPTS,
    MOST_WATCHED,
    NONE,
    OTHER,
    VALUE,
    WEAPON,
    Action,
    Asked,
    Clause,
    Condition,
    Event,
    Holder,
    House,
    Repertoire,
    Routine,
    Span,
    StepRules,
    Test,
    Watched,
)
from tenagain.engine.records import blank, named
from tenagain.games.formulas.assembly import NIL, ONE, Operand, Value, known
from tenagain.games.formulas.syntax import Formula
from tenagain.games.formulas.translation import FormulaError
from tenagain.games.house.declarations import BookStep, Owner
from tenagain.games.house.forms import ClauseForm, InitiativeForm, Rolled, RolledBy
from tenagain.games.house.names import Answer, SheetRow
from tenagain.games.house.scope import Power, Scope
from tenagain.games.house.script_forms import ACTIONS, ActionForm
from tenagain.games.house.script_syntax import check_test
from tenagain.games.house.scripts.statements import ScriptWriter
from tenagain.games.house.scripts.translation import HouseTranslation
from tenagain.games.house.sources import Declared, by_name, triggers_of
from tenagain.games.house.vocabulary import OWN, RESULTS, Vocabulary

Code = TypeVar("Code")
FIRST, SECOND = Operand(FRAME + ME), Operand(FRAME + OTHER)
"""These hold the attacker and the target of a step, or `me` and the target of a test."""
_ORDER = ("scenario", "character", "weapon", "explosive", "armor", "condition")
_WEAPONS = ("weapon", "explosive")
_NO_TARGET = "This action has no target. Give it 'target: enemy', 'ally' or 'fallen'."


def empty_house() -> House:
    lists: Any = {name: [] for name, value in blank(House).items() if isinstance(value, list)}
    house: House = blank(House) | lists
    house["program"] = house["program"] | {"registers": [], "code": []}
    house["rounds_tally"] = NONE
    house["round"], house["renews"], house["snapshot"] = 1, Span.DAY, NONE
    return house


def write_formula(scope: Scope, formula: Formula, place: Place, at: Steps, bounds: range = RESULTS) -> Value:
    with scope.known.writing(formula.text, place, at, bounds):
        value = HouseTranslation(scope, formula).number()
        if bounds is not RESULTS and value.constant is not None and value.constant // 1 not in bounds:
            raise formula.error(f"the result must be from {bounds[0]:,} to {bounds[-1]:,}.", 0)
    return value


class HouseWriter:
    def __init__(self, known: Vocabulary) -> None:
        self.known, self.out, self.house = known, known.out, empty_house()
        self._written: dict[Hashable, Any] = {}
        self.warnings: list[str] = []

    def _once(self, key: Hashable, write: Callable[[], Code]) -> Code:
        """Those who hold the same rule share its code."""
        if key not in self._written:
            self._written[key] = write()
        code: Code = self._written[key]
        return code

    def write(self, steps: Sequence[Declared], asked: Sequence[Callable[[Vocabulary], Asked]]) -> House:
        house, known = self.house, self.known
        self._steps(sorted(steps, key=lambda one: _ORDER.index(one.source.called)))
        house["asked"] = [write(known) for write in asked]
        house["repertoires"] = [*map(self._repertoire, known.columns.fighters)]
        house["conditions"] = [*map(self._condition, known.conditions.values())]
        self._snapshot()
        longest = max(len(house["actions"]), len(house["triggers"]), len(house["repertoires"]))
        if len(house["clauses"]) > CLAUSES or longest > MOST_SCRIPTS:
            cause = (
                f"more than {CLAUSES} formulas, or {MOST_SCRIPTS:,} actions or triggers over all combatants"
            )
            raise InputError(f"the house rules are past the limit: there are {cause}.")
        house["events"] = set_of(trigger["event"] for trigger in house["triggers"])
        house["is_scripted"] = known.has_scripts or bool(house["conditions"] or known.snapshots)
        house["condition_count"], house["tally_count"] = len(house["conditions"]), len(known.tallies)
        house["own_columns"] = [one.start for key, one in known.kept.items() if key[0] == OWN]
        house["own_column_count"] = len(house["own_columns"])
        house["renews_each_round"] = any(column.span == Span.ROUND for column in known.kept.values())
        house["must_act"] = known.rulebook.is_a_file
        house["keeping"] = len(known.kept) * known.stride
        house["facts"], house["program"] = known.columns.facts, self.out.program()
        house["kept"], house["tallies"] = [0] * house["keeping"], [0] * house["tally_count"]
        if house["is_scripted"]:
            house["runs"], house["falls"] = blank(House)["runs"], blank(House)["falls"]
        house["kept_before"], house["has_ledger"] = [0] * house["keeping"], known.reads_falls
        return house

    def _steps(self, given: Sequence[Declared]) -> None:
        house = self.house
        for member in self.known.rulebook.steps:
            first, first_line = len(house["clauses"]), len(self.out.code)
            for one in (one for one in given if one.name == member.name.lower()):
                source, form = one.source, one.value
                if isinstance(form, InitiativeForm):
                    self._settle_initiative(one, form)
                    if form.keeps_the_value and not form.do:
                        continue
                key = one.label, source.called, source.title if form.uses else "", str(form), form.do
                clause = self._once(key, partial(self._clause, one, member.step, key))
                heading = f"House rule {one.heading} ({shortened(str(form), 120)})"
                house["clauses"].append(named(heading, clause | {"row": source.row}))
            house["at_steps"].append(_step_rules(first, house["clauses"][first:], self.out.code[first_line:]))
        house["steps"] = set_of(
            step for step, rules in enumerate(house["at_steps"]) if rules["first"] < rules["stop"]
        )

    def _clause(self, one: Declared, step: BookStep, key: tuple[Any, ...]) -> Clause:
        form: ClauseForm = one.value
        by_target = step.owner not in (Owner.ATTACKER, Owner.SCENARIO)
        start, skips = len(self.out.code), []
        if form.when:
            test = write_formula(self._at_step(step, by_target), form.when, *one.where("when"))
            skips.append(self.out.write(Operation.JUMP_UNLESS, test.above))
        formula, bounds = len(self.known.formulas), range(step.bounds[0], step.bounds[1] + 1)
        result = write_formula(self._at_step(step, by_target), form.then, *one.where("then"), bounds)
        self.out.write(Operation.END, result.above, result.below)
        if skips:
            self.out.land(skips)
            self.out.write(Operation.END, NIL, NIL)
        scope = self._at_step(step, by_target)
        scope.power, scope.fighters = Power.CHANGE, scope.fighters | {"me": SECOND if by_target else FIRST}
        return Clause(
            holder=_holder(one.source.called, by_target), row=0, start=start, formula=formula,
            script=ScriptWriter(HouseTranslation, scope, one, ("do",)).write() if form.do else NONE,
            condition=self.known.condition_column(one.source.condition),
            least=step.bounds[0], most=step.bounds[1], stops=step.stops, by_target=by_target,
            is_told=not (form.keeps_the_value and form.do),
            uses=NONE if form.uses is None else form.uses,
            use=0 if form.uses is None else self.known.column(key, form.per),
        )  # fmt: skip

    def roll_initiative_as(self, form: InitiativeForm) -> None:
        if "every" in form.model_fields_set:
            self.house["initiative_every_round"] = form.every == Rolled.ROUND
        if "by" in form.model_fields_set:
            self.house["initiative_by_side"] = form.by == RolledBy.SIDE

    def _settle_initiative(self, one: Declared, form: InitiativeForm) -> None:
        for key in sorted(form.model_fields_set & {"every", "by"}) if one.source.called != "scenario" else ():
            raise FormulaError(f"'{key}' is for everyone, so it stands on the scenario.", *one.where(key))
        self.roll_initiative_as(form)
        if form.per == Span.ROUND and not self.house["initiative_every_round"]:
            cause = "initiative is rolled once, as a fight starts, so it cannot have 'per: round'."
            raise FormulaError(f"{cause} Take that out, or add 'every: round'.", *one.where("per"))
        if one.source.called == "condition" and not self.house["initiative_every_round"]:
            self.warnings.append(
                f"Initiative is rolled once, so the rule {one.heading} counts only for a fighter who has "
                "the condition by then. To roll it anew, add 'every: round' to the scenario's 'initiative'."
            )

    def _at_step(self, step: BookStep, by_target: bool) -> Scope:
        facts, (me, other) = {"value": int, **step.knows}, (SECOND, FIRST) if by_target else (FIRST, SECOND)
        if step.owner == Owner.OWN:
            return Scope(self.known, {"me": me}, me, facts=facts, is_step=True)
        fighters, weapon = {"attacker": FIRST, "target": SECOND}, (Operand(FRAME + WEAPON), FIRST)
        return Scope(self.known, fighters, me, other, weapon, facts, rerolls=step.rerolls, is_step=True)

    def _condition(self, one: Declared) -> Condition:
        column = self.known.condition_column(one.name)
        return named(one.name, Condition(column=column, ends=one.value.ends, skips_turn=one.value.skips_turn))

    def _repertoire(self, row: SheetRow) -> Repertoire:
        """A condition's actions come first, as one is seldom given an action that can wait."""
        actions, triggers = self.house["actions"], self.house["triggers"]
        first_action, first_trigger, conditions = len(actions), len(triggers), self.known.condition_rules
        own = [
            one for sources in (*zip(conditions), row.sources) for one in by_name(sources, ACTIONS).values()
        ]
        actions += [self._action(one, row) for one in row.in_order(own, self.known.game.actions)]
        for one in (
            *triggers_of(row.sources),
            *(one for source in conditions for one in triggers_of([source])),
        ):
            trigger = self._trigger(one)
            triggers += [] if one.is_in(self.known.left_out) else [trigger]
        return Repertoire(
            first_action=first_action, stop_action=len(actions), first_trigger=first_trigger,
            stop_trigger=len(triggers),
        )  # fmt: skip

    def _routine(self, one: Declared, event: int, scope_in: Callable[[int], Scope], *keys: str) -> Routine:
        def write() -> tuple[int, int, int]:
            frame = self.out.new_registers(VALUE + 1)
            with self.known.writing(one.name, *one.where(), noun=one.section.removesuffix("s")) as formula:
                start = len(self.out.code)
                if is_tripped:
                    self.out.compute(Operation.WITHIN, known(-1), NIL, Fault.REACHED)
                ScriptWriter(HouseTranslation, replace(scope_in(frame), own_weapon=weapon), one, keys).write()
            return start, frame, formula

        # An action is left out to learn whether it is ever taken.
        is_tripped = event == NONE and one.is_in(self.known.left_out)
        weapon = _own_weapon(one, one.script.text if one.script else "")
        key = weapon, event, one.name, one.script, getattr(one.value, "target", None), is_tripped
        start, frame, formula = self._once(key, write)
        is_the_weapons = one.source.called in _WEAPONS and event in (Event.HITS, Event.MISSES, Event.FELLS)
        return Routine(
            event=event, start=start, frame=frame, formula=formula,
            condition=self.known.condition_column(one.source.condition),
            weapon=one.source.row if is_the_weapons else NONE,
        )  # fmt: skip

    def _trigger(self, one: Declared) -> Routine:
        event = Event.read(one.name)

        def scope_in(frame: int) -> Scope:
            me, other = Operand(frame + ME), Operand(frame + OTHER)
            scope = Scope(self.known, {"me": me}, me, frame=frame, power=Power.ACT)
            if event < Event.HITS:
                hint = f"The trigger '{event.word}' follows no attack, so it knows only 'me'."
                scope.hints = dict.fromkeys(("other", "target", "attacker", "damage"), hint)
                return scope
            wielder = other if event >= Event.IS_HIT else me
            scope.fighters["other"], scope.other, scope.facts = other, other, {"damage": int}
            scope.weapon = Operand(frame + WEAPON), wielder
            scope.hints = dict.fromkeys(("target", "attacker"), "A trigger knows 'me' and 'other'.")
            return scope

        whose = one.source.condition and f" of '{one.source.condition}'"
        return named(f"'{one.name}'{whose}", self._routine(one, event, scope_in))

    def _action(self, one: Declared, row: SheetRow) -> Action:
        form: ActionForm = one.value

        def scope_in(frame: int, power: Power = Power.ACT) -> Scope:
            me, target = Operand(frame + ME), Operand(frame + OTHER)
            if form.target is None:
                return Scope(self.known, {"me": me}, me, power=power, hints={"target": _NO_TARGET})
            hints = {"other": "An action knows 'me' and 'target'."}
            return Scope(self.known, {"me": me, "target": target}, me, target, power=power, hints=hints)

        def test(answer: Answer | None) -> Test:
            if answer is None:
                return Test(start=NONE, reads_target=False)
            scope, start = replace(scope_in(FRAME, Power.READ), own_weapon=weapon), len(self.out.code)
            with self.known.writing(answer.formula.text, answer.place, answer.at):
                check_test(answer.formula)
            self.out.write(Operation.END, write_formula(scope, *answer).above)
            return Test(start=start, reads_target=form.target is not None and "target" in scope.fighters_read)

        def wish(answer: Answer | None) -> Test:
            start, into = len(self.out.code), self.out.new_registers(1)
            with self.known.writing(one.name, *one.where()):
                with self.known.unless_overruled(one, FIRST, SECOND, into):
                    if (written := test(answer))["start"] == NONE:
                        self.out.write(Operation.END, ONE)
                self.out.write(Operation.END, Operand(into))
            return Test(start=start, reads_target=written["reads_target"])

        needs, when = Answer(form.needs, *one.where("needs")) if form.needs else None, row.answer_to(one)
        weapon = _own_weapon(one, f"{form.needs} {when and when.formula}")

        def once(write: Callable[[Answer | None], Test], answer: Answer | None, name: str = "") -> Test:
            return self._once((answer and answer.formula, form.target, weapon, name), partial(write, answer))

        tests = once(test, needs), once(wish, when, one.key) if self.known.is_searched else once(test, when)
        self.known.actions.append((row, one))
        action = Action(
            group=NONE if form.target is None else form.target, cost=form.cost,
            routine=self._routine(one, NONE, scope_in, "do"), needs=tests[0], when=tests[1],
            is_optional=False,
        )  # fmt: skip
        return named(one.name, action)

    def _snapshot(self) -> None:
        if self.known.snapshots:
            self.house["snapshot"] = len(self.out.code)
            self._note_full_numbers()

    def _note_full_numbers(self) -> None:
        for (where, which), column in self.known.snapshots.items():
            self.known.look_up(Where.KEEP_UNTOLD, column, FIRST, self.known.look_up(where, which, FIRST))
        self.out.write(Operation.END)


def _own_weapon(one: Declared, text: str) -> Operand | None:
    """Returns the row of the weapon that holds a script or a test, if that reads `me.weapon`."""
    return known(one.source.row) if one.source.called in _WEAPONS and ".weapon." in text.lower() else None


def _step_rules(first: int, clauses: list[Clause], code: list[Instruction]) -> StepRules:
    """Works out whether the step's result follows from the sheets, its facts and a little state."""
    watched = {
        (Where.KEPT, one["condition"], one["by_target"]) for one in clauses if one["condition"] != NONE
    }
    varies = any(
        one["uses"] != NONE or one["script"] != NONE or one["holder"] == Holder.TARGETS_WEAPON
        for one in clauses
    )
    for line in code:
        varies |= line["operation"] in (Operation.ROLL, Operation.DEAL)
        if line["operation"] == Operation.LOOK_UP and line["detail"] != Where.ITEM:
            is_at_hand = line["detail"] <= Where.TEAM and line["left"] in (FIRST.register, SECOND.register)
            varies |= not (is_at_hand or line["detail"] == Where.ROUND)
            if line["detail"] != Where.SHEET:
                watched.add((line["detail"], line["which"], line["left"] == SECOND.register))  # type: ignore[arg-type]
    is_settled = not varies and len(watched) <= MOST_WATCHED
    kept = [
        Watched(where=where, which=which, of_target=of) for where, which, of in sorted(watched) if is_settled
    ]
    return StepRules(
        first=first, stop=first + len(clauses), is_settled=is_settled, watching=len(kept), watched=kept
    )


def _holder(called: str, by_target: bool) -> Holder:
    if called in ("scenario", "condition"):
        return Holder.ANYONE
    if called in _WEAPONS:
        return Holder.TARGETS_WEAPON if by_target else Holder.WEAPON
    return Holder.TARGET if by_target else Holder.ATTACKER
