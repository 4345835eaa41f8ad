/*
 * Test vectors for one neuron. Random inputs seldom come near its threshold, where a wrong gate
 * shows, so these walk along it: each vector flips one input of the last, towards the other side.
 */
#include "psoann/logic/neuron.h"

#include "base/fail.h"
#include "base/memory.h"

enum { PROBE_WORDS = PROBE_VECTORS / 64 };

/* Where the walk of each word starts. */
enum start { ALL_ZEROS, ALL_ONES, LEAST_SUM, GREATEST_SUM /* and then at random */ };

/* An input is raised when it has the value that gives the larger sum. */
struct walk {
    const struct neuron *neuron;
    int64_t sum;
    size_t raised;
    uint32_t *order;   /* the inputs, the raised ones first */
    uint32_t *place;   /* its inverse */
    uint64_t *columns; /* PROBE_WORDS for each input */
    uint64_t expected[PROBE_WORDS];
    size_t word; /* the one being filled */
    struct rng rng;
};

static bool is_raised(const struct walk *walk, size_t input)
{
    return walk->place[input] < walk->raised;
}

static bool is_one(const struct walk *walk, size_t input)
{
    return is_raised(walk, input) != (walk->neuron->weights[input] < 0);
}

/* Flips `input` in the vectors of the current word from `lane` on. */
static void flip(struct walk *walk, uint32_t input, unsigned lane)
{
    int64_t weight = walk->neuron->weights[input];
    walk->sum += is_one(walk, input) ? -weight : weight;
    walk->columns[(size_t)input * PROBE_WORDS + walk->word] ^= UINT64_MAX << lane;

    size_t border = is_raised(walk, input) ? --walk->raised : walk->raised++;
    uint32_t other = walk->order[border];
    walk->order[walk->place[input]] = other;
    walk->place[other] = walk->place[input];
    walk->order[border] = input;
    walk->place[input] = (uint32_t)border;
}

static void begin_word(struct walk *walk, size_t word)
{
    walk->word = word;
    for (size_t i = 0; i < walk->neuron->fan_in; i++)
        walk->columns[i * PROBE_WORDS + word] = is_one(walk, i) ? UINT64_MAX : 0;
}

static void record(struct walk *walk, unsigned lane)
{
    walk->expected[walk->word] |= (uint64_t)(walk->sum >= 0) << lane;
}

/* A Gray code, which repeats if there are fewer inputs than PROBE_ALL_INPUTS. */
static void visit_every_input(struct walk *walk)
{
    for (unsigned vector = 0; vector < PROBE_VECTORS; vector++) {
        if (vector % 64 == 0)
            begin_word(walk, vector / 64);
        uint32_t input = (uint32_t)__builtin_ctz(vector | PROBE_VECTORS);
        if (input < walk->neuron->fan_in)
            flip(walk, input, vector % 64);
        record(walk, vector % 64);
    }
}

static bool must_flip_to_start(struct walk *walk, size_t input)
{
    switch (walk->word) {
    case ALL_ZEROS:
        return is_one(walk, input);
    case ALL_ONES:
        return !is_one(walk, input);
    case LEAST_SUM:
        return is_raised(walk, input);
    case GREATEST_SUM:
        return !is_raised(walk, input);
    default:
        return pbnni_rng_next(&walk->rng) & 1;
    }
}

/* False if no input is left to flip that way, which means that the neuron is constant. */
static bool step_towards_threshold(struct walk *walk, unsigned lane)
{
    size_t first = walk->sum >= 0 ? 0 : walk->raised;
    size_t end = walk->sum >= 0 ? walk->raised : walk->neuron->fan_in;
    if (first == end)
        return false;
    flip(walk, walk->order[first + pbnni_rng_below(&walk->rng, (uint32_t)(end - first))], lane);
    return true;
}

static void follow_threshold(struct walk *walk, size_t word)
{
    begin_word(walk, word);
    for (uint32_t i = 0; i < walk->neuron->fan_in; i++)
        if (must_flip_to_start(walk, i))
            flip(walk, i, 0);
    record(walk, 0);

    bool fired = walk->sum >= 0, moving = true;
    while (moving && (walk->sum >= 0) == fired)
        moving = step_towards_threshold(walk, 1);
    record(walk, 1);
    for (unsigned lane = 2; lane < 64; lane++) {
        step_towards_threshold(walk, lane);
        record(walk, lane);
    }
}

static void make_vectors(struct walk *walk)
{
    const struct neuron *neuron = walk->neuron;
    walk->sum = neuron->bias;
    for (uint32_t i = 0; i < neuron->fan_in; i++) {
        walk->order[i] = walk->place[i] = i;
        walk->sum += MIN(neuron->weights[i], 0);
    }
    if (neuron->fan_in <= PROBE_ALL_INPUTS)
        visit_every_input(walk);
    else
        for (size_t word = 0; word < PROBE_WORDS; word++)
            follow_threshold(walk, word);
}

static pbnn_status compare(const pbnn_netlist *module, const struct walk *walk, pbnn_error *err)
{
    pbnn_simulator *simulator;
    TRY(pbnn_simulator_new(module, &simulator, err));
    uint64_t fires[PROBE_WORDS];
    pbnn_simulator_eval(simulator, PROBE_WORDS, walk->columns, NULL, fires);
    pbnn_simulator_free(simulator);
    for (size_t word = 0; word < PROBE_WORDS; word++)
        if (fires[word] != walk->expected[word])
            return pbnni_fail(err, PBNN_EINTERNAL, "the gates of %s differ from its weights",
                              pbnn_netlist_name(module));
    return PBNN_OK;
}

pbnn_status psoanni_probe_neuron(const pbnn_netlist *module, const struct neuron *neuron,
                                 const struct rng *rng, pbnn_error *err)
{
    struct walk walk = {.neuron = neuron, .rng = *rng};
    walk.order = pbnni_array(neuron->fan_in, sizeof *walk.order);
    walk.place = pbnni_array(neuron->fan_in, sizeof *walk.place);
    walk.columns = pbnni_array(neuron->fan_in, PROBE_WORDS * sizeof *walk.columns);
    pbnn_status status;
    if (walk.order && walk.place && walk.columns) {
        make_vectors(&walk);
        status = compare(module, &walk, err);
    } else {
        status = pbnni_no_memory(err);
    }
    free(walk.order);
    free(walk.place);
    free(walk.columns);
    return status;
}
