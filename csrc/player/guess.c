/* Chooses a guess by its score: the chance that it is safe, times its prospects if it is. The
 * prospects are 1 plus a weighted sum of the features in outlook.h.
 *
 * Looking ahead is costly, so it has two rounds. A "glance" scores every cell by its cheap
 * features, which gives a shortlist. Looking ahead then decides among those. */
#include "outlook.h"

#include <float.h>

enum { SHORTLIST = 12, WORK_PER_GUESS = 40 * 1000 * 1000 };

/* Each feature's weight with the whole game ahead, and at its end. benchmarks/fit_player prints
 * both tables, from a regression on played-out guesses. */
enum { EARLY, LATE, STAGES };
typedef double weights[MSI_FEATURES][STAGES];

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
    /* One allocation holds the risks, and then the rescues. */
    player->risks = malloc(spots * (sizeof *player->risks + sizeof *player->rescues));
    if (!player->risks) return MS_ERROR_MEMORY;
    player->rescues = (float *)(player->risks + spots);
    return MS_OK;
}

void msi_player_release(msi_player *player) {
    msi_solver_release(&player->solver);
    free(player->risks);
    free(player->unknown.at);
    free(player->endgame_memory.at);
}

/* From 0 with the whole game ahead to 1 at its end. */
static double lateness(const msi_position *position) {
    return HALFWAY_CELLS / (HALFWAY_CELLS + position->unknown_count);
}

/* Scores a candidate by its first `feature_count` features. `bonus` is added to its prospects. */
MSI_INLINE double weighted_score(const msi_player *player, const msi_candidate *candidate,
                                 const weights table, int feature_count, double bonus) {
    double early_sum = 0, late_sum = 0;
    for (int i = 0; i < feature_count; i++) {
        early_sum += candidate->features[i] * table[i][EARLY];
        late_sum += candidate->features[i] * table[i][LATE];
    }
    double late = lateness(&player->solver.position);
    double prospects = 1 + bonus + (1 - late) * early_sum + late * late_sum;
    double safety = 1 - candidate->features[MSI_RISK];
    return safety * prospects;
}

static double glance_score(const msi_player *player, const msi_candidate *candidate) {
    return weighted_score(player, candidate, GLANCE_WEIGHTS, MSI_GLANCE_FEATURES, 0);
}

static double full_score(const msi_player *player, const msi_candidate *candidate, double bonus) {
    return weighted_score(player, candidate, WEIGHTS, MSI_FEATURES, bonus);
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
    uint32_t kinds_seen = 0;
    for (size_t i = 0; i < player->unknown.count; i++) {
        int32_t spot = player->unknown.at[i];
        if (!msi_may_guess(player, spot)) continue;
        if (msi_interrupted_after(player->solver.host, &unpolled, 1)) return MS_ERROR_INTERRUPTED;
        uint32_t kind = msi_plain_kind(player, spot);
        if (kind & kinds_seen) continue; /* it would prove to be a twin */
        kinds_seen |= kind;

        msi_candidate next;
        next.spot = spot;
        msi_glance(player, &next);
        next.score = glance_score(player, &next);
        if (msi_tells_nothing(position, spot)) next.score -= DEMOTION;

        /* Insertion sort. The last of a full list drops out. */
        int rank = count;
        while (rank > 0 && list[rank - 1].score < next.score) rank--;
        if (rank == capacity) continue;
        if (rank > 0 && is_twin(&next, &list[rank - 1])) continue;
        count = MSI_MIN(count + 1, capacity);
        memmove(list + rank + 1, list + rank, (size_t)(count - 1 - rank) * sizeof *list);
        list[rank] = next;
    }
    return count;
}

/* Looks ahead at each number that the candidate may show, and sets its score. It gives up, with a
 * score of -DBL_MAX, as soon as the candidate could hardly beat the score `rival`. */
static int examine(msi_player *player, msi_candidate *candidate, double rival) {
    msi_spot spot = player->solver.position.spots[candidate->spot];
    int fewest = -spot.need; /* for a closed spot, this is the known mines around it */
    int most = fewest + msi_direction_count(spot.unknown);
    int outcomes = 0;      /* how many numbers have proved possible */
    double unexamined = 1; /* the chance of the numbers that are still to come */
    candidate->score = -DBL_MAX;
    for (int number = fewest; number <= most && unexamined > NEGLIGIBLE; number++) {
        double best_case = full_score(player, candidate, unexamined * BEST_OUTCOME);
        if (best_case < rival) return MS_OK;
        double chance;
        int error = msi_look_ahead(player, candidate, number, &chance);
        if (error) return error;
        unexamined -= chance;
        if (chance > 0) outcomes++;
    }
    bool tells_nothing = outcomes == 1 && unexamined < MSI_ROUNDING;
    candidate->score = full_score(player, candidate, 0);
    if (tells_nothing) candidate->score -= DEMOTION;
    return MS_OK;
}

/* Returns the spot with the best score, or an error. */
static int32_t most_promising(msi_player *player) {
    msi_allow_work(&player->solver, WORK_PER_GUESS);
    msi_candidate list[SHORTLIST];
    int count = shortlist(player, list, SHORTLIST);
    if (count < 0) return count;
    if (count == 0) return MS_ERROR_CONTRADICTION;
    int best = 0;
    for (int i = 0; i < count; i++) {
        double rival = i == 0 ? -DBL_MAX : list[best].score;
        int error = examine(player, &list[i], rival);
        if (error == MS_ERROR_TOO_HARD) break; /* the best so far will do */
        if (error) return error;
        if (list[i].score > list[best].score) best = i;
    }
    return list[best].spot;
}

int32_t msi_choose_guess(msi_player *player) {
    /* The order of clues decides how sums round, and so how ties fall. Sorted, they owe nothing to
     * the way in which the position was reached. */
    if (msi_sort_clues(&player->solver.position)) {
        msi_allow_work(&player->solver, MSI_WORK_PER_TASK);
        int error = msi_analyse(&player->solver);
        if (error) return error;
    }
    int error = msi_remember_position(player);
    if (error) return error;
    const msi_position *position = &player->solver.position;
    ms_grid grid = msi_position_grid(position);
    if (position->unknown_count == msi_playable(grid)) {
        /* A first click goes to a corner, which is likeliest to be a zero. */
        int32_t corner = msi_spot_of(position, msi_least_connected(grid));
        if (msi_may_guess(player, corner)) return corner;
    }
    double win_chance;
    int32_t spot = msi_search_endgame(player, &win_chance);
    if (!spot) spot = msi_find_swaps(player);
    if (!spot) spot = most_promising(player);
    return spot;
}
