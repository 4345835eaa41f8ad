#include "pbnn/dynamics/ring_kernel.h"

#include "base/memory.h"
#include "netlist/lookup_vector.h"
#include "pbnn/dynamics/block_kernel.h"

enum { PLANE_VECTORS = PLANE_WORDS / VECTOR_WORDS, STRIP = 4 }; /* 3 strips fit in the registers */

typedef vec_u64 local_rule(vec_u64 left, vec_u64 centre, vec_u64 right);

/* Slides a window round the ring. It starts at hidden cell N, and so needs no wrap-around. */
ALWAYS_INLINE void update(local_rule *rule, size_t cells, const uint8_t *places,
                          const uint64_t *planes, uint64_t *next)
{
    for (size_t first = 0; first < PLANE_VECTORS; first += STRIP) {
        const vec_u64 *in = (const vec_u64 *)planes + first;
        vec_u64 left[STRIP], centre[STRIP];
        for (size_t i = 0; i < STRIP; i++) {
            left[i] = in[(cells - 2) * PLANE_VECTORS + i];
            centre[i] = in[(cells - 1) * PLANE_VECTORS + i];
        }
        size_t place = places[cells - 1];
#pragma GCC unroll 3
        for (size_t cell = 0; cell < cells; cell++, in += PLANE_VECTORS) {
            vec_u64 *out = (vec_u64 *)next + first + place * PLANE_VECTORS;
            place = places[cell];
            for (size_t i = 0; i < STRIP; i++) {
                vec_u64 right = in[i];
                out[i] = rule(left[i], centre[i], right);
                left[i] = centre[i];
                centre[i] = right;
            }
        }
    }
}

#define DEFINE_UPDATE(rule)                                                                        \
    ALWAYS_INLINE vec_u64 rule_##rule(vec_u64 left, vec_u64 centre, vec_u64 right)                 \
    {                                                                                              \
        return LOOKUP(rule, left, centre, right);                                                  \
    }                                                                                              \
    static void update_##rule(size_t cells, const uint8_t *places, const uint64_t *planes,         \
                              uint64_t *next)                                                      \
    {                                                                                              \
        update(rule_##rule, cells, places, planes, next);                                          \
    }

EACH_CN_RULE(DEFINE_UPDATE)

ALWAYS_INLINE uint64_t trace(const struct paths *low, const struct paths *high_transposed)
{
    uint64_t sum = 0;
    for (unsigned i = 0; i < PAIRS * PAIRS; i++)
        sum += (uint64_t)low->count[i] * high_transposed->count[i];
    return sum;
}

/* Runs are short, so whole vectors are written past their ends while there is room. */
ALWAYS_INLINE void write_run(const uint64_t *patterns, uint64_t bits, uint64_t weight, size_t run,
                             size_t room, uint64_t *states, uint64_t *weights)
{
    size_t i = 0;
    if (run + VECTOR_WORDS <= room)
        for (; i < run; i += VECTOR_WORDS) {
            *(vec_u64 *)(states + i) = *(const vec_u64 *)(patterns + i) | bits;
            *(vec_u64 *)(weights + i) = (vec_u64){0} + weight;
        }
    for (; i < run; i++) {
        states[i] = patterns[i] | bits;
        weights[i] = weight;
    }
}

static size_t pair_groups(const struct image *image, struct image_cursor *cursor, uint64_t *states,
                          uint64_t *weights, size_t capacity)
{
    const struct image_cursor high = *cursor;
    const struct image_group *group = image->groups + high.group;
    const struct image_group *end = image->groups + image->group_count;
    const uint64_t *patterns = image->patterns;
    size_t count = 0, offset = high.offset;
    for (; group < end; group++, offset = 0) {
        if (!(group->support & high.support))
            continue;
        size_t run = MIN(group->size - offset, capacity - count);
        write_run(patterns + group->first + offset, high.bits, trace(&group->paths, &high.paths),
                  run, capacity - count, states + count, weights + count);
        count += run;
        offset += run;
        if (count == capacity)
            break;
    }
    cursor->group = (size_t)(group - image->groups);
    cursor->offset = offset;
    return count;
}

#define LIST_UPDATE(rule) update_##rule,

const struct ring_kernels KERNEL(pbnni_ring_kernels) = {{EACH_CN_RULE(LIST_UPDATE)}, pair_groups};
