"""The rules, one topic a file. Each is written once, for every kind of dice."""
