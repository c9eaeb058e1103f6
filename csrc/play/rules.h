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
    ms_flood *flood;
    ms_patch *patches; /* a move appends what it opens here, and advances this */
} ms_field;

/* The most patches that one move appends. */
MS_INLINE size_t ms_patches_per_move(const ms_options *options) {
    return (size_t)ms_word_count(ms_cell_count(options)) + 9;
}

MS_INLINE bool ms_can_reveal(const ms_field *field, int32_t cell) {
    return field->status == MS_PLAYING && field->view[cell] == MS_HIDDEN;
}

/* Until a cell is open, a game needs no mines. */
MS_INLINE bool ms_is_unopened(const ms_options *options, ms_status status, int32_t safe_left) {
    return (status == MS_PLAYING) & (safe_left == ms_cell_count(options) - options->mines);
}

/* Each returns the safe cells opened, or an error. A reveal needs ms_can_reveal and a board. */
int32_t ms_reveal(ms_field *field, int32_t cell, const ms_host *host);
int32_t ms_chord(ms_field *field, int32_t cell, const ms_host *host);

/* Copies `view` in, and sets safe_left and status to match. Returns its flags, or an error if it
 * disagrees with the board. A board of MS_HIDDEN stands for one that is not laid. */
int32_t ms_adopt_view(ms_field *field, const uint8_t *view);

#endif
