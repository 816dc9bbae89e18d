"""Governing law, told apart from the place of the courts and the place where a party was formed."""

import re
from collections.abc import Iterator
from dataclasses import replace
from functools import partial

from lexdesk.answers.values.clauses import PLAINLY, Clause, Cue, clause_answer, weigh_clauses
from lexdesk.answers.values.findings import BLANK_OR_REDACTED, FOUND, Finding
from lexdesk.answers.values.forms import entries, label
from lexdesk.answers.values.parts import INSTRUMENT, Parts
from lexdesk.answers.values.wording import Range, Wording
from lexdesk.core.answer import Answer
from lexdesk.core.dates import BLANK
from lexdesk.core.places import UNITED_STATES, Place, federation_of, find_places

FIELD = "governing_law"
_CUE = Cue(
    "govern|construed|interpreted|laws? of|law applies|law shall apply",
    re.compile(
        r"(?:govern\w*|construed|interpreted|subject to)\b.{0,200}\blaws?\b|\blaws?\b.{0,120}\b(?:govern|appl[yi])"
    ),
)
_GOVERNS = re.compile(
    r"\bgovern(?:s|ed|ing)?\b|constru(?:ed|cted)|interpreted|\b(?:shall|will) (?:apply|control)|\bapplies\b"
    r"|(?:agreement|contract) (?:is|shall be|will be) subject to (?:the laws|\w+ law)"
)
_GOVERNS_LOOSELY = re.compile(
    r"subject to|determined|enforced|decided|resolved|settled|appl(?:y|ied|ication)|made under"
)
_THE_CONTRACT = re.compile(
    rf"\b(?:this|these) (?:[\w-]+ ){{0,5}}(?:{INSTRUMENT}|terms|letter|order)|\bthe (?:agreement|contract)\b"
    r"|hereof|hereunder"
)
_POLITY = (
    r"(?:the )?(?:(?:[\w'.]+ ){0,2}?(?:states?|commonwealth|province|republic|kingdom|territory|duchy|emirate|canton)"
    r" (?:of |or )?(?:the )?|s\w{2,4} of )?"  # or a misread "State"
)
_LAW_OF = (
    r"\b(?:laws?|legislation|statutes)\b(?: ?\([^()]{0,150}\)|,[^,]{0,90},)?(?: (?:and|or) (?:[\w-]+ ){0,2}?[\w-]+)?"
    rf"(?: (?:then |as )?(?:in force|in effect|applicable|prevailing))?,? (?:of|in|for) {_POLITY}[\[_ ]{{0,30}}"
)
_AFTER_LAW_OF = re.compile(rf"{_LAW_OF}$")
_BEFORE_LAW = re.compile(
    r"\.?\]?(?:'s)? (?:(?:state|substantive|internal|domestic|federal|contract|common) ){0,2}laws?\b"
)
_ANOTHER = re.compile(rf"(?:, u\.?s\.?a)?\.?,? (?:and|or|and/or) (?:of )?{_POLITY}")
_NOT_CHOSEN = re.compile(
    r"\b(?:organi[sz]ed|incorporated|existing|formed|registered|standing|chartered|established|licensed|qualified"
    r"|compl(?:y|ies|iance) with|violat\w+|permitted by|required by|prohibited by|other than|rather than|instead of)"
    r"(?: (?:under|in|and|by|virtue|of|with|accordance|pursuant|to|the|all|any|applicable|internal|substantive))* $"
    r"|(?:conflicts?|choice)[ -]of[ -]$"
)
_SET_ASIDE = re.compile(r"(?:without (?:regard|reference)|excluding)(?:(?!except|provided|govern|shall|;|\)).)*$")
_OF_SOMETHING_ELSE = re.compile(
    r"court|venue|arbitra|jurisdiction of|organi[sz]ed|incorporated|located|office|compl[yi]|\ban? $|language|tax"
)
_THAT_STATE = re.compile(r"laws? of (?:that|said|such) (?:state|commonwealth|province|country)|laws? thereof")
_BLANK_LAW = re.compile(rf"{_LAW_OF}{BLANK}|{BLANK} law")
_BY_DESCRIPTION = re.compile(
    r"laws? of (the (?:state|country|jurisdiction|province|place) (?:in which|where) [^,.;(]{5,90})"
)
_HEADING = re.compile(r"(?:governing|applicable|choice of|controlling|proper) laws?")
_ONE_MATTER = re.compile(r"arbitra|\bexcept\b|provided|however|\bif\b|patent|propert|corporat")
_LABEL = label(r"(?:governing|applicable|choice of) law(?: (?:and|&) \w+(?: courts)?)?|governing state")


def governing_law(wording: Wording, parts: Parts) -> Answer:
    clauses = weigh_clauses(wording, parts, FIELD, partial(_read, wording), _CUE, _entries(wording))
    if clauses and "overrides" not in clauses[0].finding.details:
        clauses[0] = _with_further_laws(wording, parts, clauses)
    return clause_answer(wording, FIELD, clauses)


def _read(wording: Wording, sentence: Range) -> Clause:
    text = wording.lower[sentence.start : sentence.end]
    places = list(find_places(wording[sentence]))
    places = [place for place in places if not _SET_ASIDE.search(text, max(place.start - 200, 0), place.start)]
    governs = bool(_GOVERNS.search(text))
    chosen = _chosen(text, places) or (places[:1] if _THAT_STATE.search(text) else [])
    if not chosen and governs and not _BLANK_LAW.search(text) and not _BY_DESCRIPTION.search(text):
        chosen = _only_place(text, places)
    plain = PLAINLY if governs and _THE_CONTRACT.search(text) else 0.0
    if chosen:
        is_headed = _HEADING.search(wording.headings_at(sentence.start) + text[:40])
        weight = PLAINLY if is_headed else plain or (2.0 if governs else 0.5 if _GOVERNS_LOOSELY.search(text) else -1.5)
        return Clause(sentence, _finding(chosen, sentence.start), weight)
    if _BLANK_LAW.search(text):
        return Clause(sentence, Finding(missing=BLANK_OR_REDACTED), plain)
    if described := _BY_DESCRIPTION.search(text):
        return Clause(sentence, Finding(missing=f"the law of {described[1]}"), plain / 2)
    return Clause(sentence, Finding(missing="no jurisdiction is named"), -2.0)


def _chosen(text: str, places: list[Place]) -> list[Place]:
    chosen: list[Place] = []
    for place in places:
        before = text[max(place.start - 260, 0) : place.start]
        if law_of := _AFTER_LAW_OF.search(before):
            before = before[: law_of.start()]
        is_listed = chosen and _ANOTHER.fullmatch(text, chosen[-1].end, place.start)
        if is_listed or ((law_of or _BEFORE_LAW.match(text, place.end)) and not _NOT_CHOSEN.search(before[-90:])):
            chosen.append(place)
    return chosen


def _only_place(text: str, places: list[Place]) -> list[Place]:
    """As in "the laws that apply to contracts made in Ohio", where no other place could be meant."""
    others = [one for one in places if not _OF_SOMETHING_ELSE.search(text, max(one.start - 110, 0), one.start)]
    is_about_law = re.search(r"\blaws?\b|commercial code", text) and _THE_CONTRACT.search(text)
    return others if is_about_law and len({one.name for one in others} - {UNITED_STATES}) == 1 else []


def _finding(places: list[Place], origin: int) -> Finding:
    """A state's law carries the federal law with it, which is no second choice of law."""
    names = list(dict.fromkeys(place.name for place in places))
    federal = [name for name in names if name in map(federation_of, names) or (name == UNITED_STATES and names[1:])]
    rests_on = tuple(Range(origin + place.start, origin + place.end) for place in places)
    return Finding(tuple(name for name in names if name not in federal), rests_on).noting(
        federal_law=", ".join(federal)
    )


def _entries(wording: Wording) -> Iterator[Clause]:
    for name, cells in entries(wording, _LABEL):
        for cell in cells:
            places = list(find_places(wording[cell]))
            if places and cell.end - cell.start < 50 and not _GOVERNS.search(wording.lower, *cell):
                yield Clause(Range(name.start, cell.end), _finding(places[:1], cell.start), PLAINLY + 1)
                break


def _with_further_laws(wording: Wording, parts: Parts, clauses: list[Clause]) -> Clause:
    """A clause may go on to give another law for some matters or some customers. Elsewhere, that is a conflict."""
    first = clauses[0]
    finding = first.finding
    for other in clauses[1:]:
        further = [name for name in other.finding.values if name not in finding.values]
        further = [name for name in further if name not in map(federation_of, finding.values)]
        if not (finding.values and further) or other.score < FOUND or parts.attachment_at(other.place.start):
            continue
        if abs(other.place.start - first.place.start) < 1200:
            finding = replace(finding, values=(*finding.values, *further)).resting_on(*other.finding.rests_on)
        elif other.weight >= PLAINLY and not _ONE_MATTER.search(wording.lower, *other.place):
            finding = finding.noting(elsewhere=f"another passage chooses the law of {', '.join(further)}")
    return replace(first, finding=finding)
