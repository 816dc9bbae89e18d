"""The places on a page where someone is to sign, and how each is signed."""

import math
from collections.abc import Iterator
from dataclasses import dataclass, field
from itertools import pairwise

from lexdesk.core.document import Box, MarkKind, Style
from lexdesk.core.signatures import Signing
from lexdesk.sections.signatures import vocabulary
from lexdesk.sections.signatures.page_phrases import Layout, PagePhrase
from lexdesk.sections.text_shape import has_verb

# In points.
_SHORTEST_LINE, _USUAL_LINE = 48, 190
_CAPTION_DROP = 21
_STAMP_HEIGHT = 24


@dataclass(eq=False, slots=True)
class SigningPlace:
    """A signature stands between `x0` and `x1`, on the baseline `y`. Its block begins at `left`."""

    left: float
    x0: float
    x1: float
    y: float
    phrases: list[PagePhrase] = field(default_factory=list)
    signing: Signing = Signing.BLANK
    signer: str = ""


def find_places(layout: Layout, is_signing_page: bool) -> list[SigningPlace]:
    """Elsewhere than on a signing page, a bare line is a blank in a form."""
    places: list[SigningPlace] = []
    for place in (*_labelled(layout), *_on_lines(layout, is_signing_page), *_empty_fields(layout)):
        if not any(abs(place.y - other.y) < 9 and place.x0 < other.x1 and other.x0 < place.x1 for other in places):
            places.append(place)
    for signed in _signatures(layout):
        if own := _nearest(places, signed.x0, signed.x1, signed.y, reach=22):
            own.phrases += signed.phrases
            own.signing = signed.signing if own.signing is Signing.BLANK else own.signing
            own.signer = own.signer or signed.signer
        else:
            places.append(signed)
    places += [one for one in _after_closings(layout) if not _nearest(places, one.x0, one.x1, one.y + 12, reach=45)]
    for gap in _in_gaps(layout) if is_signing_page else ():
        if not any(abs(one.y - gap.y) < 95 and one.left < gap.x0 + 100 and gap.x0 < one.x1 for one in places):
            places.append(gap)
    for ink in layout.marks[MarkKind.INK]:
        _add_ink(layout, places, ink, is_signing_page)
    kept = [place for place in places if place.signing is not Signing.BLANK or _read_the_line(layout, place)]
    return sorted(kept, key=lambda place: (round(place.y / 12), place.left))


def _nearest(places: list[SigningPlace], x0: float, x1: float, y: float, reach: float) -> SigningPlace | None:
    near = (one for one in places if abs(one.y - y) < reach and min(one.x1, x1) - max(one.x0, x0) > 4)
    return min(near, key=lambda one: abs(one.y - y) + 0.1 * max(one.x0 - x0, x1 - one.x1, 0), default=None)


def _labelled(layout: Layout) -> Iterator[SigningPlace]:
    """After "By:" or "Signature", or on the line over such a caption."""
    for label in layout.phrases:
        if not (
            vocabulary.SIGN_LABEL.fullmatch(label.text) or vocabulary.SIGN_CAPTION.fullmatch(label.text)
        ) or _is_stamp(label):
            continue
        before = layout.left_of(label.x0, label.y)
        is_last_word = before is not None and label.x0 - before.x1 < 0.6 * label.size and before.text[-1].isalpha()
        beside = [line for line in layout.lines if -4 < line.y - label.y < 9 and -9 < line.x0 - label.x1 < 150]
        over = [
            one for one in layout.lines if 3 < label.y - one.y < _CAPTION_DROP and one.shares_column(label.x0, label.x1)
        ]
        if before and is_last_word and (vocabulary.WITNESS.search(before.text) or not beside):
            continue  # "Prepared By:", "Agreed To By:"
        has_colon = label.text.endswith(":")
        if over and not beside and not has_colon:
            yield SigningPlace(over[-1].x0, over[-1].x0, over[-1].x1, over[-1].y, [label])
        elif not (beside or has_colon) and "signature" in label.text.lower() and _is_under_a_signature(layout, label):
            yield SigningPlace(label.x0, label.x0 - 20, label.x0 + _USUAL_LINE, label.y - 12, [label])
        elif beside or (has_colon and label.text[0].isupper()) or _has_other_labels(layout, label):
            if vocabulary.SIGN_LABEL.fullmatch(label.text) or beside or has_colon:
                yield from _beside(layout, label, min(beside, key=lambda line: line.x0, default=None))
            else:
                yield SigningPlace(label.x0, label.x0, label.x0 + _USUAL_LINE, label.y - 14, [label])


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
        for x0, x1 in pairwise([*edges, max(parties[-1].x1, edges[-1] + _USUAL_LINE)]):
            yield SigningPlace(x0, x0, x1, label.y, [label])
        return
    end = min([line.x1 if line else label.x1 + 1.3 * _USUAL_LINE, *following])
    yield SigningPlace(label.x0, label.x1, max(end, label.x1 + _SHORTEST_LINE), label.y, [label])


def _has_other_labels(layout: Layout, label: PagePhrase) -> bool:
    near = layout.within(label.x0 - 5, label.x1, label.y - 50, label.y + 60)
    return label.text[0].isupper() and any(
        one is not label and vocabulary.OTHER_LABEL.fullmatch(one.text) for one in near
    )


def _on_lines(layout: Layout, is_signing_page: bool) -> Iterator[SigningPlace]:
    """A line with a party beside or over it, or with a name or an office under it."""
    for line in layout.lines:
        if not is_signing_page or not _SHORTEST_LINE < line.x1 - line.x0 < 400:
            continue
        upon = layout.within(line.x0 + 4, line.x1 - 4, line.y - 6, line.y + 3)
        if sum(one.x1 - one.x0 for one in upon if not one.style & Style.DOUBTFUL) > 0.8 * (line.x1 - line.x0):
            continue  # it underlines them
        label, after = layout.left_of(line.x0, line.y), layout.right_of(line.x1, line.y)
        if after and after[0].x0 - line.x1 < 12 and not _is_a_caption(after[0].text):
            continue  # a blank in a sentence
        if label and line.x0 - label.x1 < (110 if label.text.endswith(":") else 14) and len(label.text) > 1:
            is_party = (
                label.text.endswith(":") and vocabulary.names_party(label.text) and not vocabulary.is_label(label.text)
            )
            if (is_party and not _asks_for_a_name(layout, label, line)) or _is_next_to_sign(layout, label):
                yield SigningPlace(label.x0, line.x0, line.x1, line.y, [line])
            continue
        under = layout.within(line.x0, line.x1, line.y + 3, line.y + _CAPTION_DROP + 12)
        over = layout.within(line.x0, line.x1, line.y - 85, line.y - 8)
        caption = under[0].text if under and under[0].y < line.y + _CAPTION_DROP else ""
        if caption.endswith(":") and vocabulary.NAME_LABEL.fullmatch(caption):
            is_place = not any(vocabulary.is_label(one.text) for one in over if one.y > line.y - 30)
        elif vocabulary.OTHER_LABEL.fullmatch(caption) or "name" in caption.lower() or vocabulary.is_sentence(caption):
            is_place = False
        else:
            is_captioned = (
                vocabulary.person_in(caption) or vocabulary.names_party(caption) or vocabulary.WITNESS.search(caption)
            )
            is_headed = over and vocabulary.names_party(over[-1].text) and not upon and line.span is not None
            is_place = bool(is_captioned or is_headed or any(vocabulary.OFFICE.search(one.text) for one in under[:2]))
        if is_place:
            yield SigningPlace(line.x0, line.x0, line.x1, line.y, [line])


def _is_a_caption(text: str) -> bool:
    return vocabulary.is_label(text) or text[0] == "(" or (len(text) < 30 and bool(vocabulary.OFFICE.search(text)))


def _is_next_to_sign(layout: Layout, label: PagePhrase) -> bool:
    """As "Birch: ______" is, whatever Birch may be, in a list with "Alder: /s/ Ann Reed"."""
    name = label.text.removesuffix(" By")
    if not name.endswith(":") or vocabulary.is_label(name) or "name" in name.lower() or vocabulary.is_sentence(name):
        return False
    signed = (one for one in layout.phrases if abs(one.y - label.y) < 50 and vocabulary.CONFORMED.match(one.text))
    others = filter(None, (layout.left_of(one.x0, one.y) for one in signed))
    return any(abs(one.x0 - label.x0) < 4 and not vocabulary.is_label(one.text) for one in others)


def _asks_for_a_name(layout: Layout, label: PagePhrase, line: PagePhrase) -> bool:
    """As "Company: ______" does, over the line on which that company signs."""
    near = layout.within(label.x0, line.x1, line.y - 80, line.y + 80)
    return "name" in label.text.lower() or any(vocabulary.SIGN_LABEL.fullmatch(one.text) for one in near)


def _empty_fields(layout: Layout) -> Iterator[SigningPlace]:
    return (SigningPlace(box.x0, box.x0, box.x1, box.y1 - 2) for box in layout.marks[MarkKind.EMPTY_FIELD])


def _is_stamp(phrase: PagePhrase) -> bool:
    return bool(vocabulary.STAMP.match(phrase.text)) or (phrase.text == "Signed by:" and phrase.size < 7.5)


def _signatures(layout: Layout) -> Iterator[SigningPlace]:
    for box in layout.marks[MarkKind.SIGNED_FIELD]:
        yield SigningPlace(box.x0, box.x0, box.x1, box.y1 - 4, signing=Signing.DIGITAL)
    for one in layout.phrases:
        right = max(one.x1, one.x0 + 90)
        if (mark := vocabulary.CONFORMED.match(one.text)) and not vocabulary.is_sentence(one.text):
            signer = one.text[mark.end() :].split(",")[0].strip(" _")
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


def _after_closings(layout: Layout) -> Iterator[SigningPlace]:
    """A letter is signed in the space between "Yours sincerely" and the writer's name."""
    for closing in (one for one in layout.phrases if vocabulary.CLOSING.fullmatch(one.text) and one.text[0].isupper()):
        below = layout.within(closing.x0, closing.x0 + _USUAL_LINE, closing.y + 3, closing.y + 100)
        if name := next((one for one in reversed(below[:3]) if vocabulary.person_in(one.text)), None):
            yield SigningPlace(closing.x0, closing.x0, closing.x0 + _USUAL_LINE, name.y - 14, [closing])


def _in_gaps(layout: Layout) -> Iterator[SigningPlace]:
    """Space left to sign in, with no line or label: over "Name:", or by "Signed for and on behalf of"."""
    for one in layout.phrases:
        right = one.x0 + _USUAL_LINE
        is_name = vocabulary.NAME_LABEL.fullmatch(one.text) and _has_other_labels(layout, one)
        if is_name or (
            len(one.text) < 50 and vocabulary.OFFICE.search(one.text) and not vocabulary.is_sentence(one.text)
        ):
            over = layout.within(one.x0, right, one.y - 130, one.y - 7)
            if over and vocabulary.person_in(over[-1].text) and one.y - over[-1].y < 20:
                one = over.pop()
            if over and one.y - over[-1].y > 28 and any(vocabulary.names_party(above.text) for above in over[-3:]):
                yield SigningPlace(one.x0, one.x0, right, one.y - 16, [one])
        elif vocabulary.EXECUTION.match(one.text) and not has_verb(one.text):
            line = min(
                (line for line in layout.lines if -3 < line.y - one.y < 70 and line.x1 > one.x0), key=_top, default=None
            )
            is_beside = any(other.text in (")", "}") for other in layout.right_of(one.x1, one.y))
            if line or is_beside:
                yield SigningPlace(
                    one.x0,
                    line.x0 if line else one.x1,
                    line.x1 if line else right + 250,
                    (line or one).y + 20 * (not line),
                    [one],
                )


def _top(line: PagePhrase) -> tuple[float, float]:
    return round(line.y / 4), line.x0


def _add_ink(layout: Layout, places: list[SigningPlace], ink: Box, is_signing_page: bool) -> None:
    """A signature stands on its line or just over it, and its loops hang below."""
    foot = ink.y1 - 0.25 * (ink.y1 - ink.y0)
    reached = [one for one in places if ink.y0 < one.y - 3 and ink.y1 > one.y - 17 and foot < one.y + 16]
    over = [one for one in reached if min(one.x1, ink.x1) - max(one.x0, ink.x0) > 12]
    place = _nearest(over, ink.x0, ink.x1, foot, reach=40)
    if not place and not layout.is_scan and not layout.within(0, math.inf, ink.y0, ink.y1 + 4):
        # A picture pasted into a Word file is set on a line of its own, after its paragraph.
        place = next((one for one in places if 0 < ink.y0 - one.y < 24 and one.left < ink.x1 and ink.x0 < one.x1), None)
    if place:
        place.signing = Signing.INK if place.signing is Signing.BLANK else place.signing
    elif is_signing_page and ink.x1 - ink.x0 > 1.3 * (ink.y1 - ink.y0) > 18:
        under = layout.within(ink.x0, ink.x1, foot, ink.y1 + 36)
        is_captioned = any(
            vocabulary.OFFICE.search(one.text) or vocabulary.NAME_LABEL.fullmatch(one.text) for one in under
        )
        label = layout.left_of(ink.x0, foot)
        is_entry = label and vocabulary.OTHER_LABEL.fullmatch(label.text) and ink.x0 - label.x1 < 60
        is_free = not is_entry and not _nearest(places, ink.x0 - 30, ink.x1, foot, reach=50)
        if is_captioned and is_free and not any(vocabulary.is_sentence(one.text) for one in under):
            places.append(
                SigningPlace(min(ink.x0, under[0].x0), ink.x0, ink.x1, min(foot, under[0].y - 9), signing=Signing.INK)
            )


def _read_the_line(layout: Layout, place: SigningPlace) -> bool:
    """Takes a name on it for a signature. False if it holds a company or a sentence, and so is no place to sign."""
    upon = layout.within(place.x0 + 2, place.x1 - 2, place.y - 12, place.y + 3)
    upon = [
        one for one in upon if one not in place.phrases and one.x0 > place.x0 - 8 and not vocabulary.is_label(one.text)
    ]
    written = next((one for one in upon if sum(map(str.isalpha, one.text)) > 3), None)
    if not written or (written.text[0] in "[{(<" and "redacted" not in written.text):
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
    if is_script or signer or "redacted" in written.text:
        place.phrases.append(written)
        place.signer = "" if written.style & Style.DOUBTFUL else signer
        place.signing = Signing.TYPED if not is_script else Signing.INK if layout.is_scan else Signing.ELECTRONIC
    return True
