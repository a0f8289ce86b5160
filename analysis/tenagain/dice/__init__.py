"""Distributions as tables, and the three kinds of dice that a rule can be given."""
