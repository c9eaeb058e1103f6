/* Shortens a proof. Going from the last claim back to the first, it leaves out each clue without
 * which the proof still finds a safe cell. One such attempt is a "trial".
 *
 * Replaying all the later claims in each trial would take quadratic time, so a proof has two parts:
 *
 *     lemma, lemma, lemma, ..., lemma,   claim with the total, ..., last claim
 *                                        `------------ the ending -----------'
 *
 * The ending starts at the first claim that uses the total, or else is the last claim alone. It is
 * short, so a trial simply replays it.
 *
 * There can be as many lemmas as mines, but each sees only the cells beside its few numbers. Every
 * mine records its "prover", the first lemma that proves it. When a trial changes a mine's prover,
 * only the later lemmas beside that mine are revisited. */
#include "proof.h"
#include "shrink.h"

enum { NO_LEMMA = INT32_MAX };

/* Each lemma that stays raises the work limit by this, so that a long proof is not too hard. */
enum { WORK_PER_KEPT_LEMMA = 10 * 1000 };

/* An entry in a number's list of the lemmas that use it. Entry 0 ends every list. */
typedef struct {
    int32_t lemma, next;
} use;

/* A change of prover, kept so that a failed trial can be undone. */
typedef struct {
    int32_t spot, old_prover;
} change;

typedef struct {
    msi_proof *proof;
    int32_t lemma_count;
    int32_t current; /* the claim that is being pruned */

    /* While lemmas are pruned, the position knows the mines that have a prover. */
    int32_t *provers;    /* for each spot: the first lemma that proves it a mine, or NO_LEMMA */
    int32_t *first_uses; /* for each spot: where its list of kept lemmas starts in `uses` */
    MSI_ARRAY(use) uses;
    MSI_ARRAY(int32_t) to_revisit; /* the lemmas that the trial under way affects */
    MSI_ARRAY(change) changes;     /* of that trial */
} pruning;

int msi_replay(msi_proof *proof, const msi_claim *claim) {
    msi_solver *solver = &proof->solver;
    msi_position *position = &solver->position;
    int32_t *numbers = msi_claim_numbers(proof, claim);
    int32_t before = position->decided_count;
    if (claim->count + claim->total <= MSI_FEW_CLUES) {
        msi_small_step step = {.number_count = claim->count, .total = claim->total};
        memcpy(step.numbers, numbers, (size_t)claim->count * sizeof *numbers);
        if (msi_solve_step(solver, &step)) msi_take_step(solver, &step);
        return msi_spend(solver, 1 + position->decided_count - before);
    }
    for (int32_t i = 0; i < claim->count; i++) msi_toggle_clue(position, numbers[i]);
    int error = msi_take_large_step(solver, numbers, claim->count, claim->total);
    msi_forget_clues(position, numbers, claim->count);
    return error;
}

static bool is_empty(const msi_claim *claim) {
    return claim->count == 0 && !claim->total;
}

/* Returns whether the claims from `first` on find a safe cell, or an error. */
static int finds_safe(msi_proof *proof, int32_t first) {
    msi_position *position = &proof->solver.position;
    int32_t before = position->decided_count;
    int error = MS_OK;
    for (size_t i = (size_t)first; i < proof->claims.count && !error; i++)
        error = msi_replay(proof, &proof->claims.at[i]);
    bool found = msi_found_safe(position, before);
    msi_take_back(position, before);
    return error ? error : found;
}

/* Looks only at the claims from `first` on. */
static void remove_empty_claims(msi_proof *proof, int32_t first) {
    size_t kept = (size_t)first;
    for (size_t i = kept; i < proof->claims.count; i++)
        if (!is_empty(&proof->claims.at[i])) proof->claims.at[kept++] = proof->claims.at[i];
    proof->claims.count = kept;
}

/* ---- The ending ---- */

/* An msi_is_enough: tries the current claim with only its first `count` numbers. */
static int ending_holds_with(void *context, int32_t count) {
    pruning *pruner = context;
    msi_claim *claim = &pruner->proof->claims.at[pruner->current];
    int32_t whole = claim->count;
    claim->count = count;
    int holds = finds_safe(pruner->proof, pruner->current);
    claim->count = whole;
    return holds;
}

static int prune_ending(pruning *pruner) {
    msi_proof *proof = pruner->proof;
    for (int32_t i = (int32_t)proof->claims.count - 1; i >= pruner->lemma_count; i--) {
        msi_claim *claim = &proof->claims.at[i];
        msi_take_back(&proof->solver.position, claim->decided_before);
        if (claim->total) { /* first try to do without the total */
            claim->total = false;
            int holds = finds_safe(proof, i);
            if (holds < 0) return holds;
            claim->total = !holds;
        }
        pruner->current = i;
        int error =
            msi_shrink(msi_claim_numbers(proof, claim), &claim->count, ending_holds_with, pruner);
        if (error) return error;
        if (is_empty(claim)) remove_empty_claims(proof, i);
    }
    return MS_OK;
}

/* ---- The lemmas ---- */

static void set_prover(pruning *pruner, int32_t spot, int32_t lemma) {
    bool was_known = pruner->provers[spot] != NO_LEMMA;
    bool is_known = lemma != NO_LEMMA;
    if (was_known != is_known) msi_set_known_mine(&pruner->proof->solver.position, spot, is_known);
    pruner->provers[spot] = lemma;
}

/* Notes that a lemma has begun or ceased to prove a mine, and lists the later lemmas beside that
 * mine for a revisit. False if memory runs out. */
static bool change_prover(pruning *pruner, int32_t lemma, int32_t spot, bool proves) {
    const msi_position *position = &pruner->proof->solver.position;
    if (!MSI_RESERVE(pruner->changes, pruner->changes.count + 1)) return false;
    pruner->changes.at[pruner->changes.count++] = (change){spot, pruner->provers[spot]};
    set_prover(pruner, spot, proves ? lemma : NO_LEMMA);
    MSI_EACH_DIRECTION (d, msi_directions(position, spot)) {
        int32_t number = msi_neighbor(position, spot, d);
        for (int32_t at = pruner->first_uses[number]; at; at = pruner->uses.at[at].next) {
            int32_t user = pruner->uses.at[at].lemma;
            if (user <= lemma) continue;
            if (!MSI_RESERVE(pruner->to_revisit, pruner->to_revisit.count + 1)) return false;
            pruner->to_revisit.at[pruner->to_revisit.count++] = user;
        }
    }
    return true;
}

/* Weighs a step as a lemma would: its numbers know only the mines that earlier lemmas prove. */
static void weigh_as_lemma(pruning *pruner, int32_t lemma, msi_small_step *step) {
    msi_position *position = &pruner->proof->solver.position;
    msi_spot saved[MSI_FEW_CLUES];
    for (int i = 0; i < step->number_count; i++) {
        msi_spot *number = &position->spots[step->numbers[i]];
        saved[i] = *number;
        MSI_EACH_DIRECTION (d, msi_directions(position, step->numbers[i])) {
            int32_t prover = pruner->provers[msi_neighbor(position, step->numbers[i], d)];
            if (prover < lemma || prover == NO_LEMMA) continue;
            /* This mine is proved too late, so make it unknown again. */
            number->unknown |= (uint8_t)(1 << d);
            number->need++;
        }
    }
    msi_solve_step(&pruner->proof->solver, step);
    for (int i = 0; i < step->number_count; i++) position->spots[step->numbers[i]] = saved[i];
}

static bool proves_mine(const msi_small_step *step, int32_t spot) {
    for (int at = 0; at < step->spot_count; at++)
        if (step->spots[at] == spot) return msi_has_box(step->mined_boxes, step->boxes[at]);
    return false;
}

/* Records what a lemma proves with only the first `count` of its numbers. */
static int revisit(pruning *pruner, int32_t lemma, int32_t count) {
    const msi_position *position = &pruner->proof->solver.position;
    const msi_claim *claim = &pruner->proof->claims.at[lemma];
    const int32_t *numbers = msi_claim_numbers(pruner->proof, claim);
    msi_small_step step = {.number_count = count};
    memcpy(step.numbers, numbers, (size_t)count * sizeof *numbers);
    weigh_as_lemma(pruner, lemma, &step);
    for (int32_t i = 0; i < claim->count; i++) {
        MSI_EACH_DIRECTION (d, msi_directions(position, numbers[i])) {
            int32_t spot = msi_neighbor(position, numbers[i], d);
            bool proved_before = pruner->provers[spot] == lemma;
            bool proves = proves_mine(&step, spot);
            if (proves == proved_before) continue;
            if (!change_prover(pruner, lemma, spot, proves)) return MS_ERROR_MEMORY;
        }
    }
    return msi_spend(&pruner->proof->solver, 1);
}

static void undo_changes(pruning *pruner) {
    for (size_t i = pruner->changes.count; i > 0; i--) {
        change undone = pruner->changes.at[i - 1];
        set_prover(pruner, undone.spot, undone.old_prover);
    }
}

/* Follows a trial's changes through the later claims, and undoes them unless a safe cell is still
 * found. Returns whether it is, or an error. */
static int finish_trial(pruning *pruner) {
    /* A revisit may add to the list. */
    for (size_t i = 0; i < pruner->to_revisit.count; i++) {
        int32_t lemma = pruner->to_revisit.at[i];
        int error = revisit(pruner, lemma, pruner->proof->claims.at[lemma].count);
        if (error) return error;
    }
    bool lost_a_mine = false;
    for (size_t i = 0; i < pruner->changes.count; i++)
        lost_a_mine |= pruner->provers[pruner->changes.at[i].spot] == NO_LEMMA;
    int holds = lost_a_mine ? finds_safe(pruner->proof, pruner->lemma_count) : true;
    if (holds == 0) undo_changes(pruner);
    pruner->changes.count = 0;
    pruner->to_revisit.count = 0;
    return holds;
}

/* Drops the lemmas from `first` to before `end`, if it can. Returns whether it did, or an error. */
static int drop_lemmas(pruning *pruner, int32_t first, int32_t end) {
    for (int32_t lemma = first; lemma < end; lemma++) {
        int error = revisit(pruner, lemma, 0);
        if (error) return error;
    }
    int dropped = finish_trial(pruner);
    if (dropped <= 0) return dropped;
    for (int32_t lemma = first; lemma < end; lemma++) pruner->proof->claims.at[lemma].count = 0;
    return true;
}

/* An msi_is_enough: tries the current lemma with only its first `count` numbers. */
static int lemma_holds_with(void *context, int32_t count) {
    pruning *pruner = context;
    if (count == 0) return false; /* drop_lemmas has tried that */
    int error = revisit(pruner, pruner->current, count);
    return error ? error : finish_trial(pruner);
}

/* Prunes the numbers of a lemma that is needed, and lists it under those that stay. */
static int keep_lemma(pruning *pruner, int32_t lemma) {
    msi_claim *claim = &pruner->proof->claims.at[lemma];
    int32_t *numbers = msi_claim_numbers(pruner->proof, claim);
    pruner->proof->solver.work_limit += WORK_PER_KEPT_LEMMA;
    pruner->current = lemma;
    int error = msi_shrink(numbers, &claim->count, lemma_holds_with, pruner);
    if (error) return error;
    if (!MSI_RESERVE(pruner->uses, pruner->uses.count + MSI_FEW_CLUES)) return MS_ERROR_MEMORY;
    for (int32_t i = 0; i < claim->count; i++) {
        size_t entry = pruner->uses.count++;
        pruner->uses.at[entry] = (use){.lemma = lemma, .next = pruner->first_uses[numbers[i]]};
        pruner->first_uses[numbers[i]] = (int32_t)entry;
    }
    return MS_OK;
}

/* Moves the lemmas' mines from the position's list of decisions to `provers`. */
static bool note_provers(pruning *pruner) {
    msi_position *position = &pruner->proof->solver.position;
    pruner->provers = malloc((size_t)position->spot_count * sizeof *pruner->provers);
    pruner->first_uses = calloc((size_t)position->spot_count, sizeof *pruner->first_uses);
    if (!pruner->provers || !pruner->first_uses) return false;
    for (int32_t spot = 0; spot < position->spot_count; spot++) pruner->provers[spot] = NO_LEMMA;
    for (int32_t lemma = pruner->lemma_count - 1; lemma >= 0; lemma--) {
        int32_t first = pruner->proof->claims.at[lemma].decided_before;
        for (int32_t i = first; i < position->decided_count; i++)
            pruner->provers[position->decided[i]] = lemma;
        position->decided_count = first;
    }
    return true;
}

/* Most proofs need few of their lemmas, so this gallops: it drops 1, 2, 4... at a time, and starts
 * again from 1 when a run cannot be dropped. A single lemma that cannot be dropped is kept. */
static int prune_lemmas(pruning *pruner) {
    if (!note_provers(pruner)) return MS_ERROR_MEMORY;
    int32_t end = pruner->lemma_count; /* the lemmas from here on are settled */
    int32_t run = 1;
    while (end > 0) {
        run = MSI_MIN(run, end);
        int dropped = drop_lemmas(pruner, end - run, end);
        if (dropped < 0) return dropped;
        if (dropped) {
            end -= run;
            run *= 2;
        } else if (run > 1) {
            run = 1;
        } else {
            end--;
            int error = keep_lemma(pruner, end);
            if (error) return error;
        }
    }
    for (int32_t spot = 0; spot < pruner->proof->solver.position.spot_count; spot++)
        set_prover(pruner, spot, NO_LEMMA);
    remove_empty_claims(pruner->proof, 0);
    return MS_OK;
}

/* The lemmas are the claims before the ending. */
static int32_t count_lemmas(const msi_proof *proof) {
    int32_t last = (int32_t)proof->claims.count - 1;
    int32_t count = 0;
    while (count < last && !proof->claims.at[count].total) count++;
    return count;
}

int msi_prune(msi_proof *proof) {
    msi_position *position = &proof->solver.position;
    for (int32_t spot = 0; spot < position->spot_count; spot++) position->spots[spot].clues = 0;
    pruning pruner = {.proof = proof, .lemma_count = count_lemmas(proof)};
    pruner.uses.count = 1; /* entry 0 is reserved */
    int error = prune_ending(&pruner);
    if (!error && pruner.lemma_count > 0) error = prune_lemmas(&pruner);
    free(pruner.provers);
    free(pruner.first_uses);
    free(pruner.uses.at);
    free(pruner.to_revisit.at);
    free(pruner.changes.at);
    return error;
}
