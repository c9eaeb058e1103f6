/* An explanation in the making: a list of claims, of which only the last finds a safe cell. */
#ifndef MSI_PROOF_H
#define MSI_PROOF_H

#include "steps.h"

/* The clues of one step. */
typedef struct {
    int32_t first, count; /* its numbers, in the proof's list */
    bool total;
    int32_t decided_before;
} msi_claim;

typedef struct {
    msi_solver solver;
    MSI_ARRAY(msi_claim) claims;
    MSI_ARRAY(int32_t) numbers;
} msi_proof;

MSI_INLINE bool msi_found_safe(const msi_position *position, int32_t since) {
    for (int32_t i = since; i < position->decided_count; i++)
        if (position->spots[position->decided[i]].knowledge == MSI_KNOWN_SAFE) return true;
    return false;
}

/* Leaves out every clue and claim that the proof can spare. Takes the position as it stands after
 * the last claim, and leaves it as it stood before the first, with no cell knowing any clue. */
int msi_prune(msi_proof *why);

/* Decides what a claim implies. No cell may know any clue, so that it sees only its own. */
int msi_replay(msi_proof *why, const msi_claim *claim);

#endif
