/* Scores a guess as its safety times its prospects, which are a weighted sum of its features. A
 * glance at every cell gives a shortlist, and looking ahead decides among those. */
#include "outlook.h"
#include "weights.h"

enum { MOST_SHORTLISTED = 32, STEPS_PER_GUESS = 40 * 1000 * 1000 };

int ms_player_init(ms_player *player) {
    size_t spots = (size_t)player->solver.position.spot_count;
    if (!(player->risks = malloc(3 * spots * sizeof(double)))) return MS_ERROR_MEMORY;
    player->rescues = player->risks + spots;
    player->wall_rescues = player->rescues + spots;
    return MS_OK;
}

void ms_player_release(ms_player *player) {
    ms_solver_release(&player->solver);
    free(player->risks);
    free(player->endgame_memory.at);
}

/* From 0 with the whole game ahead to 1 at its end. */
static double lateness(const ms_position *position) {
    return 60.0 / (60 + position->unknown_count);
}

static double score(const ms_player *player, const ms_candidate *candidate,
                    double weights[2][MS_FEATURES], double bonus) {
    double late = lateness(&player->solver.position), prospects = 1 + bonus;
    for (int i = 0; i < MS_FEATURES; i++)
        prospects += candidate->features[i] * ((1 - late) * weights[0][i] + late * weights[1][i]);
    return (1 - candidate->features[MS_RISK]) * prospects;
}

/* Writes the best at a glance, best first, and returns how many. */
static int shortlist(const ms_player *player, ms_candidate *list) {
    const ms_position *position = &player->solver.position;
    int count = 0;
    for (int32_t spot = 0; spot < position->spot_count; spot++) {
        if (position->spots[spot].knowledge != MS_UNKNOWN) continue;
        ms_candidate next;
        next.spot = spot;
        ms_glance(player, &next);
        next.score = score(player, &next, GLANCE_WEIGHTS, 0) - 2 * ms_tells_nothing(position, spot);
        int rank = count;
        while (rank > 0 && list[rank - 1].score < next.score) rank--;
        bool is_twin = rank > 0 && list[rank - 1].score == next.score &&
                       next.features[MS_IS_FREE] && !next.features[MS_NEIGHBOR_DOUBT];
        if (rank == SHORTLIST || is_twin) continue;
        count = MS_MIN(count + 1, SHORTLIST);
        memmove(list + rank + 1, list + rank, (size_t)(count - 1 - rank) * sizeof *list);
        list[rank] = next;
    }
    return count;
}

/* Sets the candidate's score, giving up once it could hardly beat `rival`. */
static int examine(ms_player *player, ms_candidate *candidate, double rival) {
    ms_spot spot = player->solver.position.spots[candidate->spot];
    int fewest = -spot.need, most = fewest + ms_direction_count(spot.unknown), outcomes = 0;
    double unexamined = 1;
    for (int number = fewest; number <= most && unexamined > 2e-3; number++) {
        if (score(player, candidate, WEIGHTS, unexamined * BEST_OUTCOME) < rival) {
            candidate->score = -2;
            return MS_OK;
        }
        double chance;
        int error = ms_look_ahead(player, candidate, number, &chance);
        if (error) return error;
        unexamined -= chance;
        outcomes += chance > 0;
    }
    candidate->score = score(player, candidate, WEIGHTS, 0) - (outcomes == 1 && unexamined < 1e-9);
    return MS_OK;
}

double ms_doubt(const ms_solver *solver);
static void remember_position(ms_player *player) {
    const ms_solver *solver = &player->solver;
    player->layouts = solver->layouts;
    player->doubt = ms_doubt(solver);
    for (int32_t spot = 0; spot < solver->position.spot_count; spot++)
        player->risks[spot] = ms_risk_at(solver, spot);
}

int32_t ms_choose_guess(ms_player *player) {
    remember_position(player);
    double win_chance;
    int32_t spot = ms_search_endgame(player, &win_chance);
    if (spot) return spot;
    ms_allow_steps(&player->solver, STEPS_PER_GUESS);
    if ((spot = ms_find_swaps(player))) return spot;
    ms_allow_steps(&player->solver, STEPS_PER_GUESS);
    ms_candidate list[MOST_SHORTLISTED];
    int count = shortlist(player, list), best = 0;
    for (int i = 0; i < count; i++) {
        int error = examine(player, &list[i], i ? list[best].score : -2);
        if (error == MS_ERROR_TOO_HARD) break;
        if (error) return error;
        if (list[i].score > list[best].score) best = i;
    }
    return list[best].spot;
}
