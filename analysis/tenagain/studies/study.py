"""What every study shares: it is checked before anything runs, and gives a Finding."""

from abc import abstractmethod
from dataclasses import dataclass
from typing import Protocol

import pandas as pd

from tenagain.files.forms import Form
from tenagain.files.tree import Map
from tenagain.files.values import Text
from tenagain.results.answers import Answers
from tenagain.results.grid import Grid
from tenagain.runner import Runner
from tenagain.scenario.model import Part


@dataclass(frozen=True, eq=False)
class Finding:
    """A study's answer: a `title`, a computed `sentence` and a `table`."""

    kind: str
    title: str
    sentence: str
    table: pd.DataFrame
    grid: Grid


class Plan(Protocol):
    def run(self, answers: Answers, runner: Runner) -> Finding: ...


class Study(Form):
    kind: Text
    title: Text = ""

    @abstractmethod
    def plan(self, written: Map, part: Part) -> Plan | None:
        """Raises InputError if the study does not fit. None means that pinning has left it no points."""
