/* Drops the claims that no goal needs, from the last back to the first.
 *
 * A claim stays if it decides a goal. It is then tried without each earlier decision that it sees,
 * and those that it cannot do without become goals too. */
#include "proof.h"

typedef struct {
    int32_t spot;
    bool is_mine;
} decision;

typedef struct {
    msi_proof *proof;
    uint8_t *goals;
    /* The proof's decisions, in order. They are kept here, and the position's own list is left
     * empty, so that they can be forgotten in any order. */
    decision *decisions;
    uint8_t *was_decided; /* for each spot: it is among those */

    const msi_claim *claim; /* the one on trial, whose decisions end at `end` */
    int32_t end;
    decision *spared; /* the earlier decisions that it is doing without */
    int32_t spared_count;
} tracer;

static decision decision_at(const msi_position *position, int32_t spot) {
    return (decision){spot, position->spots[spot].knowledge == MSI_KNOWN_MINE};
}

static void forget(msi_position *position, int32_t spot) {
    position->decided[position->decided_count++] = spot;
    msi_take_back(position, 0);
}

static void spare(tracer *trace, int32_t spot) {
    msi_position *position = &trace->proof->solver.position;
    trace->spared[trace->spared_count++] = decision_at(position, spot);
    forget(position, spot);
}

/* Makes the spared decisions again, all but the first `count`. */
static void restore(tracer *trace, int32_t count, bool as_goals) {
    msi_position *position = &trace->proof->solver.position;
    while (trace->spared_count > count) {
        decision made = trace->spared[--trace->spared_count];
        msi_decide(position, made.spot, made.is_mine);
        trace->goals[made.spot] = as_goals;
    }
    position->decided_count = 0;
}

/* Whether this is an earlier decision that nothing needs so far. */
static bool may_spare(const tracer *trace, int32_t spot) {
    bool is_known = trace->proof->solver.position.spots[spot].knowledge != MSI_UNKNOWN;
    return is_known && trace->was_decided[spot] && !trace->goals[spot];
}

/* The decisions spared after the first `count` become goals, if the claim fails without them. */
static int try_spared(tracer *trace, int32_t count) {
    msi_position *position = &trace->proof->solver.position;
    if (trace->spared_count == count) return MS_OK;
    msi_allow_work(&trace->proof->solver, MSI_WORK_PER_TASK);
    int error = msi_replay(trace->proof, trace->claim);
    bool fails = false;
    for (int32_t i = trace->claim->decided_before; i < trace->end; i++) {
        int32_t spot = trace->decisions[i].spot;
        fails |= trace->goals[spot] && position->spots[spot].knowledge == MSI_UNKNOWN;
    }
    msi_take_back(position, 0);
    if (fails) restore(trace, count, true);
    return error;
}

/* The total sees every earlier decision, so it is tried without all of one kind at once. */
static int try_without_all(tracer *trace, bool mines) {
    int32_t count = trace->spared_count;
    for (int32_t i = 0; i < trace->claim->decided_before; i++) {
        decision earlier = trace->decisions[i];
        if (earlier.is_mine == mines && may_spare(trace, earlier.spot)) spare(trace, earlier.spot);
    }
    return try_spared(trace, count);
}

static int add_needs_to_goals(tracer *trace) {
    const msi_position *position = &trace->proof->solver.position;
    const int32_t *numbers = msi_claim_numbers(trace->proof, trace->claim);
    for (int32_t i = 0; i < trace->claim->count; i++) {
        MSI_EACH_DIRECTION (d, msi_directions(position, numbers[i])) {
            int32_t spot = msi_neighbor(position, numbers[i], d);
            if (!may_spare(trace, spot)) continue;
            spare(trace, spot);
            int error = try_spared(trace, trace->spared_count - 1);
            if (error) return error;
        }
    }
    if (trace->claim->total) {
        int error = try_without_all(trace, false);
        if (!error) error = try_without_all(trace, true);
        if (error) return error;
    }
    restore(trace, 0, false);
    return MS_OK;
}

static int trace_back(tracer *trace) {
    msi_proof *proof = trace->proof;
    msi_position *position = &proof->solver.position;
    for (int32_t spot = 0; spot < position->spot_count; spot++) position->spots[spot].clues = 0;
    for (int32_t i = 0; i < position->decided_count; i++) {
        trace->decisions[i] = decision_at(position, position->decided[i]);
        trace->was_decided[position->decided[i]] = true;
    }
    trace->end = position->decided_count;
    position->decided_count = 0;

    /* The claims that stay collect at the end of the list. */
    msi_claim *claims = proof->claims.at;
    size_t first_kept = proof->claims.count;
    for (size_t index = proof->claims.count; index > 0; index--) {
        msi_claim claim = claims[index - 1];
        bool is_needed = false;
        for (int32_t i = claim.decided_before; i < trace->end; i++) {
            is_needed |= trace->goals[trace->decisions[i].spot];
            forget(position, trace->decisions[i].spot);
        }
        if (is_needed) {
            claims[--first_kept] = claim;
            trace->claim = &claims[first_kept];
            int error = add_needs_to_goals(trace);
            if (error) return error;
        }
        trace->end = claim.decided_before;
    }
    proof->claims.count -= first_kept;
    memmove(claims, claims + first_kept, proof->claims.count * sizeof *claims);
    return MS_OK;
}

int msi_keep_needed(msi_proof *proof, uint8_t *goals) {
    const msi_position *position = &proof->solver.position;
    if (proof->claims.count == 0) return MS_OK;
    size_t bytes = (size_t)position->decided_count * sizeof(decision);
    tracer trace = {.proof = proof, .goals = goals};
    trace.decisions = malloc(bytes);
    trace.spared = malloc(bytes);
    trace.was_decided = calloc((size_t)position->spot_count, 1);
    bool has_memory = trace.decisions && trace.spared && trace.was_decided;
    int error = has_memory ? trace_back(&trace) : MS_ERROR_MEMORY;
    free(trace.decisions);
    free(trace.spared);
    free(trace.was_decided);
    return error;
}
