"""The Python API, and all that the window and the command line call. docs/api.md describes it."""

from lexdesk.core.analysis import Analysis, Outcome, ReadStatus
from lexdesk.core.answer import Answer, Evidence, Status
from lexdesk.core.document import (
    Box,
    Caution,
    CautionKind,
    Document,
    Line,
    Mark,
    MarkKind,
    Page,
    PageImage,
    PageSource,
    Span,
    TableCell,
)
from lexdesk.core.durations import Duration
from lexdesk.core.errors import (
    DateOrderError,
    ExportError,
    LexDeskError,
    LibraryError,
    LockedError,
    MissingPathError,
    UnreadableError,
)
from lexdesk.core.facts import (
    Anchor,
    DayOfYear,
    Fact,
    Notice,
    Parties,
    Party,
    RenewalKind,
    RenewalTerm,
    Right,
    Start,
    Sum,
    Term,
)
from lexdesk.core.fields import Field, Group, ValueType
from lexdesk.core.options import OcrDriver, ReadOptions
from lexdesk.core.outline import Outline, Section, SectionKind
from lexdesk.core.records import Alert, AlertKind, Cell, Change, Contract, FileState, Hit, Verdict
from lexdesk.core.signatures import SignatureBlock, Signing
from lexdesk.core.source import PageRange, Source
from lexdesk.core.views import View
from lexdesk.derivation.missing_dates import MissingDate
from lexdesk.derivation.standing import Certainty, Decision, DecisionKind, Due, Renewal, Standing, Step
from lexdesk.jobs.control import ImportControl, Progress
from lexdesk.jobs.originals import PageRenderer
from lexdesk.jobs.watching import Look, News, Watched
from lexdesk.library.base import restore
from lexdesk.library.browsing import Browsing
from lexdesk.library.exporting import Exporting, redline
from lexdesk.library.importing import Importing, OnProgress, extract
from lexdesk.library.together import Together, unpack
from lexdesk.library.verifying import Verifying
from lexdesk.playbook import (
    BriefLine,
    CitedClause,
    Finding,
    Playbook,
    PlaybookError,
    Playbooks,
    Result,
    Rule,
    Severity,
    Triage,
)
from lexdesk.portfolio.companies import Companies
from lexdesk.portfolio.comparison import Comparison, Edit, Piece
from lexdesk.portfolio.families import Families, Family, FamilyMember
from lexdesk.portfolio.overview import Bar, Chart
from lexdesk.portfolio.renewals import Renewals
from lexdesk.portfolio.versions import Versions
from lexdesk.portfolio.wordings import Wording
from lexdesk.questions import CitedPassage, Questions, Reply, Response
from lexdesk.register import Columns
from lexdesk.register.sheet_import import Imported, Problem
from lexdesk.search.searcher import SearchResult
from lexdesk.sharing.merging import Merged
from lexdesk.sharing.packing import Packed
from lexdesk.store.saved_views import Views
from lexdesk.teaching import Teaching

# With every type that a call takes, gives or raises.
__all__ = [
    "Alert", "AlertKind", "Analysis", "Anchor", "Answer", "Bar", "Box", "BriefLine", "Caution", "CautionKind", "Cell",
    "Certainty", "Change", "Chart", "CitedClause", "CitedPassage", "Columns", "Companies", "Comparison", "Contract",
    "DateOrderError", "DayOfYear", "Decision", "DecisionKind", "Document", "Due", "Duration", "Edit", "Evidence",
    "ExportError", "Fact", "Families", "Family", "FamilyMember", "Field", "FileState", "Finding", "Group", "Hit",
    "ImportControl", "Imported", "LexDeskError", "Library", "LibraryError", "Line", "LockedError", "Look", "Mark",
    "MarkKind", "Merged", "MissingDate", "MissingPathError", "News", "Notice", "OcrDriver", "OnProgress", "Outcome",
    "Outline", "Packed", "Page", "PageImage", "PageRange", "PageRenderer", "PageSource", "Parties", "Party", "Piece",
    "Playbook", "PlaybookError", "Playbooks", "Problem", "Progress", "Questions", "ReadOptions", "ReadStatus",
    "Renewal", "RenewalKind", "RenewalTerm", "Renewals", "Reply", "Response", "Result", "Right", "Rule", "SearchResult",
    "Section", "SectionKind", "Severity", "SignatureBlock", "Signing", "Source", "Span", "Standing", "Start", "Status",
    "Step", "Sum", "TableCell", "Teaching", "Term", "Triage", "UnreadableError", "ValueType", "Verdict", "Versions",
    "View", "Views", "Watched", "Wording", "extract", "redline", "restore", "unpack",
]  # fmt: skip


class Library(Importing, Browsing, Verifying, Together, Exporting):
    """One library file, opened or created. Safe to call from several threads. Failures are LexDeskErrors."""
