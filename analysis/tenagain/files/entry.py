"""The form of a catalog entry."""

from typing import Any, ClassVar, TypeGuard

from tenagain.common.errors import InputError
from tenagain.common.values import as_typed, expected
from tenagain.files.book_tables import BookColumns
from tenagain.files.forms import Entries, Form, keys_of
from tenagain.files.tree import Map
from tenagain.files.values import Text


class Entry(Form):
    """Something that can be written as a catalog name, as its fields, or as `{from: name, …changes}`."""

    section: ClassVar[str]
    called: ClassVar[str]
    assumed: ClassVar[dict[str, str]] = {}
    """Choices that a table should make. Each has the end of "Such weapons …", with {} for the column."""
    merged: ClassVar[tuple[str, ...]] = ()
    """Mappings of free names that `from` changes name by name."""

    derived: ClassVar[tuple[str, ...]] = ()
    """These numbers of a character follow from its stats, unless the sheet gives them."""

    book_columns: ClassVar[BookColumns] = BookColumns()

    name: Text = ""
    source: Text = ""

    @classmethod
    def spelt_out(cls, value: Any, catalog: Entries) -> Map:
        if isinstance(value, str):
            return catalog.find(cls, value)
        if value is not None and not isinstance(value, Map):
            raise InputError(expected(f"the name of a catalog {cls.called}, or its fields", value))
        own = super().spelt_out(value, catalog).spelt_as(("from",))
        if "from" not in own:
            return own
        try:
            if own["from"] is None or isinstance(own["from"], dict | list):
                raise InputError(expected(f"the name of a catalog {cls.called}", own["from"]))
            base = catalog.find(cls, as_typed(own["from"]))
        except InputError as error:
            raise InputError(error.cause, error.place, ("from",)) from None
        fields = base.overlaid(own.without("from"))
        for key, inner in keys_of(cls).items():
            # A part of the entry itself, such as its tactics, is changed key by key.
            is_part = isinstance(inner, type) and not issubclass(inner, Entry)
            if is_part and isinstance(base.get(key), Map) and isinstance(own.get(key), Map):
                fields[key] = inner.laid_over(*(inner.spelt_out(one[key], catalog) for one in (base, own)))
        for key in cls.merged:
            if isinstance(base.get(key), Map) and isinstance(own.get(key), Map):
                fields[key] = base[key].spelt_as(own[key]).overlaid(own[key])
        return fields


def is_entry(kind: Any) -> TypeGuard[type[Entry]]:
    """Whether a field of this kind takes a catalog entry."""
    return isinstance(kind, type) and issubclass(kind, Entry)
