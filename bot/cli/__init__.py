"""Options in, tables out. Commands import their heavy modules late, to keep `--help` quick."""
