"""What reviewers ask beyond CUAD: the kind of contract, its commercial terms and its standard clauses."""

from collections.abc import Mapping, Sequence

from lexdesk.answers.sentences import Sentence
from lexdesk.answers.terms.assignment import assignment_consent
from lexdesk.answers.terms.contract_type import contract_type
from lexdesk.answers.terms.convenience import convenience_notice
from lexdesk.answers.terms.liability import liability_cap
from lexdesk.answers.terms.notices import notice_address
from lexdesk.answers.terms.passages import Contract
from lexdesk.answers.terms.payment import payment_terms
from lexdesk.answers.terms.topics import topic_answers
from lexdesk.answers.values.parts import find_parts
from lexdesk.answers.values.wording import Scores, Wording
from lexdesk.core.answer import Answer
from lexdesk.core.document import Document
from lexdesk.core.outline import Outline


def resolve_terms(
    document: Document, outline: Outline, sentences: Sequence[Sentence], scores: Scores, decided: Mapping[str, Answer]
) -> dict[str, Answer]:
    """`scores` and `decided` are the sentence scores and the answers for CUAD's fields. There must be a sentence."""
    wording = Wording(document, outline, sentences, scores)
    contract = Contract(wording, find_parts(wording), sentences)
    return {
        "contract_type": contract_type(contract, decided["document_name"]),
        "payment_terms": payment_terms(contract),
        "convenience_notice": convenience_notice(contract, decided["termination_for_convenience"]),
        "assignment_consent": assignment_consent(contract),
        "liability_cap": liability_cap(contract),
        "notice_address": notice_address(contract),
        **topic_answers(contract),
    }
