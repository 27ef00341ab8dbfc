"""The report of `study`."""
