#include "cli/psoann/commands.h"

static const struct command *const commands[] = {
    &cli_info_command,
    &cli_train_command,
    &cli_check_command,
    &cli_eval_command,
    &cli_logic_command,
    &cli_circuit_command,
    &cli_generator_command,
    &cli_feedback_analyze_command,
    &cli_feedback_simulate_command,
    &cli_feedback_export_command,
    NULL,
};

static const struct program program = {
    .name = "psoann",
    .summary = "Train integer threshold networks to equal a truth table, and write their logic.",
    .commands = commands,
};

int main(int argc, char **argv)
{
    return cli_main(&program, argc, argv);
}
