"""Forms: mappings with fixed keys, checked by pydantic, whose errors name a line and a cause."""

from collections.abc import Callable, Iterable, Mapping
from functools import cache
from typing import Any, ClassVar, Protocol, Self, TypeVar, Union, get_args, get_origin

from pydantic import BaseModel, ConfigDict, ValidationError, ValidationInfo, model_validator
from pydantic.fields import FieldInfo
from pydantic_core import ErrorDetails

from tenagain.common.errors import MOST_ERRORS, Doubt, Errors, InputError, Place, Steps, as_one
from tenagain.common.names import spelling, unknown
from tenagain.common.values import as_typed, expected
from tenagain.files.tree import Map, place_of

Kind = TypeVar("Kind", bound="Form")
Item = TypeVar("Item")

_TYPES = {
    "int_type": "a whole number",
    "bool_type": "true or false",
    "dict_type": "a mapping",
    "list_type": "a list",
    "tuple_type": "a list",
}


class Entries(Protocol):
    """Where catalog names are looked up."""

    def find(self, form: "type[Form]", name: str) -> Map: ...

    def has(self, form: "type[Form]", name: str) -> bool: ...


class Form(BaseModel):
    model_config = ConfigDict(extra="forbid", frozen=True, defer_build=True)

    noun: ClassVar[str] = "key"
    unweighed: ClassVar[tuple[str, ...]] = ()
    """Keys under which one more is a choice or a circumstance, and no stat."""
    has_own_keys: ClassVar[bool] = False
    """Whether it also takes keys that the user names."""

    @classmethod
    def read(cls, value: Any, place: Place, catalog: Entries | None = None, at: Steps = ()) -> Self:
        try:
            return cls.model_validate(value, context=catalog)
        except ValidationError as error:
            raise as_one(
                InputError(cause, place_of(value, steps, place), (*at, *steps))
                for details in error.errors(include_url=False)[: MOST_ERRORS + 1]
                for cause, steps in _explained(details)
            ) from None

    @classmethod
    def spelt_out(cls, value: Any, catalog: Entries) -> Map:
        """The fields that a value stands for. Forms with a shorthand extend this."""
        if value is None:
            return Map()
        if not isinstance(value, Map):
            raise InputError(expected("a mapping of keys to values", value))
        return value.spelt_as(keys_of(cls))

    @classmethod
    def laid_over(cls, base: Map, own: Map) -> Map:
        """Returns the fields of `base`, as `own` changes them."""
        return base.overlaid(own)

    def weighed(self) -> dict[str, Any]:
        """The stats in this form and those inside it, by path: whole numbers, and a game's formulas."""
        stats: dict[str, Any] = {}
        for name, field in type(self).model_fields.items():
            key, value = field.alias or name, getattr(self, name)
            if key in self.unweighed:
                continue
            if isinstance(value, Form):
                stats |= {f"{key}.{path}": inner for path, inner in value.weighed().items()}
            elif isinstance(value, int) and bounds_of(type(self), key):
                stats[key] = int(value)
        return stats

    @model_validator(mode="before")
    @classmethod
    def _known_keys(cls, value: Any, info: ValidationInfo) -> Any:
        fields = cls.spelt_out(value, info.context)  # type: ignore[arg-type]
        known = keys_of(cls)
        if not (strangers := [key for key in fields if key not in known]):
            return fields
        errors = [
            InputError(key) if isinstance(key, Doubt) else InputError(cls.unknown_key(key), at=(key,))
            for key in strangers[: MOST_ERRORS + 1]
        ]
        try:
            cls.model_validate(fields.only(known), context=info.context)
        except ValidationError as error:  # what is missing or unfitting may follow from a misspelt key
            of_values = (one for one in error.errors() if one["loc"] and one["type"] != "missing")
            errors += [InputError(cause, at=steps) for one in of_values for cause, steps in _explained(one)]
        raise as_one(errors)

    @classmethod
    def unknown_key(cls, key: str) -> str:
        return unknown(cls.noun, key, keys_of(cls))


@cache
def fields_by_key(form: type[Form]) -> dict[str, FieldInfo]:
    return {field.alias or name: field for name, field in form.model_fields.items()}


@cache
def keys_of(form: type[Form]) -> dict[str, Any]:
    """Each key as it is written, with the type under it: a form, a dict of types, or None."""
    return {key: _inner(field.annotation) for key, field in fields_by_key(form).items()}


@cache
def bounds_of(form: type[Form], key: str) -> range:
    """The values of a whole-number field. Empty for any other."""
    field = fields_by_key(form)[key]
    optional = get_args(field.annotation) if get_origin(field.annotation) is Union else ()
    marks = [*field.metadata, *(mark for one in optional for mark in getattr(one, "__metadata__", ()))]
    marks += [inner for mark in marks for inner in getattr(mark, "metadata", ())]
    least, most = ([getattr(mark, end) for mark in marks if hasattr(mark, end)] for end in ("ge", "le"))
    return range(least[0], most[0] + 1) if least and most else range(0)


def entries_listed(form: Any, key: str) -> Any:
    """The form of the items of a field that is a list of forms. None for any other."""
    field = fields_by_key(form).get(key) if isinstance(form, type) else None
    return _inner(get_args(field.annotation)[0]) if field and get_origin(field.annotation) is tuple else None


def _inner(annotation: Any) -> Any:
    if get_origin(annotation) is dict:
        return {"*": _inner(get_args(annotation)[1])}
    if get_origin(annotation) is None:
        return annotation if isinstance(annotation, type) and issubclass(annotation, Form) else None
    if get_origin(annotation) in (list, tuple):
        return None
    return next(filter(None, map(_inner, get_args(annotation))), None)


def _explained(error: ErrorDetails) -> list[tuple[str, Steps]]:
    if isinstance(inner := error.get("ctx", {}).get("error"), InputError):
        return [(one.cause, (*error["loc"], *one.at)) for one in inner.errors]
    return [_in_words(error)]


def _in_words(error: ErrorDetails) -> tuple[str, Steps]:
    kind, steps, details = error["type"], error["loc"], error.get("ctx", {})
    if kind == "missing":
        return f"the key '{steps[-1]}' is missing.", steps[:-1]
    if kind == "greater_than_equal":
        return f"{error['input']:,} is too low: the least is {details['ge']:,}.", steps
    if kind == "less_than_equal":
        return f"{error['input']:,} is past the limit of {details['le']:,}.", steps
    if kind in _TYPES:
        return expected(_TYPES[kind], error["input"]), steps
    return f"{error['msg']}.", steps


def read_kind(
    forms: Mapping[str, type[Kind]], what: str, value: Any, place: Place, at: Steps
) -> tuple[str, Kind, Map]:
    """Reads `{kind: …}` with the form of that kind. Also returns it with its keys spelt properly."""
    written = value.spelt_as(("kind",)) if isinstance(value, Map) else Map()
    if "kind" not in written:
        raise InputError(expected(f"a {what} such as {{kind: {next(iter(forms))}}}", value), place, at)
    if (kind := spelling(as_typed(written["kind"]), forms)) not in forms:
        raise InputError(unknown(f"kind of {what}", kind, forms), written.places["kind"], at)
    return kind, forms[kind].read(written, place, at=at), written.spelt_as(keys_of(forms[kind]))


def read_each(items: Iterable[tuple[Any, Place]], key: str, read: Callable[..., Item]) -> list[Item]:
    """The items of the list under `key`. The errors of all are raised as one."""
    found = []
    with Errors() as errors:
        for number, (written, place) in enumerate(items):
            with errors.gathered():
                found.append(read(written, place, at=(key, number)))
    return found
