#include "fuzz/targets.h"

#include "base/fail.h"
#include "base/memory.h"

#include <stdio.h>
#include <string.h>

/* Larger results are parsed but not used, to keep each run short. */
enum { SMALL = 10, MOST_ENTRIES = 64 };

static void require(bool condition, pbnn_error *err)
{
    if (!condition) {
        fprintf(stderr, "a parsed input failed: %s\n", pbnn_error_message(err));
        abort();
    }
}

static pbnn_status table(const char *name, const char *text, size_t size, pbnn_error *err)
{
    pbnn_options *options;
    psoann_table *parsed = NULL;
    TRY(psoann_table_options_new(&options, err));
    pbnn_status status = pbnn_options_set(options, "format", name, err);
    if (status == PBNN_OK && !strcmp(name, "csv") && size % 2)
        status = pbnn_options_set(options, "unlisted", "dont-care", err);
    if (status == PBNN_OK)
        status = psoann_table_parse(text, size, options, &parsed, err);
    require(!parsed ||
                psoann_table_on_count(parsed) + psoann_table_off_count(parsed) <=
                    (uint64_t)psoann_table_row_count(parsed) * psoann_table_output_count(parsed),
            err);
    psoann_table_free(parsed);
    pbnn_options_free(options);
    return status;
}

static pbnn_status waveform(const char *name, const char *text, size_t size, pbnn_error *err)
{
    (void)name;
    psoann_waveform *parsed;
    TRY(psoann_waveform_parse(text, size, NULL, &parsed, err));
    size_t values = psoann_waveform_row_count(parsed) * psoann_waveform_signal_count(parsed);
    require(values > 0 && psoann_waveform_values(parsed)[values - 1] <= 1, err);
    psoann_waveform_free(parsed);
    return PBNN_OK;
}

static void require_same_steps(const pbnn_net *net, const char *saved, pbnn_error *err)
{
    pbnn_net *again = NULL;
    require(pbnn_net_parse(saved, strlen(saved), &again, err) == PBNN_OK, err);
    require(pbnn_net_cells(again) == pbnn_net_cells(net), err);
    for (uint64_t state = 0; state >> pbnn_net_cells(net) == 0; state += 1 + state / 4) {
        uint64_t next[2] = {0};
        require(pbnn_net_step(net, 1, &state, 1, &next[0], err) ==
                        pbnn_net_step(again, 1, &state, 1, &next[1], err) &&
                    next[0] == next[1],
                err);
    }
    pbnn_net_free(again);
}

static pbnn_status network(const char *name, const char *text, size_t size, pbnn_error *err)
{
    (void)name;
    pbnn_net *net;
    char *saved = NULL;
    TRY(pbnn_net_parse(text, size, &net, err));
    if (pbnn_net_cells(net) <= SMALL && pbnn_net_to_text(net, "json", &saved, err) == PBNN_OK)
        require_same_steps(net, saved, err);
    pbnn_free(saved);
    pbnn_net_free(net);
    return PBNN_OK;
}

static pbnn_status permutation(const char *name, const char *text, size_t size, pbnn_error *err)
{
    (void)name;
    uint32_t perm[MOST_ENTRIES];
    size_t cells = 0, class_size = 0;
    uint64_t state;
    char *terminated = pbnni_clone_text(text, size);
    if (!terminated)
        return pbnni_no_memory(err);
    pbnn_state_parse(SMALL, terminated, &state, NULL);
    pbnn_status status = pbnn_perm_parse(terminated, perm, MOST_ENTRIES, &cells, err);
    free(terminated);
    TRY(status);
    require(pbnn_perm_canonical(cells, perm, perm, &class_size, err) == PBNN_OK &&
                cells % class_size == 0,
            err);
    return PBNN_OK;
}

/* The netlist generator checks its own result, and says PBNN_EINTERNAL if it is wrong. */
static void write_netlist(pbnn_status status, pbnn_netlist *netlist, pbnn_error *err)
{
    char *verilog = NULL;
    require(status != PBNN_EINTERNAL, err);
    require(!netlist || pbnn_netlist_to_text(netlist, "verilog", &verilog, err) == PBNN_OK, err);
    pbnn_free(verilog);
    pbnn_netlist_free(netlist);
}

static pbnn_status threshold_network(const char *name, const char *text, size_t size,
                                     pbnn_error *err)
{
    (void)name;
    psoann_network *parsed, *again = NULL;
    char *saved = NULL;
    TRY(psoann_network_parse(text, size, &parsed, err));
    require(psoann_network_to_json(parsed, &saved, err) == PBNN_OK &&
                psoann_network_parse(saved, strlen(saved), &again, err) == PBNN_OK,
            err);
    if (psoann_network_input_count(parsed) <= SMALL) {
        pbnn_netlist *netlist = NULL;
        pbnn_status status = psoann_network_netlist(again, NULL, &netlist, err);
        write_netlist(status, netlist, err);
    }
    pbnn_free(saved);
    psoann_network_free(again);
    psoann_network_free(parsed);
    return PBNN_OK;
}

/* Parts are looked for beside the seeds, in the folder that PBNN_SOURCE leads to. */
static pbnn_status circuit(const char *name, const char *text, size_t size, pbnn_error *err)
{
    (void)name;
    char folder[MESSAGE_SIZE];
    const char *source = getenv("PBNN_SOURCE");
    snprintf(folder, sizeof folder, "%s/tests/fuzz/seeds/psoann-network", source ? source : ".");
    /* A path that a fuzzer made up stays within that folder. */
    if (memchr(text, '/', size) || memmem(text, size, "\\u", 2))
        return pbnni_fail(err, PBNN_EINVAL, "not tried");
    psoann_circuit *parsed;
    pbnn_netlist *netlist = NULL;
    TRY(psoann_circuit_parse(text, size, folder, &parsed, err));
    pbnn_status status = psoann_circuit_netlist(parsed, NULL, &netlist, err);
    write_netlist(status, netlist, err);
    psoann_circuit_free(parsed);
    return PBNN_OK;
}

static pbnn_status generator(const char *name, const char *text, size_t size, pbnn_error *err)
{
    (void)name;
    psoann_generator *parsed;
    TRY(psoann_generator_parse(text, size, &parsed, err));
    if (psoann_generator_dead_time(parsed) <= SMALL) {
        pbnn_netlist *netlist = NULL;
        pbnn_status status = psoann_generator_netlist(parsed, &netlist, err);
        write_netlist(status, netlist, err);
    }
    psoann_generator_free(parsed);
    return PBNN_OK;
}

static pbnn_status merge(const pbnn_shards *shards, pbnn_error *err)
{
    pbnn_search *search = NULL;
    pbnn_census *census = NULL;
    pbnn_analysis *analysis = NULL;
    const char *task = pbnn_shards_task(shards);
    pbnn_status status = !strcmp(task, "search")   ? pbnn_search_merge(shards, &search, err)
                         : !strcmp(task, "census") ? pbnn_census_merge(shards, &census, err)
                                                   : pbnn_analysis_merge(shards, &analysis, err);
    if (analysis && pbnn_net_cells(pbnn_analysis_net(analysis)) <= 2 * SMALL) {
        status = pbnn_job_advance(pbnn_analysis_job(analysis), err);
        require(pbnn_analysis_gbpo(analysis) <= 1, err);
    }
    if (search)
        status =
            pbnn_search_gbpos(search, pbnn_search_count(search), NULL, NULL, NULL, NULL, NULL, err);
    pbnn_search_free(search);
    pbnn_census_free(census);
    pbnn_analysis_free(analysis);
    return status;
}

static pbnn_status job(const char *name, const char *text, size_t size, pbnn_error *err)
{
    pbnn_shards *shards;
    TRY(pbnn_shards_new(&shards, err));
    pbnn_status status = pbnn_shards_add_json(shards, text, size, name, err);
    if (status == PBNN_OK)
        status = merge(shards, err);
    pbnn_shards_free(shards);
    return status;
}

const struct fuzz_target fuzz_targets[] = {
    {"pla", table},
    {"csv", table},
    {"truth", table},
    {"waveform", waveform},
    {"bnet", network},
    {"perm", permutation},
    {"pbnn-network", network},
    {"psoann-network", threshold_network},
    {"circuit", circuit},
    {"generator", generator},
    {"job", job},
    {0},
};
