"""The ways in which law firms and word processors set a contract."""

from dataclasses import dataclass
from random import Random

from lexdesk.sections.numbering import NUMERALS

# One template for each depth. {n} is the item's number, {a} its letter, {i} its numeral and {p} its dotted path.
_SCHEMES = (
    ("ARTICLE {I}", "{p}", "({a})", "({i})"),
    ("ARTICLE {n}", "Section {p}", "({a})", "({i})"),
    ("Section {n}.", "({a})", "({i})", "({A})"),
    ("{n}.", "{p}", "({a})", "({i})"),
    ("{n}", "{p}", "{p}", "({a})"),
    ("{n}.", "{p}.", "{p}.", "{a})"),
    ("{n}.", "{a}.", "{i}.", "•"),
    ("{n}.", "({a})", "({i})", "-"),
    ("{I}.", "{A}.", "{n}.", "{a})"),
    ("{n})", "{a})", "•", "-"),
    ("", "", "({a})", "•"),
)
_HEADERS = (
    "{title}",
    "{company}\t\tConfidential",
    "\t\tExecution Version",
    "\t\tContract No. {code}",
    "DocuSign Envelope ID: 4F{code}-9C1D-77AB",
    "\t{company}\n\t{title}",
    "{company}\nMarch 3, 2021\nPage {page}",
    "\t\tPage {page} of {pages}",
    "\t\t{page}",
    "Certain information marked [***] has been left out of this exhibit because it is not material\n"
    "and would be harmful to the company if it were made public.",
)
_FOOTERS = (
    "\t{page}",
    "\t- {page} -",
    "\t\t{page}",
    "\tPage {page} of {pages}",
    "{title}\t\tPage {page}",
    "{company} Confidential\t{page}\tRev. 04/2019",
    "\t{page}\n{code}v3",
    "{code}.docx\t\t{page}/{pages}",
    "\t{company}, 40 Harbour Road, Leeds LS1 4AB\n\tTel. 0113 496 0000 | www.example.com",
    "Initials: ______ ______\t\t{page}",
    "* Confidential treatment has been requested for the omitted portions.\n\t{page}",
    "{title} (version 2.1)",
)
_LETTERHEADS = (
    "\t17 Mill Lane, Dayton, Ohio 45402 • Tel: 937.555.0142 • Fax: 937.555.0143\n\twww.example.com",
    "\t{company} | Registered in England No. {code}\n\tRegistered office: 40 Harbour Road, Leeds LS1 4AB",
    "{title} (Version 1.0)\n© 2021 {company}",
)


@dataclass(frozen=True, slots=True)
class HouseStyle:
    """Distances are in ems, save the margin, which is in points."""

    family: tuple[str, str, str]  # regular, bold and italic
    size: float
    leading: float
    paragraph_gap: float
    item_gap: float
    margin: float
    columns: int
    justified: bool
    hanging: bool
    first_line_indent: float
    step: float  # the indent of each depth
    scheme: tuple[str, ...]
    run_in_from: int  # the first depth whose headings share a line with their text
    emphasis: str  # "bold", "italic", "underline" or ""
    capitals: bool
    centred: bool
    heading_colour: tuple[float, float, float]
    header: str
    footer: str
    furniture_scale: float
    plain_first_page: bool
    letterhead: str  # a footer of the first page alone
    reflowed: bool  # printed from a filing, so that the original's page breaks fall anywhere on the sheet

    def number(self, path: tuple[int, ...]) -> str:
        letter, numeral = chr(ord("a") + path[-1] - 1), NUMERALS[path[-1]]
        dotted = ".".join(map(str, path))
        template = self.scheme[len(path) - 1]
        return template.format(n=path[-1], a=letter, A=letter.upper(), i=numeral, I=numeral.upper(), p=dotted)


def house_style(random: Random) -> HouseStyle:
    columns, gap = random.choice((1,) * 9 + (2,)), random.choice((0, 0, 0.4, 0.6, 0.8, 1.1, 1.2, 1.2))
    scheme, reflowed = random.choice(_SCHEMES), columns == 1 and random.random() < 0.25
    return HouseStyle(
        family=random.choice([("tiro", "tibo", "tiit"), ("helv", "hebo", "heit")] * 3 + [("cour", "cobo", "coit")]),
        size=random.choice((8, 9) if columns == 2 or reflowed else (9, 10, 11, 11, 12)),
        leading=random.choice((1.15, 1.15, 1.2, 1.25, 1.35, 1.5, 2)),
        paragraph_gap=gap,
        item_gap=random.choice((gap, gap, 0)),
        margin=random.choice((45, 54, 72, 72, 90)),
        columns=columns,
        justified=random.random() < 0.5,
        hanging=random.random() < 0.55,
        first_line_indent=random.choice((0, 0, 3) if gap else (0, 2, 3)),
        step=random.choice((0, 1.5, 2, 3)) / columns,
        scheme=scheme,
        run_in_from=random.choice((1, 2, 2, 2, 3)) + scheme[0].startswith("ARTICLE") * random.choice((0, 1)),
        emphasis=random.choice(("bold", "bold", "bold", "underline", "italic", "")),
        capitals=random.random() < 0.6,
        centred=random.random() < (0.8 if scheme[0].startswith("ARTICLE") else 0.15),
        heading_colour=random.choice([(0, 0, 0)] * 5 + [(0.1, 0.25, 0.5)]),
        header=random.choice(_HEADERS) if random.random() < 0.5 else "",
        footer=random.choice(_FOOTERS) if random.random() < 0.9 else "",
        furniture_scale=random.choice((0.7, 0.8, 0.9, 1, 1)),
        plain_first_page=random.random() < 0.25,
        reflowed=reflowed,
        letterhead=random.choice(_LETTERHEADS) if random.random() < 0.2 else "",
    )
