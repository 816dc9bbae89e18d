"""What the words around a name say of whether it is a party's."""

import re

from lexdesk.answers.values.names import has_legal_form, is_public_body
from lexdesk.answers.values.parts import INSTRUMENT, Parts
from lexdesk.answers.values.wording import Range, Wording, outside_brackets
from lexdesk.core.places import find_places

Cues = dict[str, float]
ROLE = (
    r"(?:customer|client|vendor|supplier|contractor|consultant|(?:service )?provider|licens(?:or|ee)|less(?:or|ee)"
    r"|landlord|tenant|buyer|seller|purchaser|distributor|reseller|company|employe[re]|executive|recipient|discloser"
    r"|grant(?:or|ee)|franchis(?:or|ee)|subscriber|sponsor|owner|agency|partner|manufacturer|organi[sz]ation"
    r"|(?:disclosing|receiving|first|second) party|party (?:[a-d]|\d))"
)
_THE = r"(?:the )?(?:(?:mr|mrs|ms|dr)\.? )?$"
OTHER_NAME = rf"(?:d[/.]?b[/.]?a/?|[fa][/.]?k[/.]?a|t/a|formerly|(?:known|business|trading) as)[.:,]? \"?{_THE}"
_BEFORE = {
    "after_between": rf"\b(?:between|among|amongst)(?: the following(?: parties)?)?:?,? (?:\(?\w\) |\d\. )?{_THE}",
    "after_and": rf"(?:\band|&),?:?(?: -)? (?:\(?\w{{1,3}}\) |\d\. )?{_THE}",
    "after_another_party": rf"(?:\"[,.]?\)|\)(?=[,;] and)|\" ?[;,]|(?:hand|part),)[,;.]?(?: -)? "
    rf"(?:and[,:]? )?(?:- )?{_THE}",
    "after_list_item": rf"(?:\)[,;]|;|^ ?\(?\w{{1,3}}\)|(?:[.:]|parties) \(\w{{1,3}}\)) {_THE}",
    "after_by": rf"(?:(?:into|made|executed|given|\)|\d,?) by|in favou?r of|(?:agreement|contract) with) {_THE}",
    "after_role_label": rf"\b{ROLE}(?:'s)?(?::? (?:legal |full )?name| \(\w+\))?\"?\)? ?: ?{_THE}",
    "after_on_behalf": rf"(?:on behalf of:?|(?:signed|executed as a deed) by) {_THE}",
    "after_relation": r"(?:(?:subsidiary|affiliate|division|unit|parent|successor|member|partner|manager|owner"
    r"|department|agency|instrumentality|subdivision|employee)(?: company| corporation| in interest)? (?:of|to)"
    rf"|through(?: its)?|administrator for|represented by|person of|c/o|care of|other than"
    rf"|(?:insured|regulated|recognized) by) {_THE}",
    "after_other_name": OTHER_NAME,
    "after_place_word": rf"(?:\b(?:at|in|laws? of|state of|located|of)|\d[\w-]*,?) {_THE}",
    "after_article": r"\ban? (?:\w+ )?$",
    "after_signer_label": r"(?:\bby[:.]|(?:name|title|its|attn|attention|/s/|witness|attest)[:.]?) ?(?:_+ )?$",
    "after_title": r"\b(?:mr|mrs|ms|dr)\.? $",
    "in_quotes": r"\"$",
}
_DEGREE = r"(?:, (?:[a-z]\.d|ph\.d|esq)\.?)?"
_ASIDE = rf"{_DEGREE} ?(?:\([^()]{{0,60}}\))?,? "
_AFTER = {
    "before_description": rf"{_ASIDE}\(?(?:an? (?:[\w.,'-]+ ){{0,7}}?(?:corporation|company|partnership|individual"
    r"|entity|trust|bank|association|organi[sz]ation|society|llc|municipality|subdivision|agency|body|university"
    r"|institution|resident|citizen)|(?:duly )?(?:incorporated|organi[sz]ed|registered)\b|individually"
    r"|company (?:no|number|reg))",
    "before_address": rf"{_ASIDE}(?:having|with (?:its|an?|offices?|principal|reg|head)|whose|located|residing|of \d"
    r"|acting|d/?b/?a|doing business|\d+ [a-z]|an? (?:division|subsidiary|employee))",
    "before_defined_name": rf"{_DEGREE},? ?(?:\((?:[^()\"]{{0,60}}\"|herein|the [a-z]+\))|herein|hereafter)",
    "before_and": r",? and\b",
    "before_signature": r"[,:]? (?:an? [\w ]{5,45} )?(?:by ?[:_]|by /s/|/s/|signature)",
    "before_capacity": r",? \(?(?:its|as) (?:\w+ ){0,2}(?:partner|manager|member|advis[eo]r|attorney|agent)",
    "before_number": r",? (?:[a-z]{2} )?\d",
    "before_colon": r" ?:",
    "before_verb": r" (?:is|are|was|shall|will|has|have|means|may)\b",
}
_OF_THE_NAME = {
    "names_a_document": rf"\b(?:{INSTRUMENT}|act|section|article|schedule|terms?|date|rule|code|shares|stock"
    r"|information|form|release)\b",
    "names_a_street": r"\b(?:street|st|avenue|ave|road|rd|drive|blvd|boulevard|suite|floor|way|lane|parkway|plaza"
    r"|building|box|highway|tower|square)\b\.?(?: \w{1,2})?$|^(?:suite|unit|room|p\.?o\.?)\b|\b[a-z]\d[a-z]\b",
    "names_an_office": r"\b(?:president|officer|director|secretary|manager$|ceo|cfo|counsel|chairman|attorney|mayor"
    r"|clerk|treasurer|gentlemen|ladies|signatory|vp)\b",
    "names_a_role": rf"^(?:the )?{ROLE}s?$"
    r"|^(?:(?:the|a|limited|liability|mutual|stock|holding) )*(?:company|corporation)$",
    "names_a_regulator": r"securities and|exchange commission|nasdaq|stock exchange|internal revenue|deposit insurance",
    "names_a_business": r"\b(?:bank|trust|group|funds?|holdings?|partners|systems|technolog\w+|services|solutions"
    r"|international|association|institute|foundation|cent(?:er|re)|hospital)\b",
}
_BEFORE_PATTERNS, _AFTER_PATTERNS, _NAME_PATTERNS = (
    {cue: re.compile(pattern) for cue, pattern in table.items()} for table in (_BEFORE, _AFTER, _OF_THE_NAME)
)
_INTRODUCING = ("after_another_party", "after_between", "after_and", "after_list_item", "after_by", "after_role_label")
_DESCRIBING = ("before_description", "before_address", "before_defined_name")
_AROUND_A_PLACE = re.compile(
    r"(?i)(?:\W|the|a\b|state|commonwealth|province|republic|of|corporation|company|limited|liability|llc)*"
)
_PLAINLY_NEXT = re.compile(r"(?:\)[,;]? and(?: the)?|\(\d\)|\b(?:and|,) (?:mr|mrs|ms|dr)\.?) $")
_BETWEEN = re.compile(r"\b(?:between|among)")
_PERSON = re.compile(r"[A-Z][\w'-]+(?: [A-Z]\.?| [A-Z][\w'-]+)? [A-Z][\w'-]+(?:,? (?:Jr|Sr|II|III)\.?)?")


def name_cues(name: str) -> Cues:
    """Those that hold wherever the name stands."""
    cues = {cue: 1.0 for cue, pattern in _NAME_PATTERNS.items() if pattern.search(name.lower())}
    places = list(find_places(name))
    rest = name[: places[0].start] + name[places[-1].end :] if places else name
    facts = {
        "has_legal_form": has_legal_form(name),
        "is_public_body": is_public_body(name),
        "is_one_word": " " not in name,
        "is_place": bool(places and _AROUND_A_PLACE.fullmatch(rest)),
    }
    return cues | {cue: 1.0 for cue, holds in facts.items() if holds}


def mention_cues(wording: Wording, parts: Parts, place: Range) -> Cues:
    before, after = wording.before(place.start, 60), wording.after(place.end, 130)
    near = {cue for cue, pattern in _BEFORE_PATTERNS.items() if pattern.search(before)}
    near |= {cue for cue, pattern in _AFTER_PATTERNS.items() if pattern.match(after)}
    sentence = wording.sentence_at(place.start)
    opening = parts.opening or Range(0, 0)
    in_opening = opening.holds(place.start)
    in_preamble = bool(parts.opening) and parts.preamble.holds(place.start)
    in_brackets = not outside_brackets(wording[sentence])[place.start - sentence.start :][:1].strip()
    begins_line = wording.layout[max(place.start - 1, 0) : place.start] in "\n\t"
    is_alone = begins_line and wording.layout[place.end : place.end + 2].lstrip(",.:")[:1] in "\n\t"
    is_signing = parts.is_signing(place.start) and not in_preamble
    is_introduced = not near.isdisjoint(_INTRODUCING) or place.start == sentence.start
    is_described = not near.isdisjoint(_DESCRIBING)
    has_between = bool(_BETWEEN.search(wording.lower, opening.start, place.start))
    is_next = not near.isdisjoint(("after_another_party", "after_list_item", "after_and"))
    is_first = "after_by" in near or place.start == opening.start
    fills_a_place = (
        "after_between" in near
        or (is_described and (is_first or (is_next and (has_between or in_opening))))
        or (in_opening and has_between and bool(_PLAINLY_NEXT.search(before)))
    )
    is_signer = "after_on_behalf" in near or (begins_line and "before_signature" in near)
    facts = {
        "in_opening": in_opening and not in_brackets,
        "fills_a_place": in_preamble and fills_a_place and not in_brackets,
        "before_between": in_opening
        and not fills_a_place
        and bool(_BETWEEN.search(wording.lower, place.end, opening.end))
        and not has_between,
        "in_preamble": in_preamble and not in_brackets,
        "in_brackets": in_brackets,
        "introduced_in_preamble": in_preamble and is_introduced and not in_brackets,
        "described_in_preamble": in_preamble and is_described and not in_brackets,
        "introduced_and_described": is_introduced and is_described and not in_brackets,
        "heads_a_signature": is_signing and is_signer and has_legal_form(wording[place]),
        "alone_at_head": is_alone and parts.front.holds(place.start),
        "alone_at_signatures": is_alone and is_signing,
        "at_signatures": is_signing,
        "in_attachment": bool(parts.attachment_at(place.start)) and not is_signing,
        "labelled_in_a_form": "after_role_label" in near and (is_signing or parts.front.holds(place.start)),
        "is_addressee": begins_line and _is_addressee(wording, place),
        "is_signing_person": is_signing and bool(_PERSON.fullmatch(wording[place])),
    }
    return dict.fromkeys(near, 1.0) | {cue: 1.0 for cue, holds in facts.items() if holds}


def _is_addressee(wording: Wording, place: Range) -> bool:
    """The company over a salutation, or the person where there is no company."""
    salutation = re.search(r"\b(?:dear|ladies and gentlemen|gentlemen)\b", wording.after(place.end, 350))
    if not salutation:
        return False
    name = wording[place]
    if has_legal_form(name):
        return True
    address = wording.text[place.end : place.end + salutation.start()]
    is_greeted = any(
        word in wording.after(place.end + salutation.end(), 30) for word in name.lower().split() if len(word) > 2
    )
    return is_greeted and not re.search(
        r"(?i)\b(?:inc|llc|ltd|corp\w*|company|l\.?p|limited|officer|president)\b", address
    )
