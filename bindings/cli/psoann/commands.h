/* The commands of psoann. */
#ifndef CLI_PSOANN_COMMANDS_H
#define CLI_PSOANN_COMMANDS_H

#include "cli/cli.h"

#include <psoann.h>

#endif
