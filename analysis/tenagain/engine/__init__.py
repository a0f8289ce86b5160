"""Runs any trial, exactly or by sampling. It knows no game."""
