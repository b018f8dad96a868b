"""Rebuild the learned data: the table of related words, and the weights of the ranking and of the status.

    pip install numpy
    python bench/training/fit.py [--shared ../shared] [--work FOLDER]

An invented book is searched with a table learned from the others. The scores printed are cross-validated:
each book's come from weights fitted without it. Raise `arbitre_kb.index.VERSION` if the table changes.
"""

import argparse
import json
import tempfile
from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from pathlib import Path

import examples
import numpy
import table
from regression import Array, Choices, logistic

from arbitre_kb.analysis.wordlists import data_path
from arbitre_kb.index import related
from arbitre_kb.index.game_index import CUES
from arbitre_search.ask.status import Signals, is_off_topic, may_be_sure, signals
from arbitre_search.reranking import Ranking, model
from arbitre_search.reranking.features import PassageFeatures, SentenceFeatures

FOLDS = 3
MOST_OF_A_SET = {"second writer": 700, "bundled questions": 400}
"""Answerable questions, for the weights. The table learns from them all."""
INVENTED = ("invented", "second writer")
ANTICIPATED_THEMSELVES = ("second writer", "bundled questions")
SET_WEIGHTS = {"invented": 0.1, "real books": 1.0, "queries.jsonl": 1.5, "handball.jsonl, odd lines": 0.6}
SET_WEIGHTS |= dict.fromkeys(ANTICIPATED_THEMSELVES, 0.4)
"""By question."""
UNANSWERABLE_SHARE = 0.25
RANKING_PENALTY = 0.003
STATUS_PENALTY = 0.001
THRESHOLDS = {"found": [0.66, 0.66], "not_found": [0.42, 0.5]}
"""The probabilities from which each status is given: without anticipated questions, and with them."""
TYPED_CUES = ("how_much: quantity", "how_much: condition", "may: modal", "may: negation", "may: condition")
TYPED_CUES += ("when: time", "what_if: condition", "without: requirement", "without: negation")
NAMES = [*PassageFeatures._fields, *SentenceFeatures._fields, *CUES, *TYPED_CUES]
TABLE_HEADER = """\
# From players' words to rulebooks' terms. bench/training/fit.py learns it from model-written books.
# A word and its other forms; its term and necessity; other terms and their probabilities. In hundredths.
"""


@dataclass(frozen=True)
class Example:
    set: str
    book: examples.Book
    fold: int
    anticipated: bool
    question: str
    deciding: set[tuple[int, int]]
    """Passages, and ranks of sentences. Empty if the book is silent."""


def learn_tables(data: examples.Examples, folds: dict[str, int]) -> dict[int | None, list[related.Row]]:
    """By the fold that it has not seen. The whole one is written."""
    pairs, printed = [], {}
    for game in sorted({case["game"] for case in data.sets["invented"]}):
        book = examples.Book(replace(data.games[game], questions=[]), [])
        pairs += book.pairs([case for name in INVENTED for case in data.sets[name] if case["game"] == game])
        printed[game] = book.terms()
    lines = {
        fold: table.learn([pair for pair in pairs if folds[pair.book] != fold], printed)
        for fold in (*range(FOLDS), None)
    }
    data_path("related_words").write_text(TABLE_HEADER + "\n".join(lines[None]) + "\n", encoding="utf-8")
    print(f"{len(lines[None])} words and pairs of words, from {len(pairs)} questions on {len(printed)} books")
    return {fold: related.parse(each) for fold, each in lines.items()}


def labelled(data: examples.Examples) -> Iterator[Example]:
    folds = {game: place % FOLDS for place, game in enumerate(sorted(data.games))}
    tables = learn_tables(data, folds)
    for name, cases in data.sets.items():
        for anticipated in (False,) if name in ANTICIPATED_THEMSELVES else (False, True):
            own = [case for case in cases if data.games[case["game"]].questions or not anticipated]
            answerable = [case for case in own if case["kind"] == "question"]
            kept = answerable[:: max(round(len(answerable) / MOST_OF_A_SET.get(name, len(cases))), 1)]
            kept += [case for case in own if case["kind"] == "unanswerable"]
            for game in sorted({case["game"] for case in kept}):
                content = data.games[game] if anticipated else replace(data.games[game], questions=[])
                book = examples.Book(content, tables[folds[game] if name in INVENTED else None])
                for case in (case for case in kept if case["game"] == game):
                    deciding = {(each.passage, each.rank) for each in book.deciding(case)}
                    if name == "bundled questions":  # they point at a passage, not at its deciding line
                        passages = {passage for passage, _ in deciding}
                        deciding = {
                            (each.passage, each.rank) for each in book.sentences if each.passage in passages
                        }
                    if deciding or case["kind"] == "unanswerable":
                        yield Example(name, book, folds[game], anticipated, case["query"], deciding)


def sentence_rows(ranking: Ranking) -> tuple[Array, list[tuple[int, int]]]:
    features, rows, places = ranking.features, [], []
    for passage, own in ranking.candidates.items():
        sentences = zip(features.of_sentences(passage), features.index.cues_of(passage), strict=True)
        for rank, (sentence, cues) in enumerate(sentences):
            rows.append((*own, *sentence, cues))
            places.append((passage, rank))
    matrix = numpy.array(rows, numpy.float32)
    cue = {name: matrix[:, -1].astype(int) & bit > 0 for name, bit in CUES.items()}
    typed = [cue[name] & (kind in features.types) for kind, name in (each.split(": ") for each in TYPED_CUES)]
    return numpy.column_stack([matrix[:, :-1], *cue.values(), *typed]), places


def with_differences(matrix: Array, anticipated: Array | bool) -> Array:
    """A second weight for each feature: what anticipated questions change in the first."""
    return numpy.hstack([matrix, matrix * numpy.reshape(anticipated, (-1, 1))]).astype(numpy.float32)


def as_pairs(names: Sequence[str], weights: Array) -> dict[str, list[float]]:
    """A feature of the anticipated questions has one weight, however few of them a game has."""
    first, second = weights[: len(names)], weights[: len(names)] + weights[len(names) :]
    return {
        name: [round(float(other if "asked" in name else one), 3), round(float(other), 3)]
        for name, one, other in zip(names, first, second, strict=True)
    }


def print_by_set(rows: Sequence[Example], marks: dict[str, Array]) -> None:
    """A mark is NaN for a question that it does not apply to."""
    print(f"\n| set | questions | {' | '.join(marks)} |\n|---|---|{'---|' * len(marks)}")
    for name, anticipated in dict.fromkeys((each.set, each.anticipated) for each in rows):
        own = numpy.array([(each.set, each.anticipated) == (name, anticipated) for each in rows])
        given = [values[own & ~numpy.isnan(values)] for values in marks.values()]
        cells = " | ".join(f"{values.mean():.3f}" if len(values) else "" for values in given)
        print(f"| {name}{', anticipated' * anticipated} | {own.sum()} | {cells} |")


def fit_ranking(rows: Sequence[Example]) -> dict[str, list[float]]:
    used, matrices, passages, lines = [], [], [], []
    for each in rows:
        ranking = each.book.search(each.question).scores.ranking if each.deciding else None
        if ranking and ranking.candidates:
            matrix, places = sentence_rows(ranking)
            used.append(each)
            matrices.append(with_differences(matrix, each.anticipated))
            passages.append([passage for passage, _ in places])
            lines.append([place in each.deciding for place in places])
    choices = Choices(matrices, passages, lines)
    importance, folds = numpy.array([(SET_WEIGHTS[each.set], each.fold) for each in used]).T
    weights = choices.fit(importance, RANKING_PENALTY)
    ranks, right_lines = numpy.zeros(len(used)), numpy.zeros(len(used))
    for fold in range(FOLDS):
        own = folds == fold
        fold_ranks, fold_lines = choices.outcomes(choices.fit(importance * ~own, RANKING_PENALTY, weights))
        ranks[own], right_lines[own] = fold_ranks[own], fold_lines[own]
    print_by_set(used, {"first": 1.0 * (ranks == 1), "five": 1.0 * (ranks <= 5), "line": right_lines})
    return as_pairs(NAMES, weights)


def fit_status(rows: Sequence[Example]) -> dict[str, dict[str, list[float]]]:
    used, measured, rights = [], [], []
    for each in (each for each in rows if each.set not in ANTICIPATED_THEMSELVES):
        excerpts = each.book.search(each.question)
        if (ranking := excerpts.scores.ranking) and ranking.candidates:
            best = max(ranking.log_odds, key=ranking.log_odds.__getitem__)
            used.append(each)
            measured.append(signals(excerpts, ranking, best))
            rights.append(any(passage in excerpts.with_neighbours(best) for passage, _ in each.deciding))
    right, silent = numpy.array(rights), numpy.array([not each.deciding for each in used])
    anticipated, folds = numpy.array([(each.anticipated, each.fold) for each in used]).T
    counts = Counter((each.set, each.anticipated, not each.deciding) for each in used)
    importance = numpy.array([SET_WEIGHTS[each.set] for each in used])
    for place in numpy.flatnonzero(silent):
        answerable, unanswerable = (counts[used[place].set, used[place].anticipated, each] for each in (0, 1))
        importance[place] *= answerable / unanswerable * UNANSWERABLE_SHARE / (1 - UNANSWERABLE_SHARE)
    matrix = with_differences(numpy.array(measured), anticipated)
    models, chances = {}, {}
    for name, outcome in (("right", right), ("silent", silent)):
        models[name] = as_pairs(Signals._fields, logistic(matrix, outcome, importance, STATUS_PENALTY))
        chances[name] = numpy.zeros(len(used))
        for fold in range(FOLDS):
            weights = logistic(matrix, outcome, importance * (folds != fold), STATUS_PENALTY)
            chances[name][folds == fold] = 1 / (1 + numpy.exp(-matrix[folds == fold] @ weights))
    chances["right"] *= list(map(may_be_sure, measured))
    chances["silent"][list(map(is_off_topic, measured))] = 1
    sure = chances["right"] >= numpy.array(THRESHOLDS["found"])[anticipated]
    refused = ~sure & (chances["silent"] >= numpy.array(THRESHOLDS["not_found"])[anticipated])
    marks = {"first, joined": (right, ~silent), "sure": (sure, ~silent), "sure right": (right, sure)}
    marks |= {"silent": (refused, silent), "refused": (refused, ~silent)}
    print_by_set(used, {name: numpy.where(among, mark, numpy.nan) for name, (mark, among) in marks.items()})
    return models | {"thresholds": THRESHOLDS}


def write(models: dict[str, dict[str, list[float]]]) -> None:
    blocks = (
        f' "{name}": {{\n'
        + ",\n".join(f'  "{key}": {json.dumps(pair)}' for key, pair in weights.items())
        + "\n }"
        for name, weights in models.items()
    )
    model.PATH.write_text("{\n" + ",\n".join(blocks) + "\n}\n", encoding="utf-8")
    model.fitted.cache_clear()


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawTextHelpFormatter)
    parser.add_argument("--shared", type=Path, default=examples.HERE.parents[2] / "shared")
    parser.add_argument("--work", type=Path, help="keeps the books as read, for the next run")
    arguments = parser.parse_args()
    with tempfile.TemporaryDirectory() as folder:
        rows = list(labelled(examples.load(arguments.shared, arguments.work or Path(folder))))
    ranking = fit_ranking(rows)
    write(model.fitted() | {"ranking": ranking})
    write({"ranking": ranking} | fit_status(rows))


if __name__ == "__main__":
    main()
