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
MS_INLINE bool ms_is_unopened(const ms_options *options, ms_status status, int32_t safe_left) {
    return (status == MS_PLAYING) & (safe_left == ms_cell_count(options) - options->mines);
}

MS_INLINE void ms_settle(ms_field *field, int32_t opened, bool hit_mine) {
    field->safe_left -= opened;
    unsigned ending =
        hit_mine * (unsigned)MS_LOST + (!hit_mine & (field->safe_left == 0)) * (unsigned)MS_WON;
    field->status = (ms_status)MS_MAX((unsigned)field->status, ending);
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

/* Copies `view` in (NULL: all hidden), and sets safe_left and status to match. Returns its flags,
 * or an error if it disagrees with the board. A board of MS_HIDDEN stands for one that is not laid.
 */
int32_t ms_adopt_view(ms_field *field, const uint8_t *view);

#endif
