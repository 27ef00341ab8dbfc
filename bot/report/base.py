"""What every report gives, and the table that most of them use."""

from abc import ABC, abstractmethod
from collections.abc import Iterable
from dataclasses import dataclass

from rich import box
from rich.console import RenderableType
from rich.table import Table

from bot.report.words import printable

Fields = dict[str, object]


class Report(ABC):
    @abstractmethod
    def json(self) -> Iterable[Fields]:
        """Its lines under `--json`."""

    @abstractmethod
    def text(self) -> Iterable[RenderableType]:
        """The same for people."""

    def remarks(self) -> Iterable[str]:
        """What goes with the text, but must stay out of a pipe."""
        return ()

    def warnings(self) -> Iterable[str]:
        return ()


def table(*headers: str, title: str | None = None) -> Table:
    """A table whose first column is text and whose others are figures."""
    result = Table(title=title, title_justify="left", box=box.SIMPLE_HEAD)
    for index, header in enumerate(headers):
        result.add_column(header, justify="right" if index else "left", overflow="fold")
    return result


@dataclass(frozen=True)
class FileReport(Report):
    file: str
    report: Report
    heading: str | None = None

    def json(self) -> Iterable[Fields]:
        return ({"file": self.file} | fields for fields in self.report.json())

    def text(self) -> Iterable[RenderableType]:
        if self.heading:
            yield f"{printable(self.file)}: {self.heading}"
        yield from self.report.text()

    def remarks(self) -> Iterable[str]:
        return (f"{printable(self.file)}: {remark}" for remark in self.report.remarks())

    def warnings(self) -> Iterable[str]:
        return self.report.warnings()
