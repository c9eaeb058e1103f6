#include "rules.h"

#include "../base/random.h"

/* Opens those of `cells` that are hidden. Under the cascade rule their zeros spread. */
MSI_INLINE int32_t open_cells(msi_field *field, const int32_t *cells, int count,
                              const ms_host *host) {
    int32_t zeros[MSI_MOST_MOVE_CELLS];
    msi_cascade cascade = {.board = field->board,
                           .view = field->view,
                           .zeros = zeros,
                           .patches = field->patches,
                           .host = host};
    if (field->options.rule == MS_RULE_CASCADE) {
        for (int i = 0; i < count; i++)
            if (field->board[cells[i]] == 0 && field->view[cells[i]] == MS_HIDDEN)
                zeros[cascade.zero_count++] = cells[i];
    }
    /* The cascade comes first, since it alone can fail. */
    int32_t opened = 0;
    if (cascade.zero_count > 0) {
        opened = msi_flood_open(field->flood, &cascade);
        if (opened < 0) return opened;
        field->patches = cascade.patches;
    }
    bool all_are_open = cascade.zero_count == count;
    int32_t mines_hit = 0;
    for (int i = 0; i < count && !all_are_open; i++) {
        if (field->view[cells[i]] != MS_HIDDEN) continue;
        bool is_mine = msi_open_cell(field, cells[i], true) == MS_MINE;
        mines_hit += is_mine;
        opened += !is_mine;
    }
    msi_tally_move(field, opened, mines_hit);
    return opened;
}

/* Which of the four 2x2 squares around a cell the local rule opens, as two bits. It is a hash of
 * the seed, the index and the cell, so the same click always opens the same square. */
enum { SQUARE_GOES_RIGHT = 1, SQUARE_GOES_DOWN = 2 };

static unsigned draw_square(const ms_options *options, int32_t cell) {
    uint64_t key = msi_random_stream(options->seed, options->index).c;
    uint64_t hash = msi_mix(key + ((uint64_t)cell + 1) * MSI_GOLDEN);
    return (unsigned)(hash >> 62);
}

/* Writes the other cells that a reveal opens under the local rule, and returns how many. A zero
 * opens its neighbours, and any other number opens the safe cells of a 2x2 square. */
static int local_extras(const msi_field *field, int32_t cell, int32_t extras[MS_MAX_NEIGHBORS]) {
    ms_grid grid = msi_grid_of(&field->options);
    if (field->board[cell] == MS_MINE) return 0;
    if (field->board[cell] == 0) return msi_neighbors(grid, cell, extras);

    unsigned square = draw_square(&field->options, cell);
    ms_cell at = msi_cell_at(grid, cell);
    int32_t other_row = at.row + ((square & SQUARE_GOES_DOWN) ? 1 : -1);
    int32_t other_col = at.col + ((square & SQUARE_GOES_RIGHT) ? 1 : -1);
    ms_cell others[] = {{at.row, other_col}, {other_row, at.col}, {other_row, other_col}};
    int count = 0;
    for (size_t i = 0; i < sizeof others / sizeof *others; i++) {
        if (!msi_is_on_board(grid.rows, grid.cols, others[i].row, others[i].col)) continue;
        int32_t other = others[i].row * grid.cols + others[i].col;
        if (field->board[other] != MS_MINE) extras[count++] = other;
    }
    return count;
}

int32_t msi_reveal_spreading(msi_field *field, int32_t cell, const ms_host *host) {
    if (field->options.rule != MS_RULE_LOCAL) return open_cells(field, &cell, 1, host);
    int32_t cells[MSI_MOST_MOVE_CELLS] = {cell};
    int extras = local_extras(field, cell, cells + 1);
    return open_cells(field, cells, 1 + extras, host);
}

MSI_INLINE int count_marked(const msi_field *field, const int32_t *cells, int count) {
    int marked = 0; /* a mine that cost a life counts like a flag */
    for (int i = 0; i < count; i++) {
        uint8_t shown = field->view[cells[i]];
        marked += (shown == MS_FLAG || shown == MS_MINE);
    }
    return marked;
}

bool msi_flags_match(const msi_field *field, int32_t cell) {
    int32_t around[MS_MAX_NEIGHBORS];
    int count = msi_neighbors(msi_grid_of(&field->options), cell, around);
    return count_marked(field, around, count) == field->view[cell];
}

int32_t msi_chord(msi_field *field, int32_t cell, const ms_host *host) {
    if (field->status != MS_PLAYING || !msi_is_number(field->view[cell])) return 0;
    int32_t around[MS_MAX_NEIGHBORS];
    int count = msi_neighbors(msi_grid_of(&field->options), cell, around);
    if (count_marked(field, around, count) != field->view[cell]) return 0;
    return open_cells(field, around, count, host);
}

int32_t msi_adopt_view(msi_field *field, const uint8_t *view) {
    int32_t opened = 0, mines_hit = 0, flags = 0, wrong = 0;
    if (view) {
        int32_t cells = msi_cell_count(&field->options);
        memcpy(field->view, view, (size_t)cells);
        /* The copy is what we check, since another thread could change the caller's view. */
        const uint8_t *copy = field->view;
        const uint8_t *board = field->board;
        for (int32_t cell = 0; cell < cells; cell++) {
            opened += msi_is_open_safe(copy[cell]);
            mines_hit += (copy[cell] == MS_MINE);
            flags += (copy[cell] == MS_FLAG);
            wrong += !msi_can_show(board[cell], copy[cell]);
        }
    } else {
        msi_hide_all(msi_grid_of(&field->options), field->view);
    }
    field->safe_left = msi_safe_count(&field->options);
    field->lives_left = msi_lives(&field->options);
    msi_tally_move(field, opened, mines_hit);
    return wrong ? MS_ERROR_VIEW : flags;
}
