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
NEARNESS = 0.45
VERBATIM = 0.2
WINDOW = 0.6
"""Times the score of the passage taken together with the two beside it."""
NAMED = {"card": 1.2, "term": 0.8, "heading": 0.5}
"""The query is the name of this card, of a term that is defined here, or of this heading."""
NAMES_A_TERM = 0.8
"""From this share of the query, the passage that defines a term is shown as that term."""
NUMBERED = 4.0
NUMBER_CITED = 0.25
"""A rule's number, as the whole query; and among other words."""

# Anticipated questions.
WHOLE_QUESTION = 1.2
WORD_BY_WORD = 0.6
BY_A_PERSON = 1.3
"""What a person's question is worth, beside a model's."""
MIN_OFFERED_SHARE = 0.65
"""How much of the query's weight a question must hold to be offered as a frequent one."""

# Two of the query's words, at most NEAR words apart in a sentence.
NEAR = 5
IN_ORDER = 1.0
REVERSED = 0.7
APART_IN_QUERY = 0.3

READ_CLOSELY = 16
"""How many of the best passages get the signals that need their words' positions."""

# The first hit takes in the passages beside it that have this share of its BM25F score, while they fit.
JOINS = 0.4
LONGEST_HIT = 800

# Ask.
BEARS_ON_A_QUESTION = 0.65
BEARS_ON_A_DISPUTE = 0.3
"""Of the best score: what a further passage needs to be quoted as governing."""
CLAIM_SERVED = 0.8
"""A claim gets its own best passage, unless a quoted one has this share of that one's score on it."""
OTHER_CLAIM = 0.3
"""What the other claims' words count for in choosing the deciding sentence."""
RELEVANT = 0.4
"""Minimum score of an exception from another section, as a share of the best."""
AMENDMENT_BEARS = 0.55
"""Minimum score of an amendment that speaks of the question, as a share of the best."""
# The status. Support is the best score, times the number of telling words to the LENGTH_POWER,
# less the share of them that are nouns which the game never prints.
LENGTH_POWER = 0.75
LEAST_KNOWN = 0.25
GAP = 0.55
"""Times the support, for each thing that a precise question asks for and its best passage lacks."""
NOT_FOUND = 0.56
FOUND = 1.5
FOUND_SCORE = 0.5
CLEAR_GAME = 0.75
"""A second game fits too if it has this share of the first one's support."""
