/*
 * The job that builds a netlist and checks it. A network is a circuit of one part.
 *
 * Up to PROVED_INPUTS inputs, the whole is compared with its model on every input, and that is all.
 * Past that, each part that is narrow enough is compared so, each neuron of the others is probed,
 * and the whole is compared on a sample, which tests the wiring.
 */
#include <psoann/logic.h>

#include "base/option_table.h"
#include "psoann/circuit/circuit.h"
#include "psoann/logic/compare.h"
#include "psoann/logic/module.h"
#include "psoann/logic/top.h"

#include <inttypes.h>
#include <pbnn/extend.h>
#include <stdio.h>

enum { PROVED_INPUTS = 24, SAMPLE_VECTORS = 4 * BLOCK_ROWS, REPORT_SIZE = 400 };

/* For progress: the share of the work that building is taken to be. */
#define BUILD_SHARE 0.5

static const struct option_row rows[] = {
    CHOICE_OPTION(style, "compact", "compact|paper",
                  "as few gates as can be found, or the paper's blocks, unfolded"),
    BOOL_OPTION(registered, false, "add a clock, and a register on every input and output"),
    BOOL_OPTION(approximate, false, "accept a network that is marked as inexact"),
    BOOL_OPTION(collapse, true,
                "let a small compact network become one decision diagram, if that is smaller"),
    INT_OPTION(vectors, 1024, 1, 1048576, "most input vectors in the testbench"),
    SEED_OPTION,
    MACHINE_OPTIONS,
};
static const struct option_table table = OPTION_TABLE("logic", rows);

struct psoann_logic {
    pbnn_options *options;
    pbnn_job *job;
    struct wiring wiring;
    size_t part_count;
    psoann_network **networks;
    pbnn_netlist *shell; /* the top module while it is empty; NULL if the one part is the top */
    struct vectors vectors;
    bool approximate; /* some network is inexact */

    pbnn_netlist **modules;
    size_t built; /* parts */
    struct builder builder;
    uint64_t neurons, neurons_built;
    size_t parts_proved, neurons_probed;
    struct wiring part_wiring; /* of the part being compared */
    struct comparison comparison;
    pbnn_netlist *top;
    char report[REPORT_SIZE];
};

pbnn_status psoann_logic_options_new(pbnn_options **options, pbnn_error *err)
{
    return pbnni_options_make(&table, options, err);
}

static uint64_t option(const psoann_logic *logic, const char *name)
{
    return pbnn_options_int(logic->options, name);
}

static struct vectors vectors_to_check(const psoann_logic *logic, size_t inputs)
{
    return psoanni_vectors(inputs, UINT64_C(1) << PROVED_INPUTS, SAMPLE_VECTORS,
                           option(logic, "seed"));
}

static uint64_t count_neurons(const psoann_network *network)
{
    return psoann_network_hidden_count(network) + network->outputs;
}

static pbnn_status wire_alone(struct wiring *wiring, const psoann_network *network, pbnn_error *err)
{
    struct ports ports = {network->inputs, network->outputs, network->names.items};
    psoanni_wiring_clear(wiring);
    return psoanni_wiring_single(wiring, "core", &ports, err);
}

static pbnn_status start_part(psoann_logic *logic, pbnn_error *err)
{
    const psoann_network *network = logic->networks[logic->built];
    struct recipe recipe = {
        .style = (enum style)option(logic, "style"),
        .collapse = option(logic, "collapse"),
        .probe = !logic->vectors.exhaustive && network->inputs > PROVED_INPUTS,
        .seed = option(logic, "seed"),
    };
    logic->neurons_probed += recipe.probe ? (size_t)count_neurons(network) : 0;
    return psoanni_builder_start(&logic->builder, network,
                                 psoanni_part_name(&logic->wiring, logic->built), &recipe, err);
}

static pbnn_status build_part(psoann_logic *logic, pbnn_error *err)
{
    if (!logic->builder.network)
        TRY(start_part(logic, err));
    TRY(psoanni_builder_step(&logic->builder, err));
    if (!logic->builder.done) {
        logic->neurons_built++;
        return PBNN_OK;
    }
    size_t part = logic->built++;
    bool probed = logic->builder.recipe.probe;
    logic->modules[part] = logic->builder.module;
    logic->builder.module = NULL;
    psoanni_builder_clear(&logic->builder);
    if (logic->vectors.exhaustive || probed)
        return PBNN_OK;

    TRY(wire_alone(&logic->part_wiring, logic->networks[part], err));
    logic->comparison.netlist = logic->modules[part];
    logic->comparison.assembly = (struct assembly){&logic->part_wiring, &logic->networks[part]};
    logic->comparison.vectors = vectors_to_check(logic, logic->part_wiring.inputs);
    logic->parts_proved++;
    return PBNN_OK;
}

static void free_modules(psoann_logic *logic)
{
    for (size_t part = 0; part < logic->built; part++) {
        pbnn_netlist_free(logic->modules[part]);
        logic->modules[part] = NULL;
    }
}

static pbnn_status build_top(psoann_logic *logic, pbnn_error *err)
{
    bool registered = option(logic, "registered");
    if (!logic->shell) {
        logic->top = logic->modules[0];
        logic->modules[0] = NULL;
        pbnn_netlist_set_name(logic->top, NETWORK_NAME);
    } else {
        logic->top = logic->shell;
        logic->shell = NULL;
        TRY(psoanni_wire_top(logic->top, &logic->wiring, logic->modules, registered, err));
        free_modules(logic);
    }
    logic->comparison.netlist = logic->top;
    logic->comparison.assembly = (struct assembly){&logic->wiring, logic->networks};
    logic->comparison.vectors = logic->vectors;
    logic->comparison.registered = registered;
    return PBNN_OK;
}

static void write_report(const psoann_logic *logic, char report[REPORT_SIZE])
{
    if (logic->vectors.exhaustive) {
        snprintf(report, REPORT_SIZE, "Simulated against the model on all %" PRIu64 " inputs.",
                 logic->vectors.count);
        return;
    }
    int length = snprintf(report, REPORT_SIZE,
                          "Simulated against the model on %" PRIu64
                          " corner and random inputs, which is a test and not a proof.",
                          logic->vectors.count);
    if (logic->parts_proved)
        length += snprintf(report + length, REPORT_SIZE - length,
                           " Parts simulated alone on all of their inputs: %zu of %zu.",
                           logic->parts_proved, logic->part_count);
    if (logic->neurons_probed)
        snprintf(report + length, REPORT_SIZE - length,
                 " Neurons simulated alone on up to %d corner and random inputs each: %zu.",
                 PROBE_VECTORS, logic->neurons_probed);
}

static pbnn_status finish(psoann_logic *logic, pbnn_job *job, pbnn_error *err)
{
    bool registered = option(logic, "registered");
    uint64_t most = option(logic, "vectors");
    struct vectors vectors = psoanni_vectors(logic->wiring.inputs, most, most, logic->vectors.seed);
    struct assembly assembly = {&logic->wiring, logic->networks};
    TRY(psoanni_expect_vectors(logic->top, &assembly, &vectors, registered, err));
    if (registered)
        pbnn_netlist_comment(logic->top,
                             "Inputs and outputs are registered: an output follows the "
                             "inputs by two rising edges. All registers power up as 0.");
    if (logic->approximate)
        pbnn_netlist_comment(logic->top,
                             "APPROXIMATION: a network does not equal its truth table.");
    write_report(logic, logic->report);
    pbnn_netlist_comment(logic->top, logic->report);
    TRY(pbnn_netlist_status(logic->top, err));
    pbnn_job_finish(job, PBNN_STOP_DONE);
    return PBNN_OK;
}

static pbnn_status step(void *state, pbnn_job *job, pbnn_error *err)
{
    psoann_logic *logic = state;
    if (logic->comparison.netlist) {
        TRY(psoanni_compare_step(&logic->comparison, job, err));
        double passed = psoanni_compare_progress(&logic->comparison);
        if (logic->top)
            pbnn_job_set_progress(job, BUILD_SHARE + (1 - BUILD_SHARE) * passed);
        if (passed == 1)
            psoanni_compare_clear(&logic->comparison);
        return PBNN_OK;
    }
    if (logic->top)
        return finish(logic, job, err);
    pbnn_job_set_progress(job, BUILD_SHARE * (double)logic->neurons_built / (double)logic->neurons);
    return logic->built < logic->part_count ? build_part(logic, err) : build_top(logic, err);
}

void psoann_logic_free(psoann_logic *logic)
{
    if (!logic)
        return;
    psoanni_compare_clear(&logic->comparison);
    psoanni_builder_clear(&logic->builder);
    free_modules(logic);
    for (size_t part = 0; part < logic->part_count; part++)
        psoann_network_free(logic->networks[part]);
    psoanni_wiring_clear(&logic->wiring);
    psoanni_wiring_clear(&logic->part_wiring);
    pbnn_netlist_free(logic->shell);
    pbnn_netlist_free(logic->top);
    pbnn_job_free(logic->job);
    pbnn_options_free(logic->options);
    free(logic->modules);
    free(logic->networks);
    free(logic);
}

/* Adds `uses` of a network to the size so far, and refuses a size past the limit. */
static pbnn_status add_size(const psoann_logic *logic, const psoann_network *network, size_t uses,
                            uint64_t *bits, pbnn_error *err)
{
    enum style style = (enum style)option(logic, "style");
    *bits += uses * psoanni_module_bits(network, style);
    return psoanni_module_check_bits(*bits, style, err);
}

/* The options and the wiring are in place. */
static pbnn_status set_up(psoann_logic *logic, const psoann_network *const *networks,
                          pbnn_error *err)
{
    size_t parts = psoanni_part_count(&logic->wiring);
    logic->networks = pbnni_array(parts, sizeof(psoann_network *));
    logic->modules = pbnni_array(parts, sizeof(pbnn_netlist *));
    if (!logic->networks || !logic->modules)
        return pbnni_no_memory(err);
    logic->part_count = parts;
    for (size_t part = 0; part < parts; part++) {
        TRY(psoann_network_copy(networks[part], &logic->networks[part], err));
        logic->approximate |= networks[part]->mark == PSOANN_INEXACT;
        logic->neurons += count_neurons(networks[part]);
    }
    logic->vectors = vectors_to_check(logic, logic->wiring.inputs);
    return pbnn_job_new(logic->options, UINT64_MAX, step, logic, &logic->job, err);
}

static pbnn_status check_exact(const psoann_logic *logic, const psoann_network *network,
                               const char *remedy, pbnn_error *err)
{
    if (network->mark == PSOANN_INEXACT && !option(logic, "approximate"))
        return pbnni_fail(err, PBNN_EINVAL,
                          "the network is inexact: it does not equal its table. %s, or set the "
                          "option \"approximate\" if an approximation is wanted",
                          remedy);
    return PBNN_OK;
}

static pbnn_status set_up_network(psoann_logic *logic, const psoann_network *network,
                                  pbnn_error *err)
{
    TRY(check_exact(logic, network, "Train it again", err));
    TRY(add_size(logic, network, 1, &(uint64_t){0}, err));
    TRY(wire_alone(&logic->wiring, network, err));
    if (option(logic, "registered"))
        TRY(pbnn_netlist_new(NETWORK_NAME, &logic->shell, err));
    return set_up(logic, &network, err);
}

static pbnn_status set_up_circuit(psoann_logic *logic, const psoann_circuit *circuit,
                                  pbnn_error *err)
{
    uint64_t bits = 0;
    struct assembly assembly;
    TRY(psoanni_circuit_assembly(circuit, &assembly, err));
    for (size_t part = 0; part < circuit->part_count; part++) {
        const struct part *about = &circuit->parts[part];
        const char *remedy = about->state == PSOANN_PART_LOADED && about->table_path
                                 ? "Delete its file to have it trained again"
                                 : "Train it with more neurons or a larger budget";
        TRY(psoanni_blame_part(err, check_exact(logic, circuit->networks[part], remedy, err),
                               psoann_circuit_part_name(circuit, part)));
        TRY(add_size(logic, circuit->networks[part], about->uses, &bits, err));
    }
    TRY(pbnn_netlist_new(circuit->name, &logic->shell, err));
    pbnn_netlist_comment(logic->shell, circuit->comment);
    TRY(psoanni_wiring_copy(&circuit->wiring, &logic->wiring, err));
    return set_up(logic, (const psoann_network *const *)circuit->networks, err);
}

/* From `network`, or if that is NULL from `circuit`. */
static pbnn_status new_logic(const psoann_network *network, const psoann_circuit *circuit,
                             const pbnn_options *options, psoann_logic **logic, pbnn_error *err)
{
    psoann_logic *made = pbnni_array(1, sizeof *made);
    if (!made)
        return pbnni_no_memory(err);
    pbnn_status status = pbnni_options_adopt(&table, options, &made->options, err);
    if (status == PBNN_OK)
        status = network ? set_up_network(made, network, err) : set_up_circuit(made, circuit, err);
    if (status == PBNN_OK)
        *logic = made;
    else
        psoann_logic_free(made);
    return status;
}

pbnn_status psoann_logic_new(const psoann_network *network, const pbnn_options *options,
                             psoann_logic **logic, pbnn_error *err)
{
    return new_logic(network, NULL, options, logic, err);
}

pbnn_status psoann_logic_from_circuit(const psoann_circuit *circuit, const pbnn_options *options,
                                      psoann_logic **logic, pbnn_error *err)
{
    return new_logic(NULL, circuit, options, logic, err);
}

pbnn_job *psoann_logic_job(psoann_logic *logic)
{
    return logic->job;
}

pbnn_status psoann_logic_take_netlist(psoann_logic *logic, pbnn_netlist **netlist, pbnn_error *err)
{
    if (pbnn_job_stop_reason(logic->job) != PBNN_STOP_DONE)
        return pbnni_fail(err, PBNN_ESTATE, "the netlist has not been checked to the end");
    if (!logic->top)
        return pbnni_fail(err, PBNN_ESTATE, "the netlist has been taken already");
    *netlist = logic->top;
    logic->top = NULL;
    return PBNN_OK;
}

int32_t psoann_logic_is_exhaustive(const psoann_logic *logic)
{
    return logic->vectors.exhaustive;
}

uint64_t psoann_logic_vector_count(const psoann_logic *logic)
{
    return logic->vectors.count;
}

const char *psoann_logic_report(const psoann_logic *logic)
{
    return pbnn_job_stop_reason(logic->job) == PBNN_STOP_DONE ? logic->report : "";
}

static pbnn_status run_and_free(psoann_logic *logic, pbnn_netlist **netlist, pbnn_error *err)
{
    pbnn_status status = pbnn_job_run(logic->job, err);
    if (status == PBNN_OK)
        status = psoann_logic_take_netlist(logic, netlist, err);
    psoann_logic_free(logic);
    return status;
}

pbnn_status psoann_network_netlist(const psoann_network *network, const pbnn_options *options,
                                   pbnn_netlist **netlist, pbnn_error *err)
{
    psoann_logic *logic;
    TRY(psoann_logic_new(network, options, &logic, err));
    return run_and_free(logic, netlist, err);
}

pbnn_status psoann_circuit_netlist(const psoann_circuit *circuit, const pbnn_options *options,
                                   pbnn_netlist **netlist, pbnn_error *err)
{
    psoann_logic *logic;
    TRY(psoann_logic_from_circuit(circuit, options, &logic, err));
    return run_and_free(logic, netlist, err);
}
