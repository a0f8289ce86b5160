"""A ladder of plain weapons in one situation, and the price that it gives a real one."""

import math
from dataclasses import dataclass, field

from tenagain.engine.ruleset import Currency
from tenagain.engine.setup import Setup
from tenagain.files.errors import NOWHERE, InputError
from tenagain.files.tree import Map
from tenagain.results.estimate import TIE, Summary
from tenagain.scenario.paths import Change, Path
from tenagain.scenario.stage import Stage
from tenagain.studies.crossings import crossings

RUNGS_AT_A_TIME = 6


@dataclass(frozen=True)
class Price:
    value: float = math.nan
    low: float = math.nan
    high: float = math.nan
    note: str = ""


@dataclass
class Ladder:
    stage: Stage
    changes: list[Change]
    path: Path
    plain: Map
    currency: Currency
    goods: list[Summary] = field(default_factory=list)
    """The results that it has to price."""
    reach: int = 0
    """The highest printed bonus among them."""
    rungs: dict[int, Summary] = field(default_factory=dict)
    tried: set[int] = field(default_factory=set)

    def next_rungs(self, metric: str) -> dict[int, Setup]:
        """It grows at an end while a result lies beyond that end, and that end still moves."""
        wanted = range(max(0, self.reach) + RUNGS_AT_A_TIME) if not self.tried else self._extension()
        setups = {}
        for bonus in set(wanted) - self.tried:
            self.tried.add(bonus)
            if self.currency.least <= bonus <= self.currency.most:
                fields = self.plain.overlaid()
                fields.put(self.currency.field, bonus, NOWHERE)
                try:
                    setups[bonus] = self.stage.setup([*self.changes, Change(self.path, fields, NOWHERE)])
                except InputError:
                    continue  # past a limit, so the ladder ends here
        return {bonus: setups[bonus] for bonus in sorted(setups) if setups[bonus].metric(metric)}

    def _extension(self) -> list[int]:
        if not self.rungs:
            return []
        bonuses = sorted(self.rungs)
        wanted = []
        for end, other, step in ((bonuses[-1], bonuses[0], 1), (bonuses[0], bonuses[-1], -1)):
            value, low, high = self.rungs[end]
            rising = value > self.rungs[other][0]
            beyond = any(good[2] > low + TIE if rising else good[1] < high - TIE for good in self.goods)
            inner = self.rungs.get(end - step * (RUNGS_AT_A_TIME - 1), self.rungs[other])[0]
            if beyond and abs(inner - value) > TIE:
                wanted += [end + step * distance for distance in range(1, RUNGS_AT_A_TIME + 1)]
        return wanted

    def price(self, good: Summary) -> Price:
        """Between whole bonuses, the metric is taken to run straight."""
        if not self.rungs:
            return Price(note="no plain weapon has this metric, or fits these rules")
        bonuses = sorted(self.rungs)
        values, lows, highs = zip(*(self.rungs[bonus] for bonus in bonuses), strict=True)
        found = crossings(bonuses, values, good[0])
        if max(values) - min(values) <= TIE:
            return Price(note="a plain bonus does not change this metric here")
        if not found:
            return Price(note=f"{'above' if good[0] > values[0] else 'below'} what any plain bonus gives")
        if len(found) > 1:
            return Price(note="several plain bonuses give this same result")
        edges = [crossings(bonuses, highs, good[1]), crossings(bonuses, lows, good[2])]
        if not all(edges):
            return Price(note="too uncertain to price with this many trials")
        return Price(found[0], min(found + edges[0] + edges[1]), max(found + edges[0] + edges[1]))
