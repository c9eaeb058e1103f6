#include "outlook.h"

/* Features are capped at these, and scaled by all but the first. */
#define WORST_RISK 0.5
#define MOST_NEIGHBORS 8.0
enum { MOST_MINES_FOUND = 4, MOST_DOUBT_REMOVED = 3 };

/* The summed variance of the unknown cells. */
static double doubt(const ms_solver *solver) {
    double sum = solver->free_count * solver->free_risk * (1 - solver->free_risk);
    for (size_t i = 0; i < solver->boxes.count; i++)
        sum += solver->boxes.at[i].size * solver->boxes.at[i].risk * (1 - solver->boxes.at[i].risk);
    return sum;
}

void ms_remember_position(ms_player *player) {
    const ms_solver *solver = &player->solver;
    player->layouts = solver->layouts;
    player->doubt = doubt(solver);
    player->free_risk = solver->free_risk;
    for (size_t i = 0; i < solver->box_spots.count; i++)
        player->risks[solver->box_spots.at[i]] = ms_risk_at(solver, solver->box_spots.at[i]);
}

static bool is_on_border(const ms_position *position, int32_t spot) {
    if (position->geometry) return ms_directions(position, spot) != 0xff;
    /* Opposite corners between them see every side. */
    return position->spots[ms_next(position, spot, 0)].knowledge == MS_OUTSIDE ||
           position->spots[ms_next(position, spot, 7)].knowledge == MS_OUTSIDE;
}

void ms_glance(const ms_player *player, ms_candidate *candidate) {
    const ms_position *position = &player->solver.position;
    int32_t spot = candidate->spot;
    double *features = memset(candidate->features, 0, sizeof candidate->features);
    double risk = features[MS_RISK] = ms_real_risk(player, spot);
    features[MS_RESCUE] = MS_MIN(MS_MIN(player->rescues[spot], risk) / (1 - risk), 1);
    features[MS_IS_FREE] = ms_is_free(position->spots[spot]);
    int free_neighbors = 0;
    MS_EACH_DIRECTION (d, position->spots[spot].unknown)
        free_neighbors += !position->spots[ms_next(position, spot, d)].clues;
    features[MS_FREE_NEIGHBORS] = free_neighbors / MOST_NEIGHBORS;
    features[MS_UNKNOWN_NEIGHBORS] =
        ms_direction_count(position->spots[spot].unknown) / MOST_NEIGHBORS;
    features[MS_ON_BORDER] = is_on_border(position, spot);
}

/* Whether a clue's unknown cells are the spot and its own unknown neighbours. */
static bool sees_the_same(const ms_position *position, int32_t spot, unsigned direction) {
    int32_t clue = ms_next(position, spot, direction);
    unsigned ours = position->spots[spot].unknown, theirs = position->spots[clue].unknown;
    if (!position->geometry)
        return ms_frame(theirs, ms_frame_step(direction)) ==
               (ms_frame(ours, 0) | MS_BIT(MS_FRAME_CENTRE));
    if (ms_direction_count(theirs) != ms_direction_count(ours) + 1) return false;
    MS_EACH_DIRECTION (d, ours)
        if (!ms_bit_towards(position, clue, ms_next(position, spot, d))) return false;
    return true;
}

bool ms_tells_nothing(const ms_position *position, int32_t spot) {
    MS_EACH_DIRECTION (d, position->spots[spot].clues)
        if (sees_the_same(position, spot, d)) return true;
    return !position->spots[spot].unknown;
}

/* The two lowest risks among cells that could tell something. */
static void lowest_risks(const ms_solver *solver, double lowest[2]) {
    const ms_position *position = &solver->position;
    bool any_free = solver->free_count > 0 && solver->free_risk > 0;
    lowest[0] = lowest[1] = any_free ? MS_MIN(solver->free_risk, WORST_RISK) : WORST_RISK;
    for (size_t i = 0; i < solver->box_spots.count; i++) {
        int32_t spot = solver->box_spots.at[i];
        double risk = ms_risk_at(solver, spot);
        if (risk == 0 || risk >= lowest[1] || ms_tells_nothing(position, spot)) continue;
        lowest[1] = MS_MAX(risk, lowest[0]);
        lowest[0] = MS_MIN(risk, lowest[0]);
    }
}

/* `first` is the first decision that follows from the guess. */
static void add_outcome(const ms_player *player, int32_t first, double chance, double *features) {
    const ms_solver *solver = &player->solver;
    const ms_position *position = &solver->position;
    int safe = 0, mines = 0;
    double stall = 1, lowest[2];
    for (int32_t i = first; i < position->decided_count; i++) {
        int32_t spot = position->decided[i];
        ms_spot known = position->spots[spot];
        mines += known.knowledge == MS_KNOWN_MINE;
        if (known.knowledge == MS_KNOWN_MINE || !known.unknown) continue;
        double zero_chance = 1;
        MS_EACH_DIRECTION (d, known.unknown)
            zero_chance *= 1 - ms_risk_at(solver, ms_next(position, spot, d));
        stall *= 1 - zero_chance;
        safe++;
    }
    lowest_risks(solver, lowest);
    if (safe == 0 && position->unknown_count > 0) {
        features[MS_STUCK] += chance;
        features[MS_STUCK_RISK] += chance * lowest[0];
        features[MS_STUCK_SECOND_RISK] += chance * lowest[1];
    } else if (safe > 0) {
        features[MS_ONE_SAFE] += chance * (safe == 1);
        features[MS_TWO_SAFE] += chance * (safe == 2);
        features[MS_STALL_RISK] += chance * stall * lowest[0];
    }
    features[MS_MINES_FOUND] += chance * MS_MIN(mines, MOST_MINES_FOUND) / MOST_MINES_FOUND;
    features[MS_DOUBT_REMOVED] +=
        chance * MS_MIN(player->doubt - doubt(solver), MOST_DOUBT_REMOVED) / MOST_DOUBT_REMOVED;
}

int ms_look_ahead(ms_player *player, ms_candidate *candidate, int number, double *chance) {
    ms_solver *solver = &player->solver;
    ms_position *position = &solver->position;
    int32_t before = position->decided_count;
    ms_decide(position, candidate->spot, false);
    ms_open(position, candidate->spot, number);
    ms_propagate(position);
    int error = ms_analyse(solver);
    *chance = 0;
    if (!error) {
        *chance = ms_big_share(solver->layouts, player->layouts) /
                  (1 - ms_real_risk(player, candidate->spot));
        ms_decide_certain(solver, true);
        add_outcome(player, before + 1, *chance, candidate->features);
    }
    ms_close(position, candidate->spot, number);
    ms_take_back(position, before);
    return error == MS_ERROR_CONTRADICTION ? MS_OK : error;
}
