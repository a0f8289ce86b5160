"""The keys of a scenario, each with the line that explains it in an editor and in a new file."""

OUTDATED = "answer_is_outdated"
NOT_ASKED = ("title", "description", "answer", OUTDATED, "featured", "run", "plots", "show")
"""A change to these leaves the question the same, so its written answer still fits."""
SHARED_KEYS = {
    "format": "The version of the file format. Leave it out, or write 1.",
    "title": "The question, as the report's heading.",
    "answer": "The conclusion in your words. A placeholder such as {even.nearest} takes a study's number.",
    OUTDATED: "With true, the answer is withheld. The app writes this when the question has changed.",
    "featured": "With true, the index of the reports lists it first.",
    "description": "Text for the report.",
    "ruleset": "Which game: a name, or a game file of your own.",
    "rulings": "Readings of unclear rules. 'tenagain rulings' lists them.",
    "rules": "House rules: numbers and formulas by name, or a file of them. 'tenagain rules' lists them.",
    "catalog": "Your own entries, or files that hold them. 'tenagain catalog' lists the built-in ones.",
    "run": "How to compute: seed, trials, method, or a precision such as 0.5%.",
}
QUESTION_KEYS = {
    "sweep": "Paths, each with a list, a range such as 2..12, or labelled values. Every combination is run.",
    "vary": "More axes, each with a name of your own, whose labelled values set several paths at once.",
    "skip": "Combinations to leave out.",
    "claims": "What to check: a metric 'of' some points is at_most, at_least or about a number, or others.",
    "studies": "Conclusions to draw, such as a break_even, a best_choice or a price.",
    "plots": "Charts for the report. Without them, one is chosen from the sweep's shape.",
    "show": "The metrics that the table leads with, such as [party.win, doc.damage_dealt].",
    "replay": "Rolls from a table, for 'tenagain trace' to tell.",
}
PARTS = "Several experiments on one report page, each under its name."
EXPERIMENT = (
    "The experiment. A character or a weapon is a catalog name, its fields, or {from: NAME, …changes}."
)
