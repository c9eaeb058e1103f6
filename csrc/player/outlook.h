/* What a guess promises if it is safe, as features for guess.c to weigh. */
#ifndef MS_OUTLOOK_H
#define MS_OUTLOOK_H

#include "player.h"

enum {
    /* Of the cell, as things stand. */
    MS_RISK,
    MS_RESCUE,
    MS_IS_FREE,
    MS_FREE_NEIGHBORS,
    MS_UNKNOWN_NEIGHBORS,
    MS_ON_BORDER,
    MS_GLANCE_FEATURES,
    /* Of the position after it, averaged over the numbers that it may show. */
    MS_STUCK = MS_GLANCE_FEATURES, /* no safe cell that could tell anything */
    MS_STUCK_RISK,                 /* the lowest risk then */
    MS_STUCK_SECOND_RISK,
    MS_ONE_SAFE,
    MS_TWO_SAFE,
    MS_STALL_RISK, /* the lowest risk, if there are safe cells but none of them is a zero */
    MS_MINES_FOUND,
    MS_DOUBT_REMOVED,
    MS_FEATURES
};

typedef struct {
    int32_t spot;
    double score;
    double features[MS_FEATURES];
} ms_candidate;

/* Copies what the player keeps of a weighed position. */
void ms_remember_position(ms_player *player);

/* Sets the first MS_GLANCE_FEATURES, and clears the others. */
void ms_glance(const ms_player *player, ms_candidate *candidate);

/* Supposes that the candidate shows `number`, and adds that outcome to its features. Writes the
 * outcome's chance, given that the cell is safe. */
int ms_look_ahead(ms_player *player, ms_candidate *candidate, int number, double *chance);

/* Whether the spot plainly can show only one number. */
bool ms_tells_nothing(const ms_position *position, int32_t spot);

#endif
