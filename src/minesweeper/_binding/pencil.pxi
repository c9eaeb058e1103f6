# Pencil puzzles.
