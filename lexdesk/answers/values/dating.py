"""The agreement date and the effective date."""

import re
from collections.abc import Iterator
from dataclasses import replace

from lexdesk.answers.values.findings import FOUND, NEAR_MISS, POSSIBLE, Finding, to_answer
from lexdesk.answers.values.own_dates import dates_another
from lexdesk.answers.values.parts import INSTRUMENT
from lexdesk.answers.values.reckoning import BY_EVENT, DEFINED_ELSEWHERE, Calendar, Phrase, explained
from lexdesk.core.answer import Answer

BEGINS = re.compile(
    r"\b(?:commenc(?:es?|ing)|begin(?:s|ning)?|start(?:s|ing)?|effective(?! date| term| period| until| for)"
    r"|(?:takes?|into|in|with) (?:full )?(?:force(?: and effect)?|effect)"
    r"(?= (?:as )?(?:of|on|from|upon|when|once|at)\b)|(?:runs?|extends?|continues?|be|is|valid|period) (?=from\b))"
)
ABOUT_THE_CONTRACT = re.compile(
    rf"\b(?:this|these) (?:[\w-]+ ){{0,5}}?(?:{INSTRUMENT}|terms|letter)\b|\bthe (?:agreement|contract)\b"
    r"|\b(?:the|initial) \"?(?:initial |original |lease |contract |agreement )?term\b"
)
ON_AN_EVENT = re.compile(r" ?(?:on|upon|as of|from|with|when|at|after|once)\b")
_SUBJECT = re.compile(
    rf"{ABOUT_THE_CONTRACT.pattern}|\bit (?:shall|will|starts|begins|takes)"
    r"|(?:appointment|employment|engagement) (?:shall|will)"
)
_TAKES_EFFECT = re.compile(
    rf"(?:(?<!of )(?:this|the) (?:[\w-]+ ){{0,4}}?{INSTRUMENT}|\bterm\"?(?: of this \w+)?|appointment|employment|^it)"
    r"(?: ?\([^()]{0,50}\))?,? "
    r"(?:(?:shall|will|is|be|becomes?|deemed|to|comes?|enters?|hereof|made|and|takes?|into|in) ){0,6}"
    r"(?:commence|begin|start|effective|effect|force)s? (?:on|as of|upon|from|when)"
)
_EFFECTIVE_ON = re.compile(
    r"\b(?:effective|(?:takes?|with) effect)(?:[ ,:]|\b(?:as|of|on|from|the|this|retroactive(?:ly)?(?: to)?)\b)*$"
)
_SECRECY = re.compile(r"confidential|evaluation material|proprietary information")
_SECRECY_TITLE = re.compile(r"(?:non-? ?disclosure|confidentiality|secrecy)(?: [\w,-]+){0,6} agreement")
_SECRECY_SPACING = 1200  # characters from one mention to the next, in a contract that is about nothing else
_RIVAL_DATE, _RIVAL_START = 0.15, 0.4  # what is left of a passage's chance once another has been chosen
_START_TERMS = ("amendment effective date", "effective date", "commencement date", "start date")


def agreement_date(calendar: Calendar) -> Answer:
    wording = calendar.wording
    evidence = [
        wording.evidence(one.place, one.score * _RIVAL_DATE) for one in calendar.candidates if one.score >= NEAR_MISS
    ]
    day, confidence = _made(calendar)
    if day and day.rests_on:
        evidence.append(wording.evidence(day.rests_on[0], confidence))
    return to_answer(wording, day, confidence, evidence)


def effective_date(calendar: Calendar, start: Phrase | None, confidence: float) -> Answer:
    """A date in the preamble is quoted by itself, and a start in a clause with its sentence."""
    wording = calendar.wording
    scores = dict(wording.likeliest("effective_date", 8, NEAR_MISS))
    if start:
        sentence = wording.sentence_at(start.place.start)
        date = start.day.rests_on[0] if start.day.rests_on else start.place
        modelled = wording.score_at("effective_date", start.place.start)
        scores = {place: _RIVAL_START * min(score, confidence) for place, score in scores.items()}
        if sentence.start < calendar.parts.preamble.end or sentence.end - sentence.start < 40:
            scores |= {sentence: 0.1 * confidence, start.place: 0.4 * confidence}
            scores[date] = confidence * (1 if date == start.place else 0.7)
        else:
            scores |= {date: 0.5 * confidence, sentence: confidence * (0.4 + 0.4 * modelled)}
    evidence = [wording.evidence(place, score) for place, score in scores.items()]
    return to_answer(wording, start.day if start else None, confidence, evidence)


def effective_start(calendar: Calendar) -> tuple[Phrase | None, float]:
    """What the contract says of its start, from the plainest statement down. One that says nothing starts when made."""
    if stated := next(_stated_starts(calendar), None):
        return stated
    day, confidence = _made(calendar)
    if not day or not day.rests_on:
        return None, 0.0
    place = day.rests_on[0]
    implied = day.noting(basis="no other start is stated, so it is the date of the contract")
    # Work may start on another day, such as a launch or a closing. A duty of secrecy binds at once.
    lower = calendar.wording.lower
    is_titled_so = _SECRECY_TITLE.search(lower, 0, 1000)
    binds_at_once = is_titled_so or len(_SECRECY.findall(lower)) * _SECRECY_SPACING > len(lower)
    return Phrase(place, implied), min(confidence, 0.6 if binds_at_once else 0.25)


def _made(calendar: Calendar) -> tuple[Finding | None, float]:
    best = calendar.candidates[0] if calendar.candidates else None
    if calendar.borne and best:
        return calendar.borne, max(best.score, 0.8)
    if calendar.signed.values:
        return replace(calendar.signed, steps=()).noting(basis="the last signature"), 0.75
    definition = calendar.defined("effective date")
    if definition and definition.is_literal:
        return definition.day.noting(basis="the contract bears no date but its Effective Date"), 0.6
    if best and best.score >= POSSIBLE:
        return calendar.stated(best.place, best.mention), best.score
    return None, 0.0


def _stated_starts(calendar: Calendar) -> Iterator[tuple[Phrase, float]]:
    wording, parts = calendar.wording, calendar.parts
    terms = {term: found for term in _START_TERMS if (found := calendar.defined(term))}
    terms = {term: one for term, one in terms.items() if one.day.missing != DEFINED_ELSEWHERE}
    for term in _START_TERMS[:2]:
        if term in terms and not parts.attachment_at(terms[term].place.start):
            yield terms[term], 0.9
    for one in calendar.candidates:
        is_own = parts.front.holds(one.place.start) and not dates_another(wording, one.place)
        if is_own and _EFFECTIVE_ON.search(wording.before(one.place.start, 40)):
            yield Phrase(one.place, calendar.stated(one.place, one.mention), True), 0.85
    yield from _start_clauses(calendar)
    for term, definition in terms.items():
        if definition.day.values:
            yield replace(definition, day=explained(definition.day, term.title())), 0.6


def _start_clauses(calendar: Calendar) -> Iterator[tuple[Phrase, float]]:
    wording, parts = calendar.wording, calendar.parts
    scores = dict(wording.likeliest("expiration_date", 2, POSSIBLE)) | dict(wording.likeliest("effective_date", 4, 0.1))
    for sentence in wording.sentences_with(("commence", "begin", "start", "effect", "force"), _TAKES_EFFECT, 10):
        scores[sentence] = max(scores.get(sentence, 0), 0.3)
    found = []
    for sentence, score in scores.items():
        if sentence.start < parts.start or parts.attachment_at(sentence.start):
            continue
        begins = BEGINS.search(wording.lower, *sentence)
        if not begins or not (score > FOUND or _SUBJECT.search(wording.lower, sentence.start, begins.start())):
            continue
        if start := calendar.day_after(begins.end(), sentence.end):
            found.append((Phrase(sentence, start.day, start.is_literal), FOUND + score / 2))
        elif ON_AN_EVENT.match(wording.lower, begins.end()):
            found.append((Phrase(sentence, Finding(missing=BY_EVENT)), FOUND + score / 2))
    return iter(sorted(found, key=lambda one: (not one[0].is_literal, not one[0].day.rests_on, -one[1])))
