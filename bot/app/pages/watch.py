"""Watch: a person's games, each with its review, and the overlay's switch."""

from collections.abc import Callable
from math import inf

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QCheckBox, QFrame, QLineEdit

from bot.app import screen_jobs
from bot.app.context import Context
from bot.app.overlay.process import has_overlay
from bot.app.pages.session_page import SessionPage, words_for
from bot.app.widgets import button, card, column, form, label, number, row, scrolling, side_panel
from bot.board.record import BOT
from bot.board.rules import MAX_SIDE
from bot.games.review.reviewed_game import ReviewedGame
from bot.live.events import BoardFound, GameFinished, Notice, PositionSeen, SessionEvent, Topic, Waiting
from bot.report.game.summary import count_text, lead_lines, result_text
from bot.support.language import _
from bot.watch.session import WatchSettings, default_player

_MOST_LEAD_LINES = 2  # the rest is in the review
_MOST_REVIEWS = 30


class WatchPage(SessionPage):
    def __init__(self, context: Context) -> None:
        super().__init__(context, _("Start watching"))
        self._switch_overlay: Callable[[bool], None] | None = None
        self.player = QLineEdit(context.settings.get("player", default_player()))
        self.mines = number(0, MAX_SIDE**2, _("From the counter"))
        self.overlay = QCheckBox(_("Draw hints on the game"))
        if not has_overlay():
            self.overlay.setEnabled(False)
            self.overlay.setToolTip(_("The overlay is not offered on macOS."))
        self.overlay.toggled.connect(self._apply_overlay)
        warning = label(_("Ranking sites forbid hints. Games with hints are logged as hinted."), "faint")
        fields = form({_("Player"): self.player, _("Mines"): self.mines})
        side = side_panel(card(fields, self.overlay, warning, self.start_button), card(self.tally), None)
        self._reviews, self._cards = column(None), list[QFrame]()
        self._review_area = scrolling(self._reviews)
        self._review_area.hide()
        main = column(self.stage, self._review_area)
        main.setStretch(0, 3)
        main.setStretch(1, 2)
        self.setLayout(column(self.banner, body := row(main, side, grow=main), grow=body))
        self.on_running(False)

    def start(self) -> None:
        player = self.player.text().strip()
        if player in ("", BOT):
            self.banner.error(_("Give the player's name. “{name}” is sweepbot's own.").format(name=BOT))
            self.player.setFocus()
            return
        self.context.settings.set("player", player)
        settings = WatchSettings(
            player, mines=self.mines.value() or None, hints=self.overlay.isChecked(), patience=inf
        )
        self.run(lambda job: screen_jobs.watch(job, self.context, settings, self._hear, self._take_switch))

    def on_running(self, running: bool) -> None:
        super().on_running(running)
        self.player.setEnabled(not running)
        self.mines.setEnabled(not running)
        self.status.clear()
        if running:
            self.show_empty(
                _("Looking for your game"), _("Open a Minesweeper game, and keep all of it in view.")
            )
        else:
            self._switch_overlay = None
            advice = _(
                "Press Start watching, and play in your own game. "
                "sweepbot logs each game and reviews its guesses. It never touches the mouse."
            )
            self.show_empty(_("Learn from your own games"), advice)

    def _take_switch(self, switch: Callable[[bool], None]) -> None:
        self._switch_overlay = switch
        self._apply_overlay()

    def _apply_overlay(self) -> None:
        if self._switch_overlay:
            self._switch_overlay(self.overlay.isChecked())

    def _hear(self, event: SessionEvent) -> None:
        match event:
            case PositionSeen(position) if position:
                self.show_position(position)
            case GameFinished(game, _number, log_id):
                self.tally.add(game.record.result)
                self.show_position(game.record.final)
                self._add_review(game, log_id)
                self.context.log_changed.emit()
            case BoardFound(chosen=True, again=False) | Waiting() | Notice(Topic.WINDOW_CLOSED):
                self.status.setText(words_for(event))
            case Notice(topic) if topic is not Topic.WATCHING:
                self.banner.note(words_for(event))

    def _add_review(self, game: ReviewedGame, log_id: int | None) -> None:
        title = label(result_text(game), "heading")
        details = label("\n".join([*lead_lines(game)[:_MOST_LEAD_LINES], count_text(game)]))
        details.setTextInteractionFlags(Qt.TextInteractionFlag.TextSelectableByMouse)
        step = button(_("Open the review"), lambda: self.context.game_wanted.emit(log_id))
        step.setEnabled(log_id is not None)
        self._cards.append(card(row(title, step, grow=title), details))
        self._reviews.insertWidget(0, self._cards[-1])
        if len(self._cards) > _MOST_REVIEWS:
            self._cards.pop(0).deleteLater()
        self._review_area.show()
        self._review_area.verticalScrollBar().setValue(0)
