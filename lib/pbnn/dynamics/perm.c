#include "pbnn/dynamics/perm.h"

#include "base/fail.h"
#include "base/memory.h"

#include <inttypes.h>
#include <string.h>

size_t pbnn_max_cells(void)
{
    return MOST_CELLS;
}

static pbnn_status fail_repeat(size_t cells, const uint32_t *perm, size_t again, uint64_t *seen,
                               pbnn_error *err)
{
    size_t first = 0, missing = 0;
    while (perm[first] != perm[again])
        first++;
    for (size_t i = again; i < cells; i++)
        pbnni_set_bit(seen, perm[i] - 1);
    while (pbnni_bit(seen, missing))
        missing++;
    return pbnni_fail(err, PBNN_EINVAL,
                      "the permutation repeats %" PRIu32
                      " (entries %zu and %zu), and %zu is missing",
                      perm[again], first + 1, again + 1, missing + 1);
}

pbnn_status pbnni_perm_check(size_t cells, const uint32_t *perm, pbnn_error *err)
{
    if (cells < LEAST_CELLS || cells > MOST_CELLS)
        return pbnni_fail(err, PBNN_ERANGE, "N is %zu, but a PBNN has from %d to %d cells", cells,
                          LEAST_CELLS, MOST_CELLS);
    if (!perm)
        return PBNN_OK;
    for (size_t i = 0; i < cells; i++) {
        if (perm[i] == 0)
            return pbnni_fail(err, PBNN_ERANGE,
                              "permutation entry %zu is 0, but cells run from 1 to %zu; if it is "
                              "0-based, add 1 to each entry",
                              i + 1, cells);
        if (perm[i] > cells)
            return pbnni_fail(err, PBNN_ERANGE,
                              "permutation entry %zu is %" PRIu32
                              ", but with %zu entries the cells "
                              "run from 1 to %zu; is an entry missing?",
                              i + 1, perm[i], cells, cells);
    }
    uint64_t seen[MOST_CELLS / 64];
    memset(seen, 0, pbnni_words(cells) * sizeof *seen);
    for (size_t i = 0; i < cells; i++) {
        if (pbnni_bit(seen, perm[i] - 1))
            return fail_repeat(cells, perm, i, seen, err);
        pbnni_set_bit(seen, perm[i] - 1);
    }
    return PBNN_OK;
}

/*
 * A shift rotates the displacements sigma(i) - i. They are listed twice over, so that the shift by
 * k is the run that starts at (cells - k) % cells.
 */
static pbnn_status list_displacements(size_t cells, const uint32_t *perm, uint16_t **list,
                                      pbnn_error *err)
{
    TRY(pbnni_perm_check(cells, perm, err));
    uint16_t *made = pbnni_array(2 * cells, sizeof *made);
    if (!made)
        return pbnni_no_memory(err);
    for (size_t i = 0; i < cells; i++)
        made[i] = made[cells + i] = (uint16_t)((perm[i] - 1 + cells - i) % cells);
    *list = made;
    return PBNN_OK;
}

static uint32_t entry(size_t cells, const uint16_t *run, size_t i)
{
    return (uint32_t)((i + run[i]) % cells) + 1;
}

static void write_run(size_t cells, const uint16_t *run, uint32_t *perm)
{
    for (size_t i = 0; i < cells; i++)
        perm[i] = entry(cells, run, i);
}

pbnn_status pbnn_perm_shift(size_t cells, const uint32_t *perm, size_t times, uint32_t *shifted,
                            pbnn_error *err)
{
    uint16_t *list;
    TRY(list_displacements(cells, perm, &list, err));
    write_run(cells, list + cells - times % cells, shifted);
    free(list);
    return PBNN_OK;
}

/* Near-identities share thousands of entries between shifts, which memcmp passes quickly. */
static size_t common_length(const uint16_t *a, const uint16_t *b, size_t length)
{
    enum { STRIDE = 256 };
    size_t i = 0;
    while (i + STRIDE <= length && memcmp(a + i, b + i, STRIDE * sizeof *a) == 0)
        i += STRIDE;
    while (i < length && a[i] == b[i])
        i++;
    return i;
}

pbnn_status pbnn_perm_canonical(size_t cells, const uint32_t *perm, uint32_t *canonical,
                                size_t *class_size, pbnn_error *err)
{
    uint16_t *list;
    TRY(list_displacements(cells, perm, &list, err));
    size_t best = 0, size = cells;
    for (size_t start = 1; start < size; start++) {
        size_t i = common_length(list + start, list + best, cells);
        if (i == cells)
            size = start - best;
        else if (entry(cells, list + start, i) < entry(cells, list + best, i))
            best = start;
    }
    write_run(cells, list + best, canonical);
    if (class_size)
        *class_size = size;
    free(list);
    return PBNN_OK;
}
