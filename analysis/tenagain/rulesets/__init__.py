"""The games. Each is one folder, found through the entry point group `tenagain.rulesets`."""

from functools import cache
from importlib.metadata import EntryPoint, entry_points

from tenagain.engine.ruleset import Ruleset
from tenagain.files.errors import InputError
from tenagain.files.words import name_key, unknown

DEFAULT = "starwars"


@cache
def _installed() -> dict[str, EntryPoint]:
    return {name_key(point.name): point for point in entry_points(group="tenagain.rulesets")}


def ruleset_names() -> list[str]:
    return sorted(point.name for point in _installed().values())


def find_ruleset(name: str) -> Ruleset:
    if name_key(name) not in _installed():
        raise InputError(unknown("ruleset", name, ruleset_names()))
    ruleset: Ruleset = _installed()[name_key(name)].load()
    return ruleset
