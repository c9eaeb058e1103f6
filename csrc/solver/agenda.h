/* An agenda lists the numbers around which one kind of step has yet to be tried. A number goes on
 * it when it changes, so the search for steps takes time in proportion to what they decide. */
#ifndef MSI_AGENDA_H
#define MSI_AGENDA_H

#include "position.h"

typedef struct {
    int32_t *spots, count;
} msi_agenda;

typedef struct {
    msi_agenda of[MS_EXTREME + 1]; /* by level, from MS_MEDIUM on */
    uint8_t *listed;               /* for each spot, a bit for each agenda that it is on */
} msi_agendas;

MSI_INLINE void msi_clear_agendas(msi_agendas *agendas, const msi_position *position) {
    for (int level = MS_MEDIUM; level <= MS_EXTREME; level++) agendas->of[level].count = 0;
    memset(agendas->listed, 0, (size_t)position->spot_count);
}

/* Puts a number on a level's agenda, unless it is there already. */
MSI_INLINE void msi_schedule(msi_agendas *agendas, ms_difficulty level, int32_t number) {
    msi_agenda *agenda = &agendas->of[level];
    uint8_t level_bit = (uint8_t)(1 << level);
    if (agendas->listed[number] & level_bit) return;
    agendas->listed[number] |= level_bit;
    agenda->spots[agenda->count++] = number;
}

/* Takes the latest number off an agenda, which must not be empty. */
MSI_INLINE int32_t msi_take_scheduled(msi_agendas *agendas, ms_difficulty level) {
    msi_agenda *agenda = &agendas->of[level];
    int32_t number = agenda->spots[--agenda->count];
    agendas->listed[number] ^= (uint8_t)(1 << level);
    return number;
}

MSI_INLINE void msi_schedule_beside(msi_agendas *agendas, ms_difficulty level,
                                    const msi_position *position, int32_t spot) {
    MSI_EACH_DIRECTION (d, position->spots[spot].clues)
        msi_schedule(agendas, level, msi_neighbor(position, spot, d));
}

/* Schedules the steps of three clues that use this number. Such a step may be centred on any number
 * that overlaps it. */
MSI_INLINE void msi_schedule_triples(msi_agendas *agendas, const msi_position *position,
                                     int32_t number) {
    msi_overlap others[MSI_MOST_OVERLAPS];
    int count = msi_overlaps(position, number, others);
    for (int i = count - 1; i >= 0; i--) msi_schedule(agendas, MS_HARD, others[i].clue);
    msi_schedule(agendas, MS_HARD, number);
}

#endif
