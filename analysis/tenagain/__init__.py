"""Is this tabletop combat rule balanced? Start with `tenagain.run`."""

from importlib import import_module
from typing import TYPE_CHECKING, Any

if TYPE_CHECKING:
    from tenagain.api import Result, load, run
    from tenagain.files.errors import InputError, ScenarioWarning
    from tenagain.rulesets.starwars.arrays import roll_pools
    from tenagain.scenario.model import Scenario

__all__ = ["InputError", "Result", "Scenario", "ScenarioWarning", "load", "roll_pools", "run"]

# Numba and pandas each take about a second to import, so a name is imported on first use.
_HOMES = {
    "InputError": "files.errors",
    "Result": "api",
    "Scenario": "scenario.model",
    "ScenarioWarning": "files.errors",
    "load": "api",
    "roll_pools": "rulesets.starwars.arrays",
    "run": "api",
}


def __getattr__(name: str) -> Any:
    if name == "__version__":
        return import_module("importlib.metadata").version("tenagain")
    if name not in _HOMES:
        raise AttributeError(f"module 'tenagain' has no attribute {name!r}")
    return getattr(import_module(f"tenagain.{_HOMES[name]}"), name)


def __dir__() -> list[str]:
    return list(__all__)
