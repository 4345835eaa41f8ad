/* psoann generator */
#include "cli/netlist_output.h"
#include "cli/psoann/commands.h"

#include <inttypes.h>
#include <limits.h>
#include <stdio.h>
#include <string.h>

enum { GENERATOR_OPTIONS, WAVEFORM_OPTIONS };
enum { REMARK_SIZE = 1024 + 2 * PATH_MAX, HEAD_SIZE = 1024 };

static const struct flag flags[] = {
    {"design", "FILE", "write the design file here, not beside the module", true},
    {0},
};

/* The files that go with the module. Each is "" if it is not to be written by this command. */
struct companions {
    char testbench[PATH_MAX], design[PATH_MAX];
};

static bool has_extension(const char *path, const char *extension)
{
    const char *dot = strrchr(path, '.');
    return dot && !strcasecmp(dot, extension);
}

/* A file that the user did not name is replaced only if it bears the mark of a generated one. */
static pbnn_status name_beside(struct cli *cli, const char *flag, const char *suffix,
                               const char *mark, char path[PATH_MAX])
{
    const char *module = cli_flag(cli, "output");
    if (cli_flag(cli, flag) || !module ||
        !(has_extension(module, ".v") || has_extension(module, ".sv")))
        return PBNN_OK;
    if (snprintf(path, PATH_MAX, "%.*s%s", (int)(strrchr(module, '.') - module), module, suffix) >=
        PATH_MAX)
        return cli_fail(cli, "the name of the file to write is too long");
    FILE *file = fopen(path, "rb");
    if (!file)
        return PBNN_OK;
    char head[HEAD_SIZE] = {0};
    size_t length = fread(head, 1, sizeof head - 1, file);
    fclose(file);
    if (length && !strstr(head, mark))
        return cli_fail(cli, "%s exists and was not generated; move it, or give --%s FILE", path,
                        flag);
    return PBNN_OK;
}

static pbnn_status name_companions(struct cli *cli, bool reloading, struct companions *files)
{
    CLI_TRY(name_beside(cli, "testbench", "_tb.v", "Self-checking testbench", files->testbench));
    if (cli_flag(cli, "design"))
        snprintf(files->design, sizeof files->design, "%s", cli_flag(cli, "design"));
    return reloading ? PBNN_OK
                     : name_beside(cli, "design", ".json", "\"psoann-generator\"", files->design);
}

static pbnn_status reload(struct cli *cli, psoann_generator **generator)
{
    for (size_t set = GENERATOR_OPTIONS; set <= WAVEFORM_OPTIONS; set++) {
        const char *name;
        for (size_t i = 0; (name = pbnn_options_name(cli->options[set], i)); i++)
            if (pbnn_options_is_set(cli->options[set], name) && strcmp(name, "threads") != 0)
                return cli_fail(cli,
                                "the option %s applies to a waveform, not to a finished design; "
                                "\"safe\" and \"dead_time\" can be edited in the design file",
                                name);
    }
    return psoann_generator_load(cli->operands[0], generator, cli->err);
}

static void describe(const void *search, char *text, size_t size)
{
    snprintf(text, size, "%s",
             psoann_generator_search_found(search) ? "shrinking the readout" : "finding a GBPO");
}

static pbnn_status run_search(struct cli *cli, psoann_generator_search *search,
                              psoann_generator **generator, json_t **report)
{
    pbnn_job *job = psoann_generator_search_job(search);
    CLI_TRY(cli_run_job(cli, job, describe, search));
    cli_json_set(report, "evaluations", json_integer((json_int_t)pbnn_job_evaluations(job)));
    cli_json_set(report, "seconds", json_real(pbnn_job_seconds(job)));
    pbnn_status status = psoann_generator_search_result(search, generator, cli->err);
    if (status != PBNN_ESTATE)
        return status;
    cli->missed = true;
    fprintf(stderr, "psoann generator: %s\n", pbnn_error_message(cli->err));
    if (!cli->json)
        return PBNN_OK;
    cli_json_set(report, "n", json_null());
    cli_json_set(report, "period", json_null());
    cli_json_set(report, "hidden", json_null());
    return cli_print_json(cli, json_incref(*report));
}

/* Leaves `*generator` NULL if the search misses. */
static pbnn_status design(struct cli *cli, psoann_generator **generator, json_t **report)
{
    psoann_waveform *waveform;
    psoann_generator_search *search = NULL;
    CLI_TRY(psoann_waveform_load(cli->operands[0], cli->options[WAVEFORM_OPTIONS], &waveform,
                                 cli->err));
    pbnn_status status =
        psoann_generator_search_new(waveform, cli->options[GENERATOR_OPTIONS], &search, cli->err);
    if (status == PBNN_OK)
        status = run_search(cli, search, generator, report);
    psoann_generator_search_free(search);
    psoann_waveform_free(waveform);
    return status;
}

static void set_count(json_t **report, const char *key, uint64_t count)
{
    cli_json_set(report, key, json_integer((json_int_t)count));
}

static void add_facts(const psoann_generator *generator, json_t **report)
{
    const psoann_network *readout = psoann_generator_readout(generator);
    json_t *hidden = json_array();
    for (size_t i = 0; i + 1 < psoann_network_layer_count(readout); i++)
        cli_json_append(&hidden, json_integer((json_int_t)psoann_network_layer_size(readout, i)));
    set_count(report, "n", pbnn_net_cells(psoann_generator_net(generator)));
    set_count(report, "period", psoann_generator_period(generator));
    cli_json_set(report, "hidden", hidden);
    set_count(report, "rows", psoann_waveform_row_count(psoann_generator_waveform(generator)));
    cli_json_set(report, "safe", json_string(psoann_generator_safe(generator)));
    set_count(report, "dead_time", psoann_generator_dead_time(generator));
    set_count(report, "restart_ticks", psoann_generator_restart_ticks(generator));
    set_count(report, "recovery_ticks", psoann_generator_recovery_ticks(generator));
}

static void put_in_words(const psoann_generator *generator, const struct companions *files,
                         char remark[REMARK_SIZE])
{
    snprintf(remark, REMARK_SIZE,
             "%s%s%s%s%zu rows from %zu cells, a GBPO of period %" PRIu64
             " and %zu hidden neurons\n"
             "Safe row %s, held for a dead time of %" PRIu64 "\n"
             "Back on the waveform within %" PRIu64 " ticks of an upset, and %" PRIu64
             " from any state (proved)",
             files->testbench, files->testbench[0] ? ": testbench\n" : "", files->design,
             files->design[0] ? ": design file\n" : "",
             psoann_waveform_row_count(psoann_generator_waveform(generator)),
             pbnn_net_cells(psoann_generator_net(generator)), psoann_generator_period(generator),
             psoann_network_hidden_count(psoann_generator_readout(generator)),
             psoann_generator_safe(generator), psoann_generator_dead_time(generator),
             psoann_generator_restart_ticks(generator), psoann_generator_recovery_ticks(generator));
}

static pbnn_status write_all(struct cli *cli, const psoann_generator *generator,
                             const struct companions *files, json_t **report)
{
    pbnn_netlist *netlist;
    char remark[REMARK_SIZE];
    if (files->design[0])
        CLI_TRY(psoann_generator_save(generator, files->design, cli->err));
    CLI_TRY(psoann_generator_netlist(generator, &netlist, cli->err));
    if (cli_flag(cli, "module"))
        pbnn_netlist_set_name(netlist, cli_flag(cli, "module"));
    pbnn_status status = PBNN_OK;
    if (files->testbench[0])
        status = pbnn_netlist_save(netlist, "testbench", files->testbench, cli->err);
    add_facts(generator, report);
    put_in_words(generator, files, remark);
    if (status == PBNN_OK)
        status = cli_write_netlist(cli, netlist, json_incref(*report), remark);
    pbnn_netlist_free(netlist);
    return status;
}

static pbnn_status run(struct cli *cli)
{
    bool reloading = has_extension(cli->operands[0], ".json");
    struct companions files = {0};
    CLI_TRY(cli_check_netlist_flags(cli));
    CLI_TRY(name_companions(cli, reloading, &files));
    psoann_generator *generator = NULL;
    json_t *report = json_object();
    pbnn_status status = reloading ? reload(cli, &generator) : design(cli, &generator, &report);
    if (generator)
        status = write_all(cli, generator, &files, &report);
    json_decref(report);
    psoann_generator_free(generator);
    return status;
}

const struct command cli_generator_command = {
    .name = "generator",
    .usage = "WAVE.csv|DESIGN.json -o FILE.v",
    .summary = "Make self-correcting hardware that repeats a waveform.",
    .details =
        "WAVE.csv has a column for each signal and a row for each tick. The module's outputs only\n"
        "make the waveform's own transitions, or go to the safe row. Beside FILE.v go its\n"
        "testbench, FILE_tb.v, and a design file, FILE.json, from which it can be written "
        "again.\n\n"
        "  psoann generator six_step.csv --safe 000000 --dead-time 2 -o gates.v\n"
        "  psoann generator scope.csv --columns high,low -o leg.v\n"
        "  psoann generator gates.json -o gates.blif\n",
    .least_operands = 1,
    .most_operands = 1,
    .flags = {cli_netlist_flags, flags},
    .options = {psoann_generator_options_new, psoann_waveform_options_new},
    .run = run,
};
