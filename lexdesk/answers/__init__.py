"""Answers to the catalogue's fields, from the sections of the whole contract."""

from collections.abc import Callable, Sequence
from dataclasses import replace

from lexdesk.answers.flags import decide_flags
from lexdesk.answers.reconciling import reconcile
from lexdesk.answers.scoring import MODEL_FILES, Scores, score
from lexdesk.answers.signature_status import signature_status
from lexdesk.answers.terms import resolve_terms
from lexdesk.answers.terms.topics import TOPICS_MODEL
from lexdesk.answers.tokens import tokenizer
from lexdesk.answers.values import resolve_values
from lexdesk.answers.values.parts import find_parts
from lexdesk.answers.values.wording import Wording
from lexdesk.core.answer import Answer, Status
from lexdesk.core.document import Document
from lexdesk.core.fields import FIELDS
from lexdesk.core.onnx_models import model
from lexdesk.core.outline import Outline
from lexdesk.derivation import derive
from lexdesk.derivation.description import with_details
from lexdesk.derivation.first_format import with_facts
from lexdesk.text.sentences import Sentence, split_sentences


def answer(
    document: Document, outline: Outline, scorer: Callable[[Sequence[Sentence]], Scores] = score
) -> dict[str, Answer]:
    sentences = split_sentences(document, outline)
    if not sentences:
        return {field.id: Answer(Status.UNKNOWN) for field in FIELDS}
    scores = scorer(sentences)
    answers = decide_flags(document, sentences, scores)
    wording = Wording(document, outline, sentences, scores.passages)
    parts = find_parts(wording)
    answers |= resolve_values(wording, parts)
    answers |= resolve_terms(wording, parts, sentences, answers)
    answers |= reconcile(answers)
    answers["signature_status"] = signature_status(document, outline)
    answers = {key: with_details(one, {"first_day": ""}) for key, one in derive(with_facts(answers)).items()}
    return {
        field.id: _within_what_was_read(answers.get(field.id, Answer(Status.UNKNOWN)), document) for field in FIELDS
    }


def load_models() -> None:
    tokenizer()
    for path in (*MODEL_FILES, TOPICS_MODEL):
        model(path)


def _within_what_was_read(given: Answer, document: Document) -> Answer:
    """Absence proves nothing where pages were unread, and nothing is certain in a language the models don't know."""
    if given.status is Status.NOT_FOUND and (document.is_foreign or document.is_partly_read):
        return replace(given, status=Status.UNKNOWN)
    if given.status is Status.FOUND and document.is_foreign:
        return replace(given, status=Status.POSSIBLE)
    return given
