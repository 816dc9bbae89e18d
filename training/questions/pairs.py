"""Questions with passages, drawn for training."""

import random
import re
from collections import defaultdict
from collections.abc import Iterator, Sequence
from pathlib import Path
from typing import NamedTuple

from lexdesk.questions.retrieval import Sentences
from lexdesk.text.sentences import Sentence
from training.questions import acord, definitions, modals
from training.questions.topics import Labelled, Topic

_PICKED_DRAWS = 3.5
_DRAWS = {"+": 2.0, "-": 3.0, "": 1.0}  # for each label of a passage and a point
_RUNNERS_UP, _BY_RULE = 0.3, 0.06  # for each labelled pair
_CONTRACTS_SEARCHED = 300
_LIKELY_SILENT_BELOW = 0.35  # the likeness of a contract's best sentence
_LONGEST_CLAUSE = 650  # characters, of ACORD's
_OF_RATING = (0.0, 0.25, 0.7, 1.0, 1.0)
_OF_SECRECY = re.compile(r"(?i)confiden|disclos")  # left out, so that questions about NDAs test what was never taught


class Pair(NamedTuple):
    question: str
    context: str
    text: str
    answers: float
    says_yes: bool | None  # None is not trained on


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
    share = count / (1 + _RUNNERS_UP + 2 * _BY_RULE)
    scale = share / sum(draws for *_, draws in labels)
    pairs = [
        labelled(topic, point, passage, chance)
        for topic, point, passage, draws in labels
        for _ in range(int(draws * scale + chance.random()))
    ]
    pairs += _runners_up(topics, library, round(share * _RUNNERS_UP), chance)
    pairs += _by_rule(library, round(share * _BY_RULE), chance)
    return [pair._replace(question=_as_typed(pair.question, chance)) for pair in pairs]


def rated(data: Path, chance: random.Random) -> Iterator[Pair]:
    for query, ratings in acord.ratings(data).items():
        if not acord.is_held_out(query):
            short = [text for text in ratings if len(text) < _LONGEST_CLAUSE]
            for text in [*(text for text in short if ratings[text]), *chance.sample(short, 4)]:
                yield Pair(query + chance.choice(("", "?")), "", text, _OF_RATING[ratings[text]], None)


def _by_rule(library: dict[str, list[Sentence]], count: int, chance: random.Random) -> Iterator[Pair]:
    """Each of `count` questions comes with a near miss from its own contract, which has the same parties and terms."""
    usable = {name: [one for one in own if not _OF_SECRECY.search(one.text)] for name, own in library.items()}
    made = list(definitions.statements((one for own in usable.values() for one in own), chance))
    for statement, sentence, is_yes in chance.sample(made, min(len(made), count // 2)):
        yield Pair(statement, sentence.context, sentence.text, True, is_yes)
    clauses = {name: modals.clauses(own) for name, own in usable.items() if 60 < len(own) < 600}
    for name in chance.choices(sorted(name for name in clauses if len(clauses[name]) >= 4), k=count // 4):
        sentences = Sentences(usable[name])
        for clause in chance.sample(clauses[name], 4):
            question, text, is_yes = modals.asked(clause, chance)
            yield Pair(question, clause.sentence.context, text, True, is_yes)
            near = usable[name][sentences.likeliest_first(question)[chance.randint(2, 5)]]
            if near.section != clause.sentence.section:
                yield Pair(question, near.context, near.text, False, None)


def _runners_up(
    topics: Sequence[Topic], library: dict[str, list[Sentence]], count: int, chance: random.Random
) -> Iterator[Pair]:
    """Most of what the reader is given in use. The first few may answer, and can't be taken for misses."""
    names = chance.sample(sorted(name for name in library if 60 < len(library[name]) < 600), _CONTRACTS_SEARCHED)
    questions: dict[str, list[str]] = defaultdict(list)
    for topic in chance.choices(topics, k=count):
        questions[chance.choice(names)].append(chance.choice([one for own in topic.wordings.values() for one in own]))
    for name, asked in questions.items():
        sentences = Sentences(library[name])
        for question in asked:
            likeness = sentences.likeness(question)
            rank = chance.randint(0, 1) if likeness.max() < _LIKELY_SILENT_BELOW else chance.randint(2, 5)
            sentence = library[name][(-likeness).argsort()[rank]]
            yield Pair(question, sentence.context, sentence.text, False, None)


def _as_typed(question: str, chance: random.Random) -> str:
    return question.rstrip("?.") if chance.random() < 0.15 else question
