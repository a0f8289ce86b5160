"""The way from the text of a script to the program that the engine runs."""
