"""House rules: numbers that replace the book's, and formulas at the steps where a rule works things out."""
