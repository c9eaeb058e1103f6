/* Why the engine refuses some options or a grid, in enough detail for a message. The public
 * functions return only the error that a flaw belongs to. */
#ifndef MSI_FLAW_H
#define MSI_FLAW_H

#include <stdint.h>

typedef enum {
    MSI_FLAWLESS,

    /* Of options. */
    MSI_BAD_SIZE,
    MSI_OTHER_SIZE_THAN_GEOMETRY,
    MSI_UNKNOWN_OPTION,
    MSI_LOCAL_RULE_ON_GEOMETRY,
    MSI_NO_GUESS_WITH_GRADES,
    MSI_GRADES_OUT_OF_ORDER,
    MSI_OPENING_WITHOUT_START,
    MSI_UNPROTECTED_START,
    MSI_BAD_START,        /* off the board, or on a hole */
    MSI_MINES_DO_NOT_FIT, /* `expected` is the most that do */

    /* Of one cell of a grid. */
    MSI_UNKNOWN_CODE, /* `expected` is the highest code below MS_VOID */
    MSI_HOLE_NOT_VOID,
    MSI_VOID_NOT_HOLE,
    MSI_MINE_ON_HOLE,
    MSI_WRONG_NUMBER, /* `expected` is the number that the mines make */
    MSI_VIEW_DIFFERS  /* `expected` is the board's code */
} msi_flaw_kind;

typedef struct {
    msi_flaw_kind kind;
    int32_t cell, expected;
} msi_flaw;

#endif
