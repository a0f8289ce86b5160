"""The calls in a formula or a script: moves, choices and verbs.

A move is written out wherever it is called, so no register is shared and nothing can call itself.
"""

from collections.abc import Sequence

from tenagain.common import limits
from tenagain.common.errors import InputError
from tenagain.common.names import name_key, unknown
from tenagain.common.prose import counted
from tenagain.engine.formulas.machine import Fault, Operation
from tenagain.engine.house.reading import Where
from tenagain.engine.house.records import NOBODY, Group, Verb
from tenagain.games.formulas.assembly import NIL, Operand, Value, known
from tenagain.games.formulas.syntax import Node
from tenagain.games.formulas.translation import FUNCTIONS
from tenagain.games.house.scope import Power, Scope
from tenagain.games.house.script_forms import CHOOSE, MOVES, VERBS, read_signature
from tenagain.games.house.script_syntax import check_test
from tenagain.games.house.scripts.readings import SheetTranslation
from tenagain.games.house.scripts.statements import MoveResult, ScriptWriter
from tenagain.games.house.sources import Declared

_VERB_SHAPES = {
    Verb.ATTACK: "attack(target) or attack(target, -2)",
    Verb.HURT: "hurt(target, 3)",
    Verb.HEAL: "heal(target, 3)",
}


class HouseTranslation(SheetTranslation):
    """A formula among fighters that may also call moves, and choose."""

    def _call(self, node: Node) -> Value:
        whose, _, name = node.words[0].rpartition(".")
        if name_key(name) in self.scope.known.verbs:
            raise InputError(f"'{name}' gives no number. It stands on a line of its own, in a script.")
        if name_key(name) == CHOOSE:
            return self._choose(self._caller(whose), node)
        if not (whose or self._moves(name)):
            return super()._call(node)
        if (value := self._move(self._caller(whose), node)) is None:
            raise InputError(f"the move '{name}' gives nothing to use here. End it with 'return'.")
        return value

    def statement(self) -> Value:
        """Writes a call that stands on a line of its own."""
        node = self.formula.tree
        whose, _, name = node.words[0].rpartition(".")
        with self._at(node):
            if name_key(name) in self.scope.known.verbs:
                self._verb(Verb.read(name), self._caller(whose), node.parts)
            elif name_key(name) in (*FUNCTIONS, CHOOSE):
                raise InputError(f"'{name}' only gives a number. Use it in a formula.")
            else:
                self._move(self._caller(whose), node)
        return Value(NIL)

    def _caller(self, whose: str) -> Operand:
        if me := self.scope.fighter(whose) if whose else self.scope.me:
            return me
        raise InputError("this belongs to a fighter, and there is none here. Put a name and a dot before it.")

    def _verb(self, verb: Verb, me: Operand, parts: Sequence[Node]) -> None:
        if self.scope.power < Power.ACT:
            raise InputError(
                f"'{verb.word}' may stand only in an action, a trigger, or a move that they call."
            )
        if len(parts) not in ((1, 2) if verb == Verb.ATTACK else (2,)):
            raise InputError(f"write it like {_VERB_SHAPES[verb]}.")
        whom = self._fighter(parts[0])
        amount = self.out.floor(self._value(parts[1])).above if parts[1:] else NIL
        if verb == Verb.ATTACK:
            most = limits.POOL_DICE
            if amount.is_known and abs(amount.plus) > most:
                raise InputError(f"this modifier is past the limit of ±{most}.")
            self.out.compute(
                Operation.WITHIN, amount._replace(plus=amount.plus + most), known(2 * most), Fault.MODIFIER
            )
        self.out.write(Operation.END, whom, self.out.checked(amount), verb, me.register)

    def _moves(self, name: str) -> list[Declared | None]:
        """Returns each row's move of this name, or an empty list if nobody has one."""
        moves = [own.get(name_key(name)) for own in self.scope.known.moves]
        return moves if any(moves) else []

    def _move(self, me: Operand, node: Node) -> Value | None:
        """A fighter who lacks the move does nothing, and gives 0."""
        name = node.words[0].rpartition(".")[2]
        if not (moves := self._moves(name)):
            declared = (
                read_signature(one.name).name for own in self.scope.known.moves for one in own.values()
            )
            verbs = self.scope.known.verbs
            cause = unknown("verb or move" if verbs else "move", name, [*verbs, *declared])
            if name_key(name) in VERBS and not verbs:
                cause = f"a game file has no verb '{name}'. Change the number itself, as in 'target.hp -= 3'."
            if "." not in node.words[0]:
                raise InputError(cause)
            self.scope.expect(MOVES, name, cause)
            return Value(NIL)
        calling, given = self._inside(name), [*map(self._given, node.parts)]
        result = MoveResult(self.out.write(Operation.SET, into=self.out.new_registers(1)))
        alike = {(move.name, move.value): move for move in moves if move}
        for move in self._for_each_kind(me, [move and alike[move.name, move.value] for move in moves]):
            parameters = read_signature(move.name).parameters
            if len(parameters) != len(given):
                raise InputError(f"the move '{move.name}' takes {counted(len(parameters), 'value')}.")
            is_own = me == self.scope.me
            other = self.scope.other if is_own else self.scope.me
            scope = Scope(self.scope.known, {"me": me}, me, other, power=self.scope.power)
            scope.is_full = self.scope.is_full
            scope.fighters_read, scope.own_weapon = (
                self.scope.fighters_read,
                self.scope.own_weapon if is_own else None,
            )
            scope.hints = dict.fromkeys(
                ("target", "other", "damage", "value"), "A move sees only 'me' and what it is given."
            )
            ScriptWriter(HouseTranslation, scope, move, (), calling, result, is_own).write_move(
                dict(zip(parameters, given, strict=True))
            )
        return result.value

    def _given(self, node: Node) -> Value:
        """In a game file, a move may be given a word that no sheet has."""
        scope, name = self.scope, node.words[0] if node.kind == "name" else "."
        is_new = scope.known.rulebook.is_a_file and scope.is_free(name) and not scope.is_fighter(name)
        if is_new and name_key(name) not in scope.hints and "Did you mean" not in scope.unknown(name):
            return scope.word(name)
        return self.anything(node)

    def _choose(self, me: Operand, node: Node) -> Value:
        known, name = self.scope.known, node.parts[0].words[0] if len(node.parts) == 1 else ""
        if not (choices := [own.get(name_key(name)) for own in known.choices]) or not any(choices):
            cause = unknown("choice", name, (one.name for own in known.choices for one in own.values()))
            raise InputError(f"{cause} Declare one under 'rules', as in 'choices: {{press: true}}'.")
        calling, into = self._inside(f"{CHOOSE}({name})"), self.out.new_registers(1)
        self.out.write(Operation.SET, into=into)
        answers = [
            one and row.answer_to(one) for one, row in zip(choices, known.columns.fighters, strict=True)
        ]
        if not (other := self.scope.other if me == self.scope.me else self.scope.me):
            other = known.look_up(Where.NEXT, Group.ENEMIES, me, Operand(plus=NOBODY))
            known.choices_about_nobody.add(name_key(name))
        declared = next(filter(None, choices))
        for formula, place, at in self._for_each_kind(me, answers):
            with known.writing(formula.text, place, at), known.unless_overruled(declared, me, other, into):
                check_test(formula)
                scope = Scope(
                    known, {"me": me, "target": other}, me, other, fighters_read=self.scope.fighters_read
                )
                answer = self.out.deny(self.out.deny(HouseTranslation(scope, formula, calling).number()))
                self.out.write(Operation.SET, answer.above, into=into)
            self.scope.known.look_up(Where.TELL, 0, me, Operand(into))
            self.out.name_last(f"the choice of '{name}'")
        return Value(Operand(into), is_test=True)
