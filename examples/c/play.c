/* Plays one Beginner game with the two simplest deductions, and asks for a hint when they are
 * stuck. Then it prints the game: play [SEED]. This file is valid C++ too. */
#include <minesweeper.h>

#include <stdio.h>
#include <stdlib.h>

enum { ROWS = 9, COLS = 9, MINES = 10 };

static int check(int result) {
    if (result >= 0) return result;
    fprintf(stderr, "%s\n", ms_error_message(result));
    exit(EXIT_FAILURE);
}

/* Flags all around a number that has no other room for its mines. */
static void flag_around(ms_game *game, int row, int col) {
    const uint8_t *view = ms_game_view(game);
    ms_cell closed[9];
    int count = 0;
    for (int y = row - (row > 0); y <= row + (row < ROWS - 1); y++) {
        for (int x = col - (col > 0); x <= col + (col < COLS - 1); x++) {
            closed[count].row = y;
            closed[count].col = x;
            count += view[y * COLS + x] >= MS_HIDDEN;
        }
    }
    if (count != view[row * COLS + col]) return;
    for (int i = 0; i < count; i++)
        check(ms_game_set_flag(game, closed[i].row, closed[i].col, true));
}

static bool deduce(ms_game *game) {
    size_t moves = ms_game_moves(game, NULL, 0);
    for (int cell = 0; cell < ROWS * COLS; cell++) {
        if (ms_game_view(game)[cell] >= MS_MINE) continue;
        flag_around(game, cell / COLS, cell % COLS);
        check(ms_game_chord(game, cell / COLS, cell % COLS, NULL));
    }
    return ms_game_moves(game, NULL, 0) > moves;
}

static void print(const ms_game *game) {
    static const char *const kinds[] = {"reveal", "flag", "chord"};
    ms_move moves[ROWS * COLS];
    size_t count = ms_game_moves(game, moves, ROWS * COLS);
    for (size_t i = 0; i < count; i++)
        printf("%s %d %d\n", kinds[moves[i].kind], moves[i].row, moves[i].col);
    for (int cell = 0; cell < ROWS * COLS; cell++)
        printf("%c%s", "012345678*?F"[ms_game_view(game)[cell]], (cell + 1) % COLS ? "" : "\n");
    puts(ms_game_status(game) == MS_WON ? "WON" : "LOST");
}

int main(int argc, char **argv) {
    ms_options options = ms_default_options(ROWS, COLS, MINES);
    options.seed = argc > 1 ? strtoull(argv[1], NULL, 10) : 1;
    ms_game *game;
    check(ms_game_new(&options, &game));
    ms_adviser *adviser;
    check(ms_adviser_new(game, &adviser));
    while (ms_game_status(game) == MS_PLAYING) {
        ms_cell cell;
        double risk;
        check(ms_adviser_hint(adviser, &cell, &risk, NULL));
        check(ms_game_reveal(game, cell.row, cell.col, NULL));
        while (deduce(game)) continue;
    }
    print(game);
    ms_adviser_free(adviser);
    ms_game_free(game);
    return 0;
}
