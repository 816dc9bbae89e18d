"""Reads one contract for a question."""

import re
from collections.abc import Iterator, Sequence
from typing import Self

import msgspec
import numpy as np

from lexdesk.core.document import Document, Span
from lexdesk.core.outline import Outline
from lexdesk.questions import cross_encoder
from lexdesk.questions.question import Question
from lexdesk.questions.retrieval import Sentences
from lexdesk.text.quotes import are_legible, quote_spans, quoted_together
from lexdesk.text.sentences import MAX_CHARACTERS, Sentence, split_sentences

SENTENCES_READ = 8
SURE_FROM = 0.5  # the logit from which a passage is taken to answer the question
# Fitted to everyday questions on real contracts that training lacks. Either sign alone does worse.
_OF_READER, _OF_LIKENESS, _OF_LEAD, _BIAS = 0.56, 4.8, 2.5, -3.3
READER_SURE_FROM = 0.0
_FOR_A_HEADING = 2.0  # how far one falls behind: it names the subject and settles nothing
_HEADING = re.compile(r"[A-Z][A-Za-z’'-]*(?:[,;]? (?:[A-Z][A-Za-z’'-]*|of|and|or|to|for|the|&)){0,9}")
_USUAL = 9  # a sentence's lead is over the one at this rank
_EXCEPTION = re.compile(
    r"However|Provided|But\b|Otherwise|Notwithstanding (?:the )?(?:foregoing|above|preceding)"
    r"|(?:This|That|The foregoing|The preceding|The above)(?: \w+){0,2} (?:does|do|shall|will) not (?:apply|prevent)"
)


class ScoredPassage(msgspec.Struct, frozen=True, array_like=True):
    """What was made of one passage. `sentence` is the part of the quotation `spans` that was read."""

    spans: tuple[Span, ...]
    sentence: tuple[Span, ...]
    section: int | None
    answers: float  # the logit that it answers the question
    says_yes: float  # the logit that the answer is then yes
    is_plain: bool  # legible, no mere heading, and with no exception straight after it
    is_vouched_for: bool = False  # by the reader or by examples, as like words alone prove little


class Findings(msgspec.Struct, frozen=True, array_like=True):
    best_first: tuple[ScoredPassage, ...]
    is_whole: bool  # all of the contract was read and is English, so it may be called silent

    def packed(self) -> bytes:
        return msgspec.msgpack.encode(self)

    @classmethod
    def unpacked(cls, blob: bytes) -> Self:
        return msgspec.msgpack.decode(blob, type=cls)


def find(question: Question, document: Document, outline: Outline) -> Findings:
    sentences = split_sentences(document, outline)
    if not sentences:
        return Findings((), is_whole=False)
    distinct: dict[tuple[str, str], int] = {}
    likeness = Sentences(sentences).likeness(question.text)
    order = np.argsort(-likeness, kind="stable").tolist()
    for at in order:
        distinct.setdefault((sentences[at].context, sentences[at].text), at)
        if len(distinct) == SENTENCES_READ:
            break
    usual = likeness[order[min(_USUAL, len(order) - 1)]]
    picked = np.array(list(distinct.values()))
    as_read, says_yes = cross_encoder.read(question.text, list(distinct)).T
    answers = _OF_READER * as_read + _OF_LIKENESS * likeness[picked] + _OF_LEAD * (likeness[picked] - usual) + _BIAS
    answers -= _FOR_A_HEADING * np.array([_is_heading(sentences[at]) for at in picked])
    quotes, legible = list(_quotes(sentences)), are_legible(document, sentences).tolist()
    by_quote: dict[tuple[Span, ...], ScoredPassage] = {}
    for row in np.argsort(-answers, kind="stable"):
        at = picked[row]
        run, has_exception = quotes[at]
        finding = ScoredPassage(
            spans=tuple(quote_spans(run, outline)),
            sentence=sentences[at].spans,
            section=run[0].section,
            answers=float(answers[row]),
            says_yes=float(says_yes[row]),
            is_plain=legible[at] and not has_exception and not _is_heading(sentences[at]),
            is_vouched_for=bool(as_read[row] >= READER_SURE_FROM),
        )
        by_quote.setdefault(finding.spans, finding)
    return Findings(tuple(by_quote.values()), not (document.is_foreign or document.is_partly_read))


def _is_heading(sentence: Sentence) -> bool:
    """One that the outline missed. A table's cell or a list's item is read with its label."""
    return bool(_HEADING.fullmatch(sentence.text)) and not sentence.context.endswith(":")


def _quotes(sentences: Sequence[Sentence]) -> Iterator[tuple[list[Sentence], bool]]:
    """For each sentence, those that are quoted with it, and whether an exception follows them."""
    runs = list(quoted_together(sentences))
    for run, after in zip(runs, [*runs[1:], []], strict=True):
        has_exception = bool(after and after[0].section == run[-1].section and _EXCEPTION.match(after[0].text))
        is_joined = has_exception and sum(len(one.text) for one in (*run, *after)) <= MAX_CHARACTERS
        yield from [([*run, *after] if is_joined else run, has_exception)] * len(run)
