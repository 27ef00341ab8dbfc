"""The review of one game: its player, what each move teaches, and its accounts."""

from pathlib import Path

from PySide6.QtCore import Signal
from PySide6.QtWidgets import QWidget

from bot.app import log_jobs
from bot.app.context import Context
from bot.app.files import ask_where_to_save
from bot.app.jobs import Job
from bot.app.pages.game_accounts import GameAccounts
from bot.app.pages.game_player import GamePlayer
from bot.app.widgets import Banner, button, card, column, label, panel, row, scrolling
from bot.games.history import History, winning_history
from bot.games.review.reviewed_game import ReviewedGame
from bot.games.win_chances import win_chances
from bot.lab.fewest_clicks.path import best_path
from bot.report.drawing.marks import MOVE
from bot.report.game.lessons import KEY, Lesson, lesson
from bot.report.game.review import GameReview
from bot.report.game.summary import result_text, setting_text
from bot.report.game.web_page import web_page
from bot.support.language import _

_PANEL_LINES = 24  # the side's width, in lines of text
_SHARES = 2, 3  # of its height, for the lesson and the accounts


class GameStepper(QWidget):
    opened = Signal()
    closed = Signal()
    analysis_wanted = Signal(object)  # the position in view
    retry_wanted = Signal(object, int)  # the game, and the index of the move to make anew

    def __init__(self, context: Context, banner: Banner) -> None:
        super().__init__()
        self._context, self._banner = context, banner
        self.review: GameReview | None = None
        self._history: History | None = None
        self._lessons: dict[int, Lesson] = {}  # by move; they arrive one by one
        self._chances: list[tuple[int, float]] = []
        self._rival = ""  # whose play on this board is in view, in place of the game
        self._loading: Job | None = None
        self._planning: Job | None = None
        self.player, self.accounts = GamePlayer(context.jobs), GameAccounts()
        self.board, self.slider = self.player.board, self.player.timeline
        self._setting, self.title, self.lesson = label(style="faint"), label(style="heading"), label()
        self.retry_button = button(_("Retry from here"), self._retry, key="R")
        self._return_button = button(_("Back to the game"), lambda: self._go_to(0))
        self.analyse_button = button(
            _("Analyse"), lambda: self.analysis_wanted.emit(self.board.position), key="A"
        )
        self.save_button = button(_("Save as a web page…"), self._save, key="Ctrl+S")
        words = scrolling(column(self.lesson, None))
        side = column(card(self.title, words, grow=words), self.accounts)
        for place, share in enumerate(_SHARES):
            side.setStretch(place, share)
        body = row(self.player, side_column := panel(side), grow=self.player)
        side_column.setFixedWidth(_PANEL_LINES * self.fontMetrics().height())
        back = button(_("Back to the list"), self.closed.emit, key="Esc")
        actions = self._return_button, self.retry_button, self.analyse_button, self.save_button
        self.setLayout(column(row(back, self._setting, *actions, grow=self._setting), body, grow=body))
        self.player.changed.connect(self._show_move)
        self.accounts.move_chosen.connect(self._go_to)
        self.accounts.efficient_wanted.connect(lambda: self._watch(fewest=False))
        self.accounts.best_wanted.connect(lambda: self._watch(fewest=True))

    @property
    def game(self) -> ReviewedGame | None:
        return self.review.game if self.review else None

    def open_game(self, source: int | Path | ReviewedGame, move: int = 0) -> None:
        """The game shows first. The graph, the lessons and the efficient style follow."""

        def work(job: Job) -> None:
            game = log_jobs.reviewed_game(job, self._context, source)
            review = GameReview(game)
            job.tell(self._show_review, review, History(game.record), move)
            job.tell(self._show_chances, win_chances(game))
            taught = []
            for index in range(len(game.guesses)):
                job.pause()
                taught.append(lesson(game, index))
                job.tell(self._add_lesson, taught[-1])
            job.tell(self._weigh, taught)
            job.tell(self.accounts.show_rivals, review.rival_rows(), bool(review.efficient))

        for running in filter(None, (self._loading, self._planning)):
            running.abandon()
        self._loading = self._context.jobs.start(work, self._banner.error)

    def _show_review(self, review: GameReview, history: History, move: int) -> None:
        self.review, self._history, self._lessons, self._chances = review, history, {}, []
        self._setting.setText(setting_text(review.game.record))
        self.accounts.show_review(review)
        self.opened.emit()
        self._go_to(move)

    def _show_chances(self, chances: list[tuple[int, float]]) -> None:
        assert self.review and self._history
        self._chances = chances
        self.player.show_game(self._history, self.review.moments, chances)

    def _add_lesson(self, taught: Lesson) -> None:
        self._lessons[taught.guess.move] = taught
        if taught.guess.move == self.player.index:
            self._show_move()

    def _weigh(self, lessons: list[Lesson]) -> None:
        assert self.review
        self.review.weigh(lessons)
        self.accounts.show_moments(self.review)
        self._show_chances(self._chances)
        self._show_move()

    def _go_to(self, move: int) -> None:
        self._rival = ""
        self._show_chances(self._chances)
        self.player.go_to(move)
        if not self.accounts.isAncestorOf(self.focusWidget()):
            self.slider.setFocus()

    def _watch(self, fewest: bool) -> None:
        """Play the board in the fewest clicks, or else in the efficient style."""
        assert self.review and self.review.game.layout
        layout, efficient = self.review.game.layout, self.review.efficient or []

        def plan(_job: Job) -> History:
            return winning_history(layout, best_path(layout).presses if fewest else efficient)

        def play(history: History) -> None:
            self._rival = _("Fewest clicks") if fewest else _("Efficient style")
            self.player.show_game(history, [], [])
            self.player.play_or_pause()

        if self._planning:
            self._planning.abandon()
        self.title.setText(_("Planning the clicks…"))
        self._planning = self._context.jobs.start(plan, self._banner.error, play)

    def _show_move(self) -> None:
        review, history, index = self.review, self.player.history, self.player.index
        assert review and history
        is_move = index < history.count
        self._return_button.setVisible(bool(self._rival))
        self.retry_button.setVisible(not self._rival)
        self.retry_button.setEnabled(
            index > 0 and bool(review.game.layout) and (is_move or bool(review.game.loss))
        )
        if self._rival:
            title = _("{name}: {done} of {count} clicks")
            self.title.setText(title.format(name=self._rival, done=index, count=history.count))
            self.lesson.setText(
                _("The game itself had {count} clicks.").format(count=review.game.record.clicks)
            )
            if is_move and not self.player.playing:
                self.player.show_marks({history.record.moves[index].cell: MOVE})
            return
        taught = self._lessons.get(index)
        self.title.setText(review.move_title(index))
        self.lesson.setToolTip(KEY if taught else "")
        self.accounts.point_to(index)
        if self.player.playing:
            self.lesson.clear()
        elif is_move:
            how = _("Space plays. The arrow keys step by moves, and Page Up and Page Down by moments.")
            text = review.move_text(index, taught)
            self.lesson.setText(text if index or taught else "\n\n".join([*review.lead[:1], how]))
            self.player.show_marks(review.move_marks(index, taught))
        else:
            self.lesson.setText("\n".join([result_text(review.game), *review.lead]))

    def _retry(self) -> None:
        self.retry_wanted.emit(self.game, self.player.index)

    def _save(self) -> None:
        review, settings = self.review, self._context.settings
        if review and (path := ask_where_to_save(self, settings, _("Save as a web page"), "review.html")):
            self._context.save(path, lambda: ("HTML", web_page(review)), self._banner)
