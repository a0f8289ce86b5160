"""Conclusions drawn from results, for any ruleset."""
