"""Governing law: each place whose law the contract chooses."""

import re

from lexdesk.core.answer import Answer
from lexdesk.core.places import UNITED_STATES, Place, federation_of
from lexdesk.extraction.candidates import Candidate
from lexdesk.extraction.contract import Contract
from lexdesk.extraction.fields.lengths import why_missing
from lexdesk.extraction.labels import Clause, Role
from lexdesk.extraction.statement import FOUND, choose, clause_evidence, overrides, stated

_SAME_CLAUSE = 3  # sentences
_ONE_MATTER = re.compile(r"(?i)arbitra|\bexcept\b|provided|however|\bif\b|patent|propert|corporat")


def governing_law(contract: Contract) -> Answer:
    chosen = choose(contract, Role.LAW)
    if chosen is None:
        missing = why_missing(contract.candidates(Clause.LAW)[0]) or "no jurisdiction is named"
        return stated(contract, contract.presence(Clause.LAW), clause_evidence(contract, Clause.LAW), missing=missing)
    others = [one for one in contract.candidates(Role.LAW) if one.logit > 0 and one.mention and not chosen.replaces]
    beside = [one for one in others if one.row == chosen.row or _is_a_further_law(one, chosen)]
    places = sorted([chosen, *beside], key=lambda one: (one.row, one.start))
    names = _names(places)
    # A state's law carries the federal law with it, which is no second choice of law.
    federal = [name for name in names if name in map(federation_of, names) or (name == UNITED_STATES and names[1:])]
    apart = [one for one in others if one.probability >= FOUND and not _ONE_MATTER.search(contract.text_of([one.row]))]
    elsewhere = [name for name in _names(apart) if name not in (*names, *map(federation_of, names))]
    return stated(
        contract,
        chosen.probability,
        clause_evidence(contract, Clause.LAW, chosen),
        values=[name for name in names if name not in federal],
        rests_on=places,
        missing="" if names else why_missing(chosen) or f"the law of {chosen.words}",
        federal_law=", ".join(federal),
        elsewhere=f"another passage chooses the law of {', '.join(elsewhere)}" if elsewhere else "",
        overrides=overrides(chosen),
    )


def _is_a_further_law(other: Candidate, chosen: Candidate) -> bool:
    """A clause may go on to give another law for some matters or some customers."""
    return abs(other.row - chosen.row) <= _SAME_CLAUSE and other.probability >= FOUND


def _names(places: list[Candidate]) -> list[str]:
    return list(dict.fromkeys(one.mention.name for one in places if isinstance(one.mention, Place)))
