"""Telling when two spellings name one company."""

import re
import unicodedata
from functools import lru_cache

_LEGAL_FORM = re.compile(
    r"inc|incorporated|corp|corporation|co|company|l+[cp]|pllc|pbc|ltda?|limited|liability|partnership|plc|pty|pte|pvt"
    r"|sa|sas|sarl|srl|spa|ag|nv|bv|gmbh|kg|na|ab|as|oy|aps|kk|sdn|bhd|pc|ulc|se|oyj|asa|dac|cic|p?jsc|cv|and"
)
_ALIAS = re.compile(r"[ ,(]+(?:d/?b/?a|f/?k/?a|a/?k/?a|doing business as|formerly)\b.*|, an? .*")
_UNSPOKEN = re.compile(r"[.'’\u0300-\u036f]|/(?<=\ba/)(?=s\b)")  # stops, apostrophes, accents, the stroke of A/S
_WORD = re.compile(r"[^\W_]+")
_SHORT_FOR = {
    "intl": "international",
    "natl": "national",
    "mfg": "manufacturing",
    "bros": "brothers",
    "svcs": "services",
}
_ALIKE_IN_A_SCAN = str.maketrans("i10", "llo")


@lru_cache(maxsize=50_000)
def company_key(name: str) -> str:
    """The same for "ACME, Inc.", "Acme Incorporated" and "The Acme Company", but not for "Acme Europe, Inc."."""
    words = _words(_ALIAS.sub("", name.casefold()))
    while len(words) > 1 and _LEGAL_FORM.fullmatch(words[-1]):
        words.pop()
    return _solid(words[1:] if len(words) > 1 and words[0] == "the" else words)


def has_legal_form(name: str) -> bool:
    words = _words(name.casefold())
    return len(words) > 1 and words[-1] != "and" and bool(_LEGAL_FORM.fullmatch(words[-1]))


def comparable(text: str) -> str:
    """The text, normalised so that any company that it names can be found in it by its `company_key`."""
    return _solid(_words(text.casefold()))


def _words(text: str) -> list[str]:
    words = _WORD.findall(_UNSPOKEN.sub("", unicodedata.normalize("NFKD", text)).replace("&", " and "))
    return list(map(_SHORT_FOR.get, words, words))


def _solid(words: list[str]) -> str:
    return "".join(words).translate(_ALIKE_IN_A_SCAN).replace("rn", "m")
