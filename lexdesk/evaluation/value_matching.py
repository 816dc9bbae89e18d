"""When an answer counts as its reference, exactly or nearly."""

import re
import unicodedata
from collections.abc import Iterable
from datetime import date
from difflib import SequenceMatcher

from lexdesk.core.fields import Field, ValueType

_NOT_PART_OF_A_NAME = frozenset(
    {"the", "ag", "bv", "co", "company", "corp", "corporation", "gmbh", "inc", "incorporated", "limited", "llc"}
    | {"llp", "lp", "ltd", "na", "nv", "plc", "pte", "pty", "sa"}
)
_FEDERATIONS = ("australia", "canada", "uk", "united kingdom", "united states", "united states of america", "usa")
_STYLE_OF_A_PLACE = re.compile(r"^(?:.*?(?:commonwealth|province|republic|state) of )?(?:the )?")
_LIKE_NAMES_FROM = 0.9


def letters(text: str) -> str:
    return "".join(_words(text))


def name_words(name: str) -> list[str]:
    return [word for word in _words(name.replace(".", "")) if word not in _NOT_PART_OF_A_NAME]


def comparable(field: Field, values: Iterable[str], exactly: bool) -> list[str]:
    """The distinct values, normalised. Even an exact match ignores case, spacing and punctuation."""
    if field.value_type is ValueType.PLACES:
        keys = [place for value in values for place in _places(value, exactly)]
    elif field.value_type is ValueType.DATE:
        keys = list(values)
    elif field.value_type is ValueType.NAMES and not exactly:
        keys = ["".join(name_words(value)) for value in values]
    elif field.value_type is ValueType.DURATION and not exactly:
        keys = [f"P{int(value[1:-1]) * 12}M" if value.endswith("Y") else value for value in values]
    else:
        keys = [letters(value) for value in values]
    return list(dict.fromkeys(filter(None, keys)))


def is_near(field: Field, wanted: str, given: str) -> bool:
    """Whether two values from `comparable` nearly match."""
    if wanted == given:
        return True
    if field.value_type is ValueType.NAMES:
        # "Fund II" and "Fund III" are different parties, however alike.
        is_same_number = _closing_number(wanted) == _closing_number(given)
        return is_same_number and SequenceMatcher(None, wanted, given).ratio() >= _LIKE_NAMES_FROM
    if field.id == "expiration_date":  # labellers count the last day either way
        try:
            return abs((date.fromisoformat(wanted) - date.fromisoformat(given)).days) == 1
        except ValueError:
            return False
    return False


def passages_agree(wanted: str, given: str) -> bool:
    """CUAD's own rule: they share half of all their distinct words."""
    one, other = _word_set(wanted), _word_set(given)
    return bool(one) and len(one & other) >= len(one | other) / 2


def _words(text: str) -> list[str]:
    return re.findall("[a-z0-9]+", unicodedata.normalize("NFKD", text).encode("ascii", "ignore").decode().lower())


def _word_set(text: str) -> set[str]:
    return set(text.lower().translate(str.maketrans("/", " ", ".,;:")).split())


def _closing_number(name: str) -> str:
    return name[len(name.rstrip("0123456789ivx")) :]


def _places(value: str, exactly: bool) -> list[str]:
    """ "Ontario, Canada" is one place."""
    parts = [" ".join(_words(part)) for part in value.split(",")]
    places = [part for part in parts if part not in _FEDERATIONS] or parts[:1]
    if exactly:
        return places
    plain = (_STYLE_OF_A_PLACE.sub("", place) for place in places)
    return ["england" if place in ("england and wales", "wales") else place for place in plain]
