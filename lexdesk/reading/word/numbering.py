"""Word's automatic numbers. The file holds only the rules, and cross-references rely on what they produce."""

import re
from typing import NamedTuple

from docx.oxml.ns import nsdecls
from docx.oxml.parser import parse_xml

from lexdesk.reading.typesetting.list_numbers import FORMATS, formatted
from lexdesk.reading.word.field_codes import field_name
from lexdesk.reading.word.markup import Element, Properties, Styles, child, number, value, w

_LEVELS = 9
_LEGAL = " ".join("1." * depth for depth in range(1, _LEVELS + 1))
_OUTLINE = "I. A. 1. a) (1) (a) (i) (a) (i)"
# The lists that number fields count in, by the first label of each level.
_BUILT_IN_LISTS = {
    "NUMBERDEFAULT": "1) a) i) (1) (a) (i) 1. a. i.",
    "OUTLINEDEFAULT": _OUTLINE,
    "LEGALDEFAULT": _LEGAL,
    "AUTONUM": " ".join(["1."] * _LEVELS),
    "AUTONUMLGL": _LEGAL,
    "AUTONUMOUT": _OUTLINE,
}


class Level(NamedTuple):
    list_id: str
    depth: int
    rules: Element


class Numbering:
    """Counts as the document is read, so `next_label` is called once for each numbered paragraph, in order."""

    def __init__(self, root: Element | None, styles: Styles) -> None:
        self._styles = styles
        self._lists = {} if root is None else {item.get(w("numId")): item for item in root.findall(w("num"))}
        definitions = [] if root is None else root.findall(w("abstractNum"))
        self._definitions = {item.get(w("abstractNumId")): item for item in definitions}
        self._by_list_style = {value(item, "styleLink"): item for item in definitions}
        self._counts: dict[Element, dict[int, int]] = {}  # lists that share a definition count together
        self._restarted: set[tuple[str, int]] = set()
        self._last_list = "NUMBERDEFAULT"

    def level_of(self, direct: Element | None, style_id: str | None) -> Level | None:
        properties = Properties([direct, *self._styles.layers(style_id, "pPr")])
        list_id = properties.get("numPr", "numId")
        if list_id is None or self._definition(list_id) is None:
            return None
        lineage = self._styles.lineage(style_id)
        linked = (d for name in lineage for d in range(_LEVELS) if value(self._rules(list_id, d), "pStyle") == name)
        given = properties.get("numPr", "ilvl")
        depth = next(linked, 0) if given is None else int(number(given))
        rules = self._rules(list_id, depth)
        return None if rules is None else Level(list_id, depth, rules)

    def field_label(self, instruction: str, usual_depth: int) -> tuple[str, int]:
        """The next number for a LISTNUM or AUTONUM field, and its depth."""
        kind, last_list = field_name(instruction), self._last_list
        switches = {name.lower(): int(count) for name, count in re.findall(r'\\([lsLS])\s*"?(\d{1,5})', instruction)}
        name = re.split(r"\\", instruction.strip()[len(kind) :])[0].strip(' "').upper() if kind == "LISTNUM" else kind
        list_id = self._list_named(name or last_list) or last_list
        depth = min(max(switches.get("l", usual_depth + 1) - 1, 0), _LEVELS - 1)
        rules = self._rules(list_id, depth) if list_id in self._lists else None
        if rules is None:
            return "", depth
        if "s" in switches:
            self._counts.setdefault(self._definition(list_id), {})[depth] = switches["s"] - 1
        label = self.next_label(Level(list_id, depth, rules))
        self._last_list = list_id if kind == "LISTNUM" else last_list
        return label, depth

    def _list_named(self, name: str) -> str | None:
        if name in _BUILT_IN_LISTS and name not in self._lists:
            self._lists[name] = parse_xml(f'<w:num {nsdecls("w")}><w:abstractNumId w:val="{name}"/></w:num>')
            self._definitions[name] = _built_in_list(_BUILT_IN_LISTS[name])
        if name in self._lists:
            return name
        return next((key for key in self._lists if (value(self._definition(key), "name") or "").upper() == name), None)

    def next_label(self, level: Level) -> str:
        list_id, depth, rules = level
        counts = self._counts.setdefault(self._definition(list_id), {})
        for upper in range(depth + 1):
            if self._start_override(list_id, upper) is not None and (list_id, upper) not in self._restarted:
                self._restarted.add((list_id, upper))
                if upper == depth:
                    counts.pop(upper, None)
            if upper < depth:
                counts.setdefault(upper, self._start(list_id, upper))
        counts[depth] = counts[depth] + 1 if depth in counts else self._start(list_id, depth)
        for lower in [lower for lower in counts if lower > depth]:
            if depth < number(value(self._rules(list_id, lower), "lvlRestart"), lower):
                del counts[lower]
        if value(rules, "numFmt") == "bullet":
            return "•"
        self._last_list = list_id
        legal = Properties([rules]).is_on("isLgl")

        def shown(found: re.Match[str]) -> str:
            part = int(found[1]) - 1
            style = value(self._rules(list_id, part), "numFmt")
            return formatted(counts.get(part, 1), "decimal" if legal and style != "decimalZero" else style)

        return re.sub(r"%([1-9])", shown, value(rules, "lvlText") or "")

    def _definition(self, list_id: str) -> Element | None:
        definition = self._definitions.get(value(self._lists.get(list_id), "abstractNumId"))
        link = value(definition, "numStyleLink")
        return self._by_list_style.get(link, definition) if link else definition

    def _override(self, list_id: str, depth: int) -> Element | None:
        return self._lists[list_id].find(f"{w('lvlOverride')}[@{w('ilvl')}='{depth}']")

    def _rules(self, list_id: str, depth: int) -> Element | None:
        own, definition = child(self._override(list_id, depth), "lvl"), self._definition(list_id)
        return own if own is not None or definition is None else definition.find(f"{w('lvl')}[@{w('ilvl')}='{depth}']")

    def _start_override(self, list_id: str, depth: int) -> str | None:
        return value(self._override(list_id, depth), "startOverride")

    def _start(self, list_id: str, depth: int) -> int:
        return int(number(self._start_override(list_id, depth) or value(self._rules(list_id, depth), "start")))


def _built_in_list(labels: str) -> Element:
    levels = ""
    for depth, label in enumerate(labels.split()):
        marks = re.findall(r"\w", label)
        pattern = re.sub(r"\w", "%{}", label).format(*range(depth + 2 - len(marks), depth + 2))
        rules = f'<w:start w:val="1"/><w:numFmt w:val="{FORMATS[marks[-1]]}"/><w:lvlText w:val="{pattern}"/>'
        levels += f'<w:lvl w:ilvl="{depth}">{rules}</w:lvl>'
    return parse_xml(f"<w:abstractNum {nsdecls('w')}>{levels}</w:abstractNum>")
