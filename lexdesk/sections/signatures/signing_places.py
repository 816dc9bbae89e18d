"""The places on a page where someone is to sign, and how each is signed."""

import math
import re
from collections.abc import Iterator
from itertools import pairwise

from lexdesk.core.document import Box, MarkKind, Style
from lexdesk.core.signatures import Signing
from lexdesk.sections.signatures import vocabulary
from lexdesk.sections.signatures.bare_places import (
    add_gaps,
    after_closings,
    beside_others,
    foot_of,
    has_other_labels,
    in_column,
    is_entry,
    on_lines,
    under_ink,
)
from lexdesk.sections.signatures.page_phrases import Layout, PagePhrase
from lexdesk.sections.signatures.place import CAPTION_DROP, SHORTEST_LINE, USUAL_LINE, SigningPlace, nearest
from lexdesk.sections.signatures.signing_forms import find_forms

_STAMP_HEIGHT, _TALLEST_ROW, _SAME_BLOCK = 24, 45, 60  # points
_WITHHELD = re.compile(r"(?i)redacted|illegible|\[(?: ?\*)+ ?\]")


def find_places(layout: Layout, is_signing_page: bool) -> list[SigningPlace]:
    """Elsewhere than on a signing page, a bare line is a blank in a form."""
    places = find_forms(layout)
    for place in (*_labelled(layout), *(on_lines(layout) if is_signing_page else ()), *_empty_fields(layout)):
        if not any(_is_same(place, other) or _is_in_form(place, other) for other in places):
            places.append(place)
    for signed in _signatures(layout):
        own = _form_at(places, signed.x0 + 20, signed.phrases[0].y + 6 if signed.phrases else signed.y)
        own = own or nearest(places, signed.x0, signed.x1, signed.y, reach=22)
        if own := own or _in_tall_row(layout, places, signed.x0, signed.x1, signed.y):
            own.phrases += signed.phrases
            own.signing = signed.signing if own.signing is Signing.BLANK else own.signing
            own.signer = own.signer or signed.signer
        else:
            places.append(signed)
    places += [one for one in after_closings(layout) if not nearest(places, one.x0, one.x1, one.y + 12, reach=45)]
    if is_signing_page:
        add_gaps(layout, places)
    for ink in layout.marks[MarkKind.INK]:
        place = _form_at(places, (ink.x0 + ink.x1) / 2, (ink.y0 + 2 * ink.y1) / 3) if ink.y1 - ink.y0 > 9 else None
        place = place or _signed_by(layout, places, ink)
        if place := place or _in_tall_row(layout, places, ink.x0, ink.x1, foot_of(ink)):
            place.signing = Signing.INK if place.signing is Signing.BLANK else place.signing
        elif is_signing_page and (place := under_ink(layout, places, ink)):
            places.append(place)
    places += beside_others(layout, places)
    places = [place for place in places if not any(_is_in_form(place, other) for other in places)]
    kept = [place for place in places if place.signing is not Signing.BLANK or _read_the_line(layout, place)]
    kept = [place for place in kept if not any(_is_part_of(layout, place, other) for other in kept)]
    return sorted(kept, key=lambda place: (round(place.y / 12), place.left))


def _form_at(places: list[SigningPlace], x: float, y: float) -> SigningPlace | None:
    """The one whose room for a signature is there."""
    rooms = ((one, one.form.room) for one in places if one.form)
    holding = (one for one, room in rooms if room.x0 < x < room.x1 and room.y0 - 3 < y < room.y1 + 6)
    return min(holding, key=lambda one: abs(one.y - y), default=None)


def _is_in_form(place: SigningPlace, other: SigningPlace) -> bool:
    """Its lines for names and dates are no further places, and nor is what is written on them by hand."""
    if not other.form or place.form:
        return False
    if place.signing not in (Signing.BLANK, Signing.INK):
        return place.signing is other.signing and any(one in place.phrases for one in other.form.name or ())
    area = other.form.area
    is_inside = area.x0 - 8 < place.x0 < area.x1 - 8 and max(area.y0, other.form.top - 20) < place.y < area.y1 + 4
    return is_inside or other.phrases[0] in place.phrases


def _is_part_of(layout: Layout, place: SigningPlace, signed: SigningPlace) -> bool:
    """A label or a spare line just over a signature, or "By:" and the signer's name under it."""
    if signed.signing in (Signing.BLANK, Signing.TYPED) or not (place.left < signed.x1 and signed.left < place.x1):
        return False
    if place.signing is Signing.TYPED:
        return 0 < place.y - signed.y < _SAME_BLOCK and place.signer.casefold() == signed.signer.casefold()
    if place.signing is not Signing.BLANK or not 0 < signed.y - place.y < _SAME_BLOCK:
        return False
    between = layout.within(min(place.left, signed.left), signed.x1, place.y + 3, signed.y + 3)
    return all(
        one in signed.phrases or one.text[0] == "[" or vocabulary.SIGN_LABEL.fullmatch(one.text) for one in between
    )


def _is_same(place: SigningPlace, earlier: SigningPlace) -> bool:
    """A label's line may be drawn a row below it."""
    return -9 < place.y - earlier.y < (16 if earlier.x0 > earlier.left else 9) and (
        place.x0 < earlier.x1 and earlier.x0 < place.x1 and (place.y - earlier.y < 9 or place.left == place.x0)
    )


def _labelled(layout: Layout) -> Iterator[SigningPlace]:
    """After "By:" or "Signature", or on the line over such a caption."""
    for label in layout.phrases:
        if not (
            vocabulary.SIGN_LABEL.fullmatch(label.text) or vocabulary.SIGN_CAPTION.fullmatch(label.text)
        ) or _is_stamp(label):
            continue
        before = layout.left_of(label.x0, label.y)
        is_last_word = before is not None and label.x0 - before.x1 < 0.7 * label.size and before.text[-1].isalpha()
        beside = [line for line in layout.lines if -4 < line.y - label.y < 9 and -9 < line.x0 - label.x1 < 150]
        over = [
            one for one in layout.lines if 3 < label.y - one.y < CAPTION_DROP and one.shares_column(label.x0, label.x1)
        ]
        if before and is_last_word and (vocabulary.WITNESS.search(before.text) or not beside):
            continue  # "Prepared By:", "Agreed To By:"
        has_colon = label.text.endswith(":")
        signer = _signer_under(layout, over[-1], label) if over and not beside else ""
        if not (has_colon or beside or over) and (column := in_column(layout, label)):
            yield from column
        elif over and not beside and (signer or not has_colon):
            yield SigningPlace(over[-1].x0, over[-1].x0, over[-1].x1, over[-1].y, [label], signer=signer)
        elif not (beside or over) and _heads_a_box(layout, label):
            yield SigningPlace(label.x0, label.x0, label.x0 + USUAL_LINE, label.y + _STAMP_HEIGHT, [label])
        elif not (beside or has_colon) and "signature" in label.text.lower() and _is_under_a_signature(layout, label):
            yield SigningPlace(label.x0, label.x0 - 20, label.x0 + USUAL_LINE, label.y - 12, [label])
        elif beside or (has_colon and label.text[0].isupper()) or has_other_labels(layout, label):
            if vocabulary.SIGN_LABEL.fullmatch(label.text) or beside or has_colon:
                yield from _beside(layout, label, min(beside, key=lambda line: line.x0, default=None))
            else:
                yield SigningPlace(label.x0, label.x0, label.x0 + USUAL_LINE, label.y - 14, [label])


def _signer_under(layout: Layout, line: PagePhrase, label: PagePhrase) -> str:
    """The name in "By: Ann Lee", where that is the caption of a line to sign on."""
    after, before = layout.right_of(label.x1, label.y), layout.left_of(line.x0, line.y)
    upon = layout.within(line.x0, line.x1, line.y - 9, line.y + 3)
    is_taken = (before and line.x0 - before.x1 < 30) or any(vocabulary.names_party(one.text) for one in upon)
    is_caption = after and label.text.lower() == "by:" and not is_taken and line.x1 - line.x0 < 1.5 * USUAL_LINE
    return vocabulary.person_in(after[0].text) if is_caption and after[0].font == label.font else ""


def _heads_a_box(layout: Layout, label: PagePhrase) -> bool:
    """As on official forms: "Signature" and "Date" side by side, with no room over them but some below."""
    dates = [one for one in layout.right_of(label.x1, label.y)[:1] if one.text.lower().startswith("date")]
    if not dates or layout.right_of(dates[0].x1, label.y) or "signature" not in label.text.lower():
        return False
    below = layout.within(label.x0, label.x1, label.y + 3, label.y + 36)
    has_room = not any(vocabulary.is_label(one.text) or vocabulary.is_sentence(one.text) for one in below)
    over = layout.within(label.x0, label.x1, label.y - 32, label.y - 6)
    return has_room and bool(over) and not label.text.endswith(":")


def _is_under_a_signature(layout: Layout, label: PagePhrase) -> bool:
    """Whose ink may have hidden the line."""
    inks = layout.marks[MarkKind.INK]
    return any(label.shares_column(ink.x0, ink.x1) and ink.y0 < label.y - 14 < ink.y1 + 12 for ink in inks)


def _beside(layout: Layout, label: PagePhrase, line: PagePhrase | None) -> Iterator[SigningPlace]:
    """One label may serve a row of a table, with a column for each party."""
    following = [one.x0 for one in layout.right_of(label.x1, label.y) if vocabulary.is_label(one.text)]
    over = layout.within(label.x1, math.inf, label.y - 75, label.y - 8) if not following else []
    parties = [one for one in over if one.x0 > label.x1 and vocabulary.names_party(one.text)]
    parties = sorted((one for one in parties if abs(one.y - parties[0].y) < 6), key=lambda one: one.x0)
    if len(parties) > 1:
        edges = [label.x1, *(one.x0 - 0.3 * (one.x0 - before.x1) for before, one in pairwise(parties))]
        for x0, x1 in pairwise([*edges, max(parties[-1].x1, edges[-1] + USUAL_LINE)]):
            yield SigningPlace(x0, x0, x1, label.y, [label])
        return
    end = min([line.x1 if line else label.x1 + 1.3 * USUAL_LINE, *following])
    yield SigningPlace(label.x0, label.x1, max(end, label.x1 + SHORTEST_LINE), label.y, [label])


def _empty_fields(layout: Layout) -> Iterator[SigningPlace]:
    return (SigningPlace(box.x0, box.x0, box.x1, box.y1 - 2) for box in layout.marks[MarkKind.EMPTY_FIELD])


def _is_stamp(phrase: PagePhrase) -> bool:
    return bool(vocabulary.STAMP.match(phrase.text)) or (phrase.text == "Signed by:" and phrase.size < 7.5)


def _signatures(layout: Layout) -> Iterator[SigningPlace]:
    for box in layout.marks[MarkKind.SIGNED_FIELD]:
        yield SigningPlace(box.x0, box.x0, box.x1, box.y1 - 4, signing=Signing.DIGITAL)
    for one in layout.phrases:
        right = max(one.x1, one.x0 + 90)
        if (mark := vocabulary.CONFORMED.match(one.text)) and not vocabulary.is_sentence(one.text.split(" [")[0]):
            signer = re.split(r",|(?<=\S\S) \[", one.text[mark.end() :])[0].strip(" _")
            label = layout.left_of(one.x0, one.y)
            left = label.x0 if label and label.text.endswith(":") and one.x0 - label.x1 < 110 else one.x0
            yield SigningPlace(left, one.x0, right, one.y, [one], Signing.CONFORMED, signer)
        elif _is_stamp(one):
            signer = vocabulary.person_in(vocabulary.STAMP.sub("", one.text).strip())
            yield SigningPlace(
                one.x0, one.x0, right, one.y + _STAMP_HEIGHT * (not signer), [one], Signing.ELECTRONIC, signer
            )
        elif timed := vocabulary.TIMED_NAME.fullmatch(one.text):
            yield SigningPlace(one.x0, one.x0, right, one.y, [one], Signing.ELECTRONIC, timed["name"])
        elif one.size > 13 and one.font != layout.usual_font and _is_printed_again(layout, one):
            yield SigningPlace(one.x0, one.x0, right, one.y + 3, [one], Signing.ELECTRONIC, one.text)


def _is_printed_again(layout: Layout, name: PagePhrase) -> bool:
    """As a name signed in a script font is, in ordinary type."""
    near = layout.within(name.x0, name.x1, name.y - 50, name.y + 50)
    printed = (vocabulary.person_in(one.text) for one in near if 1.2 * one.size < name.size)
    return not name.style & Style.BOLD and name.text in printed


def _signed_by(layout: Layout, places: list[SigningPlace], ink: Box) -> SigningPlace | None:
    """A signature stands on its line or just over it, and its loops hang below."""
    foot = foot_of(ink)
    reached = [one for one in places if ink.y0 < one.y - 3 and ink.y1 > one.y - 17 and foot < one.y + 16]
    over = [one for one in reached if min(one.x1, ink.x1) - max(one.x0, ink.x0) > 12]
    place = nearest(over, ink.x0, ink.x1, foot, reach=40)
    if not place and not layout.is_scan and not layout.within(0, math.inf, ink.y0, ink.y1 + 4):
        # A picture pasted into a Word file is set on a line of its own, after its paragraph.
        place = next((one for one in places if 0 < ink.y0 - one.y < 24 and one.left < ink.x1 and ink.x0 < one.x1), None)
    return place


def _in_tall_row(layout: Layout, places: list[SigningPlace], x0: float, x1: float, y: float) -> SigningPlace | None:
    """In a table, "Signature" may stand at the top of its row, and the signature lower down in the next cell."""
    place = nearest([one for one in places if one.y < y and one.left < one.x0 < x0], x0, x1, y, reach=_TALLEST_ROW)
    if not place or place.signing is not Signing.BLANK:
        return None
    below = layout.within(place.left, place.x0, place.y + 3, y + _STAMP_HEIGHT)
    return place if below and below[0].y > y and vocabulary.OTHER_LABEL.fullmatch(below[0].text) else None


def _read_the_line(layout: Layout, place: SigningPlace) -> bool:
    """Takes a name on it for a signature. False if it holds a company or a sentence, and so is no place to sign."""
    upon = layout.within(place.x0 + 2, place.x1 - 2, place.y - 12, place.y + 3)
    upon = [
        one for one in upon if one not in place.phrases and one.x0 > place.x0 - 8 and not vocabulary.is_label(one.text)
    ]
    upon = [one for one in upon if not is_entry(layout, one) or abs(one.y - place.y) < 6]
    written = next((one for one in upon if sum(map(str.isalpha, one.text)) > 3 or _WITHHELD.search(one.text)), None)
    if not written or (written.text[0] in "[{(<" and not _WITHHELD.search(written.text)):
        return True
    labels = [one for one in place.phrases if one.text]
    is_other_font = (
        written.font not in (layout.usual_font, *(one.font for one in labels)) and not written.style & Style.BOLD
    )
    is_script = is_other_font or bool(written.style & (Style.ITALIC | Style.DOUBTFUL))
    is_script |= any(written.size > 1.2 * one.size for one in labels if one.y < written.y + 4)
    if not is_script and (vocabulary.names_party(written.text) or vocabulary.is_sentence(written.text)):
        return False
    signer = vocabulary.person_in(written.text)
    if is_script or signer or _WITHHELD.search(written.text):
        place.phrases.append(written)
        place.signer = "" if written.style & Style.DOUBTFUL else signer
        place.signing = Signing.TYPED if not is_script else Signing.INK if layout.is_scan else Signing.ELECTRONIC
    return True
