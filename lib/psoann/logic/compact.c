/*
 * The compact neuron.
 *
 * Inputs of negative weight are inverted, which leaves "sum >= threshold" over positive weights.
 * Inputs that decide alone become AND and OR gates. What remains is a decision diagram if that is
 * small, and otherwise distributed arithmetic: the sum of five terms is looked up in a table, whose
 * every bit fits in the same lookup table as the adder bit that it feeds.
 */
#include "psoann/logic/neuron.h"

#include "base/memory.h"

enum {
    GROUP_TERMS = LUT_INPUTS - 1, /* the last input takes the running sum */
    CHAIN_ADDERS = 7,             /* in series; more terms make a tree */
    CHAIN_TERMS = LUT_INPUTS + CHAIN_ADDERS * GROUP_TERMS,
    DIAGRAM_TERMS = 12,          /* the most for which a diagram is tried */
    CARRY_CHAIN_COST = LUT_COST, /* so that a tie goes to the diagram */
};

struct term {
    int64_t weight;
    pbnn_signal literal;
};

/* The terms are in rising order of weight, so that running sums stay narrow for long. */
struct site {
    struct compact *compact;
    pbnn_netlist *netlist;
    struct term *terms;
    pbnn_signal *literals; /* those of the terms, as one array */
    bool failed;
};

static int compare_terms(const void *left, const void *right)
{
    const struct term *a = left, *b = right;
    if (a->weight != b->weight)
        return a->weight < b->weight ? -1 : 1;
    return (a->literal > b->literal) - (a->literal < b->literal);
}

static int64_t total_weight(const struct term *terms, size_t count)
{
    int64_t total = 0;
    for (size_t i = 0; i < count; i++)
        total += terms[i].weight;
    return total;
}

/* `sums[row]` is `offset` plus the weights of the terms whose bits are set in `row`. */
static void list_sums(const struct term *terms, size_t count, int64_t offset, int64_t *sums)
{
    sums[0] = offset;
    for (size_t i = 0; i < count; i++)
        for (size_t row = 0, rows = (size_t)1 << i; row < rows; row++)
            sums[rows + row] = sums[row] + terms[i].weight;
}

static bool shape_table(struct site *site, size_t inputs, size_t outputs)
{
    if (!site->failed && !psoanni_diagram_shape(&site->compact->diagram, inputs, outputs))
        site->failed = true;
    return !site->failed;
}

/* A sum, and the most that it can be. */
struct sum {
    struct word word;
    int64_t most;
};

static struct sum look_up_sum(struct site *site, size_t first, size_t count, int64_t offset)
{
    int64_t sums[1 << LUT_INPUTS];
    size_t rows = (size_t)1 << count;
    list_sums(site->terms + first, count, offset, sums);
    struct sum sum = {.word.width = psoanni_bit_length(sums[rows - 1]), .most = sums[rows - 1]};
    if (!shape_table(site, count, sum.word.width))
        return sum;

    struct diagram *diagram = &site->compact->diagram;
    for (size_t bit = 0; bit < sum.word.width; bit++)
        for (size_t row = 0; row < rows; row++)
            diagram->table[bit * rows + row] = (sums[row] >> bit) & 1;
    psoanni_diagram_build(diagram);
    psoanni_diagram_gates(diagram, site->netlist, site->literals + first, sum.word.bits);
    site->compact->price.cost += LUT_COST * sum.word.width;
    return sum;
}

/* `sum` goes on the direct input of the carry chain, so it is `addend` that costs no extra logic.
 */
static void add_to_sum(struct site *site, struct sum *sum, const struct sum *addend)
{
    size_t width = MAX(sum->word.width, addend->word.width);
    pbnn_netlist_add(site->netlist, width, sum->word.bits, addend->word.bits, PBNN_LOW,
                     sum->word.bits);
    sum->most += addend->most;
    sum->word.width = psoanni_bit_length(sum->most);
    if (sum->word.width == width)
        sum->word.bits[width] = PBNN_LOW;
}

/* The first table of a chain feeds no adder, so it may have one more term; or it takes the odd
 * ones. */
static size_t first_group_terms(size_t count)
{
    return count < 2 ? count : (count - 2) % GROUP_TERMS + 2;
}

/* The sum of `count` terms from `first`, and of `offset`, which joins the last and widest group. */
static struct sum sum_terms(struct site *site, size_t first, size_t count, int64_t offset)
{
    if (count > CHAIN_TERMS) {
        size_t half = count / 2 / GROUP_TERMS * GROUP_TERMS + 1;
        struct sum light = sum_terms(site, first, half, 0);
        struct sum heavy = sum_terms(site, first + half, count - half, offset);
        add_to_sum(site, &heavy, &light);
        site->compact->price.cost += LUT_COST * light.word.width;
        return heavy;
    }
    size_t done = first_group_terms(count);
    struct sum sum = look_up_sum(site, first, done, done == count ? offset : 0);
    for (; done < count; done += GROUP_TERMS) {
        bool last = done + GROUP_TERMS == count;
        struct sum group = look_up_sum(site, first + done, GROUP_TERMS, last ? offset : 0);
        add_to_sum(site, &sum, &group);
    }
    return sum;
}

/* The sum reaches `threshold` when, offset by 2^bit - threshold, it has this bit set. */
static size_t deciding_bit(int64_t total, int64_t threshold)
{
    return psoanni_bit_length(MAX(threshold - 1, total - threshold));
}

/* What sum_terms() adds to the cost, for a single chain. */
static uint64_t chain_cost(const struct term *terms, size_t count, int64_t offset)
{
    uint64_t cost = CARRY_CHAIN_COST;
    for (size_t done = 0, size = first_group_terms(count); done < count; size = GROUP_TERMS) {
        int64_t most = total_weight(terms + done, size);
        done += size;
        cost += LUT_COST * psoanni_bit_length(done == count ? most + offset : most);
    }
    return cost;
}

/* Builds the diagram of the first `count` terms, with the heaviest at its root. */
static uint64_t diagram_cost(struct site *site, size_t count, int64_t threshold)
{
    if (!shape_table(site, count, 1))
        return UINT64_MAX;
    int64_t light[1 << (DIAGRAM_TERMS / 2)], heavy[1 << (DIAGRAM_TERMS / 2)];
    size_t half = count / 2;
    list_sums(site->terms, half, 0, light);
    list_sums(site->terms + half, count - half, 0, heavy);
    struct diagram *diagram = &site->compact->diagram;
    for (size_t row = 0; row < (size_t)1 << count; row++)
        diagram->table[row] = light[row & pbnni_low_mask(half)] + heavy[row >> half] >= threshold;
    return psoanni_diagram_build(diagram);
}

/* Divides the weights by their greatest common divisor, and returns it. */
static int64_t cancel_common_factor(struct term *terms, size_t count)
{
    int64_t factor = terms[0].weight;
    for (size_t i = 1; i < count && factor > 1; i++) {
        for (int64_t rest = terms[i].weight % factor; rest != 0;) {
            int64_t next = factor % rest;
            factor = rest;
            rest = next;
        }
    }
    for (size_t i = 0; i < count; i++)
        terms[i].weight /= factor;
    return factor;
}

/* Whether the first `count` terms, none of which decides alone, reach `threshold`. */
static pbnn_signal weigh(struct site *site, size_t count, int64_t threshold)
{
    int64_t factor = cancel_common_factor(site->terms, count);
    threshold = (threshold + factor - 1) / factor;
    site->compact->price.lightest = site->terms[0].weight * factor;
    size_t bit = deciding_bit(total_weight(site->terms, count), threshold);
    int64_t offset = ((int64_t)1 << bit) - threshold;

    uint64_t cost = count <= DIAGRAM_TERMS ? diagram_cost(site, count, threshold) : UINT64_MAX;
    if (cost == UINT64_MAX || cost > chain_cost(site->terms, count, offset))
        return sum_terms(site, 0, count, offset).word.bits[bit];
    int first_read = __builtin_ctz(psoanni_diagram_support(&site->compact->diagram, 0));
    site->compact->price.lightest = site->terms[first_read].weight * factor;
    pbnn_signal fires;
    psoanni_diagram_gates(&site->compact->diagram, site->netlist, site->literals, &fires);
    site->compact->price.cost += cost;
    return fires;
}

/*
 * Whether the first `count` terms, which add up to `total`, reach `threshold`. Weights must grow
 * like Fibonacci numbers to alternate between sufficient and necessary, so the recursion is
 * shallow.
 */
static pbnn_signal decide(struct site *site, size_t count, int64_t total, int64_t threshold)
{
    if (threshold <= 0 || threshold > total)
        return threshold <= 0 ? PBNN_HIGH : PBNN_LOW;

    bool sufficient = site->terms[count - 1].weight >= threshold;
    int64_t decisive = sufficient ? threshold : total - threshold + 1;
    size_t rest = count;
    while (rest > 0 && site->terms[rest - 1].weight >= decisive)
        rest--;
    if (rest == count)
        return weigh(site, count, threshold);

    pbnn_netlist *netlist = site->netlist;
    size_t run = count - rest;
    int64_t taken = total_weight(site->terms + rest, run);
    site->compact->price.cost += (LUT_COST * run + GROUP_TERMS - 1) / GROUP_TERMS;
    site->compact->price.lightest = site->terms[rest].weight;
    pbnn_signal others = decide(site, rest, total - taken, threshold - (sufficient ? 0 : taken));
    if (sufficient)
        return pbnn_netlist_or(netlist, pbnn_netlist_any(netlist, run, site->literals + rest),
                               others);
    return pbnn_netlist_and(netlist, pbnn_netlist_all(netlist, run, site->literals + rest), others);
}

/* Fills in the terms and literals, and returns the threshold. */
static int64_t list_terms(struct site *site, const struct neuron *neuron, const pbnn_signal *inputs)
{
    int64_t threshold = -(int64_t)neuron->bias;
    for (size_t i = 0; i < neuron->fan_in; i++) {
        struct term term = {neuron->weights[i], inputs[i]};
        if (term.weight < 0) {
            term = (struct term){-term.weight, pbnn_netlist_not(site->netlist, term.literal)};
            threshold += term.weight;
        }
        site->terms[i] = term;
    }
    qsort(site->terms, neuron->fan_in, sizeof *site->terms, compare_terms);
    for (size_t i = 0; i < neuron->fan_in; i++)
        site->literals[i] = site->terms[i].literal;
    return threshold;
}

bool psoanni_compact_neuron(struct compact *compact, const struct neuron *neuron,
                            pbnn_netlist *netlist, const pbnn_signal *inputs, pbnn_signal *fires)
{
    size_t count = neuron->fan_in;
    compact->price = (struct price){.lightest = UINT64_MAX};
    struct site site = {.compact = compact, .netlist = netlist};
    site.terms = pbnni_array(count, sizeof *site.terms);
    site.literals = pbnni_array(count, sizeof *site.literals);
    site.failed = !site.terms || !site.literals;
    if (!site.failed) {
        int64_t threshold = list_terms(&site, neuron, inputs);
        *fires = decide(&site, count, total_weight(site.terms, count), threshold);
    }
    free(site.terms);
    free(site.literals);
    return !site.failed;
}
