"""Every party by its legal name, with the name that the contract defines for it."""

import json
import re
from dataclasses import dataclass, field
from difflib import SequenceMatcher
from functools import cache

from lexdesk.answers.values.findings import FOUND, NEAR_MISS, POSSIBLE, Finding, probability, to_answer
from lexdesk.answers.values.names import find_names, has_legal_form, without_legal_form
from lexdesk.answers.values.parts import INSTRUMENT, Parts
from lexdesk.answers.values.party_cues import Cues, mention_cues, name_cues
from lexdesk.answers.values.wording import Range, Wording, squeezed
from lexdesk.core.answer import Answer, Evidence
from lexdesk.core.paths import MODELS

WEIGHTS = MODELS / "parties.json"
_MOST_MENTIONS = 400
_DEFINED_NAME = re.compile(
    r"\([^()\"]{0,70}\"(?P<quoted>[^\"()]{1,45}?)[,.]?\"|(?i:hereinafter|herein|referred to)[\w ,]{0,35}?\"(?P<called>[^\"()]{1,45}?)[,.]?\""
    r"|(?i:hereinafter|hereafter),?(?: (?:referred to|called|known|designated))?(?: as)?(?: the)? (?P<bare>[A-Z][\w&-]*(?: [A-Z][\w&-]*){0,2})"
    r"|\((?:the )?(?P<bracketed>[A-Z][\w&-]*(?: [A-Z][\w&-]*){0,2})\)"
)
_NOT_A_PARTY = re.compile(rf"(?i){INSTRUMENT}$|\bdate\b|^part(?:y|ies)$")
_ALL_PARTIES = re.compile(r"\"part(?:y|ies)[,.]?\"")
_CONTRARY = (
    "after_relation",
    "after_other_name",
    "after_place_word",
    "after_article",
    "after_signer_label",
    "in_quotes",
    "in_brackets",
    "in_attachment",
    "before_number",
    "before_colon",
)


@dataclass(slots=True)
class Candidate:
    """One name with all its mentions. The first is the one that reads most like an introduction."""

    mentions: list[Range]
    cues: Cues = field(default_factory=dict)


def parties(wording: Wording, parts: Parts) -> Answer:
    scored = [(one, _chance(one.cues)) for one in candidates(wording, parts)]
    scored = sorted((pair for pair in scored if pair[1] >= NEAR_MISS), key=lambda pair: pair[0].mentions[0])
    best = max((chance for _, chance in scored), default=0.0)
    chosen = [(one, chance) for one, chance in scored if chance >= (FOUND if best >= FOUND else POSSIBLE)]
    evidence = [wording.evidence(one.mentions[0], chance) for one, chance in scored]
    starts = sorted(one.mentions[0].start for one, _ in chosen)
    names, defined = [], []
    for one, chance in chosen:
        place = one.mentions[0]
        names.append(_legal_name(wording, one))
        limit = min([start for start in starts if start > place.start] + [wording.sentence_at(place.end - 1).end])
        if alias := _defined_name(wording, Range(place.end, limit)):
            defined.append(f"{names[-1]} (“{wording[alias]}”)")
            evidence.append(wording.evidence(alias, chance * 0.95))
    perhaps = [wording[one.mentions[0]] for one, chance in scored if best >= FOUND and 0.3 <= chance < FOUND]
    finding = Finding(tuple(dict.fromkeys(names)), tuple(one.mentions[0] for one, _ in chosen))
    finding = finding.noting(defined_names="; ".join(defined), perhaps_also="; ".join(perhaps))
    return to_answer(wording, finding, best, [*evidence, *_collective_name(wording, parts, best)])


def candidates(wording: Wording, parts: Parts) -> list[Candidate]:
    head = Range(parts.start, min(parts.start + 2000, len(wording.text)))
    zones = [Range(max(parts.start, parts.preamble.start - 1500), parts.preamble.end), head, *parts.signatures]
    zones += [sentence for sentence, _ in wording.likeliest("parties", 6, 0.05) if sentence.start >= parts.start]
    places = {place.end: place for zone in _merged(zones) for place in find_names(wording, zone)}
    mentions = {place: mention_cues(wording, parts, place) for place in list(places.values())[:_MOST_MENTIONS]}
    found = _grouped(
        wording, sorted(mentions, key=lambda place: (-_weight(mentions[place] | name_cues(wording[place])), place))
    )
    quoted = {
        squeezed(name) for name in re.findall(r"\"([^\"]{1,45})\"", wording.text[parts.front.start : parts.front.end])
    }
    for one in found:
        name = wording[one.mentions[0]]
        for place in one.mentions:
            for cue, value in mentions[place].items():
                if place == one.mentions[0] or cue not in _CONTRARY:
                    one.cues[cue] = max(one.cues.get(cue, 0.0), value)
        one.cues |= name_cues(name) | {"bias": 1.0}
        is_introduced = "introduced_in_preamble" in one.cues or "described_in_preamble" in one.cues
        one.cues["in_preamble_and_signatures"] = float("in_preamble" in one.cues and "at_signatures" in one.cues)
        one.cues["is_defined_name"] = float(
            squeezed(name) in quoted and "before_description" not in one.cues and "before_defined_name" not in one.cues
        )
        one.cues["is_part_of_another"] = float(
            any(_is_part(name, wording[other.mentions[0]]) for other in found) and not has_legal_form(name)
        )
        one.cues["not_introduced"] = float(not is_introduced)
    introduced = sum("introduced_and_described" in one.cues and "in_preamble" in one.cues for one in found)
    for one in found:
        one.cues["others_are_introduced"] = one.cues.pop("not_introduced") * min(introduced, 2) / 2
    return found


@cache
def _weights() -> dict[str, float]:
    weights: dict[str, float] = json.loads(WEIGHTS.read_text(encoding="utf-8"))
    return weights


def _weight(cues: Cues) -> float:
    return sum(_weights()[cue] * value for cue, value in cues.items())


def _chance(cues: Cues) -> float:
    return probability(_weight(cues))


def _merged(zones: list[Range]) -> list[Range]:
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
        stem = without_legal_form(name)
        form = squeezed(name.split()[-1])[:1] if has_legal_form(name) else ""
        if len(stem) > 1:
            same = (key for key in groups if (form == key[1] or not form or not key[1]) and _is_same(stem, key[0]))
            groups.setdefault(next(same, (stem, form)), Candidate([])).mentions.append(place)
    return list(groups.values())


def _is_same(one: str, other: str) -> bool:
    """A slip of a letter or two is forgiven, but not a different numeral at the end."""
    if (
        one == other
        or len(one) < 10
        or abs(len(one) - len(other)) > 2
        or one[:2] != other[:2]
        or one[-2:] != other[-2:]
    ):
        return one == other
    return SequenceMatcher(None, one, other).ratio() >= 0.92


def _is_part(name: str, other: str) -> bool:
    return len(name) < len(other) and f" {name.lower()} " in f" {other.lower().replace(',', '')} "


def _legal_name(wording: Wording, candidate: Candidate) -> str:
    """With its legal form, and not in capitals, if the contract anywhere has it so."""
    first = wording[candidate.mentions[0]]
    spellings = [
        wording[place]
        for place in candidate.mentions
        if without_legal_form(wording[place]) == without_legal_form(first)
    ]
    return min(
        spellings, key=lambda name: (not has_legal_form(name), squeezed(name) != squeezed(first), name.isupper())
    )


def _defined_name(wording: Wording, within: Range) -> Range | None:
    matches = [Range(*match.span(match.lastgroup or 0)) for match in _DEFINED_NAME.finditer(wording.text, *within)]
    names = [place for place in matches if not _NOT_A_PARTY.search(wording[place])]
    return min(names, key=lambda place: wording.text[place.start - 1] != '"', default=None)


def _collective_name(wording: Wording, parts: Parts, confidence: float) -> list[Evidence]:
    """The words that make them "the Parties"."""
    if not (match := _ALL_PARTIES.search(wording.lower, *parts.preamble)):
        return []
    start, end = wording.sentence_at(match.start())
    opened = wording.text.rfind("(", start, match.start())
    if opened > wording.text.rfind(")", start, match.start()):
        start, end = opened, wording.text.find(")", match.end(), end) + 1 or end
    return [wording.evidence(Range(start, end), confidence * 0.6)]
