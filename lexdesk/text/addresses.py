"""A grammar of postal addresses, for text that keeps its line breaks."""

import re
from collections.abc import Iterator

from lexdesk.core.companies import has_legal_form
from lexdesk.core.document import Span

_MOST_LINES = 6
_LONGEST = 200  # characters

_WORD = r"(?:[A-ZÀ-Þ][\w'.&/-]*|\d+ ?(?i:st|nd|rd|th)\b\.?|de|del|la|of|the)"
_ROAD = (
    r"(?i:street|st|avenue|ave|av|road|rd|boulevard|blvd|drive|dr|lane|ln|way|parkway|pkwy|highway|hwy|place|pl|plaza"
    r"|court|ct|circle|cir|square|sq|terrace|trail|broadway|pike|turnpike|freeway|expressway|loop|row|crescent|close"
    r"|quay|wharf|gardens|park|cent(?:er|re)|route|alley|walk|mall|hill|gate|embankment|parade|crossing|commons"
    r"|towers?|building|bldg|house|estate)\b"
)
_NUMBER = r"(?:(?:No[.-]? ?|#)?\d{1,6}(?:-?[A-Za-z]|[-/\\]\d{1,5}){0,2}|One|Two|Three|Four|Five|Six|Seven|Ten|ONE|TWO)"
_UNIT = (
    r"(?:(?i:suite|ste\.?|unit|room|rm\.?|floor|level|flat|building|bldg\.?|block|tower) #?(?:\d[\w-]*|[A-Z]\d*\b)"
    r"|\d+(?i:st|nd|rd|th)? (?i:floor)|\d+/?F\b)"
)
_TOWN_AND_ZIP = r"[A-Z][A-Za-z .]{1,30},? [A-Z][A-Za-z.]+,? \d{5}"
_FIRST_LINES = (
    rf"{_NUMBER},?\s(?:{_WORD}\s){{0,5}}?{_ROAD}",
    r"(?i:p\.? ?[o0]\.? ?b(?:ox|\.)?|post office box|postfach|postbus|box) ?#?\d+",
    _UNIT,
    r"\d{1,4},? (?i:rue|avenue|boulevard|place|chemin|route|quai|via|calle|jalan)\b",
    r"(?:Via|Viale|Calle|Avenida|Av\.|Rua|Rue|Jalan|Piazza|Estrada|Paseo|Carrera|ul\.) [^\n;()]{2,40}?\d[\w-]*",
    r"(?:[A-ZÀ-Þ][\w-]* )?(?:[A-ZÀ-Þ][\w-]*)?(?i:stra(?:ss|ß)e|str\.|weg|gasse|platz|allee|laan|straat|gracht|gatan"
    r"|vägen|vej|veien|katu|parken) \d[\w-]*",
    rf"(?:{_WORD} ){{1,3}}(?:Road|Street|Avenue|Lane|Building|House|Tower|Industrial (?:Zone|Park|Estate))"
    r"(?=[,\n]| \d)",
    rf"{_NUMBER}(?: {_WORD}){{1,5}}(?=[,;]?\s{_UNIT}|(?:[,\n] ?[^\n;:()]{{0,30}})?[,\n] ?{_TOWN_AND_ZIP})",
    rf"(?<=\n){_NUMBER},?(?: {_WORD}){{1,5}}(?=,[^\n:]{{3,60}}\n|\n[^\n:]{{0,40}}\d{{4}})",
)
_START = re.compile(rf"(?<![\w$.,/-])(?=[A-ZÀ-Þ\d#psu])(?:{'|'.join(_FIRST_LINES)})")
# Addresses in forms that the grammar does not know are told by what leads up to them: a label, or a company's name.
_ANNOUNCED = re.compile(
    r"(?:(?i:(?<!mail )address ?:|(?:offices?|business|located|residing|situated|address|headquarters)(?: located)?"
    r"\s(?:is\s)?(?:at|is|of):?)|(?:Inc|INC|Ltd|LTD|Limited|LIMITED|LLC|Corp|Corporation|GmbH|AG|S\.A|B\.V|plc|PLC)\.?,?(?=\n))"
    r"\s(?=[^\n:]{0,60}\d|[^\n:]{0,60}\n[^\n:]{0,40}\d)(?P<first>[A-ZÀ-Þ\d#][^\s,;()]*)"
)
_NEXT_WORD = re.compile(rf"(?:[ ,]|;(?=\s(?:{_UNIT}|{_TOWN_AND_ZIP})))*(?P<break>\n?)[ ,]*(?P<word>[^\s,;()\"]+)")
_LABEL = re.compile(
    r"(?i)(?:att(?:n|ention)?|fao|tel(?! aviv)|tele(?:phone|fax|copy|copier|x)"
    r"|ph(?:one)?|fax|facsimile|e-?mail|mobile|if|to"
    r"|with|for|by|name|title|date|copy|cc|and|or|contact|address|c/o|website|dear|re|whereas|recitals?|this|either"
    r"|any|all|each|such|notices?|section|article|page|hereinafter|witnesseth)\b(?![-'])|.*(?:@|www\.|_{3}|:)"
    r"|\+|\d{3}[-.]\d{3}[-.]\d{4}|\d{1,2}\.(?:\d{1,2}\.?)*$"
)
_JOINING_WORD = re.compile(
    r"de|del|des|du|la|le|of|the|am|an|der|upon|floor|suite|street|road|avenue|do|da|dr\.|0\.|[-–—&#/]"
)
_ABBREVIATION = re.compile(
    r"(?i)(?:\w\.)+|(?:st|ste|ave|av|rd|blvd|dr|ln|pkwy|hwy|pl|ct|cir|sq|no|fl|bldg|ft|mt|rm|str|apt|so|co|jr|dist"
    r"|\d+(?:st|nd|rd|th))\."
)
_POSTCODE = re.compile(
    r"(?:(?<!(?i:box) )(?<!(?i:suite) )(?<=[A-Za-z., \n])\d{5}(?:-\d{4})?"
    r"|\b[A-Z]{1,2}\d[A-Z\d]? ?\d[A-Z]{2}|\b[A-Z]\d[A-Z][ -]?\d[A-Z]\d)\.?$"
)
_STATE_AND_ZIP = re.compile(r"[A-Z]{2},?\s\d{5}")
_TOWN = re.compile(r" (?!Att|Tel|Fa[xc]|Phone|Email)[A-ZÀ-Þ][a-zà-ÿ]{2,}\b(?!:)")
_COUNTRY = re.compile(
    r"[ ,\n]+(?:U\.S\.A\.|USA\b|U\.K\.|UK\b|(?i:united states(?: of america)?|united kingdom|england|scotland|canada"
    r"|israel|france|germany))"
)


def find_addresses(text: str) -> Iterator[Span]:
    position = 0
    announced = [Span(*one.span("first")) for one in _ANNOUNCED.finditer(text) if _opens_address(text, one)]
    for start in sorted([*(Span(*one.span()) for one in _START.finditer(text)), *announced], key=_longest_first):
        if start.start < position:
            continue
        address = text[start.start : _end(text, start)]
        has_town = re.search(r"[^\W\d]{3}|\d{5}", address[start.end - start.start :])
        is_whole = re.search(r"\d.*[,\n]|[,\n].*\d" if start in announced else r"\d|^One|^Two|[,\n].+[,\n]", address)
        if has_town and is_whole:
            position = start.start + len(address)
            yield Span(start.start, position)


def one_line(address: str) -> str:
    return re.sub(r"[ ,]*\n[ ,]*", ", ", address)


def _longest_first(start: Span) -> tuple[int, int]:
    return start.start, -start.end


def _opens_address(text: str, announcement: re.Match[str]) -> bool:
    """Whether a line after a company's name begins an address, and is not a department or a person."""
    line = text[announcement.start("first") :].partition("\n")[0]
    is_after_name = not re.search(r"(?i)(?:at|is|of|:)\s\S+$", announcement[0])
    return not _LABEL.match(line.split()[0]) and not (is_after_name and not re.search(r"\d", line))


def _end(text: str, start: Span) -> int:
    """Where an address ends: at a postcode, or before a label, a name or prose."""
    end, lines = start.end + text.startswith(".", start.end), 1
    while (piece := _NEXT_WORD.match(text, end)) and piece.end() - start.start < _LONGEST:
        word = piece["word"]
        lines += bool(piece["break"])
        if lines > _MOST_LINES or not _belongs(text, piece):
            break
        end = piece.end()
        if _POSTCODE.search(text, max(end - 12, start.end), end) and not _is_before_town(text, piece):
            country = _COUNTRY.match(text, end)
            return country.end() if country else end - word.endswith(".")
        if word.endswith(".") and not _ABBREVIATION.fullmatch(word):
            return end - 1
    return start.start + len(re.sub(r"(?: (?:of|the|an|[-–—&/]))+$", "", text[start.start : end]))


def _belongs(text: str, piece: re.Match[str]) -> bool:
    word = piece["word"]
    if _JOINING_WORD.fullmatch(word) and piece[0] == f" {word}":
        return True
    if _STATE_AND_ZIP.match(text, piece.start("word")):  # Oregon's OR is no conjunction
        return True
    if _LABEL.match(word) or not (word[0].isupper() or word[0].isdigit() or word[0] == "#"):
        return False
    line = text[piece.start("word") : piece.start("word") + 90].partition("\n")[0]
    last_word = line.partition("(")[0].strip(" ,").rpartition(" ")[2]
    is_name = not re.search(r"\d|, [A-Z]{2}$", line) and has_legal_form(f"{word} {last_word}")
    return not (piece["break"] and (is_name or re.match(r"[^,\d]{0,30}:|\d\d?\) |The [A-Z]\w+ [a-z]", line)))


def _is_before_town(text: str, code: re.Match[str]) -> bool:
    """In much of Europe the code comes first: "80331 Munich"."""
    return bool((code["break"] or code[0].startswith(",")) and _TOWN.match(text, code.end()))
