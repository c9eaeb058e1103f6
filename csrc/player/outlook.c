#include "outlook.h"

/* A risk counts as no more than this. */
#define WORST_RISK 0.5
/* These features are capped here, and divided by the cap so that they are at most 1. */
enum { MOST_MINES_FOUND = 4, MOST_DOUBT_REMOVED = 3 };

enum { UP_LEFT = 0, DOWN_RIGHT = MS_MAX_NEIGHBORS - 1 }; /* directions on the classic board */
enum { ALL_DIRECTIONS = (1 << MS_MAX_NEIGHBORS) - 1 };

/* How uncertain a weighed position is: the sum of risk * (1 - risk) over its unknown cells. */
static double doubt(const msi_solver *solver) {
    double sum = solver->free_count * solver->free_risk * (1 - solver->free_risk);
    for (size_t i = 0; i < solver->boxes.count; i++) {
        const msi_box *box = &solver->boxes.at[i];
        sum += box->size * box->risk * (1 - box->risk);
    }
    return sum;
}

/* As a game goes on, its unknown spots only get fewer, so the last list has them all and a large
 * board needs no new pass. The count tells when that fails, as after an undo or in another game. */
static int list_unknown_spots(msi_player *player) {
    const msi_position *position = &player->solver.position;
    size_t wanted = (size_t)position->unknown_count;
    if (!MSI_RESERVE(player->unknown, wanted)) return MS_ERROR_MEMORY;
    int32_t *list = player->unknown.at;
    size_t count = 0;
    for (size_t i = 0; i < player->unknown.count; i++) {
        int32_t spot = list[i];
        list[count] = spot;
        count += position->spots[spot].knowledge == MSI_UNKNOWN;
    }
    if (count < wanted) {
        count = 0;
        for (int32_t spot = 0; count < wanted; spot++) {
            list[count] = spot;
            count += position->spots[spot].knowledge == MSI_UNKNOWN;
        }
    }
    player->unknown.count = count;
    return MS_OK;
}

int msi_remember_position(msi_player *player) {
    const msi_solver *solver = &player->solver;
    player->layouts = solver->layouts;
    player->doubt = doubt(solver);
    player->free_risk = solver->free_risk;
    for (size_t i = 0; i < solver->box_spots.count; i++) {
        int32_t spot = solver->box_spots.at[i];
        player->risks[spot] = msi_risk_at(solver, spot);
    }
    return list_unknown_spots(player);
}

static bool is_on_border(const msi_position *position, int32_t spot) {
    if (position->geometry) return msi_directions(position, spot) != ALL_DIRECTIONS;
    /* Opposite corners between them see every side. */
    return position->spots[msi_neighbor(position, spot, UP_LEFT)].knowledge == MSI_OUTSIDE ||
           position->spots[msi_neighbor(position, spot, DOWN_RIGHT)].knowledge == MSI_OUTSIDE;
}

/* The directions of a spot's free neighbours. */
MSI_INLINE unsigned free_directions(const msi_position *position, int32_t spot) {
    const msi_spot *spots = position->spots;
    unsigned beside_clues = 0;
    if (position->geometry) {
        MSI_EACH_DIRECTION (d, spots[spot].unknown)
            if (spots[msi_neighbor(position, spot, d)].clues) beside_clues |= 1u << d;
    } else { /* the border lets us look in every direction, with no branch */
        for (unsigned d = 0; d < MS_MAX_NEIGHBORS; d++)
            beside_clues |= (unsigned)(spots[spot + position->offsets[d]].clues != 0) << d;
    }
    return spots[spot].unknown & ~beside_clues;
}

uint32_t msi_plain_kind(const msi_player *player, int32_t spot) {
    const msi_position *position = &player->solver.position;
    msi_spot cell = position->spots[spot];
    if (cell.clues || player->rescues[spot] > 0) return 0;
    if (free_directions(position, spot) != cell.unknown) return 0;
    int kind = 2 * msi_direction_count(cell.unknown) + is_on_border(position, spot);
    return 1u << kind;
}

void msi_glance(const msi_player *player, msi_candidate *candidate) {
    const msi_position *position = &player->solver.position;
    int32_t spot = candidate->spot;
    double risk = msi_real_risk(player, spot);
    double rescue = MSI_MIN(player->rescues[spot], risk);
    int unknown_neighbors = msi_direction_count(position->spots[spot].unknown);
    int free_neighbors = msi_direction_count(free_directions(position, spot));

    double *features = candidate->features;
    memset(features, 0, sizeof candidate->features);
    features[MSI_RISK] = risk;
    features[MSI_RESCUE] = MSI_MIN(rescue / (1 - risk), 1);
    features[MSI_IS_FREE] = msi_is_free(position->spots[spot]);
    features[MSI_FREE_NEIGHBORS] = free_neighbors / (double)MS_MAX_NEIGHBORS;
    features[MSI_UNKNOWN_NEIGHBORS] = unknown_neighbors / (double)MS_MAX_NEIGHBORS;
    features[MSI_ON_BORDER] = is_on_border(position, spot);
}

/* Whether the clue in this direction sees just the spot and the spot's unknown neighbours. If the
 * spot is safe, the clue then says how many mines those hold, so the spot's number is no news. */
static bool sees_the_same(const msi_position *position, int32_t spot, unsigned direction) {
    int32_t clue = msi_neighbor(position, spot, direction);
    unsigned ours = position->spots[spot].unknown;
    unsigned theirs = position->spots[clue].unknown;
    if (!position->geometry) { /* compare the two sets in a frame that is centred on the spot */
        uint64_t seen_by_clue = msi_frame(theirs, msi_frame_offset(direction));
        uint64_t spot_and_neighbors = MSI_BIT(MSI_FRAME_CENTRE) | msi_frame(ours, 0);
        return seen_by_clue == spot_and_neighbors;
    }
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

typedef struct {
    double lowest, second;
} risk_pair;

/* The two lowest risks among the uncertain cells that could tell something. */
static risk_pair lowest_risks(const msi_solver *solver) {
    const msi_position *position = &solver->position;
    bool any_free = solver->free_count > 0 && solver->free_risk > 0;
    double free_risk = any_free ? MSI_MIN(solver->free_risk, WORST_RISK) : WORST_RISK;
    risk_pair risks = {free_risk, free_risk};
    for (size_t i = 0; i < solver->box_spots.count; i++) {
        int32_t spot = solver->box_spots.at[i];
        double risk = msi_risk_at(solver, spot);
        if (risk == 0 || risk >= risks.second || msi_tells_nothing(position, spot)) continue;
        risks.second = MSI_MAX(risk, risks.lowest);
        risks.lowest = MSI_MIN(risk, risks.lowest);
    }
    return risks;
}

/* The chance that none of a spot's unknown neighbours is a mine, as if they were independent. */
static double chance_of_zero(const msi_solver *solver, int32_t spot) {
    double chance = 1;
    MSI_EACH_DIRECTION (d, solver->position.spots[spot].unknown)
        chance *= 1 - msi_risk_at(solver, msi_neighbor(&solver->position, spot, d));
    return chance;
}

/* Adds the supposed position to the features, in proportion to its chance. The decisions from
 * `first` on are those that follow from the guess. */
static void add_outcome(const msi_player *player, int32_t first, double chance, double *features) {
    const msi_solver *solver = &player->solver;
    const msi_position *position = &solver->position;
    int safe = 0, mines = 0;
    double stall_chance = 1; /* that none of the safe cells is a zero */
    for (int32_t i = first; i < position->decided_count; i++) {
        int32_t spot = position->decided[i];
        if (position->spots[spot].knowledge == MSI_KNOWN_MINE) {
            mines++;
        } else if (position->spots[spot].unknown) {
            safe++;
            stall_chance *= 1 - chance_of_zero(solver, spot);
        }
    }
    risk_pair risks = lowest_risks(solver);
    if (safe > 0) {
        if (safe == 1) features[MSI_ONE_SAFE] += chance;
        if (safe == 2) features[MSI_TWO_SAFE] += chance;
        features[MSI_STALL_RISK] += chance * stall_chance * risks.lowest;
    } else if (position->unknown_count > 0) {
        features[MSI_STUCK] += chance;
        features[MSI_STUCK_RISK] += chance * risks.lowest;
        features[MSI_STUCK_SECOND_RISK] += chance * risks.second;
    }
    double doubt_removed = player->doubt - doubt(solver);
    features[MSI_MINES_FOUND] += chance * MSI_MIN(mines, MOST_MINES_FOUND) / MOST_MINES_FOUND;
    features[MSI_DOUBT_REMOVED] +=
        chance * MSI_MIN(doubt_removed, MOST_DOUBT_REMOVED) / MOST_DOUBT_REMOVED;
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
        double safety = 1 - msi_real_risk(player, candidate->spot);
        *chance = msi_big_share(solver->layouts, player->layouts) / safety;
        msi_decide_certain(solver, true);
        add_outcome(player, before + 1, *chance, candidate->features);
    }
    msi_forget_number(position, candidate->spot, number);
    msi_take_back(position, before);
    return error == MS_ERROR_CONTRADICTION ? MS_OK : error;
}
