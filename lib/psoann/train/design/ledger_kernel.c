#include "psoann/train/design/masks.h"

enum { FADE_SHIFT = 3 };

/* The vectors that hold the ledger's rows. Lanes past the last row have no penalty. */
static size_t vectors(const struct ledger *ledger)
{
    return (ledger->rows + LANES_16 - 1) / LANES_16;
}

static vec_i16 *of_output(const struct ledger *ledger, int16_t *array, size_t output)
{
    return (vec_i16 *)(array + output * ledger->capacity);
}

static void clear(struct ledger *ledger, const struct draft *draft, int32_t margin)
{
    for (size_t output = 0; output < ledger->outputs; output++) {
        vec_i16 *deficits = of_output(ledger, ledger->deficits, output);
        const vec_i16 *penalties = of_output(ledger, ledger->penalties, output);
        vec_i16 sum = splat16(draft->cells[output]);
        for (size_t i = 0, count = vectors(ledger); i < count; i++)
            deficits[i] = splat16(margin) + (~sum ^ signs(penalties[i]));
    }
}

/* One word of a neuron's sums. The inputs' words lie `stride` apart. */
ALWAYS_INLINE void sum_word(const int16_t *weights, size_t inputs, const uint64_t *columns,
                            size_t stride, vec_i16 sums[WORD_VECTORS])
{
    EACH_PART (part)
        sums[part] = splat16(weights[inputs]);
    for (size_t input = 0; input < inputs; input++) {
        vec_i16 weight = splat16(weights[input]);
        EACH_PART (part)
            sums[part] = add_where16(sums[part], columns[input * stride], part, weight);
    }
}

static void take(struct ledger *ledger, const int16_t *weights, bool counted)
{
    vec_i16 *all_sums = (vec_i16 *)ledger->sums, *fired = (vec_i16 *)ledger->fired;
    const uint64_t *columns = ledger->columns;
    size_t inputs = ledger->inputs, stride = ledger->capacity / WORD_ROWS;
    for (size_t word = 0, words = ledger_words(ledger); word < words; word++) {
        vec_i16 sums[WORD_VECTORS];
        sum_word(weights, inputs, columns + word, stride, sums);
        EACH_PART (part) {
            *all_sums++ = sums[part];
            *fired++ = ~signs(sums[part]) & splat16(-counted);
        }
    }
}

static void post(struct ledger *ledger, const int16_t *taps)
{
    const struct ledger own = *ledger;
    const vec_i16 *sums = (vec_i16 *)own.sums, *fired = (vec_i16 *)own.fired;
    for (size_t i = 0, count = vectors(&own); i < count; i++) {
        vec_i16 was = fired[i], changed = was ^ ~signs(sums[i]);
        if (!sign_bits(changed, 0))
            continue;
        for (size_t output = 0; output < own.outputs; output++) {
            vec_i16 side = signs(of_output(&own, own.penalties, output)[i]);
            of_output(&own, own.deficits, output)[i] -=
                negate_where(splat16(taps[output]) & changed, was ^ side);
        }
    }
}

/* What one output gains if its sum falls by 1, stays or rises by 1, on the rows where the neuron in
 * hand is silent and on those where it fires. */
struct slopes {
    int32_t silent[3], firing[3];
};

ALWAYS_INLINE struct slopes measure_slopes(const struct ledger *ledger, size_t output)
{
    const vec_i16 *deficits = of_output(ledger, ledger->deficits, output);
    const vec_i16 *penalties = of_output(ledger, ledger->penalties, output);
    const vec_i16 *fired = (vec_i16 *)ledger->fired;
    vec_i32 up_firing = {0}, up_silent = {0}, down_firing = {0}, down_silent = {0};
    for (size_t i = 0, count = vectors(ledger); i < count; i++) {
        vec_i16 side = signs(penalties[i]);
        vec_i16 up = penalties[i] & signs(side - deficits[i]);
        vec_i16 down = penalties[i] & signs(~side - deficits[i]);
        up_firing -= dot16(up, fired[i]);
        up_silent -= dot16(up, ~fired[i]);
        down_firing += dot16(down, fired[i]);
        down_silent += dot16(down, ~fired[i]);
    }
    return (struct slopes){{total32(down_silent), 0, total32(up_silent)},
                           {total32(down_firing), 0, total32(up_firing)}};
}

struct tap_move {
    int32_t silent, firing;
};

/* One output as the tap move sees it. */
struct tap_site {
    int32_t tap, bias, range, bias_range;
    int32_t room; /* for the magnitudes of the two together */
};

static bool is_allowed(const struct tap_site *site, struct tap_move move)
{
    int32_t tap = abs(site->tap + move.firing - move.silent), bias = abs(site->bias + move.silent);
    return tap <= site->range && bias <= site->bias_range && tap + bias <= site->room;
}

/* Among equal gains, the thrifty take the smallest tap, and the others stay. */
static struct tap_move choose_tap_move(const struct tap_site *site, const struct slopes *slopes,
                                       bool thrifty)
{
    struct tap_move best = {(slopes->silent[2] > 0) - (slopes->silent[0] > 0),
                            (slopes->firing[2] > 0) - (slopes->firing[0] > 0)};
    if (!thrifty && is_allowed(site, best))
        return best;
    best = (struct tap_move){0, 0};
    int64_t best_gain = 0;
    for (int32_t silent = -1; silent <= 1; silent++)
        for (int32_t firing = -1; firing <= 1; firing++) {
            int64_t gain = (int64_t)slopes->silent[silent + 1] + slopes->firing[firing + 1];
            bool smaller =
                abs(site->tap + firing - silent) < abs(site->tap + best.firing - best.silent);
            if ((gain > best_gain || (gain == best_gain && thrifty && smaller)) &&
                is_allowed(site, (struct tap_move){silent, firing})) {
                best = (struct tap_move){silent, firing};
                best_gain = gain;
            }
        }
    return best;
}

ALWAYS_INLINE void shift_output(const struct ledger *ledger, size_t output, struct tap_move move)
{
    vec_i16 *deficits = of_output(ledger, ledger->deficits, output);
    const vec_i16 *penalties = of_output(ledger, ledger->penalties, output);
    const vec_i16 *fired = (vec_i16 *)ledger->fired;
    vec_i16 bias = splat16(move.silent), tap = splat16(move.firing - move.silent);
    for (size_t i = 0, count = vectors(ledger); i < count; i++)
        deficits[i] -= negate_where(bias + (tap & fired[i]), signs(penalties[i]));
}

static void tune_taps(struct ledger *ledger, int16_t *taps, int16_t *biases,
                      const struct temper *temper, bool thrifty)
{
    const struct ledger own = *ledger;
    for (size_t output = 0; output < own.outputs; output++) {
        int32_t tap = taps[output], bias = biases[output];
        int32_t other_mass = own.mass[output] - abs(tap) - abs(bias);
        bool locked = !tap && own.fan_in[output] >= temper->allowance[output];
        struct tap_site site = {tap, bias, locked ? 0 : temper->output_range, temper->bias,
                                MOST_OUTPUT_MASS - other_mass};
        struct slopes slopes = measure_slopes(&own, output);
        struct tap_move move = choose_tap_move(&site, &slopes, thrifty);
        if (!move.silent && !move.firing)
            continue;
        shift_output(&own, output, move);
        taps[output] = (int16_t)(tap + move.firing - move.silent);
        biases[output] = (int16_t)(bias + move.silent);
        own.fan_in[output] += (taps[output] != 0) - (tap != 0);
        own.mass[output] = other_mass + abs(taps[output]) + abs(biases[output]);
    }
}

/* Sums of losses wrap around. They only steer, so a rare overflow costs no more than a bad move. */
static int32_t wrapped_total(vec_u32 lanes)
{
    uint32_t total = 0;
    for (int lane = 0; lane < LANES_32; lane++)
        total += lanes[lane];
    return (int32_t)total;
}

static struct removal weigh(struct ledger *ledger, const int16_t *taps, int32_t caution)
{
    static const int16_t alternating[] = {1, 0, 1, 0, 1, 0, 1, 0, 1, 0, 1, 0, 1, 0, 1, 0, 1,
                                          0, 1, 0, 1, 0, 1, 0, 1, 0, 1, 0, 1, 0, 1, 0, 1};
    const struct ledger own = *ledger;
    const vec_i16 ones[] = {*(const vec_i16 *)alternating, *(const vec_i16 *)(alternating + 1)};
    const vec_i16 zero = {0};
    vec_u32 if_silenced = {0}, if_flipped = {0};
    for (size_t i = 0, count = vectors(&own); i < count; i++) {
        vec_i16 fired = ((vec_i16 *)own.fired)[i];
        vec_u32 losses[2] = {{0}}; /* of flipping the neuron, on the even rows and the odd ones */
        for (size_t output = 0; output < own.outputs; output++) {
            vec_i16 penalty = of_output(&own, own.penalties, output)[i], side = signs(penalty);
            vec_i16 deficit = of_output(&own, own.deficits, output)[i];
            vec_i16 flipped = deficit - negate_where(splat16(taps[output]), fired ^ side);
            vec_i16 change = max16(flipped, zero) - max16(deficit, zero);
            penalty = negate_where(penalty, side);
            losses[0] += (vec_u32)dot16(change, penalty & -ones[0]);
            losses[1] += (vec_u32)dot16(change, penalty & -ones[1]);
        }
        for (size_t odd = 0; odd < 2; odd++) {
            vec_u32 loss = losses[odd], firing = (vec_u32)dot16(fired, ones[odd]);
            if_silenced += loss & firing;
            if_flipped += loss;
            loss -= (vec_u32)max32((vec_i32)loss, (vec_i32){0}) * (uint32_t)(CHANCES - caution) /
                    CHANCES;
            ((vec_u32 *)(own.gains + odd * own.capacity / 2))[i] = (loss ^ ~firing) - ~firing;
        }
    }
    int32_t as_zero = wrapped_total(if_silenced), as_one = wrapped_total(if_flipped - if_silenced);
    return (struct removal){MIN(as_zero, as_one), as_one < as_zero};
}

static size_t punish(struct ledger *ledger, const struct temper *temper, bool fade)
{
    const struct ledger own = *ledger;
    const vec_i16 margin = splat16(temper->margin), rise = splat16(temper->rise);
    const vec_i16 rest = splat16(temper->rest_penalty - ((1 << FADE_SHIFT) - 1));
    vec_i32 wrong_bits = {0};
    for (size_t output = 0; output < own.outputs; output++) {
        vec_i16 *penalties = of_output(&own, own.penalties, output);
        const vec_i16 *deficits = of_output(&own, own.deficits, output);
        for (size_t i = 0, count = vectors(&own); i < count; i++) {
            vec_i16 side = signs(penalties[i]), penalty = negate_where(penalties[i], side);
            vec_i16 cared = signs(-penalty), wrong = cared & ~signs(deficits[i] - margin);
            penalty = min16(penalty + (rise & wrong), splat16(MOST_PENALTY));
            if (fade)
                penalty -= (penalty - rest) >> FADE_SHIFT & cared;
            penalties[i] = negate_where(penalty, side);
            wrong_bits += dot16(wrong, wrong);
        }
    }
    return (size_t)total32(wrong_bits);
}

static uint64_t check(const psoann_table *table, const struct draft *draft, size_t word)
{
    enum { OUTPUTS_AT_ONCE = 64 };
    uint64_t wrong = 0;
    for (size_t first = 0; first < draft->outputs; first += OUTPUTS_AT_ONCE) {
        size_t count = MIN(OUTPUTS_AT_ONCE, draft->outputs - first);
        vec_i16 totals[OUTPUTS_AT_ONCE][WORD_VECTORS], sums[WORD_VECTORS];
        for (size_t k = 0; k < count; k++)
            EACH_PART (part)
                totals[k][part] = splat16(draft->cells[first + k]);
        for (size_t neuron = 0; neuron < draft->neurons; neuron++) {
            const int16_t *taps = draft_taps(draft, neuron) + first;
            sum_word(draft_weights(draft, neuron), draft->inputs, table->input_bits + word,
                     table->words, sums);
            for (size_t k = 0; k < count; k++)
                EACH_PART (part)
                    totals[k][part] += splat16(taps[k]) & ~signs(sums[part]);
        }
        for (size_t k = 0; k < count; k++) {
            uint64_t off = 0;
            EACH_PART (part)
                off |= sign_bits(totals[k][part], part);
            wrong |= (~off ^ table_on(table, first + k)[word]) & table_care(table, first + k)[word];
        }
    }
    return wrong;
}

const struct ledger_kernels KERNEL(psoanni_ledger_kernels) = {clear, take,   post, tune_taps,
                                                              weigh, punish, check};
