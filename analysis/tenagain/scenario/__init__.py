"""A validated Scenario: its parts, sweeps, selections and claims."""
