#include "geometry.h"

#include "../base/bits.h"
#include "../base/host.h"

#include <stdlib.h>

typedef struct {
    size_t count;
    ms_cell steps[MS_MAX_NEIGHBORS];
} named_pattern;

/* MS_HEX is as seen from an even row. */
static const named_pattern NAMED[] = {
    [MS_KING] = {8, {{-1, -1}, {-1, 0}, {-1, 1}, {0, -1}, {0, 1}, {1, -1}, {1, 0}, {1, 1}}},
    [MS_CROSS] = {4, {{-1, 0}, {0, -1}, {0, 1}, {1, 0}}},
    [MS_KNIGHT] = {8, {{-2, -1}, {-2, 1}, {-1, -2}, {-1, 2}, {1, -2}, {1, 2}, {2, -1}, {2, 1}}},
    [MS_HEX] = {6, {{-1, -1}, {-1, 0}, {0, -1}, {0, 1}, {1, -1}, {1, 0}}},
};

/* MSI_NO_CELL if it falls off an edge that is not joined. */
static int64_t moved(int64_t to, int32_t size, bool wraps) {
    if (to >= 0 && to < size) return to;
    return wraps ? (to % size + size) % size : MSI_NO_CELL;
}

/* The plan's k-th neighbour of a cell, or MSI_NO_CELL. From a table it may be any number. */
static int32_t planned(const ms_geometry_plan *plan, ms_cell cell, size_t k) {
    if (plan->pattern == MS_TABLE)
        return plan->table[(size_t)(cell.row * plan->cols + cell.col) * plan->count + k];
    ms_cell step = plan->pattern == MS_OFFSETS ? plan->offsets[k] : NAMED[plan->pattern].steps[k];
    int shift = plan->pattern == MS_HEX && step.row && cell.row % 2;
    int64_t row = moved((int64_t)cell.row + step.row, plan->rows, plan->wrap_rows);
    int64_t col = moved((int64_t)cell.col + step.col + shift, plan->cols, plan->wrap_cols);
    return row < 0 || col < 0 ? MSI_NO_CELL : (int32_t)(row * plan->cols + col);
}

/* Writes a cell's links, as yet without the way back. Returns how many, or an error. */
static int link_cell(const ms_geometry_plan *plan, ms_geometry *geometry, int32_t cell,
                     size_t choices) {
    const uint8_t *blank = msi_blank_view(geometry);
    uint32_t *links = geometry->links + (size_t)cell * MS_MAX_NEIGHBORS;
    ms_cell place = {cell / plan->cols, cell % plan->cols};
    int count = 0;
    for (size_t k = 0; k < choices && blank[cell] != MS_VOID; k++) {
        int32_t other = planned(plan, place, k);
        if (other < MSI_NO_CELL || other >= plan->rows * plan->cols) return MS_ERROR_CELL;
        if (other == MSI_NO_CELL || other == cell || blank[other] == MS_VOID) continue;
        int at = count;
        while (at > 0 && msi_linked_cell(links[at - 1]) > other) at--;
        if (at > 0 && msi_linked_cell(links[at - 1]) == other) continue;
        if (count == MS_MAX_NEIGHBORS) return MS_ERROR_CROWDED;
        for (int i = count++; i > at; i--) links[i] = links[i - 1];
        links[at] = (uint32_t)other * MS_MAX_NEIGHBORS;
    }
    for (int i = count; i < MS_MAX_NEIGHBORS; i++) links[i] = (uint32_t)cell * MS_MAX_NEIGHBORS;
    return count;
}

static int link_back(ms_geometry *geometry, int32_t cell) {
    const uint8_t *counts = msi_link_counts(geometry);
    for (int i = 0; i < counts[cell]; i++) {
        uint32_t *link = geometry->links + (size_t)cell * MS_MAX_NEIGHBORS + i, back = 0;
        int32_t other = msi_linked_cell(*link);
        while (back < counts[other] && msi_linked_cell(msi_links(geometry, other)[back]) != cell)
            back++;
        if (back == counts[other]) return MS_ERROR_ONE_WAY;
        *link += back;
    }
    return MS_OK;
}

/* Leaves *cell at the one at fault. */
static int build(const ms_geometry_plan *plan, ms_geometry *geometry, int32_t *cell,
                 const ms_host *host) {
    int32_t cells = plan->rows * plan->cols;
    uint8_t *counts = (uint8_t *)(geometry->links + (size_t)cells * MS_MAX_NEIGHBORS),
            *blank = counts + cells;
    size_t choices = plan->pattern < MS_OFFSETS ? NAMED[plan->pattern].count : plan->count;
    for (int32_t i = 0; i < cells; i++)
        blank[i] = plan->holes && plan->holes[i] ? MS_VOID : MS_HIDDEN;
    int64_t unpolled = 0;
    for (*cell = 0; *cell < cells; ++*cell) {
        int count = link_cell(plan, geometry, *cell, choices);
        if (count < 0) return count;
        if (msi_interrupted_after(host, &unpolled, (int64_t)choices + 1))
            return MS_ERROR_INTERRUPTED;
        counts[*cell] = (uint8_t)count;
        if (blank[*cell] == MS_VOID) continue;
        if (!geometry->playable++) geometry->least_connected = geometry->most_connected = *cell;
        if (count < counts[geometry->least_connected]) geometry->least_connected = *cell;
        if (count > counts[geometry->most_connected]) geometry->most_connected = *cell;
    }
    for (*cell = 0; *cell < cells; ++*cell) {
        if (link_back(geometry, *cell)) return MS_ERROR_ONE_WAY;
        if (msi_interrupted_after(host, &unpolled, MS_MAX_NEIGHBORS)) return MS_ERROR_INTERRUPTED;
    }
    /* The last row would meet the first unshifted, even where holes hide it. */
    *cell = cells - plan->cols;
    if (plan->pattern == MS_HEX && plan->wrap_rows && plan->rows % 2) return MS_ERROR_ONE_WAY;
    return geometry->playable ? MS_OK : MS_ERROR_SIZE;
}

int ms_geometry_new(const ms_geometry_plan *plan, ms_geometry **out, ms_cell *fault,
                    const ms_host *host) {
    if (!msi_is_size(plan->rows, plan->cols) || plan->rows * plan->cols > MS_MAX_GEOMETRY_CELLS)
        return MS_ERROR_SIZE;
    if ((unsigned)plan->pattern > MS_TABLE ||
        (plan->pattern == MS_TABLE && (plan->wrap_rows || plan->wrap_cols)))
        return MS_ERROR_ARGUMENT;
    ms_geometry *geometry = calloc(1, msi_geometry_bytes((size_t)(plan->rows * plan->cols)));
    if (!geometry) return MS_ERROR_MEMORY;
    geometry->rows = plan->rows, geometry->cols = plan->cols;
    int32_t cell;
    int error = build(plan, geometry, &cell, host);
    if (error && fault) *fault = (ms_cell){cell / plan->cols, cell % plan->cols};
    if (error)
        free(geometry);
    else
        *out = geometry;
    return error;
}

void ms_geometry_free(ms_geometry *geometry) {
    free(geometry);
}

ms_grid ms_geometry_grid(const ms_geometry *geometry) {
    if (!geometry) return ms_default_grid(0, 0);
    return (ms_grid){geometry->rows, geometry->cols, geometry};
}

int ms_geometry_around(const ms_geometry *geometry, ms_cell cell, ms_cell around[8]) {
    if (!geometry) return MS_ERROR_ARGUMENT;
    ms_grid grid = {geometry->rows, geometry->cols, geometry};
    if (!msi_is_on_board(grid.rows, grid.cols, cell.row, cell.col)) return MS_ERROR_CELL;
    int32_t cells[MS_MAX_NEIGHBORS];
    int count = msi_neighbors(grid, cell.row * grid.cols + cell.col, cells);
    for (int i = 0; i < count; i++) around[i] = msi_cell_at(grid, cells[i]);
    return count;
}

bool msi_keep_geometry(ms_options *options, ms_geometry **copy) {
    if (!options->geometry) return true;
    size_t bytes = msi_geometry_bytes(msi_geometry_cells(options->geometry));
    if (!(*copy = malloc(bytes))) return false;
    options->geometry = memcpy(*copy, options->geometry, bytes);
    return true;
}

/* Each mine adds one to its neighbours, and meanwhile is known by a bit that no sum reaches. */
int msi_count_linked(const ms_geometry *geometry, const uint8_t *mines, uint8_t mark,
                     uint8_t *board, const ms_host *host) {
    enum { IS_MINE = 0x80 };
    const uint8_t *blank = msi_blank_view(geometry);
    int32_t cells = geometry->rows * geometry->cols;
    uint8_t wrong = 0;
    if (mines != board) memcpy(board, mines, (size_t)cells);
    for (int32_t i = 0; i < cells; i++) {
        uint8_t code = board[i], is_mine = code == mark ? IS_MINE : 0;
        wrong |= (uint8_t)((mark == 1 ? code & ~1 : 0) | (blank[i] == MS_VOID ? is_mine : 0));
        board[i] = is_mine;
    }
    for (int32_t first = 0; first < cells; first += 64) {
        uint8_t kinds[64];
        int32_t length = MSI_MIN(cells - first, 64);
        const uint8_t *run = board + first;
        for (int32_t i = 0; i < length; i++) kinds[i] = run[i] & IS_MINE;
        for (uint64_t rest = msi_match(kinds, length, IS_MINE); rest; rest &= rest - 1) {
            const uint32_t *links = msi_links(geometry, first + msi_lowest_bit(rest));
            size_t around[MS_MAX_NEIGHBORS]; /* read first, or each would wait for a write */
            for (int i = 0; i < MS_MAX_NEIGHBORS; i++) around[i] = links[i] / MS_MAX_NEIGHBORS;
            for (int i = 0; i < MS_MAX_NEIGHBORS; i++) board[around[i]]++;
        }
        if (first % MSI_CELLS_PER_POLL == MSI_CELLS_PER_POLL - 64 && msi_interrupted(host))
            return MS_ERROR_INTERRUPTED;
    }
    for (int32_t i = 0; i < cells; i++) {
        uint8_t code = MSI_MIN(board[i], (uint8_t)MS_MINE),
                hole = blank[i] == MS_VOID ? MS_VOID : 0;
        board[i] = MSI_MAX(code, hole);
    }
    return wrong ? MS_ERROR_BOARD : MS_OK;
}
