/* Choosing a guess, from a position alone. In order of preference:
 *   endgame.c   with few layouts left, the guess that wins the most of them;
 *   swaps.c     a 50/50 that nothing could ever resolve, at once;
 *   guess.c     the best mix of safety now and prospects after it (outlook.c). */
#ifndef MSI_PLAYER_H
#define MSI_PLAYER_H

#include "../solver/solver.h"

typedef struct {
    msi_solver solver;
    const uint8_t *flagged_view; /* its flags are never guessed; NULL allows every guess */
    /* Of the real position, kept while the solver looks at supposed ones. */
    msi_big layouts;
    double doubt;               /* the sum of risk * (1 - risk) over the unknown cells */
    double free_risk;           /* of each unknown spot that is beside no clue */
    double *risks;              /* for each spot beside a clue */
    float *rescues;             /* for each spot: how much of its risk a 50/50 would cost anyway */
    MSI_ARRAY(int32_t) unknown; /* the unknown spots, in ascending order */
    MSI_ARRAY(uint64_t) endgame_memory; /* reused from one search to the next */
} msi_player;

/* Chances that differ by less than this share are equal but for rounding. */
#define MSI_ROUNDING 1e-9

/* An unknown spot's risk in the real position. */
MSI_INLINE double msi_real_risk(const msi_player *player, int32_t spot) {
    return player->solver.position.spots[spot].clues ? player->risks[spot] : player->free_risk;
}

/* Flags limit the choice of a guess. They may be wrong, so they never change a risk. */
MSI_INLINE bool msi_may_guess(const msi_player *player, int32_t spot) {
    if (!player->flagged_view) return true;
    return player->flagged_view[msi_cell_of(&player->solver.position, spot)] != MS_FLAG;
}

/* Given a player whose solver is initialised and whose other members are zero. Release it even if
 * this fails. */
int msi_player_init(msi_player *player);
void msi_player_release(msi_player *player);

/* Each of these needs a weighed position whose unknown spots, at least one, are all uncertain.
 * They choose among the spots that msi_may_guess allows, of which there must be one. They leave the
 * position as it was, but not the weighing. */

/* Returns the spot to open, or an error. Sets what msi_real_risk reads. */
int32_t msi_choose_guess(msi_player *player);

/* Returns the best spot, and writes the chance of winning with perfect play. Returns 0 if the
 * search is too much work, or an error. */
int32_t msi_search_endgame(msi_player *player, double *win_chance);

/* Sets `rescues`. Returns a spot whose risk cannot be avoided, or 0, or an error. */
int32_t msi_find_swaps(msi_player *player);

/* Finds the chance of winning by perfect play after each move. It needs a remembered position whose
 * unknown spots, if any, are all uncertain, but closed cells of the view may be known to be safe.
 * It writes the chance of each unknown cell to the grid `chances`, and that of any safe cell to
 * *after_safe. Returns MS_ERROR_TOO_HARD if the search cannot cover the position. */
int msi_rate_endgame(msi_player *player, const uint8_t *view, double *chances, double *after_safe);

#endif
