"""Random and exhaustive dice. Numba compiles their methods, and exhaustive dice also run as they are."""

from typing import Any, NamedTuple

from tenagain.dice.paths import band_along_path, draw_along_path, face_along_path
from tenagain.dice.streams import draw_at_random, face_at_random


class RandomDice(NamedTuple):
    stream: Any
    guide: Any
    rows: Any

    def draw(self, table: int) -> Any:
        return draw_at_random(self.stream, self.guide, self.rows, table)

    def draw_compared(self, table: int, cuts: Any, apart: tuple[int, int]) -> Any:
        return draw_at_random(self.stream, self.guide, self.rows, table)

    def roll_die(self, faces: int) -> Any:
        return face_at_random(self.stream, faces)


class ExhaustiveDice(NamedTuple):
    path: Any
    guide: Any
    rows: Any

    def draw(self, table: int) -> int:
        return int(draw_along_path(self.path, self.guide, self.rows, table))

    def draw_compared(self, table: int, cuts: Any, apart: tuple[int, int]) -> int:
        return int(band_along_path(self.path, self.guide, self.rows, table, cuts, apart))

    def roll_die(self, faces: int) -> int:
        return int(face_along_path(self.path, faces))

    def ask(self, question: str, default: Any, *context: Any) -> Any:
        return default

    def note(self, text: str, *details: object) -> None:
        """Nobody reads the paths."""
