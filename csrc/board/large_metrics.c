/* Metrics of a classic board of any size, by run-based connected-component labelling.
 *
 * A run is an unbroken line of cells along a row. Each run starts as a group of its own. Where two
 * runs in neighbouring rows touch, a union-find forest joins their groups, if they are not one
 * already. So the groups are the runs, less the joins:
 *
 *     a a . b b . . c       4 runs and 2 joins (a with d, b with d) make 2 groups
 *     . . d . . . . .
 */
#include "../base/bits.h"
#include "../base/grid.h"
#include "../base/grow.h"
#include "../base/host.h"
#include "count.h"
#include "metrics.h"

/* What `kinds` holds. These values come from counting the zeros as if they were mines: a zero is
 * then MS_MINE, a cell that touches none is 0, and every other value is neither kind. */
enum { OPENING = MS_MINE, ISLAND = 0, NEITHER = 1 };

/* Rows are read 64 cells at a time, so `kinds` has room to read past the last cell. */
enum { SPARE_CELLS = 64 };

/* A run and the gap after it take two cells or more. */
enum { MOST_RUNS_PER_WORD = 64 / 2 };

/* The room in `parents` ahead of the runs so far: enough that a small board allocates seldom. */
enum { SPARE_RUNS = 8 * MOST_RUNS_PER_WORD };

typedef struct {
    int32_t rows, cols;
    uint8_t *kinds;
    uint64_t *words; /* a bit for each cell, with a blank row above and a blank after each row */
    size_t word_count;
    uint32_t *parents; /* of each run, in the union-find forest; runs are in reading order */
    size_t parent_capacity;
} survey;

/* Sets `words` to the cells of one kind. */
static void mark_kind(survey *board, uint8_t kind) {
    memset(board->words, 0, board->word_count * sizeof *board->words);
    size_t cols = (size_t)board->cols;
    for (size_t row = 0; row < (size_t)board->rows; row++) {
        for (size_t col = 0; col < cols; col += 64) {
            uint64_t bits = msi_match(board->kinds + row * cols + col, 64, kind);
            if (cols - col < 64) bits &= MSI_BIT(cols - col) - 1;
            msi_add_bits_at(board->words, (row + 1) * (cols + 1) + col, bits);
        }
    }
}

/* One word of cells, on the way through the board.
 *
 *     bits     . # # # . . # . .
 *     starts   . # . . . . # . .     the first cell of each run
 *     reach    . # # # # . # # .     each run, and the cell after it
 */
typedef struct {
    uint64_t bits, starts, reach;
    uint32_t runs_before; /* how many started in earlier words */
} row_scan;

/* Moves on to the next word, into which a run may continue. */
MSI_INLINE void advance(row_scan *scan, uint64_t bits) {
    uint64_t after_a_cell = (bits << 1) | (scan->bits >> 63);
    scan->runs_before += (uint32_t)msi_bit_count(scan->starts);
    scan->bits = bits;
    scan->starts = bits & ~after_a_cell;
    scan->reach = bits | after_a_cell;
}

/* The number of the last run that starts among the bits `so_far`, or in an earlier word. */
MSI_INLINE uint32_t last_run(const row_scan *scan, uint64_t so_far) {
    return scan->runs_before + (uint32_t)msi_bit_count(scan->starts & so_far) - 1;
}

/* The run that stands for this run's group: union-find's "find", with path halving. */
MSI_INLINE uint32_t group_of(uint32_t *parents, uint32_t run) {
    do {
        uint32_t grandparent = parents[parents[run]];
        parents[run] = grandparent;
        run = grandparent;
    } while (parents[run] != run);
    return run;
}

/* Joins the groups of the runs that touch in this word, and returns how many joins that made. Two
 * runs touch, by a side or a corner, if the later one starts within reach of the other. */
MSI_INLINE int32_t join_touching(uint32_t *parents, const row_scan *upper, const row_scan *lower) {
    int32_t joins = 0;
    uint64_t touches = (upper->starts & lower->reach) | (lower->starts & upper->reach);
    for (; touches; touches &= touches - 1) {
        uint64_t up_to_touch = touches ^ (touches - 1); /* the lowest bit, and all below it */
        uint32_t one = group_of(parents, last_run(upper, up_to_touch));
        uint32_t other = group_of(parents, last_run(lower, up_to_touch));
        joins += one != other;
        parents[MSI_MAX(one, other)] = MSI_MIN(one, other);
    }
    return joins;
}

/* Returns the number of groups of `kind`, or an error, and writes their cells' total. Two scans go
 * through the same bits, with `upper` exactly one row behind `lower`. */
static int32_t count_groups(survey *board, uint8_t kind, int32_t *cells, const ms_host *host) {
    mark_kind(board, kind);
    size_t row_length = (size_t)board->cols + 1;
    size_t lag_words = row_length / 64;
    size_t lag_bits = row_length % 64;
    row_scan lower = {0};
    row_scan upper = {0};
    int32_t joins = 0;
    int32_t total = 0;
    int64_t unpolled = 0;
    for (size_t word = lag_words; word < board->word_count; word++) {
        const uint64_t *above = board->words + word - lag_words;
        uint64_t carried = word > lag_words ? msi_shifted_out(above[-1], lag_bits) : 0;
        advance(&lower, board->words[word]);
        advance(&upper, (above[0] << lag_bits) | carried);
        total += msi_bit_count(lower.bits);
        if (!MSI_GROW(board->parents, board->parent_capacity, lower.runs_before + SPARE_RUNS))
            return MS_ERROR_MEMORY;
        if (msi_interrupted_after(host, &unpolled, 64)) return MS_ERROR_INTERRUPTED;
        /* Each new run is its own parent. A fixed count is quicker than the exact one. */
        uint32_t *new_runs = board->parents + lower.runs_before;
        for (uint32_t i = 0; i < MOST_RUNS_PER_WORD; i++) new_runs[i] = lower.runs_before + i;
        joins += join_touching(board->parents, &upper, &lower);
    }
    *cells = total;
    int32_t runs = (int32_t)lower.runs_before + msi_bit_count(lower.starts);
    return runs - joins;
}

/* Checks the board, and writes the kind of each cell. */
static int find_kinds(survey *board, const uint8_t *codes, const ms_host *host) {
    ms_grid grid = ms_default_grid(board->rows, board->cols);
    uint8_t *kinds = board->kinds;
    int32_t cells = board->rows * board->cols;
    int error = msi_copy_checked(grid, codes, kinds);
    if (error) return error;
    memset(kinds + cells, 0, SPARE_CELLS);
    for (int32_t i = 0; i < cells; i++) kinds[i] = kinds[i] == 0 ? OPENING : 0;
    error = msi_count_board(grid, kinds, OPENING, kinds, host);
    if (error) return error;
    for (int32_t i = 0; i < cells; i++) kinds[i] = codes[i] == MS_MINE ? NEITHER : kinds[i];
    return MS_OK;
}

static int measure(survey *board, const uint8_t *codes, ms_metrics *metrics, const ms_host *host) {
    int error = find_kinds(board, codes, host);
    if (error) return error;
    int32_t zeros, island_cells;
    int32_t openings = count_groups(board, OPENING, &zeros, host);
    if (openings < 0) return openings;
    int32_t islands = count_groups(board, ISLAND, &island_cells, host);
    if (islands < 0) return islands;
    *metrics =
        (ms_metrics){.bbbv = openings + island_cells, .openings = openings, .islands = islands};
    return MS_OK;
}

void msi_measure_large(const void *opaque, msi_walk *walk) {
    const msi_measure_job *job = opaque;
    ms_grid grid = job->stack.grid;
    size_t cells = msi_area(grid);
    size_t bits = ((size_t)grid.rows + 1) * ((size_t)grid.cols + 1);
    size_t word_count = bits / 64 + 2; /* rounded up, and one more for msi_add_bits_at */
    survey state = {.rows = grid.rows, .cols = grid.cols, .word_count = word_count};
    state.words = malloc(word_count * sizeof *state.words + cells + SPARE_CELLS);
    if (!state.words) {
        walk->error = MS_ERROR_MEMORY;
        return;
    }
    state.kinds = (uint8_t *)(state.words + word_count);
    while (msi_next_grid(walk))
        walk->error = measure(&state, job->boards + walk->at * cells, job->metrics + walk->at,
                              job->stack.host);
    free(state.parents);
    free(state.words);
}
