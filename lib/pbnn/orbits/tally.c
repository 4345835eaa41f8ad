#include "pbnn/orbits/tally.h"

#include "base/fail.h"
#include "base/memory.h"

void pbnni_tally_free(struct tally *tally)
{
    pbnni_table_free(&tally->index);
    free(tally->orbits);
    *tally = EMPTY_TALLY;
}

pbnn_status pbnni_tally_add(struct tally *tally, const struct orbit *orbit, pbnn_error *err)
{
    TRY(pbnni_table_reserve(&tally->index, 1, err));
    if (!RESERVE(tally->orbits, tally->capacity, tally->count + 1))
        return pbnni_no_memory(err);
    uint64_t *position = pbnni_table_claim(&tally->index, orbit->state);
    if (*position == 0) {
        tally->orbits[tally->count++] = *orbit;
        *position = tally->count;
        return PBNN_OK;
    }
    struct orbit *known = &tally->orbits[*position - 1];
    known->basin += orbit->basin;
    known->transient = MAX(known->transient, orbit->transient);
    return PBNN_OK;
}

pbnn_status pbnni_tally_absorb(struct tally *to, struct tally *from, pbnn_error *err)
{
    if (to->count == 0) {
        struct tally empty = *to;
        *to = *from;
        *from = empty;
    }
    for (size_t i = 0; i < from->count; i++)
        TRY(pbnni_tally_add(to, &from->orbits[i], err));
    pbnni_tally_free(from);
    return PBNN_OK;
}
