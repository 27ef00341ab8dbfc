"""The dialogs with which the built-in game ends a game."""

import sys
import tkinter as tk
from collections.abc import Callable
from contextlib import closing

from bot.desktop.x11 import X11Desktop
from bot.practice.controls import GameControls
from bot.support.geometry import Box, Point

_CARET_BLINK_MS = 250


class Dialog(tk.Toplevel):
    """Enter, the first button and the title bar's close button all close it and call `then`."""

    def __init__(
        self, game: tk.Tk, controls: GameControls, box: Box, words: str, then: Callable[[], None], stuck: bool
    ) -> None:
        super().__init__(game)
        self._game, self._recorder, self._then = game, controls.recorder, then
        self._stuck = stuck
        self.title(words)
        self.transient(game)
        self.geometry(f"{box.width}x{box.height}+{box.x}+{box.y}")
        self._label = tk.Label(self, text=words)
        self._label.pack(expand=True)
        if controls.setup.windows7:
            tk.Button(self, text="Play again", command=self._accept).pack(side="right")
            tk.Button(self, text="Exit", command=self._exit).pack(side="left")
        else:
            tk.Button(self, text="OK", command=self._accept).pack()
        self.bind("<Key>", self._on_key)
        self.bind("<Button>", lambda _: self._recorder.stray("a click on a dialog"))
        self.protocol("WM_DELETE_WINDOW", self._accept_unless_stuck)
        self.bind("<Map>", lambda _: self.focus_force())
        self._blink(words, words + " |")
        self._recorder.note("staged", fault="dialog")

    def make_modal(self) -> None:
        """As the system knows it."""
        self.wait_visibility()
        if sys.platform == "win32":
            self._game.attributes("-disabled", True)
            self.bind("<Destroy>", lambda _: self._game.attributes("-disabled", False))
        elif sys.platform == "linux":
            with closing(X11Desktop()) as desktop:
                if handle := desktop.window_at(Point(self.winfo_rootx() + 1, self.winfo_rooty() + 1)):
                    desktop.mark_modal(handle)

    def _blink(self, now: str, next_time: str) -> None:
        """A caret, so that the screen never goes still."""
        self._label.configure(text=now)
        self._blinking = self.after(_CARET_BLINK_MS, self._blink, next_time, now)

    def _on_key(self, event: "tk.Event[tk.Misc]") -> None:
        if event.keysym == "Return":
            self._accept_unless_stuck()
        else:
            self._recorder.stray(f"the key {event.keysym} on a dialog")

    def _accept_unless_stuck(self) -> None:
        if not self._stuck:
            self._accept()

    def _accept(self) -> None:
        self.after_cancel(self._blinking)
        self.destroy()
        self._then()

    def _exit(self) -> None:
        self._recorder.stray("the Exit button")
        self._game.quit()
