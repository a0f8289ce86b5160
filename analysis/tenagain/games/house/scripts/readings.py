"""What a formula reads of fighters: their numbers, words and lists, and the formulas on their sheets."""

from collections.abc import Callable, Iterator, Sequence
from fractions import Fraction
from functools import partial
from typing import Any, TypeVar

from tenagain.common import limits
from tenagain.common.errors import InputError
from tenagain.common.names import name_key
from tenagain.engine.formulas.machine import Operation
from tenagain.engine.house.reading import Where
from tenagain.engine.house.summary import Lookup
from tenagain.games.formulas.assembly import NIL, ONE, Operand, Sort, Value, constant, known
from tenagain.games.formulas.syntax import Formula, Node, read_formula
from tenagain.games.formulas.translation import Translation
from tenagain.games.house.addresses import Address
from tenagain.games.house.names import Answer, Items, Word
from tenagain.games.house.scope import Scope
from tenagain.games.house.scripts.lists import holds_choice, holds_word, is_list, item_of

Kind = TypeVar("Kind")


class SheetTranslation(Translation):
    """A formula among fighters. `HouseTranslation` adds its calls."""

    scope: Scope

    def __init__(self, scope: Scope, formula: Formula, calling: tuple[str, ...] = ()) -> None:
        """`calling` has the moves and the choices that it stands inside."""
        super().__init__(scope.known.out, scope, formula)
        self.calling = calling

    def recorded(self, translate: Callable[[], Value]) -> Value:
        """Notes the dice and the own numbers that it reads, for the formula or line being written."""
        value, known = translate(), self.scope.known
        source = known.formulas[self.out.formula]
        own = self.source_of(source.place, source.at, source.bounds)
        known.formulas[self.out.formula] = source._replace(
            readings=source.readings + own.readings, most_dice=min(source.most_dice, own.most_dice)
        )
        for number, cause in self.scope.own_numbers.items():
            refusal = self.formula.error(cause, _position_of(number.key, self.formula))
            known.lookups.append(Lookup(number, refusal.cause, source.place, source.at))
        self.scope.own_numbers.clear()
        return value

    def number(self) -> Value:
        return self.recorded(self.result)

    def anything(self, node: Node) -> Value:
        """Returns a number, a fighter or a word."""
        return super()._value(node)

    def _value(self, node: Node) -> Value:
        if (value := self.anything(node)).sort is not Sort.NUMBER:
            way_on = "Read one of its numbers, after a dot" if value.is_fighter else "Compare it with '='"
            held = self.scope.on_the_sheet(node.words[0]) if node.kind == "name" else None
            if isinstance(held, Word) and self.scope.is_a_stat(held):
                way_on = f"On the sheet, write 'me.{held}' in place of '{held}'"
            with self._at(node):
                raise InputError(f"this is a {value.sort.value}, and no number. {way_on}.")
        return value

    def statement(self) -> Value:
        """Writes a call that stands on a line of its own."""
        raise NotImplementedError

    def _name(self, node: Node) -> Value:
        name = node.words[0]
        if self.scope.known.rulebook.is_a_file and (address := self.scope.sheet_formula(name)):
            return self.worked_out(address)
        return super()._name(node)

    def worked_out(self, address: Address, are_changed: bool = False) -> Value:
        """Returns the number there. A formula is worked out with the sheet's owner as `me`."""
        known, formulas = self.scope.known, address.formulas_that(are_changed)
        if (key := f"me.{address.key}") in self.calling:
            raise InputError(f"'{address.path}' is worked out from itself.")

        def value_of(answer: Answer) -> Value:
            scope = Scope(known, {"me": address.who}, address.who, is_full=address.is_full)
            scope.hints = dict.fromkeys(("target", "other"), "A formula on a sheet sees only 'me'.")
            with known.writing(answer.formula.text, answer.place, answer.at):
                return type(self)(scope, answer.formula, self._inside(key)).number()

        alike, plain = (
            {one.formula: one for one in formulas if one},
            Value(NIL) if all(formulas) else address.read(),
        )
        return self._by_row(address.who, [one and alike[one.formula] for one in formulas], value_of, plain)

    def _by_row(
        self, me: Operand, by_row: Sequence[Kind | None], value_of: Callable[[Kind], Value], plain: Value
    ) -> Value:
        """A fighter whose row has no kind gets the `plain` value."""
        into, values, ends = self.out.new_registers(2), [plain], []
        for kind in self._for_each_kind(me, by_row):
            values.append(value := value_of(kind))
            ends.append(self.out.write(Operation.END_BRANCH, value.above, value.below, into=into))
        self.out.land([*ends, self.out.write(Operation.END_BRANCH, plain.above, plain.below, into=into)])
        below = ONE if all(value.below == ONE for value in values) else Operand(into + 1)
        return Value(Operand(into), below, all(value.is_test for value in values[1:]))

    def _dice(self, node: Node) -> Value:
        return self._with_sides(node, super()._dice)

    def _group(self, node: Node) -> Value:
        return self._with_sides(node, super()._group)

    def _call(self, node: Node) -> Value:
        is_a_chance = name_key(node.words[0]) == "chance" and len(node.parts) == 1
        return (
            self._for_each_value(node.parts[0], partial(super()._call, node))
            if is_a_chance
            else super()._call(node)
        )

    def _with_sides(self, node: Node, roll: Callable[[Node], Value]) -> Value:
        has_sides = "(" in node.words[-1][1:]
        return self._for_each_value(node.parts[-1].parts[0], partial(roll, node)) if has_sides else roll(node)

    def _for_each_value(self, fixed: Node, roll: Callable[[], Value]) -> Value:
        """A roll such as `d(me.hit_die)` needs a `fixed` number, so it is written for each sheet's."""
        name = fixed.words[0] if fixed.kind == "name" else ""
        if not isinstance(self.scope.on_the_sheet(name), int | Fraction):
            return roll()
        self.scope.known.game.fixed.add(name_key(name.rpartition(".")[2]))
        address = self.scope.address(name)
        if address.is_changed or address.formulas or address.weapon:
            return roll()

        def value_of(number: Any) -> Value:
            self.scope.names[name_key(name)] = constant(number)
            value = roll()
            del self.scope.names[name_key(name)]
            return value

        self.scope.known.names_read.add(name_key(name.rpartition(".")[2]))
        return self._by_row(address.who, address.written, value_of, Value(NIL))

    def _word(self, node: Node) -> Value:
        with self._at(node):
            if node.kind == "name" and self.scope.is_free(node.words[0]):
                return self.scope.word(node.words[0])
            if (value := self.anything(node)).sort is not Sort.WORD:
                raise InputError("a word must come here, such as 'fire' or 'me.weapon.type'.")
        return value

    def _is_a_word(self, node: Node, test: Node) -> bool:
        is_free = node.kind == "name" and self.scope.is_free(node.words[0])
        return (is_free and test.kind == "test" and self._has_word(test.parts)) or super()._is_a_word(
            node, test
        )

    def _has_word(self, parts: Sequence[Node]) -> bool:
        return any(self.scope.is_word(part.words[0]) for part in parts if part.kind == "name")

    def _fighter(self, node: Node) -> Operand:
        if node.kind == "name" and "." not in node.words[0] and self.scope.may_be_absent(node.words[0]):
            return self.scope.fighter(node.words[0])
        if not (value := self.anything(node)).is_fighter:
            with self._at(node):
                raise InputError("a fighter must come here, such as 'me' or 'target'.")
        return value.above

    def _test(self, node: Node) -> Value:
        if len(node.words) == 1 and node.words[0].lower().endswith("in"):
            word, listed = node.parts
            if listed.kind == "name" and isinstance(self.scope.on_the_sheet(listed.words[0]), Items):
                found = holds_word(self.scope, listed.words[0], self._word(word))
            elif (word.kind, listed.kind) == ("name", "name"):
                found = holds_choice(self.scope, listed.words[0], word.words[0])
            else:
                raise InputError("'in' looks for a word in a list, as in 'fire in target.resists'.")
            return found if node.words[0].lower() == "in" else self.out.deny(found)
        if node.words[0] not in ("=", "==", "!=") and self._has_word(node.parts):
            raise InputError("words have no order. Compare them with '=' or '!='.")
        return super()._test(node)

    def _compared(self, one: Node, other: Node) -> tuple[Value, Value]:
        names = [part.words[0] for part in (one, other) if part.kind == "name"]
        if self._has_word((one, other)):
            return Value(self._word(one).above), Value(self._word(other).above)
        if any(map(self.scope.is_fighter, names)) and not any(map(self.scope.choices_of, names)):
            return Value(self._fighter(one)), Value(self._fighter(other))
        values = super()._compared(one, other)
        for name in (name for name in names if name_key(name) in self.scope.rounded):
            if any(value.constant is not None and value.constant % 1 for value in values):
                raise InputError(
                    f"'{name}' was rounded down when it was named. Test the fraction itself here."
                )
        return values

    def _item(self, node: Node) -> Value:
        if not is_list(self.scope, node.words[0]):
            return super()._item(node)
        if node.parts:
            place = self._value(node.parts[0])
        else:  # a plain name in brackets looks like a label
            place = type(self)(self.scope, read_formula(node.words[1][1:-1]), self.calling).result()
        return item_of(self.scope, node.words[0], self.out.floor(place).above)

    def _inside(self, name: str) -> tuple[str, ...]:
        if name_key(name) in self.calling:
            raise InputError(f"'{name}' would call itself. Write 'repeat' or 'for' to do something again.")
        if len(self.calling) == limits.NESTING // 4:
            raise InputError(f"moves call each other deeper than the limit of {limits.NESTING // 4} levels.")
        return (*self.calling, name_key(name))

    def _for_each_kind(self, me: Operand, by_row: Sequence[Kind | None]) -> Iterator[Kind]:
        """What is written for each kind runs only for a fighter of a row that has it."""
        kinds = [kind for place, kind in enumerate(by_row) if kind and kind not in by_row[:place]]
        numbers = [kinds.index(kind) + 1 if kind else 0 for kind in by_row]
        own = self.scope.known.look_up(Where.SHEET, self.scope.known.columns.added(numbers), me)
        for number, kind in enumerate(kinds, 1):
            skip = self.out.write(
                Operation.JUMP_UNLESS, self.out.compute(Operation.EQUAL, own, known(number))
            )
            yield kind
            self.out.land([skip])


def _position_of(last_word: str, formula: Formula) -> int:
    nodes = [formula.tree]
    while nodes and not (nodes[0].words and name_key(nodes[0].words[0]).endswith(f".{last_word}")):
        nodes[:1] = nodes[0].parts
    return nodes[0].at if nodes else 0
