"""examples/web, built and played in Chromium. `.ci/web` runs these with all that they need."""

import functools
import http.server
import os
import shutil
import sys
import threading
from urllib.parse import parse_qsl, urlencode, urlsplit

import numpy as np
import pytest
from helpers import ROOT, call

import minesweeper as ms

pytest.importorskip("ziglang")
playwright = pytest.importorskip("playwright.sync_api")
expect = playwright.expect

CHROMIUM = shutil.which(os.environ.get("CHROMIUM", "chromium"))
pytestmark = [pytest.mark.compiler, pytest.mark.skipif(not CHROMIUM, reason="needs chromium")]

SHAPES = ["squares", "hexagons"]
SMALL = {"rows": 9, "cols": 9, "mines": 10, "seed": 2**64 - 3, "difficulty": "medium"}
PHONE = {"viewport": {"width": 390, "height": 844}, "has_touch": True, "is_mobile": True}


@pytest.fixture(scope="module")
def site(tmp_path_factory):
    folder = tmp_path_factory.mktemp("web")
    shutil.copytree(ROOT / "examples/web", folder, dirs_exist_ok=True)
    (folder / "game.wasm").unlink(missing_ok=True)
    call(sys.executable, ROOT / "examples/web/build.py", folder)
    handler = functools.partial(http.server.SimpleHTTPRequestHandler, directory=folder)
    with http.server.ThreadingHTTPServer(("127.0.0.1", 0), handler) as server:
        threading.Thread(target=server.serve_forever, daemon=True).start()
        yield f"http://127.0.0.1:{server.server_port}/"
        server.shutdown()


@pytest.fixture(scope="module")
def browser():
    with playwright.sync_playwright() as driver:
        yield driver.chromium.launch(executable_path=CHROMIUM)


@pytest.fixture
def visit(site, browser):
    """Opens the page with a query. An uncaught error in it fails the test."""
    pages, errors = [], []

    def open_page(query, touch=False):
        page = browser.new_page(**(PHONE if touch else {}))
        pages.append(page)
        page.on("pageerror", lambda error: errors.append(error))
        page.goto(f"{site}?{urlencode(query)}")
        return page

    yield open_page
    for page in pages:
        page.close()
    assert errors == []


def python_game(shape, rows, cols, mines, seed, difficulty):
    return ms.Game(
        rows,
        cols,
        mines,
        seed=seed,
        first_click="opening",
        difficulty=None if difficulty == "any" else difficulty,
        geometry=ms.Geometry(rows, cols, neighbors="hex") if shape == "hexagons" else None,
    )


def cell(page, row, col):
    return page.locator(f'.cell[data-row="{row}"][data-col="{col}"]')


def settle(page):
    page.wait_for_selector('#board[aria-busy="false"]', state="attached")


def view_of(page):
    settle(page)
    return page.locator(".cell").evaluate_all("cells => cells.map(cell => +cell.dataset.code)")


def marked(page, mark):
    script = "cells => cells.map(({dataset}) => [+dataset.row, +dataset.col])"
    return {tuple(one) for one in page.locator(f'[data-mark="{mark}"]').evaluate_all(script)}


def centre(page, row, col):
    box = cell(page, row, col).bounding_box()
    return {"x": box["x"] + box["width"] / 2, "y": box["y"] + box["height"] / 2}


def hold(page, row, col):
    """A long press, until the flag is there."""
    session = page.context.new_cdp_session(page)
    finger = centre(page, row, col)
    session.send("Input.dispatchTouchEvent", {"type": "touchStart", "touchPoints": [finger]})
    expect(cell(page, row, col)).to_have_attribute("data-code", str(ms.FLAG))
    session.send("Input.dispatchTouchEvent", {"type": "touchEnd", "touchPoints": []})


@pytest.mark.parametrize("touch", [False, True], ids=["mouse", "touch"])
@pytest.mark.parametrize("shape", SHAPES)
def test_a_win_on_pythons_board(visit, shape, touch):
    page = visit({"shape": shape, **SMALL}, touch)
    game = python_game(shape, **SMALL)
    press = page.touchscreen.tap if touch else page.mouse.click

    def reveal(row, col):
        press(**centre(page, row, col))
        game.reveal(row, col)
        assert view_of(page) == game.view.ravel().tolist()

    reveal(4, 3)
    mine = np.argwhere(game.board == ms.MINE)[0]
    if touch:
        hold(page, *mine)
    else:
        cell(page, *mine).click(button="right")
    game.flag(*mine)
    expect(page.locator("#mines-left")).to_have_text("9")
    while (hint := game.hint()) is not None:
        reveal(hint.row, hint.col)
    expect(page.locator("#message")).to_have_text("You cleared the board!")
    clicks = len(game.moves) - 1
    expect(page.locator("#summary")).to_have_text(
        f"Certainly safe: {clicks} of your {clicks} moves."
    )


def test_the_copied_link_opens_the_same_board(visit):
    page = visit(SMALL)
    page.context.grant_permissions(["clipboard-read", "clipboard-write"])
    cell(page, 4, 3).click()
    view = view_of(page)
    page.locator("#share").click()
    expect(page.locator("#message")).to_contain_text("Copied.")
    link = page.evaluate("navigator.clipboard.readText()")
    assert view_of(visit(dict(parse_qsl(urlsplit(link).query)))) == view != [ms.HIDDEN] * 81


def test_the_flag_switch_and_a_chord(visit):
    page = visit({**SMALL, "row": 4, "col": 3}, touch=True)
    game = python_game("squares", **SMALL)
    game.reveal(4, 3)
    settle(page)
    page.locator("#flagging").tap()
    for mine in np.argwhere(game.board == ms.MINE):
        page.touchscreen.tap(**centre(page, *mine))
        game.flag(*mine)
    number = next(one for one in np.argwhere(game.view < ms.MINE) if game.chord(*one))
    cell(page, *number).tap()
    assert view_of(page) == game.view.ravel().tolist()


def test_a_cascade_spreads_and_its_link_reproduces_it(visit):
    page = visit({})
    with page.expect_event("worker"):
        page.select_option("[name=shape]", "hexagons")
    settle(page)
    cell(page, 2, 5).click()
    view = view_of(page)
    delay = "cell => parseFloat(getComputedStyle(cell.querySelector('.cover')).transitionDelay)"
    assert cell(page, 2, 5).evaluate(delay) == 0 < cell(page, 2, 6).evaluate(delay)
    page.reload()
    assert view_of(page) == view
    assert "shape=hexagons" in page.url


@pytest.mark.parametrize("shape", SHAPES)
def test_hints_highlight_the_clues_of_pythons_steps(visit, shape):
    page = visit({"shape": shape, **SMALL, "row": 4, "col": 3})
    game = python_game(shape, **SMALL)
    game.reveal(4, 3)
    steps = game.explain()
    assert steps
    for step in steps:
        page.click("#hint")
        settle(page)
        assert marked(page, "clue") == set(step.numbers)
        assert marked(page, "mine") == set(step.mines)
        assert marked(page, "safe") == set(step.safe)
    expect(page.locator("#message")).to_contain_text("safe.")


def test_the_review_shows_the_position_before_a_blunder(visit):
    page = visit({**SMALL, "row": 4, "col": 3})
    game = python_game("squares", **SMALL)
    game.reveal(4, 3)
    mine = tuple(np.argwhere(game.probabilities() == 1)[0])
    cell(page, *mine).click()
    page.get_by_text("Move 2. A blunder").click()
    assert view_of(page) == game.view.ravel().tolist()
    assert marked(page, "mine") == {mine}


def test_a_slow_deal_can_be_left(visit):
    slow = {"rows": 100, "cols": 100, "mines": 5000, "difficulty": "extreme", "seed": 1}
    page = visit({**slow, "row": 50, "col": 50})
    expect(page.locator("#message")).to_have_text("Dealing…")
    message_at_the_change = page.evaluate("""() => {
        const message = document.getElementById("message").textContent;
        const form = document.getElementById("settings");
        form.elements.size.selectedIndex = 0;
        form.dispatchEvent(new Event("change"));
        return message;
    }""")
    assert message_at_the_change == "Dealing…"
    assert view_of(page) == [ms.HIDDEN] * 81


@pytest.mark.parametrize(
    ("query", "message"),
    [
        ({"seed": "<b>7</b>"}, 'seed must be a whole number, not "<b>7</b>"'),
        ({"shape": "<b>round</b>"}, "shape must be one of squares, hexagons"),
        ({"rows": 5000}, "at most 100 rows"),
        ({"mines": 81}, "more than the board has room for"),
        ({"row": 9, "col": 0}, "row must be from 0 to 8"),
    ],
)
def test_a_bad_link_is_explained_in_plain_text(visit, query, message):
    page = visit(query)
    expect(page.locator("#message")).to_contain_text(message)
    assert page.locator("b").count() == 0
    page.click("#new-game")
    assert view_of(page) == [ms.HIDDEN] * 81


def test_the_module_refuses_bad_arguments(visit):
    cases = {
        "create({rows: 2.5})": "TypeError: rows must be a whole number",
        "create({cols: '9'})": "TypeError: cols must be a whole number",
        "create({rows: 2**32 + 9})": "RangeError: rows must be from 1 to 1000",
        "create({mines: -1})": "RangeError: mines must be from 0 to 81",
        "create({mines: 81})": "Error: the number of mines",
        "create({seed: 2**53})": "TypeError: seed must be a BigInt",
        "create({seed: 2n**64n})": "RangeError: seed must be from 0",
        "create({seed: -1})": "RangeError: seed must be from 0",
        "create({difficulty: 'guess'})": "RangeError: difficulty must be one of",
        "create({columns: 9})": "TypeError: there is no option columns",
        "Game.create('game.wasm', {})": "TypeError: engine must be",
        "game.reveal(9, 0)": "RangeError: row must be from 0 to 8",
        "game.reveal(0)": "TypeError: col must be a whole number",
        "game.flag(NaN, 0)": "TypeError: row must be a whole number",
        "game.chord(0, 2**32)": "RangeError: col must be from 0 to 8",
    }
    attempts = ", ".join(f"async () => {case}" for case in cases)
    errors, view = visit({}).evaluate(f"""async () => {{
        const {{ Game }} = await import("./minesweeper.js");
        const engine = await WebAssembly.compileStreaming(fetch("game.wasm"));
        const good = {{ rows: 9, cols: 9, mines: 10, seed: 7 }};
        const create = (options) => Game.create(engine, {{ ...good, ...options }});
        const game = await create({{}});
        const errors = [];
        for (const attempt of [{attempts}]) errors.push(await attempt().then(() => "", String));
        game.reveal(4, 4);
        return [errors, [...game.view()]];
    }}""")
    for (case, expected), error in zip(cases.items(), errors, strict=True):
        assert error.startswith(expected), case
    game = python_game("squares", 9, 9, 10, 7, "any")
    game.reveal(4, 4)
    assert view == game.view.ravel().tolist()
