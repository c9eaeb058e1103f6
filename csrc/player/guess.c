/* Scores a guess as its safety times its prospects, which are a weighted sum of its features. A
 * glance at every cell gives a shortlist, and looking ahead decides among those. */
#include "outlook.h"

#include <float.h>

enum { SHORTLIST = 12, WORK_PER_GUESS = 40 * 1000 * 1000 };

/* Each feature's weight with the whole game ahead, and at its end. benchmarks/fit_player prints
 * both tables, from a regression on played-out guesses. */
typedef double weights[MSI_FEATURES][2];

static const weights WEIGHTS = {
    [MSI_RISK] = {0.102, 0.139},
    [MSI_RESCUE] = {0.523, 0.183},
    [MSI_IS_FREE] = {-0.002, -0.005},
    [MSI_FREE_NEIGHBORS] = {0.025, 0.010},
    [MSI_UNKNOWN_NEIGHBORS] = {-0.003, -0.057},
    [MSI_ON_BORDER] = {0.011, -0.023},
    [MSI_STUCK] = {-0.045, -0.036},
    [MSI_STUCK_RISK] = {-0.551, -0.308},
    [MSI_STUCK_SECOND_RISK] = {-0.296, -0.195},
    [MSI_ONE_SAFE] = {-0.036, -0.039},
    [MSI_TWO_SAFE] = {-0.021, 0.010},
    [MSI_STALL_RISK] = {-0.430, -0.277},
    [MSI_MINES_FOUND] = {-0.051, 0.036},
    [MSI_DOUBT_REMOVED] = {0.160, 0.023},
};
static const weights GLANCE_WEIGHTS = {
    [MSI_RISK] = {0.180, 0.245},
    [MSI_RESCUE] = {0.440, 0.151},
    [MSI_IS_FREE] = {0.001, -0.031},
    [MSI_FREE_NEIGHBORS] = {-0.019, -0.008},
    [MSI_UNKNOWN_NEIGHBORS] = {-0.059, -0.113},
    [MSI_ON_BORDER] = {-0.001, -0.035},
};

/* About the most that looking ahead adds to a cell's prospects. */
#define BEST_OUTCOME 0.1
/* Numbers that are less likely than this together are not looked at. */
#define NEGLIGIBLE 0.002
/* Scores run from 0 to about 1. A cell that tells nothing goes below the rest by this. */
#define DEMOTION 2
/* With this many unknown cells, the early and the late weights count alike. */
#define HALFWAY_CELLS 60.0

int msi_player_init(msi_player *player) {
    size_t spots = (size_t)player->solver.position.spot_count;
    if (!(player->risks = malloc(spots * (sizeof(double) + sizeof(float))))) return MS_ERROR_MEMORY;
    player->rescues = (float *)(player->risks + spots);
    return MS_OK;
}

void msi_player_release(msi_player *player) {
    msi_solver_release(&player->solver);
    free(player->risks);
    free(player->endgame_memory.at);
}

/* From 0 with the whole game ahead to 1 at its end. */
static double lateness(const msi_position *position) {
    return HALFWAY_CELLS / (HALFWAY_CELLS + position->unknown_count);
}

static double score(const msi_player *player, const msi_candidate *candidate, const weights table,
                    double bonus) {
    double late = lateness(&player->solver.position), early_sum = 0, late_sum = 0;
    for (int i = 0; i < (table == GLANCE_WEIGHTS ? MSI_GLANCE_FEATURES : MSI_FEATURES); i++) {
        early_sum += candidate->features[i] * table[i][0];
        late_sum += candidate->features[i] * table[i][1];
    }
    return (1 - candidate->features[MSI_RISK]) *
           (1 + bonus + (1 - late) * early_sum + late * late_sum);
}

/* Free cells amid free cells have equal prospects, so one of a kind is enough. */
static bool is_twin(const msi_candidate *candidate, const msi_candidate *listed) {
    const double *features = candidate->features;
    return listed->score == candidate->score && features[MSI_IS_FREE] > 0 &&
           features[MSI_FREE_NEIGHBORS] == features[MSI_UNKNOWN_NEIGHBORS];
}

/* Writes the best at a glance, best first, and returns how many, or an error. */
static int shortlist(const msi_player *player, msi_candidate *list, int capacity) {
    const msi_position *position = &player->solver.position;
    int count = 0;
    int64_t unpolled = 0;
    for (int32_t spot = 0; spot < position->spot_count; spot++) {
        if (position->spots[spot].knowledge != MSI_UNKNOWN || !msi_may_guess(player, spot))
            continue;
        if (msi_interrupted_after(player->solver.host, &unpolled, 1)) return MS_ERROR_INTERRUPTED;
        msi_candidate next;
        next.spot = spot;
        msi_glance(player, &next);
        next.score =
            score(player, &next, GLANCE_WEIGHTS, 0) - DEMOTION * msi_tells_nothing(position, spot);
        int rank = count;
        while (rank > 0 && list[rank - 1].score < next.score) rank--;
        if (rank == capacity || (rank > 0 && is_twin(&next, &list[rank - 1]))) continue;
        count = MSI_MIN(count + 1, capacity);
        memmove(list + rank + 1, list + rank, (size_t)(count - 1 - rank) * sizeof *list);
        list[rank] = next;
    }
    return count;
}

/* Sets the candidate's score, or -DBL_MAX as soon as it could hardly beat `rival`. */
static int examine(msi_player *player, msi_candidate *candidate, double rival) {
    msi_spot spot = player->solver.position.spots[candidate->spot];
    int fewest = -spot.need, most = fewest + msi_direction_count(spot.unknown), outcomes = 0;
    double unexamined = 1;
    candidate->score = -DBL_MAX;
    for (int number = fewest; number <= most && unexamined > NEGLIGIBLE; number++) {
        if (score(player, candidate, WEIGHTS, unexamined * BEST_OUTCOME) < rival) return MS_OK;
        double chance;
        int error = msi_look_ahead(player, candidate, number, &chance);
        if (error) return error;
        unexamined -= chance;
        outcomes += chance > 0;
    }
    bool tells_nothing = outcomes == 1 && unexamined < MSI_ROUNDING;
    candidate->score = score(player, candidate, WEIGHTS, 0) - DEMOTION * tells_nothing;
    return MS_OK;
}

static int32_t most_promising(msi_player *player) {
    msi_allow_work(&player->solver, WORK_PER_GUESS);
    msi_candidate list[SHORTLIST];
    int count = shortlist(player, list, SHORTLIST), best = 0;
    if (count <= 0) return count ? count : MS_ERROR_CONTRADICTION;
    for (int i = 0; i < count; i++) {
        int error = examine(player, &list[i], i ? list[best].score : -DBL_MAX);
        if (error == MS_ERROR_TOO_HARD) break; /* the best so far will do */
        if (error) return error;
        if (list[i].score > list[best].score) best = i;
    }
    return list[best].spot;
}

/* A first click goes to a corner, which is likeliest to be a zero. */
int32_t msi_choose_guess(msi_player *player) {
    /* The order of clues decides how sums round, and so how ties fall. Sorted, they owe nothing to
     * the way in which the position was reached. */
    if (msi_sort_clues(&player->solver.position)) {
        msi_allow_work(&player->solver, MSI_WORK_PER_TASK);
        int error = msi_analyse(&player->solver);
        if (error) return error;
    }
    msi_remember_position(player);
    const msi_position *position = &player->solver.position;
    ms_grid grid = msi_position_grid(position);
    if (position->unknown_count == msi_playable(grid)) {
        int32_t corner = msi_spot_of(position, msi_least_connected(grid));
        if (msi_may_guess(player, corner)) return corner;
    }
    double win_chance;
    int32_t spot = msi_search_endgame(player, &win_chance);
    if (!spot) spot = msi_find_swaps(player);
    return spot ? spot : most_promising(player);
}
