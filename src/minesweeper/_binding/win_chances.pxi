# The chance of winning by each move.
