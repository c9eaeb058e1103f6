/* Choosing a guess, from a position alone. In order of preference:
 *   endgame.c   with few layouts left, the guess that wins the most of them;
 *   swaps.c     a 50/50 that nothing could ever resolve, at once;
 *   guess.c     the best mix of safety now and prospects after it (outlook.c). */
#ifndef MS_PLAYER_H
#define MS_PLAYER_H

#include "../solver/solver.h"

typedef struct {
    ms_solver solver;
    const uint8_t *flagged_view; /* its flags are never guessed; NULL allows every guess */
    /* Of the real position, kept while the solver looks at supposed ones. */
    ms_big layouts;
    double doubt, free_risk;
    double *risks;  /* for each spot beside a clue */
    float *rescues; /* for each spot: the chance that opening it spares a 50/50 that was lost */
    MS_ARRAY(uint64_t) endgame_memory;
} ms_player;

/* Chances that differ by less than this share are equal but for rounding. */
#define MS_ROUNDING 1e-9

/* An unknown spot's risk in the real position. */
MS_INLINE double ms_real_risk(const ms_player *player, int32_t spot) {
    return player->solver.position.spots[spot].clues ? player->risks[spot] : player->free_risk;
}

/* Flags limit the choice of a guess. They may be wrong, so they never change a risk. */
MS_INLINE bool ms_may_guess(const ms_player *player, int32_t spot) {
    if (!player->flagged_view) return true;
    return player->flagged_view[ms_cell_of(&player->solver.position, spot)] != MS_FLAG;
}

/* Given a player whose solver is initialised and whose other members are zero. Release it even if
 * this fails. */
int ms_player_init(ms_player *player);
void ms_player_release(ms_player *player);

/* Each of these needs a weighed position whose unknown spots, at least one, are all uncertain.
 * They choose among the spots that ms_may_guess allows, of which there must be one. They leave the
 * position as it was, but not the weighing. */

/* Returns the spot to open, or an error. Sets what ms_real_risk reads. */
int32_t ms_choose_guess(ms_player *player);

/* Returns the best spot and writes the chance of winning; 0 if that is too much work; or an error.
 */
int32_t ms_search_endgame(ms_player *player, double *win_chance);

/* Sets `rescues`. Returns a spot whose risk cannot be avoided, or 0, or an error. */
int32_t ms_find_swaps(ms_player *player);

#endif
