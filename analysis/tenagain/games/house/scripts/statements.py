"""From a script's statements to instructions."""

from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from dataclasses import dataclass, field

from tenagain.common import limits
from tenagain.common.errors import InputError
from tenagain.common.names import name_key
from tenagain.engine.formulas.machine import Instruction, Operation
from tenagain.engine.house.reading import Where
from tenagain.engine.house.records import NOBODY, Group, Verb
from tenagain.engine.house.summary import Lookup
from tenagain.games.formulas.assembly import NIL, ONE, Operand, Sort, Value, known
from tenagain.games.formulas.hands import lone_term, reads_dice_of
from tenagain.games.formulas.syntax import Formula, Node
from tenagain.games.formulas.translation import FUNCTIONS
from tenagain.games.house.scope import Power, Scope, fighter_value
from tenagain.games.house.script_forms import CHOOSE
from tenagain.games.house.script_syntax import Script, Statement, check_test
from tenagain.games.house.scripts.changes import write_change
from tenagain.games.house.scripts.readings import SheetTranslation
from tenagain.games.house.sources import Declared

USUAL_PASSES = 30
"""A loop whose bounds are worked out is taken to make this many."""


def _rolls(node: Node) -> bool:
    is_call = node.kind == "call" and name_key(node.words[0]) not in {*FUNCTIONS, CHOOSE} - {"chance"}
    is_dice = node.kind == "dice" or (node.kind == "group" and len(node.words) == 2)
    return is_call or is_dice or any(map(_rolls, node.parts))


@dataclass
class MoveResult:
    """Where a move leaves what it returns."""

    default: Instruction
    value: Value | None = None


@dataclass
class ScriptWriter:
    translation: type[SheetTranslation]
    scope: Scope
    declared: Declared
    keys: tuple[str, ...] = ()
    """These lead from what was declared to its script."""
    calling: tuple[str, ...] = ()
    result: MoveResult | None = None
    is_own: bool = True
    """Whether `me` is the fighter whose script called it."""
    _returns: list[Instruction] = field(default_factory=list)
    _stops: list[list[Instruction]] = field(default_factory=list)
    _variables: set[str] = field(default_factory=set)

    def __post_init__(self) -> None:
        assert self.declared.script
        self.script: Script = self.declared.script
        self.out, statements = self.scope.known.out, [*self.script.statements()]
        self._assigned = {name_key(one.name) for one in statements if one.kind == "change"}
        self._formulas = [formula for one in statements for formula in one.formulas if formula]

    def write(self) -> int:
        """Writes a whole script, and returns where it starts."""
        start = len(self.out.code)
        self.write_move({})
        self.out.write(Operation.END, detail=Verb.FINISH)
        return start

    def write_move(self, given: dict[str, Value]) -> None:
        for name, value in given.items():
            self._bind(name, value, is_told=False)
        self._block(self.script.body)
        self.out.land(self._returns)

    @contextmanager
    def _own_names(self) -> Iterator[None]:
        outer = dict(self.scope.names)
        yield
        for key in self.scope.names.keys() - outer:
            self.scope.hints[key] = "It was named inside a block that has ended. Name it above that block."
        self.scope.names = outer

    def _block(self, body: Sequence[Statement]) -> None:
        with self._own_names():
            for one in body:
                with self.scope.known.writing(
                    one.text, *self.declared.where(*self.keys, one.line), noun="line"
                ):
                    getattr(self, f"_{one.kind}")(one, *one.formulas)

    def _translation(self, formula: Formula) -> SheetTranslation:
        return self.translation(self.scope, formula, self.calling)

    def _whole(self, formula: Formula) -> Operand:
        return self.out.floor(self._translation(formula).number()).above

    def _anything(self, formula: Formula) -> Value:
        translation = self._translation(formula)
        return translation.recorded(lambda: translation.anything(formula.tree))

    def _unless(self, test: Formula) -> Instruction:
        """A trace tells a test that rolls, with the fighter whom the script has last named."""
        check_test(test)
        holds = self._translation(test).number().above
        if _rolls(test.tree):
            named = [value.above for value in self.scope.names.values() if value.is_fighter]
            self.scope.known.look_up(Where.TELL, 0, named[-1] if named else self.scope.me or NIL, holds)
            self.out.name_last(f"the answer to '{test}'")
        return self.out.write(Operation.JUMP_UNLESS, holds)

    def _check_new(self, name: str) -> None:
        key, scope = name_key(name), self.scope
        if key in self._variables & scope.names.keys():
            raise InputError(f"'{name}' is named already. To change it, write '{name} = …' without 'let'.")
        if key in scope.names or key in map(name_key, (*scope.holders, *scope.plain_names)):
            raise InputError(f"'{name}' means something here already. Choose another name.")

    def _bind(self, name: str, value: Value, is_told: bool) -> None:
        """A fixed number that nothing changes keeps its fraction. Any other is rounded down."""
        self._variables.add(key := name_key(name))
        if value.constant is None or key in self._assigned:
            if value.below != ONE:
                self.scope.rounded.add(key)
            into = self.out.new_registers(1)
            self._set(name if is_told else "", into, value)
            value = Value(Operand(into), sort=value.sort)
        self.scope.names[key] = value

    def _set(self, name: str, into: int, value: Value) -> None:
        line = self.out.write(Operation.SET, self.out.floor(value).above, into=into)
        if name and value.sort is Sort.NUMBER:
            line["which"] = 1
            self.out.name_last(name)

    def _let(self, statement: Statement, formula: Formula) -> None:
        self._check_new(statement.name)
        name, translation = statement.name, self._translation(formula)
        if not (lone_term(formula.tree) and reads_dice_of(name, self._formulas)):
            self._bind(name, self._anything(formula), is_told=True)
        elif name_key(name) in self._assigned:
            raise InputError(f"the dice of '{name}' are read, so it cannot be changed. Change a copy.")
        else:
            self.scope.names[name_key(name)] = translation.recorded(
                lambda: translation.named(name, self._formulas)
            )

    def _may_change(self) -> None:
        if self.scope.power == Power.READ:
            raise InputError("a test or a formula may change nothing, and one calls this move.")

    def _change(self, statement: Statement, formula: Formula) -> None:
        name, operator = statement.name, statement.word
        if "." in name:
            self._may_change()
            if self.scope.is_word(name):
                raise InputError(f"'{name}' is a word, which no script changes. Keep a switch for each case.")
            amount, source = self._whole(formula), self.scope.known.formulas[self.out.formula]
            write_change(self.scope, name, operator, amount)
            for number, cause in self.scope.own_numbers.items():
                self.scope.known.lookups.append(Lookup(number, cause, source.place, source.at))
            self.scope.own_numbers.clear()
            return
        if name_key(name) not in self._variables & self.scope.names.keys():
            raise InputError(self._not_a_variable(name))
        old, new = self.scope.names[name_key(name)], self._anything(formula)
        if old.sort != new.sort or (old.sort is not Sort.NUMBER and operator != "="):
            raise InputError(f"'{name}' is a {old.sort.value}, and stays one.")
        if operator != "=":
            operation = Operation.ADD if operator == "+=" else Operation.SUBTRACT
            new = self.out.on_common_terms(operation, old, self.out.floor(new))
        self._set(name, old.above.register, new)

    def _not_a_variable(self, name: str) -> str:
        key, scope = name_key(name), self.scope
        if key == "value" and key in scope.facts:
            return "'value' cannot be changed here. The step's result is its 'then'."
        if key == "damage" and key in scope.facts:
            return "'damage' is settled, and cannot be changed. Write 'hurt(other, 2)', or change a step."
        if key in scope.names or key in map(name_key, (*scope.holders, *scope.plain_names)):
            return f"'{name}' cannot be changed. Copy it with 'let', and change the copy."
        hint = scope.hints.get(key) or f"For a fighter's, write 'me.{name}'. For a new one, 'let {name} = …'."
        return f"unknown name '{name}'. {hint}"

    def _if(self, statement: Statement, test: Formula) -> None:
        skips = [self._unless(test)]
        self._block(statement.body)
        if statement.otherwise:
            end = self.out.write(Operation.JUMP_UNLESS)
            self.out.land(skips)
            self._block(statement.otherwise)
            skips = [end]
        self.out.land(skips)

    def _counter(self, start: Operand) -> Operand:
        return Operand(self.out.write(Operation.SET, start, into=self.out.new_registers(1))["into"])

    @contextmanager
    def _loop(self, name: str, value: Value) -> Iterator[list[Instruction]]:
        """Yields the jumps that leave it."""
        top = len(self.out.code)
        self._stops.append([])
        with self._own_names():
            if name:
                self._check_new(name)
                self._variables.discard(name_key(name))
                self.scope.names[name_key(name)] = value
            yield self._stops[-1]
        self.out.write(Operation.REPEAT, detail=top)
        self.out.land(self._stops.pop())

    def _count(self, statement: Statement, first: Formula, last: Formula) -> None:
        start, end = self._whole(first), self._whole(last)
        passes = max(1, end.plus - start.plus + 1) if start.is_known and end.is_known else USUAL_PASSES
        if passes >= limits.TURN_WORK:
            raise InputError(f"this loop alone is past a turn's limit of {limits.TURN_WORK:,} passes.")
        place, end = self._counter(start), self._counter(end)
        with self._loop(statement.name, Value(place)) as stops:
            goes_on = self.out.compute(Operation.LESS, place, end._replace(plus=1))
            stops.append(self.out.write(Operation.JUMP_UNLESS, goes_on))
            with self.scope.known.repeating(passes):
                self._block(statement.body)
            self.out.write(Operation.ADD, place, known(1), into=place.register)

    def _for(self, statement: Statement, where: Formula | None, limit: Formula | None) -> None:
        left, who = limit and self._counter(self._whole(limit)), self._counter(known(NOBODY))
        with self._loop(statement.name, fighter_value(who)) as stops:
            if left:
                stops.append(
                    self.out.write(Operation.JUMP_UNLESS, self.out.compute(Operation.LESS, NIL, left))
                )
            line = self.out.write(Operation.LOOK_UP, self.scope.me or NIL, who, Where.NEXT, who.register)
            line["which"] = Group.read(statement.word)
            stops.append(self.out.write(Operation.JUMP_UNLESS, who._replace(plus=-NOBODY)))
            skips = [self._unless(where)] if where else []
            if left:
                self.out.write(Operation.SUBTRACT, left, known(1), into=left.register)
            self._block(statement.body)
            self.out.land(skips)

    def _stop(self, statement: Statement) -> None:
        if not self._stops:
            raise InputError("'stop' leaves a loop, and this line is in none. 'return' leaves the script.")
        self._stops[-1].append(self.out.write(Operation.JUMP_UNLESS))

    def _call(self, statement: Statement, call: Formula) -> None:
        translation = self._translation(call)
        translation.recorded(translation.statement)

    def _return(self, statement: Statement, formula: Formula | None) -> None:
        if formula and not self.result:
            raise InputError("only a move returns a value. Write 'return' alone to leave this script.")
        if formula and self.result:
            value, default = self._anything(formula), self.result.default
            if self.result.value and self.result.value.sort != value.sort:
                one, other = (sort.value for sort in Sort if sort in (value.sort, self.result.value.sort))
                raise InputError(f"a move returns either {one}s or {other}s, and not both.")
            self._set("", default["into"], value)
            default["left_plus"] = NOBODY if value.is_fighter else 0
            self.result.value = Value(Operand(default["into"]), sort=value.sort)
        self._returns.append(self.out.write(Operation.JUMP_UNLESS))

    def _end(self, statement: Statement) -> None:
        """In another fighter's move, it ends only that move."""
        self._may_change()
        self.scope.known.look_up(Where.END_TURN, 0, self.scope.me or NIL)
        if self.is_own:
            self.out.write(Operation.END, detail=Verb.FINISH)
        else:
            self._returns.append(self.out.write(Operation.JUMP_UNLESS))

    def _tally(self, statement: Statement, formula: Formula) -> None:
        self._may_change()
        amount = Value(self._whole(formula))
        amount = self.out.negate(amount) if statement.word == "-=" else amount
        column = self.scope.known.tally_column(statement.name)
        self.scope.known.look_up(Where.TALLY, column, self.scope.me or NIL, self.out.checked(amount.above))
        self.out.name_last(statement.name)
