"""Sizes past which input is refused, nearly all before any work starts."""

FILE_BYTES = 1 << 20
NESTING = 32
POOL_DICE = 100
HAND_DICE = 1000
"""A named roll keeps at most this many dice, with those that explosions add."""
FORMULA_LENGTH = 2000
FORMULA_RESULT = 1_000_000
SCRIPT_LINES = 500
SCRIPTS = 1000
TURN_WORK = 10_000
"""The actions, triggers, verbs and passes of loops in one turn. This one is found as the work runs."""
ACTIONS = 100
SHEET_KEYS = 200
COMBATANTS = 200
FIGHTS = 50
ROUNDS = 10_000
SWEEP_POINTS = 100_000
TRIALS = 10**10
EXACT_PATHS = 10**9
EXACT_WORK = 2 * 10**10
"""An exact fight may take this much work, in units of about a nanosecond.

These two are found by starting on the work.
"""
COMPARISONS = 10**7
STUDY_COMPARISONS = 10**6
WORKERS = 1024
WORKBOOK_BYTES = 8 << 20
CELLS = 200_000
OUTCOME = (1 << 24) - 1
"""This one too is found as the work runs. Above it, sums of squares could overflow."""
