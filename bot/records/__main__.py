"""The process that outlives sweepbot: it waits for each game to close, and puts its records back."""

from bot.records.waiter import wait_and_put_back

wait_and_put_back()
