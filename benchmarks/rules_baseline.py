"""Patterns of the kind that a practitioner would write for four fields, as a baseline. They are model-written."""

import re

from lexdesk.core.answer import Answer, Evidence, Status
from lexdesk.core.document import Document
from lexdesk.core.outline import Outline
from lexdesk.text.sentences import split_sentences

_RULES = {
    "expiration_date": r"(?i)\b(?:term of this agreement|this agreement)\b.{0,160}"
    r"\b(?:shall|will) (?:be for|continue|remain in|expire|end|terminate on)\b",
    "governing_law": r"(?i:governed|construed|interpreted).{0,160}?(?i:laws? of (?:the )?"
    r"(?:(?:state|commonwealth|province) of )?)(?P<value>(?:New |North |South |NEW )?[A-Z][A-Za-z]+)",
    "termination_for_convenience": r"(?i)\bterminat\w+.{0,160}"
    r"(?:for convenience|without cause|for any reason or no|at will|at any time (?:upon|by|on|with)\b)",
    "anti_assignment": r"(?i)\b(?:not|neither|no)\b.{0,80}\bassign\w*\b.{0,200}\bconsent\b",
}


def answer_by_rules(document: Document, outline: Outline) -> dict[str, Answer]:
    """Each field's first matching sentence."""
    sentences, answers = split_sentences(document, outline), {}
    for field_id, rule in _RULES.items():
        for sentence in sentences:
            if match := re.search(rule, sentence.text):
                values = tuple(match.groupdict().values())
                answers[field_id] = Answer(Status.FOUND, values, (Evidence(sentence.spans, 1.0, sentence.section),))
                break
    return answers
