"""Gathers examples across screens, teaches the field, and has it learn from verdicts."""

import time
from collections.abc import Callable, Sequence
from functools import partial

from PySide6.QtCore import QObject, Signal
from PySide6.QtWidgets import QWidget

from lexdesk.core.answer import Status
from lexdesk.core.display import count_of
from lexdesk.core.document import Span
from lexdesk.core.errors import LexDeskError
from lexdesk.core.fields import Field, Group
from lexdesk.gui.dialogs.prompts import ask
from lexdesk.gui.snapshot import Snapshot
from lexdesk.gui.status import NoticeStrip
from lexdesk.gui.teaching.dialog import Lesson, LessonDialog
from lexdesk.gui.widgets.picker import Choice, Picker, field_choices
from lexdesk.gui.worker import Worker

_SUGGESTED = 8
_TURN_SECONDS = 1.0  # of asking, before the window is shown the answers and other work has a turn


def _at_once() -> bool:
    return True


class Teacher(QObject):
    taught = Signal(str)  # a new field's id
    kept = Signal(str)  # the same, where it has a question and no examples
    relearnt = Signal(list)  # the contracts whose answers changed
    removed = Signal()

    def __init__(self, snapshot: Snapshot, notice: NoticeStrip, window: QWidget) -> None:
        super().__init__(window)
        self._snapshot, self._library, self._notice, self._window = snapshot, snapshot.library, notice, window
        self._worker = Worker(self)
        self._asker = Worker(self)
        self._postponed: Lesson | None = None
        self._dialog: LessonDialog | None = None

    @property
    def fields(self) -> list[Field]:
        return [field for field in self._snapshot.fields.values() if field.group is Group.TAUGHT]

    def begin(self) -> None:
        self._open(self._postponed or Lesson())

    def keep(self, question: str) -> None:
        self._open(Lesson(question=question, is_asked=True))

    def edit(self, field_id: str) -> None:
        self._open(self._lesson_of(field_id))

    def ask_which_to_edit(self, anchor: QWidget) -> None:
        Picker(anchor, "Which taught field?", field_choices(self.fields), self.edit)

    def take_example(self, contract_id: int, spans: Sequence[Span], anchor: QWidget) -> None:
        """For the lesson that was put off, or else for a field of the person's choice."""

        def add_to(lesson: Lesson) -> None:
            examples = dict.fromkeys((self._text(contract_id, spans), *lesson.examples))
            dialog = self._open(lesson._replace(examples=tuple(examples)))
            self._worker.run(partial(self._similar, contract_id, spans), partial(self._suggest, dialog))

        if self._postponed or not self.fields:
            add_to(self._postponed or Lesson())
        else:
            choices = [Choice("", "A new field"), *field_choices(self.fields)]
            Picker(anchor, "An example of which field?", choices, lambda key: add_to(self._lesson_of(key)))

    def improve(self, then: Callable[[], object] | None = None) -> None:
        """Quick where no verdict on a taught field is new."""

        def done(changed: list[int]) -> None:
            if changed:
                self._snapshot.refresh(changed)
                self.relearnt.emit(changed)
            if then:
                then()
            elif changed:
                self._notice.tell("The taught fields have learnt from your verdicts.")
            self._catch_up()

        if self.fields:
            self._worker.run(partial(self._library.teaching.improve, _at_once), done)

    def _catch_up(self) -> None:
        """Puts the kept questions to the contracts that are still to be asked, a turn at a time."""

        def take_turn() -> list[int]:
            end = time.monotonic() + _TURN_SECONDS
            return self._library.teaching.catch_up(lambda: time.monotonic() > end)

        def done(changed: list[int]) -> None:
            if changed:
                self._snapshot.refresh(changed)
                self.relearnt.emit(changed)
                self._catch_up()

        if not self._asker.is_busy:
            self._asker.run(take_turn, done)

    def _lesson_of(self, field_id: str) -> Lesson:
        if field := self._snapshot.fields.get(field_id):
            teaching = self._library.teaching
            return Lesson(
                field.id, field.label, field.question, teaching.examples(field.id), teaching.is_asked(field.id)
            )
        return Lesson()

    def _text(self, contract_id: int, spans: Sequence[Span]) -> str:
        analysis = self._library.analysis(contract_id)
        return analysis.document.text_of(spans) if analysis else ""

    def _similar(self, contract_id: int, spans: Sequence[Span]) -> list[str]:
        return [self._text(one, hit.spans) for one, hit in self._library.find_similar(contract_id, spans)[:_SUGGESTED]]

    def _suggest(self, dialog: LessonDialog, passages: list[str]) -> None:
        if dialog is self._dialog:
            dialog.suggest(passages)

    def _open(self, lesson: Lesson) -> LessonDialog:
        dialog = self._dialog = LessonDialog(self._window, lesson)
        if self._postponed:
            self._notice.hide()
        dialog.submitted.connect(partial(self._submit, dialog))
        dialog.postponed.connect(self._postpone)
        dialog.removal_requested.connect(partial(self._ask_to_remove, dialog, lesson))
        dialog.finished.connect(self._forget)
        dialog.open()
        return dialog

    def _forget(self) -> None:
        self._dialog = self._postponed = None

    def _postpone(self, lesson: Lesson) -> None:
        self._postponed = lesson
        name = f"“{lesson.name}”" if lesson.name else "a field"
        so_far = count_of(len(lesson.examples), "example")
        words = f"Teaching {name}: {so_far} so far. Select a passage in any contract and press T."
        self._notice.tell(words, {"Finish…": self.begin, "Discard": self._forget}, stays=True)

    def _submit(self, dialog: LessonDialog, lesson: Lesson) -> None:
        self._worker.run(partial(self._learn, lesson), partial(self._report, dialog, lesson))

    def _learn(self, lesson: Lesson) -> tuple[Field, str] | LexDeskError:
        """The field, and how it filled in. A refusal is handed back, to be shown in the dialog."""
        teaching = self._library.teaching
        try:
            if lesson.field_id:
                field = teaching.rename(lesson.field_id, lesson.name, lesson.question, stop=_at_once)
                teaching.set_examples(field.id, lesson.examples)
            else:
                field = teaching.teach(lesson.name, lesson.examples, lesson.question, stop=_at_once)
        except LexDeskError as error:
            return error
        if teaching.is_asked(field.id) and teaching.still_to_ask():
            return field, "kept, and fills in while you work"
        statuses = [cell.status for cell in self._library.column(field.id).values()]
        found, possible = statuses.count(Status.FOUND), statuses.count(Status.POSSIBLE)
        return field, f"found in {found:,} and possible in {possible:,} of {count_of(len(statuses), 'contract')}"

    def _report(self, dialog: LessonDialog, lesson: Lesson, result: tuple[Field, str] | LexDeskError) -> None:
        if isinstance(result, LexDeskError):
            if dialog is self._dialog:
                dialog.refuse(str(result))
            return
        field, outcome = result

        def show() -> None:
            if dialog is self._dialog:
                dialog.finish()
            if lesson.field_id:
                self.relearnt.emit(list(self._snapshot.contracts))
            else:
                (self.taught if lesson.examples else self.kept).emit(field.id)
            self._catch_up()
            self._notice.tell(f"“{field.label}” is {outcome}.")

        self._snapshot.refresh(then=show)

    def _ask_to_remove(self, dialog: LessonDialog, lesson: Lesson) -> None:
        def remove() -> None:
            dialog.finish()
            self.removed.emit()
            self._worker.run(partial(self._library.teaching.remove, lesson.field_id), gone)

        def gone(_: None) -> None:
            self._snapshot.refresh()
            self._notice.tell(f"Removed the field “{lesson.name}”.")

        detail = "Its examples, its answers and all that you verified in it are erased, which can't be undone."
        ask(dialog, f"Remove the field “{lesson.name}”?", detail, "Remove", remove)
