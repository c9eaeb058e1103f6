#include "outlook.h"

/* Features are capped at these, and scaled by all but the first. */
#define WORST_RISK 0.5
#define MOST_NEIGHBORS 8.0
enum { MOST_MINES_FOUND = 4, MOST_DOUBT_REMOVED = 3 };

/* The summed variance of the unknown cells. */
static double doubt(const msi_solver *solver) {
    double sum = solver->free_count * solver->free_risk * (1 - solver->free_risk);
    for (size_t i = 0; i < solver->boxes.count; i++)
        sum += solver->boxes.at[i].size * solver->boxes.at[i].risk * (1 - solver->boxes.at[i].risk);
    return sum;
}

void msi_remember_position(msi_player *player) {
    const msi_solver *solver = &player->solver;
    player->layouts = solver->layouts;
    player->doubt = doubt(solver);
    player->free_risk = solver->free_risk;
    for (size_t i = 0; i < solver->box_spots.count; i++)
        player->risks[solver->box_spots.at[i]] = msi_risk_at(solver, solver->box_spots.at[i]);
}

static bool is_on_border(const msi_position *position, int32_t spot) {
    if (position->geometry) return msi_directions(position, spot) != 0xff;
    /* Opposite corners between them see every side. */
    return position->spots[msi_neighbor(position, spot, 0)].knowledge == MSI_OUTSIDE ||
           position->spots[msi_neighbor(position, spot, 7)].knowledge == MSI_OUTSIDE;
}

void msi_glance(const msi_player *player, msi_candidate *candidate) {
    const msi_position *position = &player->solver.position;
    int32_t spot = candidate->spot;
    double *features = memset(candidate->features, 0, sizeof candidate->features);
    double risk = features[MSI_RISK] = msi_real_risk(player, spot);
    features[MSI_RESCUE] = MSI_MIN(MSI_MIN(player->rescues[spot], risk) / (1 - risk), 1);
    features[MSI_IS_FREE] = msi_is_free(position->spots[spot]);
    int free_neighbors = 0;
    MSI_EACH_DIRECTION (d, position->spots[spot].unknown)
        free_neighbors += !position->spots[msi_neighbor(position, spot, d)].clues;
    features[MSI_FREE_NEIGHBORS] = free_neighbors / MOST_NEIGHBORS;
    features[MSI_UNKNOWN_NEIGHBORS] =
        msi_direction_count(position->spots[spot].unknown) / MOST_NEIGHBORS;
    features[MSI_ON_BORDER] = is_on_border(position, spot);
}

/* Whether a clue's unknown cells are the spot and its own unknown neighbours. */
static bool sees_the_same(const msi_position *position, int32_t spot, unsigned direction) {
    int32_t clue = msi_neighbor(position, spot, direction);
    unsigned ours = position->spots[spot].unknown, theirs = position->spots[clue].unknown;
    if (!position->geometry)
        return msi_frame(theirs, msi_frame_offset(direction)) ==
               (msi_frame(ours, 0) | MSI_BIT(MSI_FRAME_CENTRE));
    if (msi_direction_count(theirs) != msi_direction_count(ours) + 1) return false;
    MSI_EACH_DIRECTION (d, ours)
        if (!msi_bit_towards(position, clue, msi_neighbor(position, spot, d))) return false;
    return true;
}

bool msi_tells_nothing(const msi_position *position, int32_t spot) {
    MSI_EACH_DIRECTION (d, position->spots[spot].clues)
        if (sees_the_same(position, spot, d)) return true;
    return !position->spots[spot].unknown;
}

/* The two lowest risks among cells that could tell something. */
static void lowest_risks(const msi_solver *solver, double lowest[2]) {
    const msi_position *position = &solver->position;
    bool any_free = solver->free_count > 0 && solver->free_risk > 0;
    lowest[0] = lowest[1] = any_free ? MSI_MIN(solver->free_risk, WORST_RISK) : WORST_RISK;
    for (size_t i = 0; i < solver->box_spots.count; i++) {
        int32_t spot = solver->box_spots.at[i];
        double risk = msi_risk_at(solver, spot);
        if (risk == 0 || risk >= lowest[1] || msi_tells_nothing(position, spot)) continue;
        lowest[1] = MSI_MAX(risk, lowest[0]);
        lowest[0] = MSI_MIN(risk, lowest[0]);
    }
}

/* `first` is the first decision that follows from the guess. */
static void add_outcome(const msi_player *player, int32_t first, double chance, double *features) {
    const msi_solver *solver = &player->solver;
    const msi_position *position = &solver->position;
    int safe = 0, mines = 0;
    double stall = 1, lowest[2];
    for (int32_t i = first; i < position->decided_count; i++) {
        int32_t spot = position->decided[i];
        msi_spot known = position->spots[spot];
        mines += known.knowledge == MSI_KNOWN_MINE;
        if (known.knowledge == MSI_KNOWN_MINE || !known.unknown) continue;
        double zero_chance = 1;
        MSI_EACH_DIRECTION (d, known.unknown)
            zero_chance *= 1 - msi_risk_at(solver, msi_neighbor(position, spot, d));
        stall *= 1 - zero_chance;
        safe++;
    }
    lowest_risks(solver, lowest);
    if (safe == 0 && position->unknown_count > 0) {
        features[MSI_STUCK] += chance;
        features[MSI_STUCK_RISK] += chance * lowest[0];
        features[MSI_STUCK_SECOND_RISK] += chance * lowest[1];
    } else if (safe > 0) {
        features[MSI_ONE_SAFE] += chance * (safe == 1);
        features[MSI_TWO_SAFE] += chance * (safe == 2);
        features[MSI_STALL_RISK] += chance * stall * lowest[0];
    }
    features[MSI_MINES_FOUND] += chance * MSI_MIN(mines, MOST_MINES_FOUND) / MOST_MINES_FOUND;
    features[MSI_DOUBT_REMOVED] +=
        chance * MSI_MIN(player->doubt - doubt(solver), MOST_DOUBT_REMOVED) / MOST_DOUBT_REMOVED;
}

int msi_look_ahead(msi_player *player, msi_candidate *candidate, int number, double *chance) {
    msi_solver *solver = &player->solver;
    msi_position *position = &solver->position;
    int32_t before = position->decided_count;
    msi_decide(position, candidate->spot, false);
    msi_learn_number(position, candidate->spot, number);
    msi_propagate(position);
    int error = msi_analyse(solver);
    *chance = 0;
    if (!error) {
        *chance = msi_big_share(solver->layouts, player->layouts) /
                  (1 - msi_real_risk(player, candidate->spot));
        msi_decide_certain(solver, true);
        add_outcome(player, before + 1, *chance, candidate->features);
    }
    msi_forget_number(position, candidate->spot, number);
    msi_take_back(position, before);
    return error == MS_ERROR_CONTRADICTION ? MS_OK : error;
}
