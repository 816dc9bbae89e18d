"""Questions with passages, drawn for training."""

import random
from collections import defaultdict
from collections.abc import Iterator, Sequence
from typing import NamedTuple

from lexdesk.questions.findings import SENTENCES_READ
from lexdesk.questions.retrieval import Sentences
from lexdesk.text.sentences import Sentence
from training.questions import modals
from training.questions.topics import Labelled, Topic

_PICKED_DRAWS = 5.0
_DRAWS = {"+": 2.0, "-": 3.2, "": 0.8}  # for each label of a passage and a point
_RUNNERS_UP = 0.45  # for each labelled pair
_BY_RULE = 0.1
_CONTRACTS_SEARCHED = 300
_MAY_ANSWER = 2  # a contract's first few sentences for a question, which can't be taken for misses


class Pair(NamedTuple):
    question: str
    context: str
    text: str
    answers: bool | None  # None is not trained on
    says_yes: bool | None


def labelled(topic: Topic, point: str, passage: Labelled, chance: random.Random) -> Pair:
    mark = passage.marks.get(point, "")
    forms = [point, point, f"!{point}", *[f"={point}"] * (mark != "-")]
    form = chance.choice([one for one in forms if topic.wordings.get(one)])
    says_yes = None if not mark or form[0] == "=" else (mark == "+") != (form[0] == "!")
    return Pair(chance.choice(topic.wordings[form]), passage.context, passage.text, bool(mark), says_yes)


def drawn(topics: Sequence[Topic], library: dict[str, list[Sentence]], count: int, chance: random.Random) -> list[Pair]:
    labels = [
        (topic, point, passage, _PICKED_DRAWS if passage.was_picked else _DRAWS[mark])
        for topic in topics
        for point in topic.points
        for passage in topic.passages
        if (mark := passage.marks.get(point, "")) != "?"
    ]
    share = count / (1 + _RUNNERS_UP + _BY_RULE)
    scale = share / sum(draws for *_, draws in labels)
    pairs = [
        labelled(topic, point, passage, chance)
        for topic, point, passage, draws in labels
        for _ in range(int(draws * scale + chance.random()))
    ]
    pairs += _runners_up(topics, library, round(share * _RUNNERS_UP), chance)
    clauses = modals.clauses(one for sentences in library.values() for one in sentences)
    for clause in chance.choices(clauses, k=round(share * _BY_RULE)):
        question, text, is_yes = modals.asked(clause, chance)
        pairs.append(Pair(question, clause.sentence.context, text, None, is_yes))
    return [pair._replace(question=_as_typed(pair.question, chance)) for pair in pairs]


def _runners_up(
    topics: Sequence[Topic], library: dict[str, list[Sentence]], count: int, chance: random.Random
) -> Iterator[Pair]:
    """Most of what the reader is given in use."""
    names = chance.sample(sorted(name for name in library if 60 < len(library[name]) < 600), _CONTRACTS_SEARCHED)
    questions: dict[str, list[str]] = defaultdict(list)
    for topic in chance.choices(topics, k=count):
        questions[chance.choice(names)].append(chance.choice([one for own in topic.wordings.values() for one in own]))
    for name, asked in questions.items():
        sentences = Sentences(library[name])
        for question in asked:
            rank = int(chance.triangular(_MAY_ANSWER, SENTENCES_READ, _MAY_ANSWER))
            sentence = library[name][sentences.likeliest_first(question)[rank]]
            yield Pair(question, sentence.context, sentence.text, False, None)


def _as_typed(question: str, chance: random.Random) -> str:
    return question.rstrip("?.") if chance.random() < 0.15 else question
