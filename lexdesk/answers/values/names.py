"""Finds what could be the name of a company, a public body or a person, and where it ends."""

import re
from collections.abc import Iterator

from lexdesk.answers.values.wording import Range, Wording

# Legal forms, in lower case and without their dots. A name ends at one, unless another follows.
_CLOSING_FORMS = frozenset(
    "inc incorporated corp llc llp lllp lp ltd limited plc sa sas sarl srl spa ag nv bv gmbh kg kgaa pty pte pvt na ab as "
    "asa oy oyj aps kk ltda bhd sdn pllc pc pa ulc se lc mhc co fsb gie s/a a/s slu sl pbc sprl".split()
)
_LEGAL_FORMS = _CLOSING_FORMS | {"corporation", "company"}
_ORDINARY_WORDS = frozenset("as spa se pa pc sa ab na sl co limited".split())  # forms only where they end a name
_LINKS = frozenset("of for the de del da do du des la le van von der y e & + at".split())
_NEVER_IN_A_NAME = frozenset(
    "a an and or by between among amongst is are was this these that with whose which having hereinafter hereafter herein "
    "hereby dated made entered into effective located whereas witnesseth recitals agreement its each collectively together "
    "individually on to from in as shall will may has have dear attn attention re via name title date address signature "
    "signed tel fax email e-mail phone d/b/a dba f/k/a fka a/k/a aka c/o exhibit page now therefore parties party acting "
    "mr mrs ms dr messrs if we you our your organized organised existing residing doing formerly referred means".split()
)
_TOKEN = re.compile(r"\([A-Z][\w. ]{0,20}\)(?= ?,? ?[A-Z])|[^\W_][\w&'’!+@/.\-–]*|[^\w\s]")
_PAIRED = re.compile(
    r"(?i)\b(?:savings and loan|research and dev|bank and trust|oil and gas|gas and electric|power and light|health and human"
    r"|science and tech|life and annuity|and (?:co|company|sons|associates|partners)\b|city and county|parks and rec|water and sewer)"
)
_PUBLIC_BODY = re.compile(
    r"(?i)^(?:the )?(?:city|town|village|county|state|commonwealth|borough|township|board|regents|university|department|government"
    r"|ministry|secretary|port|district)(?: and county)? (?:of|for) |\b(?:county|district|authority|university|college|council|commission|office|department|agency)$"
)


def find_names(wording: Wording, within: Range) -> Iterator[Range]:
    tokens = list(_TOKEN.finditer(wording.text, *within))
    index = 0
    while index < len(tokens):
        if not _can_begin(tokens[index][0]):
            index += 1
            continue
        last = _last_token(wording, tokens, index)
        end = tokens[last].end()
        word = tokens[last][0]
        if word.endswith(".") and not _is_abbreviation(word):
            end -= len(word) - len(word.rstrip("."))
        if word.endswith(".."):
            end = tokens[last].start() + len(word.rstrip(".")) + 1
        yield Range(tokens[index].start(), end)
        index = last + 1


def has_legal_form(name: str) -> bool:
    first, *rest = name.replace(",", " ").split()
    return any(_bare(word) in _LEGAL_FORMS for word in rest[-2:]) or first in ("JSC", "PT", "OOO", "LLC")


def is_public_body(name: str) -> bool:
    return bool(_PUBLIC_BODY.search(name))


def without_legal_form(name: str) -> str:
    """What is left to compare, as "Acme" and "ACME, Inc." may be one party."""
    words = [_bare(word) for word in re.split(r"[ ,]+", name)]
    return re.sub(r"\W+", "", "".join(word for word in words if word not in _LEGAL_FORMS and word != "the"))


def _bare(word: str) -> str:
    return word.lower().replace(".", "")


def _is_abbreviation(word: str) -> bool:
    return (
        "." in word[:-1]
        and len(word) < 9
        or len(word) == 2
        or _bare(word) in ("inc", "corp", "co", "ltd", "jr", "sr", "pty", "pte", "bhd", "ltda", "bros")
    )


def _is_name_word(word: str) -> bool:
    is_styled = word[0].isupper() or (
        word[0].isalnum() and re.search(r"[A-Z]|\.(?:com|net|io|org)\b|^[a-z]\d|^(?:[a-z]\.){3}", word)
    )
    is_initial = len(word) == 2 and word[1] == "."
    return bool(is_styled) and (is_initial or word.lower().rstrip(".") not in _NEVER_IN_A_NAME)


def _can_begin(word: str) -> bool:
    is_ordinal = re.fullmatch(r"(?i)\d+(?:st|nd|rd|th)", word)
    return (
        (_is_name_word(word) or word == "A")
        and not is_ordinal
        and (word.lower() not in _LINKS or word in ("The", "THE", "La", "De"))
    )


def _last_token(wording: Wording, tokens: list[re.Match[str]], first: int) -> int:
    last = first
    while last + 1 < len(tokens) and last - first < 14:
        word, following = tokens[last][0], [token[0] for token in tokens[last + 1 : last + 4]] + ["", ""]
        is_closed = last > first and _bare(word) in _CLOSING_FORMS and _bare(word) not in _ORDINARY_WORDS - {"limited"}
        if step := _legal_form_ahead(following):
            if not (is_closed or _is_joined(wording, tokens[last].end(), tokens[last + 1].start(), word, is_form=True)):
                break
        elif is_closed or (word.endswith(".") and not _is_abbreviation(word) and len(word) > 4):
            break
        elif not _is_joined(wording, tokens[last].end(), tokens[last + 1].start(), word, is_form=False):
            break
        elif not (step := _name_ahead(wording, tokens, first, last, following)):
            break
        last += step
    return last


def _legal_form_ahead(following: list[str]) -> int:
    skip = following[0] in (",", "&")
    word, after = following[skip], following[skip + 1]
    form = _bare(word)
    if form in ("as", "pa", "co", "se", "pc") and (
        after[:1].isdigit() or word.islower() or (form == "as" and after[:1].isalpha() and "." not in word)
    ):
        return 0  # a word, or a state before its ZIP code
    if form == "limited" and after.lower() in ("liability", "partnership") and skip:
        return 0
    if (form in _CLOSING_FORMS and (not word.islower() or form in ("inc", "llc", "ltd", "plc"))) or (
        skip and form in ("jr", "sr", "ii", "iii")
    ):
        return skip + 1
    return 3 if following[0] == "," and _bare(f"{word} {after}") == "national association" else 0


def _name_ahead(wording: Wording, tokens: list[re.Match[str]], first: int, last: int, following: list[str]) -> int:
    """How many tokens carry the name on: a word of it, or a link and a word."""
    word = following[0]
    if word.lower() in _LINKS or word.lower() == "and":
        links = 2 if following[1].lower() in ("the", "la") else 1
        if (
            not following[links]
            or not _is_name_word(following[links])
            or word.lower() in ("at", "the")
            and word.islower()
        ):
            return 0
        if word.lower() == "and" and not _is_one_name(wording, tokens, first, last):
            return 0
        return links + 1
    is_number = re.fullmatch(r"\d{1,4}", word) and (
        _legal_form_ahead(following[1:])
        or (_is_name_word(following[1] or "-") and _legal_form_ahead(following[2:] + [""]))
    )
    return int(
        bool(
            _is_name_word(word)
            or word[0] == "("
            and len(word) > 1
            or is_number
            or (word == "A" and following[1][:1].isupper() and tokens[last][0].istitle())
        )
    )


def _is_one_name(wording: Wording, tokens: list[re.Match[str]], first: int, last: int) -> bool:
    """Is this "and" inside a name? It is if the words on its two sides never stand apart, and do so more than once."""
    left, right = tokens[last], tokens[last + 2]
    pair = wording.lower[left.start() : right.end()]
    if (paired := _PAIRED.search(pair)) and paired.start() <= len(left[0]) + 1:
        return True
    if _bare(left[0]) in _LEGAL_FORMS or right[0].lower() == "the":
        return False
    whole = wording.lower[tokens[first].start() : right.end()]
    together = wording.lower.count(whole)
    return (
        together > 1
        and wording.lower.count(whole[: left.end() - tokens[first].start()] + " ") <= together
        and wording.lower.count(f"between {whole}") < together
    )


def _is_joined(wording: Wording, end: int, start: int, word: str, *, is_form: bool) -> bool:
    """A name runs over the end of a line only in running text, where the line was full."""
    gap = wording.layout[end:start]
    if "\n" not in gap:
        return "\t" not in gap
    if wording.paragraph_at(end - 1).end <= start and not is_form:
        return False
    line = wording.line_at(end - 1)
    return (
        is_form
        or word.lower() in _LINKS
        or (line.end - line.start > 50 and "\t" not in wording.layout[line.start : line.end])
    )
