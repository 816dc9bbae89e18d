"""A small text file's bytes as text."""

from charset_normalizer import from_bytes


def decoded(content: bytes) -> str | None:
    """None where it is not plain text."""
    readings = from_bytes(content, cp_isolation=["utf_8", "utf_16", "cp1252"], threshold=1)
    best = min(readings, key=lambda one: one.encoding != "utf_8", default=None)  # or a short file's € reads â‚¬
    if best is None or "\0" in str(best) or content.startswith((b"%PDF", b"{\\rtf")):
        return None
    return str(best).removeprefix("\ufeff")
