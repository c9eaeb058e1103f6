/* Metrics of a board of any size. A group is made of runs of cells along rows; the groups are the
 * runs, less the touches between rows that join two groups into one. */
#include "../base/bits.h"
#include "../base/grid.h"
#include "../base/grow.h"
#include "../base/host.h"
#include "count.h"
#include "metrics.h"

/* What `kinds` holds for a zero, and for a safe number that touches none. */
enum { OPENING = MS_MINE, ISLAND = 0 };

typedef struct {
    int32_t rows, cols;
    uint8_t *kinds;
    uint64_t *words; /* a bit for each cell, with a blank row above and a blank after each row */
    size_t word_count;
    uint32_t *parents; /* of each run, in a union-find forest */
    size_t parent_capacity;
} survey;

static void mark_kind(survey *board, uint8_t kind) {
    memset(board->words, 0, board->word_count * sizeof *board->words);
    size_t cols = (size_t)board->cols;
    for (size_t row = 0; row < (size_t)board->rows; row++) {
        for (size_t col = 0; col < cols; col += 64) {
            uint64_t bits = msi_match(board->kinds + row * cols + col, 64, kind);
            if (cols - col < 64) bits &= MSI_BIT(cols - col) - 1;
            size_t at = (row + 1) * (cols + 1) + col;
            board->words[at / 64] |= bits << at % 64;
            board->words[at / 64 + 1] |= bits >> 1 >> (63 - at % 64);
        }
    }
}

/* One word's worth of a row, while passing along it. */
typedef struct {
    uint64_t bits, starts, reach; /* reach: the runs, each with the cell after it */
    uint32_t runs_before;
} row_scan;

MSI_INLINE void advance(row_scan *scan, uint64_t bits) {
    uint64_t shifted = bits << 1 | scan->bits >> 63;
    uint32_t runs = scan->runs_before + (uint32_t)msi_bit_count(scan->starts);
    *scan = (row_scan){bits, bits & ~shifted, bits | shifted, runs};
}

/* The group of the last run that starts among the bits `so_far`, or before them. */
MSI_INLINE uint32_t group_of(uint32_t *parents, const row_scan *scan, uint64_t so_far) {
    uint32_t run = scan->runs_before + (uint32_t)msi_bit_count(scan->starts & so_far) - 1;
    do run = parents[run] = parents[parents[run]];
    while (parents[run] != run);
    return run;
}

/* Returns the number of groups of `kind`, or an error, and writes their cells' total. */
static int32_t count_groups(survey *board, uint8_t kind, int32_t *cells, const ms_host *host) {
    mark_kind(board, kind);
    size_t stride = (size_t)board->cols + 1, lag = stride / 64, shift = stride % 64;
    row_scan lower = {0}, upper = {0};
    int32_t joined = 0, total = 0;
    int64_t unpolled = 0;
    for (size_t word = lag; word < board->word_count; word++) {
        const uint64_t *above = board->words + word - lag;
        advance(&lower, board->words[word]);
        advance(&upper, above[0] << shift | (word > lag ? above[-1] >> 1 >> (63 - shift) : 0));
        total += msi_bit_count(lower.bits);
        if (!MSI_GROW(board->parents, board->parent_capacity, lower.runs_before + 256))
            return MS_ERROR_MEMORY;
        if (msi_interrupted_after(host, &unpolled, 64)) return MS_ERROR_INTERRUPTED;
        uint32_t *parents = board->parents, *fresh = parents + lower.runs_before;
        for (uint32_t i = 0; i < 32; i++) fresh[i] = lower.runs_before + i;
        /* Two runs touch if the later one starts within reach of the other. */
        uint64_t touches = (upper.starts & lower.reach) | (lower.starts & upper.reach);
        for (; touches; touches &= touches - 1) {
            uint32_t one = group_of(parents, &upper, touches ^ (touches - 1));
            uint32_t other = group_of(parents, &lower, touches ^ (touches - 1));
            joined += one != other;
            parents[MSI_MAX(one, other)] = MSI_MIN(one, other);
        }
    }
    *cells = total;
    return (int32_t)lower.runs_before + msi_bit_count(lower.starts) - joined;
}

static int measure(survey *board, const uint8_t *codes, ms_metrics *metrics, const ms_host *host) {
    uint8_t *kinds = board->kinds;
    int32_t cells = board->rows * board->cols, grouped;
    int32_t mines = msi_copy_board(ms_default_grid(board->rows, board->cols), codes, kinds);
    if (mines < 0) return mines;
    memset(kinds + cells, 0, 64);
    /* Counting the zeros as if they were mines finds the cells that touch none. */
    for (int32_t i = 0; i < cells; i++) kinds[i] = kinds[i] == 0 ? OPENING : 0;
    int error =
        msi_count_board(ms_default_grid(board->rows, board->cols), kinds, OPENING, kinds, host);
    if (error) return error;
    for (int32_t i = 0; i < cells; i++) kinds[i] = codes[i] == MS_MINE ? 1 : kinds[i];
    int32_t openings = count_groups(board, OPENING, &grouped, host);
    if (openings < 0) return openings;
    int32_t islands = count_groups(board, ISLAND, &grouped, host);
    if (islands < 0) return islands;
    *metrics = (ms_metrics){openings + grouped, openings, islands};
    return MS_OK;
}

void msi_measure_large(const void *opaque, msi_walk *walk) {
    const msi_measure_job *job = opaque;
    ms_grid grid = job->stack.grid;
    size_t bits = ((size_t)grid.rows + 1) * ((size_t)grid.cols + 1), cells = msi_area(grid);
    survey state = {.rows = grid.rows, .cols = grid.cols, .word_count = bits / 64 + 2};
    /* Rows are read 64 cells at a time, so there is room to read past the last. */
    state.words = malloc(state.word_count * sizeof *state.words + cells + 64);
    if (state.words)
        state.kinds = (uint8_t *)(state.words + state.word_count);
    else
        walk->error = MS_ERROR_MEMORY;
    while (msi_next_grid(walk))
        walk->error = measure(&state, job->boards + walk->at * cells, job->metrics + walk->at,
                              job->stack.host);
    free(state.parents);
    free(state.words);
}
