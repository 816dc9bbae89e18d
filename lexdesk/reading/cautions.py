"""What a reviewer is told about text that was left out, and the mark that stands for blacked-out words."""

from lexdesk.core.document import Caution, CautionKind

REDACTION_MARK = "[redacted]"

REDLINE = Caution(CautionKind.REDLINE, "This is a redline. Struck-out words are left out and insertions are kept.")
REDACTED = Caution(CautionKind.REDACTED, "Some text is blacked out. It is left out of answers, search and exports.")
NOT_ENGLISH = Caution(CautionKind.NOT_ENGLISH, "This contract is not in English, so its answers can't be relied on.")


def unread(what: str, *pages: int) -> Caution:
    """Makes the contract partly read. `what` starts a sentence: "An embedded object". A PageText's needs no pages."""
    return Caution(CautionKind.UNREAD, f"{what} could not be read, so no clause can be ruled out.", pages)
