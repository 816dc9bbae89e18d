"""Weighs each candidate against the whole contract: one logistic regression a label, over the same features."""

import json
import re
from collections import Counter
from collections.abc import Sequence
from functools import cache
from math import exp, log1p
from typing import TYPE_CHECKING

from lexdesk.core.companies import has_legal_form
from lexdesk.core.outline import SectionKind
from lexdesk.extraction.candidates import Candidate, squeezed
from lexdesk.extraction.labels import IMPLIED, ROLES, Role
from lexdesk.extraction.models import CHOOSER
from lexdesk.text.parts import INSTRUMENT

if TYPE_CHECKING:
    from lexdesk.extraction.contract import Contract

Features = dict[str, float]
# Whether a candidate is right; and, of a clause's best candidate, whether the contract has the clause at all.
CANDIDATE, PRESENCE = "candidate", "presence"
_KINDS = (SectionKind.TITLE, SectionKind.PREAMBLE, SectionKind.SIGNATURE, SectionKind.TABLE)
_SHORT = 80  # sentences; a still shorter contract makes a doubtful passage no likelier
_GATE_FLOOR = -1.5  # below this, the gate more often lacks the words than knows better than the encoder
_PLAIN_NO = -2.0  # a logit
_RECITAL = re.compile(r"(?i)\W*whereas")


def features(candidates: Sequence[Candidate], contract: "Contract") -> list[Features]:
    """Of all the candidates for one label, which come by falling logit."""
    best, parts, label = candidates[0], contract.parts, candidates[0].label
    sure = [one for one in candidates if one.logit > 0]
    repeats = Counter(one.value for one in sure)
    first = min((one.row for one in sure), default=-1)
    in_body = any(parts.attachment_at(one.row) is None for one in sure)
    shared = {
        "constant": 1,
        "runner-up": max([-4, *(one.logit for one in candidates if one.value != best.value)]) / 4,
        "contract length": (log1p(max(len(contract.sentences), _SHORT)) - 5) / 2,
    }
    rows = []
    for one in candidates:
        text, logit = contract.sentences[one.row].text, min(one.logit, 9)
        is_attached = parts.attachment_at(one.row) is not None
        own = {
            "logit": logit / 2,
            "logit above 0": max(logit, 0) / 2,
            "gate": max(contract.gate_logit(label, one.row), _GATE_FLOOR) / 2,
            "is best": one.value == best.value,
            "behind best": min(best.logit - one.logit, 6) / 3,
            "is first": one.row == first,
            "repeats": log1p(repeats[one.value] - (one.logit > 0)),
            "after the opening": log1p(max(one.row - parts.opening, 0)) / 3,
            "before the opening": log1p(max(parts.opening - one.row, 0)) / 3,
            "attached": is_attached,
            "attached, and the body has one": is_attached and in_body,
            "recital": bool(_RECITAL.match(text)),
            "sentence length": log1p(min(len(text), 400)) - 5,
        }
        if (kind := contract.section(one.row).kind) in _KINDS:
            own[kind] = True
        rows.append(shared | own | (_of_words(one, contract) if label in ROLES else {}))
    if label in (Role.PARTY, Role.TITLE):
        further = _of_a_name if label == Role.PARTY else _of_a_title
        return [row | further(one, sure, contract) for row, one in zip(rows, candidates, strict=True)]
    return rows


def _of_words(one: Candidate, contract: "Contract") -> Features:
    return {
        "has its form": one.mention is not None or has_legal_form(one.words[-30:]),
        "another role": (one.rival + 4) / 4,
        "stands alone": len(one.words) > 0.8 * len(contract.sentences[one.row].text),
        "its clause": max(min(contract.logit(IMPLIED[one.label], one.row), 4), -4) / 3 if one.label in IMPLIED else 0,
    }


def _of_a_name(one: Candidate, sure: Sequence[Candidate], contract: "Contract") -> Features:
    """Most contracts introduce two parties together, so a name that first turns up later needs more to show."""
    others = [other for other in sure if other.value != one.value]
    is_introduced = abs(one.row - contract.parts.opening) <= 1
    introduced = {other.value for other in others if abs(other.row - contract.parts.opening) <= 1}
    letters = squeezed(one.words)
    return {
        "has a defined name": min(one.support, 4) / 2,
        "is introduced": is_introduced,
        "two others are introduced": len(introduced) > 1 and not is_introduced,
        "two others have defined names": not one.support and len({x.value for x in others if x.support}) > 1,
        "two others are surer": len({other.value for other in others if other.logit > one.logit}) > 1,
        "part of another": any(letters in squeezed(other.words) for other in others),
        "holds another": any(squeezed(other.words) in letters for other in others),
        "is a defined name": any(letters == squeezed(alias.words) for alias in contract.aliases),
        "one word": " " not in one.words,
        "is named once": contract.letters.count(letters) < 2,
        "signs for another": any(
            letters in squeezed(block.signer) and letters not in squeezed(block.party) and bool(block.party)
            for block in contract.outline.signatures
        ),
    }


def _of_a_title(one: Candidate, sure: Sequence[Candidate], contract: "Contract") -> Features:
    others = [str(other.value) for other in sure if other.value != one.value]
    names = [squeezed(name.words.split()[0]) for name in contract.in_sentence(contract.parts.opening, Role.PARTY)]
    return {
        "names an instrument": bool(re.search(rf"(?i){INSTRUMENT}", one.words)),
        "begins with a party": squeezed(one.words.split()[0]) in names,
        "part of another": any(str(one.value) in other for other in others),
        "one word": " " not in one.words,
        "in capitals": one.words.isupper(),
        "in lower case": one.words.islower(),
        "is a heading at the head": one.start == 0 and one.row < contract.parts.opening,
    }


def weigh(question: str, one: Candidate, features: Features) -> float:
    """No position makes up for the encoder's plain "no"."""
    weights = _weights()[question][one.label]
    logit = sum(weights.get(name, 0) * value for name, value in features.items())
    if one.logit < _PLAIN_NO and not one.support:
        logit = min(logit, (one.logit - _PLAIN_NO) / 2)
    return 1 / (1 + exp(-logit))


@cache
def _weights() -> dict[str, dict[str, Features]]:
    weights: dict[str, dict[str, Features]] = json.loads(CHOOSER.read_bytes())["weights"]
    return weights
