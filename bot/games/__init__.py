"""Games that were played: their review, the log, importing replays, and statistics."""
