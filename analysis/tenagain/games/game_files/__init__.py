"""A game that is written as a file: house rules over a game that has no rules of its own."""
