/* Hashes boards and games, and fails unless the hashes are those that every platform must give.
 * test_embedding.py derives the same hashes through Python. */
#include <minesweeper.h>

#include <inttypes.h>
#include <stdio.h>
#include <stdlib.h>

#define CLASSIC UINT32_C(0x4490e9e6)
#define VARIANTS UINT32_C(0x31e57cb6)

static uint32_t crc;

static void absorb(const uint8_t *bytes, size_t count) {
    crc = ~crc;
    for (size_t i = 0; i < count; i++) {
        crc ^= bytes[i];
        for (int bit = 0; bit < 8; bit++) crc = crc >> 1 ^ (crc & 1) * 0xedb88320u;
    }
    crc = ~crc;
}

static void check(int result) {
    if (result >= 0) return;
    puts(ms_error_message(result));
    exit(EXIT_FAILURE);
}

static void absorb_boards_and_game(const ms_options *options) {
    size_t cells = (size_t)(options->rows * options->cols), count = cells < 10000 ? 6 : 1;
    uint8_t *boards = malloc(count * cells);
    check(boards ? MS_OK : MS_ERROR_MEMORY);
    check(ms_generate(options, &(ms_cell){0, 0}, count, boards, NULL));
    absorb(boards, count * cells);
    ms_game *game;
    check(ms_game_new(options, &game));
    for (int32_t step = 0; step < 40; step++) {
        int32_t cell = step * 7919 % (int32_t)cells;
        int32_t row = cell / options->cols, col = cell % options->cols;
        check(step % 5 == 4 ? ms_game_toggle_flag(game, row, col)
                            : ms_game_reveal(game, row, col, NULL));
        if (ms_game_status(game) == MS_LOST) ms_game_undo(game);
    }
    absorb(ms_game_view(game), cells);
    ms_game_free(game);
    free(boards);
}

static uint32_t classic(void) {
    crc = 0;
    static const int32_t sizes[][3] = {{9, 9, 10},  {16, 30, 99},   {7, 7, 40},
                                       {300, 1, 9}, {70, 131, 200}, {1500, 1501, 30000}};
    for (int size = 0; size < 6; size++) {
        for (int variant = 0; variant < 3; variant++) {
            ms_options options = ms_default_options(sizes[size][0], sizes[size][1], sizes[size][2]);
            options.seed = UINT64_MAX - (uint64_t)size;
            options.first_click = (ms_first_click)variant;
            options.rule = variant == 1 ? MS_RULE_LOCAL : MS_RULE_CASCADE;
            absorb_boards_and_game(&options);
        }
    }
    uint8_t boards[4 * 16 * 30];
    ms_options options = ms_default_options(16, 30, 99);
    options.no_guess = true;
    check(ms_generate(&options, &(ms_cell){8, 15}, 4, boards, NULL));
    absorb(boards, sizeof boards);
    return crc;
}

/* Each difficulty, no guess, and lives, on the classic board and on each named geometry. */
static uint32_t variants(void) {
    enum { ROWS = 10, COLS = 13 };
    uint8_t holes[ROWS * COLS];
    for (int cell = 0; cell < ROWS * COLS; cell++) holes[cell] = cell % 17 == 16;
    crc = 0;
    for (int pattern = -1; pattern <= MS_HEX; pattern++) {
        ms_geometry *geometry = NULL;
        ms_geometry_plan plan = {.rows = ROWS, .cols = COLS, .pattern = (ms_pattern)pattern};
        plan.wrap_cols = true, plan.holes = pattern % 2 ? holes : NULL;
        if (pattern >= 0) check(ms_geometry_new(&plan, &geometry, NULL, NULL));
        for (int kind = 0; kind <= MS_GUESS; kind++) {
            ms_options options = ms_default_options(ROWS, COLS, 22);
            options.seed = (uint64_t)kind, options.geometry = geometry, options.lives = 3;
            options.no_guess = kind == MS_GUESS;
            options.easiest = options.hardest = (ms_difficulty)(kind % MS_GUESS);
            absorb_boards_and_game(&options);
        }
        ms_geometry_free(geometry);
    }
    static const int32_t dense[][3] = {{9, 9, 35}, {16, 30, 170}, {16, 30, 400}, {110, 100, 3000}};
    for (int size = 0; size < 4; size++) {
        ms_options options = ms_default_options(dense[size][0], dense[size][1], dense[size][2]);
        options.easiest = MS_EASY, options.hardest = MS_EXTREME;
        absorb_boards_and_game(&options);
    }
    return crc;
}

int main(void) {
    uint32_t first = classic(), second = variants();
    bool right = first == CLASSIC && second == VARIANTS;
    printf("%08" PRIx32 " %08" PRIx32 " %s\n", first, second, right ? "as expected" : "WRONG");
    return right ? EXIT_SUCCESS : EXIT_FAILURE;
}
