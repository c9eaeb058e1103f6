/* Holds the player's shortcuts equal to the plain way, at every guess of some games. Prints how
 * often each shortcut applied. */

/* swaps.c is included for its static functions. The engine has its public one already. */
#define msi_find_swaps find_swaps_again
#include "../../csrc/player/swaps.c"

#include "../../csrc/deal/generate.h"
#include "../../csrc/player/outlook.h"
#include "../../csrc/solver/attempt.h"

#include <assert.h>
#include <stdio.h>

enum { GAMES = 60, KINDS = 32 };

static long swaps_found, deep_corners, twins;

static void check_unknown_list(const msi_player *player) {
    const msi_position *position = &player->solver.position;
    size_t count = 0;
    for (int32_t spot = 0; spot < position->spot_count; spot++) {
        if (position->spots[spot].knowledge != MSI_UNKNOWN) continue;
        assert(count < player->unknown.count && player->unknown.at[count] == spot);
        count++;
    }
    assert(count == player->unknown.count);
}

static void check_block(const msi_position *position, int32_t corner, const block_member *shape,
                        int members) {
    swap plain = {.members = members};
    for (int i = 0; i < members; i++) {
        plain.spots[i] = corner + shape[i].rows_down * position->stride + shape[i].cols_right;
        if (position->spots[plain.spots[i]].knowledge != MSI_UNKNOWN) return;
    }
    swap fast = plain;
    bool is_swap = find_walls(position, &plain);
    assert(find_block_walls(position, shape, members, &fast) == is_swap);
    deep_corners += is_deep_in_unknown(position, corner);
    if (!is_swap) return;
    swaps_found++;
    assert(!is_deep_in_unknown(position, corner));
    assert(fast.walls == plain.walls);
    for (int i = 0; i < plain.walls; i++) assert(holds(&fast, plain.spots[members + i]));
}

static void check_glances(const msi_player *player) {
    const msi_position *position = &player->solver.position;
    msi_candidate first_of_kind[KINDS] = {{0}};
    for (size_t i = 0; i < player->unknown.count; i++) {
        msi_candidate next = {.spot = player->unknown.at[i]};
        msi_glance(player, &next);
        int free_neighbors = 0;
        MSI_EACH_DIRECTION (d, position->spots[next.spot].unknown)
            free_neighbors += msi_is_free(position->spots[msi_neighbor(position, next.spot, d)]);
        assert(next.features[MSI_FREE_NEIGHBORS] * MS_MAX_NEIGHBORS == free_neighbors);

        uint32_t kind = msi_plain_kind(player, next.spot);
        if (!kind) continue;
        msi_candidate *first = &first_of_kind[msi_lowest_bit(kind)];
        if (!first->spot) *first = next;
        twins += first->spot != next.spot;
        assert(memcmp(first->features, next.features, sizeof next.features) == 0);
    }
}

static void check_guess(msi_player *player) {
    const msi_position *position = &player->solver.position;
    check_unknown_list(player);
    for (size_t i = 0; i < player->unknown.count; i++) {
        check_block(position, player->unknown.at[i], ROW_PAIR, 2);
        check_block(position, player->unknown.at[i], COLUMN_PAIR, 2);
        check_block(position, player->unknown.at[i], SQUARE, 4);
    }
    assert(msi_find_swaps(player) >= 0); /* sets the rescues, even in an endgame */
    check_glances(player);
}

/* One player plays all the games, so each starts with the list of unknown spots of the last. */
static void play_games(int32_t rows, int32_t cols, int32_t mines) {
    ms_options options = ms_default_options(rows, cols, mines);
    options.seed = 1;
    msi_player player = {0};
    assert(msi_solver_init(&player.solver, ms_default_grid(rows, cols), NULL) == MS_OK);
    assert(msi_player_init(&player) == MS_OK);
    uint8_t board[1024];
    for (options.index = 0; options.index < GAMES; options.index++) {
        assert(msi_deal(&options, 0, board, NULL) == MS_OK);
        msi_attempt attempt = msi_attempt_start(&player.solver, board, mines);
        int32_t spot = msi_spot_at(&player.solver.position, 0, 0);
        while (msi_attempt_open(&attempt, spot) == MS_PLAYING) {
            spot = msi_choose_guess(&player);
            assert(spot > 0);
            check_guess(&player);
            msi_allow_work(&player.solver, MSI_WORK_PER_TASK);
        }
    }
    msi_player_release(&player);
}

int main(void) {
    play_games(16, 30, 99);
    play_games(9, 9, 20);
    play_games(2, 40, 12);
    play_games(40, 3, 20);
    printf("%ld %ld %ld\n", swaps_found, deep_corners, twins);
    return 0;
}
