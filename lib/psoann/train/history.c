#include "psoann/train/history.h"

/* Drops every other change. The first and the last stay. */
static void thin(struct history *history)
{
    struct change last = history->changes[history->count - 1];
    history->count /= 2;
    for (size_t i = 1; i < history->count; i++)
        history->changes[i] = history->changes[2 * i];
    history->changes[history->count++] = last;
}

void psoanni_history_note(struct history *history, uint64_t iteration, uint64_t wrong_bits)
{
    history->iterations = iteration + 1;
    if (history->count > 0) {
        struct change *last = &history->changes[history->count - 1];
        if (last->iteration == iteration)
            last->wrong_bits = wrong_bits;
        if (last->wrong_bits == wrong_bits)
            return;
    }
    if (history->count == HISTORY_CHANGES)
        thin(history);
    history->changes[history->count++] = (struct change){iteration, wrong_bits};
}

uint64_t psoanni_history_at(const struct history *history, uint64_t iteration)
{
    size_t low = 0, high = history->count;
    while (high - low > 1) {
        size_t middle = low + (high - low) / 2;
        if (history->changes[middle].iteration <= iteration)
            low = middle;
        else
            high = middle;
    }
    return history->changes[low].wrong_bits;
}
