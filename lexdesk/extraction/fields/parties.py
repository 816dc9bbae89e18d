"""Every party by its legal name, with the names that the contract defines for it."""

import re
from collections import defaultdict
from dataclasses import replace

from rapidfuzz.fuzz import ratio

from lexdesk.core.answer import Answer, Evidence
from lexdesk.core.companies import company_key, has_legal_form
from lexdesk.core.dates import BLANK
from lexdesk.core.facts import Parties, Party
from lexdesk.extraction.candidates import Candidate, squeezed
from lexdesk.extraction.contract import Contract
from lexdesk.extraction.labels import Role
from lexdesk.extraction.statement import FOUND, POSSIBLE, SURE, stated

_SECOND_PARTY, _THIRD_PARTY = 0.25, 0.9  # it takes two to contract, so a second party needs less to show than a third
_MISREAD_FROM = 88  # the likeness from which two names are one
_LONG_ENDING = 7  # letters; a label or a torn word may stand before a name
_ALIAS_REACH = 3  # sentences
_SMALL_WORDS = ("THE", "OF", "AND", "&", "FOR")
_NUMERAL = re.compile(r"\b(?:[IVX]+|\d+)\b")
_PLACEHOLDER = re.compile(rf"(?i){BLANK}|[\[\]{{}}_]|\bname\b|xxx")
_NO_NAME = re.compile(r"an? |of |(?i:party [A-C1-3]|(?:the )?(?:first|second) party|.* (?:agreement|nda))$")
_FRINGE = re.compile(r"^the |^(?:[a-z]+ )?of (?:the )?(?=[A-Z])|,? (?:of|and|an?|trading)$")
_COMPANY_NUMBER = re.compile(r" \(?(?:[A-Za-z.]+ ){0,2}\d[\d .-]*\)?$")
_ALL_PARTIES = re.compile(r"(?i)\([^()]*\"part(?:y|ies)[,.]?\"[^()]*\)")
_FURTHER_NAME, _COLLECTIVE_NAME = 0.7, 0.6  # how often CUAD labels such words, beside a party's name


def parties(contract: Contract) -> Answer:
    named = _by_party(contract.candidates(Role.PARTY))
    chances = [mentions[0].probability for mentions in named]
    has_a_blank = any(one.logit > SURE and _PLACEHOLDER.search(one.words) for one in contract.candidates(Role.PARTY))
    second = FOUND if has_a_blank else max([_SECOND_PARTY, *chances[1:2]])
    least = POSSIBLE if max(chances, default=0) < FOUND else min(FOUND, second)
    likely = [one for one in named[:2] if one[0].probability >= (POSSIBLE if _is_defined(contract, one) else least)]
    likely += [one for one in named[2:] if _is_a_further_party(contract, one, least)]
    chosen = sorted(likely, key=lambda one: min(map(_place, one)))
    aliases = _aliases(contract, chosen)
    members = tuple(
        Party(_legal_name(mentions), tuple(dict.fromkeys(one.words for one in aliases[index])))
        for index, mentions in enumerate(chosen)
    )
    perhaps = [one[0].words for one in named if one[0].probability >= _SECOND_PARTY and one not in likely]
    return stated(
        contract,
        max(chances, default=0),
        _evidence(contract, named),
        fact=Parties(members),
        rests_on=[_best_spelt(mentions) for mentions in chosen],
        perhaps_also="; ".join(perhaps),
        missing="no second party's name was found" * (len(members) == 1),
    )


def _is_a_further_party(contract: Contract, mentions: list[Candidate], least: float) -> bool:
    """A third name is most often an affiliate's or a signer's, unless it is introduced like the first two."""
    is_a_person = any(one.row == contract.parts.opening and not has_legal_form(one.words) for one in mentions)
    return mentions[0].probability >= (least if is_a_person or _is_defined(contract, mentions) else _THIRD_PARTY)


def _is_defined(contract: Contract, mentions: list[Candidate]) -> bool:
    return any(one.support > 0 and abs(one.row - contract.parts.opening) <= _ALIAS_REACH for one in mentions)


def _place(candidate: Candidate) -> tuple[int, int]:
    return candidate.row, candidate.start


def _by_party(candidates: list[Candidate]) -> list[list[Candidate]]:
    """The likeliest party first, and its likeliest mention first."""
    named: list[list[Candidate]] = []
    for one in candidates:
        if _is_a_name(one, candidates):
            same = next((mentions for mentions in named if _is_the_same(mentions[0], one)), None)
            if same is None:
                named.append([one])
            else:
                same.append(one)
    return named


def _is_a_name(one: Candidate, candidates: list[Candidate]) -> bool:
    """No blank, and not two parties run together, as in a title."""
    halves = {company_key(half) for half in re.split(r"(?i) and ", one.words)}
    is_two = len(halves) > 1 and any(other.value in halves and other.logit > one.logit - 2 for other in candidates)
    is_a_bare_form = not one.value or company_key(f"any {one.words}") == "any"
    is_common_words = (one.words.islower() and "." not in one.words) or _NO_NAME.match(one.words)
    return not (is_two or is_a_bare_form or is_common_words or _PLACEHOLDER.search(one.words))


def _is_the_same(surer: Candidate, other: Candidate) -> bool:
    """A scan misreads a name, and a signature block shortens it. Names in one sentence are apart for a reason."""
    one, two = str(surer.value), str(other.value)
    initials = "".join(word[0] for word in surer.words.upper().split() if word not in _SMALL_WORDS)
    first, *rest = other.words.split()
    if len(first) > 2 and initials.startswith(first) and len(rest) < 2 and not has_legal_form(other.words):
        return True
    if surer.row == other.row or _NUMERAL.findall(surer.words) != _NUMERAL.findall(other.words):
        return squeezed(surer.words) == squeezed(other.words) or (one == two and not has_legal_form(other.words))
    is_shortened = (two in one and not has_legal_form(other.words)) or (one in two and not has_legal_form(surer.words))
    is_an_ending = min(len(one), len(two)) > _LONG_ENDING and (one.endswith(two) or two.endswith(one))
    return is_shortened or is_an_ending or ratio(one, two) >= _MISREAD_FROM


def _best_spelt(mentions: list[Candidate]) -> Candidate:
    """With its legal form, and not in capitals, if the contract anywhere has it so."""
    first = mentions[0]
    if first.words[0].islower():  # a scan's edge may have cut it
        first = next((one for one in mentions if one.words[1:].endswith(first.words)), first)
    spellings = [one for one in mentions if one is first or (one.value == first.value and one.logit > 0)]
    return min(
        spellings,
        key=lambda one: (
            not has_legal_form(one.words),
            squeezed(one.words) != squeezed(first.words),
            one.words.isupper(),
        ),
    )


def _legal_name(mentions: list[Candidate]) -> str:
    """Less a town, a description or a company number that was taken in with it."""
    name = _FRINGE.sub("", " ".join(_best_spelt(mentions).words.split()))
    heads = (name.rpartition(", ")[0], _COMPANY_NUMBER.sub("", name))
    return name if has_legal_form(name) else next(filter(has_legal_form, heads), name)


def _aliases(contract: Contract, chosen: list[list[Candidate]]) -> dict[int, list[Candidate]]:
    """By the index of the party. A defined name follows its party, unless it is a label before it."""
    mentions = sorted(
        ((one, index) for index, found in enumerate(chosen) for one in found if one.logit > -1 or one is found[0]),
        key=lambda pair: _place(pair[0]),
    )
    aliases: dict[int, list[Candidate]] = defaultdict(list)
    for mention, index in mentions:
        aliases[index] += [one for one in contract.in_sentence(mention.row, Role.ALIAS) if _is_its_cell(contract, one)]
    for alias in sorted((one for one in contract.candidates(Role.ALIAS) if one.logit > -1), key=_place):
        earlier = [pair for pair in mentions if (alias.row - _ALIAS_REACH, 0) <= _place(pair[0]) < _place(alias)]
        later = [pair for pair in mentions if _place(alias) < _place(pair[0]) < (alias.row + 2, 30)]
        is_label = re.match(
            r'"?(?:\)? ?[:|-]|(?: name)?:|$| means?| is | refers? |,? (?:and )?")', contract.after(alias)
        )
        is_in_brackets = contract.before(alias, 200).count("(") > contract.before(alias, 200).count(")")
        owners = later[:1] if is_label and not is_in_brackets and later else earlier[-1:] or later[:1]
        for mention, index in owners:
            if not _is_anothers(contract, mention, alias):
                aliases[index].append(alias)
    return aliases


def _is_anothers(contract: Contract, mention: Candidate, alias: Candidate) -> bool:
    """True where a second party, whose name is blank or was missed, stands between the two."""
    between = contract.text_of([alias.row])[mention.end : alias.start] if mention.row == alias.row else ""
    return bool(re.search(r'"\)[,;]? and ', between, re.IGNORECASE))


def _is_its_cell(contract: Contract, alias: Candidate) -> bool:
    return alias.start < 0 and not contract.sentences[alias.row].before


def _evidence(contract: Contract, named: list[list[Candidate]]) -> list[Evidence]:
    evidence = [contract.evidence(_as_introduced(mentions), mentions[0].probability) for mentions in named]
    distinct = {squeezed(one.words): one for one in reversed(contract.candidates(Role.ALIAS))}
    best = max((one.score for one in evidence), default=1.0)
    for alias in distinct.values():
        is_further = re.search(r"\"[ ,]*(?:or|and)?(?: the)? ?\"$", contract.before(alias, 14))
        evidence.append(
            contract.evidence(alias, min(alias.probability, 0.99 * best) * (_FURTHER_NAME if is_further else 1))
        )
    for opening in [mentions[0] for mentions in named[:1]]:
        if match := _ALL_PARTIES.search(contract.text_of([opening.row])):
            collective = replace(opening, start=match.start(), end=match.end())
            evidence.append(contract.evidence(collective, _COLLECTIVE_NAME * best))
    return evidence


def _as_introduced(mentions: list[Candidate]) -> Candidate:
    return min((one for one in mentions if one.probability >= mentions[0].probability - 0.1), key=_place)
