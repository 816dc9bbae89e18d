"""Names that look like a party's but are another name for one, its officer's, or a stranger's."""

import re
from collections.abc import Sequence

from lexdesk.answers.values.names import has_legal_form
from lexdesk.answers.values.party_candidates import Candidate
from lexdesk.answers.values.party_cues import OTHER_NAME
from lexdesk.answers.values.wording import Wording

_AFTER_OTHER_NAME = re.compile(rf"\b{OTHER_NAME}")
_AFTER_PUBLISHED = re.compile(r"(?:published|promulgated) by (?:[\w&]+ ){0,5}$")
_OFFICER_OF = re.compile(
    r",? (?:the |as )?(?:(?:managing |executive )?director|(?:vice[ -])?president|ceo|chief executive officer"
    r"|(?:general )?manager|chairman) (?:of|for) (?:the )?"
)
_IN_PERSON = re.compile(r"\"(?:executive|employee|director|consultant|guarantor|indemnitee)|individual")
_ANOTHER_CONTRACT = re.compile(r"that certain [^;\"]{0,120}?(?:between|among)")


def is_no_party(wording: Wording, one: Candidate, others: Sequence[Candidate]) -> bool:
    """`others` are the rest of the likely parties."""
    if all(_AFTER_PUBLISHED.search(wording.before(place.start, 80)) for place in one.mentions):
        return True
    return _is_another_name(wording, one, others) or _is_of_another_contract(wording, one, others)


def principal(wording: Wording, one: Candidate, every: Sequence[Candidate]) -> Candidate | None:
    """The company in "between Ann Lee, director of Alder LLC"."""
    place = one.mentions[0]
    office = _OFFICER_OF.match(wording.lower, place.end)
    if not office or has_legal_form(wording[place]) or _IN_PERSON.search(wording.after(office.end(), 90)):
        return None
    return next((other for other in every if any(named.start == office.end() for named in other.mentions)), None)


def _is_another_name(wording: Wording, one: Candidate, others: Sequence[Candidate]) -> bool:
    """A trading name, a former name, or the first word of a party's name."""
    name = wording[one.mentions[0]].lower()
    if " " not in name and "fills_a_place" not in one.cues:
        full_names = (wording[other.mentions[0]].lower() for other in others)
        if any(full.startswith(f"{name} ") for full in full_names):
            return True
    first = min(one.mentions)
    if not _AFTER_OTHER_NAME.search(wording.before(first.start, 30)):
        return False
    return any(0 < first.start - place.end < 80 for other in others for place in other.mentions)


def _is_of_another_contract(wording: Wording, one: Candidate, others: Sequence[Candidate]) -> bool:
    """Named only as a party to an earlier contract, after this one's own parties."""
    first = min(one.mentions)
    another = _ANOTHER_CONTRACT.search(wording.lower, wording.sentence_at(first.start).start, first.start)
    if not another or "at_signatures" in one.cues:
        return False
    return sum("fills_a_place" in other.cues and other.mentions[0].start < another.start() for other in others) > 1
