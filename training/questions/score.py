"""Scores retrieval and the reader on the topics that training holds out:  python -m training.questions.score DATA"""

import argparse
import random
from collections.abc import Sequence
from pathlib import Path

import numpy as np

from lexdesk.questions import answering, cross_encoder
from lexdesk.questions.findings import READER_SURE_FROM, SENTENCES_READ
from lexdesk.questions.retrieval import Sentences
from lexdesk.text.sentences import Sentence
from training.questions.pairs import labelled
from training.questions.topics import Topic, contracts, topics


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("data", type=Path)
    library = contracts(parser.parse_args().data)
    held_out = [topic for topic in topics(library) if topic.is_held_out]
    found = ranks(held_out, library)
    print(f"{len(held_out)} topics; an answer is among the sentences read for {np.mean(found < SENTENCES_READ):.3f}")
    report_reading(held_out)


def ranks(held_out: Sequence[Topic], library: dict[str, list[Sentence]]) -> np.ndarray:
    """Of each real passage in its own contract, for each wording of each point that it answers."""
    found = []
    for topic in held_out:
        for passage in topic.passages:
            points = [point for point, mark in passage.marks.items() if mark != "?"]
            if passage.contract and points:
                own = library[passage.contract]
                sentences, at = Sentences(own), [one.text for one in own].index(passage.text)
                questions = [one for point in points for one in topic.wordings.get(point, ())]
                found += [sentences.likeliest_first(question).index(at) for question in questions]
    return np.array(found)


def report_reading(held_out: Sequence[Topic]) -> None:
    chance = random.Random(0)
    pairs = [
        labelled(topic, point, passage, chance)
        for topic in held_out
        for point in topic.points
        for passage in topic.passages
        if passage.marks.get(point) != "?"
        for _ in range(2)
    ]
    pairs = [pair for pair in pairs if pair.says_yes is not None or not pair.answers]
    answers, says_yes = np.concatenate(
        [cross_encoder.read(pair.question, [(pair.context, pair.text)]) for pair in pairs]
    ).T
    is_yes, is_no = (np.array([pair.says_yes is truth for pair in pairs]) for truth in (True, False))
    print(f"{len(pairs)} pairs: {is_yes.sum()} yes, {is_no.sum()} no, the rest near misses")
    is_sure = answers >= READER_SURE_FROM
    print("yes:", _figures(is_sure & (says_yes >= answering.YES_FROM), is_yes))
    print("no:", _figures(is_sure & (says_yes < answering.NO_BELOW), is_no))


def _figures(said: np.ndarray, truth: np.ndarray) -> str:
    right = (said & truth).sum()
    return f"precision {right / max(said.sum(), 1):.3f}, recall {right / truth.sum():.3f}"


if __name__ == "__main__":
    main()
