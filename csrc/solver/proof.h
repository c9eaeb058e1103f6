/* An explanation in the making: a list of claims, of which only the last finds a safe cell. */
#ifndef MS_PROOF_H
#define MS_PROOF_H

#include "steps.h"

/* The clues of one step. */
typedef struct {
    int32_t first, count; /* its numbers, in the proof's list */
    bool total;
    int32_t decided_before;
} ms_claim;

typedef struct {
    ms_solver solver;
    MS_ARRAY(ms_claim) claims;
    MS_ARRAY(int32_t) numbers;
} ms_proof;

MS_INLINE bool ms_found_safe(const ms_position *position, int32_t since) {
    for (int32_t i = since; i < position->decided_count; i++)
        if (position->spots[position->decided[i]].knowledge == MS_KNOWN_SAFE) return true;
    return false;
}

/* Leaves out every clue and claim that the proof can spare. Takes the position as it stands after
 * the last claim, and leaves it as it stood before the first, with no cell knowing any clue. */
int ms_prune(ms_proof *why);

/* Decides what a claim implies. No cell may know any clue, so that it sees only its own. */
int ms_replay(ms_proof *why, const ms_claim *claim);

#endif
