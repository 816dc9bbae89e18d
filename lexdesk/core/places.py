"""The names of jurisdictions, however a contract puts them."""

import re
from collections.abc import Iterator
from difflib import get_close_matches
from functools import cache
from pathlib import Path
from typing import NamedTuple

import msgspec
import pycountry

ENGLAND = "England and Wales"
UNITED_STATES = "United States"
_FEDERATIONS = {"US": UNITED_STATES, "CA": "Canada", "AU": "Australia"}
_OTHER_NAMES = {
    ENGLAND: "England|Wales|England and Wales|England & Wales|English",
    UNITED_STATES: "United States of America|USA|U.S.A|U.S|US",
    "United Kingdom": "UK|U.K|Great Britain|British",
    "Scotland": "Scottish|Scots",
    "Northern Ireland": "Northern Irish",
    "China": "PRC|P.R.C|People's Republic of China|Peoples Republic of China|Chinese",
    "Taiwan": "R.O.C|ROC|Republic of China|Taiwanese",
    "South Korea": "Korea|Korean",
    "District of Columbia": "Washington, D.C|Washington D.C|Washington, DC|Washington DC",
    "Dubai International Financial Centre": "DIFC",
    "Abu Dhabi Global Market": "ADGM",
    "United Arab Emirates": "UAE|U.A.E",
    "British Virgin Islands": "BVI",
    "Netherlands": "Dutch|Holland",
    "Czechia": "Czech Republic|Czech",
    "Russia": "Russian Federation|Russian",
    "Türkiye": "Turkey|Turkish",
    "Quebec": "Québec",
    "Macao": "Macau",
    "South Australia": "South Australian",
    "Western Australia": "Western Australian|West Australian",
    "South Africa": "South African",
    "Saudi Arabia": "Saudi|KSA",
    "Sri Lanka": "Sri Lankan",
    "New York": "NY|N.Y",
    "Dubai": "Emirate of Dubai",
    "Abu Dhabi": "Emirate of Abu Dhabi",
}
_ADJECTIVES = (
    "German:Germany French:France Swiss:Switzerland Italian:Italy Spanish:Spain Swedish:Sweden Danish:Denmark "
    "Norwegian:Norway Finnish:Finland Irish:Ireland Belgian:Belgium Austrian:Austria Polish:Poland Greek:Greece "
    "Portuguese:Portugal Israeli:Israel Japanese:Japan Indian:India Brazilian:Brazil Mexican:Mexico Canadian:Canada "
    "Australian:Australia Singaporean:Singapore Malaysian:Malaysia Thai:Thailand Hungarian:Hungary Romanian:Romania "
    "Estonian:Estonia Ukrainian:Ukraine Philippine:Philippines Indonesian:Indonesia Nigerian:Nigeria Kenyan:Kenya "
    "Jamaican:Jamaica Ghanaian:Ghana Egyptian:Egypt Chilean:Chile Argentine:Argentina Argentinian:Argentina "
    "Colombian:Colombia Peruvian:Peru Vietnamese:Vietnam Pakistani:Pakistan Cypriot:Cyprus Maltese:Malta "
    "Icelandic:Iceland Latvian:Latvia Lithuanian:Lithuania Slovak:Slovakia Slovenian:Slovenia Croatian:Croatia "
    "Serbian:Serbia Bulgarian:Bulgaria Qatari:Qatar Ugandan:Uganda Tanzanian:Tanzania Luxembourgish:Luxembourg "
    "Victorian:Victoria Californian:California Texan:Texas"
)
_WORD = re.compile(r"[^\W\d_]+(?:(?:\.|'(?![sS]\b))[^\W\d_]+)*|&")
_STATE_OF = re.compile(r"(?i)\b(?:state|commonwealth|province) of $")
_AROUND_A_NAME = frozenset({
    *("the", "of", "and", "&", "law", "laws", "internal", "substantive", "federal", "state", "commonwealth"),
    *("province", "territory", "republic", "kingdom", "grand", "duchy", "emirate", "sar"),
})  # fmt: skip
_LONGEST_NAME = 5  # words
_ALIKE_FROM = 0.85


class Place(NamedTuple):
    start: int
    end: int
    name: str


def find_places(text: str) -> Iterator[Place]:
    """The longest name wins, so that West Virginia is not Virginia."""
    words = list(_WORD.finditer(text))
    index = 0
    while index < len(words):
        length = 1
        is_a_state = bool(_STATE_OF.search(text, max(words[index].start() - 20, 0), words[index].start()))
        if words[index][0][0].isupper() or is_a_state:
            for count in range(min(_LONGEST_NAME, len(words) - index), 0, -1):
                if name := _names().get(tuple(word[0].lower() for word in words[index : index + count])):
                    yield Place(words[index].start(), words[index + count - 1].end(), name)
                    length = count
                    break
            else:
                misspelt = get_close_matches(words[index][0].title(), _states(), 1, _ALIKE_FROM) if is_a_state else []
                yield from (Place(*words[index].span(), name) for name in misspelt)
        index += length


def plain_names(typed: str) -> list[str]:
    """Such as "New York" for "the laws of the State of New York, USA". Words that say more stay as they are."""
    text = " ".join(word[0].upper() + word[1:] for word in typed.split())
    places = list(find_places(text))
    edges = [0, *(edge for place in places for edge in place[:2]), len(text)]
    rest = " ".join(text[start:end] for start, end in zip(edges[::2], edges[1::2], strict=True))
    if not places or not _AROUND_A_NAME.issuperset(_WORD.findall(rest.lower())):
        return [typed]
    names = list(dict.fromkeys(place.name for place in places))
    return [name for name in names if name not in map(federation_of, names)]


def place_named(words: str) -> str | None:
    """The plain name, if the words are all one known place."""
    return None if re.search(r"\d", words) else _names().get(tuple(_WORD.findall(words.lower())))


def nearest_place(words: str) -> str | None:
    return next(iter(get_close_matches(words.title(), set(_names().values()), 1, _ALIKE_FROM)), None)


def federation_of(name: str) -> str | None:
    return "United Kingdom" if name in (ENGLAND, "Scotland", "Northern Ireland") else _states().get(name)


@cache
def _states() -> dict[str, str]:
    # From its file, as pycountry takes a tenth of a second to index the states of every country.
    listed = msgspec.json.decode(Path(pycountry.subdivisions.filename).read_bytes())["3166-2"]
    return {state["name"]: nation for state in listed if (nation := _FEDERATIONS.get(state["code"][:2]))}


@cache
def _names() -> dict[tuple[str, ...], str]:
    countries = [getattr(country, "common_name", country.name) for country in pycountry.countries]
    names = {name: name for name in (*countries, *_states(), *_OTHER_NAMES)}
    names |= {other: name for name, others in _OTHER_NAMES.items() for other in others.split("|")}
    names |= {pair.partition(":")[0]: pair.partition(":")[2] for pair in _ADJECTIVES.split()}
    return {tuple(_WORD.findall(spelling.lower())): name for spelling, name in names.items()}
