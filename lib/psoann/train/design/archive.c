#include "psoann/train/design/archive.h"

static bool displaces(const struct archive *archive, struct size size, struct size other)
{
    return size.range <= other.range && !psoanni_size_is_less(other, size) &&
           (size_fits(size, archive->limits) || !size_fits(other, archive->limits));
}

bool psoanni_archive_add(struct archive *archive, struct draft *draft)
{
    struct entry entry = {*draft, psoanni_draft_size(draft)};
    if (!RESERVE(archive->entries, archive->capacity, archive->count + 1))
        return false;
    *draft = (struct draft){.inputs = draft->inputs, .outputs = draft->outputs};
    struct entry *entries = archive->entries;
    for (size_t i = 0; i < archive->count; i++)
        if (displaces(archive, entries[i].size, entry.size)) {
            free(entry.draft.cells);
            return true;
        }
    size_t kept = 0;
    for (size_t i = 0; i < archive->count; i++)
        if (displaces(archive, entry.size, entries[i].size))
            free(entries[i].draft.cells);
        else
            entries[kept++] = entries[i];
    archive->count = kept + 1;
    for (; kept && psoanni_size_is_less(entry.size, entries[kept - 1].size); kept--)
        entries[kept] = entries[kept - 1];
    entries[kept] = entry;
    return true;
}

const struct entry *psoanni_archive_best(const struct archive *archive, struct limits limits)
{
    for (size_t i = 0; i < archive->count; i++)
        if (size_fits(archive->entries[i].size, limits))
            return &archive->entries[i];
    return NULL;
}

void psoanni_archive_free(struct archive *archive)
{
    for (size_t i = 0; i < archive->count; i++)
        free(archive->entries[i].draft.cells);
    free(archive->entries);
}
