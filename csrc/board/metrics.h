/* 3BV, openings and islands, by the method that suits the board. */
#ifndef MS_METRICS_H
#define MS_METRICS_H

#include "bitgrid.h"

/* The board's numbers must be right. */
ms_metrics ms_measure_small(const ms_bitgrid *grid, const uint8_t *board);

/* Memory for measuring boards of any one size. */
typedef struct ms_survey ms_survey;

/* NULL if memory runs out. */
ms_survey *ms_survey_new(ms_grid grid);
void ms_survey_free(ms_survey *survey);
int ms_measure_large(ms_survey *survey, const uint8_t *board, ms_metrics *metrics,
                     const ms_host *host);

#endif
