#include "pbnn/search/screen.h"

#include "base/memory.h"
#include "base/vector.h"

enum {
    PARTS = BLOCK_WORDS / VECTOR_WORDS, /* vectors in a row */
    MOST_VECTORS = MOST_TRACED_BLOCKS * PARTS,
    /* Steps until the second snapshot. Each later window is twice the one before. */
    FIRST_SAMPLE_WINDOW = 2,
    FIRST_PROOF_WINDOW = 12
};

/* The rules that have code of their own: the CNs that can have a GBPO. */
enum shape { ANY_RULE, CN1 = 43, CN2 = 77, CN3 = 142, CN4 = 113, CN5 = 178, CN6 = 212 };

/* Expands to a call of `function` for each shape, which it gets as a constant. */
#define FOR_SHAPE(function, trace, ...)                                                            \
    ((trace)->cell_rules            ? function(trace, ANY_RULE, __VA_ARGS__)                       \
     : (trace)->wiring->rule == CN1 ? function(trace, CN1, __VA_ARGS__)                            \
     : (trace)->wiring->rule == CN2 ? function(trace, CN2, __VA_ARGS__)                            \
     : (trace)->wiring->rule == CN3 ? function(trace, CN3, __VA_ARGS__)                            \
     : (trace)->wiring->rule == CN4 ? function(trace, CN4, __VA_ARGS__)                            \
     : (trace)->wiring->rule == CN5 ? function(trace, CN5, __VA_ARGS__)                            \
     : (trace)->wiring->rule == CN6 ? function(trace, CN6, __VA_ARGS__)                            \
                                    : function(trace, ANY_RULE, __VA_ARGS__))

struct lanes {
    const vec_u64 *start, *used;
    size_t blocks;
    bool whole; /* whether they hold every periodic state, once */
};

/* For each vector of lanes: those yet to come back, and those that just have. */
struct returns {
    vec_u64 open[MOST_VECTORS], same[MOST_VECTORS], negated[MOST_VECTORS];
};

ALWAYS_INLINE bool any_lane(vec_u64 lanes)
{
#if defined(KERNEL_AVX512)
    return _mm512_test_epi64_mask((__m512i)lanes, (__m512i)lanes) != 0;
#elif defined(KERNEL_AVX2)
    return !_mm256_testz_si256((__m256i)lanes, (__m256i)lanes);
#else
    return (lanes[0] | lanes[1]) != 0;
#endif
}

ALWAYS_INLINE vec_u64 spread(uint64_t bits, unsigned index)
{
    return (vec_u64){0} - ((bits >> index) & 1);
}

ALWAYS_INLINE vec_u64 choose(vec_u64 selector, vec_u64 if_set, vec_u64 if_clear)
{
    return (selector & if_set) | (~selector & if_clear);
}

ALWAYS_INLINE vec_u64 look_up(unsigned rule, vec_u64 left, vec_u64 self, vec_u64 right)
{
    vec_u64 pairs[4];
    for (unsigned i = 0; i < 4; i++)
        pairs[i] = choose(right, spread(rule, 2 * i + 1), spread(rule, 2 * i));
    return choose(left, choose(self, pairs[3], pairs[2]), choose(self, pairs[1], pairs[0]));
}

/* Where there is one instruction for three inputs, the compiler does not find it by itself. */
#ifdef KERNEL_AVX512
#define TERNARY(formula, a, b, c)                                                                  \
    (vec_u64) _mm512_ternarylogic_epi64((__m512i)(a), (__m512i)(b), (__m512i)(c),                  \
                                        formula(0xF0, 0xCC, 0xAA) & 0xFF)
#else
#define TERNARY(formula, a, b, c) formula(a, b, c)
#endif

#define MAJORITY(a, b, c) (((a) & (b)) | ((c) & ((a) | (b))))
#define CN1_OF(a, b, c) ~MAJORITY(a, b, ~(c))
#define CN2_OF(a, b, c) ~MAJORITY(a, c, ~(b))
#define CN3_OF(a, b, c) MAJORITY(b, c, ~(a))
#define CN4_OF(a, b, c) ~MAJORITY(b, c, ~(a))
#define CN5_OF(a, b, c) MAJORITY(a, c, ~(b))
#define CN6_OF(a, b, c) MAJORITY(a, b, ~(c))
#define OR_DIFFERENCE(a, b, c) ((a) | ((b) ^ (c)))
#define AND_DIFFERENCE(a, b, c) ((a) & ((b) ^ (c)))

/* `shape` is a constant. */
ALWAYS_INLINE vec_u64 apply(enum shape shape, unsigned rule, vec_u64 left, vec_u64 self,
                            vec_u64 right)
{
    switch (shape) {
    case CN1:
        return TERNARY(CN1_OF, left, self, right);
    case CN2:
        return TERNARY(CN2_OF, left, self, right);
    case CN3:
        return TERNARY(CN3_OF, left, self, right);
    case CN4:
        return TERNARY(CN4_OF, left, self, right);
    case CN5:
        return TERNARY(CN5_OF, left, self, right);
    case CN6:
        return TERNARY(CN6_OF, left, self, right);
    default:
        return look_up(rule, left, self, right);
    }
}

/* For each lane: whether some cell, and whether every cell, differs from the snapshot. */
struct difference {
    vec_u64 some, all;
};

ALWAYS_INLINE void put(vec_u64 hidden, size_t cell, vec_u64 *to, const vec_u64 *snapshot,
                       struct difference *difference)
{
    if (difference) {
        vec_u64 before = snapshot[cell * PARTS];
        difference->some = TERNARY(OR_DIFFERENCE, difference->some, hidden, before);
        difference->all = TERNARY(AND_DIFFERENCE, difference->all, hidden, before);
    }
    to[cell * PARTS] = hidden;
}

/* Steps one vector of lanes. `difference` may be NULL. The permutation is only addressing. */
ALWAYS_INLINE void step(const struct trace *trace, enum shape shape, size_t cells,
                        const vec_u64 *from, vec_u64 *to, const vec_u64 *snapshot,
                        struct difference *difference)
{
    const uint8_t *source = trace->wiring->source;
    const uint8_t *rules = trace->cell_rules ? trace->cell_rules : &trace->wiring->rule;
    size_t stride = trace->cell_rules != NULL, last = cells - 1;
    vec_u64 first = from[source[0] * PARTS], left = from[source[last] * PARTS], self = first;
#pragma GCC unroll 4
    for (size_t cell = 0; cell < last; cell++) {
        vec_u64 right = from[(size_t)source[cell + 1] * PARTS];
        put(apply(shape, rules[cell * stride], left, self, right), cell, to, snapshot, difference);
        left = self;
        self = right;
    }
    put(apply(shape, rules[last * stride], left, self, first), last, to, snapshot, difference);
}

/* Steps all lanes. True if an open one came back. */
ALWAYS_INLINE bool step_all(const struct trace *trace, enum shape shape, size_t blocks,
                            const vec_u64 *from, vec_u64 *to, const vec_u64 *snapshot,
                            struct returns *returns)
{
    size_t cells = trace->wiring->cells;
    vec_u64 returned = {0};
    for (size_t i = 0; i < blocks * PARTS; i++) {
        size_t at = i / PARTS * cells * PARTS + i % PARTS;
        struct difference difference = {{0}, ~(vec_u64){0}};
        step(trace, shape, cells, from + at, to + at, snapshot + at, &difference);
        vec_u64 same = ~difference.some;
        vec_u64 negated = difference.all & spread(shape != ANY_RULE || trace->odd, 0);
        returns->same[i] = same & returns->open[i];
        returns->negated[i] = negated & returns->open[i];
        returned |= (same | negated) & returns->open[i];
    }
    return any_lane(returned);
}

static uint64_t count_lanes(const vec_u64 *lanes, size_t vectors)
{
    uint64_t count = 0;
    for (size_t i = 0; i < vectors; i++)
        for (size_t word = 0; word < VECTOR_WORDS; word++)
            count += (uint64_t)__builtin_popcountll(lanes[i][word]);
    return count;
}

enum news { REFUTED, SOME_BACK, ALL_BACK };

/* Judges and closes the lanes that came back, `age` steps after the snapshot. */
ALWAYS_INLINE enum news close_lanes(struct trace *trace, const struct lanes *lanes,
                                    struct returns *returns, uint64_t age)
{
    size_t vectors = lanes->blocks * PARTS;
    vec_u64 same = {0}, open = {0};
    for (size_t i = 0; i < vectors; i++) {
        same |= returns->same[i];
        returns->open[i] &= ~(returns->same[i] | returns->negated[i]);
        open |= returns->open[i];
    }
    if (trace->odd && any_lane(same))
        return REFUTED;
    uint64_t period = trace->odd ? 2 * age : age;
    if (trace->period ? period != trace->period : !pbnni_period_passes(trace->wanted, period))
        return REFUTED;
    /* At the start no two lanes are alike, so one cycle of this length fills just `age` lanes. */
    if (lanes->whole && !trace->period &&
        count_lanes(trace->odd ? returns->negated : returns->same, vectors) != age)
        return REFUTED;
    trace->period = period;
    return any_lane(open) ? SOME_BACK : ALL_BACK;
}

/*
 * With the whole image, the first window lasts until the shortest cycle closes, and that is shown
 * to be the only one of its length. When all lanes later come back together, it is the only cycle.
 */
ALWAYS_INLINE bool follow(struct trace *trace, enum shape shape, const struct lanes *lanes,
                          uint64_t steps)
{
    struct row buffers[3][MOST_TRACED_ROWS];
    struct returns returns;
    vec_u64 *kept = (vec_u64 *)buffers[0], *to = (vec_u64 *)buffers[1];
    vec_u64 *spare = (vec_u64 *)buffers[2];
    const vec_u64 *snapshot = lanes->start;
    for (uint64_t window = lanes->whole ? FIRST_PROOF_WINDOW : FIRST_SAMPLE_WINDOW;;) {
        const vec_u64 *from = snapshot;
        for (size_t i = 0; i < lanes->blocks * PARTS; i++)
            returns.open[i] = lanes->used[i];
        for (uint64_t age = 1; age <= window || (lanes->whole && !trace->period); age++) {
            if (step_all(trace, shape, lanes->blocks, from, to, snapshot, &returns)) {
                enum news news = close_lanes(trace, lanes, &returns, age);
                if (news != SOME_BACK)
                    return news == ALL_BACK;
            }
            if (--steps == 0)
                return true;
            vec_u64 *written = to;
            to = spare;
            from = spare = written;
        }
        vec_u64 *latest = spare;
        spare = kept;
        snapshot = kept = latest;
        window = lanes->whole ? MAX(2 * window, trace->period) : 2 * window;
    }
}

static bool sample(struct trace *trace, const struct row *block, uint64_t offset, uint64_t steps)
{
    vec_u64 start[MOST_WIRED_CELLS * PARTS] __attribute__((aligned(CACHE_LINE))), used[PARTS];
    for (size_t part = 0; part < PARTS; part++) {
        vec_u64 some = {0}, all = ~some;
        for (unsigned cell = 0; cell < trace->wiring->cells; cell++) {
            vec_u64 lanes = ((const vec_u64 *)block)[cell * PARTS + part] ^ spread(offset, cell);
            start[cell * PARTS + part] = lanes;
            some |= lanes;
            all &= lanes;
        }
        used[part] = some & ~all;
    }
    const struct lanes lanes = {start, used, 1, false};
    return FOR_SHAPE(follow, trace, &lanes, steps);
}

static bool prove(struct trace *trace, const struct row *image, const struct row *used,
                  size_t blocks)
{
    const struct lanes lanes = {(const vec_u64 *)image, (const vec_u64 *)used, blocks, true};
    trace->period = 0;
    return FOR_SHAPE(follow, trace, &lanes, UINT64_MAX);
}

/* Each column of 32-bit words is a square of bits. */
static void transpose(struct row rows[WORD_CELLS])
{
    for (vec_u32 *part = (vec_u32 *)rows; part < (vec_u32 *)rows + PARTS; part++)
#pragma GCC unroll 5
        for (unsigned width = 1; width < WORD_CELLS; width *= 2) {
            uint32_t low = UINT32_MAX / ((UINT32_C(1) << width) + 1);
            for (unsigned pair = 0; pair < WORD_CELLS / 2; pair++) {
                vec_u32 *a = part + (2 * pair - pair % width) * PARTS, *b = a + width * PARTS;
                vec_u32 difference = (*a >> width ^ *b) & low;
                *a ^= difference << width;
                *b ^= difference;
            }
        }
}

/* Returns the rows of the result: `block` itself, or one of the buffers. */
ALWAYS_INLINE const vec_u64 *run(const struct trace *trace, enum shape shape, const vec_u64 *block,
                                 struct row buffers[2][WORD_CELLS], unsigned steps)
{
    size_t cells = trace->wiring->cells;
    for (unsigned i = 0; i < steps; i++) {
        vec_u64 *to = (vec_u64 *)buffers[i % 2];
        for (size_t part = 0; part < PARTS; part++)
            step(trace, shape, cells, block + part, to + part, NULL, NULL);
        block = to;
    }
    return block;
}

static void advance(const struct trace *trace, const struct row *block, unsigned steps,
                    union block_states *states)
{
    struct row buffers[2][WORD_CELLS];
    const vec_u64 *result = FOR_SHAPE(run, trace, (const vec_u64 *)block, buffers, steps);
    size_t used = (size_t)trace->wiring->cells * PARTS;
    const vec_u64 *last = result + used - PARTS, negating = spread(trace->odd, 0);
    vec_u64 *rows = (vec_u64 *)states->rows;
    for (size_t i = 0; i < used; i++)
        rows[i] = result[i] ^ (last[i % PARTS] & negating);
    for (size_t i = used; i < WORD_CELLS * PARTS; i++)
        rows[i] = (vec_u64){0};
    transpose(states->rows);
}

const struct screen_kernels KERNEL(pbnni_screen) = {sample, prove, transpose, advance};
