#include "pbnn/search/wiring.h"

#include "base/job_file.h"
#include "pbnn/dynamics/perm.h"

#include <string.h>

bool pbnni_wiring_equal(const struct wiring *a, const struct wiring *b)
{
    return a->cells == b->cells && memcmp(a, b, pbnni_wiring_size(a->cells)) == 0;
}

void pbnni_wiring_perm(const struct wiring *wiring, uint32_t *perm)
{
    for (size_t i = 0; i < wiring->cells; i++)
        perm[i] = wiring->source[i] + 1U;
}

void pbnni_wiring_shuffle(struct wiring *wiring, struct rng *rng)
{
    struct rng local = *rng; /* which the byte stores below cannot alias */
    for (uint32_t i = 0, cells = wiring->cells; i < cells; i++) {
        uint32_t other = pbnni_rng_below(&local, i + 1);
        wiring->source[i] = wiring->source[other];
        wiring->source[other] = (uint8_t)i;
    }
    *rng = local;
}

void pbnni_wiring_mutate(struct wiring *wiring, struct rng *rng)
{
    uint32_t first = pbnni_rng_below(rng, wiring->cells);
    uint32_t second = pbnni_rng_below(rng, wiring->cells - 1U);
    second += second >= first;
    uint8_t kept = wiring->source[first];
    wiring->source[first] = wiring->source[second];
    wiring->source[second] = kept;
}

uint64_t pbnni_arrangements(size_t cells, size_t length)
{
    uint64_t count = 1;
    for (size_t i = 0; i < length; i++)
        count *= cells - i;
    return count;
}

uint64_t pbnni_wiring_unrank(struct wiring *wiring, size_t length, uint64_t rank)
{
    for (size_t i = length; i-- > 0;) {
        wiring->source[i] = (uint8_t)(rank % (wiring->cells - i));
        rank /= wiring->cells - i;
    }
    uint64_t unused = pbnni_low_mask(wiring->cells);
    for (size_t i = 0; i < length; i++) {
        uint64_t later = unused;
        for (size_t skipped = 0; skipped < wiring->source[i]; skipped++)
            later &= later - 1;
        wiring->source[i] = (uint8_t)__builtin_ctzll(later);
        unused ^= later & -later;
    }
    return unused;
}

void pbnni_wiring_canonicalise(struct wiring *wiring)
{
    uint32_t perm[MOST_WIRED_CELLS];
    pbnni_wiring_perm(wiring, perm);
    pbnn_perm_canonical(wiring->cells, perm, perm, NULL, NULL);
    for (size_t i = 0; i < wiring->cells; i++)
        wiring->source[i] = (uint8_t)(perm[i] - 1);
}

json_t *pbnni_wiring_to_json(const struct wiring *wiring)
{
    json_t *list = json_array();
    for (size_t i = 0; i < wiring->cells; i++)
        pbnni_json_append(&list, json_integer(wiring->source[i] + 1));
    return list;
}

bool pbnni_wiring_from_json(const json_t *list, struct wiring *wiring)
{
    size_t cells = json_array_size(list);
    if (cells < LEAST_CELLS || cells > MOST_WIRED_CELLS)
        return false;
    uint64_t seen = 0, entry;
    for (size_t i = 0; i < cells; i++) {
        if (!pbnni_json_count(json_array_get(list, i), cells, &entry) || entry == 0)
            return false;
        wiring->source[i] = (uint8_t)(entry - 1);
        pbnni_set_bit(&seen, entry - 1);
    }
    wiring->cells = (uint8_t)cells;
    return seen == pbnni_low_mask(cells);
}
