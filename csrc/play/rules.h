/* What a reveal and a chord open, and when a game ends. Games and batches share it. */
#ifndef MSI_RULES_H
#define MSI_RULES_H

#include "../base/bits.h"
#include "../base/options.h"
#include "flood.h"

/* A field is what the rules need of one game. Its grids belong to an ms_game or a batch's slot. */
typedef struct {
    ms_options options;
    uint8_t *board, *view;
    int32_t safe_left;
    int32_t lives_left; /* below 0 if the last move hit more mines than it could afford */
    ms_status status;
    const msi_flood *flood;
    msi_patch *patches; /* a move appends what it opens here, and advances this */
} msi_field;

/* The most cells that a move opens without a cascade: a cell and its neighbours. */
enum { MSI_MOST_MOVE_CELLS = 1 + MS_MAX_NEIGHBORS };

/* The most patches that one move appends: a cascade's, and one for each cell opened alone. */
MSI_INLINE size_t msi_patches_per_move(const ms_options *options) {
    return (size_t)msi_word_count(msi_cell_count(options)) + MSI_MOST_MOVE_CELLS;
}

/* The inline functions below use `&`, `|` and arithmetic where `&&`, `||` and `if` would be usual.
 * A batch runs them for game after game, and there no branch could be predicted. */

MSI_INLINE bool msi_can_reveal(const msi_field *field, int32_t cell) {
    return (field->status == MS_PLAYING) & (field->view[cell] == MS_HIDDEN);
}

/* Until a cell is open, a game needs no mines. */
MSI_INLINE bool msi_is_unopened(const msi_field *field) {
    return field->safe_left == msi_safe_count(&field->options) &&
           field->lives_left == msi_lives(&field->options);
}

/* Counts a move's safe cells and mines, and sets the status. Negative counts undo a move. */
MSI_INLINE void msi_tally_move(msi_field *field, int32_t opened, int32_t mines_hit) {
    field->safe_left -= opened;
    field->lives_left -= mines_hit;
    bool lost = field->lives_left <= 0;
    bool won = !lost & (field->safe_left == 0);
    field->status = (ms_status)((lost * MS_LOST) + (won * MS_WON)); /* MS_PLAYING is 0 */
}

/* Opens one cell alone, if `wanted`, and returns what the cell then shows. */
MSI_INLINE uint8_t msi_open_cell(msi_field *field, int32_t cell, bool wanted) {
    uint8_t code = field->board[cell];
    uint8_t before = field->view[cell];
    uint8_t after = (uint8_t)(before ^ ((before ^ code) & -wanted)); /* wanted ? code : before */
    *field->patches = msi_patch_of_cell(cell);
    field->patches += wanted;
    field->view[cell] = after;
    return after;
}

/* Whether revealing the cell may open others too. */
MSI_INLINE bool msi_spreads(const msi_field *field, int32_t cell) {
    ms_rule rule = field->options.rule;
    return (rule == MS_RULE_LOCAL) | ((rule == MS_RULE_CASCADE) & (field->board[cell] == 0));
}

/* Whether an open number has as many flags around it, as a chord needs. */
bool msi_flags_match(const msi_field *field, int32_t cell);

/* The moves. Each returns how many safe cells it opened, or an error. A reveal needs a dealt board,
 * and a cell for which msi_can_reveal holds. */
int32_t msi_chord(msi_field *field, int32_t cell, const ms_host *host);
int32_t msi_reveal_spreading(msi_field *field, int32_t cell, const ms_host *host);

/* A reveal that does not spread. It does nothing unless `wanted`. */
MSI_INLINE int32_t msi_reveal_alone(msi_field *field, int32_t cell, bool wanted) {
    uint8_t shown = msi_open_cell(field, cell, wanted);
    bool hit_mine = wanted & (shown == MS_MINE);
    int32_t opened = wanted - hit_mine;
    msi_tally_move(field, opened, hit_mine);
    return opened;
}

MSI_INLINE int32_t msi_reveal(msi_field *field, int32_t cell, const ms_host *host) {
    return msi_spreads(field, cell) ? msi_reveal_spreading(field, cell, host)
                                    : msi_reveal_alone(field, cell, true);
}

/* Copies `view` into the field, or hides everything for NULL, and sets the counts and the status to
 * match. Returns the number of flags, or MS_ERROR_VIEW if the view disagrees with the board. If the
 * board is not dealt yet, it must be all hidden. */
int32_t msi_adopt_view(msi_field *field, const uint8_t *view);

#endif
