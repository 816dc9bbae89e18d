"""What the models say of a sentence and of its words. docs/labelling.md defines each label."""

from enum import StrEnum

from lexdesk.core.fields import FIELDS, ValueType


class Role(StrEnum):
    """What some words are to the contract."""

    TITLE = "TITLE"
    PARTY = "PARTY"
    ALIAS = "ALIAS"
    DATED = "DATED"
    SIGNED = "SIGNED"
    START = "START"
    END = "END"
    TERM = "TERM"
    ONSIGN = "ONSIGN"
    ONDATE = "ONDATE"
    ONNAMED = "ONNAMED"
    ONEVENT = "ONEVENT"
    RENEW = "RENEW"
    NOTICE = "NOTICE"
    WINDOW = "WINDOW"
    OPTNOTICE = "OPTNOTICE"
    EXIT = "EXIT"
    PAY = "PAY"
    LAW = "LAW"
    YEARLY = "YEARLY"
    HALFYEARLY = "HALFYEARLY"
    QUARTERLY = "QUARTERLY"
    MONTHLY = "MONTHLY"
    WEEKLY = "WEEKLY"
    QUANTITY = "QUANTITY"
    TOTAL = "TOTAL"
    CAP = "CAP"
    LEAVER = "LEAVER"
    ASSIGNOR = "ASSIGNOR"
    FREE = "FREE"
    CONTROLLED = "CONTROLLED"
    INDEMNIFIER = "INDEMNIFIER"
    BOUND = "BOUND"
    PROTECTED = "PROTECTED"


class Clause(StrEnum):
    """What a sentence may say, besides being the clause of a yes-or-no field."""

    START = "effective_date"
    TERM = "expiration_date"
    NO_FIXED_END = "no_fixed_end"
    RENEWAL = "renewal_term"
    RENEWAL_OPTION = "renewal_option"
    RENEWAL_BY_AGREEMENT = "renewal_by_agreement"
    RENEWAL_NOTICE = "notice_period_to_terminate_renewal"
    LAW = "governing_law"
    ASSIGNMENT_ON_NOTICE = "assignment_on_notice"
    FREE_ASSIGNMENT = "free_assignment"
    ASSIGNMENT_EXCEPTION = "assignment_exception"
    CONTROL_CONSENT = "control_consent"
    CONTROL_NOTICE = "control_notice"
    CONTROL_TERMINATION = "control_termination"
    NOTICES = "notice_address"
    PURPOSE = "purpose"
    PER_UNIT = "per_unit"


AUTO_RENEWAL = "auto_renewal"
TIMES_A_YEAR = {Role.YEARLY: 1, Role.HALFYEARLY: 2, Role.QUARTERLY: 4, Role.MONTHLY: 12, Role.WEEKLY: 52}
FLAGS = tuple(field.id for field in FIELDS if field.value_type is ValueType.FLAG)
CLAUSES = tuple(sorted({*FLAGS, *map(str, Clause)}))
ROLES = tuple(map(str, Role))
LABELS = (*CLAUSES, *ROLES)  # the order of the models' outputs
COLUMNS = {label: column for column, label in enumerate(LABELS)}

# A sentence with one of these labels is a clause of that kind.
IMPLIED: dict[str, str] = {
    **dict.fromkeys((Role.START, Role.ONSIGN, Role.ONDATE), Clause.START),
    **dict.fromkeys((Role.END, Role.TERM, Clause.NO_FIXED_END), Clause.TERM),
    **dict.fromkeys((Role.RENEW, AUTO_RENEWAL, Clause.RENEWAL_OPTION), Clause.RENEWAL),
    **dict.fromkeys((Role.NOTICE, Role.WINDOW), Clause.RENEWAL_NOTICE),
    **dict.fromkeys((Role.EXIT, Role.LEAVER), "termination_for_convenience"),
    **dict.fromkeys((Role.ASSIGNOR, Clause.ASSIGNMENT_ON_NOTICE), "anti_assignment"),
    **dict.fromkeys(
        (Role.CONTROLLED, Clause.CONTROL_CONSENT, Clause.CONTROL_NOTICE, Clause.CONTROL_TERMINATION),
        "change_of_control",
    ),
    **dict.fromkeys((Role.CAP, Role.PROTECTED), "cap_on_liability"),
    Role.LAW: Clause.LAW,
    Role.BOUND: "exclusivity",
    Role.INDEMNIFIER: "indemnity",
}
