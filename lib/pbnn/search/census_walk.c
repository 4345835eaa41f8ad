/*
 * Enumerating canonical identifiers. The shift that starts at a cell begins with that cell's reach,
 * so no cell may have less reach than the first, and only those with the same need a closer look.
 */
#include "pbnn/search/census.h"

#include <string.h>

struct walk {
    const pbnn_census *census;
    struct census_unit *unit;
    uint32_t worker;
    struct question question;
    struct candidate candidate;
    /* For each cell, as bits: the entries that it may take, and the one that ties with the first.
     */
    uint32_t allowed[MOST_CENSUS_CELLS], tying[MOST_CENSUS_CELLS];
};

bool pbnni_census_next_unit(pbnn_census *census, struct census_unit *unit)
{
    size_t cells = census->family.cells;
    unit->prefix = (struct wiring){.cells = (uint8_t)cells, .rule = census->family.rules[0]};
    unit->unused = pbnni_wiring_unrank(&unit->prefix, census->prefix, census->next_unit);
    for (unsigned cell = 1; !census->family.mixed && cell < census->prefix; cell++)
        if (pbnni_wiring_reach(&unit->prefix, cell) < unit->prefix.source[0]) {
            uint64_t alike = pbnni_arrangements(cells - cell - 1, census->prefix - cell - 1);
            census->next_unit += alike - census->next_unit % alike;
            return false;
        }
    census->next_unit++;
    return true;
}

static void visit(struct walk *walk)
{
    const struct judge *judge = &walk->census->judge;
    struct candidate *candidate = &walk->candidate;
    walk->unit->classes++;
    if (!walk->census->possible)
        return;
    pbnni_judge_screen(judge, &walk->question, candidate);
    if (candidate->verdict == UNPROVED)
        pbnni_judge_settle(judge, &walk->question, candidate, walk->worker);
    if (candidate->verdict != ACCEPTED)
        return;
    struct sighting *sighting = &walk->unit->found[walk->unit->found_count++];
    sighting->period = (uint32_t)candidate->orbit.period;
    memcpy(sighting->source, candidate->wiring.source, sizeof sighting->source);
}

/* `ties` has a bit for each earlier cell with the reach of the first. At most 7 calls deep. */
static void extend(struct walk *walk, unsigned cell, uint32_t unused, uint32_t ties)
{
    struct wiring *wiring = &walk->candidate.wiring;
    for (uint32_t options = unused & walk->allowed[cell]; options; options &= options - 1) {
        uint32_t entry = options & -options;
        uint32_t tied = ties | (uint32_t)(entry == walk->tying[cell]) << cell;
        wiring->source[cell] = (uint8_t)__builtin_ctz(entry);
        if (entry != unused)
            extend(walk, cell + 1, unused ^ entry, tied);
        else if (pbnni_wiring_is_least(wiring, tied))
            visit(walk);
    }
}

void pbnni_census_walk(const pbnn_census *census, struct census_unit *unit, uint32_t worker)
{
    struct walk walk = {census, unit, worker, {.wanted = ANY_PERIOD}, {.wiring = unit->prefix},
                        {0},    {0}};
    unsigned cells = unit->prefix.cells, least = unit->prefix.source[0];
    uint32_t ties = 0;
    for (unsigned cell = 1; cell < cells; cell++) {
        uint64_t too_near = pbnni_low_mask(least) << cell;
        walk.allowed[cell] = UINT32_MAX;
        if (census->family.mixed)
            continue;
        walk.allowed[cell] = (uint32_t) ~(too_near | too_near >> cells);
        walk.tying[cell] = UINT32_C(1) << (cell + least) % cells;
        if (cell < census->prefix && pbnni_wiring_reach(&unit->prefix, cell) == least)
            ties |= UINT32_C(1) << cell;
    }
    unit->classes = unit->found_count = 0;
    extend(&walk, (unsigned)census->prefix, (uint32_t)unit->unused, ties);
}
