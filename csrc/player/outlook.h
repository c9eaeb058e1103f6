/* What a guess promises if it is safe, as features for guess.c to weigh. */
#ifndef MSI_OUTLOOK_H
#define MSI_OUTLOOK_H

#include "player.h"

enum {
    /* Of the cell, as things stand. */
    MSI_RISK,
    MSI_RESCUE,
    MSI_IS_FREE,
    MSI_FREE_NEIGHBORS,
    MSI_UNKNOWN_NEIGHBORS,
    MSI_ON_BORDER,
    MSI_GLANCE_FEATURES,
    /* Of the position after it, averaged over the numbers that it may show. */
    MSI_STUCK = MSI_GLANCE_FEATURES, /* no safe cell that could tell anything */
    MSI_STUCK_RISK,                  /* the lowest risk then */
    MSI_STUCK_SECOND_RISK,
    MSI_ONE_SAFE,
    MSI_TWO_SAFE,
    MSI_STALL_RISK, /* the lowest risk, if there are safe cells but none of them is a zero */
    MSI_MINES_FOUND,
    MSI_DOUBT_REMOVED,
    MSI_FEATURES
};

typedef struct {
    int32_t spot;
    double score;
    double features[MSI_FEATURES];
} msi_candidate;

/* Copies what the player keeps of a weighed position. */
void msi_remember_position(msi_player *player);

/* Sets the first MSI_GLANCE_FEATURES, and clears the others. */
void msi_glance(const msi_player *player, msi_candidate *candidate);

/* Supposes that the candidate shows `number`, and adds that outcome to its features. Writes the
 * outcome's chance, given that the cell is safe. */
int msi_look_ahead(msi_player *player, msi_candidate *candidate, int number, double *chance);

/* Whether the spot plainly can show only one number. */
bool msi_tells_nothing(const msi_position *position, int32_t spot);

#endif
