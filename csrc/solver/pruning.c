/* From the last claim back, each clue is left out if the proof still finds a safe cell without it.
 *
 * Replaying all the later claims for each clue would take quadratic time, so a proof has two parts.
 * Its "ending" starts at the first claim that uses the total, or else is the last claim alone. It
 * is short, and is replayed. The "lemmas" before it can be as many as the board has mines, but each
 * sees only the cells beside its few numbers. Every mine records the first lemma that proves it, so
 * a change to one lemma revisits only the later ones beside the mines that it affects. */
#include "proof.h"
#include "shrink.h"

enum { NO_LEMMA = INT32_MAX };

/* Each lemma that stays raises the work limit by this, so that a long proof is not too hard. */
enum { WORK_PER_KEPT_LEMMA = 10 * 1000 };

/* An entry in a number's list of the lemmas that use it. Entry 0 ends every list. */
typedef struct {
    int32_t lemma, next;
} use;

typedef struct {
    int32_t spot, old_prover;
} change;

typedef struct {
    msi_proof *why;
    int32_t lemma_count;
    int32_t current; /* the claim that is being pruned */

    /* While lemmas are pruned, the position knows the mines that have a prover. */
    int32_t *provers;    /* for each spot: the first lemma that proves it a mine, or NO_LEMMA */
    int32_t *first_uses; /* for each spot: its list of the lemmas that are pruned and kept */
    MSI_ARRAY(use) uses;
    MSI_ARRAY(int32_t) to_revisit;
    MSI_ARRAY(change) changes; /* of the trial under way, to undo it */
} pruner;

int msi_replay(msi_proof *why, const msi_claim *claim) {
    msi_solver *solver = &why->solver;
    msi_position *position = &solver->position;
    int32_t *numbers = why->numbers.at + claim->first, before = position->decided_count;
    if (claim->count + claim->total <= MSI_FEW_CLUES) {
        msi_small_step step = {.number_count = claim->count, .total = claim->total};
        memcpy(step.numbers, numbers, (size_t)claim->count * sizeof *numbers);
        if (msi_weigh_step(solver, &step)) msi_take_step(solver, &step);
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
static int finds_safe(msi_proof *why, int32_t first) {
    msi_position *position = &why->solver.position;
    int32_t before = position->decided_count;
    int error = MS_OK;
    for (size_t i = (size_t)first; i < why->claims.count && !error; i++)
        error = msi_replay(why, &why->claims.at[i]);
    bool found = msi_found_safe(position, before);
    msi_take_back(position, before);
    return error ? error : found;
}

/* Removes the empty claims from `first` on. */
static void close_gaps(msi_proof *why, int32_t first) {
    size_t kept = (size_t)first;
    for (size_t i = kept; i < why->claims.count; i++)
        if (!is_empty(&why->claims.at[i])) why->claims.at[kept++] = why->claims.at[i];
    why->claims.count = kept;
}

/* ---- The ending ---- */

static int ending_holds_with(void *context, int32_t count) {
    pruner *work = context;
    msi_claim *claim = &work->why->claims.at[work->current];
    int32_t whole = claim->count;
    claim->count = count;
    int holds = finds_safe(work->why, work->current);
    claim->count = whole;
    return holds;
}

static int prune_ending(pruner *work) {
    msi_proof *why = work->why;
    for (int32_t i = (int32_t)why->claims.count - 1; i >= work->lemma_count; i--) {
        msi_claim *claim = &why->claims.at[i];
        msi_take_back(&why->solver.position, claim->decided_before);
        if (claim->total) {
            claim->total = false;
            int holds = finds_safe(why, i);
            if (holds < 0) return holds;
            claim->total = !holds;
        }
        work->current = i;
        int error =
            msi_shrink(why->numbers.at + claim->first, &claim->count, ending_holds_with, work);
        if (error) return error;
        if (is_empty(claim)) close_gaps(why, i);
    }
    return MS_OK;
}

/* ---- The lemmas ---- */

static void set_prover(pruner *work, int32_t spot, int32_t lemma) {
    bool was_known = work->provers[spot] != NO_LEMMA, is_known = lemma != NO_LEMMA;
    if (was_known != is_known) msi_set_known_mine(&work->why->solver.position, spot, is_known);
    work->provers[spot] = lemma;
}

/* Notes that a lemma has begun or ceased to prove a mine. False if memory runs out. */
static bool record(pruner *work, int32_t lemma, int32_t spot, bool proves) {
    const msi_position *position = &work->why->solver.position;
    if (!MSI_RESERVE(work->changes, work->changes.count + 1)) return false;
    work->changes.at[work->changes.count++] = (change){spot, work->provers[spot]};
    set_prover(work, spot, proves ? lemma : NO_LEMMA);
    MSI_EACH_DIRECTION (d, msi_directions(position, spot)) {
        int32_t number = msi_neighbor(position, spot, d);
        for (int32_t at = work->first_uses[number]; at; at = work->uses.at[at].next) {
            int32_t user = work->uses.at[at].lemma;
            if (user <= lemma) continue;
            if (!MSI_RESERVE(work->to_revisit, work->to_revisit.count + 1)) return false;
            work->to_revisit.at[work->to_revisit.count++] = user;
        }
    }
    return true;
}

/* Weighs a step as a lemma would: its numbers know only the mines that earlier lemmas prove. */
static void weigh_as(pruner *work, int32_t lemma, msi_small_step *step) {
    msi_position *position = &work->why->solver.position;
    msi_spot saved[MSI_FEW_CLUES];
    for (int i = 0; i < step->number_count; i++) {
        msi_spot *number = &position->spots[step->numbers[i]];
        saved[i] = *number;
        MSI_EACH_DIRECTION (d, msi_directions(position, step->numbers[i])) {
            int32_t prover = work->provers[msi_neighbor(position, step->numbers[i], d)];
            if (prover < lemma || prover == NO_LEMMA) continue;
            number->unknown |= (uint8_t)(1 << d);
            number->need++;
        }
    }
    msi_weigh_step(&work->why->solver, step);
    for (int i = 0; i < step->number_count; i++) position->spots[step->numbers[i]] = saved[i];
}

static bool proves_mine(const msi_small_step *step, int32_t spot) {
    for (int at = 0; at < step->spot_count; at++)
        if (step->spots[at] == spot) return step->mined >> step->boxes[at] & 1;
    return false;
}

/* Records what a lemma proves with only the first `count` of its numbers. */
static int revisit(pruner *work, int32_t lemma, int32_t count) {
    const msi_position *position = &work->why->solver.position;
    const msi_claim *claim = &work->why->claims.at[lemma];
    const int32_t *numbers = work->why->numbers.at + claim->first;
    msi_small_step step = {.number_count = count};
    memcpy(step.numbers, numbers, (size_t)count * sizeof *numbers);
    weigh_as(work, lemma, &step);
    for (int32_t i = 0; i < claim->count; i++) {
        MSI_EACH_DIRECTION (d, msi_directions(position, numbers[i])) {
            int32_t spot = msi_neighbor(position, numbers[i], d);
            bool proved = work->provers[spot] == lemma, proves = proves_mine(&step, spot);
            if (proves != proved && !record(work, lemma, spot, proves)) return MS_ERROR_MEMORY;
        }
    }
    return msi_spend(&work->why->solver, 1);
}

/* Follows a trial's changes through the later claims, and undoes them unless a safe cell is still
 * found. Returns whether it is, or an error. */
static int finish_trial(pruner *work) {
    for (size_t i = 0; i < work->to_revisit.count; i++) {
        int32_t lemma = work->to_revisit.at[i];
        int error = revisit(work, lemma, work->why->claims.at[lemma].count);
        if (error) return error;
    }
    bool lost_a_mine = false;
    for (size_t i = 0; i < work->changes.count; i++)
        lost_a_mine |= work->provers[work->changes.at[i].spot] == NO_LEMMA;
    int holds = lost_a_mine ? finds_safe(work->why, work->lemma_count) : true;
    for (size_t i = work->changes.count; !holds && i-- > 0;)
        set_prover(work, work->changes.at[i].spot, work->changes.at[i].old_prover);
    work->changes.count = work->to_revisit.count = 0;
    return holds;
}

/* Drops the lemmas from `first` to before `end`, if it can. Returns whether it did, or an error. */
static int drop_lemmas(pruner *work, int32_t first, int32_t end) {
    for (int32_t lemma = first; lemma < end; lemma++) {
        int error = revisit(work, lemma, 0);
        if (error) return error;
    }
    int dropped = finish_trial(work);
    for (int32_t lemma = first; dropped > 0 && lemma < end; lemma++)
        work->why->claims.at[lemma].count = 0;
    return dropped;
}

static int lemma_holds_with(void *context, int32_t count) {
    pruner *work = context;
    if (count == 0) return false; /* drop_lemmas has tried that */
    int error = revisit(work, work->current, count);
    return error ? error : finish_trial(work);
}

/* Prunes the numbers of a lemma that is needed, and lists it under those that stay. */
static int keep_lemma(pruner *work, int32_t lemma) {
    msi_claim *claim = &work->why->claims.at[lemma];
    int32_t *numbers = work->why->numbers.at + claim->first;
    work->why->solver.work_limit += WORK_PER_KEPT_LEMMA;
    work->current = lemma;
    int error = msi_shrink(numbers, &claim->count, lemma_holds_with, work);
    if (error) return error;
    if (!MSI_RESERVE(work->uses, work->uses.count + MSI_FEW_CLUES)) return MS_ERROR_MEMORY;
    for (int32_t i = 0; i < claim->count; i++) {
        work->uses.at[work->uses.count] = (use){lemma, work->first_uses[numbers[i]]};
        work->first_uses[numbers[i]] = (int32_t)work->uses.count++;
    }
    return MS_OK;
}

/* Moves the lemmas' mines from the position's list of decisions to `provers`. */
static bool note_provers(pruner *work) {
    msi_position *position = &work->why->solver.position;
    work->provers = malloc((size_t)position->spot_count * sizeof *work->provers);
    work->first_uses = calloc((size_t)position->spot_count, sizeof *work->first_uses);
    if (!work->provers || !work->first_uses) return false;
    for (int32_t spot = 0; spot < position->spot_count; spot++) work->provers[spot] = NO_LEMMA;
    for (int32_t lemma = work->lemma_count - 1; lemma >= 0; lemma--)
        while (position->decided_count > work->why->claims.at[lemma].decided_before)
            work->provers[position->decided[--position->decided_count]] = lemma;
    return true;
}

/* Lemmas go in runs that double, since most proofs need few of them. */
static int prune_lemmas(pruner *work) {
    if (!note_provers(work)) return MS_ERROR_MEMORY;
    int32_t end = work->lemma_count, run = 1;
    while (end > 0) {
        run = MSI_MIN(run, end);
        int dropped = drop_lemmas(work, end - run, end);
        if (dropped < 0) return dropped;
        if (dropped) {
            end -= run;
            run *= 2;
        } else if (run > 1) {
            run = 1;
        } else {
            int error = keep_lemma(work, --end);
            if (error) return error;
        }
    }
    for (int32_t spot = 0; spot < work->why->solver.position.spot_count; spot++)
        set_prover(work, spot, NO_LEMMA);
    close_gaps(work->why, 0);
    return MS_OK;
}

int msi_prune(msi_proof *why) {
    msi_position *position = &why->solver.position;
    for (int32_t spot = 0; spot < position->spot_count; spot++) position->spots[spot].clues = 0;
    pruner work = {.why = why, .uses.count = 1};
    int32_t last = (int32_t)why->claims.count - 1;
    while (work.lemma_count < last && !why->claims.at[work.lemma_count].total) work.lemma_count++;
    int error = prune_ending(&work);
    if (!error && work.lemma_count > 0) error = prune_lemmas(&work);
    free(work.provers);
    free(work.first_uses);
    free(work.uses.at);
    free(work.to_revisit.at);
    free(work.changes.at);
    return error;
}
