"""Whether the contract is signed, from its signature blocks."""

import re
from collections.abc import Sequence

from lexdesk.core.answer import MAX_EVIDENCE, Answer, Evidence, Status
from lexdesk.core.document import Document, Style, narrow
from lexdesk.core.outline import Outline, SectionKind
from lexdesk.core.signatures import SignatureBlock, Signing

SIGNED, PARTLY_SIGNED, UNSIGNED = "Signed", "Partly signed", "Unsigned"
_COMPLETED = re.compile(r"(?i)status:? (?:completed|signed)\b|(?:agreement|document)(?: has been| was)? completed\b")
_ILLEGIBLE_FROM = 0.7  # higher than for a clause, as names and dates are often handwritten


def signature_status(document: Document, outline: Outline) -> Answer:
    blocks = outline.signatures
    completion = _completion(document, outline)
    if not blocks:
        return Answer(Status.FOUND, (SIGNED,), (completion,)) if completion else Answer(Status.NOT_FOUND)
    signed = [block for block in blocks if block.is_signed]
    blank = [block for block in blocks if not block.is_signed]
    doubt = "Its audit page says that all have signed" if completion and blank else ""
    doubt = doubt or ("" if completion else _doubt(document, signed, blank))
    details = {"signed": _listed(signed), "not_signed": _listed(blank), "doubt": doubt}
    status, score = (Status.POSSIBLE, 0.5) if doubt else (Status.FOUND, 0.9)
    evidence = [Evidence(one.spans, score, outline.section_at(one.spans[0].start)) for one in (*blank, *signed)]
    value = PARTLY_SIGNED if signed and blank else SIGNED if signed else UNSIGNED
    return Answer(status, (value,), tuple(evidence[:MAX_EVIDENCE]), {key: one for key, one in details.items() if one})


def _completion(document: Document, outline: Outline) -> Evidence | None:
    """An e-signature service's word that everyone has signed."""
    for index, section in enumerate(outline.sections):
        if section.kind is SectionKind.AUDIT and (said := _COMPLETED.search(document.text_of(section.spans))):
            return Evidence(narrow(section.spans, *said.span()), 0.9, index)
    return None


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
    return ", ".join(filter(None, map(_named, blocks)))


def _named(block: SignatureBlock) -> str:
    is_for_another = block.party and block.signer and block.party.casefold() != block.signer.casefold()
    return f"{block.party} ({block.signer})" if is_for_another else block.party or block.signer
