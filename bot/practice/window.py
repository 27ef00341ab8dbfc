"""The built-in game in a real window, with the faults that only a window can have."""

import platform
import random
import sys
import tkinter as tk
from collections.abc import Callable
from functools import reduce
from threading import Event, Thread

import cv2
import numpy as np

from bot.board.rules import Status
from bot.desktop.windows import claim_physical_pixels
from bot.practice.bystander import Bystander
from bot.practice.controls import GameControls
from bot.practice.dialog import Dialog
from bot.practice.setup import NEVER, Setup
from bot.practice.view import View
from bot.support.geometry import Box, Point

_Handler = Callable[["tk.Event[tk.Canvas]"], object]

_IDLE_TICK_MS = 100
_ANIMATION_TICK_MS = 5
_MANY_BOXES = 60  # past this, one large update is quicker than many small ones
_BLUR_REACH = 2  # pixels
_MOVE_BY = Point(144, 80)  # whole cells, so that the moved board lines up with where it was
_RESIZE_BY = 1.5
_DIALOG_SIZE, _LARGE_DIALOG_SIZE = Point(220, 110), Point(260, 240)


class PracticeWindow:
    def __init__(self, setup: Setup) -> None:
        self._setup, self._scale = setup, setup.scale
        self._controls = GameControls(setup)
        self._view = View(self._controls)
        self._rng = random.Random(setup.seed)
        self._clicks = 0
        self._stuck = setup.stuck_dialog
        self._dropping = self._redraw_booked = self._in_dialog = False
        self._orphaned = Event()
        if sys.platform == "win32":
            claim_physical_pixels()  # or Windows would scale the box that we report
        self._root = tk.Tk(className="Sweepbot")
        self._root.client(platform.node())  # on X11, Tk names its process only along with its machine
        self._root.withdraw()
        self._cover = Bystander(setup.record) if setup.cover_after else None
        if setup.backdrop:
            self._backdrop = Bystander(setup.record)
            self._backdrop.show(Box(0, 0, self._root.winfo_screenwidth(), self._root.winfo_screenheight()))
        self._photo = tk.PhotoImage()
        self._canvas = tk.Canvas(self._root, highlightthickness=0, borderwidth=0)
        self._canvas.create_image(0, 0, image=self._photo, anchor="nw")
        self._canvas.pack()
        self._canvas.bind("<ButtonPress>", self._lagging(self._on_press))
        self._canvas.bind("<ButtonRelease>", self._lagging(self._on_release))
        self._canvas.bind("<Motion>", self._on_motion)
        self._canvas.bind("<Leave>", self._on_motion)
        self._root.bind("<Key>", self._on_key)

    def run(self) -> None:
        """Show the window, print where it is as `x y width height`, and play until it closes."""
        self._root.title(self._setup.title)
        self._root.resizable(False, False)
        self._root.attributes("-topmost", self._setup.on_top)
        self._root.geometry(f"+{self._setup.x}+{self._setup.y}")
        self._view.refresh()
        self._ask_for_size(self._scale)
        self._root.deiconify()
        self._root.wait_visibility()
        self._root.lift()
        self._root.update()
        if self._setup.tip:
            self._open_dialogs(["Tip: right-click to plant a flag"])
        print(*self._box(), flush=True)
        if self._setup.tied:
            Thread(target=self._wait_for_parent_to_go, daemon=True).start()
        self._tick()
        self._root.mainloop()

    def _wait_for_parent_to_go(self) -> None:
        sys.stdin.read()
        self._orphaned.set()

    def _box(self) -> Box:
        canvas = self._canvas
        return Box(canvas.winfo_rootx(), canvas.winfo_rooty(), canvas.winfo_width(), canvas.winfo_height())

    # Input

    def _point_of(self, event: "tk.Event[tk.Canvas]") -> Point:
        return Point(int(event.x // self._scale), int(event.y // self._scale))

    def _lagging(self, handler: _Handler) -> _Handler:
        lag = round(1000 * self._setup.lag_seconds)
        return (lambda event: self._root.after(lag, handler, event)) if lag else handler

    def _on_motion(self, event: "tk.Event[tk.Canvas]") -> None:
        self._controls.point_at(self._point_of(event))
        self._redraw_soon()

    def _on_press(self, event: "tk.Event[tk.Canvas]") -> None:
        self._clicks += 1
        frozen = NEVER < self._setup.freeze_after < self._clicks
        self._dropping = self._in_dialog or frozen or self._rng.random() < self._setup.lose_clicks
        if self._dropping:
            self._note_staged("dropped click")
        else:
            self._controls.press(self._point_of(event), event.num)
            self._redraw_soon()

    def _on_release(self, event: "tk.Event[tk.Canvas]") -> None:
        if not self._dropping:
            was_over = self._controls.game.over
            self._controls.release(self._point_of(event), event.num)
            if self._controls.game.over and not was_over:
                self._end_game()
            self._redraw_soon()
        self._stage_faults()

    def _on_key(self, event: "tk.Event[tk.Misc]") -> None:
        if not self._in_dialog:
            self._controls.strike(event.keysym.lower())
            self._redraw_soon()

    # Drawing

    def _tick(self) -> None:
        if self._orphaned.is_set():
            self._root.quit()
        self._redraw_soon()
        self._root.after(_IDLE_TICK_MS, self._tick)

    def _redraw_soon(self) -> None:
        if not self._redraw_booked:
            self._redraw_booked = True
            self._root.after_idle(self._redraw)

    def _redraw(self) -> None:
        self._show(self._view.refresh())
        self._redraw_booked = self._view.animating
        if self._view.animating:
            self._root.after(_ANIMATION_TICK_MS, self._redraw)

    def _ask_for_size(self, scale: float) -> None:
        """Clicks that were sent before the window changes must still find the old layout."""
        height, width, _ = self._controls.painter.frame.shape

        def fit(_: object) -> None:
            self._scale = scale
            self._show([Box(0, 0, width, height)])

        self._canvas.bind("<Configure>", fit)
        self._canvas.configure(width=round(width * scale), height=round(height * scale))

    def _show(self, boxes: list[Box]) -> None:
        frame = self._controls.painter.frame
        if boxes and self._scale != 1:
            frame = np.asarray(cv2.resize(frame, None, fx=self._scale, fy=self._scale), np.uint8)
            boxes = [Box(*(round(side * self._scale) for side in box.grown(_BLUR_REACH))) for box in boxes]
        for box in boxes if len(boxes) <= _MANY_BOXES else [reduce(Box.union, boxes)]:
            patch = frame[box.slices]
            ppm = b"P6 %d %d 255 " % (patch.shape[1], patch.shape[0]) + patch[:, :, ::-1].tobytes()
            self._root.tk.call(self._photo, "put", ppm, "-format", "ppm", "-to", max(box.x, 0), max(box.y, 0))

    # Faults

    def _note_staged(self, fault: str) -> None:
        self._controls.recorder.note("staged", fault=fault)

    def _stage_faults(self) -> None:
        setup = self._setup
        if self._clicks == setup.move_after:
            self._note_staged("move")
            self._root.geometry(f"+{setup.x + _MOVE_BY.x}+{setup.y + _MOVE_BY.y}")
        if self._clicks == setup.resize_after:
            self._note_staged("resize")
            self._ask_for_size(self._scale * _RESIZE_BY)
        if self._clicks == setup.cover_after and self._cover:
            self._note_staged("cover")
            box = self._box()
            self._cover.show(box._replace(width=box.width * 2 // 3))
            self._root.after(round(setup.cover_seconds * 1000), self._cover.hide)
        if self._clicks == setup.close_after:
            self._note_staged("close")
            self._root.withdraw()
            self._root.quit()

    def _end_game(self) -> None:
        if self._setup.windows7:
            self._open_dialogs([f"Game {self._controls.game.status}"])
        elif self._setup.win_dialogs and self._controls.game.status is Status.WON:
            self._open_dialogs(["A best time! Your name:", "Fastest sweepers"])

    def _open_dialogs(self, in_turn: list[str]) -> None:
        self._in_dialog = bool(in_turn)
        if in_turn:
            centre = self._box().centre
            size = _LARGE_DIALOG_SIZE if self._setup.large_dialogs else _DIALOG_SIZE
            box = Box(centre.x - size.x // 2, centre.y - size.y // 2, *size)
            dialog = Dialog(
                self._root,
                self._controls,
                box,
                in_turn[0],
                lambda: self._open_dialogs(in_turn[1:]),
                self._stuck,
            )
            self._stuck = False
            if self._setup.large_dialogs:
                dialog.make_modal()
        elif self._setup.windows7:
            self._controls.restart()
            self._redraw_soon()
