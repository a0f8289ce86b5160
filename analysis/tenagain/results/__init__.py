"""From tallies to values, intervals, tables and words."""
