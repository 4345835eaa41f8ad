#include "cli/pbnn/commands.h"

int main(int argc, char **argv)
{
    return cli_main(&pbnn_program, argc, argv);
}
