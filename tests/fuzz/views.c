/* On any view, the answers agree with each other, and with the board behind the view. */
#include "arguments.h"

enum { CELLS = 12 * 12 };

typedef struct {
    ms_grid grid;
    int32_t cells, mines;
    uint8_t mask[CELLS], board[CELLS], view[CELLS];
    double risks[CELLS];
} position;

static bool is_covered(uint8_t code) {
    return code == MS_HIDDEN || code == MS_FLAG;
}

static double risk_at(const position *p, ms_cell cell) {
    return p->risks[cell.row * p->grid.cols + cell.col];
}

static void check_sample(const position *p, int32_t spared) {
    uint8_t sample[CELLS], safe[CELLS] = {0};
    safe[spared] = p->risks[spared] < 1;
    int error =
        ms_stack_sample_boards(p->grid, 1, p->view, &p->mines, 1, safe, 1, 1, sample, NULL, NULL);
    if (error == MS_ERROR_TOO_HARD) return;
    REQUIRE(error == MS_OK);
    double total = 0;
    int32_t mines = 0;
    for (int32_t i = 0; i < p->cells; i++) {
        bool mine = sample[i] == MS_MINE;
        REQUIRE((is_covered(p->view[i]) || p->view[i] == sample[i]) && !(mine && safe[i]));
        REQUIRE(p->risks[i] >= 0 && p->risks[i] <= 1 && p->risks[i] != !mine);
        total += p->risks[i];
        mines += mine;
    }
    REQUIRE(mines == p->mines && total > mines - 1e-9 && total < mines + 1e-9);
}

static void check_advice(const position *p) {
    int32_t safe = 0, openable = 0;
    for (int32_t i = 0; i < p->cells; i++) {
        safe += is_covered(p->view[i]) && p->risks[i] == 0;
        openable += is_covered(p->view[i]) && p->risks[i] < 1;
    }
    ms_cell cell;
    double risk;
    REQUIRE(ms_stack_hint(p->grid, 1, p->view, &p->mines, 1, &cell, &risk, NULL, NULL) == MS_OK);
    REQUIRE((cell.row >= 0) == (openable > 0) && (risk == 0) == (safe > 0));
    REQUIRE(!openable || (risk - risk_at(p, cell) < 1e-9 && risk_at(p, cell) - risk < 1e-9));

    ms_step *steps;
    size_t count;
    int error = ms_explain(p->grid, p->view, p->mines, &steps, &count, NULL);
    if (error == MS_ERROR_TOO_HARD) return;
    REQUIRE(error == MS_OK && (count > 0) == (safe > 0));
    for (size_t i = 0; i < count; i++) {
        REQUIRE((steps[i].safe_count > 0) == (i == count - 1));
        for (size_t j = 0; j < steps[i].safe_count; j++) REQUIRE(risk_at(p, steps[i].safe[j]) == 0);
        for (size_t j = 0; j < steps[i].mine_count; j++)
            REQUIRE(risk_at(p, steps[i].mines[j]) == 1);
    }
    ms_steps_free(steps);
}

/* What is deduced is what is certain, and a whole solution decides just that. */
static void check_deduction(const position *p) {
    uint8_t cells[CELLS], difficulties[CELLS], wanted[CELLS];
    if (ms_stack_deduce(p->grid, 1, p->view, &p->mines, 1, cells, difficulties, NULL, NULL)) return;
    size_t proved = 0, count;
    for (int32_t i = 0; i < p->cells; i++) {
        wanted[i] = is_covered(p->view[i]);
        if (!wanted[i]) continue;
        REQUIRE((cells[i] == MS_SAFE) == (p->risks[i] == 0));
        REQUIRE((cells[i] == MS_MINE) == (p->risks[i] == 1));
        proved += difficulties[i] < MS_GUESS;
    }
    ms_step *steps;
    if (ms_explain_cells(p->grid, p->view, p->mines, wanted, &steps, &count, NULL)) return;
    for (size_t i = 0; i < count; i++) proved -= steps[i].safe_count + steps[i].mine_count;
    REQUIRE(proved == 0);
    ms_steps_free(steps);
}

/* A verdict has the cell's risk, and no move wins more often than it survives. */
static void check_judgement(const position *p, int32_t at) {
    ms_cell cell = {at / p->grid.cols, at % p->grid.cols};
    ms_judgement judged;
    if (ms_stack_judge(p->grid, 1, p->view, &p->mines, 1, &cell, 1, &judged, NULL, NULL)) return;
    REQUIRE((judged.verdict == MS_WASTED) == (p->view[at] != MS_HIDDEN));
    if (judged.verdict == MS_WASTED) return;
    REQUIRE((judged.verdict == MS_PROVEN) == (p->risks[at] == 0));
    REQUIRE((judged.verdict == MS_BLUNDER) == (p->risks[at] == 1));
    uint8_t wanted[CELLS] = {0};
    wanted[at] = 1;
    double chances[CELLS];
    bool exact;
    if (ms_win_chances(p->grid, p->view, p->mines, wanted, 2, 1, chances, &exact, NULL)) return;
    REQUIRE(chances[at] >= 0 && chances[at] <= (exact ? 1 - p->risks[at] + 1e-9 : 1));
}

/* A pencil puzzle's view proves every cell of its board. */
static void check_pencil_puzzle(const position *p, bool total) {
    uint8_t view[CELLS], board[CELLS], cells[CELLS], difficulties[CELLS], grade;
    ms_options options = ms_default_options(p->grid.rows, p->grid.cols, p->mines);
    options.geometry = p->grid.geometry;
    int polls_left = 2;
    ms_host host = impatient_host(&polls_left);
    if (ms_pencil_puzzles(&options, total, 1, view, board, NULL, &host)) return;
    int32_t mines = total ? p->mines : MS_NO_TOTAL;
    if (ms_stack_deduce(p->grid, 1, view, &mines, 1, cells, difficulties, NULL, NULL)) return;
    for (int32_t i = 0; i < p->cells; i++)
        REQUIRE(cells[i] != MS_HIDDEN && (cells[i] == MS_MINE) == (board[i] == MS_MINE));
    if (!ms_stack_grade_from(p->grid, 1, board, NULL, 0, view, total, &grade, NULL, NULL))
        REQUIRE(grade < MS_GUESS);
}

static void check_board(const position *p, ms_cell start) {
    uint8_t grade, view[CELLS], planes[MS_PLANES * CELLS], one = 1;
    bool solvable, hit;
    int32_t opened, changed = 0, safe_left = 0;
    ms_metrics rest;
    if (!ms_stack_grade(p->grid, 1, p->board, &start, 1, &grade, NULL, NULL) &&
        !ms_stack_is_solvable(p->grid, 1, p->board, &start, 1, &solvable, NULL, NULL))
        REQUIRE(solvable == (grade < MS_GUESS));
    for (int32_t i = 0; i < p->cells; i++) safe_left += is_covered(p->view[i]) && !p->mask[i];
    if (!ms_stack_measure(p->grid, 1, p->board, p->view, &rest, NULL, NULL))
        REQUIRE(rest.bbbv <= safe_left && (rest.bbbv > 0) == (safe_left > 0));
    int32_t clicks;
    if (!ms_stack_zini(p->grid, 1, p->board, &clicks, NULL, NULL))
        REQUIRE(clicks >= (safe_left > 0) && clicks <= 2 * p->cells);
    if (!ms_stack_one_hot(p->grid, 1, p->view, &one, 1, planes, NULL, NULL))
        for (int32_t i = 0; i < MS_PLANES * p->cells; i++) {
            uint8_t code = p->view[i % p->cells];
            REQUIRE(planes[i] == (i / p->cells == (code == MS_FLAG ? MS_HIDDEN : code)));
        }
    memcpy(view, p->view, CELLS);
    if (ms_stack_reveal(p->grid, 1, p->board, view, &start, &opened, &hit, NULL, NULL)) return;
    for (int32_t i = 0; i < p->cells; i++) {
        REQUIRE(view[i] == p->view[i] || view[i] == p->board[i]);
        changed += view[i] != p->view[i];
    }
    REQUIRE(changed == opened + hit);
}

/* The calls on one classic grid. */
static void check_single_calls(const position *p, ms_cell start, int stack_error) {
    int32_t rows = p->grid.rows, cols = p->grid.cols;
    uint8_t board[CELLS];
    double risks[CELLS];
    ms_metrics metrics;
    REQUIRE(ms_count_neighbors(rows, cols, 1, p->mask, board, NULL) == MS_OK);
    REQUIRE(!memcmp(board, p->board, (size_t)p->cells));
    REQUIRE(ms_measure(rows, cols, board, &metrics, NULL) == MS_OK);
    REQUIRE(ms_is_solvable(rows, cols, board, start, NULL) <= 1);
    REQUIRE(ms_probabilities(rows, cols, p->view, p->mines, risks, NULL) == stack_error);
    REQUIRE(stack_error || !memcmp(risks, p->risks, (size_t)p->cells * sizeof *risks));
    REQUIRE(ms_sample_boards(rows, cols, p->view, p->mines, 1, 1, board, NULL) == 0 || stack_error);
    REQUIRE(ms_hint(rows, cols, p->view, p->mines, &start, risks, NULL) >= 0 || stack_error);
}

static void take_position(input *bytes, position *p) {
    ms_options empty = ms_default_options(p->grid.rows, p->grid.cols, 0);
    empty.geometry = p->grid.geometry;
    REQUIRE(ms_generate(&empty, NULL, 1, p->board, NULL) == MS_OK); /* shows the holes */
    for (int32_t i = 0; i < p->cells; i++) {
        int choice = p->board[i] == MS_VOID ? 12 : take(bytes, 16);
        p->mines += p->mask[i] = choice % 4 == 3;
        p->view[i] = choice < 8 ? MS_HIDDEN : choice < 10 ? MS_FLAG : 0;
    }
    REQUIRE(ms_stack_count_neighbors(p->grid, 1, p->mask, p->board, NULL, NULL) == MS_OK);
    for (int32_t i = 0; i < p->cells; i++) p->view[i] = p->view[i] ? p->view[i] : p->board[i];
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size) {
    input bytes = {data, data + size};
    int32_t rows = 1 + take(&bytes, 12), cols = 1 + take(&bytes, 12);
    position p = {.grid = ms_default_grid(rows, cols), .cells = rows * cols};
    ms_geometry *geometry = take_geometry(&bytes, rows, cols);
    p.grid.geometry = geometry;
    int lie = take(&bytes, 16), at = take(&bytes, p.cells), code = take(&bytes, 15);
    ms_cell start = take_cell(&bytes, rows, cols);
    take_position(&bytes, &p);
    if (lie == 14) p.view[at] = (uint8_t)code;
    if (lie == 15) p.mines += code - 7;

    int error =
        ms_stack_probabilities(p.grid, 1, p.view, &p.mines, 1, p.risks, sizeof(double), NULL, NULL);
    REQUIRE(error == MS_OK || error == MS_ERROR_TOO_HARD || lie >= 14);
    for (int32_t i = 0; !error && lie < 14 && i < p.cells; i++) REQUIRE(p.risks[i] != !p.mask[i]);
    if (!error) check_sample(&p, at);
    if (!error) check_advice(&p);
    if (!error) check_deduction(&p);
    if (!error && lie % 4 == 2) check_judgement(&p, at);
    if (lie == 0 && p.cells <= 36) check_pencil_puzzle(&p, code % 2);
    check_board(&p, start);
    if (!geometry) check_single_calls(&p, start, error);
    ms_geometry_free(geometry);
    return 0;
}
