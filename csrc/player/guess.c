/* Scores a guess as its safety times its prospects, which are a weighted sum of its features. A
 * glance at every cell gives a shortlist, and looking ahead decides among those. */
#include "outlook.h"

#include <float.h>

enum { SHORTLIST = 12, STEPS_PER_GUESS = 40 * 1000 * 1000 };

/* Each feature's weight with the whole game ahead, and at its end. benchmarks/fit_player prints
 * both tables, from a regression on played-out guesses. */
typedef double weights[MS_FEATURES][2];

static const weights WEIGHTS = {
    [MS_RISK] = {0.102, 0.139},
    [MS_RESCUE] = {0.523, 0.183},
    [MS_IS_FREE] = {-0.002, -0.005},
    [MS_FREE_NEIGHBORS] = {0.025, 0.010},
    [MS_UNKNOWN_NEIGHBORS] = {-0.003, -0.057},
    [MS_ON_BORDER] = {0.011, -0.023},
    [MS_STUCK] = {-0.045, -0.036},
    [MS_STUCK_RISK] = {-0.551, -0.308},
    [MS_STUCK_SECOND_RISK] = {-0.296, -0.195},
    [MS_ONE_SAFE] = {-0.036, -0.039},
    [MS_TWO_SAFE] = {-0.021, 0.010},
    [MS_STALL_RISK] = {-0.430, -0.277},
    [MS_MINES_FOUND] = {-0.051, 0.036},
    [MS_DOUBT_REMOVED] = {0.160, 0.023},
};
static const weights GLANCE_WEIGHTS = {
    [MS_RISK] = {0.180, 0.245},
    [MS_RESCUE] = {0.440, 0.151},
    [MS_IS_FREE] = {0.001, -0.031},
    [MS_FREE_NEIGHBORS] = {-0.019, -0.008},
    [MS_UNKNOWN_NEIGHBORS] = {-0.059, -0.113},
    [MS_ON_BORDER] = {-0.001, -0.035},
};

/* About the most that looking ahead adds to a cell's prospects. */
#define BEST_OUTCOME 0.1
/* Numbers that are less likely than this together are not looked at. */
#define NEGLIGIBLE 0.002
/* Scores run from 0 to about 1. A cell that tells nothing goes below the rest by this. */
#define DEMOTION 2
/* With this many unknown cells, the early and the late weights count alike. */
#define HALFWAY_CELLS 60.0

int ms_player_init(ms_player *player) {
    size_t spots = (size_t)player->solver.position.spot_count;
    if (!(player->risks = malloc(spots * (sizeof(double) + sizeof(float))))) return MS_ERROR_MEMORY;
    player->rescues = (float *)(player->risks + spots);
    return MS_OK;
}

void ms_player_release(ms_player *player) {
    ms_solver_release(&player->solver);
    free(player->risks);
    free(player->endgame_memory.at);
}

/* From 0 with the whole game ahead to 1 at its end. */
static double lateness(const ms_position *position) {
    return HALFWAY_CELLS / (HALFWAY_CELLS + position->unknown_count);
}

static double score(const ms_player *player, const ms_candidate *candidate, const weights table,
                    double bonus) {
    double late = lateness(&player->solver.position), early_sum = 0, late_sum = 0;
    for (int i = 0; i < (table == GLANCE_WEIGHTS ? MS_GLANCE_FEATURES : MS_FEATURES); i++) {
        early_sum += candidate->features[i] * table[i][0];
        late_sum += candidate->features[i] * table[i][1];
    }
    return (1 - candidate->features[MS_RISK]) *
           (1 + bonus + (1 - late) * early_sum + late * late_sum);
}

/* Free cells amid free cells have equal prospects, so one of a kind is enough. */
static bool is_twin(const ms_candidate *candidate, const ms_candidate *listed) {
    const double *features = candidate->features;
    return listed->score == candidate->score && features[MS_IS_FREE] > 0 &&
           features[MS_FREE_NEIGHBORS] == features[MS_UNKNOWN_NEIGHBORS];
}

/* Writes the best at a glance, best first, and returns how many, or an error. */
static int shortlist(const ms_player *player, ms_candidate *list, int capacity) {
    const ms_position *position = &player->solver.position;
    int count = 0;
    int64_t unpolled = 0;
    for (int32_t spot = 0; spot < position->spot_count; spot++) {
        if (position->spots[spot].knowledge != MS_UNKNOWN || !ms_may_guess(player, spot)) continue;
        if (ms_interrupted_after(player->solver.host, &unpolled, 1)) return MS_ERROR_INTERRUPTED;
        ms_candidate next;
        next.spot = spot;
        ms_glance(player, &next);
        next.score =
            score(player, &next, GLANCE_WEIGHTS, 0) - DEMOTION * ms_tells_nothing(position, spot);
        int rank = count;
        while (rank > 0 && list[rank - 1].score < next.score) rank--;
        if (rank == capacity || (rank > 0 && is_twin(&next, &list[rank - 1]))) continue;
        count = MS_MIN(count + 1, capacity);
        memmove(list + rank + 1, list + rank, (size_t)(count - 1 - rank) * sizeof *list);
        list[rank] = next;
    }
    return count;
}

/* Sets the candidate's score, or -DBL_MAX as soon as it could hardly beat `rival`. */
static int examine(ms_player *player, ms_candidate *candidate, double rival) {
    ms_spot spot = player->solver.position.spots[candidate->spot];
    int fewest = -spot.need, most = fewest + ms_direction_count(spot.unknown), outcomes = 0;
    double unexamined = 1;
    candidate->score = -DBL_MAX;
    for (int number = fewest; number <= most && unexamined > NEGLIGIBLE; number++) {
        if (score(player, candidate, WEIGHTS, unexamined * BEST_OUTCOME) < rival) return MS_OK;
        double chance;
        int error = ms_look_ahead(player, candidate, number, &chance);
        if (error) return error;
        unexamined -= chance;
        outcomes += chance > 0;
    }
    bool tells_nothing = outcomes == 1 && unexamined < MS_ROUNDING;
    candidate->score = score(player, candidate, WEIGHTS, 0) - DEMOTION * tells_nothing;
    return MS_OK;
}

static int32_t most_promising(ms_player *player) {
    ms_allow_steps(&player->solver, STEPS_PER_GUESS);
    ms_candidate list[SHORTLIST];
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
int32_t ms_choose_guess(ms_player *player) {
    /* The order of clues decides how sums round, and so how ties fall. Sorted, they owe nothing to
     * the way in which the position was reached. */
    if (ms_sort_clues(&player->solver.position)) {
        ms_allow_steps(&player->solver, MS_STEPS_PER_TASK);
        int error = ms_analyse(&player->solver);
        if (error) return error;
    }
    ms_remember_position(player);
    const ms_position *position = &player->solver.position;
    ms_grid grid = ms_position_grid(position);
    if (position->unknown_count == ms_playable(grid)) {
        int32_t corner = ms_spot_of(position, ms_loneliest(grid));
        if (ms_may_guess(player, corner)) return corner;
    }
    double win_chance;
    int32_t spot = ms_search_endgame(player, &win_chance);
    if (!spot) spot = ms_find_swaps(player);
    return spot ? spot : most_promising(player);
}
