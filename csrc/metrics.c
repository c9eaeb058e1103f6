/* 3BV, openings and islands. Groups are counted by joining the runs of cells in adjacent rows. */
#include "bits.h"
#include "count.h"
#include "grid.h"
#include "grow.h"
#include "host.h"

/* What the second grid holds for a zero, and for a safe number that touches none. */
enum { OPENING = MS_MINE, ISLAND = 0 };

/* Cells start to end - 1, numbered as if each row had one more, so that no run spans two rows. */
typedef struct {
    uint32_t start, end, parent;
} run;

typedef struct {
    run *at;
    size_t count, capacity;
} run_list;

static bool list_row(run_list *runs, const uint8_t *row, int32_t cols, uint8_t kind,
                     uint32_t first) {
    uint64_t carry = 0;
    for (int32_t col = 0; col <= cols; col += 64, first += 64) {
        if (!MS_GROW(runs->at, runs->capacity, runs->count + 32)) return false;
        uint64_t bits = ms_match(row + col, 64, kind);
        if (cols - col < 64) bits &= MS_BIT(cols - col) - 1;
        uint64_t before = bits << 1 | carry;
        run *next = runs->at + runs->count, *ending = next - carry;
        for (uint64_t starts = bits & ~before; starts; starts &= starts - 1, next++)
            *next = (run){first + (uint32_t)ms_lowest_bit(starts), 0, (uint32_t)(next - runs->at)};
        for (uint64_t ends = before & ~bits; ends; ends &= ends - 1)
            ending++->end = first + (uint32_t)ms_lowest_bit(ends);
        runs->count = (size_t)(next - runs->at);
        carry = bits >> 63;
    }
    return true;
}

MS_INLINE uint32_t root_of(run *runs, uint32_t at) {
    while (runs[at].parent != at) at = runs[at].parent = runs[runs[at].parent].parent;
    return at;
}

/* Returns the number of groups of `kind`, or an error, and writes their cells' total. */
static int32_t count_groups(const uint8_t *kinds, int32_t rows, int32_t cols, uint8_t kind,
                            run_list *list, int32_t *cells, const ms_host *host) {
    uint32_t stride = (uint32_t)cols + 1, above = 0;
    int32_t groups = 0;
    int64_t unpolled = 0;
    list->count = 0;
    *cells = 0;
    for (int32_t row = 0; row < rows; row++) {
        uint32_t first = (uint32_t)list->count;
        if (!list_row(list, kinds + row * cols, cols, kind, (uint32_t)row * stride))
            return MS_ERROR_MEMORY;
        if (ms_interrupted_after(host, &unpolled, cols)) return MS_ERROR_INTERRUPTED;
        run *runs = list->at;
        for (uint32_t i = first; i < list->count; i++) {
            *cells += (int32_t)(runs[i].end - runs[i].start);
            groups++;
            while (runs[above].end + stride < runs[i].start) above++;
            for (uint32_t j = above; runs[j].start + stride <= runs[i].end; j++) {
                uint32_t root = root_of(runs, j);
                groups -= root != i;
                runs[root].parent = i;
            }
        }
    }
    return groups;
}

static int measure(int32_t rows, int32_t cols, const uint8_t *board, uint8_t *kinds, run_list *runs,
                   ms_metrics *metrics, const ms_host *host) {
    int32_t cells = rows * cols, grouped;
    /* Counting the zeros as if they were mines finds the cells that touch none. */
    for (int32_t i = 0; i < cells; i++) kinds[i] = board[i] == 0 ? OPENING : 0;
    int error = ms_count(rows, cols, kinds, OPENING, kinds, host);
    if (error) return error;
    for (int32_t i = 0; i < cells; i++) kinds[i] = board[i] == MS_MINE ? 1 : kinds[i];
    int32_t openings = count_groups(kinds, rows, cols, OPENING, runs, &grouped, host);
    if (openings < 0) return openings;
    int32_t islands = count_groups(kinds, rows, cols, ISLAND, runs, &grouped, host);
    if (islands < 0) return islands;
    *metrics = (ms_metrics){openings + grouped, openings, islands};
    return MS_OK;
}

int ms_measure(int32_t rows, int32_t cols, const uint8_t *board, ms_metrics *metrics,
               const ms_host *host) {
    if (!ms_is_size(rows, cols)) return MS_ERROR_SIZE;
    uint8_t *kinds = malloc((size_t)(rows * cols) + 64); /* rows are read 64 cells at a time */
    run_list runs = {0};
    int result = MS_ERROR_MEMORY;
    if (kinds && MS_GROW(runs.at, runs.capacity, 256)) {
        memset(kinds + rows * cols, 0, 64);
        result = ms_copy_board(rows, cols, board, kinds);
        if (result >= 0) result = measure(rows, cols, board, kinds, &runs, metrics, host);
    }
    free(runs.at);
    free(kinds);
    return result;
}
