"""The parts of libX11 and libXtst that the bot calls."""

from ctypes import (
    CDLL,
    CFUNCTYPE,
    POINTER,
    Structure,
    c_char_p,
    c_int,
    c_long,
    c_ubyte,
    c_uint,
    c_ulong,
    c_void_p,
)
from functools import cache

from bot.desktop.base import DesktopError
from bot.desktop.foreign import Signatures, bind
from bot.support.language import _

POINTER_ROOT = 1  # as a focus: keys go to the window under the pointer
CURRENT_TIME = 0
ANY_TYPE = 0
THIS_SCREEN = -1
KEY_PRESS = 2
CLIENT_MESSAGE = 33
IS_VIEWABLE = 2
INPUT_OUTPUT = 1
GRAB_ASYNC = 1
SUBSTRUCTURE_NOTIFY_MASK = 1 << 19
BUTTONS_MASK = 0b111 << 8
CAPS_LOCK_MASK = 1 << 1
NUM_LOCK_MASK = 1 << 4


class WindowAttributes(Structure):
    _fields_ = (
        ("geometry_and_depth", c_int * 6),
        ("visual", c_void_p),
        ("root", c_ulong),
        ("window_class", c_int),
        ("gravities_and_backing_store", c_int * 3),
        ("backing_planes_and_pixel", c_ulong * 2),
        ("save_under", c_int),
        ("colormap", c_ulong),
        ("map_installed", c_int),
        ("map_state", c_int),
        ("event_masks", c_long * 3),
        ("override_redirect", c_int),
        ("screen", c_void_p),
    )


class Event(Structure):
    """An XClientMessageEvent, padded to hold any other event."""

    _fields_ = (
        ("type", c_int),
        ("serial", c_ulong),
        ("send_event", c_int),
        ("display", c_void_p),
        ("window", c_ulong),
        ("message_type", c_ulong),
        ("format", c_int),
        ("data", c_long * 24),
    )


_Display = c_void_p
_Id = c_ulong  # a window, an atom or a keysym
_IdOut, _IntOut, _ArrayOut = POINTER(c_ulong), POINTER(c_int), POINTER(c_void_p)
_ErrorHandler = CFUNCTYPE(c_int, c_void_p, c_void_p)
_IOErrorHandler = CFUNCTYPE(c_int, c_void_p)
LossHandler = CFUNCTYPE(None, c_void_p, c_void_p)

_X11: Signatures = {
    "XOpenDisplay": (_Display, c_char_p),
    "XCloseDisplay": (c_int, _Display),
    "XDefaultRootWindow": (_Id, _Display),
    "XSetErrorHandler": (c_void_p, _ErrorHandler),
    "XSetIOErrorHandler": (c_void_p, _IOErrorHandler),
    "XSetIOErrorExitHandler": (None, _Display, LossHandler, c_void_p),
    "XQueryExtension": (c_int, _Display, c_char_p, _IntOut, _IntOut, _IntOut),
    "XFlush": (c_int, _Display),
    "XSync": (c_int, _Display, c_int),
    "XFree": (c_int, c_void_p),
    "XGrabServer": (c_int, _Display),
    "XUngrabServer": (c_int, _Display),
    "XInternAtom": (_Id, _Display, c_char_p, c_int),
    "XQueryTree": (c_int, _Display, _Id, _IdOut, _IdOut, _ArrayOut, _IntOut),
    "XGetGeometry": (c_int, _Display, _Id, _IdOut, *[_IntOut] * 6),
    "XGetWindowAttributes": (c_int, _Display, _Id, POINTER(WindowAttributes)),
    "XGetWindowProperty": (
        *(c_int, _Display, _Id, _Id, c_long, c_long, c_int, _Id),
        *(_IdOut, _IntOut, _IdOut, _IdOut, _ArrayOut),
    ),
    "XChangeProperty": (c_int, _Display, _Id, _Id, _Id, c_int, c_int, _IdOut, c_int),
    "XTranslateCoordinates": (c_int, _Display, _Id, _Id, c_int, c_int, _IntOut, _IntOut, _IdOut),
    "XQueryPointer": (c_int, _Display, _Id, _IdOut, _IdOut, *[_IntOut] * 5),
    "XGetPointerMapping": (c_int, _Display, c_char_p, c_int),
    "XGetInputFocus": (c_int, _Display, _IdOut, _IntOut),
    "XSetInputFocus": (c_int, _Display, _Id, c_int, c_ulong),
    "XKeysymToKeycode": (c_ubyte, _Display, _Id),
    "XQueryKeymap": (c_int, _Display, c_char_p),
    "XGrabKey": (c_int, _Display, c_int, c_uint, _Id, c_int, c_int, c_int),
    "XUngrabKey": (c_int, _Display, c_int, c_uint, _Id),
    "XCheckTypedEvent": (c_int, _Display, c_int, POINTER(Event)),
    "XCheckMaskEvent": (c_int, _Display, c_long, POINTER(Event)),
    "XSelectInput": (c_int, _Display, _Id, c_long),
    "XSendEvent": (c_int, _Display, _Id, c_int, c_long, POINTER(Event)),
}
_XTST: Signatures = {
    "XTestFakeMotionEvent": (c_int, _Display, c_int, c_int, c_int, c_ulong),
    "XTestFakeButtonEvent": (c_int, _Display, c_uint, c_int, c_ulong),
    "XTestFakeKeyEvent": (c_int, _Display, c_uint, c_int, c_ulong),
}

# Any window can close between two calls. Xlib would end the process for that; we see a failed call.
_IGNORE_ERROR = _ErrorHandler(lambda display, error: 0)
# When a display goes away, this leaves it to the connection's own `LossHandler` whether the process ends.
_IGNORE_IO_ERROR = _IOErrorHandler(lambda display: 0)


@cache
def libx11() -> CDLL:
    library = _load("libX11.so.6", _X11)
    library.XSetErrorHandler(_IGNORE_ERROR)
    library.XSetIOErrorHandler(_IGNORE_IO_ERROR)
    return library


@cache
def libxtst() -> CDLL:
    return _load("libXtst.so.6", _XTST)


def _load(name: str, signatures: Signatures) -> CDLL:
    try:
        return bind(CDLL(name), signatures)
    except OSError as error:
        raise DesktopError(
            _("{name} is missing. Install it with your system's package manager.").format(name=name)
        ) from error
