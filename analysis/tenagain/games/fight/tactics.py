"""Tactics as people write them: a fixed choice, or a formula that gives one."""

import re
from collections.abc import Mapping
from functools import cached_property
from typing import Annotated, Any, ClassVar

from pydantic import BeforeValidator, PrivateAttr, ValidationInfo, model_validator

from tenagain.common.errors import NOWHERE, InputError, Place, inside
from tenagain.common.names import spelling
from tenagain.common.values import Choice, as_typed
from tenagain.engine.fight.targets import TARGET, Targeting
from tenagain.files.forms import Form, fields_by_key
from tenagain.files.scalars import as_flag
from tenagain.files.tree import Map
from tenagain.files.values import Text, as_list
from tenagain.games.fight.options import TARGETS, Amount, Options, State
from tenagain.games.formulas.syntax import Formula, read_formula

_CHOOSES = re.compile(r"[( ]*if\b", re.IGNORECASE)
_CALCULATES = re.compile(
    r"[<>=≥≤≠*/(]|[^\W\d]\.[^\W\d]|\b(if|and|or|not|round|allies|enemies|distance)\b", re.IGNORECASE
)


def _as_test(value: Any) -> Any:
    """Returns None for what is no test. Under an unknown key, that is a misspelt tactic."""
    if isinstance(value, str):
        value = {"always": True, "never": False}.get(value.lower(), value)
    is_formula = isinstance(value, str) and (_CALCULATES.search(value) or value.endswith("%"))
    is_test = is_formula or as_flag(value) in (False, True)
    return value if is_test else None


def _names_and_way(target: Any) -> tuple[tuple[str, ...], Any]:
    """A fight checks the names, as only it knows who is there."""
    if not target or not isinstance(target, str | list):
        return (), target
    ways = [way.word for way in Targeting]
    *names, last = map(as_typed, target) if isinstance(target, list) else map(str.strip, target.split(","))
    for name in (name for name in names if spelling(name, ways) in ways):
        raise InputError(f"'{name}' picks among all who are left, so it must come last.")
    return (tuple(names), last) if spelling(last, ways) in ways else ((*names, last), Targeting.RANDOM)


class Tactics(Form):
    """A game adds a field for each member of its Choice of tactics. Under a formula, the field is plain."""

    noun = "tactic"
    has_own_keys = True
    numbered: ClassVar[type[Choice]]
    """That Choice."""
    menu: ClassVar[Mapping[str, Options]] = {"target": TARGETS}
    """Good play chooses among these options of each tactic."""
    cues: ClassVar[Mapping[str, Amount | State]] = {}
    """Good play builds its conditions from these parts of a fighter's state."""
    _formulas: dict[str, Formula] = PrivateAttr(default_factory=dict)
    _own: dict[str, tuple[Formula, Place]] = PrivateAttr(default_factory=dict)
    _named: tuple[str, ...] = PrivateAttr(())
    _place: Place = PrivateAttr(NOWHERE)

    target: Targeting = Targeting.RANDOM
    order: Annotated[tuple[Text, ...], BeforeValidator(as_list)] = ()

    @model_validator(mode="wrap")
    @classmethod
    def _read_formulas(cls, value: Any, handler: Any, info: ValidationInfo) -> Any:
        if not isinstance(value, Map):
            return handler(value)
        fixed, formulas = value.spelt_as(fields_by_key(cls)).overlaid(), {}
        for key, field in fields_by_key(cls).items():
            looks = _CHOOSES.match if isinstance(field.default, Choice | str) else _CALCULATES.search
            if isinstance(fixed.get(key), str) and looks(fixed[key]):
                try:
                    if key not in (tactic.word for tactic in cls.numbered):
                        raise InputError("this is settled before the fight, so it takes no formula.")
                    formulas[key], fixed[key] = read_formula(fixed[key]), field.default
                except InputError as error:
                    raise InputError(error.cause, at=(key,)) from None
        named: tuple[str, ...] = ()
        if "target" in fixed:
            with inside(("target",)):
                named, fixed["target"] = _names_and_way(fixed["target"])
        own = {}
        for key, test in fixed.without(*fields_by_key(cls)).items():
            if (test := _as_test(test)) is not None:
                with inside((key,)):
                    own[key] = read_formula(test), fixed.places[key]
        tactics = handler(fixed.without(*own))
        tactics._formulas, tactics._own, tactics._named, tactics._place = formulas, own, named, value.place
        return tactics

    @property
    def formulas(self) -> dict[str, Formula]:
        return self._formulas

    @cached_property  # every point of a sweep asks, and pydantic is slow to give a private attribute
    def own(self) -> dict[str, tuple[Formula, Place]]:
        """These tests are for a designer's own actions and choices. The house rules check their names."""
        return self._own

    @property
    def named(self) -> tuple[str, ...]:
        """It picks these combatants first, in this order. `target` then picks among the others."""
        return self._named

    @property
    def place(self) -> Place:
        return self._place

    def answers(self) -> list[Any]:
        """Returns a fighter's `tactics`, before any formulas are put in."""
        assert self.numbered(TARGET).word == "target"
        return [getattr(self, tactic.word) for tactic in self.numbered]
