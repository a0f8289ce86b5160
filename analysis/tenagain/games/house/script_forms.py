"""Actions, conditions, triggers, moves, choices and team numbers, as people write them under `rules`."""

import re
from collections.abc import Callable, Iterable, Sequence
from functools import partial
from typing import Annotated, Any, NamedTuple

from pydantic import AfterValidator, create_model

from tenagain.common import limits
from tenagain.common.errors import NOWHERE, InputError, inside
from tenagain.common.names import name_key
from tenagain.common.prose import counted
from tenagain.common.values import Choice
from tenagain.engine.fight.turns import ACTIONS_A_TURN
from tenagain.engine.house.records import Ends, Event, Verb
from tenagain.files.forms import Entries, Form, keys_of
from tenagain.files.tree import Map
from tenagain.files.values import Flag, Whole, between
from tenagain.games.formulas.syntax import FormulaField
from tenagain.games.formulas.translation import FUNCTIONS
from tenagain.games.house.script_syntax import ScriptField, check_name

ACTIONS, CONDITIONS, TRIGGERS, MOVES, CHOICES, TEAM = (
    "actions", "conditions", "triggers", "moves", "choices", "team",
)  # fmt: skip
VERBS = tuple(verb.word for verb in Verb if verb != Verb.FINISH)
CHOOSE = "choose"


class Aim(Choice):
    """These are the members of a Group, in its order."""

    ENEMY, ALLY, FALLEN = range(3)


class ActionForm(Form):
    """A script alone is its `do`."""

    unweighed = ("cost",)

    do: ScriptField
    target: Aim | None = None
    needs: FormulaField | None = None
    when: FormulaField | None = None
    cost: Annotated[Whole, between(0, ACTIONS_A_TURN)] = 1

    @classmethod
    def spelt_out(cls, value: Any, catalog: Entries) -> Map:
        if value is None or isinstance(value, Map):
            return super().spelt_out(value, catalog)
        fields = Map()
        fields.put("do", value, NOWHERE)
        return fields

    @classmethod
    def unknown_key(cls, key: str) -> str:
        meant = {"if": "needs", "then": "do", "script": "do", "effect": "do"}.get(name_key(key))
        if name_key(key) in ("uses", "per"):
            return "an action has no 'uses'. Give its holder 'numbers: {kits: 2}', and test that in 'needs'."
        return f"unknown key '{key}'. Did you mean '{meant}'?" if meant else super().unknown_key(key)

    def __str__(self) -> str:
        whom = {None: "", Aim.ENEMY: " on an enemy", Aim.ALLY: " on an ally", Aim.FALLEN: " on a fallen ally"}
        told = f"It {self._price if self.cost else 'is a free action'}, and is used{whom[self.target]}"
        told += f" when {self.when}." if self.when else " whenever it can be."
        return f"{told} It needs {self.needs}." if self.needs else told

    @property
    def _price(self) -> str:
        return "takes the turn"


class GameActionForm(ActionForm):
    """A game file's turn may have several actions."""

    cost: Annotated[Whole, between(0, limits.ACTIONS)] = 1

    @property
    def _price(self) -> str:
        return f"costs {counted(self.cost, 'action')}"


class ConditionForm(Form):
    """A game adds the field `rules`."""

    skips_turn: Flag = False
    ends: Ends = Ends.END

    @classmethod
    def unknown_key(cls, key: str) -> str:
        if name_key(key) in ("duration", "rounds", "turns", "lasts"):
            return "a condition lasts as long as the script that gives it says, as in 'other.dazed = 2'."
        inner = keys_of(keys_of(cls)["rules"])
        if name_key(key) in map(name_key, (*inner, *(event.word for event in Event))):
            under = "rules" if name_key(key) in map(name_key, inner) else "rules: triggers"
            return f"a condition holds '{key}' under '{under}'."
        return super().unknown_key(key)

    def __str__(self) -> str:
        told = f"It counts down as its bearer's turns {self.ends.word}."
        told = "It lasts until a script ends it." if self.ends == Ends.NEVER else told
        return f"{told} The bearer takes no action." if self.skips_turn else told


class _Triggers(Form):
    noun = "trigger"

    @classmethod
    def unknown_key(cls, key: str) -> str:
        if name_key(key) in (name_key(event.word) for event in Event):
            return (
                f"only the built-in games have the trigger '{key}'. "
                "In a game file, have the attack's script call a move, as in 'target.react(me)'."
            )
        return super().unknown_key(key)


def _triggers_form(events: Iterable[Event]) -> Any:
    fields: dict[str, Any] = {event.word: (ScriptField | None, None) for event in events}
    return create_model("Triggers", __base__=_Triggers, **fields)


TriggersForm = _triggers_form(Event)
GameTriggersForm = _triggers_form(event for event in Event if event < Event.HITS)


class Signature(NamedTuple):
    """The key of a move, such as `lose(army, hits)`."""

    name: str
    parameters: tuple[str, ...]


def read_signature(key: str, verbs: Sequence[str] = ()) -> Signature:
    name, inner = re.fullmatch(r"(?s)(.*?)(?: ?\((.*)\))?", key.strip()).groups("")  # type: ignore[union-attr]
    parameters = tuple(part.strip() for part in inner.split(",")) if inner.strip() else ()
    check_name(name, "a move")
    if name_key(name) in map(name_key, (*FUNCTIONS, *verbs, CHOOSE)):
        raise InputError(f"'{name}' is built in already. Give the move another name.")
    for parameter in parameters:
        check_name(parameter, "what a move is given")
    if len({*map(name_key, ("me", *parameters))}) <= len(parameters):
        raise InputError("a move has each name once, and knows 'me' without being given it.")
    return Signature(name, parameters)


def _named(kind: Any, check: Callable[[str], Signature | None]) -> Any:
    def checked(entries: dict[str, Any]) -> dict[str, Any]:
        seen = set()
        for key in entries:
            with inside((key,)):
                signature = check(key)
                if (name := name_key(signature.name if signature else key)) in seen:
                    raise InputError("this name is repeated: case, spaces and hyphens do not count.")
            seen.add(name)
        return entries

    return Annotated[dict[str, kind | None], AfterValidator(checked)] | None, None


def _name_of(what: str) -> Callable[[str], None]:
    return lambda name: check_name(re.sub("[ -]", "_", name), what)


def section_fields(condition: type[ConditionForm] | None, is_a_file: bool) -> dict[str, Any]:
    """Returns the fields of a form of rules. Without a form for a `condition`, it is a condition's own."""
    action, triggers = (GameActionForm, GameTriggersForm) if is_a_file else (ActionForm, TriggersForm)
    fields = {ACTIONS: _named(action, _name_of("an action")), TRIGGERS: (triggers | None, None)}
    if condition is None:
        return fields
    shared = Annotated[Whole, between(-limits.FORMULA_RESULT, limits.FORMULA_RESULT)]
    return fields | {
        CONDITIONS: _named(condition, _name_of("a condition")),
        MOVES: _named(ScriptField, partial(read_signature, verbs=() if is_a_file else VERBS)),
        CHOICES: _named(FormulaField, _name_of("a choice")),
        TEAM: _named(shared, _name_of("a number")),
    }
