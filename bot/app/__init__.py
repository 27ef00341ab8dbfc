"""The desktop app and the overlay: a second thin front on the sessions. `main.py` starts it."""
