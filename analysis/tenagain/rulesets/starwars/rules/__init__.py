"""The rules, one topic a file. Each is written once, for every kind of dice.

Each file names its source, and a rule that comes from elsewhere names its own. "The article" is "Star Wars
podle STs (WoD)", by its Czech headings. "The core book" is the World of Darkness core book. "Ours" is a
reading of what neither settles, which the manual lists.
"""
