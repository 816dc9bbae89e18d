"""The numbers and letters that open clauses, and which may follow which."""

import re
from functools import lru_cache
from typing import NamedTuple

from lexdesk.core.numbers import ONE_TO_TWENTY, roman

_SPELLED = "|".join(ONE_TO_TWENTY)
NUMERALS = {value: roman(value) for value in range(1, 70)}
ROMAN = {numeral: value for value, numeral in NUMERALS.items()}
DIVISIONS = ("part", "chapter", "article", "section")  # from the largest
_ORDINALS = ROMAN | {word: value for value, word in enumerate(ONE_TO_TWENTY, 1)}
_PATH = r"\d{1,3}(?:\.\d{1,3}){0,5}"
_ITEM = r"\d{1,3}|[a-zA-Z]{1,3}|[ivxl]{4,7}|[IVXL]{4,7}"
_DOUBLED_CAPITAL = re.compile(r"^(?:Cc|Oo|Ss|Vv|Ww|Xx|Zz)(?=\.)")  # OCR gives both cases where they look alike
_LAST_PART = re.compile(r"\w+(?=\W*$)")
_OPENING = re.compile(
    rf"""(?P<word>(?i:article|section|clause|part|chapter)\ |§\ ?|Sec\.\ ?)
           (?P<named>{_PATH}|(?i:[ivxl]{{1,7}}|{_SPELLED})|[A-H])(?:[.:]|\b)(?![,(\d])
      | \(\ ?(?P<bracketed>{_ITEM})\ ?\)\.?(?![,;])
      | (?P<outer>\d{{1,2}})\.(?P<inner>[A-Za-z])\.?(?=\ )
      | (?P<spaced>\d{{1,2}}(?:\.\ \d{{1,2}}){{1,5}})\.(?=\ |$)
      | (?P<prefix>[A-Z](?:\.|(?=\d+\.\d)))?(?P<path>{_PATH})
           (?:\ ?\.(?![\d.])|\)|:(?=\ )|,(?=\ [A-Z])|(?=[\ (“"]|[A-Z][A-Za-z]{{2}}|$))
      | (?P<lettered>{_ITEM})(?:\)|\.(?=\ |$|[A-Z][a-z]{{2}}))
      | (?P<bullet>[•●▪■◦○·∙‣➢➤►♦◆□☐☒\ue000-\uf8ff]|[-–—*o](?=\ [^-–—*]))""",
    re.VERBOSE,
)


class Count(NamedTuple):
    """One way to read a number. `series` is how its list begins: "(a)", "I.", "1.1", "article"."""

    series: str
    path: tuple[int, ...]

    @property
    def is_first(self) -> bool:
        return self.path[-1] <= 1

    @property
    def is_bullet(self) -> bool:
        return self.series.startswith("•")

    @property
    def is_list_item(self) -> bool:
        """Whether it numbers an item in a list, and not a section in its own right."""
        return self.series not in (*DIVISIONS, "1.", "I.") and not self.series.startswith("1.1")

    def step_from(self, earlier: "Count") -> int | None:
        """1 if this comes next after `earlier`, more if numbers were skipped, None if it can't be in that list."""
        if self.series != earlier.series:
            return None
        if self.is_bullet:
            return 1
        if self.path[:-1] == earlier.path[:-1]:
            return self.path[-1] - earlier.path[-1] if self.path >= earlier.path else None
        return 1 if self.is_first and self.path > earlier.path else None

    def extends(self, outer: "Count") -> bool:
        """True of 8.2 under "8.", "Section 8" or "Article VIII"."""
        bracketed = outer.series.endswith(")") and outer.series != "1)"
        return len(self.path) > len(outer.path) and self.path[: len(outer.path)] == outer.path and not bracketed


class Number(NamedTuple):
    """The opening of a line, up to character `end`. "(i)" has two counts: a letter and a numeral."""

    printed: str
    end: int
    counts: tuple[Count, ...]
    is_bare: bool = False  # figures with no stop, or with a comma that OCR made of one: as likely a quantity or a day


def opening_number(text: str) -> Number | None:
    match = _OPENING.match(text)
    return _number(match[0]) if match else None


def printed_as(model: str, count: Count) -> str:
    """`count` in the manner of `model`, which is another number of its list: "5.02" for "5.01", "(iv)" for "(ii)"."""
    value = count.path[-1]

    def last_part(match: re.Match[str]) -> str:
        if match[0].isdigit():
            return str(value).zfill(len(match[0]))
        letters = chr(ord("a") + (value - 1) % 26) * ((value + 25) // 26)
        written = NUMERALS.get(value, letters) if "i" in count.series.lower() else letters
        return written.upper() if match[0].isupper() else written

    return _LAST_PART.sub(last_part, model)


@lru_cache(maxsize=4096)
def _number(opening: str) -> Number | None:
    printed = _DOUBLED_CAPITAL.sub(lambda doubled: doubled[0][0], opening)
    match = _OPENING.match(printed + " X")
    if not match:
        return None
    if match["bullet"]:
        return Number("", len(opening), (Count("•" + opening, (1,)),))
    if match["word"]:
        counts = _named(match["word"].strip().lower(), match["named"])
    elif match["outer"]:
        counts = (Count("1.1", (int(match["outer"]), _place_in_alphabet(match["inner"]))),)
    elif digits := match["spaced"] or match["path"]:
        counts = _decimal(match["prefix"], digits, closed=opening.endswith(")"))
    elif match["bracketed"]:
        counts = _item(match["bracketed"], "({})")
    else:
        counts = _item(match["lettered"], "{}" + opening[-1])
    is_bare = opening.isdigit() or opening.endswith(",")
    return Number(printed.rstrip(".:, "), len(opening), counts, is_bare) if counts else None


def _place_in_alphabet(letter: str) -> int:
    return ord(letter.upper()) - ord("A") + 1


def _named(word: str, value: str) -> tuple[Count, ...]:
    series = word if word in DIVISIONS else "section"
    if "." in value:
        return _decimal(None, value, closed=False)
    ordinal = int(value) if value.isdigit() else _ORDINALS.get(value.lower(), _place_in_alphabet(value[0]))
    return (Count(series, (ordinal,)),)


def _decimal(prefix: str | None, digits: str, closed: bool) -> tuple[Count, ...]:
    path = [int(part) for part in digits.split(".")]
    if len(path) == 2 and path[1] == 0:  # "3.0" heads 3.1
        path.pop()
    if prefix:
        path.insert(0, _place_in_alphabet(prefix[0]))
    series = ".".join("1" * len(path)) if len(path) > 1 else "1)" if closed else "1."
    return (Count(series, tuple(path)),)


def _item(value: str, frame: str) -> tuple[Count, ...]:
    if value.isdigit():
        return (Count(frame.format("1"), (int(value),)),)
    letter, numeral = ("A", "I") if value.isupper() else ("a", "i")
    counts = []
    if len(set(value)) == 1:  # "(aa)" follows "(z)"
        counts.append(Count(frame.format(letter), (_place_in_alphabet(value[0]) + 26 * (len(value) - 1),)))
    if value.lower() in ROMAN:
        counts.append(Count(frame.format(numeral), (ROMAN[value.lower()],)))
    return tuple(counts)
