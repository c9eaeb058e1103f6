/* An explanation in the making. A proof is a list of claims, each of which becomes one step of the
 * explanation. The last claim finds a safe cell, and the earlier ones find the mines it needs. */
#ifndef MSI_PROOF_H
#define MSI_PROOF_H

#include "steps.h"

/* The clues of one step. What they decide is not stored: msi_replay works it out again. */
typedef struct {
    int32_t first, count;   /* where its numbers are, in the proof's `numbers` */
    bool total;             /* whether it uses the total of mines */
    int32_t decided_before; /* the position's decided_count before this claim */
} msi_claim;

typedef struct {
    msi_solver solver;
    MSI_ARRAY(msi_claim) claims;
    MSI_ARRAY(int32_t) numbers; /* the spots of all the claims' numbers */
} msi_proof;

MSI_INLINE int32_t *msi_claim_numbers(const msi_proof *proof, const msi_claim *claim) {
    return proof->numbers.at + claim->first;
}

/* Whether any decision after the first `since` found a safe cell. */
MSI_INLINE bool msi_found_safe(const msi_position *position, int32_t since) {
    for (int32_t i = since; i < position->decided_count; i++)
        if (position->spots[position->decided[i]].knowledge == MSI_KNOWN_SAFE) return true;
    return false;
}

/* Leaves out every clue and claim that the proof can spare. Takes the position as it stands after
 * the last claim, and leaves it as it stood before the first, with no cell knowing any clue. */
int msi_prune(msi_proof *proof);

/* Decides what a claim implies. No cell may know any clue, so that it sees only its own. */
int msi_replay(msi_proof *proof, const msi_claim *claim);

#endif
