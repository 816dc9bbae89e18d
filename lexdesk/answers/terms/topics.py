"""The yes/no fields that CUAD has no labels for, from cues in the wording and a linear model taught by headings."""

from collections.abc import Iterator, Sequence
from heapq import nlargest
from typing import NamedTuple

from lexdesk.answers.skimmer import skim
from lexdesk.answers.terms.passages import Contract, Passage, Reading
from lexdesk.answers.terms.topic_cues import TOPICS, Topic
from lexdesk.answers.tokens import Tokens, tokenise
from lexdesk.core.answer import Answer
from lexdesk.core.paths import MODELS
from lexdesk.text.sentences import Sentence

TOPICS_MODEL = MODELS / "topics.onnx"
_PRIOR = -4.5
_UNDER_HEADING = 2.2
_IN_ATTACHMENT = -0.7
_MODEL_WEIGHT = 0.7
_SURE = 2.8  # all sure wording scores alike, so that the sentence which opens a clause comes first
_MOST_MODELLED = 12  # sentences a field
_HOPELESS = -4.0
_ITEMS_READ = 5
_SUPPORT, _SUPPORTS_FROM, _NEIGHBOURS = 0.7, -2.5, 4  # log odds added, log odds needed, sentences away


class Candidate(NamedTuple):
    passage: Passage
    text: str  # with the lead-in or the first items, if it is part of a list
    cued: float  # log odds from the wording alone
    is_under_heading: bool

    @property
    def headed(self) -> float:
        return _UNDER_HEADING * self.is_under_heading

    @property
    def odds(self) -> float:
        return self.cued + self.headed


def topic_answers(contract: Contract) -> dict[str, Answer]:
    shortlists = [nlargest(_MOST_MODELLED, candidates(contract, topic), key=lambda one: one.odds) for topic in TOPICS]
    shortlists = [[one for one in shortlist if one.odds > _HOPELESS] for shortlist in shortlists]
    texts = list({one.text for shortlist in shortlists for one in shortlist})
    modelled = dict(zip(texts, skim(tokens_of(texts), TOPICS_MODEL).tolist() if texts else (), strict=True))
    return {
        topic.field_id: contract.answer(
            _readings(contract, topic, {one: modelled[one.text][column] for one in shortlist})
        )
        for column, (topic, shortlist) in enumerate(zip(TOPICS, shortlists, strict=True))
    }


def candidates(contract: Contract, topic: Topic) -> list[Candidate]:
    found = []
    for passage in contract.passages_with(topic.words):
        if passage.text.strip(" .:") in passage.headings:
            continue
        text = " ".join([passage.whole, *(item.text[:200] for item in contract.items_of(passage)[:_ITEMS_READ])])
        found.append(
            Candidate(passage, text, _PRIOR + topic.wording(text), bool(topic.heading.search(passage.headings)))
        )
    return found


def tokens_of(texts: Sequence[str]) -> list[Tokens]:
    """Without headings: they gave the model its labels, and it is there for clauses that lack them."""
    return tokenise([Sentence((), text, 0) for text in texts])


def _readings(contract: Contract, topic: Topic, modelled: dict[Candidate, float]) -> Iterator[Reading]:
    """A clause runs to several sentences and a passing mention to one, so likely neighbours add to the odds."""
    worded = {one: one.cued + _MODEL_WEIGHT * opinion for one, opinion in modelled.items()}
    likely = [one.passage.row for one in worded if worded[one] + one.headed > _SUPPORTS_FROM]
    for one, odds in worded.items():
        is_supported = any(0 < abs(row - one.passage.row) <= _NEIGHBOURS for row in likely)
        placed = one.headed + _IN_ATTACHMENT * contract.is_attached(one.passage.place)
        # A side right to terminate, in a clause about something else, comes after those under "Termination".
        ceiling = _SURE + _SUPPORT * any(word in one.passage.headings for word in topic.words.split("|"))
        yield Reading(one.passage.place, min(odds + _SUPPORT * is_supported, ceiling) + placed)
