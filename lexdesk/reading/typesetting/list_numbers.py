"""The number of a list's item, in the formats that Word names."""

from lexdesk.core.numbers import ONE_TO_TWENTY, roman

# By the label of the first item.
FORMATS = {
    "1": "decimal",
    "01": "decimalZero",
    "a": "lowerLetter",
    "A": "upperLetter",
    "i": "lowerRoman",
    "I": "upperRoman",
}
_CARDINALS = [word.capitalize() for word in ONE_TO_TWENTY]
_IRREGULAR_ORDINALS = {
    1: "First",
    2: "Second",
    3: "Third",
    5: "Fifth",
    8: "Eighth",
    9: "Ninth",
    12: "Twelfth",
    20: "Twentieth",
}


def formatted(count: int, style: str | None) -> str:
    match style:
        case "none" | "bullet":
            return ""
        case "decimalZero":
            return f"{count:02}"
        case "lowerLetter" | "upperLetter" if 0 < count < 1000:
            letters = chr(ord("a") + (count - 1) % 26) * ((count - 1) // 26 + 1)
            return letters.upper() if style == "upperLetter" else letters
        case "lowerRoman" | "upperRoman" if 0 < count < 400:
            return roman(count).upper() if style == "upperRoman" else roman(count)
        case "ordinal":
            return f"{count}{'th' if 10 < count % 100 < 14 else {1: 'st', 2: 'nd', 3: 'rd'}.get(count % 10, 'th')}"
        case "cardinalText" if 0 < count <= len(_CARDINALS):
            return _CARDINALS[count - 1]
        case "ordinalText" if 0 < count <= len(_CARDINALS):
            return _IRREGULAR_ORDINALS.get(count, f"{_CARDINALS[count - 1]}th")
    return str(count)
