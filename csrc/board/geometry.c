#include "geometry.h"

#include "../base/bits.h"
#include "../base/host.h"
#include "../base/shifts.h"
#include "count.h"

#include <stdlib.h>

typedef struct {
    size_t count;
    ms_cell offsets[MS_MAX_NEIGHBORS];
} named_pattern;

/* The offsets of MS_HEX are for a cell in an even row. Odd rows lie half a cell to the right, so
 * from one of those the neighbours above and below are one column further on:
 *
 *     row 0    0   1   2
 *     row 1      0   1   2       (1, 1) touches columns 1 and 2 of rows 0 and 2
 *     row 2    0   1   2
 */
static const named_pattern NAMED[] = {
    [MS_KING] = {8, {{-1, -1}, {-1, 0}, {-1, 1}, {0, -1}, {0, 1}, {1, -1}, {1, 0}, {1, 1}}},
    [MS_CROSS] = {4, {{-1, 0}, {0, -1}, {0, 1}, {1, 0}}},
    [MS_KNIGHT] = {8, {{-2, -1}, {-2, 1}, {-1, -2}, {-1, 2}, {1, -2}, {1, 2}, {2, -1}, {2, 1}}},
    [MS_HEX] = {6, {{-1, -1}, {-1, 0}, {0, -1}, {0, 1}, {1, -1}, {1, 0}}},
};

/* Brings a row or column onto the board, or returns MSI_NO_CELL if that edge does not wrap. */
static int64_t onto_board(int64_t position, int32_t size, bool wraps) {
    if (position >= 0 && position < size) return position;
    if (!wraps) return MSI_NO_CELL;
    return (position % size + size) % size; /* the first remainder may be negative */
}

static bool is_named(const ms_geometry_plan *plan) {
    return plan->pattern != MS_OFFSETS && plan->pattern != MS_TABLE;
}

/* The plan's k-th neighbour of a cell, or MSI_NO_CELL. From a table it may be any number. */
static int32_t planned_neighbor(const ms_geometry_plan *plan, ms_cell cell, size_t k) {
    if (plan->pattern == MS_TABLE)
        return plan->table[(size_t)(cell.row * plan->cols + cell.col) * plan->count + k];
    ms_cell offset = is_named(plan) ? NAMED[plan->pattern].offsets[k] : plan->offsets[k];
    if (plan->pattern == MS_HEX && offset.row != 0 && cell.row % 2 != 0) offset.col++;
    int64_t row = onto_board((int64_t)cell.row + offset.row, plan->rows, plan->wrap_rows);
    int64_t col = onto_board((int64_t)cell.col + offset.col, plan->cols, plan->wrap_cols);
    if (row == MSI_NO_CELL || col == MSI_NO_CELL) return MSI_NO_CELL;
    return (int32_t)(row * plan->cols + col);
}

/* Writes a cell's links, as yet without the way back, by insertion sort of the plan's `candidates`
 * neighbours. Holes, repeats and the cell itself are left out. Returns how many, or an error. */
static int link_cell(const ms_geometry_plan *plan, ms_geometry *geometry, int32_t cell,
                     size_t candidates) {
    const uint8_t *blank = msi_blank_view(geometry);
    uint32_t *links = geometry->links + (size_t)cell * MS_MAX_NEIGHBORS;
    ms_cell place = {cell / plan->cols, cell % plan->cols};
    if (blank[cell] == MS_VOID) candidates = 0;
    int count = 0;
    for (size_t k = 0; k < candidates; k++) {
        int32_t other = planned_neighbor(plan, place, k);
        if (other < MSI_NO_CELL || other >= plan->rows * plan->cols) return MS_ERROR_CELL;
        if (other == MSI_NO_CELL || other == cell || blank[other] == MS_VOID) continue;
        int at = count;
        while (at > 0 && msi_linked_cell(links[at - 1]) > other) at--;
        if (at > 0 && msi_linked_cell(links[at - 1]) == other) continue;
        if (count == MS_MAX_NEIGHBORS) return MS_ERROR_CROWDED;
        for (int i = count; i > at; i--) links[i] = links[i - 1];
        links[at] = (uint32_t)other * MS_MAX_NEIGHBORS;
        count++;
    }
    for (int i = count; i < MS_MAX_NEIGHBORS; i++) links[i] = (uint32_t)cell * MS_MAX_NEIGHBORS;
    return count;
}

/* Completes each of a cell's links with the place of the link that leads back. */
static int link_back(ms_geometry *geometry, int32_t cell) {
    const uint8_t *counts = msi_link_counts(geometry);
    uint32_t *links = geometry->links + (size_t)cell * MS_MAX_NEIGHBORS;
    for (int i = 0; i < counts[cell]; i++) {
        int32_t other = msi_linked_cell(links[i]);
        const uint32_t *other_links = msi_links(geometry, other);
        uint32_t back = 0;
        while (back < counts[other] && msi_linked_cell(other_links[back]) != cell) back++;
        if (back == counts[other]) return MS_ERROR_ONE_WAY;
        links[i] += back;
    }
    return MS_OK;
}

/* Counts a cell that is not a hole, once its links are counted. */
static void add_playable(ms_geometry *geometry, int32_t cell) {
    const uint8_t *counts = msi_link_counts(geometry);
    bool is_first = geometry->playable == 0;
    if (is_first || counts[cell] < counts[geometry->least_connected])
        geometry->least_connected = cell;
    if (is_first || counts[cell] > counts[geometry->most_connected])
        geometry->most_connected = cell;
    geometry->playable++;
}

/* Fills in a zeroed geometry that has its size. After an error, *fault is the cell at fault. */
static int build(const ms_geometry_plan *plan, ms_geometry *geometry, int32_t *fault,
                 const ms_host *host) {
    int32_t cells = plan->rows * plan->cols;
    uint8_t *counts = (uint8_t *)(geometry->links + (size_t)cells * MS_MAX_NEIGHBORS);
    uint8_t *blank = counts + cells;
    size_t candidates = is_named(plan) ? NAMED[plan->pattern].count : plan->count;
    for (int32_t cell = 0; cell < cells; cell++)
        blank[cell] = (plan->holes && plan->holes[cell]) ? MS_VOID : MS_HIDDEN;
    int64_t unpolled = 0;
    for (int32_t cell = 0; cell < cells; cell++) {
        *fault = cell;
        int count = link_cell(plan, geometry, cell, candidates);
        if (count < 0) return count;
        if (msi_interrupted_after(host, &unpolled, (int64_t)candidates + 1))
            return MS_ERROR_INTERRUPTED;
        counts[cell] = (uint8_t)count;
        if (blank[cell] != MS_VOID) add_playable(geometry, cell);
    }
    for (int32_t cell = 0; cell < cells; cell++) {
        *fault = cell;
        int error = link_back(geometry, cell);
        if (error) return error;
        if (msi_interrupted_after(host, &unpolled, MS_MAX_NEIGHBORS)) return MS_ERROR_INTERRUPTED;
    }
    /* An odd number of hexagonal rows cannot wrap: the last and the first are both even rows, so
     * they do not interlock. It is refused even where holes keep the two apart. */
    *fault = cells - plan->cols;
    if (plan->pattern == MS_HEX && plan->wrap_rows && plan->rows % 2 != 0) return MS_ERROR_ONE_WAY;
    return geometry->playable > 0 ? MS_OK : MS_ERROR_SIZE;
}

/* The distance from a cell to another, the shorter way round the end of the grid. */
static int32_t distance_between(int32_t cell, int32_t other, int32_t cells) {
    int32_t distance = other - cell;
    if (2 * distance > cells) return distance - cells;
    if (2 * distance <= -cells) return distance + cells;
    return distance;
}

/* The shift with that distance, which is added if it is new. MSI_MAX_SHIFTS if there is no room. */
static int find_shift(ms_geometry *geometry, int32_t distance) {
    int shift = 0;
    while (shift < geometry->shift_count && geometry->shift_distances[shift] != distance) shift++;
    if (shift == geometry->shift_count && shift < MSI_MAX_SHIFTS) {
        geometry->shift_distances[shift] = distance;
        geometry->shift_reach = MSI_MAX(geometry->shift_reach, abs(distance));
        geometry->shift_count++;
    }
    return shift;
}

/* Whether two cells have their neighbours at the same distances. Spare links have distance 0. */
static bool has_same_distances(const ms_geometry *geometry, int32_t one, int32_t other) {
    const uint32_t *ones = msi_links(geometry, one);
    const uint32_t *others = msi_links(geometry, other);
    for (int i = 0; i < MS_MAX_NEIGHBORS; i++)
        if (msi_linked_cell(ones[i]) - one != msi_linked_cell(others[i]) - other) return false;
    return true;
}

/* Groups the links into shifts, or leaves none if they are too irregular. The geometry must end in
 * zeroed room for the most masks. */
static void group_links(ms_geometry *geometry) {
    int32_t cells = geometry->rows * geometry->cols;
    const uint8_t *counts = msi_link_counts(geometry);
    uint8_t *masks = (uint8_t *)geometry + msi_geometry_bytes((size_t)cells, 0);
    size_t mask_bytes = msi_shift_mask_bytes((size_t)cells);
    int32_t end;
    for (int32_t first = 0; first < cells; first = end) {
        /* Most cells come in runs whose links are alike, such as the inside of a row. */
        end = first + 1;
        while (end < cells && has_same_distances(geometry, first, end)) end++;
        const uint32_t *links = msi_links(geometry, first);
        for (int i = 0; i < counts[first]; i++) {
            int32_t distance = distance_between(first, msi_linked_cell(links[i]), cells);
            int shift = find_shift(geometry, distance);
            if (shift == MSI_MAX_SHIFTS) {
                geometry->shift_count = 0;
                return;
            }
            memset(masks + (size_t)shift * mask_bytes + first, 0xFF, (size_t)(end - first));
        }
    }
}

int ms_geometry_new(const ms_geometry_plan *plan, ms_geometry **out, ms_cell *fault,
                    const ms_host *host) {
    if (!msi_is_size(plan->rows, plan->cols) || plan->rows * plan->cols > MS_MAX_GEOMETRY_CELLS)
        return MS_ERROR_SIZE;
    if ((unsigned)plan->pattern > MS_TABLE) return MS_ERROR_ARGUMENT;
    if (plan->pattern == MS_TABLE && (plan->wrap_rows || plan->wrap_cols)) return MS_ERROR_ARGUMENT;
    size_t cells = (size_t)(plan->rows * plan->cols);
    int most_shifts = cells <= MSI_MAX_SHIFTED_CELLS ? MSI_MAX_SHIFTS : 0;
    ms_geometry *geometry = calloc(1, msi_geometry_bytes(cells, most_shifts));
    if (!geometry) return MS_ERROR_MEMORY;
    geometry->rows = plan->rows;
    geometry->cols = plan->cols;
    int32_t cell;
    int error = build(plan, geometry, &cell, host);
    if (error) {
        if (fault) *fault = (ms_cell){cell / plan->cols, cell % plan->cols};
        free(geometry);
        return error;
    }
    if (most_shifts > 0) group_links(geometry);
    *out = geometry;
    return MS_OK;
}

void ms_geometry_free(ms_geometry *geometry) {
    free(geometry);
}

ms_grid ms_geometry_grid(const ms_geometry *geometry) {
    if (!geometry) return ms_default_grid(0, 0);
    return (ms_grid){geometry->rows, geometry->cols, geometry};
}

int ms_geometry_around(const ms_geometry *geometry, ms_cell cell,
                       ms_cell around[MS_MAX_NEIGHBORS]) {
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
    size_t cells = msi_geometry_cells(options->geometry);
    size_t bytes = msi_geometry_bytes(cells, msi_shift_count(options->geometry));
    *copy = malloc(bytes);
    if (!*copy) return false;
    options->geometry = memcpy(*copy, options->geometry, bytes);
    return true;
}

bool msi_mark_mines(const ms_geometry *geometry, const uint8_t *mines, uint8_t mark,
                    uint8_t new_mark, uint8_t *marked) {
    const uint8_t *blank = msi_blank_view(geometry);
    size_t cells = msi_geometry_cells(geometry);
    uint8_t forbidden_bits = mark == MSI_MASK_MINE ? (uint8_t)~MSI_MASK_MINE : 0;
    uint8_t wrong = 0;
    if (mines != marked) memcpy(marked, mines, cells);
    for (size_t i = 0; i < cells; i++) {
        uint8_t code = marked[i];
        uint8_t mine = code == mark ? new_mark : 0;
        uint8_t mine_on_hole = blank[i] == MS_VOID ? mine : 0;
        wrong |= (uint8_t)((code & forbidden_bits) | mine_on_hole);
        marked[i] = mine;
    }
    return wrong == 0;
}

/* While a board is being counted, a mine's cell has this bit, which no sum reaches. */
enum { IS_MINE = 0x80 };

/* Adds one to each neighbour of the mines among `length` cells, at most 64, from `first` on. A
 * spare link adds to the mine's own cell, which does no harm. */
MSI_INLINE void add_around_mines(const ms_geometry *geometry, uint8_t *board, int32_t first,
                                 int32_t length) {
    const uint8_t *run = board + first;
    uint8_t mine_bits[64];
    for (int32_t i = 0; i < length; i++) mine_bits[i] = run[i] & IS_MINE;
    for (uint64_t mines = msi_match(mine_bits, length, IS_MINE); mines; mines &= mines - 1) {
        const uint32_t *links = msi_links(geometry, first + msi_lowest_bit(mines));
        size_t around[MS_MAX_NEIGHBORS]; /* read first, or each would wait for a write */
        for (int i = 0; i < MS_MAX_NEIGHBORS; i++) around[i] = (size_t)msi_linked_cell(links[i]);
        for (int i = 0; i < MS_MAX_NEIGHBORS; i++) board[around[i]]++;
    }
}

int msi_count_linked(const ms_geometry *geometry, const uint8_t *mines, uint8_t mark,
                     uint8_t *board, const ms_host *host) {
    const uint8_t *blank = msi_blank_view(geometry);
    int32_t cells = geometry->rows * geometry->cols;
    bool is_right = msi_mark_mines(geometry, mines, mark, IS_MINE, board);
    for (int32_t first = 0; first < cells; first += 64) {
        add_around_mines(geometry, board, first, MSI_MIN(cells - first, 64));
        bool poll_is_due = (first + 64) % MSI_CELLS_PER_POLL == 0;
        if (poll_is_due && msi_interrupted(host)) return MS_ERROR_INTERRUPTED;
    }
    for (int32_t i = 0; i < cells; i++) board[i] = msi_code_or_void(board[i], blank[i] == MS_VOID);
    return is_right ? MS_OK : MS_ERROR_BOARD;
}
