"""The metrics that a scenario names. Some are worked out only then."""

import re
from collections.abc import Iterator, Sequence
from typing import Any

from tenagain.common.names import spelling
from tenagain.common.values import as_typed
from tenagain.files.tree import Map
from tenagain.scenario.model import Options, PlacedItems
from tenagain.scenario.points import Points

_IN_A_PLACEHOLDER = re.compile(r"\{\s*([^{}]*?)\s*(?:\swhere\s[^{}]*)?\}")


def _each(value: Any) -> list[Any]:
    return value if isinstance(value, list) else [value]


def _under(holders: Any, key: str) -> Iterator[Any]:
    return (one.spelt_as([key]).get(key) for one in _each(holders) if isinstance(one, Map))


def _names(value: Any) -> Iterator[str]:
    return (name.strip() for one in _each(value) if isinstance(one, str) for name in one.split(","))


def metrics_named(layers: Sequence[Map], options: Options) -> Iterator[str]:
    """The scenario need not be sound yet."""
    yield from _names([name for name, _ in options.show])
    for layer in layers:
        yield from _names(layer.get("show"))
        yield from _IN_A_PLACEHOLDER.findall(as_typed(layer.get("answer", "")))
        for key, inner in (
            ("run", "distributions"),
            *((key, "metric") for key in ("claims", "studies", "plots")),
        ):
            for value in _under(layer.get(key), inner):
                yield from _names(value)


def shown_metrics(wanted: PlacedItems, points: Points, may_lack_some: bool) -> list[str]:
    """One part of several may lack a metric that a command asks for."""
    named = [(name, place) for value, place in wanted for name in _names(as_typed(value))]
    known = (one for one in named if not may_lack_some or spelling(one[0], points.metrics) in points.metrics)
    return [points.metric(name, place).name for name, place in known]
