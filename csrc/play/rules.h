/* What a reveal and a chord open, and when a game ends. Games and batches share it. */
#ifndef MSI_RULES_H
#define MSI_RULES_H

#include "../base/bits.h"
#include "../base/options.h"
#include "flood.h"

/* A game in play, in memory that belongs to someone else. */
typedef struct {
    ms_options options;
    uint8_t *board, *view;
    int32_t safe_left;
    int32_t lives_left; /* below 0 if the last move hit more mines than it could afford */
    ms_status status;
    const msi_flood *flood;
    msi_patch *patches; /* a move appends what it opens here, and advances this */
} msi_field;

/* The most patches that one move appends. */
MSI_INLINE size_t msi_patches_per_move(const ms_options *options) {
    return (size_t)msi_word_count(msi_cell_count(options)) + 9;
}

MSI_INLINE bool msi_can_reveal(const msi_field *field, int32_t cell) {
    return (field->status == MS_PLAYING) & (field->view[cell] == MS_HIDDEN);
}

/* Until a cell is open, a game needs no mines. */
MSI_INLINE bool msi_is_unopened(const msi_field *field) {
    return field->safe_left == msi_safe_count(&field->options) &&
           field->lives_left == msi_lives(&field->options);
}

MSI_INLINE void msi_tally_move(msi_field *field, int32_t opened, int32_t mines_hit) {
    field->safe_left -= opened;
    field->lives_left -= mines_hit;
    bool lost = field->lives_left <= 0, won = !lost & (field->safe_left == 0);
    field->status = (ms_status)(lost * MS_LOST + won * MS_WON);
}

/* Opens one cell alone, if `wanted`, and returns what it then shows. There is no branch, since in a
 * batch none could be predicted. */
MSI_INLINE uint8_t msi_open_cell(msi_field *field, int32_t cell, bool wanted) {
    uint8_t code = field->board[cell], shown = field->view[cell];
    *field->patches = (msi_patch){MSI_BIT(cell), (int32_t)((uint32_t)cell / 64)};
    field->patches += wanted;
    return field->view[cell] = (uint8_t)(shown ^ ((shown ^ code) & -wanted));
}

/* Each returns the safe cells opened, or an error. A reveal needs msi_can_reveal and a board. */
int32_t msi_chord(msi_field *field, int32_t cell, const ms_host *host);
int32_t msi_reveal_spreading(msi_field *field, int32_t cell, const ms_host *host);

MSI_INLINE bool msi_spreads(const msi_field *field, int32_t cell) {
    ms_rule rule = field->options.rule;
    return (rule == MS_RULE_LOCAL) | ((rule == MS_RULE_CASCADE) & (field->board[cell] == 0));
}

MSI_INLINE int32_t msi_reveal_alone(msi_field *field, int32_t cell, bool wanted) {
    bool hit_mine = wanted & (msi_open_cell(field, cell, wanted) == MS_MINE);
    msi_tally_move(field, wanted - hit_mine, hit_mine);
    return wanted - hit_mine;
}

MSI_INLINE int32_t msi_reveal(msi_field *field, int32_t cell, const ms_host *host) {
    return msi_spreads(field, cell) ? msi_reveal_spreading(field, cell, host)
                                    : msi_reveal_alone(field, cell, true);
}

/* Copies `view` in (NULL: all hidden), and settles the game to match. Returns its flags,
 * or an error if it disagrees with the board. A board with nothing open stands for one that is not
 * laid.
 */
int32_t msi_adopt_view(msi_field *field, const uint8_t *view);

#endif
