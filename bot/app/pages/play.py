"""Play: the bot at a game on the screen."""

from collections.abc import Callable

from PySide6.QtCore import Qt
from PySide6.QtGui import QHideEvent, QShortcut, QShowEvent
from PySide6.QtWidgets import QCheckBox, QInputDialog

from bot.app import screen_jobs
from bot.app.context import Context
from bot.app.jobs import Job
from bot.app.pages.session_page import SessionPage, words_for
from bot.app.widgets import (
    button,
    card,
    choice,
    column,
    form,
    label,
    line_list,
    number,
    panel,
    remember,
    row,
    side_panel,
)
from bot.board.rules import MAX_SIDE, Strength, Style
from bot.live.events import (
    BoardFound,
    GameFinished,
    Guessed,
    Notice,
    PositionSeen,
    Reporter,
    SessionEvent,
    Topic,
    TrialFinished,
    Waiting,
)
from bot.live.skin_store import unused_name
from bot.play.options import PlayOptions
from bot.report.game.summary import result_text
from bot.report.words import percent
from bot.support.errors import SweepbotError
from bot.support.language import _, sentences
from bot.vision.reading import NoBoardError, UnknownSkinError

_MOST_LINES = 500
_MOST_GAMES, _MOST_CLICKS_A_SECOND = 1_000_000, 1000


class PlayPage(SessionPage):
    def __init__(self, context: Context) -> None:
        self.learn_button = button(_("Learn this game's look"), self._learn, "primary")
        self.demo_button = button(_("Play the built-in game"), lambda: self._play(screen_jobs.play_built_in))
        super().__init__(context, _("Start"), self.learn_button, self.demo_button)
        self._preview: Job | None = None
        self.games = number(1, _MOST_GAMES)
        self.strength = choice(
            {Strength.FAST: _("Fast"), Strength.STRONG: _("Strong"), Strength.MAX: _("Strongest")}
        )
        self.strength.setCurrentIndex(1)
        self.play_style = choice({Style.PLAIN: _("Plain"), Style.EFFICIENT: _("Fewest clicks")})
        self.speed = number(0, _MOST_CLICKS_A_SECOND, _("Full speed"))
        self.speed.setSuffix(" " + _("clicks/s"))
        self.mines = number(0, MAX_SIDE**2, _("From the counter"))
        self.flags = QCheckBox(_("Flag the mines"))
        for name in "games", "strength", "play_style", "speed", "flags":
            remember(getattr(self, name), context.settings, name)
        fields = form(
            {
                _("Games"): self.games,
                _("Strength"): self.strength,
                _("Style"): self.play_style,
                _("Speed"): self.speed,
                _("Mines"): self.mines,
            }
        )
        self._options = panel(column(fields, self.flags))
        self.history = line_list(_("Guesses and results"))
        self._history_card = card(label(_("Guesses and results"), "heading"), self.history)
        self._history_card.hide()
        how_to_stop = label(_("To stop, press Escape or move the mouse."), "faint")
        side = side_panel(card(self._options, self.start_button, how_to_stop), card(self.tally), None)
        main = column(self.stage, self._history_card)
        main.setStretch(0, 5)
        main.setStretch(1, 2)
        self.setLayout(column(self.banner, body := row(main, side, grow=main), grow=body))
        QShortcut(Qt.Key.Key_Escape, self).activated.connect(self.stop)
        self._show_trouble(NoBoardError())

    def start(self) -> None:
        self._play(screen_jobs.play)

    def on_running(self, running: bool) -> None:
        super().on_running(running)
        for widget in self._options, self.demo_button, self.learn_button:
            widget.setEnabled(not running)
        self._set_preview(not running and self.isVisible())

    def showEvent(self, _event: QShowEvent) -> None:
        self._set_preview(not self.job)

    def hideEvent(self, _event: QHideEvent) -> None:
        self._set_preview(False)

    def _play(self, work: Callable[[Job, Context, PlayOptions, Reporter], None]) -> None:
        options = PlayOptions(
            games=self.games.value(),
            mines=self.mines.value() or None,
            strength=Strength(self.strength.currentData()),
            style=Style(self.play_style.currentData()),
            flags=self.flags.isChecked(),
            speed=self.speed.value() or None,
        )
        self.tally.clear()
        self.history.clear()
        self.run(lambda job: work(job, self.context, options, self._hear))

    def _learn(self) -> None:
        question = _("sweepbot will play this game for about a minute. What shall it call the look?")
        name, given = QInputDialog.getText(self, "sweepbot", question, text=unused_name(_("my game")))
        mines = self.mines.value() or None
        if given:
            self.run(
                lambda job: screen_jobs.learn(job, self.context, name.strip(), mines, self._hear),
                self._learned,
            )

    def _learned(self, name: str) -> None:
        self.banner.note(_("sweepbot now knows the look “{name}”. Press Start to play.").format(name=name))

    def _set_preview(self, on: bool) -> None:
        if self._preview:
            self._preview.abandon()
        self._preview = None
        if on:
            self._preview = self.context.jobs.start(
                lambda job: screen_jobs.preview(job, self._hear), self._show_trouble
            )

    def _hear(self, event: SessionEvent) -> None:
        match event:
            case PositionSeen(position) if position:
                self.show_position(position)
            case Waiting(trouble) if not self.job:
                self._show_trouble(trouble)
            case BoardFound(chosen=True, again=False) | Waiting() | TrialFinished():
                self.status.setText(words_for(event))
            case Guessed(advice):
                guess = _("Guess at {cell}, {chance} safe.").format(
                    cell=advice.cell, chance=percent(advice.safety)
                )
                self._add_line(sentences(guess, advice.reason))
            case GameFinished(game, count):
                self.tally.add(game.record.result)
                self._add_line(
                    _("Game {number}: {result}").format(number=count, result=result_text(game)), True
                )
                self.context.log_changed.emit()
            case Notice(topic) if topic is not Topic.HOW_TO_STOP:
                self.banner.note(words_for(event))

    def _add_line(self, text: str, bold: bool = False) -> None:
        self.history.insertItem(0, text)
        font = self.history.font()
        font.setBold(bold)
        self.history.item(0).setFont(font)
        self.history.takeItem(_MOST_LINES)
        self._history_card.show()

    def _show_trouble(self, trouble: SweepbotError) -> None:
        unknown = isinstance(trouble, UnknownSkinError)
        self.learn_button.setVisible(unknown)
        self.status.clear()
        if unknown:
            advice = _("If it is Minesweeper, sweepbot can learn its look by playing it for a minute.")
            self.show_empty(_("A grid with an unknown look"), advice)
        elif isinstance(trouble, NoBoardError):
            advice = _("Open a Minesweeper game, put it beside this window, and press Start.")
            self.show_empty(_("No game in view"), advice)
        else:
            self.show_empty(_("The game cannot be seen"), words_for(Waiting(trouble, 0)))
