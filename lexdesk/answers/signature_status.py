"""Whether the contract is signed, from its signature blocks."""

from collections.abc import Sequence

from lexdesk.core.answer import MAX_EVIDENCE, Answer, Evidence, Status
from lexdesk.core.document import Document, Style
from lexdesk.core.outline import Outline
from lexdesk.core.signatures import SignatureBlock, Signing

SIGNED, PARTLY_SIGNED, UNSIGNED = "Signed", "Partly signed", "Unsigned"
_ILLEGIBLE_FROM = 0.7  # higher than for a clause, as names and dates are often handwritten


def signature_status(document: Document, outline: Outline) -> Answer:
    blocks = outline.signatures
    if not blocks:
        return Answer(Status.NOT_FOUND)
    signed = [block for block in blocks if block.is_signed]
    blank = [block for block in blocks if not block.is_signed]
    details = {"signed": _listed(signed), "not_signed": _listed(blank), "doubt": _doubt(document, signed, blank)}
    status, score = (Status.POSSIBLE, 0.5) if details["doubt"] else (Status.FOUND, 0.9)
    evidence = [Evidence(one.spans, score, outline.section_at(one.spans[0].start)) for one in (*blank, *signed)]
    value = PARTLY_SIGNED if signed and blank else SIGNED if signed else UNSIGNED
    return Answer(status, (value,), tuple(evidence[:MAX_EVIDENCE]), {key: one for key, one in details.items() if one})


def _doubt(document: Document, signed: Sequence[SignatureBlock], blank: Sequence[SignatureBlock]) -> str:
    if any(block.signing is Signing.TYPED for block in signed):
        return "A name is typed on the line, and may not be meant as a signature"
    styles = [style for one in (*signed, *blank) for span in one.spans for style in document.words_in(span)["style"]]
    if sum(bool(style & Style.DOUBTFUL) for style in styles) > _ILLEGIBLE_FROM * len(styles):
        return "The signature blocks are hard to read"
    if document.unread_pages and (blank or len(signed) < 2):
        return "A signature may be on a page that could not be read"
    if len(signed) > 1 and blank and not any(block.party for block in blank):
        return "The line that is blank names no party, and may be a witness's"
    return ""


def _listed(blocks: Sequence[SignatureBlock]) -> str:
    names = (f"{one.party} ({one.signer})" if one.party and one.signer else one.party or one.signer for one in blocks)
    return ", ".join(filter(None, names))
