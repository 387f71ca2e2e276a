"""Words, sentences, numbers, dates, spelling and formulas, each read in one place."""
