/* An explanation in the making. A proof is a list of claims, each of which becomes one step of the
 * explanation. explain.c has the stages. */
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

/* Adds a claim, without taking it. */
int msi_add_claim(msi_proof *proof, const int32_t *numbers, int32_t count, bool total);

/* Leaves out every clue and claim that the proof of a safe cell can spare. Takes the position as it
 * stands after the last claim, and leaves it as it stood before the first, with no cell knowing any
 * clue. */
int msi_prune(msi_proof *proof);

/* Decides what a claim implies. No cell may know any clue, so that it sees only its own. */
int msi_replay(msi_proof *proof, const msi_claim *claim);

/* Adds and takes the easiest claims, until every goal is decided. `goals` has a byte for each spot,
 * which is 1 for a goal. Each goal must be undecided, and follow from the position. */
int msi_work_out(msi_proof *proof, const uint8_t *goals);

/* As msi_prune, but leaves out the claims that the goals do not need. It changes `goals`. */
int msi_keep_needed(msi_proof *proof, uint8_t *goals);

/* Creates *steps from a pruned proof, which must have a claim. */
int msi_write_steps(msi_proof *proof, const uint8_t *view, int32_t mines, ms_step **steps);

#endif
