"""The words around a place to sign: the party over it, and the signer and the date under it."""

import re
from dataclasses import replace
from itertools import pairwise

from lexdesk.core.dates import find_dates
from lexdesk.core.document import Span, Style
from lexdesk.core.signatures import SignatureBlock
from lexdesk.sections.signatures import vocabulary
from lexdesk.sections.signatures.bare_places import is_entry
from lexdesk.sections.signatures.page_phrases import Area, Layout, PagePhrase
from lexdesk.sections.signatures.party_names import executing_signer, heading_of, lines_over, name_in
from lexdesk.sections.signatures.place import CAPTION_DROP, SigningPlace
from lexdesk.sections.signatures.signing_forms import as_one

_LOWEST_ENTRY = 125  # points from the signature
_CAPTIONS = 34
_DEEPEST_CERTIFICATE = 220
_POSTCODE = re.compile(r"\b\d{5}\b|\b\d[A-Z]{2}$")


def read_blocks(layout: Layout, places: list[SigningPlace]) -> list[SignatureBlock]:
    """An approval stands for a signature only where there is no other, as on a purchase order."""
    approvals = [place for place in places if _is_approval(layout, place)]
    blocks: dict[SigningPlace, SignatureBlock] = {}
    witnesses: list[SigningPlace] = []
    for place in places:
        if block := _read_block(layout, place, places, witnesses):
            blocks[place] = block
        else:
            witnesses.append(place)
    return [block for place, block in blocks.items() if place not in approvals] or list(blocks.values())


def _is_approval(layout: Layout, place: SigningPlace) -> bool:
    return any(
        vocabulary.APPROVAL.match(one.text) for one in layout.within(place.left, place.x0, place.y - 4, place.y + 3)
    )


def _read_block(
    layout: Layout, place: SigningPlace, places: list[SigningPlace], witnesses: list[SigningPlace]
) -> SignatureBlock | None:
    """None for a witness, a notary or an approval as to form."""
    column = [one for one in places if one is not place and one.left < place.x1 - 20 and place.left < one.x1 - 20]
    beside = [one.left for one in places if abs(one.y - place.y) < 40 and one.left > place.x0 + 20]
    right = min([max(place.x1, place.left + 200), *(left - 4 for left in beside)])
    bottom = min([place.y + _LOWEST_ENTRY, *(one.y - 12 for one in column if one.y > place.y + 9)])
    is_last = not any(one.y > place.y + 9 for one in column)
    under = _until_next_block(layout.within(place.left - 25, right, place.y + 3, bottom), place, is_last)
    captions = [one for one in under[:2] if one.y < place.y + _CAPTIONS and not one.text.endswith(":")]
    form = place.form
    head = replace(place, y=form.top) if form else place  # a form's name may come before its signature
    over = lines_over(layout, head, right)
    above = max((one for one in column if one.y < place.y - 9), key=lambda one: one.y, default=None)
    nearest = above.y if above else 0
    heading = heading_of(layout, head, over, [one for one in under if not form or one.y < form.area.y1], column)
    since = max(nearest + 16, heading.y if heading else 0, place.y - 75)
    label = layout.within(place.left - 2, place.x0 - 2, place.y - 4, place.y + 3)
    introduction = layout.within(place.left - 8, right - 8, since, place.y - 7)
    if _is_witness([*label, *place.phrases, *captions[:1], *introduction], under):
        return None
    has_own_heading = heading and heading.y > nearest
    is_second_witness = (
        above in witnesses
        and place.y - nearest < 75
        and not introduction
        and not any(vocabulary.OFFICE.search(one.text) for one in under)
    )
    if (is_second_witness and not has_own_heading) or _is_a_notarys(layout, place, heading):
        return None

    start = place.party.x1 if place.party else place.x0
    row = [one for one in layout.right_of(start, place.y) if one.x0 < min(beside, default=1e4) - 4]
    entries = [
        *row,
        *under,
        *layout.within(place.x1, min(beside, default=1e4) - 4, place.y + 3, place.y + CAPTION_DROP),
        *_dated_on_the_left(layout, place, places, heading),
        *(one for one in reversed(over) if heading and one.y > heading.y and not nearest > heading.y),
        *(layout.right_of(heading.x1, heading.y) if heading and not beside else ()),
        *(one for one in over[-1:] if vocabulary.FOR_PARTY.match(one.text)),
        *(one for one in reversed(over) if not above and one.y > place.y - 60 and is_entry(layout, one)),
    ]
    # Captioned entries may fill the row of the party's name too, or stand over it.
    far = Area(place.left - 8, max(nearest + 30, place.y - 75), min(beside, default=1e4) - 4, place.y + 3)
    entries += _captioned(layout, far, vocabulary.DATE_CAPTION)
    days = entries
    if form and form.date is not None and (form.date or not place.signer):
        days = [*form.date, *([as_one(form.date)] if _run_on(form.date) else [])]
    dated = next(((one, found[0]) for one in days if (found := find_dates(one.text)) and found[0].readings), None)
    if dated and dated[0].style & Style.DOUBTFUL:
        dated = None
    used = (heading, *place.phrases, *(layout.starting_in(form.area) if form else (*row, *under)))
    spans = tuple(sorted({one.span for one in used if one and one.span}))
    if not spans:
        return None
    offset = dated[0].span.start if dated and dated[0].span else 0
    if form and form.name is not None:
        signer = _captioned_name([as_one(form.name), *form.name] if form.name else []) or place.signer
    else:
        signer = _labelled_name(layout, entries) or place.signer or _captioned_name(captions)
        signer = signer or _captioned_name(_captioned(layout, far, vocabulary.NAME_LABEL))
        is_left_empty = any(vocabulary.NAME_LABEL.fullmatch(one.text) for one in under)
        near = (*under[:3], *(one for one in over[-2:] if one.y > heading.y)) if heading and not is_left_empty else ()
        plain = [one for one in near if not (one.text.isupper() or _POSTCODE.search(one.text))]
        signer = signer or _captioned_name(plain)
    return SignatureBlock(
        party=name_in(heading.text) if heading else "",
        signing=place.signing,
        spans=spans,
        signer=signer or executing_signer(layout, place),
        dates=dated[1].readings if dated else (),
        date_spans=(Span(offset + dated[1].start, offset + dated[1].end),) if dated else (),
    )


def _captioned(layout: Layout, area: Area, caption: re.Pattern[str]) -> list[PagePhrase]:
    """What stands just under or over such a caption."""
    labels = [one for one in layout.starting_in(area) if caption.fullmatch(one.text) and not one.text.endswith(":")]
    near = (one for label in labels for one in layout.within(label.x0, label.x1, label.y - 15, label.y + 17))
    return [one for one in near if one not in labels]


def _run_on(lines: list[PagePhrase]) -> bool:
    """In the document's text, as the lines of one cell do."""
    return len(lines) > 1 and all(a.span and b.span and a.span.end + 1 == b.span.start for a, b in pairwise(lines))


def _dated_on_the_left(
    layout: Layout, place: SigningPlace, places: list[SigningPlace], heading: PagePhrase | None
) -> list[PagePhrase]:
    """Level with the signature, or with the party's name over it."""
    if any(one.left < place.left - 20 and abs(one.y - place.y) < _LOWEST_ENTRY for one in places):
        return []
    top = heading.y - 4 if heading and 14 < place.y - heading.y < 60 else place.y - 14
    row = layout.within(0, place.left, top, place.y + 6)
    return row if any(one.text.startswith(("Date", "DATE")) for one in row) else []


def _is_witness(around: list[PagePhrase], under: list[PagePhrase]) -> bool:
    """Further under it, "Attest:" or "In the presence of" heads the next line to sign on."""
    offices = (one for one in under[:5] if vocabulary.OFFICE.search(one.text) or "notary" in one.text.lower())
    return any(vocabulary.WITNESS.search(one.text) for one in (*around, *offices))


def _is_a_notarys(layout: Layout, place: SigningPlace, heading: PagePhrase | None) -> bool:
    """Whether it lies between the venue that opens a notary's certificate and the notary's own name."""
    venues = [one for one in layout.phrases if vocabulary.VENUE.match(one.text)]
    tops = [upper.y for upper, lower in pairwise(venues) if 3 < lower.y - upper.y < 30 and abs(upper.x0 - lower.x0) < 9]
    top = max((y for y in tops if 0 < place.y - y < _DEEPEST_CERTIFICATE), default=None)
    if top is None or (heading and heading.y > top + 30 and vocabulary.names_party(heading.text)):
        return False
    return any("notary" in one.text.lower() and 0 < one.y - place.y < _DEEPEST_CERTIFICATE for one in layout.phrases)


def _until_next_block(under: list[PagePhrase], place: SigningPlace, is_last: bool) -> list[PagePhrase]:
    """A party's name heads the next block, or else closes the last one."""
    kept: list[PagePhrase] = []
    for one in under:
        is_value = any(abs(other.y - one.y) < 6 and other.text.endswith(":") for other in kept)
        if kept and one.y - kept[-1].y < 1.9 * one.size:
            is_value |= vocabulary.is_title_of(kept[-1].text, one.text)
        is_heading = vocabulary.names_party(one.text) and not is_value and (len(kept) > 1 or one.y > place.y + 20)
        if is_heading and is_last and kept and one.y - kept[-1].y < 1.8 * one.size:
            return [*kept, one]
        if is_heading or vocabulary.is_sentence(one.text) or one.y - (kept[-1].y if kept else place.y) > 45:
            break
        kept.append(one)
    return kept


def _labelled_name(layout: Layout, entries: list[PagePhrase]) -> str:
    """Beside "Name:", or else over or under it where it is a caption."""
    for label in (one for one in entries if vocabulary.NAME_LABEL.fullmatch(one.text)):
        beside = [one for one in layout.right_of(label.x1, label.y)[:1] if not vocabulary.is_label(one.text)]
        is_caption = not (beside or label.text.endswith(":"))
        near = layout.within(label.x0, label.x1 + 60, label.y - 22, label.y + 18) if is_caption else beside
        for value in near:
            if not value.style & Style.DOUBTFUL and (name := vocabulary.person_in(value.text)):
                return name
    return ""


def _captioned_name(captions: list[PagePhrase]) -> str:
    return next(
        filter(None, (vocabulary.person_in(one.text) for one in captions if not one.style & Style.DOUBTFUL)), ""
    )
