/* Reads random views, and holds each position equal to one that is built a cell at a time. Prints
 * how many views it compared, how many cells they decided, and how many were contradictions. */
#include "../../csrc/base/random.h"
#include "../../csrc/solver/position.h"

#include <stdio.h>
#include <stdlib.h>

#define REQUIRE(condition)                                                                         \
    do {                                                                                           \
        if (condition) break;                                                                      \
        fprintf(stderr, "view %d, line %d: %s\n", views, __LINE__, #condition);                    \
        exit(EXIT_FAILURE);                                                                        \
    } while (0)

enum { MOST_CELLS = 130 * 130, VIEWS_PER_GRID = 12 };

static msi_random stream;
static int views, decided, contradictions;

static bool one_in(int32_t chances) {
    return msi_random_below(&stream, chances) == 0;
}

/* A view of a random board. One in four has a number that may be wrong. */
static void make_view(ms_grid grid, uint8_t *view) {
    static bool mined[MOST_CELLS];
    int32_t cells = grid.rows * grid.cols;
    int32_t openness = 2 + msi_random_below(&stream, 8);
    for (int32_t cell = 0; cell < cells; cell++) mined[cell] = one_in(5);
    for (int32_t cell = 0; cell < cells; cell++) {
        int32_t around[MS_MAX_NEIGHBORS];
        int count = msi_neighbors(grid, cell, around);
        view[cell] = 0;
        for (int i = 0; i < count; i++) view[cell] += mined[around[i]];
        if (mined[cell]) view[cell] = one_in(10) ? MS_MINE : MS_HIDDEN;
        if (one_in(openness)) view[cell] = one_in(5) ? MS_FLAG : MS_HIDDEN;
    }
    if (one_in(4)) view[msi_random_below(&stream, cells)] = (uint8_t)msi_random_below(&stream, 9);
    for (int32_t cell = 0; cell < cells; cell++)
        if (msi_is_hole(grid, cell)) view[cell] = MS_VOID;
}

static void read_plainly(msi_position *position, const uint8_t *view, int32_t mines) {
    int32_t cells = position->rows * position->cols;
    msi_position_clear(position, mines);
    for (int32_t cell = 0; cell < cells; cell++)
        if (msi_is_board_code(view[cell]))
            msi_decide(position, msi_spot_of(position, cell), view[cell] == MS_MINE);
    for (int32_t cell = 0; cell < cells; cell++)
        if (msi_is_number(view[cell]))
            msi_learn_number(position, msi_spot_of(position, cell), view[cell]);
    msi_propagate(position);
}

static void compare(msi_position *fast, msi_position *plain, const uint8_t *view) {
    static bool is_listed[MOST_CELLS];
    int32_t cells = fast->rows * fast->cols;
    views++;
    REQUIRE(msi_position_read(fast, view, cells / 5));
    read_plainly(plain, view, cells / 5);
    REQUIRE(fast->broken == plain->broken);
    contradictions += fast->broken;
    if (fast->broken) return;

    REQUIRE(fast->unknown_count == plain->unknown_count && fast->mines_left == plain->mines_left);
    memset(is_listed, false, (size_t)cells);
    for (int32_t i = 0; i < fast->decided_count; i++) {
        int32_t cell = msi_cell_of(fast, fast->decided[i]);
        REQUIRE(!is_listed[cell]);
        is_listed[cell] = true;
    }
    decided += fast->decided_count;
    for (int32_t cell = 0; cell < cells; cell++) {
        msi_spot ours = fast->spots[msi_spot_of(fast, cell)];
        msi_spot theirs = plain->spots[msi_spot_of(plain, cell)];
        REQUIRE(ours.knowledge == theirs.knowledge);
        REQUIRE(ours.unknown == theirs.unknown && ours.need == theirs.need);
        REQUIRE(ours.knowledge != MSI_UNKNOWN || ours.clues == theirs.clues);
        REQUIRE(is_listed[cell] == (msi_is_closed(view[cell]) && ours.knowledge != MSI_UNKNOWN));
    }
    msi_sort_clues(fast);
    msi_sort_clues(plain);
    REQUIRE(fast->clue_count == plain->clue_count);
    REQUIRE(!memcmp(fast->clues, plain->clues, (size_t)fast->clue_count * sizeof *fast->clues));
}

static void check_grid(ms_grid grid) {
    static uint8_t view[MOST_CELLS];
    msi_position fast, plain;
    REQUIRE(msi_position_allocate(&fast, grid) && msi_position_allocate(&plain, grid));
    for (int i = 0; i < VIEWS_PER_GRID; i++) {
        make_view(grid, view);
        compare(&fast, &plain, view);
        REQUIRE(msi_position_scan(&fast, view, 0) >= 0 && fast.decided_count == 0);

        int32_t spoiled = msi_random_below(&stream, grid.rows * grid.cols);
        view[spoiled] = msi_is_hole(grid, spoiled) ? MS_HIDDEN : one_in(2) ? MS_VOID : UINT8_MAX;
        REQUIRE(!msi_position_read(&fast, view, 0));
    }
    free(fast.spots);
    free(plain.spots);
}

static void check_geometry(int32_t rows, int32_t cols, ms_pattern pattern) {
    static uint8_t holes[MOST_CELLS];
    for (int32_t cell = 1; cell < rows * cols; cell++) holes[cell] = one_in(12);
    ms_geometry_plan plan = {.rows = rows, .cols = cols, .pattern = pattern};
    plan.wrap_rows = one_in(2) && (pattern != MS_HEX || rows % 2 == 0);
    plan.wrap_cols = one_in(2);
    plan.holes = one_in(2) ? holes : NULL;
    ms_geometry *geometry;
    REQUIRE(ms_geometry_new(&plan, &geometry, NULL, NULL) == MS_OK);
    check_grid(ms_geometry_grid(geometry));
    ms_geometry_free(geometry);
}

static void check_size(int32_t rows, int32_t cols) {
    const ms_pattern patterns[] = {MS_KING, MS_CROSS, MS_KNIGHT, MS_HEX};
    check_grid(ms_default_grid(rows, cols));
    for (size_t i = 0; i < sizeof patterns / sizeof *patterns; i++)
        check_geometry(rows, cols, patterns[i]);
}

int main(void) {
    const int32_t sides[] = {1, 2, 3, 4, 7, 8, 16, 31, 32, 33};
    const size_t count = sizeof sides / sizeof *sides;
    stream = msi_random_stream(1, 0);
    for (size_t i = 0; i < count; i++)
        for (size_t j = 0; j < count; j++) check_size(sides[i], sides[j]);
    check_size(130, 130); /* too large for shifts, so its table is walked */
    printf("%d %d %d\n", views, decided, contradictions);
    return EXIT_SUCCESS;
}
