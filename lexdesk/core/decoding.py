"""A text file's bytes as text."""


def decoded(content: bytes) -> str | None:
    """None where it is not plain text."""
    from bs4.dammit import UnicodeDammit  # late, as it would add a fifth to every start

    # In this order, and never by guessing: a lone "€" in UTF-8 also passes for Windows-1252.
    text = UnicodeDammit(content, user_encodings=["utf-8", "windows-1252"]).unicode_markup if content else ""
    if text is None or "\0" in text.rstrip("\0") or content.startswith((b"%PDF", b"{\\rtf")):
        return None
    return text
