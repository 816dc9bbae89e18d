"""The words around a place to sign: the party over it, and the signer and the date under it."""

import re
from dataclasses import replace

from lexdesk.core.dates import find_dates
from lexdesk.core.document import Span, Style
from lexdesk.core.signatures import SignatureBlock
from lexdesk.sections.signatures import vocabulary
from lexdesk.sections.signatures.page_phrases import Layout, PagePhrase
from lexdesk.sections.signatures.signing_places import SigningPlace

_HIGHEST_HEADING, _LOWEST_ENTRY = 190, 125  # points from the signature
_CAPTIONS = 34
_NO_PARTY = re.compile(
    r"(?i)\W*(?:accept|agreed|acknowledg|approved|sign(?:ed|atures?)\b|execut|in witness|confirm|seal|corporate seal)"
)


def read_block(layout: Layout, place: SigningPlace, places: list[SigningPlace]) -> SignatureBlock | None:
    """None for a witness, a notary or an approval."""
    column = [one for one in places if one is not place and one.left < place.x1 - 20 and place.left < one.x1 - 20]
    beside = [one.left for one in places if abs(one.y - place.y) < 40 and one.left > place.x0 + 20]
    right = min([max(place.x1, place.left + 200), *(left - 4 for left in beside)])
    bottom = min([place.y + _LOWEST_ENTRY, *(one.y - 12 for one in column if one.y > place.y + 9)])
    under = _until_next_block(layout.within(place.left - 25, right, place.y + 3, bottom), place)
    captions = [one for one in under[:2] if one.y < place.y + _CAPTIONS and not one.text.endswith(":")]
    over = _lines_over(layout, place, right)
    nearest = max((one.y for one in column if one.y < place.y - 9), default=0)
    heading = _party(layout, place, over, captions, column)
    since = max(nearest + 16, heading.y if heading else 0, place.y - 75)
    label = layout.within(place.left - 2, place.x0 - 2, place.y - 4, place.y + 3)
    if _is_witness([*label, *place.phrases, *captions[:1], *(one for one in over if one.y > since)], under):
        return None

    row = [one for one in layout.right_of(place.x0, place.y) if one.x0 < min(beside, default=1e4) - 4]
    entries = [
        *row,
        *under,
        *(one for one in reversed(over) if heading and one.y > heading.y and not nearest > heading.y),
    ]
    dated = next(((one, found[0]) for one in entries if (found := find_dates(one.text)) and found[0].readings), None)
    if dated and dated[0].style & Style.DOUBTFUL:
        dated = None
    used = (heading, *place.phrases, *row, *under)
    spans = tuple(sorted({one.span for one in used if one and one.span}))
    if not spans:
        return None
    start = dated[0].span.start if dated and dated[0].span else 0
    return SignatureBlock(
        party=_name_of(heading.text) if heading else "",
        signing=place.signing,
        spans=spans,
        signer=_labelled_name(layout, entries) or place.signer or _captioned_name(captions),
        dates=dated[1].readings if dated else (),
        date_spans=(Span(start + dated[1].start, start + dated[1].end),) if dated else (),
    )


def _is_witness(around: list[PagePhrase], under: list[PagePhrase]) -> bool:
    """Further under it, "Attest:" or "In the presence of" heads the next line to sign on."""
    offices = (one for one in under[:5] if vocabulary.OFFICE.search(one.text) or "notary" in one.text.lower())
    return any(vocabulary.WITNESS.search(one.text) for one in (*around, *offices))


def _until_next_block(under: list[PagePhrase], place: SigningPlace) -> list[PagePhrase]:
    kept: list[PagePhrase] = []
    for one in under:
        is_value = any(abs(other.y - one.y) < 6 and other.text.endswith(":") for other in kept)
        is_heading = vocabulary.names_party(one.text) and not is_value and (len(kept) > 1 or one.y > place.y + 20)
        if is_heading or vocabulary.is_sentence(one.text) or one.y - (kept[-1].y if kept else place.y) > 45:
            break
        kept.append(one)
    return kept


def _lines_over(layout: Layout, place: SigningPlace, right: float) -> list[PagePhrase]:
    """From the nearest up, as far as the sentence that introduces the block."""
    over: list[PagePhrase] = []
    for one in reversed(layout.within(place.left - 8, right - 8, place.y - _HIGHEST_HEADING, place.y - 7)):
        if vocabulary.is_sentence(one.text) and not (
            vocabulary.FOR_PARTY.match(one.text) or vocabulary.WITNESS.search(one.text)
        ):
            break
        if over and _runs_on(one, over[-1]):
            over[-1] = replace(one, text=f"{one.text} {over[-1].text}", y=over[-1].y)
        else:
            over.append(one)
    return over[::-1]


def _runs_on(upper: PagePhrase, lower: PagePhrase) -> bool:
    """A party's name that wraps."""
    is_next = 0 < lower.y - upper.y < 1.5 * upper.size and abs(lower.x0 - upper.x0) < 4
    is_rest = (
        len(lower.text.split()) <= 2
        and vocabulary.LEGAL_FORM.search(lower.text)
        and not vocabulary.LEGAL_FORM.search(upper.text)
    )
    return is_next and len(upper.text) > 28 and bool(is_rest or upper.text.lower().endswith("behalf of"))


def _party(
    layout: Layout, place: SigningPlace, over: list[PagePhrase], captions: list[PagePhrase], column: list[SigningPlace]
) -> PagePhrase | None:
    label = layout.left_of(place.x0, place.y)
    if label and label.x0 >= place.left - 2 and label.text.endswith(":") and not vocabulary.is_label(label.text):
        return label
    for one in place.phrases:
        if vocabulary.FOR_PARTY.match(one.text):
            return one
        caption = vocabulary.SIGN_CAPTION.fullmatch(one.text)
        if caption and _name_of(one.text)[:1].isupper() and not vocabulary.OFFICE.search(_name_of(one.text)):
            return one
    unsure = None
    for one in reversed(over):
        before = layout.left_of(one.x0, one.y)
        is_entry = before and vocabulary.OTHER_LABEL.fullmatch(before.text) and one.x0 - before.x1 < 130
        if is_entry or one.style & Style.DOUBTFUL or vocabulary.OTHER_LABEL.fullmatch(one.text) or one in place.phrases:
            continue
        is_caption = any(-9 < one.y - other.y < 20 for other in column)
        if vocabulary.names_party(one.text) and not (is_caption and not vocabulary.FOR_PARTY.match(one.text)):
            is_far = any(one.y < other.y < place.y for other in column)
            if is_far and (unsure or (captions and vocabulary.names_party(captions[0].text))):
                break
            values = [value for value in layout.right_of(one.x1, one.y) if value.x0 < place.x1]
            return values[0] if one.text.endswith(":") and values and not values[0].text.endswith(":") else one
        stands_out = one.text.isupper() or one.style & Style.BOLD or one.text.endswith(":")
        is_other = (
            _NO_PARTY.match(one.text) or vocabulary.OFFICE.search(one.text) or vocabulary.WITNESS.search(one.text)
        )
        if stands_out and not (unsure or is_other or is_caption or vocabulary.SIGN_LABEL.fullmatch(one.text)):
            unsure = one if place.y - one.y < 70 else None
    return next((one for one in captions if vocabulary.names_party(one.text)), unsure)


def _name_of(text: str) -> str:
    if caption := vocabulary.SIGN_CAPTION.fullmatch(text):
        text = re.sub(r"(?i)[’']s\b|\bauthori[sz]ed\b.*", "", caption["after"] or caption["before"])
    elif lead := vocabulary.FOR_PARTY.match(text):
        text = text[lead.end() :]
    role, _, name = text.partition(": ")
    return (name or role).strip(" :,")


def _labelled_name(layout: Layout, entries: list[PagePhrase]) -> str:
    """Beside "Name:", or over it where it is a caption."""
    for label in (one for one in entries if vocabulary.NAME_LABEL.fullmatch(one.text)):
        near = layout.right_of(label.x1, label.y)[:1] or layout.within(
            label.x0, label.x1 + 60, label.y - 22, label.y - 4
        )
        for value in near:
            if not value.style & Style.DOUBTFUL and (name := vocabulary.person_in(value.text)):
                return name
    return ""


def _captioned_name(captions: list[PagePhrase]) -> str:
    return next(
        filter(None, (vocabulary.person_in(one.text) for one in captions if not one.style & Style.DOUBTFUL)), ""
    )
