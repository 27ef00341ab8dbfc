"""Keeping the bot's results out of a person's best times, history and replays. `keeper` is the way in."""
