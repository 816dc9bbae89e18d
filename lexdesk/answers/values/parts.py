"""Where the contract proper begins, where it is signed, and what is merely filed before or after it."""

import math
import re
from bisect import bisect_right
from dataclasses import dataclass

from lexdesk.answers.values.wording import Range, Wording
from lexdesk.core.outline import SectionKind

INSTRUMENT = (
    r"(?:agreements?|contract|amendment|addendum|(?:sub)?lease|(?:sub)?licen[cs]e|deed|memorandum|mou|nda|rider"
    r"|guarant(?:y|ee)|order form|(?:purchase|work|task|change|service|sales) order|statement of work|indenture"
    r"|undertaking)"
)
_SEARCHED_FOR_OPENING = 60_000
_LONGEST_PREAMBLE = 3_500
_LONGEST_SIGNATURE_BLOCK = 2_500
_MOST_SIGNING_CUES = 200
_OPENING_CUES = [
    (re.compile(pattern), weight)
    for pattern, weight in (
        (rf"\bthis (?:[^ ]+ ){{0,14}}?{INSTRUMENT}\b", 1.0),
        (rf"\((?:[^()]{{0,50}} )?(?:th(?:is|e) )?\"(?:this )?[\w ]{{0,30}}{INSTRUMENT}[,.]?\"", 1.5),
        (r"\b(?:by and )?(?:between|among(?:st)?)\b", 1.0),
        (r"\bby and (?:between|among)|\b(?:between|among|parties):", 1.0),
        (r"\b(?:made|entered into|dated|effective|executed)\b.{0,40}\b(?:as of|on|this|by|between|\d{4})\b", 1.5),
        (r"^[^.]{0,12}\bthis (?:[^ ]+ ){0,8}?(?:is )?(?:made|entered|dated|a binding)", 1.0),
        (r", an? [\w -]{0,40}(?:corporation|company|partnership)\b|hereinafter|place of business", 1.0),
        (
            r"^(?:\w\. )?whereas(?!,? this)|in no event|in witness|supersede|\" means"
            r"|entire (?:agreement|understanding)",
            -3.0,
        ),
        (r"^(?!this).*that certain|\b(?:shall|will) (?!be (?:eff|ref|kno|col)|become|here|each)", -2.0),
    )
]
_LEAST_OPENING_WEIGHT = 2.5
_COVER = re.compile(
    r"(?im)^(?:(?:an? |proposed |temp\w* )?(?:resolution|ordinance)(?: no\b| number| #| of the| ?\d|$)"
    r"|(?:[\w-]+ ){0,4}(?:agenda (?:item|request|memo\w*|report|summary)|staff report|routing (?:form|slip|sheet))"
    r"|(?:[\w-]+ ){0,3}(?:memo|memorandum|transmittal|cover (?:sheet|letter|memo))(?: ?#? ?[\d-]+)?$|be it resolved"
    r"|certificate of completion)|\b(?:enclosed|attached) (?:please find|is the|are two|for your)"
)
_SELF_REFERENCE = _OPENING_CUES[0][0]
_END_OF_PREAMBLE = re.compile(
    r"\bwhereas\b|w ?i ?t ?n ?e ?s ?s ?e ?t ?h|\br ?e ?c ?i ?t ?a ?l ?s\b(?! below)|\bbackground\b|now,? therefore"
    r"|\bdefinitions\b|agreed? as follows|\bagreed terms\b|\bit is (?:hereby )?agreed|\bin consideration of"
)
_UNFINISHED = re.compile(r"(?:\b(?:between|among|amongst|and|parties)[ :,-]*|[,;])$")
_GOES_ON = re.compile(r"[ -]*(?:(?:by and )?(?:between|among)|and|parties(?= ?:| \(?1))\b")
_SIGNING_WORDS = re.compile(
    r"in witness w?here ?of|as witness |ha(?:ve|s) (?:duly )?(?:executed|signed|caused) this|/s/"
)
_SIGNING_LINE = re.compile(
    r"[\n\t](?:by ?[:_]|(?:authori[sz]ed )?signature ?[:_\t\n]|(?:signed|executed)(?: by| for| as a deed| this| on|:)"
    r"|(?:acknowledged|accepted|agreed)(?: to)?(?: and (?:agreed|accepted)| by|:)|(?:very )?truly yours|sincerely"
    r"|(?:for and )?on behalf of:?\n|yours (?:very )?(?:truly|faithfully|sincerely)|docusigned by)"
)
_ADDENDUM = re.compile(r"addend|amendment|rider|special (?:terms|conditions)|supplement|variation|side letter")


@dataclass(frozen=True, slots=True)
class Parts:
    start: int  # anything before it is a cover memo, a resolution or the like
    opening: Range | None  # the sentence in which the contract introduces itself
    preamble: Range  # from the opening to the recitals or the first clause
    attachments: tuple[Range, ...]
    signatures: tuple[Range, ...]  # the contract's own, not those of its attachments

    @property
    def front(self) -> Range:
        """The title page, letterhead or form at the head of the contract, and the preamble."""
        return Range(self.start, self.preamble.end)

    def attachment_at(self, offset: int) -> Range | None:
        return next((attachment for attachment in self.attachments if attachment.holds(offset)), None)

    def is_signing(self, offset: int) -> bool:
        return any(block.holds(offset) for block in self.signatures)


def find_parts(wording: Wording) -> Parts:
    weights = {
        sentence: _opening_weight(wording, sentence, float(score))
        for sentence, score in zip(wording.sentences, wording.scores["parties"], strict=True)
        if sentence.start < _SEARCHED_FOR_OPENING
    }
    start = _start_after_cover(wording, weights)
    opening = _opening(weights, start)
    opening = opening and _whole_opening(wording, opening, start)
    preamble = _preamble(wording, opening) if opening else Range(start, min(start + 1500, len(wording.text)))
    attachments = _attachments(wording, preamble.end)
    return Parts(start, opening, preamble, attachments, _signatures(wording, start, attachments))


def is_addendum(wording: Wording, attachment: Range) -> bool:
    return bool(_ADDENDUM.search(wording.after(attachment.start, 120)))


def _opening_weight(wording: Wording, sentence: Range, score: float) -> float:
    text = wording.lower[sentence.start : sentence.end]
    if score < 0.02 and not any(word in text for word in ("between", "among", "made", "entered", "dated", "effective")):
        return 0.0
    return 3 * score + sum(weight for cue, weight in _OPENING_CUES if cue.search(text))


def _start_after_cover(wording: Wording, weights: dict[Range, float]) -> int:
    """The top of the first later page on which a contract introduces itself, if the file begins as something else."""
    if not _COVER.search(wording.layout, 0, 1500):
        return 0
    for sentence, weight in weights.items():
        if weight >= 4 and _SELF_REFERENCE.search(wording.lower, sentence.start, sentence.start + 250):
            page = wording.page_at(sentence.start)
            if page == wording.page_at(0):
                return _title_before(wording, sentence)
            return wording.range_of(next(line.span for line in wording.document.lines if line.box.page == page)).start
    return 0


def _title_before(wording: Wording, opening: Range) -> int:
    """A cover note that shares the first page ends at the line before the opening, which is the title."""
    title = wording.line_at(max(wording.line_at(opening.start).start - 1, 0)).start
    return title if title > 300 and _COVER.search(wording.layout, 0, title) else 0


def _opening(weights: dict[Range, float], start: int) -> Range | None:
    """An attached form can introduce itself as well as the contract does, so the later counts for less."""
    discounted = {
        sentence: weight - 1.5 * math.log2(1 + (sentence.start - start) / 3000)
        for sentence, weight in weights.items()
        if sentence.start >= start and weight >= _LEAST_OPENING_WEIGHT
    }
    best = max(discounted, key=discounted.__getitem__, default=None)
    return best if best and discounted[best] > 0.5 else None


def _whole_opening(wording: Wording, opening: Range, start: int) -> Range:
    """One sentence is often set out as several: "This Agreement is made on ...", "BETWEEN:", "(1) ..."."""
    index = wording.sentence_index(opening.start)
    first, last = opening
    if not _SELF_REFERENCE.search(wording.lower, *opening):
        for earlier in wording.sentences[max(index - 3, 0) : index]:
            if earlier.start >= max(start, first - 400) and _SELF_REFERENCE.match(wording.lower, *earlier):
                first = earlier.start
    for later in wording.sentences[index + 1 : index + 12]:
        is_unfinished = _UNFINISHED.search(wording.before(last, 12)) or _GOES_ON.match(wording.lower, last)
        if not is_unfinished or _END_OF_PREAMBLE.search(wording.lower, last, later.start + 30):
            break
        last = later.end
    return Range(first, last)


def _preamble(wording: Wording, opening: Range) -> Range:
    limit = min(opening.start + _LONGEST_PREAMBLE, len(wording.text))
    if recitals := _END_OF_PREAMBLE.search(wording.lower, opening.end, limit):
        limit = recitals.start()
    paragraph = wording.paragraph_at(opening.start)
    end = max(opening.end, min(paragraph.end, limit))
    # Parties set out one to a paragraph go on until a paragraph that reads as a clause.
    while end + 1 < limit:
        paragraph = wording.paragraph_at(end + 1)
        is_clause = re.search(
            r"\b(?:shall|will|means|agrees?|desires?|wishes)\b(?! be (?:ref|coll))", wording[paragraph]
        )
        if paragraph.end <= end or (is_clause and wording.score_at("parties", paragraph.start) < 0.2):
            break
        end = min(paragraph.end, limit)
    return Range(opening.start, end)


def _attachments(wording: Wording, after: int) -> tuple[Range, ...]:
    headings = (SectionKind.EXHIBIT, SectionKind.ATTACHED_AGREEMENT)
    starts = [wording.range_of(one.spans[0]).start for one in wording.outline.sections if one.kind in headings]
    starts = sorted(start for start in starts if start > after)
    return tuple(map(Range, starts, [*starts[1:], len(wording.text)]))


def _signatures(wording: Wording, start: int, attachments: tuple[Range, ...]) -> tuple[Range, ...]:
    """Those before the attachments; or, as where schedules come before the signatures, the first that there are."""
    cues = [*_SIGNING_WORDS.finditer(wording.lower, start), *_SIGNING_LINE.finditer(wording.layout.lower(), start)]
    headings = [*(one.start for one in attachments), len(wording.text)]
    blocks: list[Range] = []
    cues_in_block = 0
    for cue in sorted(cues, key=re.Match.start)[:_MOST_SIGNING_CUES]:
        attachment = bisect_right(headings, cue.start())
        block = Range(max(cue.start() - 150, start), min(cue.end() + 450, headings[attachment]))
        if blocks and block.start <= blocks[-1].end + 200:
            blocks[-1] = Range(blocks[-1].start, block.end)
            cues_in_block += 1
            continue
        is_far = blocks and block.start > blocks[-1].end + _LONGEST_SIGNATURE_BLOCK
        if is_far or (blocks and bisect_right(headings, blocks[-1].start) < attachment):
            if cues_in_block > 1:
                break
            blocks.pop()  # a lone cue is more likely a clause about signing, or a line that happens to begin with "by"
        blocks.append(block)
        cues_in_block = 1
    return tuple(blocks)
