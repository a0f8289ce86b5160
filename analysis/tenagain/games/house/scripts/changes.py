"""Writing a change to a fighter's number, condition or state."""

from tenagain.common.errors import InputError
from tenagain.common.names import name_key, spelling
from tenagain.common.prose import listing
from tenagain.engine.formulas.machine import Fault, Operation
from tenagain.engine.house.reading import Where
from tenagain.games.formulas.assembly import NIL, Operand
from tenagain.games.house.addresses import Address
from tenagain.games.house.scope import Scope


def write_change(scope: Scope, name: str, operator: str, amount: Operand) -> None:
    known, out, address = scope.known, scope.known.out, scope.address(name)
    is_fixed = address.state is not None and address.state not in known.rulebook.changeable
    is_fixed |= address.is_on_the_sheet and not address.is_changeable
    if is_fixed or address.is_full or address.is_down:
        raise InputError(f"'{name}' cannot be changed. {_way_on(scope, name)}")
    known.names_read.add(name_key(name.rpartition(".")[2]))
    if operator != "=":
        operation = Operation.ADD if operator == "+=" else Operation.SUBTRACT
        amount = out.compute(operation, address.read().above, amount)
    amount = out.checked(amount)
    if condition := known.conditions.get(address.key):
        if condition.is_in(known.left_out):  # that is to learn whether it is ever given
            out.compute(Operation.WITHIN, out.compute(Operation.LARGER, amount), NIL, Fault.REACHED)
        number = [*known.conditions].index(address.key)
        known.look_up(Where.GIVE if operator == "=" else Where.ADD_TURNS, number, address.who, amount)
        return
    for where, which in address.places():
        how = {Where.STATE: Where.SET_STATE, Where.TEAM: Where.KEEP_FOR_TEAM}.get(where, Where.KEEP)
        known.look_up(how, which, address.who, amount)
        out.name_last(_start_of_its_line(address))
        if where == Where.KEPT and which in known.game.watched:
            first, last = known.game.changed, known.game.changed + 1
            out.write(Operation.SMALLER, Operand(first), address.who, into=first)
            out.write(Operation.LARGER, Operand(last), address.who, into=last)


def _start_of_its_line(address: Address) -> str:
    """A trace goes on with the fighter's name."""
    if address.is_shared:
        return f"'{address.path.partition('.')[2]}' of the side of"
    return f"'{address.path}' of the weapon of" if address.weapon else f"'{address.path}' of"


def _way_on(scope: Scope, name: str) -> str:
    holder, _, last = name.rpartition(".")
    if scope.known.rulebook.is_a_file:
        if name_key(last) == "down":
            return "The game's 'down' says who is down. Change a number that it reads."
        return "A script changes a sheet's numbers and switches, conditions and team numbers."
    states = [state.name.lower() for state in scope.known.rulebook.changeable]
    if (meant := spelling(f"{last}_left", states)) in states:
        return f"That is the sheet's number. Change '{holder}.{meant}'."
    if name_key(last) in map(name_key, (*scope.known.rulebook.of_health, "down")):
        return f"Write 'hurt({holder}, 3)' or 'heal({holder}, 3)'."
    return (
        f"A script changes {listing(['own numbers', 'conditions', 'team numbers', *states])}. "
        "For anything else, give a condition whose 'rules' change a step."
    )
