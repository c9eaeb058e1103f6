/* The engine as plain functions of numbers, for JavaScript to call.
 *
 * Each instance of the WebAssembly module holds one game. A function with a list for its answer
 * writes a row of numbers, which web_answer finds, and returns their count or a negative ms_error.
 * So JavaScript never sees a struct. A cell is its number, row * cols + col. */
#include <stdlib.h>

#include "minesweeper.h"

#define EXPORT __attribute__((visibility("default")))

static ms_game *game;
static ms_adviser *adviser;

/* ---- The answer ---- */

static double *answer; /* a double holds a cell's number and a risk alike */
static size_t answer_length, answer_capacity;
static bool out_of_memory;

static void put(double number) {
    if (answer_length == answer_capacity) {
        size_t capacity = 2 * answer_capacity + 1024;
        double *larger = realloc(answer, capacity * sizeof *answer);
        if (!larger) {
            out_of_memory = true;
            return;
        }
        answer = larger;
        answer_capacity = capacity;
    }
    answer[answer_length++] = number;
}

static void put_cell(int32_t row, int32_t col) {
    put(row * ms_game_options(game).cols + col);
}

/* A list is its length, and then its cells. */
static void put_cells(const ms_cell *cells, size_t count) {
    put((double)count);
    for (size_t i = 0; i < count; i++) put_cell(cells[i].row, cells[i].col);
}

/* Ends an answer, and returns its length or an error. */
static int finish(void) {
    int result = out_of_memory ? MS_ERROR_MEMORY : (int)answer_length;
    answer_length = 0;
    out_of_memory = false;
    return result;
}

/* The numbers of the last answer. They are valid until the next call. */
EXPORT const double *web_answer(void) {
    return answer;
}

/* Answers with the characters of an error's sentence. */
EXPORT int web_error_message(int error) {
    for (const char *letter = ms_error_message(error); *letter; letter++) put(*letter);
    return finish();
}

/* ---- Playing ---- */

/* Call it once, before all that follows. With MS_UNGRADED, a board may need guesses. */
EXPORT int web_start(int32_t rows, int32_t cols, int32_t mines, uint64_t seed, bool hexagons,
                     ms_difficulty difficulty) {
    ms_geometry *geometry = NULL;
    if (hexagons) {
        ms_geometry_plan plan = {.rows = rows, .cols = cols, .pattern = MS_HEX};
        int error = ms_geometry_new(&plan, &geometry, NULL, NULL);
        if (error) return error;
    }
    ms_options options = ms_default_options(rows, cols, mines);
    options.seed = seed;
    options.first_click = MS_CLICK_OPENING;
    options.geometry = geometry;
    options.easiest = difficulty;
    options.hardest = difficulty;
    int error = ms_game_new(&options, &game);
    ms_geometry_free(geometry); /* the game has its own copy */
    if (error) return error;
    return ms_adviser_new(game, &adviser);
}

/* Answers with the move's ms_effect, and then the cell, code and wave of each change. */
EXPORT int web_move(ms_move_kind kind, int32_t row, int32_t col) {
    /* Allocate first, so that a lack of memory here leaves the move unmade. */
    ms_options options = ms_game_options(game);
    size_t cells = (size_t)options.rows * (size_t)options.cols;
    ms_change *changes = calloc(cells, sizeof *changes);
    if (!changes) return MS_ERROR_MEMORY;

    int effect = ms_game_apply(game, (ms_move){kind, row, col}, NULL);
    int32_t count = effect < 0 ? effect : ms_game_waves(game, changes, cells);
    if (count >= 0) put(effect);
    for (int32_t i = 0; i < count; i++) {
        put_cell(changes[i].row, changes[i].col);
        put(changes[i].code);
        put(changes[i].wave);
    }
    free(changes);
    return count < 0 ? count : finish();
}

EXPORT int web_status(void) {
    return (int)ms_game_status(game);
}

EXPORT int32_t web_mines_left(void) {
    return ms_game_mines_left(game);
}

/* Answers with the code of each cell; with nothing, if the board is not dealt yet. */
static int answer_grid(const uint8_t *grid) {
    ms_options options = ms_game_options(game);
    int32_t cells = grid ? options.rows * options.cols : 0;
    for (int32_t cell = 0; cell < cells; cell++) put(grid[cell]);
    return finish();
}

EXPORT int web_view(void) {
    return answer_grid(ms_game_view(game));
}

EXPORT int web_board(void) {
    return answer_grid(ms_game_board(game));
}

/* ---- Advice ---- */

/* Answers with the best cell to open and its risk; with nothing, if there is none. */
EXPORT int web_hint(void) {
    ms_cell cell;
    double risk;
    int found = ms_adviser_hint(adviser, &cell, &risk, NULL);
    if (found <= 0) return found;
    put_cell(cell.row, cell.col);
    put(risk);
    return finish();
}

static void put_clue(const ms_clue *clue) {
    bool is_total = clue->cell.row < 0;
    if (is_total)
        put(-1);
    else
        put_cell(clue->cell.row, clue->cell.col);
    put(clue->number);
    put(clue->mines);
    put_cells(clue->undecided, clue->undecided_count);
}

/* Answers with a list of steps. Each has three lists: its safe cells, its mines and its clues. */
EXPORT int web_explain(void) {
    ms_step *steps;
    size_t count;
    int error = ms_adviser_explain(adviser, &steps, &count, NULL);
    if (error < 0) return error;
    put((double)count);
    for (size_t i = 0; i < count; i++) {
        const ms_step *step = &steps[i];
        put_cells(step->safe, step->safe_count);
        put_cells(step->mines, step->mine_count);
        put((double)step->clue_count);
        for (size_t k = 0; k < step->clue_count; k++) put_clue(&step->clues[k]);
    }
    ms_steps_free(steps);
    return finish();
}

/* Answers with the kind, cell, verdict, risk and least risk of each move. */
EXPORT int web_review(void) {
    size_t count = ms_game_moves(game, NULL, 0);
    if (count == 0) return 0;
    ms_move *moves = calloc(count, sizeof *moves);
    ms_judgement *judgements = calloc(count, sizeof *judgements);
    int error = MS_ERROR_MEMORY;
    if (moves && judgements) error = ms_game_review(game, judgements, NULL);
    if (!error) {
        ms_game_moves(game, moves, count);
        for (size_t i = 0; i < count; i++) {
            put(moves[i].kind);
            put_cell(moves[i].row, moves[i].col);
            put(judgements[i].verdict);
            put(judgements[i].risk);
            put(judgements[i].least_risk);
        }
    }
    free(moves);
    free(judgements);
    return error ? error : finish();
}
