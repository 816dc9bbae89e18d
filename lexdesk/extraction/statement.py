"""How a choice among candidates becomes an answer: one scale of statuses, and the evidence behind it."""

import re
from collections.abc import Iterable, Sequence
from dataclasses import replace

import numpy as np

from lexdesk.core.answer import MAX_EVIDENCE, Answer, Evidence, Status
from lexdesk.core.document import ILLEGIBLE_FROM, CautionKind, Document, Span, Style
from lexdesk.core.facts import Fact
from lexdesk.extraction.candidates import Candidate
from lexdesk.extraction.contract import Contract
from lexdesk.text.sentences import RUNS_ON

FOUND, POSSIBLE = 0.5, 0.1  # the probabilities from which an answer has that status
SURE = 2.0  # the logit from which the encoder's word counts, wherever the passage stands
POORLY_READ = "the words were hard to read; check them on the page"
_ITEM_NUMBER = re.compile(r"\s+(?:\(?[\w.]{1,8}[.)]\s*|\d+(?:\.\d+)+\s+)?")
_OPERATIVE_WORDS = re.compile(r"(?i)\bparties (?:\w+ ){0,4}agree as follows:$")  # they open everything, not a list
_ON_SUBJECT = 0.15  # of the best item's probability


def stated(
    contract: Contract,
    probability: float,
    evidence: Iterable[Evidence],
    *,
    values: Sequence[str] = (),
    fact: Fact | None = None,
    rests_on: Iterable[Candidate] = (),
    **details: str,
) -> Answer:
    """`rests_on` is every word that a value depends on. A `doubt` among the details leaves the answer possible."""
    best: dict[tuple[Span, ...], Evidence] = {}
    for one in sorted(evidence, key=lambda one: -one.score):
        best.setdefault(one.spans, replace(one, score=round(one.score, 4)))
    ranked = tuple(best.values())[:MAX_EVIDENCE]
    if probability < POSSIBLE or not ranked:
        return Answer(Status.NOT_FOUND, evidence=ranked)
    document = contract.document
    is_misread = any(_is_poorly_read(document, span) for one in rests_on for span in contract.spans(one))
    if is_misread or _is_illegible(document, ranked[0]):
        details["doubt"] = details.get("doubt") or POORLY_READ
    status = Status.FOUND if probability >= FOUND and not details.get("doubt") else Status.POSSIBLE
    return Answer(status, tuple(values), ranked, details_of(**details), fact)


def details_of(**details: str) -> dict[str, str]:
    return {key: text for key, text in details.items() if text}


def choose(contract: Contract, *roles: str, outside: range = range(0)) -> Candidate | None:
    """The likeliest candidate, unless an addendum replaces it."""
    found = (one for role in roles for one in contract.candidates(role) if one.row not in outside)
    ranked = sorted(found, key=lambda one: -one.probability)
    if not ranked or ranked[0].probability < POSSIBLE:
        return None
    in_body = next((one for one in ranked if one.logit > 0 and not contract.parts.attachment_at(one.row)), None)
    replacing = [one for one in ranked if one.logit > 0 and one.mention and contract.parts.prevails(one.row)]
    if in_body and replacing:
        latest = max(replacing, key=lambda one: one.row)
        return replace(latest, probability=ranked[0].probability, replaces=in_body)
    return ranked[0]


def overrides(chosen: Candidate) -> str:
    replaced = chosen.replaces
    if replaced is None or replaced.value == chosen.value:
        return ""
    return f"an addendum replaces the body's clause, which gives {replaced.words}"


def clause_evidence(contract: Contract, clause: str, chosen: Candidate | None = None) -> tuple[Evidence, ...]:
    """The clause's likeliest sentences, each with its list. That of a chosen value comes first."""
    scores = {one.row: one.probability for one in contract.candidates(clause)}
    if chosen:
        lead = max((chosen.probability + 2 * scores.get(chosen.row, 0)) / 3, min(chosen.probability, FOUND))
        scores = {row: min(score, 0.99 * lead) for row, score in scores.items()} | {chosen.row: lead}
    evidence: list[Evidence] = []
    quoted: set[int] = set()
    for row in sorted(scores, key=lambda row: -scores[row]):
        if row not in quoted:
            rows = _with_its_list(contract, scores, row, quoted)
            quoted.update(rows)
            spans = _with_item_numbers(
                contract.document, [span for at in rows for span in contract.sentences[at].spans]
            )
            evidence.append(Evidence(spans, scores[row], contract.sentences[rows[0]].section))
    return tuple(evidence)


def value_evidence(contract: Contract, chosen: Candidate | None, *roles: str) -> list[Evidence]:
    """The sentences of the roles' candidates, for a field that has no clause of its own."""
    lead = chosen.probability if chosen else 1.0
    rivals = [one for role in roles for one in contract.candidates(role)]
    evidence = [contract.sentence_evidence(one.row, min(one.probability, 0.99 * lead)) for one in rivals]
    return [contract.sentence_evidence(chosen.row, lead), *evidence] if chosen else evidence


def _with_its_list(contract: Contract, scores: dict[int, float], row: int, quoted: set[int]) -> range:
    """A lead-in and its items are scored apart but make one sentence, so those on the subject are quoted together."""

    def joins(newcomer: int, earlier: int) -> bool:
        if not 0 <= newcomer < len(contract.sentences) or newcomer in quoted:
            return False
        text = contract.sentences[earlier].text
        if _OPERATIVE_WORDS.search(text):
            return False
        return text.endswith(":") or (text.endswith(RUNS_ON) and scores.get(newcomer, 0) >= _ON_SUBJECT * scores[row])

    first = last = row
    while joins(first - 1, first - 1):
        first -= 1
    while joins(last + 1, last):
        last += 1
    return range(first, last + 1)


def _with_item_numbers(document: Document, spans: list[Span]) -> tuple[Span, ...]:
    joined = spans[:1]
    for span in spans[1:]:
        if _ITEM_NUMBER.fullmatch(document.text, joined[-1].end, span.start):
            joined[-1] = Span(joined[-1].start, span.end)
        else:
            joined.append(span)
    return tuple(joined)


def _is_poorly_read(document: Document, span: Span) -> bool:
    words = document.words_in(span)
    return bool((words["style"] & Style.DOUBTFUL.value).any()) or any(
        caution.kind is CautionKind.POOR_OCR and (not caution.pages or np.isin(words["page"], caution.pages).any())
        for caution in document.cautions
    )


def _is_illegible(document: Document, passage: Evidence) -> bool:
    styles = np.concatenate([document.words_in(span)["style"] for span in passage.spans])
    return bool(np.count_nonzero(styles & Style.DOUBTFUL.value) >= max(ILLEGIBLE_FROM * len(styles), 1))
