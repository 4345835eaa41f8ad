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

/* The CNs with a GBPO are majorities; these bits say which inputs they negate. */
enum { NEGATE_RIGHT = 1, NEGATE_SELF = 2, NEGATE_LEFT = 4, ANY_RULE = 8 };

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

ALWAYS_INLINE vec_u64 majority(unsigned shape, vec_u64 left, vec_u64 self, vec_u64 right)
{
    left = shape & NEGATE_LEFT ? ~left : left;
    self = shape & NEGATE_SELF ? ~self : self;
    right = shape & NEGATE_RIGHT ? ~right : right;
    return (left & self) | (right & (left | self));
}

/* Steps one vector of lanes, and finds those that equal the snapshot or its negation. */
ALWAYS_INLINE void step(const struct trace *trace, unsigned shape, const vec_u64 *from, vec_u64 *to,
                        const vec_u64 *snapshot, vec_u64 *same, vec_u64 *negated)
{
    const uint8_t *source = trace->wiring->source, *cell_rules = trace->cell_rules;
    size_t cells = trace->wiring->cells;
    unsigned rule = trace->wiring->rule;
    /* Starts at the last cell, so that the ring closes with no test in the loop. */
    size_t cell = cells - 1;
    vec_u64 left = from[source[cell - 1] * PARTS], self = from[source[cell] * PARTS];
    vec_u64 some_differ = {0}, all_differ = ~some_differ;
    for (size_t next = 0; next < cells; cell = next++) {
        vec_u64 right = from[source[next] * PARTS];
        vec_u64 hidden = shape != ANY_RULE ? majority(shape, left, self, right)
                         : cell_rules      ? look_up(cell_rules[cell], left, self, right)
                                           : look_up(rule, left, self, right);
        vec_u64 before = snapshot[cell * PARTS];
        to[cell * PARTS] = hidden;
        some_differ |= hidden ^ before;
        all_differ &= hidden ^ before;
        left = self;
        self = right;
    }
    *same = ~some_differ;
    *negated = shape != ANY_RULE || trace->odd ? all_differ : (vec_u64){0};
}

/* Steps all lanes. True if an open one came back. */
ALWAYS_INLINE bool step_all(const struct trace *trace, unsigned shape, size_t blocks,
                            const vec_u64 *from, vec_u64 *to, const vec_u64 *snapshot,
                            struct returns *returns)
{
    vec_u64 returned = {0};
    for (size_t i = 0; i < blocks * PARTS; i++) {
        size_t at = i / PARTS * trace->wiring->cells * PARTS + i % PARTS;
        vec_u64 same, negated;
        step(trace, shape, from + at, to + at, snapshot + at, &same, &negated);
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
ALWAYS_INLINE bool follow(struct trace *trace, unsigned shape, const struct lanes *lanes,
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

ALWAYS_INLINE bool follow_rule(struct trace *trace, const struct lanes *lanes, uint64_t steps)
{
    enum { CN1 = 43, CN2 = 77, CN3 = 142, CN4 = 113, CN5 = 178, CN6 = 212 };
    switch (trace->cell_rules ? 0 : trace->wiring->rule) {
    case CN1:
        return follow(trace, NEGATE_LEFT | NEGATE_SELF, lanes, steps);
    case CN2:
        return follow(trace, NEGATE_LEFT | NEGATE_RIGHT, lanes, steps);
    case CN3:
        return follow(trace, NEGATE_LEFT, lanes, steps);
    case CN4:
        return follow(trace, NEGATE_SELF | NEGATE_RIGHT, lanes, steps);
    case CN5:
        return follow(trace, NEGATE_SELF, lanes, steps);
    case CN6:
        return follow(trace, NEGATE_RIGHT, lanes, steps);
    default:
        return follow(trace, ANY_RULE, lanes, steps);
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
    return follow_rule(trace, &(struct lanes){start, used, 1, false}, steps);
}

static bool prove(struct trace *trace, const struct row *image, const struct row *used,
                  size_t blocks)
{
    const struct lanes lanes = {(const vec_u64 *)image, (const vec_u64 *)used, blocks, true};
    trace->period = 0;
    return follow_rule(trace, &lanes, UINT64_MAX);
}

const struct screen_kernels KERNEL(pbnni_screen) = {sample, prove};
