"""What `sweepbot import` prints: a line a game, under which a progress bar runs."""

from rich.progress import MofNCompleteColumn, Progress

from bot.cli.output import console, report_error, show_json, tell
from bot.games.importer.files import BadFile
from bot.games.importer.session import GameImported, ImportEvent, ImportProgress
from bot.report.game.fields import imported_fields
from bot.report.stats.game_list import game_line
from bot.report.words import printable
from bot.support.errors import SweepbotError
from bot.support.language import _


class ImportOutput:
    def __init__(self, as_json: bool, follow: bool) -> None:
        self._as_json, self._follow_untold = as_json, follow
        columns = *Progress.get_default_columns(), MofNCompleteColumn()
        terminal = console(stderr=True)
        self._bar = Progress(
            *columns,
            console=terminal,
            transient=True,
            redirect_stdout=False,
            redirect_stderr=False,
            disable=not terminal.is_terminal,
        )
        self._task = self._bar.add_task(_("Importing"))

    def __call__(self, event: ImportEvent) -> None:
        self.close()  # the bar makes way for lines, and comes back with the progress that follows them
        match event:
            case ImportProgress(done, total) if done < total:
                self._bar.update(self._task, completed=done, total=total)
                self._bar.start()
            case ImportProgress() if self._follow_untold:
                self._follow_untold = False
                tell(_("Waiting for new replays. Ctrl+C stops."))
            case GameImported() if self._as_json:
                show_json(imported_fields(event))
            case GameImported(file, game, new=True):
                print(
                    f"{printable(file)}: {game_line(game)}", flush=True
                )  # rich takes longer than the review
            case BadFile(file, error) if self._as_json:
                show_json({"file": file, "error": error})
            case BadFile(file, error):
                report_error(
                    SweepbotError(printable(str(error) if file in str(error) else f"{file}: {error}"))
                )

    def close(self) -> None:
        if self._bar.live.is_started:
            self._bar.stop()
