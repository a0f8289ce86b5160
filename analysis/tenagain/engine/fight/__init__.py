"""The round loop that every game's fights share: initiative, turns, targets, the end, and tallies."""
