/* The strategy for a table with no topology: construct an exact network, then shrink it. */
#include "base/fail.h"
#include "psoann/train/design/construct.h"
#include "psoann/train/design/decompose.h"
#include "psoann/train/design/queue.h"
#include "psoann/train/strategy.h"

#include <psoann/design.h>

/* The default budget, in evaluations. */
enum {
    LEAST_BUDGET = 1 << 16,
    BUDGET_PER_BIT = 1 << 13,
    MOST_BUDGET = 1 << 25,
    TRADE_OFF_FACTOR = 4,
};

static const int32_t trade_off_ranges[] = {1, 2, 3, 7, 15, 31};

struct design {
    const psoann_table *table;
    struct subject subject;
    struct archive archive;
    struct queue queue;
    /* Under a fan-in, or if the construction is outside the limits: a network with more layers. */
    psoann_network *layered;
};

static uint64_t budget(const struct training *training)
{
    uint64_t evaluations = LEAST_BUDGET + BUDGET_PER_BIT * training->pairs;
    if (pbnn_options_int(training->options, "trade_off"))
        evaluations *= TRADE_OFF_FACTOR;
    return MIN(evaluations, MOST_BUDGET);
}

static pbnn_status read_limits(const struct training *training, struct limits *limits,
                               pbnn_error *err)
{
    const struct problem *problem = &training->problem;
    int32_t fan_in = (int32_t)pbnn_options_int(training->options, "fan_in");
    if (problem->bias_range == 0)
        return pbnni_fail(err, PBNN_ERANGE,
                          "bias_range is 0, but a topology can be found only for 1 or more; "
                          "raise it, or give hidden");
    *limits = (struct limits){problem->range ? problem->range : UNLIMITED,
                              MIN(problem->bias_range, UNLIMITED), fan_in ? fan_in : UNLIMITED};
    return PBNN_OK;
}

/* Frees gates that were made with this status. They replace `*network`, which may be NULL, if they
 * give a smaller one. */
static pbnn_status offer(const struct design *design, struct gates *gates, pbnn_status status,
                         psoann_network **network, pbnn_error *err)
{
    size_t hidden = *network ? psoann_network_hidden_count(*network) : SIZE_MAX;
    psoann_network *made = NULL;
    if (status == PBNN_OK && hidden)
        status =
            psoanni_gates_network(gates, design->table, design->subject.columns, hidden - 1, &made);
    /* Two terms of a gate may turn out to read one node, and then their weights add up. */
    if (made && psoann_network_range(made) <= gates->limits.range) {
        psoann_network_free(*network);
        *network = made;
    } else {
        psoann_network_free(made);
    }
    psoanni_gates_free(gates);
    return status == PBNN_ENOMEM ? pbnni_no_memory(err) : PBNN_OK;
}

static pbnn_status try_splitting(const struct design *design, const struct draft *draft,
                                 psoann_network **network, pbnn_error *err)
{
    struct gates gates = {.limits = design->archive.limits};
    return offer(design, &gates, psoanni_gates_build(&gates, draft), network, err);
}

static pbnn_status try_decomposing(struct design *design, pbnn_error *err)
{
    const psoann_table *table = design->subject.table;
    for (uint32_t bundle = 2; bundle <= MIN(MOST_BUNDLE, table->inputs); bundle++)
        for (size_t jointly = 0; jointly < MIN(table->outputs, 2); jointly++) {
            struct gates gates = {.limits = design->archive.limits};
            pbnn_status status = psoanni_decompose(&design->queue.workshop,
                                                   (struct recipe){bundle, jointly}, &gates);
            TRY(offer(design, &gates, status, &design->layered, err));
        }
    return PBNN_OK;
}

/* Cubes split into the shallowest trees, and stairs into the fewest gates, so both are tried. */
static pbnn_status construct_layered(struct design *design, struct draft *cubes, pbnn_error *err)
{
    TRY(try_splitting(design, &design->archive.entries[0].draft, &design->layered, err));
    pbnn_status status = psoanni_construct(&design->queue.workshop, 0, cubes, NULL);
    if (status == PBNN_ENOMEM)
        return pbnni_no_memory(err);
    if (status == PBNN_OK)
        TRY(try_splitting(design, cubes, &design->layered, err));
    if (!design->layered)
        return pbnni_fail(err, PBNN_ELIMIT,
                          "within this fan_in and bias_range, the table needs too large a network; "
                          "raise them or leave them out");
    return PBNN_OK;
}

static pbnn_status add_construction(struct design *design, int32_t range, struct draft *draft,
                                    pbnn_error *err)
{
    TRY(psoanni_construct(&design->queue.workshop, range, draft, err));
    return psoanni_archive_add(&design->archive, draft) ? PBNN_OK : pbnni_no_memory(err);
}

static pbnn_status construct(struct design *design, bool trade_off, pbnn_error *err)
{
    const psoann_table *table = design->subject.table;
    struct limits limits = design->archive.limits;
    struct draft draft = {.inputs = table->inputs, .outputs = table->outputs};
    pbnn_status status = add_construction(design, limits.range, &draft, err);
    if (status == PBNN_OK && trade_off && design->archive.entries[0].size.range > 1) {
        status = add_construction(design, 1, &draft, err);
        status = status == PBNN_ELIMIT ? PBNN_OK : status;
    }
    draft.neurons = 0;
    bool fits = psoanni_archive_best(&design->archive, limits) != NULL;
    if (status == PBNN_OK && (!fits || limits.fan_in < UNLIMITED))
        status = try_decomposing(design, err);
    if (status == PBNN_OK && !fits)
        status = construct_layered(design, &draft, err);
    free(draft.cells);
    return status;
}

/* Under a limit on fan-in or biases a free search runs too, and its best is split at the end. */
static void lay_tracks(struct planner *planner, struct limits limits, bool trade_off)
{
    planner->tracks[planner->track_count++].limits = limits;
    if (limits.fan_in < UNLIMITED || limits.bias < UNLIMITED)
        planner->tracks[planner->track_count++].limits =
            (struct limits){limits.range, UNLIMITED, UNLIMITED};
    for (size_t i = 0; trade_off && i < COUNT_OF(trade_off_ranges); i++)
        if (trade_off_ranges[i] < limits.range)
            planner->tracks[planner->track_count++].limits =
                (struct limits){trade_off_ranges[i], limits.bias, limits.fan_in};
}

static pbnn_status create(struct training *training, const pbnn_job *job, void **state,
                          pbnn_error *err)
{
    (void)job;
    struct design *design = *state = pbnni_array(1, sizeof *design);
    if (!design)
        return pbnni_no_memory(err);
    design->table = training->problem.table;
    TRY(read_limits(training, &design->archive.limits, err));
    TRY(psoanni_subject_init(&design->subject, design->table, err));

    bool trade_off = pbnn_options_int(training->options, "trade_off");
    struct queue *queue = &design->queue;
    queue->archive = &design->archive;
    queue->planner.subject = &design->subject;
    queue->planner.usual_work = budget(training) * WORK_PER_EVALUATION;
    lay_tracks(&queue->planner, design->archive.limits, trade_off);
    queue->workshop = (struct workshop){
        .subject = &design->subject,
        .kernels = PICK_KERNEL(psoanni_ledger_kernels, training->problem.simd),
        .climb = PICK_KERNEL(psoanni_climb, training->problem.simd),
        .seed = training->seed,
        .telling_rows = pbnni_array(design->subject.words, sizeof(uint64_t)),
    };
    if (!queue->workshop.telling_rows)
        return pbnni_no_memory(err);
    training->wrong_bits = 0;
    return construct(design, trade_off, err);
}

static pbnn_status step(void *state, pbnn_job *job, pbnn_error *err)
{
    return psoanni_queue_step(&((struct design *)state)->queue, job, err);
}

static pbnn_status network_of(const struct design *design, const struct entry *entry,
                              psoann_network **network, pbnn_error *err)
{
    return psoanni_draft_network(&entry->draft, design->table, design->subject.columns, network,
                                 err);
}

static pbnn_status best(const void *state, psoann_network **network, pbnn_error *err)
{
    const struct design *design = state;
    const struct archive *archive = &design->archive;
    const struct entry *entry = psoanni_archive_best(archive, archive->limits);
    psoann_network *found;
    if (entry &&
        (!design->layered || entry->size.hidden <= psoann_network_hidden_count(design->layered)))
        TRY(network_of(design, entry, &found, err));
    else
        TRY(psoann_network_copy(design->layered, &found, err));
    pbnn_status status = PBNN_OK;
    for (size_t i = 0; status == PBNN_OK && i < archive->count && &archive->entries[i] != entry;
         i++)
        status = try_splitting(design, &archive->entries[i].draft, &found, err);
    if (status == PBNN_OK)
        *network = found;
    else
        psoann_network_free(found);
    return status;
}

static void free_design(void *state)
{
    struct design *design = state;
    psoanni_queue_free(&design->queue);
    psoanni_archive_free(&design->archive);
    psoanni_subject_free(&design->subject);
    psoann_network_free(design->layered);
    free(design);
}

const struct strategy psoanni_design_strategy = {budget, create, step, best, free_design};

static const struct design *design_of(const psoann_trainer *trainer)
{
    return psoanni_trainer_state(trainer, &psoanni_design_strategy);
}

int32_t psoann_trainer_finds_topology(const psoann_trainer *trainer)
{
    return design_of(trainer) != NULL;
}

size_t psoann_trainer_hidden_bound(const psoann_trainer *trainer)
{
    const struct design *design = design_of(trainer);
    return design ? design->subject.hidden_bound : 0;
}

/* The point of the trade-off with this index, or NULL. */
static const struct entry *point(const struct design *design, size_t index)
{
    for (size_t i = 0; design && i < design->archive.count; i++)
        if (size_fits(design->archive.entries[i].size, design->archive.limits) && index-- == 0)
            return &design->archive.entries[i];
    return NULL;
}

int32_t psoann_trainer_is_minimal(const psoann_trainer *trainer)
{
    const struct entry *smallest = point(design_of(trainer), 0);
    return smallest && smallest->size.hidden == psoann_trainer_hidden_bound(trainer);
}

size_t psoann_trainer_trade_off(const psoann_trainer *trainer, uint32_t *hidden, int32_t *ranges,
                                size_t capacity)
{
    const struct entry *entry;
    size_t count = 0;
    for (; (entry = point(design_of(trainer), count)); count++)
        if (count < capacity) {
            hidden[count] = (uint32_t)entry->size.hidden;
            ranges[count] = entry->size.range;
        }
    return count;
}

pbnn_status psoann_trainer_trade_off_network(const psoann_trainer *trainer, size_t index,
                                             psoann_network **network, pbnn_error *err)
{
    const struct design *design = design_of(trainer);
    const struct entry *entry = point(design, index);
    if (!entry)
        return pbnni_fail(err, PBNN_ERANGE, "there is no point %zu, since the trade-off has %zu",
                          index, psoann_trainer_trade_off(trainer, NULL, NULL, 0));
    psoann_network *made;
    TRY(network_of(design, entry, &made, err));
    pbnn_status status = psoann_network_certify(made, design->table, err);
    if (status == PBNN_OK)
        *network = made;
    else
        psoann_network_free(made);
    return status;
}
