#include "outlook.h"

void ms_glance(const ms_player *player, ms_candidate *candidate) {
    const ms_position *position = &player->solver.position;
    int32_t spot = candidate->spot;
    double *features = memset(candidate->features, 0, sizeof candidate->features);
    double risk = features[MS_RISK] = player->risks[spot];
    features[MS_RESCUE] = MS_MIN(MS_MIN(player->rescues[spot], risk) / (1 - risk), 1);
    features[MS_WALL_RESCUE] = MS_MIN(MS_MIN(player->wall_rescues[spot], risk) / (1 - risk), 1);
    features[MS_IS_FREE] = ms_is_free(position->spots[spot]);
    features[MS_ZERO_CHANCE] = 1;
    MS_EACH_DIRECTION (d, position->spots[spot].unknown) {
        int32_t neighbor = spot + position->step[d];
        features[MS_ZERO_CHANCE] *= 1 - player->risks[neighbor];
        features[MS_UNKNOWN_NEIGHBORS] += 0.125;
        if (ms_is_free(position->spots[neighbor]))
            features[MS_FREE_NEIGHBORS] += 0.125;
        else
            features[MS_NEIGHBOR_DOUBT] += player->risks[neighbor] * (1 - player->risks[neighbor]);
    }
    for (int d = 0; d < 8; d += 7) /* opposite corners between them see every side */
        if (position->spots[spot + position->step[d]].knowledge == MS_OUTSIDE)
            features[MS_ON_BORDER] = 1;
}

bool ms_tells_nothing(const ms_position *position, int32_t spot) {
    ms_spot cell = position->spots[spot];
    uint64_t seen = ms_frame(cell.unknown, 0) | MS_BIT(27);
    MS_EACH_DIRECTION (d, cell.clues)
        if (ms_frame(position->spots[spot + position->step[d]].unknown, ms_frame_step(d)) == seen)
            return true;
    return !cell.unknown;
}

/* The two lowest risks among cells that could tell something. */
static void lowest_risks(const ms_solver *solver, double lowest[2]) {
    const ms_position *position = &solver->position;
    bool any_free = solver->free_count > 0 && solver->free_risk > 0;
    lowest[0] = lowest[1] = any_free ? MS_MIN(solver->free_risk, 0.5) : 0.5;
    for (size_t i = 0; i < solver->box_spots.count; i++) {
        int32_t spot = solver->box_spots.at[i];
        double risk = ms_risk_at(solver, spot);
        if (risk == 0 || risk >= lowest[1] || ms_tells_nothing(position, spot)) continue;
        lowest[1] = MS_MAX(risk, lowest[0]);
        lowest[0] = MS_MIN(risk, lowest[0]);
    }
}

static double doubt(const ms_solver *solver) {
    double sum = solver->free_count * solver->free_risk * (1 - solver->free_risk);
    for (size_t i = 0; i < solver->boxes.count; i++)
        sum += solver->boxes.at[i].size * solver->boxes.at[i].risk * (1 - solver->boxes.at[i].risk);
    return sum;
}

/* `first` is the first decision that follows from the guess. */
static void add_outcome(const ms_player *player, int32_t first, double chance, double *features) {
    const ms_solver *solver = &player->solver;
    const ms_position *position = &solver->position;
    int safe = 0, mines = 0;
    double stall = 1, touched = 0, lowest[2];
    for (int32_t i = first; i < position->decided_count; i++) {
        int32_t spot = position->decided[i];
        ms_spot known = position->spots[spot];
        mines += known.knowledge == MS_KNOWN_MINE;
        if (known.knowledge == MS_KNOWN_MINE || !known.unknown) continue;
        double zero_chance = 1;
        MS_EACH_DIRECTION (d, known.unknown)
            zero_chance *= 1 - ms_risk_at(solver, spot + position->step[d]);
        stall *= 1 - zero_chance;
        MS_EACH_DIRECTION (d, known.unknown) {
            double risk = ms_risk_at(solver, spot + position->step[d]);
            if (position->spots[spot + position->step[d]].clues) touched += risk * (1 - risk);
        }
        safe++;
    }
    lowest_risks(solver, lowest);
    double dead = 0;
    for (size_t i = 0; i < solver->box_spots.count; i++) {
        int32_t spot = solver->box_spots.at[i];
        double risk = ms_risk_at(solver, spot);
        if (risk > 0.2 && risk < 0.8 && ms_tells_nothing(position, spot)) dead += risk * (1 - risk);
    }
    features[MS_DEAD_DOUBT] += chance * dead;
    if (safe == 0 && position->unknown_count > 0) {
        features[MS_STUCK] += chance;
        features[MS_STUCK_LOW_RISK] += chance * MS_MIN(lowest[0], 0.1);
        features[MS_STUCK_RISK] += chance * lowest[0];
        features[MS_STUCK_SECOND_RISK] += chance * lowest[1];
    } else if (safe > 0) {
        features[MS_ONE_SAFE] += chance * (safe == 1);
        features[MS_TWO_SAFE] += chance * (safe == 2);
        features[MS_MANY_SAFE] += chance * MS_MIN(safe, 8) / 8;
        features[MS_STALL] += chance * stall;
        features[MS_STALL_LOW_RISK] += chance * lowest[0] / (safe + 1);
        features[MS_SAFE_DOUBT] += chance * MS_MIN(touched, 2) / 2;
        features[MS_STALL_RISK] += chance * stall * lowest[0];
    }
    features[MS_MINES_FOUND] += chance * MS_MIN(mines, 4) / 4;
    features[MS_PREDICTABILITY] += chance * chance;
    features[MS_DOUBT_REMOVED] += chance * MS_MIN(player->doubt - doubt(solver), 3) / 3;
}

double ms_doubt(const ms_solver *solver) {
    return doubt(solver);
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
        *chance =
            ms_big_share(solver->layouts, player->layouts) / (1 - player->risks[candidate->spot]);
        ms_decide_certain(solver, true);
        add_outcome(player, before + 1, *chance, candidate->features);
    }
    ms_close(position, candidate->spot, number);
    ms_take_back(position, before);
    return error == MS_ERROR_CONTRADICTION ? MS_OK : error;
}
