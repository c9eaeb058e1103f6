#define W0                                                                                         \
    {[MS_RESCUE] = 0.9, [MS_STUCK] = -0.04, [MS_STUCK_RISK] = -0.75, [MS_STUCK_SECOND_RISK] = -0.2}
#define G0 {[MS_RESCUE] = 0.9, [MS_ZERO_CHANCE] = 0.15, [MS_FREE_NEIGHBORS] = -0.1}
static double WEIGHTS[2][MS_FEATURES] = {W0, W0}, GLANCE_WEIGHTS[2][MS_FEATURES] = {G0, G0};
static double BEST_OUTCOME = 0;
static int SHORTLIST = 12;
