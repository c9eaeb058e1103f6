/* Pencil puzzles. The method is frozen: docs/draws.md describes it. */
#ifndef MSI_PENCIL_H
#define MSI_PENCIL_H

#include "../base/options.h"

/* Each number is tried against the whole view, so the time grows as the square of the cells. */
enum { MSI_MOST_PENCIL_CELLS = 1 << 14 };

/* Why a puzzle was not found. */
typedef enum {
    MSI_PENCIL_TOO_LARGE, /* past MSI_MOST_PENCIL_CELLS */
    MSI_PENCIL_TOO_DENSE, /* some mine always lay beside no number */
    MSI_PENCIL_TOO_EASY,  /* every puzzle that was finished lay below the lowest grade */
    MSI_PENCIL_UNFINISHED /* the work ran out in the first puzzle */
} msi_pencil_cause;

/* Checks the options that a pencil puzzle reads: not the first click, the rule or the lives. */
msi_flaw msi_flaw_of_pencil_options(const ms_options *options);

/* As ms_pencil_puzzles. After MS_ERROR_TOO_HARD, causes[*fault] is an msi_pencil_cause. `causes`
 * has `count` entries, or is NULL. */
int msi_pencil_puzzles(const ms_options *options, bool total, size_t count, uint8_t *views,
                       uint8_t *boards, size_t *fault, uint8_t *causes, const ms_host *host);

#endif
