#include "base/memory.h"

#include <string.h>

static bool total_size(uint64_t count, size_t size, size_t *total)
{
    return !__builtin_mul_overflow(count, size, total) && *total < PTRDIFF_MAX - CACHE_LINE;
}

void *pbnni_array(uint64_t count, size_t size)
{
    size_t total;
    return total_size(count, size, &total) ? calloc(1, MAX(total, 1)) : NULL;
}

void *pbnni_aligned(uint64_t count, size_t size)
{
    size_t total;
    if (!total_size(count, size, &total))
        return NULL;
    total = (MAX(total, 1) + CACHE_LINE - 1) / CACHE_LINE * CACHE_LINE;
    void *array = aligned_alloc(CACHE_LINE, total);
    return array ? memset(array, 0, total) : NULL;
}

void *pbnni_clone(const void *source, size_t count, size_t size)
{
    size_t total;
    void *copy = total_size(count, size, &total) ? malloc(MAX(total, 1)) : NULL;
    return copy && total ? memcpy(copy, source, total) : copy;
}

char *pbnni_clone_text(const char *text, size_t length)
{
    char *copy = pbnni_array((uint64_t)length + 1, 1);
    return copy && length ? memcpy(copy, text, length) : copy;
}

bool pbnni_reserve(void *array, size_t *capacity, size_t needed, size_t size)
{
    if (needed <= *capacity)
        return true;
    size_t count = MAX(needed, MAX(*capacity + *capacity / 2, 16));
    size_t total;
    if (!total_size(count, size, &total))
        return false;
    void *memory;
    memcpy(&memory, array, sizeof memory);
    memory = realloc(memory, MAX(total, 1));
    if (!memory)
        return false;
    memcpy(array, &memory, sizeof memory);
    *capacity = count;
    return true;
}
