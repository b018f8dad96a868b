"""Every number that ranking and `ask` depend on. Those of the index itself are in `index.building`."""

# What a query's word is worth, beside an ordinary one.
LIGHT_WORD = 0.25
NUMBER = 0.6
TITLE_WORD = 0.3
"""A word of the game's own name."""
REPEATED = 0.25
"""Added each time that the query says a word again."""

# What a match is worth, beside one on the word itself.
OTHER_ACCENTS = 0.5
ALIAS = 0.9
SYNONYM = 0.5
ONLY_SYNONYM = 0.8
"""A synonym of a word that the game never prints."""
TYPO = 0.8
COMPLETION = 0.85

# Added to a passage's BM25F score, which runs from 0 to 1.
EXACT_FORM = 0.08
SAME_SENTENCE = 0.3
NEARNESS = 0.35
VERBATIM = 0.2
NEIGHBOURS = 0.15
NAMED = {"card": 1.0, "term": 0.6, "heading": 0.4}
"""The query is the name of this card, of a term that is defined here, or of this heading."""
NUMBERED = 3.0

# Two of the query's words, at most NEAR words apart in a sentence.
NEAR = 5
IN_ORDER = 1.0
REVERSED = 0.7
APART_IN_QUERY = 0.3

READ_CLOSELY = 24
"""How many of the best passages get the signals that need their words' positions."""

# A hit takes in the passage beside it when that one scores nearly as well and both fit on a screen.
JOINS = 0.6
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
