"""Every party by its legal name, with the name that the contract defines for it."""

from lexdesk.answers.values.defined_names import (
    brackets_around,
    collective_name,
    defined_names,
    roles_in_opening,
    with_trading_name,
)
from lexdesk.answers.values.findings import FOUND, NEAR_MISS, POSSIBLE, Finding, probability, to_answer
from lexdesk.answers.values.names import has_legal_form
from lexdesk.answers.values.parts import Parts
from lexdesk.answers.values.party_candidates import Candidate, candidates, weigh
from lexdesk.answers.values.party_doubles import is_no_party, principal
from lexdesk.answers.values.wording import Range, Wording, squeezed
from lexdesk.core.answer import Answer
from lexdesk.core.companies import company_key

_PERHAPS, _SECOND_PARTY = 0.3, 0.2
# How often CUAD labels each kind of passage, given that the party is one.
_FIRST_DEFINED_NAME, _FURTHER_DEFINED_NAME, _SEVERAL_NAMES, _TRADING_NAME = 0.9, 0.6, 0.65, 0.75
_BLANK_PARTY, _ALL_PARTIES = 0.65, 0.72
_NEAR_ENOUGH = 0.7  # a passage is labelled more often than its name is the right value


def parties(wording: Wording, parts: Parts) -> Answer:
    scored = _chances(wording, candidates(wording, parts))
    scored = sorted((pair for pair in scored if pair[1] >= NEAR_MISS), key=lambda pair: pair[0].mentions[0])
    best = max((chance for _, chance in scored), default=0.0)
    least = _least_chance([chance for _, chance in scored])
    chosen = [(one, chance) for one, chance in scored if chance >= least]
    passages = dict.fromkeys(roles_in_opening(wording, parts), _BLANK_PARTY * best)
    passages |= {one.mentions[0]: chance**_NEAR_ENOUGH for one, chance in scored}
    if collective := collective_name(wording, parts):
        passages[collective] = _ALL_PARTIES * best
    names, defined = [], []
    for index, (one, chance) in enumerate(chosen):
        place = one.mentions[0]
        ends = [wording.sentence_at(place.end - 1).end, *(later.mentions[0].start for later, _ in chosen[index + 1 :])]
        aliases = defined_names(wording, place, min(ends))
        names.append(_legal_name(wording, one))
        defined += [f"{names[-1]} (“{wording[alias]}”)" for alias in aliases[:1]]
        passages |= {other: share * chance for other, share in _other_names(wording, place, aliases).items()}
    perhaps = [wording[one.mentions[0]] for one, chance in scored if _PERHAPS <= chance < least]
    finding = Finding(tuple(dict.fromkeys(names)), tuple(one.mentions[0] for one, _ in chosen))
    finding = finding.noting(defined_names="; ".join(defined), perhaps_also="; ".join(perhaps))
    finding = finding.noting(missing="no second party's name was found" * (len(finding.values) == 1))
    return to_answer(wording, finding, best, [wording.evidence(*passage) for passage in passages.items()])


def _chances(wording: Wording, found: list[Candidate]) -> list[tuple[Candidate, float]]:
    """The model's, but an officer's chance passes to the company, and a double of a party has none."""
    chances = {one: probability(weigh(one.cues)) for one in found}
    likely = [one for one in found if chances[one] >= _SECOND_PARTY]
    for one in likely:
        others = [other for other in likely if other is not one and chances[other] >= FOUND]
        company = principal(wording, one, found)
        if company and company not in others:
            chances[company], chances[one] = chances[one], 0.0
        elif is_no_party(wording, one, others):
            chances[one] = 0.0
    return list(chances.items())


def _least_chance(chances: list[float]) -> float:
    """It takes two to contract, so a second party needs less to show for itself than a third."""
    best, second, *_ = sorted([*chances, 0.0, 0.0], reverse=True)
    return POSSIBLE if best < FOUND else second if _SECOND_PARTY <= second < FOUND else FOUND


def _other_names(wording: Wording, name: Range, aliases: list[Range]) -> dict[Range, float]:
    shares = dict.fromkeys(aliases, _FURTHER_DEFINED_NAME) | dict.fromkeys(aliases[:1], _FIRST_DEFINED_NAME)
    brackets = aliases and brackets_around(wording, aliases[0])
    if brackets and wording[brackets].count('"') > 2:
        shares[brackets] = _SEVERAL_NAMES
    if trading := with_trading_name(wording, name):
        shares[trading] = _TRADING_NAME
    return shares


def _legal_name(wording: Wording, candidate: Candidate) -> str:
    """With its legal form, and not in capitals, if the contract anywhere has it so."""
    first, *others = (wording[place] for place in candidate.mentions)
    spellings = [first, *(name for name in others if company_key(name) == company_key(first))]
    return min(
        spellings, key=lambda name: (not has_legal_form(name), squeezed(name) != squeezed(first), name.isupper())
    )
