# The fewest clicks that clear a board.
