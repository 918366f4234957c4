"""Two cards for five players: a strategy small enough for one machine, certified exactly."""
