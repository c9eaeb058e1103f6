/* What a reveal and a chord open, and when a game ends. Games and batches share it. */
#ifndef MS_RULES_H
#define MS_RULES_H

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
    const ms_flood *flood;
    ms_patch *patches; /* a move appends what it opens here, and advances this */
} ms_field;

/* The most patches that one move appends. */
MS_INLINE size_t ms_patches_per_move(const ms_options *options) {
    return (size_t)ms_word_count(ms_cell_count(options)) + 9;
}

MS_INLINE bool ms_can_reveal(const ms_field *field, int32_t cell) {
    return (field->status == MS_PLAYING) & (field->view[cell] == MS_HIDDEN);
}

/* Until a cell is open, a game needs no mines. */
MS_INLINE bool ms_is_unopened(const ms_field *field) {
    return field->safe_left == ms_safe_count(&field->options) &&
           field->lives_left == ms_lives(&field->options);
}

MS_INLINE void ms_settle(ms_field *field, int32_t opened, int32_t mines_hit) {
    field->safe_left -= opened;
    field->lives_left -= mines_hit;
    bool lost = field->lives_left <= 0, won = !lost & (field->safe_left == 0);
    field->status = (ms_status)(lost * MS_LOST + won * MS_WON);
}

/* Opens one cell alone, if `wanted`, and returns what it then shows. There is no branch, since in a
 * batch none could be predicted. */
MS_INLINE uint8_t ms_open_cell(ms_field *field, int32_t cell, bool wanted) {
    uint8_t code = field->board[cell], shown = field->view[cell];
    *field->patches = (ms_patch){MS_BIT(cell), (int32_t)((uint32_t)cell / 64)};
    field->patches += wanted;
    return field->view[cell] = (uint8_t)(shown ^ ((shown ^ code) & -wanted));
}

/* Each returns the safe cells opened, or an error. A reveal needs ms_can_reveal and a board. */
int32_t ms_chord(ms_field *field, int32_t cell, const ms_host *host);
int32_t ms_reveal_spreading(ms_field *field, int32_t cell, const ms_host *host);

MS_INLINE bool ms_spreads(const ms_field *field, int32_t cell) {
    ms_rule rule = field->options.rule;
    return (rule == MS_RULE_LOCAL) | ((rule == MS_RULE_CASCADE) & (field->board[cell] == 0));
}

MS_INLINE int32_t ms_reveal_alone(ms_field *field, int32_t cell, bool wanted) {
    bool hit_mine = wanted & (ms_open_cell(field, cell, wanted) == MS_MINE);
    ms_settle(field, wanted - hit_mine, hit_mine);
    return wanted - hit_mine;
}

MS_INLINE int32_t ms_reveal(ms_field *field, int32_t cell, const ms_host *host) {
    return ms_spreads(field, cell) ? ms_reveal_spreading(field, cell, host)
                                   : ms_reveal_alone(field, cell, true);
}

/* Copies `view` in (NULL: all hidden), and settles the game to match. Returns its flags,
 * or an error if it disagrees with the board. A board with nothing open stands for one that is not
 * laid.
 */
int32_t ms_adopt_view(ms_field *field, const uint8_t *view);

#endif
