/* Tries every choice of signs. A set of clues is a mask with bit i for clue i, and a choice is the
 * set of the clues whose sign is +1. */
#include "signs.h"

#include <stdlib.h>

#include "position.h"

enum { MOST_SIGNED_CLUES = 12, NO_PROOF = -1 };

/* Cells that the same clues hold, and that the step treats alike. */
typedef struct {
    ms_cell cell; /* unused for the cells that only the total holds */
    unsigned clues;
    int64_t size;
    bool is_mine, is_safe;
} group;

typedef struct {
    group at[MOST_SIGNED_CLUES * MS_MAX_NEIGHBORS + 1];
    int count;
} groups;

static int compare_cells(const void *one, const void *other) {
    const ms_cell *a = one, *b = other;
    return a->row != b->row ? a->row - b->row : a->col - b->col;
}

static bool is_among(ms_cell cell, const ms_cell *cells, size_t count) {
    return bsearch(&cell, cells, count, sizeof cell, compare_cells) != NULL;
}

/* Each cell beside a number is a group of its own, which this adds if it is new. */
static group *group_of(groups *all, const ms_step *step, ms_cell cell) {
    for (int i = 0; i < all->count; i++)
        if (compare_cells(&all->at[i].cell, &cell) == 0) return &all->at[i];
    all->at[all->count] = (group){
        .cell = cell,
        .size = 1,
        .is_mine = is_among(cell, step->mines, step->mine_count),
        .is_safe = is_among(cell, step->safe, step->safe_count),
    };
    return &all->at[all->count++];
}

/* The total holds every cell so far, and one more group of all the others. */
static void add_total(groups *all, const ms_step *step) {
    unsigned total_bit = 1u << step->number_count;
    size_t other_mines = step->mine_count, other_safe = step->safe_count;
    for (int i = 0; i < all->count; i++) {
        all->at[i].clues |= total_bit;
        other_mines -= all->at[i].is_mine;
        other_safe -= all->at[i].is_safe;
    }
    int64_t others = (int64_t)step->clues[step->number_count].undecided_count - all->count;
    all->at[all->count++] = (group){
        .clues = total_bit, .size = others, .is_mine = other_mines > 0, .is_safe = other_safe > 0};
}

static int sign_of(size_t clue, unsigned choice) {
    return (choice >> clue) & 1 ? 1 : -1;
}

static int clue_count(unsigned clues) {
    return msi_direction_count(clues & UINT8_MAX) + msi_direction_count(clues >> 8);
}

static int weight_of(const group *cells, unsigned choice) {
    return clue_count(cells->clues & choice) - clue_count(cells->clues & ~choice);
}

/* The slack of a choice, or NO_PROOF if it leaves some cell of the step undecided. */
static int64_t slack_of(const groups *all, const ms_step *step, unsigned choice) {
    int64_t slack = 0;
    for (size_t i = 0; i < step->clue_count; i++)
        slack -= sign_of(i, choice) * step->clues[i].mines;
    for (int i = 0; i < all->count; i++) {
        int weight = weight_of(&all->at[i], choice);
        if (weight > 0) slack += weight * all->at[i].size;
    }
    for (int i = 0; i < all->count; i++) {
        int weight = weight_of(&all->at[i], choice);
        if (all->at[i].is_mine && weight <= slack) return NO_PROOF;
        if (all->at[i].is_safe && weight >= -slack) return NO_PROOF;
    }
    return slack;
}

int64_t msi_choose_signs(const ms_step *step, ms_clue *clues) {
    if (step->clue_count > MOST_SIGNED_CLUES) return 0;
    groups all;
    all.count = 0;
    for (size_t i = 0; i < step->number_count; i++)
        for (size_t at = 0; at < clues[i].undecided_count; at++)
            group_of(&all, step, clues[i].undecided[at])->clues |= 1u << i;
    if (step->total) add_total(&all, step);

    /* The least slack makes the simplest argument. */
    unsigned choices = 1u << step->clue_count;
    int64_t least = INT64_MAX;
    for (unsigned choice = 0; choice < choices && least > 0; choice++) {
        int64_t slack = slack_of(&all, step, choice);
        if (slack == NO_PROOF || slack >= least) continue;
        least = slack;
        for (size_t i = 0; i < step->clue_count; i++) clues[i].sign = sign_of(i, choice);
    }
    return (int64_t)choices * all.count;
}
