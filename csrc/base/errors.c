/* A sentence for each error number. */
#include "../include/minesweeper.h"

const char *ms_error_message(int error) {
    switch (error) {
    case MS_ERROR_ARGUMENT:
        return "an option is unknown, or does not go with the others";
    case MS_ERROR_SIZE:
        return "a board must have from 1 to 2**30 cells";
    case MS_ERROR_MINES:
        return "the number of mines is negative, or more than the board has room for";
    case MS_ERROR_CELL:
        return "the cell is off the board";
    case MS_ERROR_BOARD:
        return "the board has an unknown code, or numbers that disagree with its mines";
    case MS_ERROR_VIEW:
        return "the view has an unknown code, or disagrees with the board";
    case MS_ERROR_MEMORY:
        return "out of memory";
    case MS_ERROR_INTERRUPTED:
        return "interrupted";
    case MS_ERROR_CONTRADICTION:
        return "no board fits the view and the number of mines";
    case MS_ERROR_TOO_HARD:
        return "the solver reached its work limit: the board is too large, dense or tangled";
    case MS_ERROR_CROWDED:
        return "a cell has more than eight neighbours";
    case MS_ERROR_ONE_WAY:
        return "a cell has a neighbour that does not have it as a neighbour in turn";
    default:
        return error < 0 ? "unknown error" : "no error";
    }
}
