"""A fork during an import leaves the child waiting for its lock, so no call may import."""

from helpers import run_script

EVERY_KIND_OF_CALL = """
import io, sys, numpy as np, minesweeper as ms
before = set(sys.modules)
hexagons = ms.Geometry(5, 5, neighbors="hex", holes=np.eye(5, dtype=bool))
for game in ms.Game(mines=3, geometry=hexagons), ms.Game(seed=1, difficulty="easy"):
    game.reveal(0, 1)
    game.save(saved := io.BytesIO())
    ms.Game.load(io.BytesIO(saved.getvalue())).copy()._repr_png_()
    ms.metrics(game.board), ms.hint(game.view, game.mines), ms.sample_boards(game.view, game.mines)
    ms.render_image(game.view, board=game.board), repr(game), ms.one_hot(game.view)
    list(map(str, ms.explain(game.view, game.mines)))
ms.simulate(games=50, threads=2), ms.Batch(3).step([0, 1, 2]), ms.get_sources()
ms.simulate(games=2, policy=lambda views: np.zeros(len(views), int))
ms.save_board(board := io.BytesIO(), game.board)
ms.save_position(position := io.BytesIO(), game.view, game.mines)
np.save(array := io.BytesIO(), game.board)
text = ms.render_text(game.board)
files = [board.getvalue(), array.getvalue(), saved.getvalue(), str(game.board.tolist()).encode()]
files += [text.encode(f"utf-{name}") for name in ("8-sig", "16", "16-le", "16-be", "32", "32-le")]
for data in *files, b"*,1\\n1,1", b"*3", b"\\xff":
    try:
        ms.load_boards(io.BytesIO(data))
    except ValueError:
        pass
ms.load_position(io.BytesIO(position.getvalue()))
print(*set(sys.modules) - before)
"""


def test_no_call_imports_a_module():
    assert run_script(EVERY_KIND_OF_CALL).split() == []
