"""Exact answers: of one turn, of a fight, of a day, and under perfect play."""
