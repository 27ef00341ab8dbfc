"""What the bot asks of any desktop. All coordinates are those of the whole desktop, and can be negative."""

from abc import ABC, abstractmethod
from collections.abc import Collection
from contextlib import AbstractContextManager, nullcontext
from enum import Enum, StrEnum
from typing import NamedTuple

from bot.desktop.keys import Keystroke
from bot.support.errors import SweepbotError
from bot.support.geometry import Box, Point
from bot.support.language import _

Handle = int  # the system's name for a top-level window


class DesktopError(SweepbotError):
    """The screen cannot be seen, or the mouse cannot be worked."""


class Button(Enum):
    """A button by its meaning, whichever side of the mouse the user has put it on."""

    PRIMARY = "primary"
    SECONDARY = "secondary"
    MIDDLE = "middle"
    BOTH = "both"  # primary and secondary together

    @property
    def parts(self) -> tuple["Button", ...]:
        """The single buttons: all go down in this order, and then all come up in this order."""
        return (Button.PRIMARY, Button.SECONDARY) if self is Button.BOTH else (self,)


class Input(StrEnum):
    """The ways of sending clicks and keys."""

    AUTO = "auto"  # native where the system has it
    NATIVE = "native"  # SendInput or XTEST
    PYAUTOGUI = "pyautogui"


class Pointer(NamedTuple):
    point: Point
    pressed: bool  # whether any button is down


class Window(NamedTuple):
    handle: Handle
    title: str = ""
    kind: str = ""  # the window class
    process: int | None = None
    owner: Handle | None = None  # on X11, the window that it is transient for

    def belongs_to(self, game: "Window") -> bool:
        """Whether it may be the game's. That is no evidence of a dialog: a browser is all one process."""
        return self.owner == game.handle or (self.process is not None and self.process == game.process)


class Actuator(ABC):
    """Sends mouse and key events, and asks no questions. `GuardedInput` decides when that is safe."""

    name: str
    can_hold_windows = False  # whether `exclusively` does anything

    @abstractmethod
    def move(self, point: Point) -> None: ...

    @abstractmethod
    def press(self, point: Point, button: Button) -> None: ...

    @abstractmethod
    def release(self, point: Point, button: Button) -> None: ...

    @abstractmethod
    def strike(self, keystroke: Keystroke) -> None: ...

    def click(self, point: Point, button: Button) -> None:
        try:
            self.press(point, button)
        finally:
            self.release(point, button)

    def exclusively(self) -> AbstractContextManager[None]:
        """Where the system allows it, keep every window in its place between a check and an event."""
        return nullcontext()


class Desktop(ABC):
    """The windows on the screen, and what the user is doing with the mouse and the stop key."""

    name: str

    @abstractmethod
    def window_at(self, point: Point) -> Handle | None:
        """The window that a click at `point` would reach."""

    @abstractmethod
    def box_of(self, window: Handle) -> Box | None:
        """Where the window is, or None once it has closed."""

    @abstractmethod
    def windows_above(self, window: Handle) -> list[Handle]:
        """The windows in front of this one, frontmost first, but none that is cloaked or click-through."""

    @abstractmethod
    def describe(self, window: Handle) -> Window: ...

    @abstractmethod
    def focused(self) -> Handle | None:
        """The window that a key would reach."""

    @abstractmethod
    def pointer(self) -> Pointer:
        """While the system will not say, as on the lock screen, this is where the pointer last was."""

    @abstractmethod
    def escape_pressed(self) -> bool:
        """Whether Escape is down, or was struck inside `catching_escape` since the last call."""

    def is_modal(self, window: Handle, game: Handle, panels: Collection[Handle] = ()) -> bool:
        """Whether the system says that `game` takes no input until this very window is closed.

        `panels` were open during the game, which settles it where the system cannot tell two windows apart.
        """
        return False

    def painted_box(self, window: Handle) -> Box | None:
        """`box_of`, less any margin through which the windows behind it show."""
        return self.box_of(window)

    def drawn_above(self, window: Handle) -> list[Handle]:
        """`windows_above`, and also those that let clicks through."""
        return self.windows_above(window)

    def is_locked(self) -> bool:
        """Whether the lock screen or an administrator prompt has the mouse and the keyboard."""
        return False

    def hidden_from_capture(self) -> list[Window]:
        """The windows in view that have asked to be left out of screenshots."""
        return []

    def keeping_awake(self) -> AbstractContextManager[None]:
        """Keep the machine from sleeping, and its display from going off."""
        return nullcontext()

    def catching_escape(self) -> AbstractContextManager[None]:
        """Keep every stroke of Escape for `escape_pressed`, however short."""
        return nullcontext()

    def focus(self, window: Handle) -> None:
        """Ask for the keyboard to go to this window. The system may refuse."""
        return

    def ask_to_close(self, window: Handle) -> None:
        """What the button in a window's title bar does, where the system offers it."""
        return

    def check_reachable(self, window: Window) -> None:
        """Raise if the system would drop our clicks on this window."""
        return

    def native_actuator(self) -> Actuator | None:
        return None

    def scaling(self) -> str:
        """How the display is scaled, in words."""
        return _("screen pixels and mouse coordinates are the same")

    def close(self) -> None:
        return
