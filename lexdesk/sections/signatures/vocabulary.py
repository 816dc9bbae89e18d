"""The words of signature blocks."""

import re

from lexdesk.sections.text_shape import ATTACHMENT, has_verb

ROLES = (
    "customer|client|supplier|provider|vendor|seller|buyer|purchaser|contractor|consultant|company|licens(?:or|ee)"
    "|landlord|tenant|less(?:or|ee)|leaseholder|employe[re]|executive|agency|agent|principal|distributor|reseller"
    "|partner|party(?: [a-c12])?|recipient|discloser|franchis(?:or|ee)|borrower|lender|guarantor|member|owner|sponsor"
    "|subscriber|manufacturer|publisher|grant(?:or|ee)|affiliate|city|county|university|participant|organi[sz]ation"
    "|(?:first|second|third) party|professional|talent|operator|carrier|shipper|donor|resident|student|intern"
    "|advis[eo]r"
)
_OFFICES = (
    "president|director|ceo|cfo|coo|cto|officer|manager|mayor|secretary|treasurer|chair(?:man|woman|person)?|founder"
    "|counsel|attorney|clerk|sheriff|head|chief|vp|administrator|trustee|signatory|representative|registrar|dean"
    "|provost|chancellor|superintendent|commissioner|coordinator|proprietor|hod|delegate|purchasing agent|\\w+ lead"
    "|(?:managing|senior) partner"
)
_OTHER_LABELS = (
    r"(?:(?:print(?:ed)?|typed?|full|your|signatory|signer)(?: or \w+)? )?name(?: \(print\w*\))?|print(?:ed)?|title|its"
    r"|position|capacity|designation|role|dated?(?: signed| of sign\w+)?|place|address|e-?mail|(?:tele)?phone|fax"
    r"|initials?|authori[sz]ed agent|job title|represented by"
)
_NAME = (
    r"name(?:(?: and | ?[/&,] ?)(?:title|position|designation))?"
    r"(?: of (?:\w+ )?(?:person|sign|officer|director|representative)[\w ]*)?(?: \([\w ]*(?:print|type|capital)\w*\))?"
)
_SIGN_LABELS = (
    r"(?:signed )?by|per|signed|sign(?: here)?|(?:authori[sz]ed )?signature"
    r"|(?:(?:name|date|seal|stamp)(?:,| and| &| ?/) ?)+signature"
    r"|sign(?:ature)?(?:(?:,| and| with| &| ?/) ?(?:date|(?:official |company )?(?:seal|stamp)))+"
)

# Where a label begins within a line, the colon tells it from a word.
LABEL_WITHIN = re.compile(
    rf"(?<!\S)(?=[A-Z])(?i:{_SIGN_LABELS}|{_OTHER_LABELS}|{_NAME}|^sign(?:atory|er)) ?[:;]"
    r"|(?<!\S)(?:Print(?:ed)?|Full) ?name(?= \W?[A-Z][a-z])"
)
SIGN_LABEL = re.compile(rf"(?i)\(?(?=(?-i:[A-Z])|sign)(?:{_SIGN_LABELS})\)? ?[:.;]?")
SIGN_CAPTION = re.compile(
    r"(?i)\(?(?P<before>(?:[\w’'&.]+ ){0,4}?)signature(?: (?:of|for) (?P<after>[^:]{2,50}))?\)? ?:?"
)
OTHER_LABEL = re.compile(
    rf"(?i)[(\[]?(?:{_OTHER_LABELS})(?:(?: and | ?[/&,] ?)(?:{_OTHER_LABELS}))*(?: of .*)?[)\]]? ?:?"
)
NAME_LABEL = re.compile(
    rf"(?i)\(?(?:\w+ |full|print(?:ed)?)?{_NAME}\)? ?[:;]?|print(?:ed)? ?:?"
    r"|(?:authori[sz]ed agent|represented by):|sign(?:atory|er):?"
)
DATE_CAPTION = re.compile(r"(?i)\(?(?:place(?:,| and| ?/) ?)?date(?: signed| of sign\w+|(?:,| and| ?/) ?place)?\)?")
CONFORMED = re.compile(
    r"(?<![^\W_])(?<!/)(?://? ?[sS] ?//?|\\[sS]\\|s/(?= ?[A-Z])|/s(?= [A-Z])|\(?[Ss]g?d[./]-?\)?(?!\w))"
)
STAMP = re.compile(r"(?i)(?:docu ?signed|(?:digitally|electronically) signed|e-?signed|signed electronically) ?by\b:?")
# Adobe's service prints the signer and the time under the signature.
TIMED_NAME = re.compile(r"(?P<name>[^()]{3,50}) \(\w{3} \d{1,2}, \d{4} \d\d?:\d\d [^()]{2,12}\)")
CLOSING = re.compile(
    r"(?i)(?:(?:very |best |kind |warm )?(?:truly|sincerely|faithfully|respectfully|yours|regards) ?){1,3},?"
)
ACCEPTANCE = re.compile(r"(?i)(?:\w+ ){0,2}(?:accept(?:ed|ance)|agreed|acknowledged|authori[sz]ed)(?: to)?(?: by)? ?:?")
APPROVAL = re.compile(r"(?i)approv(?:ed|al)\b")
VENUE = re.compile(r"(?i)\W*(?:state|commonwealth|county|province) ?of\b")  # as a notary's certificate begins
OFFICE = re.compile(rf"(?i)\b(?:{_OFFICES})\b")
WITNESS = re.compile(
    r"(?i)^\W*(?:attest|witness(?!.{0,3}(?:where|here|there|of\b))|in the presence of|before me)"
    r"|approved ?as ?to|(?:form (?:and|&) )?legal sufficiency|\bnotary\b|\bof witness"
    r"|\b(?:city|town|county) (?:clerk|attorney)"
    r"|^(?:prepared|reviewed|recommended|requested|entered|ordered|printed(?! name)|checked|received|drafted)\b"
)
FOR_PARTY = re.compile(
    r"(?i)(?:(?:signed|executed|accepted|agreed)(?: and \w+)?(?: as an? \w+)?,? (?:by|for)|for|on behalf of)"
    r"(?: and on behalf of)?:?(?: (?:the )?(?=(?-i:[A-Z\[_]))|(?<=behalf of)$)"
)
EXECUTION = re.compile(
    r"(?=[A-Z])(?i:(?:signed|executed)(?:,? sealed)?(?: and delivered)?(?: as an? \w+)?,? (?:by|for|on behalf)"
    r"|for and on behalf|the common seal of)\b"
)
LEGAL_FORM = re.compile(
    r"\b(?:(?i:inc|llc|llp|ltd|limited|corp|corporation|company|gmbh|plc|pty|pvt|foundation|association|trust|society"
    r"|incorporated|department|district|council|school|union|cooperative|authority|college|institute|university|bank|partners|group|holdings)\b|L\.?L\.?[CP]\b|L\.?P\b"
    r"|S\.?A\.?S?\b|[BN]\.?V\b|A[GBS]\W*$|Oy\b|Co\.|e\.V\.)|(?i:\b(?:city|town|county|state|village|board) of\b)"
    r"|[’']s Office"
)
_ROLE = re.compile(rf"(?i)(?:the )?(?:[\w’']+ )?(?:{ROLES})(?: name)?(?:$| ?:)")
_OF_A_BODY = re.compile(rf"(?i)\b(?:company secretary|(?:{_OFFICES}|member) of)\b")
_DESCRIPTION = re.compile(
    r"(?:an?|its|as|acting|and|of|the \w+ of)\b(?!\.)|An? (?:[A-Z]\w+ ){1,3}(?i:corporation|company|limited)|Its\b"
    r"|(?i:[df]/[bk]/a\b|by\b|(?:company |corporate |common )?seal\b)|\(.*\)$"
)
_MISREAD_INITIAL = re.compile(r"(?<=[a-z] [A-Z]),(?= [A-Z][a-z]+$)")
_PERSON = re.compile(r"(?:(?:[^\W\d_][\w’'-]*\.?|de|van|von|der),? ?){2,5}")


def is_label(text: str) -> bool:
    return bool(SIGN_LABEL.fullmatch(text) or OTHER_LABEL.fullmatch(text))


def is_sentence(text: str) -> bool:
    lead = FOR_PARTY.match(text)
    words = text[lead.end() if lead else 0 :].split()
    return len(words) > 16 or (len(words) > 5 and (has_verb(text) or sum(map(str.islower, words)) > 0.65 * len(words)))


def is_office(text: str) -> bool:
    """As "Head of Department" is, and "Head Start, Inc." is not."""
    office = OFFICE.search(text)
    return bool(office and (not LEGAL_FORM.search(text) or _OF_A_BODY.search(text)))


def is_title_of(name: str, text: str) -> bool:
    """Under a person's name, "Owner" or "Partner" is no party."""
    return text in ("Owner", "Partner", "Member", "Principal") and bool(person_in(name))


def is_description(text: str) -> bool:
    """What a party is, under its name."""
    return bool(_DESCRIPTION.match(text))


def names_party(text: str) -> bool:
    """A company or a role, and not an office in one."""
    if is_sentence(text) or is_office(text) or _DESCRIPTION.match(text):
        return False
    return bool(LEGAL_FORM.search(text) or _ROLE.match(text) or FOR_PARTY.match(text))


def person_in(text: str) -> str:
    """The name that it begins with, if any."""
    name, *rest = re.split(r", ?| [-–|(/]|(?<=[a-z]{4})\. ", _MISREAD_INITIAL.sub(".", text.strip("() .,-")))
    name = name.strip()
    if (rest and LEGAL_FORM.match(rest[0])) or _DESCRIPTION.match(name) or ATTACHMENT.fullmatch(name):
        return ""
    is_name = _PERSON.fullmatch(name) and " " in name and name[0].isupper() and name.split()[-1][0].isupper()
    is_other = OFFICE.search(name) or names_party(name) or OTHER_LABEL.fullmatch(name) or SIGN_CAPTION.fullmatch(name)
    return name if is_name and not is_other else ""
