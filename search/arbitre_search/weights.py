"""Every number that ranking and `ask` depend on. Those of the index itself are in `index.building`."""

# What a query's word is worth, beside an ordinary one.
RARITY_POWER = 0.6
"""Flattens BM25's rarity: a question's rarest word is often incidental."""
LIGHT_WORD = 0.4
NUMBER = 0.6
TITLE_WORD = 0.3
"""A word of the game's own name."""
REPEATED = 0.25
"""Added each time that the query says a word again."""

# What a match is worth, beside one on the word itself.
OTHER_ACCENTS = 0.5
ALIAS = 0.9
SYNONYM = 0.45
ONLY_SYNONYM = 0.8
"""A synonym of a word that the game never prints."""
KIN = 0.4
"""A word that differs only by its last letters, or by « re- »."""
TYPO = 0.8
COMPLETION = 0.85

# Added to a passage's BM25F score, which runs from 0 to 1.
EXACT_FORM = 0.08
NEARNESS = 0.35
VERBATIM = 0.2
WINDOW = 0.6
"""Times the score of the passage taken together with the two beside it."""
NAMED = {"card": 1.2, "term": 0.8, "heading": 0.5}
"""The query is the name of this card, of a term that is defined here, or of this heading."""
NUMBERED = 4.0

# Two of the query's words, at most NEAR words apart in a sentence.
NEAR = 5
IN_ORDER = 1.0
REVERSED = 0.7
APART_IN_QUERY = 0.3

READ_CLOSELY = 24
"""How many of the best passages get the signals that need their words' positions."""

# The first hit takes in the passages beside it that have this share of its BM25F score, while they fit.
JOINS = 0.4
LONGEST_HIT = 800

# Ask.
ALSO_GOVERNS = 0.7
"""Of the best score: what a further passage needs to be quoted as governing."""
RELEVANT = 0.4
"""Of the best score: what an exception or a FAQ entry needs."""
LONGEST_RULING = 2800
"""Characters of governing passages."""
FOUND = 0.6
NOT_FOUND = 0.3
CLEAR_GAME = 0.85
"""A second game fits too if its best passage has this share of the first one's score."""
