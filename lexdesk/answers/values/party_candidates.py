"""The names that may be the parties', each with the cues for and against it."""

import json
import re
from collections.abc import Iterable
from dataclasses import dataclass, field
from difflib import SequenceMatcher
from functools import cache
from math import log1p

from lexdesk.answers.values.defined_names import defined_names
from lexdesk.answers.values.names import find_names, has_legal_form
from lexdesk.answers.values.parts import Parts
from lexdesk.answers.values.party_cues import Cues, mention_cues, name_cues
from lexdesk.answers.values.wording import Range, Wording, squeezed
from lexdesk.core.companies import company_key
from lexdesk.core.paths import MODELS

WEIGHTS = MODELS / "parties.json"
_MOST_MENTIONS = 400
_COUNTED_CHARACTERS = 40_000
_WHOEVER_SIGNS = re.compile(
    r"signator(?:y|ies) here|undersigned"
    r"|(?:persons?|entit(?:y|ies)|parties) [\w ]{0,40}(?:signature page|schedule|below)"
)
_SPOILERS = frozenset(("is_place", "names_a_document", "names_a_role", "names_an_office", "after_place_word"))
_AS_A_PARTY = ("fills_a_place", "alone_at_signatures", "alone_at_head", "labelled_in_a_form")
# These count only at a name's best mention, since a party is also named in addresses, brackets and exhibits.
_CONTRARY = re.compile(
    r"after_(?:relation|other_name|place_word|article|signer_label)|in_(?:quotes|brackets|attachment)"
    r"|before_(?:number|colon|between|capacity)"
)


@dataclass(slots=True, eq=False)
class Candidate:
    """One name with all its mentions. The first is the one that reads most like an introduction."""

    mentions: list[Range]
    cues: Cues = field(default_factory=dict)


def candidates(wording: Wording, parts: Parts) -> list[Candidate]:
    head = Range(parts.start, min(parts.start + 2000, len(wording.text)))
    zones = [Range(max(parts.start, parts.preamble.start - 1500), parts.preamble.end), head, *parts.signatures]
    zones += [sentence for sentence, _ in wording.likeliest("parties", 6, 0.05) if sentence.start >= parts.start]
    places = [place for zone in _merged(zones) for place in find_names(wording, zone)][:_MOST_MENTIONS]
    names = {name: name_cues(name) for name in {wording[place] for place in places}}
    mentions = {place: mention_cues(wording, parts, place) for place in places}
    places.sort(key=lambda place: -weigh(mentions[place] | names[wording[place]]))
    found = _grouped(wording, places)
    for one in found:
        is_firm = has_legal_form(wording[one.mentions[0]])
        for place in one.mentions:
            # "Acme" in the preamble may be the defined name of Acme Europe, and says nothing for Acme Inc.
            if is_firm and not has_legal_form(wording[place]) and mentions[place].keys().isdisjoint(_AS_A_PARTY):
                continue
            for cue, value in mentions[place].items():
                if place == one.mentions[0] or not _CONTRARY.fullmatch(cue):
                    one.cues[cue] = max(one.cues.get(cue, 0.0), value)
        one.cues |= names[wording[one.mentions[0]]] | {"bias": 1.0}
    _compare(wording, parts, found)
    return found


def weigh(cues: Cues) -> float:
    """In log-odds."""
    weights = _weights()
    return sum(weights[cue] * value for cue, value in cues.items())


@cache
def _weights() -> dict[str, float]:
    weights: dict[str, float] = json.loads(WEIGHTS.read_text(encoding="utf-8"))
    return weights


def _compare(wording: Wording, parts: Parts, found: list[Candidate]) -> None:
    """Adds the cues that depend on the other names and on the rest of the contract."""
    front = wording[parts.front][-6000:]
    quoted = {company_key(name) for name in re.findall(r"\"([^\"]{1,45})\"", front)}
    body = wording.lower[parts.preamble.end : parts.preamble.end + _COUNTED_CHARACTERS]
    every_name = [f" {wording[one.mentions[0]].lower().replace(',', '')} " for one in found]
    introduced = sum({"introduced_and_described", "in_preamble"} <= one.cues.keys() for one in found)
    placed = sum("fills_a_place" in one.cues for one in found)
    if _WHOEVER_SIGNS.search(wording.lower, *parts.preamble):
        introduced = placed = 0
    for one, padded in zip(found, every_name, strict=True):
        place, cues = one.mentions[0], one.cues
        name = wording[place]
        is_described = "before_description" in cues or "before_defined_name" in cues
        is_introduced = "introduced_in_preamble" in cues or "described_in_preamble" in cues
        is_part = any(padded != other and padded in other for other in every_name)
        is_signing = "at_signatures" in cues
        cues["in_preamble_and_signatures"] = float("in_preamble" in cues and is_signing)
        cues["is_defined_name"] = float(company_key(name) in quoted and not is_described and not is_introduced)
        cues["is_bare_defined_name"] = float(
            company_key(name) in quoted and not is_described and not has_legal_form(name)
        )
        cues["is_part_of_another"] = float(is_part and not has_legal_form(name))
        cues["is_end_of_another"] = float(is_part and has_legal_form(name) and not is_described)
        cues["others_are_introduced"] = (not is_introduced) * min(introduced, 2) / 2
        cues["only_signs_among_introduced"] = float(is_signing and not is_introduced and introduced > 1)
        cues["signs_where_none_is_introduced"] = float(is_signing and has_legal_form(name) and introduced < 2)
        cues["neither_introduced_nor_signing"] = float(not is_signing and not is_introduced and introduced > 1)
        cues["places_are_filled"] = float(placed > 1 and "fills_a_place" not in cues)
        cues["places_are_filled_elsewhere"] = float(placed > 1 and "in_opening" not in cues and not is_signing)
        # People and public bodies have no legal form to speak for them, and CUAD has few of either.
        has_only_its_place = " " in name and not has_legal_form(name) and _SPOILERS.isdisjoint(cues)
        cues["fills_a_place_plainly"] = float("fills_a_place" in cues and "in_opening" in cues and has_only_its_place)
        if is_introduced or is_described:
            aliases = defined_names(wording, place, min(wording.sentence_at(place.end - 1).end, place.end + 350))
            uses = body.count(wording[aliases[0] if aliases else place].lower())
            cues["is_used_often"] = min(log1p(uses) / 3, 1.0)


def _merged(zones: Iterable[Range]) -> list[Range]:
    merged: list[Range] = []
    for zone in sorted(zones):
        if merged and zone.start <= merged[-1].end:
            zone = Range(merged[-1].start, max(zone.end, merged.pop().end))
        merged.append(zone)
    return merged


def _grouped(wording: Wording, places: list[Range]) -> list[Candidate]:
    """Spellings of one name go together, but Acme Inc. and Acme Ltd are two parties."""
    groups: dict[tuple[str, str], Candidate] = {}
    for place in places:
        name = wording[place]
        stem = company_key(name)
        form = squeezed(name.split()[-1])[:1] if has_legal_form(name) else ""
        if len(stem) > 1:
            same = (key for key in groups if (form == key[1] or not form or not key[1]) and _is_same(stem, key[0]))
            groups.setdefault(next(same, (stem, form)), Candidate([])).mentions.append(place)
    return list(groups.values())


def _is_same(one: str, other: str) -> bool:
    """A slip of a letter or two is forgiven, but not a different numeral at the end."""
    is_near = len(one) >= 10 and abs(len(one) - len(other)) <= 2 and one[:2] == other[:2] and one[-3:] == other[-3:]
    is_numbered = one.endswith(("ll", "lv", "vl"))  # a key has "l" for "i"
    return one == other or (is_near and not is_numbered and SequenceMatcher(None, one, other).ratio() >= 0.92)
