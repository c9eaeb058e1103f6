/* What a guess promises if it is safe, as features for guess.c to weigh. */
#ifndef MSI_OUTLOOK_H
#define MSI_OUTLOOK_H

#include "player.h"

/* A cell is "free" if it is unknown and beside no number. */
enum {
    /* Of the cell, as things stand. */
    MSI_RISK,              /* the chance that it is a mine */
    MSI_RESCUE,            /* how much of that risk a 50/50 would cost anyway (swaps.c) */
    MSI_IS_FREE,           /* 1 or 0 */
    MSI_FREE_NEIGHBORS,    /* as a share of MS_MAX_NEIGHBORS */
    MSI_UNKNOWN_NEIGHBORS, /* likewise */
    MSI_ON_BORDER,         /* 1 or 0 */
    MSI_GLANCE_FEATURES,
    /* Of the position after it, averaged over the numbers that it may show. A safe cell counts
     * only if it has unknown neighbours, so that it could tell something. */
    MSI_STUCK = MSI_GLANCE_FEATURES, /* there is no safe cell, so another guess must follow */
    MSI_STUCK_RISK,                  /* the lowest risk then */
    MSI_STUCK_SECOND_RISK,           /* the second lowest */
    MSI_ONE_SAFE,                    /* there is just one safe cell */
    MSI_TWO_SAFE,                    /* there are just two */
    MSI_STALL_RISK,    /* the lowest risk, if there are safe cells but none of them is a zero */
    MSI_MINES_FOUND,   /* how many mines become certain */
    MSI_DOUBT_REMOVED, /* how far the player's `doubt` falls */
    MSI_FEATURES
};

typedef struct {
    int32_t spot;
    double score;
    double features[MSI_FEATURES];
} msi_candidate;

/* Copies what the player keeps of a weighed position. */
int msi_remember_position(msi_player *player);

/* Free cells amid free cells look the same at a glance, if they are of one kind. Returns a bit that
 * stands for the spot's kind, or 0 if it is no such cell. */
uint32_t msi_plain_kind(const msi_player *player, int32_t spot);

/* Sets the first MSI_GLANCE_FEATURES, and clears the others. */
void msi_glance(const msi_player *player, msi_candidate *candidate);

/* Supposes that the candidate shows `number`, and adds that outcome to its features. Writes the
 * outcome's chance, given that the cell is safe. */
int msi_look_ahead(msi_player *player, msi_candidate *candidate, int number, double *chance);

/* Whether the spot plainly can show only one number. */
bool msi_tells_nothing(const msi_position *position, int32_t spot);

#endif
