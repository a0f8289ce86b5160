"""Formulas: text becomes a tree, the tree a short program, and a rule runs the program."""
