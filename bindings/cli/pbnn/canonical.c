#include "cli/pbnn/commands.h"
#include "cli/pbnn/network.h"

#include <inttypes.h>
#include <stdio.h>
#include <stdlib.h>

/* A whole class is N x N entries, so by default a large one is cut to about this many. */
enum { DEFAULT_ENTRIES = 1000000 };

static const struct flag flags[] = {
    {"perm", "P", "permutation, as \"1 5 2 6 3 7 4\", 1,5,2,6,3,7,4 or P1526374", false},
    {"top", "K", "equivalent identifiers to list; 0 is all, as is the default up to N = 1000",
     false},
    {0},
};

static void print_perm(const struct cli *cli, size_t cells, const uint32_t *perm)
{
    fputs(cli->json ? "[" : "P(", stdout);
    for (size_t i = 0; i < cells; i++)
        printf("%s%" PRIu32, i == 0 ? "" : cli->json ? ", " : " ", perm[i]);
    fputs(cli->json ? "]" : ")\n", stdout);
}

static pbnn_status print_class(struct cli *cli, size_t cells, uint32_t *perm)
{
    uint64_t top = DEFAULT_ENTRIES / cells;
    size_t size;
    CLI_TRY(cli_flag_number(cli, "top", 0, UINT64_MAX, &top));
    CLI_TRY(pbnn_perm_canonical(cells, perm, perm, &size, cli->err));
    size_t shown = top && top < size ? (size_t)top : size;
    fputs(cli->json ? "{\"canonical\": " : "Canonical: ", stdout);
    print_perm(cli, cells, perm);
    if (cli->json)
        printf(", \"class_size\": %zu, \"truncated\": %s, \"equivalent\": [", size,
               shown < size ? "true" : "false");
    else
        printf("Equivalent identifiers: %zu%s\n", size,
               shown < size ? ", of which the first are" : "");
    for (size_t i = 0; i < shown && !ferror(stdout); i++) {
        fputs(!cli->json ? "  " : i ? ", " : "", stdout);
        print_perm(cli, cells, perm);
        CLI_TRY(pbnn_perm_shift(cells, perm, 1, perm, cli->err));
    }
    if (cli->json)
        puts("]}");
    return PBNN_OK;
}

static pbnn_status run(struct cli *cli)
{
    uint32_t *perm;
    size_t cells;
    CLI_TRY(cli_read_perm(cli, &perm, &cells));
    pbnn_status status = print_class(cli, cells, perm);
    free(perm);
    return status;
}

const struct command cli_canonical_command = {
    .name = "canonical",
    .usage = "--perm P",
    .summary = "Give a permutation's canonical identifier, and its equivalent shifts.",
    .details = "The shifts are listed in turn, from the canonical identifier on.\n"
               "\nExample:\n"
               "  pbnn canonical --perm P2637415\n",
    .flags = {flags},
    .run = run,
};
