"""The words of signature blocks."""

import re

from lexdesk.sections.text_shape import has_verb

_ROLES = (
    "customer|client|supplier|provider|vendor|seller|buyer|purchaser|contractor|consultant|company|licens(?:or|ee)"
    "|landlord|tenant|less(?:or|ee)|leaseholder|employe[re]|executive|agency|agent|principal|distributor|reseller"
    "|partner|party(?: [a-c12])?|recipient|discloser|franchis(?:or|ee)|borrower|lender|guarantor|member|owner|sponsor"
    "|subscriber|manufacturer|publisher|grant(?:or|ee)|affiliate|city|county|university|participant|organi[sz]ation"
)
_OFFICES = (
    "president|director|ceo|cfo|coo|cto|officer|manager|mayor|secretary|treasurer|chair(?:man|woman|person)?|founder"
    "|counsel|attorney|clerk|sheriff|head|chief|vp|administrator|trustee|signatory|representative|registrar|dean"
)
_OTHER_LABELS = (
    r"(?:(?:print(?:ed)?|typed?|full|your|signatory|signer)(?: or \w+)? )?name(?: \(print\w*\))?|print(?:ed)?|title|its"
    r"|position|capacity|designation|role|dated?(?: signed| of sign\w+)?|place|address|e-?mail|(?:tele)?phone|fax"
    r"|initials?|authori[sz]ed agent"
)
_SIGN_LABELS = r"(?:signed )?by|per|signed|sign(?: here)?|(?:authori[sz]ed )?signature"

# Where a label begins within a line, the colon tells it from a word.
LABEL_WITHIN = re.compile(rf"(?<!\S)(?=[A-Z])(?i:{_SIGN_LABELS}|{_OTHER_LABELS}) ?:")
SIGN_LABEL = re.compile(rf"(?i)\(?(?=(?-i:[A-Z])|sign)(?:{_SIGN_LABELS})\)? ?[:.;]?")
SIGN_CAPTION = re.compile(
    r"(?i)\(?(?P<before>(?:[\w’'&.]+ ){0,4}?)signature(?: (?:of|for) (?P<after>[^:]{2,50}))?\)? ?:?"
)
OTHER_LABEL = re.compile(
    rf"(?i)[(\[]?(?:{_OTHER_LABELS})(?:(?: and | ?[/&,] ?)(?:{_OTHER_LABELS}))*(?: of .*)?[)\]]? ?:?"
)
NAME_LABEL = re.compile(r"(?i)(?:\w+ )?name(?: \(print\w*\))? ?:?|print(?:ed)? ?:?|authori[sz]ed agent:")
CONFORMED = re.compile(r"(?<![^\W_])(?<!/)(?://? ?[sS] ?//?|s/(?= ?[A-Z])|\(?[Ss]g?d[./]-?\)?(?!\w))")
STAMP = re.compile(r"(?i)(?:docu ?signed|(?:digitally|electronically) signed|e-?signed|signed electronically) ?by\b:?")
# Adobe's service prints the signer and the time under the signature.
TIMED_NAME = re.compile(r"(?P<name>[^()]{3,50}) \(\w{3} \d{1,2}, \d{4} \d\d?:\d\d [^()]{2,12}\)")
CLOSING = re.compile(r"(?i)(?:(?:very )?(?:truly|sincerely|faithfully|respectfully|yours) ?){1,3},?")
OFFICE = re.compile(rf"(?i)\b(?:{_OFFICES})\b")
WITNESS = re.compile(
    r"(?i)^\W*(?:attest|witness(?!.{0,3}(?:where|here|there|of\b))|in the presence of|before me)"
    r"|approved ?as ?to|(?:form (?:and|&) )?legal sufficiency|\bnotary\b|\bof witness"
    r"|\b(?:city|town|county) (?:clerk|attorney)"
    r"|^(?:prepared|reviewed|recommended|requested|entered|ordered|printed|checked|received|drafted)\b"
)
FOR_PARTY = re.compile(
    r"(?i)(?:(?:signed|executed|accepted|agreed)(?: and \w+)?(?: as an? \w+)?,? (?:by|for)|for|on behalf of)"
    r"(?: and on behalf of)?:?(?: (?:the )?(?=(?-i:[A-Z\[_]))|(?<=behalf of)$)"
)
EXECUTION = re.compile(r"(?=[A-Z])(?i:(?:signed|executed)(?: as an? \w+)? (?:by|for|on behalf)|for and on behalf)\b")
LEGAL_FORM = re.compile(
    r"\b(?:(?i:inc|llc|llp|ltd|limited|corp|corporation|company|gmbh|plc|pty|pvt|foundation|association|trust|society"
    r"|department|district|authority|college|institute|university|bank|partners|group|holdings)\b|L\.?L\.?[CP]\b|L\.?P\b"
    r"|S\.?A\.?S?\b|[BN]\.?V\b|A[GBS]\W*$|Oy\b|Co\.)|(?i:\b(?:city|town|county|state|village|board) of\b)"
)
_ROLE = re.compile(rf"(?i)(?:the )?(?:[\w’']+ )?(?:{_ROLES})(?: name)?(?:$| ?:)")
_PERSON = re.compile(r"(?:(?:[^\W\d_][\w’'-]*\.?|de|van|von|der),? ?){2,5}")


def is_label(text: str) -> bool:
    return bool(SIGN_LABEL.fullmatch(text) or OTHER_LABEL.fullmatch(text))


def is_sentence(text: str) -> bool:
    lead = FOR_PARTY.match(text)
    words = text[lead.end() if lead else 0 :].split()
    return len(words) > 16 or (len(words) > 5 and (has_verb(text) or sum(map(str.islower, words)) > 0.65 * len(words)))


def names_party(text: str) -> bool:
    """A company or a role, and not an office in one."""
    if is_sentence(text) or (OFFICE.search(text) and not LEGAL_FORM.search(text)):
        return False
    return bool(LEGAL_FORM.search(text) or _ROLE.match(text) or FOR_PARTY.match(text))


def person_in(text: str) -> str:
    """The name that it begins with, if any."""
    name = re.split(r",| [-–|(]|(?<=[a-z]{4})\. ", text)[0].strip()
    is_name = _PERSON.fullmatch(name) and " " in name and name[0].isupper() and name.split()[-1][0].isupper()
    is_other = OFFICE.search(name) or names_party(name) or OTHER_LABEL.fullmatch(name) or SIGN_CAPTION.fullmatch(name)
    return name if is_name and not is_other else ""
