/* The commands of psoann. */
#ifndef CLI_PSOANN_COMMANDS_H
#define CLI_PSOANN_COMMANDS_H

#include "cli/cli.h"

#include <psoann.h>

extern const struct command cli_check_command;
extern const struct command cli_circuit_command;
extern const struct command cli_eval_command;
extern const struct command cli_feedback_analyze_command;
extern const struct command cli_feedback_export_command;
extern const struct command cli_feedback_simulate_command;
extern const struct command cli_generator_command;
extern const struct command cli_info_command;
extern const struct command cli_logic_command;
extern const struct command cli_train_command;

/* Loads a table. The command lists psoann_table_options_new among its options. */
pbnn_status cli_load_table(struct cli *cli, const char *path, psoann_table **table);

/* The names of a table's inputs or outputs, by psoann_table_input_name or its like. */
typedef const char *(*cli_column_name)(const psoann_table *table, size_t index);
void cli_print_names(const char *label, const psoann_table *table, cli_column_name name);

#endif
