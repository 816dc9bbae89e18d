"""The fields that a sentence answers by being there."""

from lexdesk.core.answer import Answer
from lexdesk.extraction.contract import Contract
from lexdesk.extraction.labels import Clause
from lexdesk.extraction.statement import clause_evidence, stated

_LONGEST_PURPOSE = 240  # characters


def flag(field_id: str, contract: Contract) -> Answer:
    return stated(contract, contract.presence(field_id), clause_evidence(contract, field_id))


def purpose(contract: Contract) -> Answer:
    evidence = clause_evidence(contract, Clause.PURPOSE)
    line = contract.document.text_of(evidence[0].spans)
    if len(line) > _LONGEST_PURPOSE:
        line = f"{line[:_LONGEST_PURPOSE].rpartition(' ')[0]} …"
    return stated(contract, contract.presence(Clause.PURPOSE), evidence, values=[line])
