"""The built-in game: it is what `demo` plays, and it can stage the faults of real desktops."""
