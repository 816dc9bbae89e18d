"""Which party a place to sign belongs to."""

import re
from dataclasses import replace
from itertools import accumulate

from lexdesk.core.document import Style
from lexdesk.sections.signatures import vocabulary
from lexdesk.sections.signatures.bare_places import is_entry
from lexdesk.sections.signatures.page_phrases import Layout, PagePhrase
from lexdesk.sections.signatures.place import SigningPlace

_HIGHEST_HEADING = 190  # points over the signature
_NO_PARTY = re.compile(
    r"(?i)\W*(?:accept|agreed|acknowledg|approved|sign(?:ed|atures?|ing)\b|execut(?:ed|ion)|in witness|confirm)"
)
_ONLY_A_FORM = re.compile(r"(?i)(?:inc|llc|ltd|corp)\.?")  # all that was read of a name
_ADDRESS = re.compile(r"\d{3}|@")
_EXECUTED_BY = re.compile(
    r"(?:.*\b(?i:on behalf of)|.*?\b(?i:by|for|seal of)) (?i:the )?(?i:within[- ]named |said )?(?P<name>[A-Z\[].*?)"
    r"(?:,? \(?(?:A[BC]N|acting|in accordance|in the presence|by|was|pursuant|through|a director)\b.*)?[ ,:)]*$"
)
_SIGNED_BY = re.compile(r"(?i)^(?:signed|executed),? by (.+?)(?: for\b| on behalf|$)")
_ACTING_BY = re.compile(r"\bacting (?:by|through) (.+?)(?:,| \(| an? | its | in the|$)")
_DESCRIBED = re.compile(r",? (?:an?|as|its|on behalf of|acting) .*| ?\((?:the )?[“\"].*| (?i:d/?b/?a)$| on .*\d{4}.*")


def lines_over(layout: Layout, place: SigningPlace, right: float) -> list[PagePhrase]:
    """From the top down, since the sentence that introduces the block."""
    over: list[PagePhrase] = []
    for one in reversed(layout.within(place.left - 8, right - 8, place.y - _HIGHEST_HEADING, place.y - 7)):
        if place.form and one.x0 < place.left - 8 and one.x1 < place.left + max(8, 0.2 * (one.x1 - one.x0)):
            continue  # it heads the column before
        if one.text[0] == "(" and one.x0 > place.left + 100:
            continue  # its role, beside a name that may wrap
        is_of_the_block = vocabulary.FOR_PARTY.match(one.text) or vocabulary.WITNESS.search(one.text)
        if vocabulary.is_sentence(name_in(one.text) if "," in one.text[:50] else one.text) and not is_of_the_block:
            break
        if over and _runs_on(one, over[-1]):
            over[-1] = replace(one, text=f"{one.text} {over[-1].text}", y=over[-1].y)
        else:
            over.append(one)
    return over[::-1]


def _runs_on(upper: PagePhrase, lower: PagePhrase) -> bool:
    """A party's name that wraps."""
    if not (0 < lower.y - upper.y < 1.6 * upper.size and abs(lower.x0 - upper.x0) < 4):
        return False
    form = vocabulary.LEGAL_FORM.search(lower.text)
    is_rest = form and len(lower.text.split()) <= 2 and (form.start() == 0 or len(upper.text) > 24)
    is_alone = " " not in lower.text and "company" not in lower.text.lower()
    is_whole = (vocabulary.LEGAL_FORM.search(upper.text) and not is_alone) or upper.text.endswith(":")
    return bool(is_rest and not is_whole) or upper.text.lower().endswith("behalf of")


def heading_of(
    layout: Layout, place: SigningPlace, over: list[PagePhrase], under: list[PagePhrase], column: list[SigningPlace]
) -> PagePhrase | None:
    """The words that name the party. Those over another officer's line serve if this one has none of its own."""
    if own := place.party or _on_the_line(layout, place):
        return own
    above = max((one.y for one in column if one.y < place.y - 9), default=0)
    candidates = [one for one in reversed(over) if _may_head(layout, one, place, column)]
    near = [one for one in candidates if one.y > above]
    executed = _executed_by(layout, place)
    named = next((one for one in near if vocabulary.names_party(one.text)), None)
    if executed and not (named and named.y > executed.y):
        return executed
    if named:
        return _value_of(layout, _company_near(named, near), place)
    for one in [] if place.form else under[:3]:
        office, _, company = one.text.partition(", ")
        if vocabulary.is_office(office) and " " in company and vocabulary.names_party(company):
            return replace(one, text=company)  # "Director, Birch Foods Ltd"
        if _names_its_party(layout, one, place):
            return one
    plain = [one for one in near if place.y - one.y < 70 and _may_be_a_name(one.text)]
    if plain:
        return next((one for one in plain if one.text.isupper() or one.style & Style.BOLD), plain[-1])
    is_officers = any(vocabulary.OFFICE.search(one.text) or _is_title(one.text) for one in under)
    is_signed_for = any(one.text.lower().startswith(("by", "per")) for one in place.phrases)
    if any(_NO_PARTY.match(one.text) for one in near) or not (is_officers or (is_signed_for and not under)):
        return None
    further = next((one for one in candidates if vocabulary.names_party(one.text)), None)
    return further or next((one for one in candidates if _may_be_a_name(one.text)), None)


def _company_near(heading: PagePhrase, over: list[PagePhrase]) -> PagePhrase:
    """Its name says more than its role, which may be printed under it."""
    companies = (one for one in over if 0 <= heading.y - one.y < 30 and vocabulary.names_party(one.text))
    return next((one for one in companies if vocabulary.LEGAL_FORM.search(one.text)), heading)


def _is_title(text: str) -> bool:
    return text.lower().startswith(("title", "its", "position", "designation"))


def _on_the_line(layout: Layout, place: SigningPlace) -> PagePhrase | None:
    """As in "Tenant: ______", "Tenant's Signature: ______" and "Signature of Tenant"."""
    label = layout.left_of(place.x0, place.y)
    if label and label.x0 >= place.left - 2 and label.text.endswith(":") and not vocabulary.is_label(label.text):
        return None if _NO_PARTY.match(label.text) or label.text.startswith("Authori") else label
    if label and "sign" in label.text.lower() and (owner := layout.left_of(label.x0, label.y)):
        name = re.sub(r"[’'][sS]$", "", owner.text)
        if label.x0 - owner.x1 < label.size and vocabulary.names_party(name):
            return replace(owner, text=name)
    for one in place.phrases:
        name = name_in(one.text) if vocabulary.SIGN_CAPTION.fullmatch(one.text) else ""
        if name[:1].isupper() and not vocabulary.OFFICE.search(name) and not vocabulary.SIGN_LABEL.fullmatch(one.text):
            return one
    return None


def _may_head(layout: Layout, one: PagePhrase, place: SigningPlace, column: list[SigningPlace]) -> bool:
    is_caption = any(-9 < one.y - other.y < 20 for other in column) and not vocabulary.FOR_PARTY.match(one.text)
    names = layout.within(one.x0, one.x1, one.y - 1.9 * one.size, one.y - 6)
    is_caption |= any(vocabulary.is_title_of(name.text, one.text) and not name.style & Style.BOLD for name in names)
    is_label = vocabulary.is_label(one.text) or (vocabulary.NAME_LABEL.fullmatch(one.text) and one.text[-1] != ":")
    is_scrawl = one.style & Style.DOUBTFUL and not vocabulary.LEGAL_FORM.search(one.text)
    return not (is_caption or is_label or is_scrawl or one in place.phrases or is_entry(layout, one))


def _may_be_a_name(text: str) -> bool:
    is_other = _NO_PARTY.match(text) or _ADDRESS.search(text) or vocabulary.CLOSING.fullmatch(text)
    is_other = is_other or vocabulary.OFFICE.search(text) or vocabulary.WITNESS.search(text)
    is_worded = sum(map(str.isalpha, text)) > 2 and not text[0].islower() and len(text.split()) < 8
    return is_worded and not is_other and not vocabulary.is_description(text) and not text.endswith(".")


def _names_its_party(layout: Layout, caption: PagePhrase, place: SigningPlace) -> bool:
    return (
        caption.y < place.y + 50
        and vocabulary.names_party(caption.text)
        and not (caption.text.endswith(":") or is_entry(layout, caption))
    )


def _value_of(layout: Layout, heading: PagePhrase, place: SigningPlace) -> PagePhrase:
    """The name after "Customer:" or "Customer Name:", if that is the heading."""
    row = [heading, *(one for one in layout.right_of(heading.x1, heading.y) if one.x0 < place.x1)]
    if len(row) > 1 and row[1].text.lower() == "name:":
        del row[0]
    return row[1] if len(row) > 1 and row[0].text.endswith(":") and not row[1].text.endswith(":") else heading


def _execution(layout: Layout, place: SigningPlace) -> list[PagePhrase]:
    """The lines of "Executed by Birch Ltd acting by ...", which may be to the left."""
    openings = [
        one
        for one in layout.phrases
        if -12 < place.y - one.y < 130 and one.x0 < place.x0 + 30 and vocabulary.EXECUTION.match(one.text)
    ]
    if not openings:
        return []
    first = max(openings, key=lambda one: (round(one.x0 / 100), one.y))
    lines = [first]
    for one in layout.within(first.x0, first.x0 + 20, first.y + 3, first.y + 75):
        if one.y - lines[-1].y > 1.8 * first.size or vocabulary.is_label(one.text) or one in place.phrases:
            break
        lines.append(one)
    return lines


def _executed_by(layout: Layout, place: SigningPlace) -> PagePhrase | None:
    """The lines after a finished name are its address or its signer's, but a company's name may wrap."""
    lines = _execution(layout, place)
    texts = list(accumulate((one.text for one in lines), "{} {}".format))
    names = [
        replace(lines[0], text=named["name"], y=line.y + 1)
        for line, text in zip(lines, texts, strict=True)
        if ("behalf" not in texts[-1] or "behalf of " in text) and (named := _EXECUTED_BY.match(text))
    ]
    wraps = len(names) > 1 and names[1].text != names[0].text and not _ADDRESS.search(names[1].text)
    rest = names[1].text.removeprefix(names[0].text).split() if wraps else []
    is_open = wraps and (len(rest) == 1 or not vocabulary.LEGAL_FORM.search(names[0].text))
    name = (
        names[bool(is_open and (vocabulary.LEGAL_FORM.search(rest[-1]) or rest[-1].endswith("]")))] if names else None
    )
    return name if name and not vocabulary.is_sentence(name.text) else None


def executing_signer(layout: Layout, place: SigningPlace) -> str:
    """The person in "Signed by Ann Lee for and on behalf of ..."."""
    near = reversed(layout.within(0, place.x1, place.y - 50, place.y + 6))
    texts = [" ".join(one.text for one in _execution(layout, place)), *(one.text for one in near)]
    named = (found[1] for text in texts for words in (_ACTING_BY, _SIGNED_BY) if (found := words.search(text)))
    return next(filter(None, map(vocabulary.person_in, named)), "")


def name_in(text: str) -> str:
    if caption := vocabulary.SIGN_CAPTION.fullmatch(text):
        text = re.sub(r"(?i)[’']s\b|\bauthori[sz]ed\b.*", "", caption["after"] or caption["before"])
    elif lead := vocabulary.FOR_PARTY.match(text):
        text = text[lead.end() :]
    role, _, name = text.partition(": ")
    name = _DESCRIBED.sub("", name or role).strip(' :,“”"')
    return "" if _ONLY_A_FORM.fullmatch(name) else name
