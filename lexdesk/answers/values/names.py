"""Finds what could be the name of a company, a public body or a person, and where it ends."""

import re
from collections.abc import Iterator
from itertools import pairwise

from lexdesk.answers.values.wording import Range, Wording

# Legal forms, in lower case and without their dots. A name ends at one, unless another follows.
_CLOSING_FORM = re.compile(
    r"inc|incorporated|corp|llc|l{1,3}p|ltda?|limited|plc|sas?|sarl|sàrl|sà|rl|srl|sro|spa|ag|nv|bv|gmbh|kg|kgaa|pty|pte"
    r"|pvt|na|ab|asa?|oyj?|aps|kk|bhd|berhad|sdn|pllc|pc|pa|ulc|se|lc|mhc|co|fsb|gie|s/a|a/s|slu?|pbc|sprl"
    r"|aktiengesellschaft"
)
_OPEN_FORMS = ("corporation", "company", "partnership")
_ALSO_A_WORD = re.compile(r"as|spa|se|pa|pc|sa|sà|ab|na|sl|co")  # forms only where they end a name
_LINK = r"of|for|the|de|del|da|do|du|des|la|le|van|von|der|y|e|&|\+|at"
_NEVER_IN_A_NAME = re.compile(
    r"an?|and|or|by|between|among(?:st)?|is|are|was|this|these|that|with|whose|which|having|here(?:in|by|inafter|after)"
    r"|dated?|made|entered|into|effective|located|whereas|witnesseth|recitals|agreement|its|each|collectively|together"
    r"|individually|on|to|from|in|as|shall|will|may|has|have|dear|attn|attention|re|via|name|title|address|signature"
    r"|signed|tel|fax|e-?mail|phone|d[/.]?b[/.]?a|[fa][/.]?k[/.]?a|c/o|exhibit|page|now|therefore|parties|party|acting"
    r"|mrs?|ms|dr|messrs|if|we|your?|our|organi[sz]ed|existing|residing|doing|formerly|referred|means|[mnj]\.d|ph\.d"
    r"|esq|x{3,}"
)
_TOKEN = re.compile(
    r"\([A-Z][\w. ]{0,20}\)(?= ?,? ?[A-Z])|(?:Inc|Ltd|Corp)\.(?=[A-Z])|[^\W_](?:[\w&'!+@/.–-]|\*(?=\w))*|[^\w\s]"
)
_PAIRED = re.compile(
    r"\b(?:savings and loan|research and dev|bank and trust|oil and gas|gas and electric|power and light"
    r"|health and human|science and tech|life and annuity|and (?:co|company|sons|associates|partners)\b"
    r"|city and county|parks and rec|water and sewer)"
)
_PUBLIC_BODY = re.compile(
    r"(?i)^(?:the )?(?:city|town|village|county|state|commonwealth|borough|township|board|regents|university"
    r"|department|government|ministry|secretary|port|district)(?: and county)? (?:of|for) "
    r"|\b(?:county|district|authority|university|college|council|commission|office|department|agency)$"
)
_WORD = r"(?:[A-ZÀ-Þ\d][\w&'.*/+@!-]{0,30}|[a-z][-\d][\w.-]{1,25}|[a-z]{2,25}\.com)"
# A name between the words that introduce a party and those that describe it, as in "and At Home Corp., a Delaware".
_INTRODUCED = re.compile(
    rf"(?:(?P<first>(?i:between|among|amongst):?)|[),;] (?i:and)|\(\d\)|\b(?i:agreement) with),? (?:the )?"
    rf"(?P<name>{_WORD}(?:,? (?:{_WORD}|{_LINK}|and|/)){{0,9}}?)"
    r"(?=,? ?\((?![A-Z][\w. ]{0,20}\) ?,? ?[A-Z])"
    r"|(?i:, an? |,? (?:having|with|located|whose|herein|hereafter|acting)\b))"
)
_SIGNING_LABEL = re.compile(r"(?:approved|accepted|agreed|acknowledged|confirmed|executed) (?:for|and|by|to|as|on|&) ")
_SEVERAL = re.compile(r",? ?\([^()]{0,60}(?:collectively|together|each|jointly|s\")")
_LONGEST_NAME = 14  # tokens
_FULL_LINE = 50  # characters


def find_names(wording: Wording, within: Range) -> list[Range]:
    """Where a sentence shows both ends of a name, that counts for more than how its words look."""
    framed = [
        Range(*match.span("name")) for match in _INTRODUCED.finditer(wording.text, *within) if _is_one(wording, match)
    ]
    others = (
        place
        for place in _by_their_words(wording, within)
        if not any(one.start < place.end and place.start < one.end for one in framed)
    )
    return sorted([*framed, *others])


def has_legal_form(name: str) -> bool:
    first, *rest = name.replace(",", " ").split()
    return any(map(_is_form, rest[-2:])) or first in ("JSC", "PT", "OOO", "LLC")


def is_public_body(name: str) -> bool:
    return bool(_PUBLIC_BODY.search(name))


def _is_one(wording: Wording, match: re.Match[str]) -> bool:
    name = match["name"]
    words = name.replace(",", " ").split()
    lines = wording.layout[wording.line_at(match.start("name")).start : match.end()].split("\n")
    is_broken = any(len(line) < _FULL_LINE for line in lines[:-1]) or "\t" in wording.layout[slice(*match.span("name"))]
    runs_past_its_form = any(
        _is_form(word) and not _is_form(following) and following.lower() not in ("of", "&", "iii", "ii")
        for word, following in pairwise(words[1:])
    )
    ends_badly = words[-1].lower() in ("and", "the", "of", "&") or re.search(r"(?i)\bd/?b/?a\b|\bc/o\b", name)
    if is_broken or runs_past_its_form or ends_badly or re.match(r"(?i)(?:mrs?|ms|dr|party|an?)\b", name):
        return False
    is_firm = has_legal_form(name)
    if not is_firm and (name[0].isdigit() or "," in name or not _is_name_word(words[0])):
        return False
    if re.search(r", (?!\S+(?: \S+)?$)", name) and "&" not in name:
        return False
    if re.search(r"(?i) and ", name):
        if re.search(r"(?i) and (?:the )?company$", name) and len(words) < 4:
            return False
        another_follows = re.search(r"[),;] and\b", wording.lower[match.end() : wording.sentence_at(match.end()).end])
        return bool(another_follows or not match["first"]) and not _SEVERAL.match(wording.lower, match.end())
    return True


def _by_their_words(wording: Wording, within: Range) -> Iterator[Range]:
    tokens = list(_TOKEN.finditer(wording.text, *within))
    index = 0
    while index < len(tokens):
        if not _can_begin(tokens[index][0]) or _SIGNING_LABEL.match(wording.lower, tokens[index].start()):
            index += 1
            continue
        last = _last_token(wording, tokens, index)
        word = tokens[last][0]
        keeps_dot = word.endswith(".") and _is_abbreviation(word.rstrip(".") + ".")
        yield Range(tokens[index].start(), tokens[last].start() + len(word.rstrip(".")) + keeps_dot)
        index = last + 1


def _bare(word: str) -> str:
    return word.lower().replace(".", "")


def _is_form(word: str) -> bool:
    return bool(_CLOSING_FORM.fullmatch(_bare(word))) or _bare(word) in _OPEN_FORMS


def _is_link(word: str) -> bool:
    return bool(re.fullmatch(_LINK, word.lower()))


def _is_abbreviation(word: str) -> bool:
    is_known = _bare(word) in ("inc", "corp", "co", "ltd", "jr", "sr", "pty", "pte", "bhd", "ltda", "bros", "etc")
    return is_known or len(word) == 2 or ("." in word[:-1] and len(word) < 9)


def _is_name_word(word: str) -> bool:
    is_styled = word[:1].isupper() or re.match(r"\w.*(?:[A-Z]|\.(?:com|net|io|org)\b)|[a-z]\d|(?:[a-z]\.){3}", word)
    is_initial = len(word) == 2 and word[1] == "."
    return bool(is_styled) and (is_initial or not _NEVER_IN_A_NAME.fullmatch(word.lower().rstrip(".")))


def _can_begin(word: str) -> bool:
    if not (_is_name_word(word) or word == "A") or re.fullmatch(r"(?i)\d+(?:st|nd|rd|th)", word):
        return False
    return not _is_link(word) or word in ("The", "THE", "La", "De")


def _last_token(wording: Wording, tokens: list[re.Match[str]], first: int) -> int:
    last = first
    while last + 1 < len(tokens) and last - first < _LONGEST_NAME:
        word = tokens[last][0]
        following = [*(token[0] for token in tokens[last + 1 : last + 5]), "", "", "", ""]
        is_closed = last > first and _CLOSING_FORM.fullmatch(_bare(word)) and not _ALSO_A_WORD.fullmatch(_bare(word))
        step = _legal_form_ahead(following)
        if _bare(f"{word} {following[0]}") in ("limited partnership", "limited liability", "limited company"):
            step = 1
        is_joined = _is_joined(wording, tokens[last].end(), tokens[last + 1].start(), word, is_form=step > 0)
        ends_sentence = word.endswith(".") and not _is_abbreviation(word) and len(word) > 4
        if not step and is_joined and not is_closed and not ends_sentence:
            step = _name_ahead(wording, tokens, first, last, following)
        if not step or not (is_joined or is_closed):
            break
        last += step
    return last


def _legal_form_ahead(following: list[str]) -> int:
    skip = following[0] in (",", "&")
    word, after = following[skip], following[skip + 1]
    form = _bare(word)
    is_preposition = form == "as" and after[:1].isalpha() and "." not in word
    if form in ("as", "pa", "co", "se", "pc") and (after[:1].isdigit() or word == form or is_preposition):
        return 0  # a word, or a state before its ZIP code
    if form == "limited" and after.lower() in ("liability", "partnership") and skip:
        return 0
    if _CLOSING_FORM.fullmatch(form) and (word != form or form in ("inc", "llc", "ltd", "plc")) and word != "limited.":
        return skip + 1
    if skip and form in ("jr", "sr", "ii", "iii"):
        return 2
    return 3 if following[0] == "," and _bare(f"{word} {after}") == "national association" else 0


def _name_ahead(wording: Wording, tokens: list[re.Match[str]], first: int, last: int, following: list[str]) -> int:
    """How many tokens carry the name on: a word of it, or a link and a word."""
    word = following[0]
    if _is_link(word) or word.lower() == "and":
        links = 2 if following[1].lower() in ("the", "la") else 1
        if not _is_name_word(following[links]) or word in ("at", "the"):
            return 0
        return links + 1 if word.lower() != "and" or _is_one_name(wording, tokens, first, last) else 0
    if word == "," and following[2] == "&" and last == first:  # Hale, Orr & Pike
        return int(_is_name_word(following[1]) and not _is_form(following[1]))
    is_number = re.fullmatch(r"\d{1,4}", word) and (
        _legal_form_ahead(following[1:]) or (_is_name_word(following[1]) and _legal_form_ahead(following[2:]))
    )
    is_letter = word == "A" and following[1][:1].isupper() and tokens[last][0].istitle()
    return int(bool(_is_name_word(word) or (word[0] == "(" and len(word) > 1) or is_number or is_letter))


def _is_one_name(wording: Wording, tokens: list[re.Match[str]], first: int, last: int) -> bool:
    """Is this "and" inside a name? It is if the words on its two sides never stand apart, and stand so again."""
    left, right = tokens[last], tokens[last + 2]
    paired = _PAIRED.search(wording.lower, left.start(), right.end())
    if paired and paired.start() <= left.end() + 1:
        return True
    if _is_form(left[0]) or right[0].lower() == "the":
        return False
    nearby = wording.lower[max(left.start() - 50_000, 0) : left.start() + 50_000]
    whole = wording.lower[tokens[first].start() : right.end()]
    together = nearby.count(whole)
    alone = nearby.count(wording.lower[tokens[first].start() : left.end()] + " ") - together
    return together > 1 and alone <= 0 and nearby.count(f"between {whole}") < together


def _is_joined(wording: Wording, end: int, start: int, word: str, *, is_form: bool) -> bool:
    """A name runs over the end of a line only in running text, where the line was full."""
    gap = wording.layout[end:start]
    if "\n" not in gap:
        return "\t" not in gap
    if is_form:
        return True
    line = wording.layout[slice(*wording.line_at(end - 1))]
    is_full = len(line) > _FULL_LINE and "\t" not in line
    return wording.paragraph_at(end - 1).end > start and (is_full or _is_link(word))
