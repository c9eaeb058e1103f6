/* Counting as a separable 3x3 box filter, in two passes over a run of cells. The first sums each
 * column of three cells, and the second adds each three sums that lie side by side:
 *
 *     above          *   .   .   *   .
 *     middle         .   .   *   .   .
 *     below          *   .   .   .   .
 *     column sums    2   0  M+1  1   0      M is IS_MINE, which the cells beside it mask off
 *     across         2   3  M+2  2   1
 *     board          2   3   *   2   1
 */
#include "count.h"

#include "../base/bits.h"
#include "../base/cpu.h"
#include "../base/stack.h"
#include "geometry.h"
#include "shifted_count.h"

#define CELL_NANOSECONDS 0.1

enum {
    VECTOR = 32, /* cells in an AVX2 register */
    /* A column sum is the mines among its three cells, plus IS_MINE if the middle one is a mine. */
    IS_MINE = 0x10,
    MINES_ONLY = 0x0f
};

typedef struct {
    const uint8_t *above, *middle, *below; /* the run is `middle` */
    const uint8_t *joined; /* MINES_ONLY where cell i is in the same row as cell i - 1, else 0 */
    uint8_t *sums;         /* the caller sets sums[-1] and sums[length] */
    int32_t length;
    uint8_t mark; /* the code of a mine */
    bool one_row; /* all are joined, so that `joined` need not be read */
} cell_run;

/* The sums start one vector in, so that no vector of them straddles two cache lines. */
typedef struct {
    MSI_VECTOR_ALIGNED uint8_t bytes[VECTOR + MSI_BAND_CELLS + 1];
} sum_buffer;

MSI_INLINE uint8_t column_sum(uint8_t above, uint8_t middle, uint8_t below, uint8_t mark) {
    int own = middle == mark ? IS_MINE + 1 : 0;
    return (uint8_t)((above == mark) + (below == mark) + own);
}

/* Plain loops, which compilers turn into SSE2 or NEON. Returns more than MSI_MASK_MINE if any
 * cell of the run is more than that. */
static uint8_t count_portable(const cell_run *run, uint8_t *out) {
    const uint8_t *above = run->above, *middle = run->middle, *below = run->below;
    const uint8_t *joined = run->joined;
    uint8_t *MSI_RESTRICT sums = run->sums;
    uint8_t mark = run->mark;
    uint8_t seen = 0;
    ptrdiff_t length = run->length;
    for (ptrdiff_t i = 0; i < length; i++) {
        seen |= middle[i];
        sums[i] = column_sum(above[i], middle[i], below[i], mark);
    }
    for (ptrdiff_t i = 0; i < length; i++) {
        uint8_t left = sums[i - 1] & joined[i];
        uint8_t right = sums[i + 1] & joined[i + 1];
        out[i] = msi_code_of_sum((uint8_t)(left + sums[i] + right));
    }
    return seen;
}

#if MSI_X86
#    include <immintrin.h>

#    define LOAD(address) _mm256_loadu_si256((const __m256i *)(address))

/* The first pass, for one vector of cells. Returns the middle cells. */
MSI_TARGET_AVX2 MSI_INLINE __m256i sum_down(const cell_run *run, ptrdiff_t i) {
    __m256i mark = _mm256_set1_epi8((char)run->mark);
    __m256i cells = LOAD(run->middle + i);
    __m256i sum = _mm256_and_si256(_mm256_cmpeq_epi8(cells, mark), _mm256_set1_epi8(IS_MINE + 1));
    sum = _mm256_sub_epi8(sum, _mm256_cmpeq_epi8(LOAD(run->above + i), mark)); /* true is -1 */
    sum = _mm256_sub_epi8(sum, _mm256_cmpeq_epi8(LOAD(run->below + i), mark));
    _mm256_storeu_si256((__m256i *)(run->sums + i), sum);
    return cells;
}

/* The second pass, for one vector of cells. */
MSI_TARGET_AVX2 MSI_INLINE void sum_across(const cell_run *run, ptrdiff_t i, uint8_t *out) {
    __m256i left = LOAD(run->sums + i - 1);
    __m256i right = LOAD(run->sums + i + 1);
    __m256i sides;
    if (run->one_row) {
        sides = _mm256_and_si256(_mm256_add_epi8(left, right), _mm256_set1_epi8(MINES_ONLY));
    } else {
        left = _mm256_and_si256(left, LOAD(run->joined + i));
        right = _mm256_and_si256(right, LOAD(run->joined + i + 1));
        sides = _mm256_add_epi8(left, right);
    }
    __m256i sum = _mm256_add_epi8(sides, LOAD(run->sums + i));
    __m256i codes = _mm256_min_epu8(sum, _mm256_set1_epi8(MS_MINE)); /* as msi_code_of_sum */
    _mm256_storeu_si256((__m256i *)(out + i), codes);
}

/* As count_portable, for a run of at least one vector. The last vector of each pass is moved back
 * to end with the run, and so overlaps the one before it. */
MSI_TARGET_AVX2 static uint8_t count_avx2(const cell_run *given, uint8_t *out) {
    const cell_run run = *given; /* a local copy stays in registers */
    ptrdiff_t last = run.length - VECTOR;
    __m256i seen = _mm256_setzero_si256();
    for (ptrdiff_t i = 0; i < last; i += VECTOR) seen = _mm256_or_si256(seen, sum_down(&run, i));
    seen = _mm256_or_si256(seen, sum_down(&run, last));
    for (ptrdiff_t i = 0; i < last; i += VECTOR) sum_across(&run, i, out);
    sum_across(&run, last, out);
    bool is_mask = _mm256_testz_si256(seen, _mm256_set1_epi8(~MSI_MASK_MINE));
    return is_mask ? MSI_MASK_MINE : UINT8_MAX;
}
#endif

static int count_run(const cell_run *run, uint8_t *out) {
    uint8_t (*count)(const cell_run *, uint8_t *) = count_portable;
#if MSI_X86
    if (run->length >= VECTOR && msi_cpu_tier() == MSI_AVX2) count = count_avx2;
#endif
    uint8_t seen = count(run, out);
    if (seen > MSI_MASK_MINE && run->mark == MSI_MASK_MINE) return MS_ERROR_BOARD;
    return MS_OK;
}

void msi_band_prepare(msi_band *band, int32_t cols, int32_t length) {
    band->cols = cols;
    band->length = length;
    memset(band->joined, MINES_ONLY, (size_t)length);
    for (int32_t i = 0; i <= length; i += cols) band->joined[i] = 0;
}

uint8_t *msi_band_clear_margins(const msi_band *band, uint8_t *window) {
    memset(window + MSI_BAND_MARGIN - band->cols - 1, 0, (size_t)band->cols + 1);
    memset(window + MSI_BAND_MARGIN + band->length, 0, (size_t)band->cols + 1);
    return window + MSI_BAND_MARGIN;
}

/* A deck needs no comparisons, so one pass adds up all eight neighbours. */
MSI_INLINE void count_deck_cells(const uint8_t *MSI_RESTRICT deck,
                                 const uint8_t *MSI_RESTRICT joined, ptrdiff_t cols, int count,
                                 uint8_t *MSI_RESTRICT board) {
    const uint8_t *above = deck - cols, *below = deck + cols;
    for (int i = 0; i < count; i++) {
        uint8_t left = (uint8_t)(above[i - 1] + deck[i - 1] + below[i - 1]) & joined[i];
        uint8_t right = (uint8_t)(above[i + 1] + deck[i + 1] + below[i + 1]) & joined[i + 1];
        uint8_t around = (uint8_t)(left + right + above[i] + below[i]) & MINES_ONLY;
        board[i] = msi_code_of_sum(around | deck[i]);
    }
}

/* The sums of three cells side by side, for a row that fits in a vector. */
MSI_INLINE void sum_row(const uint8_t *row, const uint8_t *joined, uint8_t sums[VECTOR]) {
    for (int i = 0; i < VECTOR; i++)
        sums[i] = (uint8_t)((row[i - 1] & joined[i]) + row[i] + (row[i + 1] & joined[i + 1]));
}

/* Rolling sums, for rows that fit in a vector: each row is summed once, and serves as the row
 * below, the middle and the row above in turn. A vector runs on into the next row, which then
 * overwrites that part. So this leaves out the rows that start after `last`, the board's last
 * vector. */
MSI_INLINE void count_deck_rows(const uint8_t *MSI_RESTRICT deck,
                                const uint8_t *MSI_RESTRICT joined, ptrdiff_t cols, ptrdiff_t last,
                                uint8_t *MSI_RESTRICT board) {
    uint8_t above[VECTOR] = {0};
    uint8_t middle[VECTOR], below[VECTOR];
    sum_row(deck, joined, middle);
    for (ptrdiff_t at = 0; at <= last; at += cols) {
        sum_row(deck + at + cols, joined, below);
        for (int i = 0; i < VECTOR; i++) {
            uint8_t around = (uint8_t)(above[i] + middle[i] + below[i]) & MINES_ONLY;
            board[at + i] = msi_code_of_sum(around | deck[at + i]);
            above[i] = middle[i];
            middle[i] = below[i];
        }
    }
}

MSI_INLINE int count_decks_on(msi_tier tier, const msi_band *band, const uint8_t *decks, int count,
                              uint8_t *const *boards) {
    (void)tier;
    ptrdiff_t cols = band->cols;
    ptrdiff_t last = band->length - VECTOR; /* the last vector overlaps the one before it */
    bool by_rows = cols >= VECTOR / 2 && cols <= VECTOR && last >= 0;
    for (int lane = 0; lane < count; lane++, decks += MSI_BAND_WINDOW) {
        uint8_t *board = boards[lane];
        if (by_rows) {
            count_deck_rows(decks, band->joined, cols, last, board);
        } else {
            for (ptrdiff_t at = 0; at < last; at += VECTOR)
                count_deck_cells(decks + at, band->joined + at, cols, VECTOR, board + at);
        }
        if (last >= 0)
            count_deck_cells(decks + last, band->joined + last, cols, VECTOR, board + last);
        else
            count_deck_cells(decks, band->joined, cols, band->length, board);
    }
    return MS_OK;
}

MSI_KERNEL(int, count_decks,
           (const msi_band *band, const uint8_t *decks, int count, uint8_t *const *boards),
           (band, decks, count, boards))

void msi_count_decks(const msi_band *band, const uint8_t *decks, int count,
                     uint8_t *const *boards) {
    count_decks(band, decks, count, boards);
}

/* Counts a band of rows at a time, from a copy that includes the rows above and below it. */
static int count_narrow(int32_t rows, int32_t cols, const uint8_t *grid, uint8_t mark,
                        uint8_t *board, const ms_host *host) {
    msi_band band;
    sum_buffer buffer;
    MSI_VECTOR_ALIGNED uint8_t window[MSI_BAND_WINDOW];
    uint8_t *inside = window + MSI_BAND_MARGIN;
    uint8_t *sums = buffer.bytes + VECTOR;
    int32_t cells = rows * cols;
    int32_t band_cells = cells <= MSI_BAND_CELLS ? cells : (MSI_BAND_CELLS / cols) * cols;
    int64_t unpolled = 0;
    for (int32_t first = 0; first < cells; first += band_cells) {
        int32_t length = MSI_MIN(band_cells, cells - first);
        int32_t cells_above = first > 0 ? cols : 0;
        int32_t cells_below = first + length < cells ? cols : 0;
        /* The first and last bands need a blank margin. Those between are shaped as the first. */
        if (cells_above == 0 || cells_below == 0) {
            msi_band_prepare(&band, cols, length);
            msi_band_clear_margins(&band, window);
        }
        memcpy(inside - cells_above, grid + first - cells_above,
               (size_t)(cells_above + length + cells_below));
        sums[-1] = sums[length] = 0;
        cell_run run = {
            .above = inside - cols,
            .middle = inside,
            .below = inside + cols,
            .joined = band.joined,
            .sums = sums,
            .length = length,
            .mark = mark,
            .one_row = false,
        };
        int error = count_run(&run, board + first);
        if (error) return error;
        if (msi_interrupted_after(host, &unpolled, length)) return MS_ERROR_INTERRUPTED;
    }
    return MS_OK;
}

/* Counts a row at a time, or a piece of a long one, without copying it. */
static int count_wide(int32_t rows, int32_t cols, const uint8_t *grid, uint8_t mark, uint8_t *board,
                      const ms_host *host) {
    static const uint8_t blanks[1 + MSI_BAND_CELLS + 1] = {0};
    sum_buffer buffer;
    MSI_VECTOR_ALIGNED uint8_t joined[MSI_BAND_CELLS + 1];
    uint8_t *sums = buffer.bytes + VECTOR;
    memset(joined, MINES_ONLY, sizeof joined);
    int64_t unpolled = 0;
    for (int32_t row = 0; row < rows; row++) {
        for (int32_t col = 0; col < cols; col += MSI_BAND_CELLS) {
            int32_t first = row * cols + col;
            int32_t length = MSI_MIN(MSI_BAND_CELLS, cols - col);
            const uint8_t *middle = grid + first;
            const uint8_t *above = row > 0 ? middle - cols : blanks + 1;
            const uint8_t *below = row < rows - 1 ? middle + cols : blanks + 1;
            sums[-1] = sums[length] = 0;
            if (col > 0) sums[-1] = column_sum(above[-1], middle[-1], below[-1], mark);
            if (col + length < cols)
                sums[length] = column_sum(above[length], middle[length], below[length], mark);
            cell_run run = {
                .above = above,
                .middle = middle,
                .below = below,
                .joined = joined,
                .sums = sums,
                .length = length,
                .mark = mark,
                .one_row = true,
            };
            int error = count_run(&run, board + first);
            if (error) return error;
            if (msi_interrupted_after(host, &unpolled, length)) return MS_ERROR_INTERRUPTED;
        }
    }
    return MS_OK;
}

int msi_count_board(ms_grid grid, const uint8_t *mines, uint8_t mark, uint8_t *board,
                    const ms_host *host) {
    if (grid.geometry && msi_shifts_fit_window(grid.geometry))
        return msi_count_shifted(grid.geometry, mines, mark, board);
    if (grid.geometry) return msi_count_linked(grid.geometry, mines, mark, board, host);
    if (grid.cols <= MSI_NARROW)
        return count_narrow(grid.rows, grid.cols, mines, mark, board, host);
    return count_wide(grid.rows, grid.cols, mines, mark, board, host);
}

/* Puts MS_SAFE back in place of the numbers that were counted for it. Any other difference between
 * `source` and `counted` is an error. */
static int restore_safe_cells(const uint8_t *source, uint8_t *counted, size_t cells) {
    uint8_t wrong = 0;
    for (size_t i = 0; i < cells; i++) {
        uint8_t given = source[i];
        bool hides_number = (given == MS_SAFE) & msi_is_number(counted[i]);
        uint8_t code = hides_number ? MS_SAFE : counted[i];
        counted[i] = code;
        wrong |= code ^ given;
    }
    return wrong ? MS_ERROR_BOARD : MS_OK;
}

/* A board is valid if counting its mines afresh gives the same board, but for MS_SAFE. */
int msi_copy_checked(ms_grid grid, const uint8_t *source, uint8_t *board) {
    size_t cells = msi_area(grid);
    /* Counting from a copy of our own makes a valid board even if `source` changes meanwhile. A
     * board that fits in one band is copied by count_narrow anyway. */
    bool fits_one_band = grid.cols <= MSI_NARROW && cells <= MSI_BAND_CELLS;
    const uint8_t *mines = source;
    if (!fits_one_band) {
        memcpy(board, source, cells);
        mines = board;
    }
    msi_count_board(grid, mines, MS_MINE, board, NULL);
    if (memcmp(board, source, cells) == 0) return MS_OK;
    return restore_safe_cells(source, board, cells);
}

int32_t msi_copy_board(ms_grid grid, const uint8_t *source, uint8_t *board) {
    int32_t cells = grid.rows * grid.cols;
    int32_t mines = 0;
    if (msi_copy_checked(grid, source, board)) return MS_ERROR_BOARD;
    for (int32_t i = 0; i < cells; i += 64)
        mines += msi_bit_count(msi_match(board + i, cells - i, MS_MINE));
    return mines;
}

typedef struct {
    msi_stack stack;
    const uint8_t *masks;
    uint8_t *boards;
} count_job;

static void count_each(const void *opaque, msi_walk *walk) {
    const count_job *job = opaque;
    size_t cells = msi_area(job->stack.grid);
    while (msi_next_grid(walk)) {
        const uint8_t *mask = job->masks + walk->at * cells;
        uint8_t *board = job->boards + walk->at * cells;
        walk->error = msi_count_board(job->stack.grid, mask, MSI_MASK_MINE, board, job->stack.host);
    }
}

int ms_stack_count_neighbors(ms_grid grid, size_t count, const uint8_t *masks, uint8_t *boards,
                             size_t *fault, const ms_host *host) {
    count_job job = {{grid, count, host}, masks, boards};
    return msi_run_stack(&job.stack, count_each, CELL_NANOSECONDS, fault);
}

int ms_count_neighbors(int32_t rows, int32_t cols, size_t count, const uint8_t *masks,
                       uint8_t *boards, const ms_host *host) {
    return ms_stack_count_neighbors(ms_default_grid(rows, cols), count, masks, boards, NULL, host);
}
