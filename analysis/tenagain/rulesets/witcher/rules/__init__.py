"""The rules, one topic a file. Each is written once, for every kind of dice.

Each file names its source, and a rule that comes from elsewhere names its own. "The article" is "Emberek és
Szörnyek II. - Harcrendszer", which has no headings, so it is cited by topic. "The book" is the game's core
book. "Ours" is a reading of what neither settles, which the manual lists.
"""
