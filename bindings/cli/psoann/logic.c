/* psoann netlist and psoann circuit. */
#include "cli/netlist_output.h"
#include "cli/psoann/commands.h"

/* Runs `logic` and writes its netlist. Takes over `logic` and `report`. */
static pbnn_status write_logic(struct cli *cli, psoann_logic *logic, json_t *report)
{
    pbnn_netlist *netlist = NULL;
    pbnn_status status = cli_run_job(cli, psoann_logic_job(logic), NULL, NULL);
    if (status == PBNN_OK && cli->interrupted)
        cli_note(cli, "interrupted before the netlist was checked, so it was not written");
    else if (status == PBNN_OK)
        status = psoann_logic_take_netlist(logic, &netlist, cli->err);
    if (netlist) {
        cli_json_set(&report, "exhaustive", json_boolean(psoann_logic_is_exhaustive(logic)));
        cli_json_set(&report, "vectors",
                     json_integer((json_int_t)psoann_logic_vector_count(logic)));
        cli_json_set(&report, "report", json_string(psoann_logic_report(logic)));
        status = cli_write_netlist(cli, netlist, json_incref(report), psoann_logic_report(logic));
    }
    json_decref(report);
    pbnn_netlist_free(netlist);
    psoann_logic_free(logic);
    return status;
}

static pbnn_status run_netlist(struct cli *cli)
{
    psoann_network *network;
    psoann_logic *logic;
    CLI_TRY(cli_check_netlist_flags(cli));
    CLI_TRY(psoann_network_load(cli->operands[0], &network, cli->err));
    pbnn_status status = psoann_logic_new(network, cli->options[0], &logic, cli->err);
    psoann_network_free(network);
    return status == PBNN_OK ? write_logic(cli, logic, json_object()) : status;
}

const struct command cli_logic_command = {
    .name = "netlist",
    .usage = "NET.json [--style compact|paper] [--module NAME] -o FILE.v",
    .summary = "Write a network as Verilog, BLIF or DOT, after simulating it against the model.",
    .details = "Up to 24 inputs every input is simulated, and beyond that a sample.\n\nExamples:\n"
               "  psoann netlist adder.json --module adder -o adder.v --testbench adder_tb.v\n"
               "  psoann netlist adder.json --style paper --registered -o adder.v\n",
    .least_operands = 1,
    .most_operands = 1,
    .flags = {cli_netlist_flags},
    .options = {psoann_logic_options_new},
    .run = run_netlist,
};

static bool is_inexact(const psoann_circuit *circuit, size_t part)
{
    return psoann_network_mark(psoann_circuit_part_network(circuit, part)) == PSOANN_INEXACT;
}

static pbnn_status check_spared(struct cli *cli, const char *path, const char *part)
{
    for (size_t i = 0; path && i < cli->given_count; i++)
        if (cli->given[i].flag->writes && cli_same_file(cli->given[i].value, path))
            return cli_fail(cli, "--%s would overwrite %s, a file of part \"%s\"",
                            cli->given[i].flag->name, path, part);
    return PBNN_OK;
}

static pbnn_status check_parts_spared(struct cli *cli, const psoann_circuit *circuit)
{
    for (size_t part = 0; part < psoann_circuit_part_count(circuit); part++) {
        const char *name = psoann_circuit_part_name(circuit, part);
        CLI_TRY(check_spared(cli, psoann_circuit_part_table_path(circuit, part), name));
        CLI_TRY(check_spared(cli, psoann_circuit_part_network_path(circuit, part), name));
    }
    return PBNN_OK;
}

static pbnn_status train_parts(struct cli *cli, psoann_circuit *circuit)
{
    pbnn_job *job;
    CLI_TRY(psoann_circuit_train(circuit, cli->options[1], &job, cli->err));
    CLI_TRY(cli_run_job(cli, job, NULL, NULL));
    for (size_t part = 0; part < psoann_circuit_part_count(circuit); part++) {
        if (psoann_circuit_part_state(circuit, part) != PSOANN_PART_TRAINED)
            continue;
        bool inexact = is_inexact(circuit, part);
        const char *path = inexact ? NULL : psoann_circuit_part_network_path(circuit, part);
        cli_note(cli, "trained part \"%s\": %s%s%s", psoann_circuit_part_name(circuit, part),
                 inexact ? "INEXACT" : "exact", path ? ", saved to " : "", path ? path : "");
        cli->missed |= inexact && !pbnn_options_int(cli->options[0], "approximate");
    }
    return PBNN_OK;
}

static json_t *describe_parts(const psoann_circuit *circuit)
{
    json_t *parts = json_array();
    for (size_t part = 0; part < psoann_circuit_part_count(circuit); part++) {
        const psoann_network *network = psoann_circuit_part_network(circuit, part);
        psoann_mark mark = psoann_network_mark(network);
        cli_json_append(
            &parts,
            json_pack("{ss sI sb sI so}", "name", psoann_circuit_part_name(circuit, part), "uses",
                      (json_int_t)psoann_circuit_part_uses(circuit, part), "trained",
                      psoann_circuit_part_state(circuit, part) == PSOANN_PART_TRAINED, "hidden",
                      (json_int_t)psoann_network_hidden_count(network), "exact",
                      mark == PSOANN_UNCHECKED ? json_null() : json_boolean(mark == PSOANN_EXACT)));
    }
    return json_pack("{so}", "parts", parts);
}

static pbnn_status write_circuit(struct cli *cli, psoann_circuit *circuit)
{
    if (!cli_flag(cli, "no-train"))
        CLI_TRY(train_parts(cli, circuit));
    if (cli->interrupted)
        return PBNN_OK;
    if (cli->missed) {
        cli_note(cli, "no netlist was written; give an inexact part more neurons or a larger "
                      "budget, or give --approximate");
        return cli->json ? cli_print_json(cli, describe_parts(circuit)) : PBNN_OK;
    }
    psoann_logic *logic;
    CLI_TRY(check_parts_spared(cli, circuit));
    CLI_TRY(psoann_logic_from_circuit(circuit, cli->options[0], &logic, cli->err));
    return write_logic(cli, logic, describe_parts(circuit));
}

static pbnn_status run_circuit(struct cli *cli)
{
    psoann_circuit *circuit;
    CLI_TRY(cli_check_netlist_flags(cli));
    CLI_TRY(psoann_circuit_load(cli->operands[0], &circuit, cli->err));
    pbnn_status status = write_circuit(cli, circuit);
    psoann_circuit_free(circuit);
    return status;
}

static const struct flag circuit_flags[] = {
    {"no-train", NULL, "refuse a part that has no network, instead of training it", false},
    {0},
};

const struct command cli_circuit_command = {
    .name = "circuit",
    .usage = "CIRCUIT.json [--style compact|paper] -o FILE.v",
    .summary = "Train the parts of a circuit that have no network, and write the whole.",
    .details =
        "A circuit file wires tables and networks by signal name:\n\n"
        "  {\"format\": \"psoann-circuit\", \"version\": 1,\n"
        "   \"inputs\": [\"a\", \"b\", \"c\"], \"outputs\": [\"odd\"],\n"
        "   \"parts\": [{\"name\": \"xor\", \"table\": \"xor.pla\", \"network\": \"xor.json\",\n"
        "              \"uses\": [{\"y\": \"t\"}, {\"a\": \"t\", \"b\": \"c\", \"y\": "
        "\"odd\"}]}]}\n\n"
        "Budgets are for each part. If one stays inexact, the exit status is 1.\n\nExample:\n"
        "  psoann circuit parity.json -o parity.v\n",
    .least_operands = 1,
    .most_operands = 1,
    .flags = {cli_netlist_flags, circuit_flags},
    .options = {psoann_logic_options_new, psoann_circuit_options_new},
    .run = run_circuit,
};
