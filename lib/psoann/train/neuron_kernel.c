#include "psoann/train/neuron.h"

#include "psoann/train/lanes.h"

enum {
    PAIR_SIXTEENTHS = 14, /* the share of moves that change two weights */
    EASY_WEIGHT = 12,     /* up to this mean size, weights drift freely on a plateau */
};

#define AT(array, lane) (*(vec_i16 *)((array) + (lane)))

/* Two weights and the bias change together. */
struct move {
    size_t first, second;
    int32_t first_by, second_by, bias_by;
};

struct price {
    vec_i16 toll, cap;
};

ALWAYS_INLINE struct price price_of(const struct style *style)
{
    return (struct price){splat16(style->toll + 1), splat16(style->cap - 1)};
}

ALWAYS_INLINE vec_i16 size16(vec_i16 x)
{
    return max16(x, -x);
}

/* What a row pays for each unit of its demand. */
ALWAYS_INLINE vec_i16 loss(vec_i16 sum, vec_i16 should_fire, struct price price)
{
    vec_i16 beyond = sum ^ should_fire; /* negative on the right side */
    return (min16(beyond, price.cap) + price.toll) & ~(beyond >> 15);
}

static void load(const struct neuron *neuron)
{
    const struct neuron n = *neuron;
    for (size_t lane = 0; lane < n.lanes; lane += LANES_16)
        AT(n.sums, lane) = splat16(*n.bias);
    for (size_t i = 0; i < n.fan_in; i++) {
        vec_i16 weight = splat16(n.weights[i]);
        for (size_t lane = 0; lane < n.lanes; lane += LANES_16)
            AT(n.sums, lane) += AT(n.inputs + i * n.stride, lane) & weight;
    }
    for (size_t lane = 0; n.readers && lane < n.lanes; lane += LANES_16) {
        AT(n.output, lane) = ~(AT(n.sums, lane) >> 15);
        AT(n.demands, lane) = (vec_i16){0};
    }
}

/* Takes the neuron out of its readers' sums, and sets its demands to what they save if it fires. */
ALWAYS_INLINE void detach(const struct neuron *n)
{
    struct price price = price_of(n->reader_style);
    for (size_t k = 0; k < n->readers; k++) {
        vec_i16 weight = splat16(n->reader_weights[k * n->reader_fan_in]);
        for (size_t lane = 0; lane < n->lanes; lane += LANES_16) {
            vec_i16 off = AT(n->reader_sums + k * n->stride, lane) -= AT(n->output, lane) & weight;
            vec_i16 demand = AT(n->reader_demands + k * n->stride, lane), fire = -demand >> 15;
            vec_i16 saving =
                (loss(off, fire, price) - loss(off + weight, fire, price)) * size16(demand);
            if (k > 0)
                saving += AT(n->demands, lane);
            AT(n->demands, lane) =
                min16(max16(saving, splat16(-MOST_SAVING)), splat16(MOST_SAVING));
        }
    }
    int dropped = n->reader_style->demand_bits;
    for (size_t lane = 0; lane < n->lanes; lane += LANES_16) {
        vec_i16 saving = AT(n->demands, lane), sign = saving >> 15;
        AT(n->demands, lane) =
            (min16(size16(saving) >> dropped, splat16(MOST_DEMAND)) ^ sign) - sign;
    }
}

ALWAYS_INLINE void attach(const struct neuron *n)
{
    for (size_t lane = 0; lane < n->lanes; lane += LANES_16)
        AT(n->output, lane) = ~(AT(n->sums, lane) >> 15);
    for (size_t k = 0; k < n->readers; k++) {
        vec_i16 weight = splat16(n->reader_weights[k * n->reader_fan_in]);
        for (size_t lane = 0; lane < n->lanes; lane += LANES_16)
            AT(n->reader_sums + k * n->stride, lane) += AT(n->output, lane) & weight;
    }
}

ALWAYS_INLINE vec_i16 moved_sums(const struct neuron *n, const struct move *move, size_t lane)
{
    return AT(n->sums, lane) +
           ((AT(n->inputs + move->first * n->stride, lane) & splat16(move->first_by)) +
            (AT(n->inputs + move->second * n->stride, lane) & splat16(move->second_by)) +
            splat16(move->bias_by));
}

ALWAYS_INLINE int32_t cost(const struct neuron *n, const struct move *move, struct price price)
{
    vec_i32 total = {0};
    for (size_t lane = 0; lane < n->lanes; lane += LANES_16) {
        vec_i16 demand = AT(n->demands, lane), opposite = -demand;
        total +=
            dot16(loss(moved_sums(n, move, lane), opposite >> 15, price), max16(demand, opposite));
    }
    return total32(total);
}

ALWAYS_INLINE void apply(const struct neuron *n, const struct move *move)
{
    for (size_t lane = 0; lane < n->lanes; lane += LANES_16)
        AT(n->sums, lane) = moved_sums(n, move, lane);
    n->weights[move->first] += move->first_by;
    n->weights[move->second] += move->second_by;
    *n->bias += move->bias_by;
}

/* Takes the next `count` bits off a random word. */
ALWAYS_INLINE int32_t take(uint64_t *bits, int count)
{
    int32_t taken = (int32_t)(*bits & ((UINT64_C(1) << count) - 1));
    *bits >>= count;
    return taken;
}

/*
 * Short moves are the likeliest. The bias follows so that the threshold stays put on the rows
 * where the inputs concerned are 0, or 1, or mixed. The second input of a lone change is the first.
 */
ALWAYS_INLINE struct move propose(const struct neuron *n, int32_t reach, uint64_t bits)
{
    size_t first = (size_t)take(&bits, 16) * (n->fan_in + 1) >> 16;
    size_t second = (size_t)take(&bits, 16) * n->fan_in >> 16;
    int32_t length = take(&bits, 8);
    length = 1 + (length * take(&bits, 8) * reach >> 16);
    int32_t by = (2 * take(&bits, 1) - 1) * length;
    int32_t side = take(&bits, 1), shifted = take(&bits, 1),
            second_by = (2 * take(&bits, 1) - 1) * by;
    if (first == n->fan_in)
        return (struct move){.bias_by = by};
    if (n->style->avoids_zero && n->weights[first] + by == 0)
        return (struct move){first, first, 2 * by, 0, shifted ? -by : -2 * side * by};
    if (take(&bits, 4) >= PAIR_SIXTEENTHS || first == second)
        return (struct move){first, first, by, 0, -side * by};
    return (struct move){first, second, by, second_by,
                         shifted * (2 * side - 1) * by - (by + second_by) / 2};
}

/* How much a move adds to the neuron's norm; more than MOST_NORM if it is not allowed. */
ALWAYS_INLINE int32_t growth(const struct neuron *n, const struct move *move)
{
    int32_t first = abs(n->weights[move->first] + move->first_by);
    int32_t second = abs(n->weights[move->second] + move->second_by);
    int32_t bias = abs(*n->bias + move->bias_by);
    if ((MAX(first, second) > n->range) | (bias > n->bias_range) |
        (n->style->avoids_zero & (move->second_by != 0) & (second == 0)))
        return MOST_NORM + 1;
    return first + second + bias - abs(n->weights[move->first]) - abs(n->weights[move->second]) -
           abs(*n->bias);
}

/* Equal costs are accepted, unless they only inflate large weights. */
ALWAYS_INLINE uint32_t improve(const struct neuron *n, struct rng *rng)
{
    int32_t norm = abs(*n->bias);
    for (size_t i = 0; i < n->fan_in; i++)
        norm += abs(n->weights[i]);
    int32_t reach = MIN(n->style->reach, n->range);
    int32_t easy_norm = EASY_WEIGHT * (int32_t)(n->fan_in + 1);
    struct price price = price_of(n->style);
    int32_t current = cost(n, &(struct move){0}, price);
    uint32_t evaluated = 0;
    struct rng random = *rng;
    for (size_t left = n->style->moves * (n->fan_in + 1) / 8 + 1; left > 0; left--) {
        struct move move = propose(n, reach, pbnni_rng_next(&random));
        int32_t moved_norm = norm + growth(n, &move);
        if (moved_norm > MOST_NORM)
            continue;
        evaluated++;
        int32_t moved = cost(n, &move, price);
        if (moved + (moved_norm > MAX(norm, easy_norm)) > current)
            continue;
        apply(n, &move);
        current = moved;
        norm = moved_norm;
    }
    *rng = random;
    return evaluated;
}

static uint32_t visit(const struct neuron *neuron, struct rng *rng)
{
    /* A copy, since a store to a vector might otherwise change any field. */
    struct neuron n = *neuron;
    struct style style = *n.style;
    n.style = &style;
    if (n.readers)
        detach(&n);
    uint32_t evaluated = improve(&n, rng);
    if (n.readers)
        attach(&n);
    return evaluated;
}

static uint32_t tally(const struct sample *sample, int32_t rise, struct rng *rng)
{
    size_t outputs = sample->table->outputs, lanes = sample_lanes(sample);
    vec_i32 count = {0};
    for (size_t k = 0; k < outputs; k++) {
        const int16_t *sums = sample->sums + (sample->neurons - outputs + k) * sample->stride;
        int16_t *penalties = sample_penalties(sample, k);
        /* Rounding at random lets small penalties decay too. */
        int32_t dither = (int32_t)pbnni_rng_below(rng, 1 << PENALTY_DECAY_BITS);
        for (size_t lane = 0; lane < lanes; lane += LANES_16) {
            vec_i16 demand = AT(penalties, lane), cared = demand != 0, off = demand >> 15;
            vec_i16 wrong = ((AT(sums, lane) ^ off) >> 15) & cared;
            vec_i16 penalty = size16(demand) + (wrong & splat16(rise));
            penalty -= (penalty + splat16(dither - BASE_PENALTY)) >> PENALTY_DECAY_BITS;
            AT(penalties, lane) = ((penalty ^ off) - off) & cared;
            count += dot16(wrong, wrong);
        }
    }
    return (uint32_t)total32(count);
}

const struct neuron_kernels KERNEL(psoanni_neuron_kernels) = {load, visit, tally};
