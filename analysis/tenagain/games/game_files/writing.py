"""Writing the code of a game file's own keys: health, down, initiative, actions, rest and first numbers."""

from collections.abc import Callable, Iterator, Sequence
from typing import NamedTuple

from tenagain.common.names import name_key
from tenagain.engine.formulas.machine import Operation
from tenagain.engine.house.reading import Where
from tenagain.engine.house.records import ME, NONE, VALUE, Asked, House
from tenagain.engine.records import blank
from tenagain.games.formulas.assembly import ONE, Operand
from tenagain.games.formulas.syntax import read_formula
from tenagain.games.formulas.translation import FormulaError
from tenagain.games.game_files.records import GameCode
from tenagain.games.house.addresses import Address
from tenagain.games.house.names import Answer
from tenagain.games.house.scope import Power, Scope
from tenagain.games.house.script_syntax import check_test
from tenagain.games.house.scripts.statements import ScriptWriter
from tenagain.games.house.scripts.translation import HouseTranslation
from tenagain.games.house.sources import Declared
from tenagain.games.house.vocabulary import OWN, Vocabulary, path_key
from tenagain.games.house.writing import FIRST, HouseWriter, write_formula

FINE = 10
"""An initiative in tenths, or in finer parts, is most likely meant to break ties."""


class GameFormulas(NamedTuple):
    health: Answer
    down: Answer | None
    has_deaths: bool
    initiative: Answer | None
    actions_per_turn: Answer | None
    rest: Declared | None


class GameWriter(HouseWriter):
    def __init__(self, known: Vocabulary, formulas: GameFormulas) -> None:
        super().__init__(known)
        self.formulas, self.code = formulas, blank(GameCode)
        self.remarks, self.read_in_play = list[str](), set[str]()
        known.has_scripts = True

    def write(self, steps: Sequence[Declared], asked: Sequence[Callable[[Vocabulary], Asked]]) -> House:
        """The assessment comes first, as each change to a number that it reads must say so."""
        self._assessment()
        self.code["initiative"] = self._number(self.formulas.initiative)
        self.code["actions_per_turn"] = self._number(self.formulas.actions_per_turn)
        if rest := self.formulas.rest:
            frame = self.code["rest_frame"] = self.out.new_registers(VALUE + 1)
            scope = Scope(
                self.known, {"me": Operand(frame + ME)}, Operand(frame + ME), frame=frame, power=Power.ACT
            )
            self.code["rest"] = ScriptWriter(HouseTranslation, scope, rest).write()
        return super().write(steps, asked)

    def _scope(self) -> Scope:
        return Scope(self.known, {"me": FIRST}, FIRST)

    def _whole(self, answer: Answer) -> Operand:
        value = write_formula(self._scope(), *answer)
        if answer is self.formulas.health and value.below != ONE:
            cause = "health must be a whole number, as its losses are the damage. Put floor( ) around it."
            raise FormulaError(cause, answer.place, answer.at)
        if answer is self.formulas.initiative and value.below.plus >= FINE:
            self.warnings.append(
                "The initiative is rounded down, so a small fraction in it breaks no tie. "
                "Scale the roll up instead, as in '100 * d20 + me.speed'."
            )
        with self.known.writing(answer.formula.text, answer.place, answer.at):
            return self.out.checked(self.out.floor(value).above)

    def _number(self, answer: Answer | None) -> int:
        if answer is None:
            return NONE
        start = len(self.out.code)
        self.out.write(Operation.END, self._whole(answer))
        return start

    def _assessment(self) -> None:
        known, out, health = self.known, self.out, self.formulas.health
        self.code["assessment"], self.code["changed"] = len(out.code), out.new_registers(2)
        down = self.formulas.down or health._replace(formula=read_formula(f"({health.formula}) <= 0"))
        with known.writing(down.formula.text, down.place, down.at):
            check_test(down.formula)
        if self.formulas.has_deaths:
            down = down._replace(formula=read_formula(f"({down.formula}) or me.dead"))
        known.game.down = down
        left, is_down = self._whole(health), out.deny(out.deny(write_formula(self._scope(), *down))).above
        if self.formulas.has_deaths:
            is_dead = write_formula(self._scope(), read_formula("me.dead != 0"), down.place, down.at)
            is_down = out.compute(Operation.ADD, is_down, is_dead.above)
        out.write(Operation.END, left, is_down)
        self._learn_what_it_reads()

    def _learn_what_it_reads(self) -> None:
        known, lines = self.known, self.out.code[self.code["assessment"] :]
        for line in (line for line in lines if line["operation"] in (Operation.ROLL, Operation.DEAL)):
            source = known.formulas[line["formula"]]
            cause = (
                f"'health' and 'down' would roll '{source.text}' anew each time that they are read. "
                "Roll only for a number that a script changes."
            )
            raise FormulaError(cause, source.place, source.at)
        own = {column.start for key, column in known.kept.items() if key[0] in (OWN, "full")}
        reads = [line for line in lines if line["operation"] == Operation.LOOK_UP]
        changing = [line for line in reads if line["detail"] not in (Where.SHEET, Where.ITEM)]
        known.game.watched, known.game.changed = {line["which"] for line in changing}, self.code["changed"]
        self.code["assesses_everyone"] = not all(
            line["detail"] == Where.KEPT and line["which"] in own and line["left"] == FIRST.register
            for line in changing
        )

    def _snapshot(self) -> None:
        """Writes the opening, which works out the formulas of changed numbers before it notes all as full."""
        known, start = self.known, len(self.out.code)
        known.game.is_opening, done, self.read_in_play = True, set[str](), {*known.names_read}
        for path in known.columns.fighters[0].facts:
            if (own := Address(known, FIRST, path)).formulas_that(are_changed=True):
                for address in self._in_order(own, done, ()):
                    self._work_out_once(address)
        is_needed = len(self.out.code) > start or known.snapshots
        self.code["opening"] = start if is_needed else NONE
        self._note_full_numbers()

    def _work_out_once(self, address: Address) -> None:
        first = next(filter(None, address.formulas_that(are_changed=True)))
        with self.known.writing(first.formula.text, first.place, first.at):
            value = HouseTranslation(self._scope(), first.formula).worked_out(address, are_changed=True)
            for _, column in address.places():
                self.known.look_up(Where.KEEP, column, FIRST, self.out.checked(self.out.floor(value).above))
                self.out.name_last(f"'{address.path}' of")
                if column not in self.known.game.watched:
                    self.remarks.append(
                        f"'{address.path}' is worked out only once, as the fight starts, "
                        "where a script can change it."
                    )

    def _in_order(self, address: Address, done: set[str], waiting: tuple[str, ...]) -> Iterator[Address]:
        """Yields the changed numbers that have formulas, each after those that its formulas read."""
        if address.key in done or not address.is_on_the_sheet:
            return
        for answer in filter(None, address.formulas):
            if address.key in waiting:
                raise FormulaError(f"'{address.path}' is worked out from itself.", answer.place, answer.at)
            for name in (node.words[0] for node in answer.formula.tree.nodes() if node.kind == "name"):
                if name_key(name).startswith("me."):
                    path = path_key(name).removeprefix("full.")
                    yield from self._in_order(
                        address._replace(path=self._spelt(path)), done, (*waiting, address.key)
                    )
        done.add(address.key)
        if address.formulas_that(are_changed=True):
            yield address
        elif waiting and address.key.rpartition(".")[2] in self.read_in_play and _has_dice(address):
            self.warnings.append(
                f"'{address.path}' is rolled anew each time that it is read, so it need not match the first "
                f"'{self._spelt(waiting[0])}'. For that value, read 'me.full.{self._spelt(waiting[0])}'."
            )

    def _spelt(self, key: str) -> str:
        return next((path for path in self.known.columns.fighters[0].facts if name_key(path) == key), key)


def _has_dice(address: Address) -> bool:
    return any(node.kind == "dice" for one in address.formulas if one for node in one.formula.tree.nodes())
