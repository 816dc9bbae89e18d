"""A grammar of postal addresses, for text that keeps its line breaks."""

import re
from collections.abc import Iterator

from lexdesk.answers.values.names import has_legal_form
from lexdesk.answers.values.wording import Range

_WORD = r"(?:[A-ZÀ-Þ][\w'.&/-]*|\d+(?:st|nd|rd|th|ST|ND|RD|TH)\b\.?|de|del|la|of|the)"
_ROAD = (
    r"(?i:street|st|avenue|ave|av|road|rd|boulevard|blvd|drive|dr|lane|ln|way|parkway|pkwy|highway|hwy|place|pl|plaza|court|ct|circle|cir"
    r"|square|sq|terrace|trail|broadway|pike|turnpike|freeway|expressway|loop|row|crescent|close|quay|wharf|gardens|park|cent(?:er|re)"
    r"|route|alley|walk|mall|hill|gate|embankment|parade|crossing|commons|towers?|building|bldg|house|estate)"
)
_NUMBER = (
    r"(?:(?:No\.? ?|#)?\d{1,6}(?:-?[A-Za-z]|[-/]\d{1,5}){0,2}|One|Two|Three|Four|Five|Six|Seven|Eight|Nine|Ten|ONE|TWO)"
)
_UNIT = r"(?:(?i:suite|ste\.?|unit|room|rm\.?|floor|level|flat|building|bldg\.?|block|tower) #?(?:\d[\w-]*|[A-Z]\d*\b)|\d+(?:st|nd|rd|th)? (?i:floor)|\d+/?F\b)"
_POSTCODE = (
    r"(?:(?<=[A-Za-z.,][ \n])|(?<=[A-Z]{2}))\d{5}(?:[- ]\d{4})?\b(?![ ,]*[A-Z][a-z]+ (?:St|Ave|Road|Blvd))"
    r"|\b[A-Z]{1,2}\d[A-Z\d]? ?\d[A-Z]{2}\b|\b[A-Z]\d[A-Z][ -]?\d[A-Z]\d\b"
)
_START = re.compile(
    rf"(?<![\w$.,/-])(?:{_NUMBER},?\s(?:{_WORD}\s){{0,5}}?{_ROAD}\b(?<![a-z]{{2}} [a-z]{{2}})"
    r"|(?i:p\.? ?o\.? ?box|post office box|postfach|postbus|box) #?\d+"
    rf"|{_UNIT}|\d{{1,4}},? (?i:rue|avenue|boulevard|place|chemin|route|quai|via|calle|jalan) "
    r"|(?:Via|Viale|Calle|Avenida|Av\.|Rua|Rue|Jalan|Piazza|Paseo|Carrera) [^\n;()]{2,40}?\d"
    r"|(?:[A-ZÀ-Þ][\w-]* )?[A-ZÀ-Þ][\w-]*(?i:stra(?:ss|ß)e|str\.|weg|gasse|platz|allee|laan|straat|gracht|gatan|vägen|vej|veien|katu) \d"
    rf"|(?:{_WORD} ){{1,3}}(?:Road|Street|Avenue|Lane)(?=[,\n]| \d)"
    rf"|{_NUMBER} (?:{_WORD} ?){{1,4}}(?=(?:[,\n] ?[^\n;:()]{{0,30}})?[,\n] ?[A-Z][A-Za-z .]+,? [A-Z][A-Za-z.]+,? \d{{5}}))"
)
_PIECE = re.compile(r"[ ,]*(?P<break>\n?)[ ,]*(?P<word>[^\s,;()\"]+)")
_LABEL = re.compile(
    r"(?i)(?:att(?:n|ention)?|fao|tel(?:ephone|efax|ecopy|ecopier|ex)?|ph(?:one)?|fax|facsimile|e-?mail|mobile|if|to|with|for|by|name|title|date"
    r"|copy|cc|and|or|contact|address|c/o|website|dear|re|whereas|recitals?|this|the|either|any|all|each|such|notices?|in|section|article|page)\b(?![-'])|[tfep][:.] ?$|.*(?:@|www\.|_{3})"
)
_JOINING_WORD = re.compile(r"de|del|des|du|la|le|of|the|am|an|der|upon|floor|suite|street|road|avenue|[-–&#/]")
_ABBREVIATION = re.compile(
    r"(?i)(?:\w\.)+|(?:st|ste|ave|av|rd|blvd|dr|ln|pkwy|hwy|pl|ct|cir|sq|no|fl|bldg|ft|mt|rm|str|apt|so|dist|\d+\w\w)\."
)
_ENDS_IN_POSTCODE = re.compile(rf"(?:{_POSTCODE})\.?$")
_COUNTRY = re.compile(
    r"[ ,\n]+(?:U\.?S\.?A\b\.?|U\.?K\b\.?|(?i:united states(?: of america)?|united kingdom|england|scotland|canada|israel|france|germany))"
)
_PHONE_OR_CLAUSE = re.compile(r"\+.*|\d{3}[-.]\d{3}[-.]\d{4}\.?|\d{1,2}\.(?:\d{1,2}\.?)*|\w{1,2}\)")
_MOST_LINES = 6
_LONGEST = 200  # characters


def find_addresses(text: str) -> Iterator[Range]:
    position = 0
    while start := _START.search(text, position):
        end = _end(text, start)
        position = max(end, start.end())
        rest = text[start.end() : end]
        if re.search(r"[^\W\d]{3}", rest) and re.search(r"\d|^One|^Two|,.*,|\n.*[,\n]", text[start.start() : end]):
            yield Range(start.start(), end)


def one_line(address: str) -> str:
    return re.sub(r"[ ,]*\n[ ,]*", ", ", address)


def _end(text: str, start: re.Match[str]) -> int:
    end, lines = start.end() + text.startswith(".", start.end()), 1
    while (piece := _PIECE.match(text, end)) and piece.end() - start.start() < _LONGEST:
        word = piece["word"]
        line = text[piece.start("word") : piece.start("word") + 90].partition("\n")[0]
        lines += bool(piece["break"])
        is_joining = _JOINING_WORD.fullmatch(word) and not piece["break"] and not piece[0].startswith(",")
        if not is_joining and (
            _LABEL.match(word)
            or _PHONE_OR_CLAUSE.fullmatch(word)
            or ":" in word
            or not (word[0].isupper() or word[0].isdigit() or word[0] == "#")
        ):
            break
        if piece["break"] and (
            lines > _MOST_LINES or has_legal_form(line.split("(")[0].strip(" ,")) or re.match(r"[^,\d]{0,30}:", line)
        ):
            break
        end = piece.end()
        if end - start.end() > 8 and _ENDS_IN_POSTCODE.search(text, end - 12, end) and not _is_before_town(text, piece):
            country = _COUNTRY.match(text, end)
            return country.end() if country else end - word.endswith(".")
        if word.endswith(".") and not _ABBREVIATION.fullmatch(word):
            return end - 1
    return start.start() + len(re.sub(r"(?: (?:of|the|[-–&/]))+$", "", text[start.start() : end]))


def _is_before_town(text: str, code: re.Match[str]) -> bool:
    """In much of Europe the code comes first: "80331 Munich"."""
    return (
        bool(code["break"] or code[0].startswith(","))
        and bool(re.match(r" [A-ZÀ-Þ][a-zà-ÿ]{2,}\b(?!:)", text[code.end() : code.end() + 30]))
        and not _LABEL.match(text, code.end() + 1)
    )
