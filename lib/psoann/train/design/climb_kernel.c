/*
 * Tunes one hidden neuron against what each row gains if it fires.
 *
 * Changing a weight and the bias together shifts the sums by one amount where that input is 0, and
 * by another where it is 1, and the two amounts are independent. So one histogram of the gains by
 * sum, with a lane for each input, scores every such move of a group of inputs.
 */
#include "psoann/train/design/masks.h"

enum { PARTS = GROUP_LANES / LANES_32, MOST_SCANS = 8, SPLIT_BITS = 8 };

typedef union {
    vec_u32 parts[PARTS];
    uint32_t lanes[GROUP_LANES];
} lane_set;

/* A set of shifts: bit MOST_REACH + s stands for s. */
typedef uint64_t shift_set;

struct climb {
    /* For each shift, the gain on the rows where the lane's input is 1. In lane 0, on all rows. */
    lane_set gains[2 * MOST_REACH + 1];
    const struct ledger *ledger;
    const struct temper *temper;
    struct rng *rng;
    int16_t *weights;
    int32_t reach, fan_in, allowance;
    size_t first, width; /* of the group; input `first` is in lane 1 */
};

/* The shifts open to the rows with an input at 0 (side 0) and at 1, and the best gain of each. */
struct options {
    lane_set low[2], high[2], best[2];
};

static int used_parts(const struct climb *climb)
{
    return PARTS == 1 ? 1 : (int)(climb->width / LANES_32 + 1);
}

/* A row with the sum s starts to fire at the shift -s, or if s >= 0 stops at -s - 1. The bin at
 * shift 0 stays empty. */
static void fill_bins(struct climb *climb, const uint16_t *features)
{
    const struct ledger ledger = *climb->ledger;
    const vec_i16 *sums = (vec_i16 *)ledger.sums, reach = splat16(climb->reach);
    lane_set *centre = climb->gains + MOST_REACH;
    int parts = used_parts(climb);
    for (int32_t shift = -climb->reach; shift <= climb->reach; shift++)
        centre[shift] = (lane_set){0};
    for (size_t first = 0; first < ledger.rows; first += WORD_ROWS, sums += WORD_VECTORS) {
        uint64_t near = 0;
        EACH_PART (part)
            near |= sign_bits((sums[part] ^ signs(sums[part])) - reach, part);
        for (near &= pbnni_low_mask(ledger.rows - first); near; near &= near - 1) {
            size_t row = first + (size_t)__builtin_ctzll(near);
            uint32_t gain = ledger.gains[row % 2 * (ledger.capacity / 2) + row / 2];
            vec_u32 *bin = centre[-ledger.sums[row] - (ledger.sums[row] >= 0)].parts;
            for (int part = 0; part < parts; part++)
                bin[part] = add_where32(bin[part], features[row], part, gain);
        }
    }
}

static void total_bins(struct climb *climb)
{
    lane_set *centre = climb->gains + MOST_REACH;
    for (int part = 0; part < used_parts(climb); part++) {
        vec_u32 up = {0}, down = {0};
        for (int32_t shift = 1, reach = climb->reach; shift <= reach; shift++) {
            centre[shift].parts[part] = up += centre[shift].parts[part];
            centre[-shift].parts[part] = down -= centre[-shift].parts[part];
        }
    }
}

/* Side 0 moves the bias. */
static int32_t lowest_bias_shift(const struct climb *climb)
{
    return MAX(-climb->reach, -climb->temper->bias - climb->weights[climb->ledger->inputs]);
}

static int32_t highest_bias_shift(const struct climb *climb)
{
    return MIN(climb->reach, climb->temper->bias - climb->weights[climb->ledger->inputs]);
}

/* A weight changes by the difference of the two shifts. Splitting its room between the sides at
 * random keeps them independent. */
static void open_options(const struct climb *climb, struct options *options)
{
    uint64_t random = pbnni_rng_next(climb->rng);
    int32_t rise_split = (uint8_t)random, fall_split = (uint8_t)(random >> SPLIT_BITS);
    int32_t low = lowest_bias_shift(climb), high = highest_bias_shift(climb);
    const int32_t half = 1 << (SPLIT_BITS - 1), range = climb->temper->hidden_range;
    lane_set weights = {0};
    for (size_t lane = 1; lane <= climb->width; lane++)
        weights.lanes[lane] = (uint32_t)climb->weights[climb->first + lane - 1];
    for (int part = 0; part < used_parts(climb); part++) {
        vec_i32 weight = (vec_i32)weights.parts[part], zero = {0};
        vec_i32 room = range & ((weight != 0) | -(climb->fan_in < climb->allowance));
        vec_i32 rise = ((room - weight) * rise_split + half) >> SPLIT_BITS;
        vec_i32 fall = ((room + weight) * fall_split + half) >> SPLIT_BITS;
        options->high[1].parts[part] = (vec_u32)rise;
        options->low[1].parts[part] = (vec_u32)-fall;
        options->low[0].parts[part] = (vec_u32)max32(rise - (room - weight), zero + low);
        options->high[0].parts[part] = (vec_u32)-max32(fall - (room + weight), zero - high);
    }
    options->low[1].lanes[0] = (uint32_t)low;
    options->high[1].lanes[0] = (uint32_t)high;
}

static void find_best(const struct climb *climb, struct options *options)
{
    const lane_set *centre = climb->gains + MOST_REACH;
    for (int part = 0; part < used_parts(climb); part++) {
        vec_i32 low_off = -(vec_i32)options->low[0].parts[part], best_off = {0};
        vec_i32 low_on = -(vec_i32)options->low[1].parts[part], best_on = {0};
        vec_i32 high_off = (vec_i32)options->high[0].parts[part], distance = {0};
        vec_i32 high_on = (vec_i32)options->high[1].parts[part];
        for (int32_t shift = 1; shift <= climb->reach; shift++, distance += 1) {
            vec_u32 up = centre[shift].parts[part], down = centre[-shift].parts[part];
            vec_i32 up_off = (vec_i32)(centre[shift].lanes[0] - up) & (high_off > distance);
            vec_i32 down_off = (vec_i32)(centre[-shift].lanes[0] - down) & (low_off > distance);
            best_off = max32(best_off, max32(up_off, down_off));
            best_on = max32(best_on, max32((vec_i32)up & (high_on > distance),
                                           (vec_i32)down & (low_on > distance)));
        }
        options->best[0].parts[part] = (vec_u32)best_off;
        options->best[1].parts[part] = (vec_u32)best_on;
    }
}

/* The shifts from `low` to `high` at which one side of a lane gains exactly `gain`. */
static shift_set shifts_with(const struct climb *climb, size_t lane, int side, int32_t low,
                             int32_t high, uint32_t gain)
{
    const lane_set *centre = climb->gains + MOST_REACH;
    shift_set shifts = 0;
    low = MAX(low, -climb->reach);
    for (int32_t shift = MIN(high, climb->reach); shift >= low; shift--) {
        uint32_t on = centre[shift].lanes[lane];
        shifts = shifts * 2 + ((side ? on : centre[shift].lanes[0] - on) == gain);
    }
    return shifts << (MOST_REACH + low);
}

static int32_t pick_shift(shift_set shifts, struct rng *rng)
{
    uint32_t low = (uint32_t)__builtin_ctzll(shifts), high = 63 - (uint32_t)__builtin_clzll(shifts);
    uint32_t from = low + pbnni_rng_below(rng, high - low + 1);
    return (int32_t)from + __builtin_ctzll(shifts >> from) - MOST_REACH;
}

static void move(struct climb *climb, size_t lane, int32_t off_shift, int32_t on_shift)
{
    const struct ledger *ledger = climb->ledger;
    size_t input = climb->first + MAX(lane, 1) - 1;
    int32_t bias_change = lane ? off_shift : on_shift, change = on_shift - bias_change;
    int16_t *weight = &climb->weights[input], *bias = &climb->weights[ledger->inputs];
    climb->fan_in += (*weight + change != 0) - (*weight != 0);
    *weight = (int16_t)(*weight + change);
    *bias = (int16_t)(*bias + bias_change);
    const uint64_t *column = ledger_column(ledger, input);
    vec_i16 *sums = (vec_i16 *)ledger->sums;
    for (size_t word = 0, words = ledger_words(ledger); word < words; word++, sums += WORD_VECTORS)
        EACH_PART (part)
            sums[part] =
                add_where16(sums[part] + splat16(bias_change), column[word], part, splat16(change));
}

/* Brings a weight as near to 0 as it can go at no loss. False if it cannot move. */
static bool shrink(struct climb *climb, size_t lane)
{
    int32_t weight = climb->weights[climb->first + lane - 1], reach = climb->reach;
    if (!weight)
        return false;
    shift_set off =
        shifts_with(climb, lane, 0, lowest_bias_shift(climb), highest_bias_shift(climb), 0);
    shift_set on = shifts_with(climb, lane, 1, -reach, reach, 0);
    for (int32_t cut = MIN(abs(weight), 2 * reach); cut > 0; cut--) {
        shift_set both = off & (weight > 0 ? on << cut : on >> cut);
        if (both) {
            int32_t shift = pick_shift(both, climb->rng);
            move(climb, lane, shift, weight > 0 ? shift - cut : shift + cut);
            return true;
        }
    }
    return false;
}

static bool shrink_any(struct climb *climb, size_t first_lane)
{
    for (size_t i = 0; i < climb->width; i++)
        if (shrink(climb, (first_lane + i) % climb->width + 1))
            return true;
    return false;
}

static uint32_t best_gain(const struct options *options, size_t lane)
{
    return options->best[0].lanes[lane] + options->best[1].lanes[lane];
}

/* Makes the best move, or one of the many that are as good. Returns whether to scan again. */
static bool scan(struct climb *climb, const uint16_t *features)
{
    struct options options = {0};
    fill_bins(climb, features);
    total_bins(climb);
    open_options(climb, &options);
    find_best(climb, &options);
    size_t lane = 1 + pbnni_rng_below(climb->rng, (uint32_t)MAX(climb->width, 1));
    uint32_t gain = best_gain(&options, lane);
    for (size_t other = climb->width + 1; other-- > 0;)
        if (best_gain(&options, other) > gain) {
            gain = best_gain(&options, other);
            lane = other;
        }
    int32_t thrift = climb->temper->thrift;
    if (!gain && chance(climb->rng, thrift) && shrink_any(climb, lane))
        return thrift == CHANCES;
    if (!gain && (thrift == CHANCES || !chance(climb->rng, climb->temper->wandering)))
        return false;
    int32_t shifts[2];
    for (int side = 0; side < 2; side++)
        shifts[side] = pick_shift(
            shifts_with(climb, lane, side, (int32_t)options.low[side].lanes[lane],
                        (int32_t)options.high[side].lanes[lane], options.best[side].lanes[lane]),
            climb->rng);
    move(climb, lane, shifts[0], shifts[1]);
    return gain > 0;
}

size_t KERNEL(psoanni_climb)(struct ledger *ledger, int16_t *weights, int32_t allowance,
                             const struct temper *temper, struct rng *rng)
{
    struct climb climb;
    climb.ledger = ledger;
    climb.temper = temper;
    climb.rng = rng;
    climb.weights = weights;
    climb.reach = MIN(2 * temper->hidden_range, MOST_REACH);
    climb.allowance = allowance;
    climb.fan_in = 0;
    for (size_t input = 0; input < ledger->inputs; input++)
        climb.fan_in += weights[input] != 0;
    size_t scans = 0, groups = ledger->groups;
    size_t group = groups > 1 ? pbnni_rng_below(rng, (uint32_t)groups) : 0;
    for (size_t i = 0; i < groups; i++, group = group + 1 < groups ? group + 1 : 0) {
        climb.first = group_start(ledger, group);
        climb.width = group_start(ledger, group + 1) - climb.first;
        size_t last = scans + (groups > 2 && temper->thrift < CHANCES ? 1 : MOST_SCANS);
        do
            scans++;
        while (scan(&climb, ledger->features + group * ledger->capacity) && scans < last);
    }
    return scans;
}
