"""`selftest`: a small mod that measures, inside the game, what the simulator takes for granted."""
