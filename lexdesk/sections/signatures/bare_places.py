"""Places to sign that no label marks: a line, a space, or a signature by itself."""

import math
from collections.abc import Iterator

from lexdesk.core.document import Box, MarkKind, Style
from lexdesk.core.signatures import Signing
from lexdesk.sections.signatures import vocabulary
from lexdesk.sections.signatures.page_phrases import Layout, PagePhrase
from lexdesk.sections.signatures.place import CAPTION_DROP, SHORTEST_LINE, USUAL_LINE, SigningPlace, nearest
from lexdesk.sections.text_shape import has_verb

_ROOM_TO_SIGN = 28  # points between two baselines


def on_lines(layout: Layout) -> Iterator[SigningPlace]:
    for line in layout.lines:
        if SHORTEST_LINE < line.x1 - line.x0 < 400 and (place := _on_line(layout, line)):
            yield place


def _on_line(layout: Layout, line: PagePhrase) -> SigningPlace | None:
    """A line with a party beside or over it, or with a name or an office under it."""
    upon = layout.within(line.x0 + 4, line.x1 - 4, line.y - 6, line.y + 3)
    if sum(one.x1 - one.x0 for one in upon if not one.style & Style.DOUBTFUL) > 0.8 * (line.x1 - line.x0):
        return None  # it underlines them
    label, after = layout.left_of(line.x0, line.y), layout.right_of(line.x1, line.y)
    if after and after[0].x0 - line.x1 < 12 and not _is_a_caption(after[0].text):
        return None  # a blank in a sentence
    if _is_for_a_detail(layout, line):
        return None
    if label and line.x0 - label.x1 < (110 if label.text.endswith(":") else 14) and len(label.text) > 1:
        is_party = label.text.endswith(":") and not vocabulary.is_label(label.text) and _is_who_signs(label.text)
        is_place = (is_party and not _asks_for_a_name(layout, label, line)) or _is_next_to_sign(layout, label)
        return SigningPlace(label.x0, line.x0, line.x1, line.y, [line]) if is_place else None
    under = layout.within(line.x0, line.x1, line.y + 3, line.y + CAPTION_DROP + 12)
    over = layout.within(line.x0, line.x1, line.y - 85, line.y - 8)
    first = under[0] if under and under[0].y < line.y + CAPTION_DROP else None
    if first and is_entry(layout, first):
        first = layout.left_of(first.x0, first.y)
    caption = first.text if first else ""
    is_clear = not any(vocabulary.is_label(one.text) or is_entry(layout, one) for one in over if one.y > line.y - 30)
    # Among the signatures, an empty line with room over it needs little more.
    is_free = line.y > layout.signing_from and not upon and is_clear and not (over and over[-1].y > line.y - 20)
    if caption.endswith(":") and vocabulary.OTHER_LABEL.fullmatch(caption):
        is_place = is_clear if vocabulary.NAME_LABEL.fullmatch(caption) else is_free and caption.startswith("Date")
    elif "name of" in caption.lower() and "signatory" in caption.lower():
        is_place = is_clear and not upon and not any(one.y > line.y - _ROOM_TO_SIGN for one in over)
    elif vocabulary.OTHER_LABEL.fullmatch(caption) or "name" in caption.lower() or vocabulary.is_sentence(caption):
        is_place = False
    else:
        is_headed = over and vocabulary.names_party(over[-1].text) and not upon and (line.span is not None or is_free)
        has_office = any(vocabulary.OFFICE.search(one.text) for one in under[:2])
        is_place = bool(_names_a_signer(caption) or vocabulary.WITNESS.search(caption) or is_headed or has_office)
    return SigningPlace(line.x0, line.x0, line.x1, line.y, [line]) if is_place else None


def _is_for_a_detail(layout: Layout, line: PagePhrase) -> bool:
    """Whether it is in the row of "Name" or "Title". One such label may serve the columns of two parties."""
    labels = [one for one in layout.within(0, line.x0, line.y - 6, line.y + 3) if vocabulary.is_label(one.text)]
    label = max(labels, key=lambda one: one.x0, default=None)
    if not label or not vocabulary.OTHER_LABEL.fullmatch(label.text) or label.text.lower().startswith("date"):
        return False
    signing = (one for one in layout.within(label.x0, label.x1, label.y - 90, label.y) if one is not label)
    return any(
        vocabulary.SIGN_LABEL.fullmatch(one.text)
        and any(abs(its.y - one.y) < 6 and abs(its.x0 - line.x0) < 4 for its in layout.lines)
        for one in signing
    )


def is_entry(layout: Layout, phrase: PagePhrase) -> bool:
    """Whether it is what follows a label such as "Title:"."""
    label = layout.left_of(phrase.x0, phrase.y)
    if not label or vocabulary.is_label(phrase.text) or not vocabulary.OTHER_LABEL.fullmatch(label.text):
        return False
    return phrase.x0 - label.x1 < (130 if label.text.endswith(":") else 60)


def _is_who_signs(label: str) -> bool:
    return vocabulary.names_party(label) or bool(
        vocabulary.ACCEPTANCE.fullmatch(label) or vocabulary.APPROVAL.match(label)
    )


def _names_a_signer(text: str) -> bool:
    return bool(vocabulary.person_in(text) or vocabulary.names_party(text) or _is_an_office(text))


def _is_an_office(text: str) -> bool:
    return len(text) < 50 and bool(vocabulary.OFFICE.search(text)) and not vocabulary.is_sentence(text)


def has_other_labels(layout: Layout, label: PagePhrase) -> bool:
    near = layout.within(label.x0 - 5, label.x1, label.y - 50, label.y + 60)
    return label.text[0].isupper() and any(
        one is not label and vocabulary.OTHER_LABEL.fullmatch(one.text) for one in near
    )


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


def in_column(layout: Layout, heading: PagePhrase) -> list[SigningPlace]:
    """Under the heading "Signature", in each row of a table that has a signer under "Name"."""
    row = sorted((one for one in layout.phrases if abs(one.y - heading.y) < 4), key=lambda one: one.x0)
    names = next((one for one in row if vocabulary.NAME_LABEL.fullmatch(one.text)), None)
    if not names or names.text.endswith(":"):
        return []
    x1 = min((one.x0 - 4 for one in row if one.x0 > heading.x0), default=heading.x0 + USUAL_LINE)
    places: list[SigningPlace] = []
    for one in layout.within(names.x0, names.x1, names.y + 4, math.inf):
        signer = vocabulary.person_in(one.text)
        if not signer or one.y > (places[-1].y if places else names.y) + 2 * _ROOM_TO_SIGN:
            break
        level = layout.within(0, heading.x0, one.y - 6, one.y + 6)
        party = next((its for its in level if vocabulary.names_party(its.text)), None)
        places.append(SigningPlace(row[0].x0, heading.x0 - 4, x1, one.y + 4, [one], signer=signer, party=party))
    return places


def after_closings(layout: Layout) -> Iterator[SigningPlace]:
    """A letter is signed in the space between "Yours sincerely" and the writer's name."""
    for closing in (one for one in layout.phrases if vocabulary.CLOSING.fullmatch(one.text) and one.text[0].isupper()):
        below = layout.within(closing.x0, closing.x0 + USUAL_LINE, closing.y + 3, closing.y + 100)
        if name := next((one for one in reversed(below[:3]) if vocabulary.person_in(one.text)), None):
            yield SigningPlace(closing.x0, closing.x0, closing.x0 + USUAL_LINE, name.y - 14, [closing])


def add_gaps(layout: Layout, places: list[SigningPlace]) -> None:
    """Space left to sign in, with no line or label: over the signer, or by "Signed for and on behalf of"."""
    for one in layout.phrases:
        gap = _over_a_signer(layout, one)
        if gap and not any(
            abs(known.y - gap.y) < 95 and known.left < gap.x0 + 100 and gap.x0 < known.x1 for known in places
        ):
            places.append(gap)
    executions = [one for one in layout.phrases if vocabulary.EXECUTION.match(one.text) and not has_verb(one.text)]
    served = {one.text[:9] for one in executions if _is_served(one, places)}
    for one in executions:
        if not _is_served(one, places) and (gap := _by_the_execution(layout, one, one.text[:9] in served)):
            places.append(gap)


def _is_served(execution: PagePhrase, places: list[SigningPlace]) -> bool:
    own = (known for known in places if not any(vocabulary.WITNESS.search(one.text) for one in known.phrases))
    return any(-12 < known.y - execution.y < 100 and execution.x0 < known.x1 for known in own)


def _over_a_signer(layout: Layout, one: PagePhrase) -> SigningPlace | None:
    is_name = vocabulary.NAME_LABEL.fullmatch(one.text) and has_other_labels(layout, one)
    is_caption = (
        "sign" in one.text.lower() and vocabulary.SIGN_LABEL.fullmatch(one.text) and one.y > layout.signing_from
    )
    if not (is_name or is_caption or _is_an_office(one.text)) or is_entry(layout, one):
        return None
    over = layout.within(one.x0, one.x0 + USUAL_LINE, one.y - 130, one.y - 7)
    if over and vocabulary.person_in(over[-1].text) and one.y - over[-1].y < 20:
        one = over.pop()
    if not over or one.y - over[-1].y < _ROOM_TO_SIGN:
        return None
    if is_caption or any(vocabulary.names_party(above.text) for above in over[-3:]):
        return SigningPlace(one.x0, one.x0, one.x0 + USUAL_LINE, one.y - 16, [one])
    return None


def _by_the_execution(layout: Layout, words: PagePhrase, has_peer: bool) -> SigningPlace | None:
    """`has_peer` says that another party has a place by the same words."""
    lines = (line for line in layout.lines if -3 < line.y - words.y < 70 and line.x1 > words.x0)
    if line := min(lines, key=lambda line: (round(line.y / 4), line.x0), default=None):
        return SigningPlace(words.x0 if line.x0 < words.x1 else line.x0, line.x0, line.x1, line.y, [words])
    # A scan loses a dotted line, but not the bracket before it or the office under it.
    beside = [one for one in layout.phrases if -6 < one.y - words.y < 50 and one.x0 > words.x1]
    if office := next((one for one in beside if _is_an_office(one.text)), None):
        return SigningPlace(office.x0, office.x0, office.x0 + USUAL_LINE, office.y - 14, [words])
    has_ink = any(ink.x0 > words.x1 and -6 < foot_of(ink) - words.y < 26 for ink in layout.marks[MarkKind.INK])
    if has_ink or has_peer or any(one.text in (")", "}") for one in beside) or "deed" in words.text.lower():
        return SigningPlace(words.x0, words.x1, words.x0 + USUAL_LINE + 250, words.y + 10, [words])
    return None


def foot_of(ink: Box) -> float:
    return ink.y1 - 0.25 * (ink.y1 - ink.y0)


def under_ink(layout: Layout, places: list[SigningPlace], ink: Box) -> SigningPlace | None:
    """A signature whose line, if it had one, is lost under it."""
    foot = foot_of(ink)
    if not ink.x1 - ink.x0 > 1.3 * (ink.y1 - ink.y0) > 18 or nearest(places, ink.x0 - 30, ink.x1, foot, reach=50):
        return None
    label = layout.left_of(ink.x0, foot) or layout.left_of(ink.x0, ink.y1)
    if label and ink.x0 - label.x1 < 60 and vocabulary.OTHER_LABEL.fullmatch(label.text):
        return None
    under = layout.within(ink.x0, ink.x1, foot, ink.y1 + 36)
    if any(vocabulary.is_sentence(one.text) for one in under[:2]):
        return None
    is_among_signatures = foot > layout.signing_from
    is_captioned = any(
        vocabulary.OFFICE.search(one.text)
        or vocabulary.NAME_LABEL.fullmatch(one.text)
        or (is_among_signatures and one is under[0] and _names_a_signer(one.text) and not one.style & Style.DOUBTFUL)
        for one in under
    )
    if is_captioned:
        return SigningPlace(min(ink.x0, under[0].x0), ink.x0, ink.x1, min(foot, under[0].y - 9), signing=Signing.INK)
    if label and label.text.endswith(":") and ink.x0 - label.x1 < 60 and _is_who_signs(label.text):
        return SigningPlace(label.x0, ink.x0, ink.x1, label.y, signing=Signing.INK)
    over = layout.within(ink.x0, ink.x1, ink.y0 - 45, ink.y0 + 4)
    is_headed = any(vocabulary.names_party(one.text) and not vocabulary.VENUE.match(one.text) for one in over)
    if is_among_signatures and is_headed and not nearest(places, ink.x0, ink.x1, foot + 50, reach=50):
        return SigningPlace(ink.x0, ink.x0, ink.x1, foot, signing=Signing.INK)
    return None


def beside_others(layout: Layout, places: list[SigningPlace]) -> list[SigningPlace]:
    """An empty space over a signer, level with the place and the signer of another column."""
    found: list[SigningPlace] = []
    for place in places:
        for caption in layout.within(place.x0, place.x1, place.y + 3, place.y + 36)[:1]:
            for one in layout.phrases:
                if abs(one.y - caption.y) > 6 or abs(one.x0 - caption.x0) < 150 or one.style & Style.DOUBTFUL:
                    continue
                if not _names_a_signer(one.text) or is_entry(layout, one):
                    continue
                is_taken = nearest([*places, *found], one.x0 - 20, one.x1, place.y, reach=70)
                if not is_taken and not layout.within(one.x0, one.x1, one.y - _ROOM_TO_SIGN, one.y - 7):
                    found.append(SigningPlace(one.x0, one.x0, one.x0 + USUAL_LINE, one.y - 16, [one]))
    return found
