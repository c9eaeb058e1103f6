/* Hashes boards and games, and fails unless the hash is the one that every platform must give.
 * test_embedding.py derives the same hash through Python. */
#include <minesweeper.h>

#include <inttypes.h>
#include <stdio.h>
#include <stdlib.h>

#define EXPECTED UINT32_C(0x4490e9e6)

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

int main(void) {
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
    printf("%08" PRIx32 "\n", crc);
    return crc == EXPECTED ? EXIT_SUCCESS : EXIT_FAILURE;
}
