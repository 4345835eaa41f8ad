#include "cli/pbnn/commands.h"

static const struct command *const commands[] = {
    NULL,
};

const struct program pbnn_program = {
    .name = "pbnn",
    .summary = "Exact dynamics, search and hardware for permutation binary neural networks.",
    .commands = commands,
};
