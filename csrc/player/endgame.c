/* Lists every layout, and finds the guess that wins the most of them under perfect play. Cells are
 * the position's unknown spots, one bit each. Recursion goes no deeper than there are cells. */
#include "../base/random.h"
#include "player.h"

/* Six times the layouts win 0.02% more Expert games, in three times as long. */
enum { MOST_LAYOUTS = 2000, MOST_CELLS = 64, MOST_WORK = 3 * 1000 * 1000 };
enum { WORK_PER_LISTING = 8, WORK_PER_SET = 20, WORK_PER_LAYOUT = 4 };
enum { NUMBER_BITS = 4, COUNT_BITS = 16, MEMOS_PER_LAYOUT = 16 };
enum { MOST_SETS = MOST_CELLS + 4 }; /* one for each level of the search, and its scratch */

typedef struct {
    uint64_t mines;
    uint64_t numbers[NUMBER_BITS]; /* bit by bit, what each safe cell would show */
    uint64_t key;                  /* random above a low 1, so a sum names a set and counts it */
} layout;

typedef struct {
    uint64_t key;
    int32_t wins;
    int32_t is_exact; /* or else an upper bound */
} memo;

typedef struct {
    msi_solver *solver;
    int32_t spots[MOST_CELLS];
    uint64_t around[MOST_CELLS];
    int cell_count, best_cell, error;
    int32_t layout_count, layout_capacity;
    layout *layouts;
    memo *memos;
    size_t memo_mask;
} search;

static void add_layout(search *game, uint64_t mines) {
    layout added = {
        mines, {0}, msi_mix((uint64_t)game->layout_count + MSI_GOLDEN) << COUNT_BITS | 1};
    for (; mines; mines &= mines - 1) {
        uint64_t carry = game->around[msi_lowest_bit(mines)] & ~added.mines;
        for (int bit = 0; bit < NUMBER_BITS; bit++) {
            added.numbers[bit] ^= carry;
            carry &= ~added.numbers[bit];
        }
    }
    if (game->layout_count < game->layout_capacity) game->layouts[game->layout_count++] = added;
}

static void list_layouts(search *game, int cell, uint64_t mines) {
    msi_position *position = &game->solver->position;
    if (position->broken || position->mines_left < 0 ||
        position->mines_left > position->unknown_count)
        return;
    if (game->error || (game->error = msi_spend(game->solver, WORK_PER_LISTING))) return;
    for (; cell < game->cell_count; cell++) {
        uint8_t knowledge = position->spots[game->spots[cell]].knowledge;
        if (knowledge == MSI_UNKNOWN && position->mines_left > 0) break;
        /* With no mines left the rest is safe, unless a clue still needs one. */
        if (knowledge == MSI_UNKNOWN && position->spots[game->spots[cell]].clues) return;
        mines |= (uint64_t)(knowledge == MSI_KNOWN_MINE) << cell;
    }
    if (cell == game->cell_count) {
        add_layout(game, mines);
        return;
    }
    for (int32_t is_mine = 0, before = position->decided_count; is_mine < 2; is_mine++) {
        msi_decide(position, game->spots[cell], is_mine);
        msi_propagate(position);
        list_layouts(game, cell, mines);
        msi_take_back(position, before);
    }
}

/* The two searches return how many of a set's layouts perfect play wins, if that is more than
 * `floor`; otherwise some upper bound that is not. The memory after the set is theirs to use. */
static int32_t best_play(search *game, const uint16_t *set, int32_t count, int32_t floor,
                         uint16_t *spare);

static int32_t after_opening(search *game, int cell, const uint16_t *set, int32_t count,
                             int32_t floor, uint16_t *spare) {
    int32_t ends[MS_MINE + 2] = {0};
    uint16_t *shown = spare + count;
    for (int32_t i = 0; i < count; i++) {
        uint64_t mines = game->layouts[set[i]].mines;
        shown[i] =
            (uint16_t)(mines >> cell & 1 ? MS_MINE : msi_bit_count(mines & game->around[cell]));
        ends[shown[i] + 1]++;
    }
    for (int number = 1; number <= MS_MINE; number++) ends[number] += ends[number - 1];
    int32_t most = ends[MS_MINE];
    for (int32_t i = 0; i < count; i++) spare[ends[shown[i]]++] = set[i];
    for (int32_t number = 0, first = 0; number < MS_MINE && most > floor; first = ends[number++]) {
        int32_t size = ends[number] - first;
        if (size < 2) continue;
        most -= size;
        most += best_play(game, spare + first, size, floor - most, spare + count);
    }
    return most;
}

/* Tries the safest guesses first, since a guess wins no more layouts than it survives. */
static int32_t best_guess(search *game, uint64_t cells, const uint16_t *set, int32_t count,
                          int32_t floor, uint16_t *spare) {
    uint64_t deaths[MOST_CELLS]; /* the key of the layouts with a mine on each cell */
    for (uint64_t rest = cells; rest; rest &= rest - 1) deaths[msi_lowest_bit(rest)] = 0;
    for (int32_t i = 0; i < count; i++) {
        const layout *one = &game->layouts[set[i]];
        for (uint64_t rest = one->mines & cells; rest; rest &= rest - 1)
            deaths[msi_lowest_bit(rest)] += one->key;
    }
    int32_t best = 0, best_cell = 0;
    while (cells) {
        int cell = msi_lowest_bit(cells);
        for (uint64_t rest = cells; rest; rest &= rest - 1)
            if ((uint16_t)deaths[msi_lowest_bit(rest)] < (uint16_t)deaths[cell])
                cell = msi_lowest_bit(rest);
        int32_t survivors = count - (uint16_t)deaths[cell], to_beat = MSI_MAX(best, floor);
        if (survivors <= to_beat) {
            best = MSI_MAX(best, survivors);
            break;
        }
        for (uint64_t rest = cells; rest; rest &= rest - 1) /* safe together: the same guess */
            if (deaths[msi_lowest_bit(rest)] == deaths[cell])
                cells ^= MSI_BIT(msi_lowest_bit(rest));
        int32_t wins = after_opening(game, cell, set, count, to_beat, spare);
        if (wins > best) best = wins, best_cell = cell;
    }
    game->best_cell = best_cell; /* the outermost call writes last */
    return best;
}

static int32_t best_play(search *game, const uint16_t *set, int32_t count, int32_t floor,
                         uint16_t *spare) {
    if (game->error ||
        (game->error = msi_spend(game->solver, WORK_PER_SET + WORK_PER_LAYOUT * count)))
        return 0;
    uint64_t key = 0, mined = 0, ones[NUMBER_BITS] = {0}, zeros[NUMBER_BITS] = {0}, telling = 0;
    for (int32_t i = 0; i < count; i++) key += game->layouts[set[i]].key;
    memo *known = &game->memos[key >> COUNT_BITS & game->memo_mask];
    if (known->key == key && (known->is_exact || known->wins <= floor)) return known->wins;
    for (int32_t i = 0; i < count; i++) {
        const layout *one = &game->layouts[set[i]];
        mined |= one->mines;
        for (int bit = 0; bit < NUMBER_BITS; bit++) {
            ones[bit] |= one->numbers[bit];
            zeros[bit] |= ~(one->numbers[bit] | one->mines);
        }
    }
    /* A cell that can show only one number is never worth a risk before the others. */
    for (int bit = 0; bit < NUMBER_BITS; bit++) telling |= ones[bit] & zeros[bit];
    int32_t wins = 1;
    if (telling & ~mined)
        wins = count == 2 ? 2
                          : after_opening(game, msi_lowest_bit(telling & ~mined), set, count, floor,
                                          spare);
    else if (telling)
        wins = best_guess(game, telling, set, count, floor, spare);
    *known = (memo){key, wins, wins > floor};
    return wins;
}

/* Cells beside clues come first, in the sweep's order, so that listing meets few dead ends. */
static void choose_cells(search *game) {
    const msi_solver *solver = game->solver;
    const msi_position *position = &solver->position;
    for (size_t i = 0; i < solver->box_spots.count; i++)
        game->spots[game->cell_count++] = solver->box_spots.at[i];
    for (int32_t spot = 0; game->cell_count < position->unknown_count; spot++)
        if (msi_is_free(position->spots[spot])) game->spots[game->cell_count++] = spot;
    for (int cell = 0; cell < game->cell_count; cell++) {
        int32_t spot = game->spots[cell];
        MSI_EACH_DIRECTION (d, position->spots[spot].unknown)
            for (int other = 0; other < game->cell_count; other++)
                if (game->spots[other] == msi_neighbor(position, spot, d))
                    game->around[cell] |= MSI_BIT(other);
        if (msi_risk_at(solver, spot) < msi_risk_at(solver, game->spots[game->best_cell]))
            game->best_cell = cell; /* stands if no cell tells anything */
    }
}

static uint64_t unflagged_cells(const msi_player *player, const search *game) {
    uint64_t cells = 0;
    for (int cell = 0; cell < game->cell_count; cell++)
        if (msi_may_guess(player, game->spots[cell])) cells |= MSI_BIT(cell);
    return cells;
}

int32_t msi_search_endgame(msi_player *player, double *win_chance) {
    msi_solver *solver = &player->solver;
    if (solver->position.unknown_count > MOST_CELLS || solver->layouts.exponent > 0 ||
        solver->layouts.digits > MOST_LAYOUTS)
        return 0;
    size_t count = (size_t)(solver->layouts.digits + 0.5), memo_count = 1;
    while (memo_count < MEMOS_PER_LAYOUT * count) memo_count *= 2;
    size_t bytes =
        count * (sizeof(layout) + MOST_SETS * sizeof(uint16_t)) + memo_count * sizeof(memo);
    if (!MSI_RESERVE(player->endgame_memory, bytes / sizeof(uint64_t) + 1)) return MS_ERROR_MEMORY;
    search game = {
        .solver = solver, .layout_capacity = (int32_t)count, .memo_mask = memo_count - 1};
    game.layouts = (layout *)player->endgame_memory.at;
    game.memos = memset(game.layouts + count, 0, memo_count * sizeof(memo));
    uint16_t *set = (uint16_t *)(game.memos + memo_count);
    for (size_t i = 0; i < count; i++) set[i] = (uint16_t)i;

    msi_allow_work(solver, MOST_WORK);
    choose_cells(&game);
    list_layouts(&game, 0, 0);
    /* With flags every other cell is tried, since those that tell something may all be flagged. */
    int32_t wins = player->flagged_view ? best_guess(&game, unflagged_cells(player, &game), set,
                                                     game.layout_count, 0, set + count)
                                        : best_play(&game, set, game.layout_count, 0, set + count);
    *win_chance = wins / (double)count;
    if (game.error) return game.error == MS_ERROR_TOO_HARD ? 0 : game.error;
    return game.spots[game.best_cell];
}
