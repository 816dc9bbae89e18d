"""Answers to the catalogue's fields, from the sections of the whole contract."""

import logging
from collections.abc import Callable, Sequence
from dataclasses import replace
from functools import partial

from lexdesk.core.answer import Answer, Status
from lexdesk.core.document import Document
from lexdesk.core.fields import CONVENIENCE, FIELDS
from lexdesk.core.onnx_models import model
from lexdesk.core.outline import Outline
from lexdesk.derivation import derive
from lexdesk.extraction.contract import Contract, FieldReader
from lexdesk.extraction.fields import clauses, exits, liability, money, renewal, starts
from lexdesk.extraction.fields.contract_type import contract_type
from lexdesk.extraction.fields.holders import holder_field
from lexdesk.extraction.fields.law import governing_law
from lexdesk.extraction.fields.notice_address import notice_address
from lexdesk.extraction.fields.parties import parties
from lexdesk.extraction.fields.signature_status import signature_status
from lexdesk.extraction.fields.term import expiration_date
from lexdesk.extraction.fields.title import document_name
from lexdesk.extraction.labels import FLAGS, Clause, Role
from lexdesk.extraction.models import ENCODER, GATE, Logits, logits_of
from lexdesk.text.sentences import Sentence, split_sentences
from lexdesk.text.tokens import tokenizer

READERS: dict[str, FieldReader] = {
    **{field_id: partial(clauses.flag, field_id) for field_id in FLAGS},
    "document_name": document_name,
    "contract_type": contract_type,
    "purpose": clauses.purpose,
    "parties": parties,
    "signature_status": lambda contract: signature_status(contract.document, contract.outline),
    "agreement_date": starts.agreement_date,
    "governing_law": governing_law,
    "notice_address": notice_address,
    "effective_date": starts.effective_date,
    "expiration_date": expiration_date,
    "auto_renewal": renewal.auto_renewal,
    "renewal_term": renewal.renewal_term,
    "notice_period_to_terminate_renewal": renewal.renewal_notice,
    "convenience_notice": exits.convenience_notice,
    "assignment_consent": exits.assignment_consent,
    "change_of_control_effect": exits.change_of_control_effect,
    "payment_terms": money.payment_terms,
    "annual_fees": money.annual_fees,
    "contract_value": money.contract_value,
    "liability_cap": liability.liability_cap,
    "liability_cap_amount": liability.liability_cap_amount,
    "liability_cap_months": liability.liability_cap_months,
    "liability_cap_party": liability.liability_cap_party,
    "convenience_holder": partial(holder_field, CONVENIENCE, Role.LEAVER),
    "assignment_restricted_party": partial(holder_field, "anti_assignment", Role.ASSIGNOR),
    "assignment_exception_party": partial(holder_field, Clause.ASSIGNMENT_EXCEPTION, Role.FREE),
    "change_of_control_party": partial(holder_field, "change_of_control", Role.CONTROLLED),
    "indemnifying_party": partial(holder_field, "indemnity", Role.INDEMNIFIER),
    "exclusivity_bound_party": partial(holder_field, "exclusivity", Role.BOUND),
}
FAILED = "LexDesk failed while working out this answer; read the contract for it"

_log = logging.getLogger(__name__)


def extract(
    document: Document, outline: Outline, models: Callable[[Sequence[Sentence]], Logits] = logits_of
) -> dict[str, Answer]:
    ids = [field.id for field in FIELDS if field.id in READERS]
    sentences = split_sentences(document, outline)
    if not sentences:
        return dict.fromkeys(ids, Answer(Status.UNKNOWN))
    contract = Contract(document, outline, sentences, models(sentences), READERS)
    return derive({field_id: _within_what_was_read(_answer(contract, field_id), document) for field_id in ids})


def load_models() -> None:
    tokenizer()
    model(GATE)
    model(ENCODER)


def _answer(contract: Contract, field_id: str) -> Answer:
    try:
        return contract.answer(field_id)
    except Exception as error:  # one field's failure leaves the others
        _log.error("%s failed with %s", field_id, type(error).__name__)  # its message could quote the contract
        return Answer(Status.UNKNOWN, details={"doubt": FAILED})


def _within_what_was_read(given: Answer, document: Document) -> Answer:
    """Absence proves nothing where pages were unread, and nothing is certain in a language the models don't know."""
    if given.status is Status.NOT_FOUND and (document.is_foreign or document.is_partly_read):
        return replace(given, status=Status.UNKNOWN)
    if given.status is Status.FOUND and document.is_foreign:
        return replace(given, status=Status.POSSIBLE)
    return given
