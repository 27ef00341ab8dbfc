"""Another program's window, in a process of its own. Whatever reaches it is a stray."""

import subprocess
import sys
import tkinter as tk
from threading import Thread
from typing import Self

from bot.practice.record import Recorder
from bot.support.geometry import Box

_HIDE = "hide"
_COLOUR = "#3a6ea5"


class Bystander:
    """It starts hidden, and ends with its `with` block or with the process that started it."""

    def __init__(self, record: str) -> None:
        command = [sys.executable, "-m", __name__, record]
        self._process = subprocess.Popen(command, stdin=subprocess.PIPE, stdout=subprocess.PIPE)
        self.hide()

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self._process.communicate()

    def show(self, box: Box) -> None:
        self._order(f"{box.width}x{box.height}+{box.x}+{box.y}")

    def hide(self) -> None:
        self._order(_HIDE)

    def _order(self, order: str) -> None:
        assert self._process.stdin and self._process.stdout
        self._process.stdin.write(f"{order}\n".encode("ascii"))
        self._process.stdin.flush()
        self._process.stdout.readline()


def _serve(record: str) -> None:
    recorder, window = Recorder(record), tk.Tk(className="Bystander")
    window.withdraw()
    window.configure(background=_COLOUR)
    window.bind("<Button>", lambda _: recorder.stray("a click on another program"))
    window.bind("<Key>", lambda event: recorder.stray(f"the key {event.keysym} in another program"))

    def obey(order: str) -> None:
        if order == _HIDE:
            window.withdraw()
        else:
            window.geometry(order)
            window.deiconify()
            window.lift()
            window.focus_force()
        window.update()
        print("done", flush=True)

    def listen() -> None:
        for line in sys.stdin:
            window.after(0, obey, line.strip())
        window.after(0, window.quit)

    window.after_idle(Thread(target=listen, daemon=True).start)
    window.mainloop()


if __name__ == "__main__":
    _serve(sys.argv[1])
