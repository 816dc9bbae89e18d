"""Who holds a right or bears a restriction: from the words that name them to the parties' legal names."""

import re
from collections.abc import Iterable

from lexdesk.core.answer import Answer, Status
from lexdesk.core.companies import company_key, comparable
from lexdesk.core.facts import Parties, Party, Right
from lexdesk.extraction.contract import Contract
from lexdesk.extraction.labels import Role
from lexdesk.extraction.statement import FOUND, clause_evidence, stated

_ANY_PARTY = re.compile(
    r"(?i)\b(?:either|neither|each|both|mutual\w*|one another|the other)\b"
    r"|(?<!third )(?<!third-)(?<!contracted )(?<!contracting )\bpart(?:y|ies)\b(?! [A-B12]\b)"
    r"|\bsides?\b|\bone of (?:us|them)|\b(?:you|we|us) (?:or|and|nor) (?:you|we|us)\b"
)
_EVERYONE = re.compile(r"(?i)(?:either|neither|each|both|any|one|none) (?:of (?:us|them|the parties)|part(?:y|ies))")
_PRONOUNS = {"us": "we", "our": "we", "your": "you", "me": "i", "my": "i"}
_PERSONS = {"we": True, "i": True, "you": False}  # whether it is the writer
_CLOSING = re.compile(r"(?i)(?:yours|very truly|sincerely|(?:\w+ )?regards|respectfully)\b(?! \w+ \w+ \w+ \w+ \w)")
_CONSENT_OF = re.compile(
    r"(?:consent|approval|permission|agreement) (?:\w+ ){0,2}?of ([^,.;]{2,50})"
    r"|([\w ]{2,40})(?:'s?|(?<=our)) (?:\w+ ){0,3}?(?:consent|approval|permission)"
)
UNKNOWN_HOLDER = "it is not clear which party the clause means"


def holder_field(clause: str, role: Role, contract: Contract) -> Answer:
    """The parties that the clauses of a kind name in a role."""
    evidence, probability = clause_evidence(contract, clause), contract.presence(clause)
    right, is_known = right_in(contract, clause_rows(contract, clause), role)
    if right is None and role is Role.FREE:
        return Answer(Status.NOT_FOUND, evidence=stated(contract, 0, evidence).evidence)
    return stated(contract, probability, evidence, fact=right, doubt="" if is_known else UNKNOWN_HOLDER)


def clause_rows(contract: Contract, clause: str) -> list[int]:
    """The sentences that are surely such a clause, and always the likeliest."""
    first, *others = contract.candidates(clause)
    is_attached = contract.parts.attachment_at
    sure = [one for one in others if one.logit > 0 and one.probability >= FOUND / 2]
    return [first.row, *(one.row for one in sure if is_attached(first.row) or not is_attached(one.row))]


def right_in(contract: Contract, rows: list[int], role: Role) -> tuple[Right | None, bool]:
    """With whether each holder is known to be a party."""
    marked = (contract.in_sentence(row, role, least=1) or contract.in_sentence(row, role) for row in rows)
    words = [re.sub(r"(?i)^the (?=[A-Z])(?!other|part)", "", one.words) for found in marked for one in found]
    named = [parties_named(contract, one) for one in words]
    unnamed = [one for one, names in zip(words, named, strict=True) if not names]
    persons = {_PERSONS.get(one.lower()) for one in words} - {None}
    if any(map(_EVERYONE.match, words)) or any(map(_ANY_PARTY.search, unnamed)) or len(persons) == 2:
        return Right(is_mutual=True), True
    if holders := _in_order(contract, (name for names in named for name in names)):
        is_everyone = 1 < len(holders) == len(_parties(contract))
        return Right(holders, is_mutual=is_everyone), all(named) or is_everyone
    return (Right(tuple(dict.fromkeys(words))), False) if words else _unnamed(contract, rows[0], role)


def parties_named(contract: Contract, words: str) -> tuple[str, ...]:
    """The legal names of the parties that some words name."""
    members = _parties(contract)
    own = [_PRONOUNS.get(word, word) for word in re.findall(r"\w+", words.lower())]
    spaced, solid = f" {' '.join(own)} ", comparable(words)

    def names(party: Party) -> Iterable[str]:
        for name in party.defined_names:
            yield " ".join(_PRONOUNS.get(word, word) for word in re.findall(r"\w+", name.lower())).removeprefix("the ")

    found = [one for one in members if any(f" {name} " in spaced for name in names(one))]
    found += [one for one in members if company_key(one.legal_name) in solid]
    if not found:  # a word of its name, such as a surname
        plain = set(own) - {"the", "of", "and", "s", "party", "a", "inc", "ltd", "llc", "limited"}
        found = [one for one in members if plain & set(re.findall(r"\w+", one.legal_name.lower()))]
        found = found if len(found) == 1 else []
    if not found and len(members) == 2 and len(pronouns := _PERSONS.keys() & set(own)) == 1:
        found = _by_person(contract, members, is_writer=_PERSONS[pronouns.pop()])
    return _in_order(contract, (one.legal_name for one in found))


def _by_person(contract: Contract, members: tuple[Party, ...], *, is_writer: bool) -> list[Party]:
    """Who "we" or "you" is, where the contract defines only the other, or is a letter."""
    for party in members:
        for name in party.defined_names:
            if (defined := _PERSONS.get(_PRONOUNS.get(name.lower(), name.lower()))) is not None:
                return [one for one in members if (one is party) == (defined == is_writer)]
    closing = next((row for row, one in enumerate(contract.sentences) if _CLOSING.match(one.text)), None)
    signing = comparable(contract.text_of(range(len(contract.sentences))[closing:][:6])) if closing else ""
    places = {signing.find(company_key(one.legal_name)): one for one in members}
    writer = next((places[at] for at in sorted(places) if at >= 0), None)
    return [one for one in members if writer and (one is writer) == is_writer]


def _unnamed(contract: Contract, row: int, role: Role) -> tuple[Right | None, bool]:
    """A clause in the passive binds everyone but the party whose consent it asks."""
    text = contract.text_of([row])
    if role is Role.ASSIGNOR and (consent := _CONSENT_OF.search(text)):
        givers = parties_named(contract, consent[1] or consent[2])
        others = [one.legal_name for one in _parties(contract) if one.legal_name not in givers]
        if len(givers) == 1 == len(others):
            return Right(tuple(others)), True
    if role in (Role.ASSIGNOR, Role.LEAVER) and (_ANY_PARTY.search(text) or not parties_named(contract, text)):
        return Right(is_mutual=True), True
    return None, False


def _parties(contract: Contract) -> tuple[Party, ...]:
    fact = contract.answer("parties").fact
    return fact.members if isinstance(fact, Parties) else ()


def _in_order(contract: Contract, names: Iterable[str]) -> tuple[str, ...]:
    wanted = set(names)
    return tuple(one.legal_name for one in _parties(contract) if one.legal_name in wanted)
