"""A game that loads, saves and draws, and imports nothing else that could hide a missing module."""

import minesweeper as ms

ms.save_board("board.txt", ms.generate(seed=1, start=(4, 4), difficulty="hard"))
game = ms.Game.from_board(ms.load_board("board.txt"))
game.reveal(4, 4)
game.save("saved.json")
game = ms.Game.load("saved.json")
print(ms.render_text(game.view), ms.explain(game.view, game.mines)[-1], ms.metrics(game.board))
print(ms.render_image(game.view).sum(), len(game._repr_png_()), ms.Batch(2, seed=1).step([0, 1]))
print(ms.simulate(games=100, seed=1, threads=2), [name for name in ms.__all__ if getattr(ms, name)])
