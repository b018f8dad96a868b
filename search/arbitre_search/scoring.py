"""Score the passages of one game: BM25F for all, then a close reading of the best."""

from dataclasses import dataclass, field

from arbitre_kb.index.game_index import key
from arbitre_search import weights
from arbitre_search.anticipated import QuestionMatches
from arbitre_search.matching import Matcher
from arbitre_search.reranking import Ranking

_LONGEST_NAME = 8
_BEFORE_A_NUMBER = {"regle", "section", "article", "art", "paragraphe", "chapitre", "point", "rule"}
_BEFORE_A_NUMBER |= {"la", "le"}


@dataclass(slots=True)
class Scores:
    """By passage. Scores are fractions of the query's whole weight, so they compare between games."""

    of: dict[int, float]
    bm25: dict[int, float] = field(default_factory=dict)
    """The part of it that comes from the passage's own words and headings."""
    terms: dict[int, tuple[str, str]] = field(default_factory=dict)
    """The id and name of the term that the query names, where the passage defines it."""
    rules: dict[int, str] = field(default_factory=dict)
    """The rule that the query gives the number of."""
    asked: QuestionMatches | None = None
    ranking: Ranking | None = None
    """For a question."""
    best_by_words: float | None = None
    """What `best` was, once closeness in meaning has been added to the scores."""
    is_confirmed: bool = False
    """The reranker of the `semantic` extra finds that one of the first passages answers."""

    def best(self) -> float:
        return max(self.of.values(), default=0.0) if self.best_by_words is None else self.best_by_words

    def ranked(self) -> list[int]:
        """Between equals, the earlier passage comes first."""
        return sorted(sorted(self.of), key=self.of.__getitem__, reverse=True)


def _bm25(matcher: Matcher) -> dict[int, float]:
    total: dict[int, float] = {}
    for concept, factor in zip(matcher.concepts, matcher.factors, strict=True):
        scale, so_far = factor / matcher.mass, total.get
        total |= {each: so_far(each, 0.0) + value * scale for each, value in concept.evidence.items()}
    return total


def _add_names(matcher: Matcher, scores: Scores) -> None:
    """A name counts by the square of its share of the query: fully if it is the whole query."""
    names, content = matcher.index.names, [each for each in matcher.query if each.weight]
    shares: dict[str, float] = {}
    for start in range(len(content)):
        run: list[int] = []
        weight = 0.0
        for concept in content[start : start + _LONGEST_NAME]:
            if concept.term is None:
                break
            run.append(concept.term)
            weight += concept.weight
            shares[key(run)] = min(1.0, weight / matcher.mass)
            if not names.starting_with(key(run) + " "):
                break
    best: dict[int, float] = {}
    for terms, share in shares.items():
        for kind, place, term, name in names.rows(terms):
            passage = int(place)
            best[passage] = max(best.get(passage, 0.0), weights.NAMED[kind] * share * share)
            if term and share > weights.NAMES_A_TERM:
                scores.terms.setdefault(passage, (term, name))
    for passage, bonus in best.items():
        scores.of[passage] = scores.of.get(passage, 0.0) + bonus


def _add_verbatim(matcher: Matcher, scores: Scores) -> None:
    phrase = [each.term for each in matcher.query if each.term is not None]
    if 1 < len(phrase) == len(matcher.query) <= _LONGEST_NAME:
        for passage in matcher.index.passages_with(phrase):
            scores.of[passage] = scores.of.get(passage, 0.0) + weights.VERBATIM


def _add_questions(matcher: Matcher, scores: Scores) -> None:
    """Keywords that the game prints are sought in its text alone."""
    asked = scores.asked = QuestionMatches(matcher, [concept.terms for concept in matcher.concepts])
    for concept, shares in zip(matcher.concepts, asked.word_by_word, strict=False):
        for passage, share in () if concept.evidence else shares.items():
            scores.of[passage] = scores.of.get(passage, 0.0) + weights.ASKED_KEYWORD * share


def _read_closely(matcher: Matcher, scores: Scores) -> None:
    """Add the exact forms, the nearness of the words, and each concept at its best in the window.

    The window is the passage and the two beside it, under the same heading.
    """
    index = matcher.index
    sections, starts, words = index.sections, index.stream_starts, index.word_stream
    concepts = [
        (each.evidence.get, each.exact, weights.WINDOW * factor, weights.EXACT_FORM * weight)
        for each, factor, weight in zip(matcher.concepts, matcher.factors, matcher.weights, strict=True)
    ]
    last = len(sections) - 1
    for passage in scores.ranked()[: weights.READ_CLOSELY]:
        section = sections[passage]
        before = passage - 1 if passage and sections[passage - 1] == section else passage
        after = passage + 1 if passage < last and sections[passage + 1] == section else passage
        printed = words[starts[passage] : starts[passage + 1]]
        bonus, held = 0.0, 0
        for evidence, exact, in_window, if_exact in concepts:
            own = evidence(passage, 0.0)
            bonus += in_window * max(evidence(before, 0.0), own, evidence(after, 0.0))
            if own:
                held += 1
                bonus += 0.0 if exact.isdisjoint(printed) else if_exact
        if held > 1:
            bonus += weights.NEARNESS * matcher.nearness(passage)
        scores.of[passage] += bonus / matcher.mass


def _add_numbers(matcher: Matcher, scores: Scores, allowed: set[int] | range) -> None:
    """A rule's number is the whole query, or has a dot in it. Its subrules follow it in order."""
    words = [each.word.folded for each in matcher.query]
    whole = ".".join([word for word in words if word not in _BEFORE_A_NUMBER])
    for number in dict.fromkeys([whole, *(word for word in words if "." in word)]):
        found = sorted(matcher.index.rule_numbers.rows(number), key=lambda row: int(row[0]))
        for rank, (first, last, rule) in enumerate(found):
            scores.rules.setdefault(int(first), rule)
            for step, passage in enumerate(range(int(first), int(last) + 1)):
                if passage in allowed:
                    own, worth = scores.of.get(passage, 0.0), 1 + 1 / (1 + rank + step)
                    alone = max(own, weights.NUMBERED * worth)
                    scores.of[passage] = alone if number == whole else own + weights.NUMBER_CITED * worth


def _rerank(matcher: Matcher, scores: Scores, ranking: Ranking) -> None:
    """The model's order, on the scale of keywords, so that scores still compare between games."""
    scores.ranking, scores.asked = ranking, ranking.features.asked
    if not ranking.candidates:
        return
    as_keywords = (
        scores.of.get(passage, 0.0)
        + (weights.WINDOW * own.own_words + weights.NEARNESS * own.nearness)
        / (ranking.features.scale * matcher.mass)
        + weights.SCALE_ASKED * own.asked_squared
        for passage, own in ranking.candidates.items()
    )
    top = max(*as_keywords, scores.best(), weights.MIN_SCALE)
    likeliest = max(ranking.probabilities.values())
    reranked = {
        each: top * (value / likeliest) ** weights.ODDS_POWER for each, value in ranking.probabilities.items()
    }
    below = min(reranked.values()) / (top + weights.MIN_SCALE)
    scores.of = {passage: value * below for passage, value in scores.of.items()} | reranked


def score(matcher: Matcher, allowed: set[int] | range, question: str | None, thorough: bool) -> Scores:
    """`question` is the query's text, unless that is keywords. `ask` is `thorough`."""
    bm25 = _bm25(matcher)
    scores = Scores(bm25.copy(), bm25)
    _add_names(matcher, scores)
    _add_verbatim(matcher, scores)
    if question is None:
        _add_questions(matcher, scores)
    if isinstance(allowed, range) and not allowed.start:
        # The usual case, and the few passages to leave out are the last ones.
        for passage in scores.of.keys() & range(allowed.stop, len(matcher.index.flags)):
            del scores.of[passage]
    else:
        scores.of = {passage: value for passage, value in scores.of.items() if passage in allowed}
    if question is None:
        _read_closely(matcher, scores)
    else:
        most = weights.RERANKED_IN_ASK
        count = most if thorough else min(most, weights.RERANKED_IN_SEARCH + len(matcher.concepts))
        _rerank(matcher, scores, Ranking(matcher, question, scores.of, allowed, count))
    _add_numbers(matcher, scores, allowed)
    return scores
