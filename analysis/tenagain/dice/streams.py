"""A random stream for each trial: SplitMix64, keyed by the seed and the trial's number.

No stream depends on another, so results are the same however trials are shared out, and any one
trial can be told again.
"""

from typing import Any

import numpy as np

from tenagain.dice.rule import rare_rule, rule
from tenagain.dice.tables import GUIDE_BITS

STEP = np.uint64(0x9E3779B97F4A7C15)
_PER_STEP = np.uint64(pow(int(STEP), -1, 1 << 64))
_STEPS = STEP * np.arange(1, 65, dtype=np.uint64)
MIXING = tuple(
    (np.uint64(shift), np.uint64(factor))
    for shift, factor in ((30, 0xBF58476D1CE4E5B9), (27, 0x94D049BB133111EB), (31, 1))
)
LOW_BITS = np.uint64(64 - GUIDE_BITS)
STREAM = np.dtype([("state", "u8"), ("shift", "u8")], align=True)
"""`shift` is the place of a quasi-random trial among the shifts of `sobol.py`."""


def key_of(seed: int | None) -> np.uint64:
    """Neighbouring seeds must not give overlapping trials, as `seed + trial` would."""
    return np.uint64(np.random.SeedSequence(seed).generate_state(1, np.uint64)[0])


def new_stream() -> Any:
    return np.zeros(1, STREAM)[0]


@rule
def mix(word: np.uint64) -> np.uint64:
    word = (word ^ (word >> MIXING[0][0])) * MIXING[0][1]
    word = (word ^ (word >> MIXING[1][0])) * MIXING[1][1]
    return word ^ (word >> MIXING[2][0])


@rule
def start_trial(stream: Any, key: np.uint64, trial: int) -> None:
    stream["state"] = mix(key + np.uint64(trial) * STEP)


@rule
def next_word(stream: Any) -> np.uint64:
    stream["state"] += STEP
    return mix(stream["state"])


@rule
def skip_to_multiple(stream: Any, stride: int) -> None:
    """A state is a count of steps. The `stride` is a power of two."""
    steps = stream["state"] * _PER_STEP
    stream["state"] = ((steps | np.uint64(stride - 1)) + np.uint64(1)) * STEP


def next_words(stream: Any) -> list[int]:
    """The next few at once, which is much quicker in plain Python."""
    states = stream["state"] + _STEPS
    stream["state"] = states[-1]
    return np.asarray(mix(states)).tolist()  # type: ignore[no-any-return]


@rare_rule
def search(word: np.uint64, guide: Any, rows: Any, hint: Any) -> Any:
    row = guide["first_row"] + (hint >> 1)
    while word > rows[np.uint64(row)]["upto"]:
        row += 1
    return rows[np.uint64(row)]["outcome"]


@rule
def outcome_of(word: np.uint64, guides: Any, rows: Any, table: int) -> Any:
    guide = guides[np.uint64(table)]
    hint = np.int64(guide["hints"][word >> LOW_BITS])
    return search(word, guide, rows, hint) if hint & 1 else hint >> 1


@rule
def draw_thriftily(top: np.uint64, stream: Any, guides: Any, rows: Any, table: int) -> Any:
    """The same draw from a word's `top` bits alone. The rest is drawn only where those leave it open."""
    guide = guides[np.uint64(table)]
    hint = np.int64(guide["hints"][top])
    if hint & 1:
        return search(top << LOW_BITS | next_word(stream) >> np.uint64(GUIDE_BITS), guide, rows, hint)
    return hint >> 1


@rule
def face_of(word: np.uint64, faces: int) -> Any:
    return 1 + np.int64((word >> np.uint64(11)) * np.uint64(faces) >> np.uint64(53))
