/* Prints how many games the player wins, and every bit of some chances. */
#include <minesweeper.h>

#include <stdio.h>
#include <stdlib.h>

int main(void) {
    ms_options options = ms_default_options(8, 8, 16);
    options.seed = 1;
    size_t wins;
    if (ms_simulate(&options, 15000, &wins, NULL)) return EXIT_FAILURE;
    printf("%zu\n", wins);

    ms_game *game;
    double risks[16 * 30];
    options = ms_default_options(16, 30, 99);
    options.seed = 1;
    options.first_click = MS_CLICK_OPENING;
    if (ms_game_new(&options, &game) || ms_game_reveal(game, 8, 15, NULL) < 0) return EXIT_FAILURE;
    if (ms_probabilities(16, 30, ms_game_view(game), 99, risks, NULL)) return EXIT_FAILURE;
    for (int cell = 0; cell < 16 * 30; cell++) printf("%a\n", risks[cell]);
    ms_game_free(game);
    return EXIT_SUCCESS;
}
