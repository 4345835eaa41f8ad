#include "pbnn/dynamics/image.h"

#include "base/fail.h"
#include "base/memory.h"
#include "base/random.h"
#include "pbnn/dynamics/ring_kernel.h"

#include <math.h>
#include <string.h>

/* Longer lists give longer runs of one weight, but crowd the cache and take time to make. */
enum { MOST_PATTERN_BITS = 14, MOST_PART_CELLS = 32, GROWTH_CELLS = 2, ENTRIES = PAIRS * PAIRS };

static const struct paths identity = {{1, 0, 0, 0, 0, 1, 0, 0, 0, 0, 1, 0, 0, 0, 0, 1}};

bool pbnni_rule_is_odd(uint32_t rule)
{
    for (unsigned input = 0; input < 4; input++)
        if ((rule >> input & 1) == (rule >> (7 - input) & 1))
            return false;
    return true;
}

static uint32_t support_of(const struct paths *paths)
{
    uint32_t support = 0;
    for (unsigned i = 0; i < ENTRIES; i++)
        support |= (uint32_t)(paths->count[i] != 0) << i;
    return support;
}

/* The neighbourhoods (left, centre, right) on which a rule gives `value`, one bit each. */
static unsigned giving(uint8_t rule, unsigned value)
{
    return value ? rule : ~(unsigned)rule;
}

/* Multiplies on the right by one cell. */
static struct paths append_cell(const struct paths *paths, unsigned allowed)
{
    struct paths product = {{0}};
    for (unsigned from = 0; from < ENTRIES; from += PAIRS)
        for (unsigned input = 0; input < 8; input++)
            product.count[from + input % 4] +=
                paths->count[from + input / 2] * (allowed >> input & 1);
    return product;
}

/* Multiplies a transposed product on the left by one cell. */
static struct paths prepend_cell(const struct paths *paths, unsigned allowed)
{
    struct paths product = {{0}};
    for (unsigned to = 0; to < ENTRIES; to += PAIRS)
        for (unsigned input = 0; input < 8; input++)
            product.count[to + input / 2] += paths->count[to + input % 4] * (allowed >> input & 1);
    return product;
}

/* The groups after one more low cell, while they are being made. */
struct level {
    struct image_group *groups;
    size_t count;
    uint32_t *slots; /* a hash table of group numbers plus one */
    size_t slot_mask;
    uint32_t *child; /* for each old group and value, its new group plus one, or 0 */
};

static uint32_t find_group(struct level *level, const struct paths *paths, uint32_t support)
{
    uint64_t hash = 0;
    for (unsigned i = 0; i < ENTRIES; i++)
        hash = hash * 31 + paths->count[i];
    size_t slot = (size_t)pbnni_mix(hash) & level->slot_mask;
    while (level->slots[slot] &&
           memcmp(&level->groups[level->slots[slot] - 1].paths, paths, sizeof *paths) != 0)
        slot = (slot + 1) & level->slot_mask;
    if (!level->slots[slot]) {
        level->groups[level->count++] = (struct image_group){.paths = *paths, .support = support};
        level->slots[slot] = (uint32_t)level->count;
    }
    return level->slots[slot];
}

/* Returns the number of patterns. */
static uint32_t split_groups(const struct image *image, struct level *level)
{
    uint8_t rule = image->rules[image->low_cells];
    for (size_t i = 0; i < 2 * image->group_count; i++) {
        const struct image_group *parent = &image->groups[i / 2];
        struct paths paths = append_cell(&parent->paths, giving(rule, i % 2));
        uint32_t support = support_of(&paths);
        if (support) {
            level->child[i] = find_group(level, &paths, support);
            level->groups[level->child[i] - 1].size += parent->size;
        }
    }
    uint32_t total = 0;
    for (size_t i = 0; i < level->count; i++) {
        total += level->groups[i].size;
        level->groups[i].first = total;
    }
    return total;
}

/* Fills each group from its end, which leaves `first` at its start. */
static void copy_patterns(const struct image *image, struct level *level, uint64_t *patterns)
{
    for (size_t i = 0; i < 2 * image->group_count; i++) {
        if (!level->child[i])
            continue;
        const struct image_group *parent = &image->groups[i / 2];
        struct image_group *child = &level->groups[level->child[i] - 1];
        uint64_t bit = i % 2 ? image->place[image->low_cells] : 0;
        child->first -= parent->size;
        for (size_t k = 0; k < parent->size; k++)
            patterns[child->first + k] = image->patterns[parent->first + k] | bit;
    }
}

static bool add_low_cell(struct image *image, uint32_t *pattern_count)
{
    size_t most = 2 * image->group_count, slots = 2;
    while (slots < 2 * most)
        slots *= 2;
    struct level level = {.groups = pbnni_array(most, sizeof *level.groups),
                          .slots = pbnni_array(slots + most, sizeof *level.slots),
                          .slot_mask = slots - 1};
    uint64_t *patterns = NULL;
    if (level.groups && level.slots) {
        level.child = level.slots + slots;
        *pattern_count = split_groups(image, &level);
        patterns = pbnni_array(*pattern_count + PATTERN_PADDING, sizeof *patterns);
    }
    if (patterns)
        copy_patterns(image, &level, patterns);
    free(level.slots);
    pbnni_image_free(image);
    image->groups = level.groups;
    image->group_count = level.count;
    image->patterns = patterns;
    image->low_cells++;
    return patterns != NULL;
}

/* Groups that pair with the same high patterns, in runs of like length, keep branches regular. */
static int compare_groups(const void *first, const void *second)
{
    const struct image_group *a = first, *b = second;
    if (a->support != b->support)
        return a->support < b->support ? -1 : 1;
    if (a->size != b->size)
        return a->size < b->size ? -1 : 1;
    return a->first < b->first ? -1 : 1;
}

static bool list_low_cells(struct image *image)
{
    const struct image_group empty = {.paths = identity, .size = 1};
    image->groups = pbnni_clone(&empty, 1, sizeof empty);
    image->group_count = 1;
    image->patterns = pbnni_array(1, sizeof *image->patterns);
    bool made = image->groups && image->patterns;
    double before[GROWTH_CELLS] = {1, 1}; /* the counts for the last few cells */
    uint32_t count = 1, enough = UINT32_C(1) << MIN(image->cells / 2 + 1, MOST_PATTERN_BITS);
    while (made && image->low_cells < MIN(image->cells - 1, MOST_PART_CELLS) &&
           (count < enough || image->cells - image->low_cells > MOST_PART_CELLS)) {
        before[image->low_cells % GROWTH_CELLS] = count;
        made = add_low_cell(image, &count);
    }
    /* Closing the ring rules out about half of the patterns that an open chain has. */
    double growth = pow(count / before[image->low_cells % GROWTH_CELLS], 1.0 / GROWTH_CELLS);
    image->size = count * pow(growth, (double)(image->cells - image->low_cells));
    image->size *= growth < 2 ? 0.5 : 1;
    return made;
}

pbnn_status pbnni_image_init(struct image *image, size_t cells, const uint32_t *rules,
                             const uint32_t *perm, bool half, pbnn_error *err)
{
    *image = (struct image){.cells = cells};
    for (size_t i = 0; i < cells; i++) {
        image->rules[i] = (uint8_t)rules[i];
        image->place[perm ? perm[i] - 1 : i] = UINT64_C(1) << i;
    }
    if (!list_low_cells(image)) {
        pbnni_image_free(image);
        return pbnni_no_memory(err);
    }
    qsort(image->groups, image->group_count, sizeof *image->groups, compare_groups);
    image->high_count = UINT64_C(1) << (cells - image->low_cells - half);
    image->size /= 1 + half;
    return PBNN_OK;
}

void pbnni_image_free(struct image *image)
{
    free(image->groups);
    free(image->patterns);
    image->groups = NULL;
    image->patterns = NULL;
}

/* Multiplies from the top cell down, so that an impossible start skips all that share it. */
static void enter_high(const struct image *image, struct image_cursor *cursor)
{
    cursor->paths = identity;
    cursor->bits = 0;
    cursor->group = cursor->offset = 0;
    for (size_t bit = image->cells - image->low_cells; bit-- > 0;) {
        size_t cell = image->low_cells + bit;
        unsigned value = cursor->high >> bit & 1;
        cursor->paths = prepend_cell(&cursor->paths, giving(image->rules[cell], value));
        cursor->bits |= value ? image->place[cell] : 0;
        cursor->support = support_of(&cursor->paths);
        if (!cursor->support) {
            cursor->high = (cursor->high | pbnni_low_mask(bit)) + 1;
            return;
        }
    }
}

size_t pbnni_image_fill(const struct image *image, struct image_cursor *cursor, uint64_t *states,
                        uint64_t *weights, size_t capacity)
{
    const struct ring_kernels *kernels = PICK_KERNEL(pbnni_ring_kernels, image->simd);
    size_t count = 0;
    while (count < capacity && cursor->high < cursor->end) {
        if (!cursor->support) {
            enter_high(image, cursor);
            continue;
        }
        count +=
            kernels->pair_groups(image, cursor, states + count, weights + count, capacity - count);
        if (cursor->group == image->group_count) {
            cursor->support = 0;
            cursor->high++;
        }
    }
    return count;
}
