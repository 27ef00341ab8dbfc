"""Undo and redo, over whole subjects."""

from bot.analysis.subject import Subject

_MOST_KEPT = 200


class UndoStack:
    def __init__(self) -> None:
        self.past: list[Subject] = []  # the one in view is the last
        self.undone: list[Subject] = []
        self._kind: str | None = None

    @property
    def current(self) -> Subject | None:
        return self.past[-1] if self.past else None

    def add(self, subject: Subject, kind: str | None = None) -> None:
        """Edits of one `kind` in a row, such as the digits of a number, are undone together."""
        if kind and kind == self._kind:
            self.past.pop()
        self.past, self.undone, self._kind = [*self.past, subject][-_MOST_KEPT:], [], kind

    def undo(self) -> None:
        if len(self.past) > 1:
            self.undone.append(self.past.pop())
        self._kind = None

    def redo(self) -> None:
        if self.undone:
            self.past.append(self.undone.pop())
