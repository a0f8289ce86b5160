"""Reading a list in a formula: an item of a list of numbers, or whether a list of words has a word."""

from tenagain.common.errors import InputError
from tenagain.common.names import name_key, spelling
from tenagain.common.prose import listing
from tenagain.engine.formulas.machine import Fault, Operation
from tenagain.engine.house.reading import Where
from tenagain.engine.house.records import NOBODY
from tenagain.games.formulas.assembly import Operand, Value, known
from tenagain.games.house.addresses import Address
from tenagain.games.house.names import Items, Word
from tenagain.games.house.scope import Scope


def is_list(scope: Scope, name: str) -> bool:
    numbers = scope.known.numbers
    return isinstance(numbers.get(spelling(name, numbers)) or scope.on_the_sheet(name), list | Items)


def item_of(scope: Scope, name: str, place: Operand) -> Value:
    """Items count from 1."""
    if "." in name:
        return _item_on_the_sheet(scope, name, place)
    items = scope.known.numbers[spelling(name, scope.known.numbers)]
    if place.is_known and not 1 <= place.plus <= len(items):
        raise InputError(f"'{name}' has the items 1 to {len(items)}, and no item {place.plus}.")
    index = _checked_index(scope, place, known(len(items) - 1))
    return Value(scope.known.look_up(Where.ITEM, scope.known.columns.added(items), index))


def _checked_index(scope: Scope, place: Operand, last: Operand) -> Operand:
    return scope.known.out.compute(Operation.WITHIN, place._replace(plus=place.plus - 1), last, Fault.INDEX)


def _address_of(scope: Scope, name: str) -> Address:
    scope.known.names_read.add(name_key(name.rpartition(".")[2]))
    return scope.located(name)


def _lists_at(scope: Scope, name: str, kind: type, noun: str) -> Address:
    address = _address_of(scope, name)
    for row, items in zip(address.rows, address.written, strict=True):
        if not all(isinstance(item, kind) for item in items):
            raise InputError(f"on {row.title}, '{address.path}' is no list of {noun}.")
    return address


def _item_on_the_sheet(scope: Scope, name: str, place: Operand) -> Value:
    address, added, out = _lists_at(scope, name, int, "numbers"), scope.known.columns.added, scope.known.out
    start = address.in_column(added([*map(added, address.written)]))
    index = _checked_index(scope, place, address.in_column(added([len(one) - 1 for one in address.written])))
    item = scope.known.look_up(Where.ITEM, 0, out.compute(Operation.ADD, start, index))
    return Value(out.times(item, out.compute(Operation.LESS, known(NOBODY), address.who)))


def holds_word(scope: Scope, name: str, word: Value) -> Value:
    """Returns whether a list of a game file's sheet has the word."""
    address, columns, out = _lists_at(scope, name, Word, "words"), scope.known.columns, scope.known.out
    held = [{*map(columns.word, items)} for items in address.written]
    if word.above.is_known:
        return Value(
            address.in_column(columns.added([int(word.above.plus in own) for own in held])), is_test=True
        )
    every = range(len(columns.words) + 2)  # the last stands for any word that is met later
    nobodys, *starts = (columns.added([int(one in own) for one in every]) for own in (set(), *held))
    start = address.in_column(columns.added([one - nobodys for one in starts]))
    place = out.compute(Operation.ADD, start, out.compute(Operation.SMALLER, word.above, known(every[-1])))
    return Value(scope.known.look_up(Where.ITEM, nobodys, place), is_test=True)


def holds_choice(scope: Scope, name: str, word: str) -> Value:
    """Returns whether a list of a built-in game's sheet has the word, which must be one of its choices."""
    address, row = _address_of(scope, name) if "." in name else None, scope.known.columns.fighters[0]
    if not address or name_key(address.path) not in address.rows[0].lists:
        paths = (*row.lists, *(path for path, value in row.facts.items() if isinstance(value, Items)))
        lists = [f"target.{path}" for path in paths]
        choose = f"Choose from {listing(lists, 'or')}." if lists else "This game's sheets have none."
        raise InputError(f"'{name}' is no list of words. {choose}")
    flags = [int(row.lists[name_key(address.path)].has(word)) for row in address.rows]
    return Value(address.in_column(scope.known.columns.added(flags)), is_test=True)
