"""Searches: racing candidates on shared streams, and dropping those that are surely worse."""
