"""Recognises invoices, letters and other non-contracts. It needs a clear sign, and no wording that binds parties."""

import re

from lexdesk.core.document import Caution, CautionKind, Document

_BINDING = re.compile(
    r"(?i)\b(?:agrees?d? (?:as follows|that|to (?:be bound|the (?:above|following|terms)))|hereby agrees?|it is agreed"
    r"|(?:agreed|acknowledged) and accepted|accepted and agreed|in witness whereof|by signing|countersign"
    r"|sign(?:ing)? and return|we (?:agree|accept|confirm our agreement)|is (?:hereby )?amended"
    r"|this (?:\w+ ){0,4}(?:agreement|contract|amendment|order form|deed|lease)"
    r" (?:\([^)]*\) )?is (?:made|entered|between))"
)
_DUTY = re.compile(r"(?i)\b(?:shall|must|agrees?|undertakes?)\b")
_MOST_DUTIES = 8  # a notice may quote a clause, and an invoice has its small print
_OPENING_LINES = 14
# For each kind: a line near the top that names it, and wording that bears this out.
_SIGNS = {
    "an invoice": (
        r"(?:\S+ ){0,5}?(?:invoice|credit (?:note|memo)|receipt|statement of account|remittance advice)"
        r"(?: ?(?:no|number|#|:|\w*\d).*)?",
        r"(?:amount|balance|total|payment) (?:due|paid|payable)|subtotal|bill(?:ed)? to|remit|\btotal\b",
    ),
    "a CV": (
        r".{0,40}\b(?:curriculum vitae|r[eé]sum[eé]|cv)"
        r"|(?:(?:work|professional|relevant) )?experience|education|employment history",
        r"(?ms)^education\b.*^.{0,15}(?:experience|employment)\b|^.{0,15}(?:experience|employment)\b.*^education\b",
    ),
    "a letter of notice": (
        r"(?:re: |subject: )?(?:\w+ ){0,3}notice(?: (?:of|to) .{3,80})?|(?:dear|to whom) .*|(?:re|subject): .*",
        r"hereby (?:\w+ )?(?:gives?|provides?|notif|terminat|exercises?|elects?)"
        r"|(?:serves?|constitutes?|accept) .{0,40}notice"
        r"|(?:writ(?:e|ing)|is) to (?:notify|inform|give|advise)"
        r"|(?:give|giving) (?:you )?(?:\S+ ){0,4}notice|notice is hereby",
    ),
    "a letter": (r"(?:dear|to whom) .*", r"(?:please find|we) (?:enclose|attach)|enclosed (?:is|are|please)"),
    "a certificate of insurance": (r".{0,20}certificate of (?:\w+ )?insurance.{0,30}", r"insurer|policy n"),
    "a tax form": (r".{0,20}\bw-(?:9|8ben(?:-e)?)\b.*", r"taxpayer identification|beneficial owner"),
    "a record of delivery or signing": (
        r"(?:proof|certificate) of (?:delivery|completion)|delivery note|audit trail",
        r".",
    ),
    "the record of a meeting": (r".{0,50}\b(?:minutes|agenda)(?: of .{0,60})?", r"present|attend|call(?:ed)? to order"),
    "an email": (r"subject: .*", r"\Afrom: "),
}


def not_a_contract(document: Document) -> tuple[Caution, ...]:
    text = document.text
    if len(text) > 40_000 or document.unread_pages or len(_DUTY.findall(text)) > _MOST_DUTIES:
        return ()
    running = text.replace("\n", " ")
    if _BINDING.search(running):
        return ()
    top = text.split("\n", _OPENING_LINES)[:_OPENING_LINES]
    for kind, (heading, wording) in _SIGNS.items():
        is_named = any(re.fullmatch(heading, line.strip(" :"), re.IGNORECASE) for line in top)
        if is_named and any(re.search(wording, form, re.IGNORECASE) for form in (running, text)):
            message = f"This looks like {kind}, not a contract. It is left out of deadlines and counts."
            return (Caution(CautionKind.NOT_A_CONTRACT, message),)
    return ()
