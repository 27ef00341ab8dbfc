"""The report of `read`."""

from collections.abc import Iterable
from dataclasses import dataclass

from bot.board.rules import Status
from bot.formats.jsminesweeper import to_link
from bot.formats.position_json import position_fields
from bot.formats.text import position_text
from bot.report.analysis.findings import doubts_text, open_sides_text
from bot.report.base import Fields, Report
from bot.report.words import printable
from bot.support.language import _, joined, pgettext
from bot.vision.reading import Reading

_STATUS_WORDS = {
    Status.READY: pgettext("game", "not started"),
    Status.PLAYING: pgettext("game", "playing"),
    Status.WON: pgettext("game", "won"),
    Status.LOST: pgettext("game", "lost"),
}


@dataclass(frozen=True)
class ReadingReport(Report):
    reading: Reading
    as_link: bool = False

    def json(self) -> Iterable[Fields]:
        reading = self.reading
        fields = {name: getattr(reading, name) for name in ("grid", "status", "counter", "skin")}
        link = {"link": to_link(reading.position)} if self.as_link else {}
        yield position_fields(reading.position) | fields | link

    def text(self) -> Iterable[str]:
        yield (to_link if self.as_link else position_text)(self.reading.position)

    def remarks(self) -> Iterable[str]:
        reading, position = self.reading, self.reading.position
        facts = [
            f"{position.width}x{position.height}",
            _STATUS_WORDS[reading.status],
            _("no counter")
            if reading.counter is None
            else _("counter {number}").format(number=reading.counter),
            _("skin {name}").format(name=reading.skin),
        ]
        yield printable(joined(facts))
        if reading.doubtful:
            yield doubts_text(reading.doubtful)
        if position.open_sides:
            yield open_sides_text(position.open_sides)

    def warnings(self) -> Iterable[str]:
        if self.as_link and not (total := self.reading.position.total).is_seen:
            note = _(
                "The link's mine total, {mines}, is only the usual one for this size. --mines sets another."
            )
            yield note.format(mines=total.count)
