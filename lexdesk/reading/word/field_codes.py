"""Fields show the result that Word stored. These store none, or one that would be wrong on the pages made here."""

import re

from lexdesk.reading.typesetting.blocks import PAGE_COUNT, PAGE_NUMBER
from lexdesk.reading.word.markup import Element, Properties, child, local_name, number, value

NUMBER_FIELDS = ("LISTNUM", "AUTONUM", "AUTONUMLGL", "AUTONUMOUT")
_PAGE_FIELDS = {"PAGE": PAGE_NUMBER, "NUMPAGES": PAGE_COUNT}
_FRACTION = re.compile(r"\\f\s*\(([^,;()]*)[,;]([^()]*)\)", re.IGNORECASE)


def field_name(instruction: str) -> str:
    return "".join(instruction.upper().split()[:1])


def computed_text(instruction: str, *, in_furniture: bool) -> str:
    """Empty for a field whose stored result stands."""
    match name := field_name(instruction):
        case "PAGE" | "NUMPAGES" if in_furniture:
            return _PAGE_FIELDS[name]
        case "EQ":
            return _FRACTION.sub(r" \1/\2", instruction.strip()[2:].strip())
        case "MACROBUTTON":
            return " ".join(instruction.split()[2:])
    return ""


def form_choice(form: Element | None) -> str:
    if (box := child(form, "checkBox")) is not None:
        state = "checked" if child(box, "checked") is not None else "default"
        return "☒" if Properties([box]).is_on(state) else "☐"
    menu = child(form, "ddList")
    entries = [] if menu is None else [value(entry) or "" for entry in menu if local_name(entry) == "listEntry"]
    return "".join(entries[int(number(value(menu, "result"))) :][:1])
