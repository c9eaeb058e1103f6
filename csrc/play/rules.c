#include "rules.h"

#include "../base/random.h"

/* Opens those of `cells` that are hidden. Under the cascade rule their zeros spread. */
MSI_INLINE int32_t open_cells(msi_field *field, const int32_t *cells, int count,
                              const ms_host *host) {
    int32_t zeros[9], opened = 0;
    msi_cascade cascade = {field->board, field->view, zeros, 0, field->patches, host};
    for (int i = 0; i < count && field->options.rule == MS_RULE_CASCADE; i++)
        if (field->board[cells[i]] == 0 && field->view[cells[i]] == MS_HIDDEN)
            zeros[cascade.zero_count++] = cells[i];
    if (cascade.zero_count && (opened = msi_flood_open(field->flood, &cascade)) < 0) return opened;
    field->patches = cascade.patches;
    int32_t mines_hit = 0;
    for (int i = 0; i < count && count > cascade.zero_count; i++) {
        if (field->view[cells[i]] != MS_HIDDEN) continue;
        bool is_mine = msi_open_cell(field, cells[i], true) == MS_MINE;
        mines_hit += is_mine;
        opened += !is_mine;
    }
    msi_tally_move(field, opened, mines_hit);
    return opened;
}

/* Writes the other cells that a reveal opens under the local rule, and returns how many. */
static int local_extras(const msi_field *field, int32_t cell, int32_t extras[8]) {
    int32_t rows = field->options.rows, cols = field->options.cols;
    if (field->board[cell] == MS_MINE) return 0;
    if (field->board[cell] == 0) return msi_neighbors(msi_grid_of(&field->options), cell, extras);
    uint64_t key = msi_random_stream(field->options.seed, field->options.index).c;
    uint64_t corner = msi_mix(key + ((uint64_t)cell + 1) * MSI_GOLDEN) >> 62;
    int count = 0;
    for (int step = 1; step < 4; step++) {
        int32_t row = cell / cols + step / 2 * (corner / 2 ? 1 : -1);
        int32_t col = cell % cols + step % 2 * (corner % 2 ? 1 : -1);
        if (msi_is_on_board(rows, cols, row, col) && field->board[row * cols + col] != MS_MINE)
            extras[count++] = row * cols + col;
    }
    return count;
}

int32_t msi_reveal_spreading(msi_field *field, int32_t cell, const ms_host *host) {
    if (field->options.rule != MS_RULE_LOCAL) return open_cells(field, &cell, 1, host);
    int32_t cells[9] = {cell};
    return open_cells(field, cells, 1 + local_extras(field, cell, cells + 1), host);
}

int32_t msi_chord(msi_field *field, int32_t cell, const ms_host *host) {
    if (field->status != MS_PLAYING || field->view[cell] >= MS_MINE) return 0;
    int32_t around[8];
    int count = msi_neighbors(msi_grid_of(&field->options), cell, around), flags = 0;
    for (int i = 0; i < count; i++)
        flags += field->view[around[i]] == MS_FLAG || field->view[around[i]] == MS_MINE;
    return flags == field->view[cell] ? open_cells(field, around, count, host) : 0;
}

int32_t msi_adopt_view(msi_field *field, const uint8_t *view) {
    int32_t cells = msi_cell_count(&field->options), opened = 0, flags = 0, mines = 0, wrong = 0;
    const uint8_t *board = field->board, *copy = field->view;
    if (view)
        memcpy(field->view, view, (size_t)cells);
    else
        msi_hide_all(msi_grid_of(&field->options), field->view);
    for (int32_t i = 0; view && i < cells; i++) {
        opened += copy[i] < MS_MINE;
        mines += copy[i] == MS_MINE;
        flags += copy[i] == MS_FLAG;
        wrong += !msi_can_show(board[i], copy[i]);
    }
    field->safe_left = msi_safe_count(&field->options);
    field->lives_left = msi_lives(&field->options);
    msi_tally_move(field, opened, mines);
    return wrong ? MS_ERROR_VIEW : flags;
}
