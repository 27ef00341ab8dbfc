"""The X11 desktop, with or without a window manager. A handle is a child of the root window."""

import os
from collections.abc import Collection, Iterator
from contextlib import contextmanager
from ctypes import c_int, c_long, c_ulong, c_void_p, create_string_buffer, sizeof, string_at
from threading import current_thread, main_thread
from time import perf_counter

from bot.desktop import xlib
from bot.desktop.base import Actuator, Button, Desktop, DesktopError, Handle, Pointer, Window
from bot.desktop.keys import CODES, ESCAPE, Keystroke
from bot.support.geometry import Box, Point
from bot.support.language import _

_LOGICAL_BUTTON = {Button.PRIMARY: 1, Button.MIDDLE: 2, Button.SECONDARY: 3}
_LOCK_STATES = (0, xlib.CAPS_LOCK_MASK, xlib.NUM_LOCK_MASK, xlib.CAPS_LOCK_MASK | xlib.NUM_LOCK_MASK)
_KEYMAP_BYTES = 32
_KEYMAP_POLL_SECONDS = 0.01
_MAX_BUTTONS = 256
_MAX_PROPERTY_WORDS = 256
_MAX_FRAME_DEPTH = 3


class WaylandError(DesktopError):
    def __init__(self) -> None:
        super().__init__(
            _(
                "This is a Wayland session, and Wayland lets no program see the screen or move the mouse. "
                "Log in to an X11 (Xorg) session, or give a screenshot to `sweepbot analyze`."
            )
        )


class X11Desktop(Desktop):
    name = "X11"

    def __init__(self) -> None:
        if os.environ.get("WAYLAND_DISPLAY") or os.environ.get("XDG_SESSION_TYPE") == "wayland":
            raise WaylandError  # only recent versions of Xwayland name themselves, as below
        address = os.environ.get("DISPLAY")
        if not address:
            raise DesktopError(_("There is no display. Run this on a desktop, or set DISPLAY."))
        self.lib = xlib.libx11()
        self.display = self.lib.XOpenDisplay(None)
        if not self.display:
            text = _("The display {address!r} cannot be opened. Run this on a desktop, or set DISPLAY.")
            raise DesktopError(text.format(address=address))
        self._lost = False
        self._on_loss = xlib.LossHandler(lambda display, data: setattr(self, "_lost", True))
        if survive_loss := getattr(self.lib, "XSetIOErrorExitHandler", None):  # since libX11 1.7
            survive_loss(self.display, self._on_loss, None)
        if self._has_extension("XWAYLAND"):
            self.close()
            raise WaylandError
        self._root = self.lib.XDefaultRootWindow(self.display)
        self._escape = self.lib.XKeysymToKeycode(self.display, ESCAPE.keysym)
        self._event = xlib.Event()
        self._keymap_due = 0.0
        self._above: dict[Handle, list[Handle]] = {}
        self.lib.XSelectInput(self.display, self._root, xlib.SUBSTRUCTURE_NOTIFY_MASK)

    def window_at(self, point: Point) -> Handle | None:
        unused, child = c_int(), c_ulong()
        self.lib.XTranslateCoordinates(self.display, self._root, self._root, *point, unused, unused, child)
        return child.value or None

    def box_of(self, window: Handle) -> Box | None:
        x, y, width, height, unused = c_int(), c_int(), c_int(), c_int(), c_int()
        if self.lib.XGetGeometry(self.display, window, c_ulong(), x, y, width, height, unused, unused):
            return Box(x.value, y.value, width.value, height.value)
        if self._lost:
            raise DesktopError(_("The display has gone away. Start again once there is one."))
        return None

    def painted_box(self, window: Handle) -> Box | None:
        """A GTK window draws its own shadow, in a see-through margin."""
        box = self.box_of(window)
        margins = self._property(self._client_in(window) or window, "_GTK_FRAME_EXTENTS")
        if box is None or len(margins) != 4 * sizeof(c_long):
            return box
        left, right, top, bottom = memoryview(margins).cast("l")
        return Box(box.x + left, box.y + top, box.width - left - right, box.height - top - bottom)

    def windows_above(self, window: Handle) -> list[Handle]:
        # A desktop holds hundreds of hidden windows, so the list is kept until some window stirs.
        self.lib.XSync(self.display, False)
        while self.lib.XCheckMaskEvent(self.display, xlib.SUBSTRUCTURE_NOTIFY_MASK, self._event):
            self._above.clear()
        if window not in self._above:
            stack = self._family(self._root)[1]
            above = stack[stack.index(window) + 1 :] if window in stack else []
            self._above[window] = [other for other in reversed(above) if self._is_visible(other)]
        return self._above[window]

    def describe(self, window: Handle) -> Window:
        client = self._client_in(window) or window
        title = self._property(client, "_NET_WM_NAME").decode("utf-8", "replace")
        owner = self._number(client, "WM_TRANSIENT_FOR")
        return Window(
            window,
            title=title or self._property(client, "WM_NAME").decode("latin-1"),
            kind=self._property(client, "WM_CLASS").rstrip(b"\0").split(b"\0")[-1].decode("latin-1"),
            process=self._number(client, "_NET_WM_PID"),
            owner=self._top_of(owner) if owner else None,
        )

    def is_modal(self, window: Handle, game: Handle, panels: Collection[Handle] = ()) -> bool:
        states = memoryview(self._property(self._client_in(window) or window, "_NET_WM_STATE")).cast("L")
        return self._atom("_NET_WM_STATE_MODAL") in states and self.describe(window).owner == game

    def mark_modal(self, window: Handle) -> None:
        """For the built-in game's dialogs: Tk has no call for it."""
        client, state = self._client_in(window) or window, c_ulong(self._atom("_NET_WM_STATE_MODAL"))
        self.lib.XChangeProperty(
            self.display, client, self._atom("_NET_WM_STATE"), self._atom("ATOM"), 32, 0, state, 1
        )
        self.lib.XSync(self.display, False)

    def focused(self) -> Handle | None:
        focus = c_ulong()
        self.lib.XGetInputFocus(self.display, focus, c_int())
        if focus.value in (xlib.POINTER_ROOT, self._root):
            return self.window_at(self.pointer().point)
        return self._top_of(focus.value) if focus.value else None

    def focus(self, window: Handle) -> None:
        client = self._client_in(window) or window
        self.lib.XSetInputFocus(self.display, client, xlib.POINTER_ROOT, xlib.CURRENT_TIME)
        self.lib.XSync(self.display, False)

    def ask_to_close(self, window: Handle) -> None:
        client = self._client_in(window) or window
        message = xlib.Event(
            type=xlib.CLIENT_MESSAGE, window=client, message_type=self._atom("WM_PROTOCOLS"), format=32
        )
        message.data[0] = self._atom("WM_DELETE_WINDOW")
        self.lib.XSendEvent(self.display, client, False, 0, message)
        self.lib.XFlush(self.display)

    def pointer(self) -> Pointer:
        x, y, mask, unused, window = c_int(), c_int(), c_int(), c_int(), c_ulong()
        self.lib.XQueryPointer(self.display, self._root, window, window, x, y, unused, unused, mask)
        return Pointer(Point(x.value, y.value), bool(mask.value & xlib.BUTTONS_MASK))

    @contextmanager
    def catching_escape(self) -> Iterator[None]:
        # Not AnyModifier: that fails whole if the window manager holds, say, Alt+Escape.
        for locks in _LOCK_STATES:
            self.lib.XGrabKey(
                self.display, self._escape, locks, self._root, False, xlib.GRAB_ASYNC, xlib.GRAB_ASYNC
            )
        self.lib.XSync(self.display, False)
        try:
            yield
        finally:
            for locks in _LOCK_STATES:
                self.lib.XUngrabKey(self.display, self._escape, locks, self._root)
            self.lib.XSync(self.display, False)
            while self.lib.XCheckTypedEvent(self.display, xlib.KEY_PRESS, self._event):
                pass  # further strokes would stop the next run

    def escape_pressed(self) -> bool:
        if self.lib.XCheckTypedEvent(self.display, xlib.KEY_PRESS, self._event):
            return True
        if perf_counter() < self._keymap_due:
            return False
        # An open menu, or another program that grabbed Escape first, keeps the event from us.
        self._keymap_due = perf_counter() + _KEYMAP_POLL_SECONDS
        keymap = create_string_buffer(_KEYMAP_BYTES)
        self.lib.XQueryKeymap(self.display, keymap)
        return bool(int.from_bytes(keymap.raw, "little") >> self._escape & 1)

    def native_actuator(self) -> Actuator | None:
        try:
            return XTestActuator(self) if self._has_extension("XTEST") else None
        except DesktopError:  # libXtst is not installed
            return None

    def close(self) -> None:
        self.lib.XCloseDisplay(self.display)

    def _has_extension(self, name: str) -> bool:
        return bool(self.lib.XQueryExtension(self.display, name.encode(), c_int(), c_int(), c_int()))

    def _atom(self, name: str) -> int:
        return int(self.lib.XInternAtom(self.display, name.encode(), False))

    def _is_visible(self, window: int) -> bool:
        found = xlib.WindowAttributes()
        self.lib.XGetWindowAttributes(self.display, window, found)
        return bool(found.map_state == xlib.IS_VIEWABLE and found.window_class == xlib.INPUT_OUTPUT)

    def _family(self, window: int) -> tuple[int, list[int]]:
        """The parent, and the children from back to front."""
        parent, array, count = c_ulong(), c_void_p(), c_int()
        self.lib.XQueryTree(self.display, window, c_ulong(), parent, array, count)
        children = list((c_ulong * count.value).from_address(array.value)) if array.value else []
        self.lib.XFree(array)
        return parent.value, children

    def _top_of(self, window: int) -> Handle | None:
        while window and (parent := self._family(window)[0]) != self._root:
            window = parent
        return window or None

    def _client_in(self, frame: int, depth: int = _MAX_FRAME_DEPTH) -> int | None:
        """The program's own window inside a window manager's frame."""
        if self._property(frame, "WM_STATE"):
            return frame
        children = self._family(frame)[1] if depth else []
        return next(filter(None, (self._client_in(child, depth - 1) for child in children)), None)

    def _property(self, window: int, name: str) -> bytes:
        bits, count, array = c_int(), c_ulong(), c_void_p()
        request = (window, self._atom(name), 0, _MAX_PROPERTY_WORDS, False, xlib.ANY_TYPE)
        self.lib.XGetWindowProperty(self.display, *request, c_ulong(), bits, count, c_ulong(), array)
        item_bytes = sizeof(c_long) if bits.value == 32 else bits.value // 8
        content = string_at(array, count.value * item_bytes) if array.value else b""
        self.lib.XFree(array)
        return content

    def _number(self, window: int, name: str) -> int | None:
        content = self._property(window, name)
        return c_ulong.from_buffer_copy(content).value if len(content) >= sizeof(c_ulong) else None


class XTestActuator(Actuator):
    name = "XTEST"

    def __init__(self, desktop: X11Desktop) -> None:
        self._x11, self._xtest, self._display = desktop.lib, xlib.libxtst(), desktop.display
        # Qt stops all other threads while it waits for the server, so none of them may be holding it.
        self.can_hold_windows = current_thread() is main_thread()
        mapping = create_string_buffer(_MAX_BUTTONS)
        self._x11.XGetPointerMapping(self._display, mapping, _MAX_BUTTONS)
        self._physical = {
            button: mapping.raw.find(logical) + 1 or logical for button, logical in _LOGICAL_BUTTON.items()
        }

    def move(self, point: Point) -> None:
        self._send_mouse(point)

    def press(self, point: Point, button: Button) -> None:
        self._send_mouse(point, (button, True))

    def release(self, point: Point, button: Button) -> None:
        self._send_mouse(point, (button, False))

    def click(self, point: Point, button: Button) -> None:
        self._send_mouse(point, (button, True), (button, False))

    def strike(self, keystroke: Keystroke) -> None:
        codes = [self._x11.XKeysymToKeycode(self._display, CODES[name].keysym) for name in keystroke]
        for code in codes:
            self._xtest.XTestFakeKeyEvent(self._display, code, True, xlib.CURRENT_TIME)
        for code in reversed(codes):
            self._xtest.XTestFakeKeyEvent(self._display, code, False, xlib.CURRENT_TIME)
        self._x11.XFlush(self._display)

    @contextmanager
    def exclusively(self) -> Iterator[None]:
        if self.can_hold_windows:
            self._x11.XGrabServer(self._display)
        try:
            yield
        finally:
            self._x11.XUngrabServer(self._display)
            self._x11.XFlush(self._display)

    def _send_mouse(self, point: Point, *changes: tuple[Button, bool]) -> None:
        """One write for all, so that not even a kill can leave a click's button down."""
        self._xtest.XTestFakeMotionEvent(self._display, xlib.THIS_SCREEN, *point, xlib.CURRENT_TIME)
        for button, down in changes:
            for part in button.parts:
                self._xtest.XTestFakeButtonEvent(self._display, self._physical[part], down, xlib.CURRENT_TIME)
        self._x11.XFlush(self._display)
