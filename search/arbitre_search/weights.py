"""Every number that ranking and `ask` depend on, save the fitted ones of `reranking/fitted.json`.

Those of the index itself are in `index.building`.
"""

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
VARIANT = 0.4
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
ASKED_KEYWORD = 0.4
"""For keywords: a word that only a passage's questions use, beside one that it prints."""
ASKED_EMPHASIS_POWER = 0.5
"""A word of asking, such as « combien », says more between two questions than in a rule."""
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

# A question's clues.
SENTENCES_A_PASSAGE = 2.0
SPREAD_SMOOTHING = 1.5
WORTH_POWER = 0.85
USUAL_NECESSITY = 0.7
"""For a word that the learned table lacks: it is then most often one of the game's own."""
SCENE = 0.85
"""A word that stands only before the clause that asks."""
LACKED = 1.4
"""A word after « sans », « aucun » or « pas de »: the dispute is about what is missing."""
COMMON_WORD = 0.7
RELATED = 0.8
RELATED_TO_A_PAIR = 0.5
MIN_RELATED = 0.2
"""A related word that would be worth less is not sought: it is in too many passages."""
ASKED_RELATED = 3.0
MAX_ASKED_RELATED = 0.6
"""In an anticipated question, a related word is worth ASKED_RELATED times its probability, up to this."""

RERANKED_IN_ASK = 24
RERANKED_IN_SEARCH = 4
"""Passages, plus one for each word that weighs, up to as many as in `ask`. A search runs at every key."""
ASKED_AT_FIRST = 15.0
"""What the closest anticipated question counts for in choosing the passages to rerank."""
SCALE_ASKED = 0.8
MIN_SCALE = 0.05
"""The best passage scores about as it would for keywords, plus that much of its `asked_squared`."""
ODDS_POWER = 0.15
"""The others' scores are to that as their odds are, to this power."""

# A hit takes in the passages beside it, while they fit, that have this share of its BM25F score;
# for a question, of its probability.
JOINS = 0.4
JOINS_A_QUESTION = 0.05
LONGEST_HIT = 800

# Ask.
BEARS_ON_A_QUESTION = 0.65
BEARS_ON_A_DISPUTE = 0.3
"""Of the best score: what a further passage needs to be quoted as governing."""
CLAIM_SERVED = 0.8
"""A claim gets its own best passage, unless a quoted one has this share of that one's score on it."""
RELEVANT = 0.4
"""Minimum score of an exception from another section, as a share of the best."""
AMENDMENT_BEARS = 0.55
"""Minimum score of an amendment that speaks of the question, as a share of the best."""
# A game's support is its best score, times the number of content words to the LENGTH_POWER,
# less the share of them that are nouns which it never uses. Keywords get their status from it.
LENGTH_POWER = 0.75
LEAST_KNOWN = 0.25
KEYWORDS_NOT_FOUND = 0.56
KEYWORDS_FOUND = 2.0
MIN_VOUCHING_COSINE = 0.7
"""An anticipated question this close to the player's is the same question."""
MIN_FOREIGN_SHARE = 0.5
"""A question is off the topic if this share of its content words are nouns that the game never uses."""
CLEAR_GAME = 0.75
"""A second game fits too if it has this share of the first one's support."""
