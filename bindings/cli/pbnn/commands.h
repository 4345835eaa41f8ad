/* The commands of pbnn. */
#ifndef CLI_PBNN_COMMANDS_H
#define CLI_PBNN_COMMANDS_H

#include "cli/cli.h"

extern const struct program pbnn_program;

#endif
