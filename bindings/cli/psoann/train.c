/* psoann train */
#include "cli/psoann/commands.h"

#include <inttypes.h>
#include <stdio.h>

struct outcome {
    psoann_trainer *trainer;
    pbnn_job *job;
    psoann_network *network;
    uint64_t wrong_bits;
    double mse;
};

static const struct flag train_flags[] = {
    {"output", "NET.json", "save the network", true},
    {"start", "NET.json", "start from this network, which gives the topology", false},
    {"history", NULL, "also give the error after each iteration", false},
    {0},
};

static void describe(const void *trainer, char *text, size_t size)
{
    uint64_t wrong_bits = psoann_trainer_wrong_bits(trainer);
    if (wrong_bits == 0)
        snprintf(text, size, "exact, looking for smaller");
    else if (wrong_bits != UINT64_MAX)
        snprintf(text, size, "%" PRIu64 " wrong bits", wrong_bits);
}

static pbnn_status make_trainer(struct cli *cli, psoann_trainer **trainer)
{
    psoann_table *table = NULL;
    psoann_network *start = NULL;
    pbnn_status status = cli_load_table(cli, cli->operands[0], &table);
    if (status == PBNN_OK && cli_flag(cli, "start"))
        status = psoann_network_load(cli_flag(cli, "start"), &start, cli->err);
    if (status == PBNN_OK)
        status = psoann_trainer_new(table, start, cli->options[0], trainer, cli->err);
    psoann_network_free(start);
    psoann_table_free(table);
    return status;
}

static json_t *hidden_json(const psoann_network *network)
{
    json_t *sizes = json_array();
    for (size_t layer = 0; layer + 1 < psoann_network_layer_count(network); layer++)
        cli_json_append(&sizes,
                        json_integer((json_int_t)psoann_network_layer_size(network, layer)));
    return sizes;
}

static json_t *history_json(const psoann_trainer *trainer)
{
    json_t *errors = json_array();
    double error;
    for (uint64_t i = 0; errors && psoann_trainer_history(trainer, i, &error, 1); i++)
        cli_json_append(&errors, json_real(error));
    return errors;
}

enum { MOST_POINTS = 128 };

struct trade_off {
    size_t count;
    uint32_t hidden[MOST_POINTS];
    int32_t ranges[MOST_POINTS];
};

static struct trade_off read_trade_off(const psoann_trainer *trainer)
{
    struct trade_off points;
    size_t count = psoann_trainer_trade_off(trainer, points.hidden, points.ranges, MOST_POINTS);
    points.count = count < MOST_POINTS ? count : MOST_POINTS;
    return points;
}

static void add_design_json(const psoann_trainer *trainer, json_t **object)
{
    struct trade_off points = read_trade_off(trainer);
    json_t *list = json_array();
    for (size_t i = 0; i < points.count; i++)
        cli_json_append(&list, json_pack("{s:I, s:i}", "hidden", (json_int_t)points.hidden[i],
                                         "range", points.ranges[i]));
    cli_json_set(object, "minimal", json_boolean(psoann_trainer_is_minimal(trainer)));
    cli_json_set(object, "hidden_bound",
                 json_integer((json_int_t)psoann_trainer_hidden_bound(trainer)));
    cli_json_set(object, "trade_off", list);
}

static pbnn_status print_json(struct cli *cli, const struct outcome *outcome)
{
    const psoann_network *network = outcome->network;
    json_t *object = json_pack(
        "{s:b, s:I, s:f, s:o, s:i, s:i, s:s, s:I, s:I, s:f, s:s, s:s?}", "exact",
        outcome->wrong_bits == 0, "wrong_bits", (json_int_t)outcome->wrong_bits, "mse",
        outcome->mse, "hidden", hidden_json(network), "range", psoann_network_range(network),
        "bias_range", psoann_network_bias_range(network), "algorithm",
        pbnn_options_text(cli->options[0], "algorithm"), "iterations",
        (json_int_t)psoann_trainer_iterations(outcome->trainer), "evaluations",
        (json_int_t)pbnn_job_evaluations(outcome->job), "seconds", pbnn_job_seconds(outcome->job),
        "stop", pbnn_stop_reason_text(pbnn_job_stop_reason(outcome->job)), "obstacle",
        psoann_trainer_obstacle(outcome->trainer));
    if (psoann_trainer_finds_topology(outcome->trainer))
        add_design_json(outcome->trainer, &object);
    if (cli_flag(cli, "history"))
        cli_json_set(&object, "history", history_json(outcome->trainer));
    return cli_print_json(cli, object);
}

static void print_history(const psoann_trainer *trainer)
{
    double error;
    printf("\niteration  error\n");
    for (uint64_t i = 0; psoann_trainer_history(trainer, i, &error, 1); i++)
        printf("%9" PRIu64 "  %.6g\n", i + 1, error);
}

static void print_design(const struct outcome *outcome)
{
    size_t bound = psoann_trainer_hidden_bound(outcome->trainer);
    printf("hidden       %zu, ", psoann_network_hidden_count(outcome->network));
    if (psoann_trainer_is_minimal(outcome->trainer))
        printf("proved minimal\n");
    else if (bound)
        printf("the smallest found (at least %zu are needed)\n", bound);
    else
        printf("the smallest found\n");
    printf("weights      %zu non-zero\n", psoann_network_connection_count(outcome->network));
}

static void print_trade_off(const psoann_trainer *trainer)
{
    struct trade_off points = read_trade_off(trainer);
    if (!points.count)
        printf("\nno trade-off: no network with one hidden layer was found within the limits\n");
    else
        printf("\nrange  fewest hidden neurons found\n");
    for (size_t i = points.count; i-- > 0;)
        printf("%5" PRId32 "  %" PRIu32 "\n", points.ranges[i], points.hidden[i]);
}

static void print_text(const struct cli *cli, const struct outcome *outcome)
{
    const psoann_network *network = outcome->network;
    if (outcome->wrong_bits == 0)
        printf("exact: checked on every row\n");
    else
        printf("not exact: %" PRIu64 " wrong bit%s, an error of %.4g\n", outcome->wrong_bits,
               outcome->wrong_bits == 1 ? "" : "s", outcome->mse);
    printf("topology     %zu", psoann_network_input_count(network));
    for (size_t layer = 0; layer < psoann_network_layer_count(network); layer++)
        printf("-%zu", psoann_network_layer_size(network, layer));
    printf("\n");
    if (psoann_trainer_finds_topology(outcome->trainer))
        print_design(outcome);
    printf("range        %" PRId32 " (biases %" PRId32 ")\n", psoann_network_range(network),
           psoann_network_bias_range(network));
    if (psoann_trainer_iterations(outcome->trainer))
        printf("iterations   %" PRIu64 "\n", psoann_trainer_iterations(outcome->trainer));
    printf("evaluations  %" PRIu64 " in %.3g s; stopped by: %s\n",
           pbnn_job_evaluations(outcome->job), pbnn_job_seconds(outcome->job),
           pbnn_stop_reason_text(pbnn_job_stop_reason(outcome->job)));
    if (pbnn_options_int(cli->options[0], "trade_off"))
        print_trade_off(outcome->trainer);
    if (cli_flag(cli, "history"))
        print_history(outcome->trainer);
}

static pbnn_status train(struct cli *cli, struct outcome *outcome)
{
    const char *path = cli_flag(cli, "output");
    CLI_TRY(make_trainer(cli, &outcome->trainer));
    const char *obstacle = psoann_trainer_obstacle(outcome->trainer);
    if (obstacle)
        cli_note(cli, "no network of this topology can be exact: %s", obstacle);
    outcome->job = psoann_trainer_job(outcome->trainer);
    CLI_TRY(cli_run_job(cli, outcome->job, describe, outcome->trainer));
    CLI_TRY(psoann_trainer_result(outcome->trainer, &outcome->network, &outcome->wrong_bits,
                                  &outcome->mse, cli->err));
    if (path)
        CLI_TRY(psoann_network_save(outcome->network, path, cli->err));
    else if (!cli->json)
        cli_note(cli, "the network is not saved; give -o NET.json to keep it");
    cli->missed = outcome->wrong_bits > 0 && !psoann_trainer_goal_met(outcome->trainer);
    if (cli->missed && !obstacle && !cli->interrupted)
        cli_note(cli, "the goal was missed; more hidden neurons, a wider --range or more --time "
                      "may reach it");
    if (cli->json)
        return print_json(cli, outcome);
    print_text(cli, outcome);
    return PBNN_OK;
}

static pbnn_status run(struct cli *cli)
{
    struct outcome outcome = {0};
    pbnn_status status = train(cli, &outcome);
    psoann_network_free(outcome.network);
    psoann_trainer_free(outcome.trainer);
    return status;
}

const struct command cli_train_command = {
    .name = "train",
    .usage = "TABLE -o NET.json [--hidden H[,H...]] [--range R]",
    .summary = "Train a threshold network to equal a truth table.",
    .details = "TABLE is a PLA, CSV or .truth file. Without --hidden it finds a small topology,\n"
               "and the network is always exact. A run that misses its goal saves its best\n"
               "network, marked as inexact, and exits 1.\n"
               "\n"
               "Examples:\n"
               "  psoann train part4.pla -o net.json\n"
               "  psoann train part4.pla -o net.json --range 3 --fan-in 6\n"
               "  psoann train part4.pla -o net.json --hidden 3 --range 31\n"
               "  psoann train part4.pla -o net.json --hidden 3\n"
               "  psoann train part2.pla -o net.json --hidden 3 --range 3 --algorithm paper\n",
    .least_operands = 1,
    .most_operands = 1,
    .flags = {train_flags},
    .options = {psoann_train_options_new, psoann_table_options_new},
    .run = run,
};
