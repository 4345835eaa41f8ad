#include "cli/pbnn/network.h"

#include <stdlib.h>
#include <string.h>

const struct flag cli_network_flags[] = {
    {"cn", "K", "connection number, from 0 to 7", false},
    {"rule", "R", "Wolfram rule, or one for each cell with commas between", false},
    {"perm", "P", "permutation, as \"1 5 2 6 3 7 4\", 1,5,2,6,3,7,4 or P1526374", false},
    {"n", "N", "number of cells; without --perm, the identity", false},
    {0},
};

const struct flag cli_fix_flags[] = {
    {"fix", "NODE=0|1,...", "hold nodes at 0 (knock-out) or 1 (over-expression)", false},
    {0},
};

pbnn_status cli_read_perm(struct cli *cli, uint32_t **perm, size_t *cells)
{
    const char *text = cli_flag(cli, "perm");
    if (!text)
        return cli_fail(cli, "--perm is needed");
    uint32_t *entries = calloc(strlen(text) + 1, sizeof *entries);
    if (!entries)
        return cli_no_memory(cli);
    pbnn_status status = pbnn_perm_parse(text, entries, strlen(text), cells, cli->err);
    if (status == PBNN_OK)
        *perm = entries;
    else
        free(entries);
    return status;
}

pbnn_status cli_read_rules(struct cli *cli, uint32_t **rules, size_t *count)
{
    static const char separators[] = ", \t\r\n[]";
    const char *text = cli_flag(cli, "rule");
    uint32_t *list = calloc(strlen(text) + 1, sizeof *list);
    if (!list)
        return cli_no_memory(cli);
    size_t found = 0;
    for (text += strspn(text, separators); *text; text += strspn(text, separators)) {
        size_t length = strcspn(text, separators);
        unsigned long long rule = strtoull(text, NULL, 10);
        if (strspn(text, "0123456789") != length || rule > UINT32_MAX) {
            free(list);
            return cli_fail(cli, "--rule has \"%.*s\", but Wolfram rules are numbers from 0 to 255",
                            (int)length, text);
        }
        list[found++] = (uint32_t)rule;
        text += length;
    }
    *rules = list;
    *count = found;
    return PBNN_OK;
}

static pbnn_status make_pbnn(struct cli *cli, size_t cells, const uint32_t *perm, pbnn_net **net)
{
    if (cli_flag(cli, "cn")) {
        uint64_t cn = 0;
        CLI_TRY(cli_flag_number(cli, "cn", 0, UINT32_MAX, &cn));
        return pbnn_net_new_cn(cells, (uint32_t)cn, perm, net, cli->err);
    }
    uint32_t *rules;
    size_t count;
    CLI_TRY(cli_read_rules(cli, &rules, &count));
    pbnn_status status = pbnn_net_new(cells, rules, count, perm, net, cli->err);
    free(rules);
    return status;
}

static pbnn_status from_flags(struct cli *cli, pbnn_net **net)
{
    if (!cli_flag(cli, "cn") == !cli_flag(cli, "rule"))
        return cli_fail(cli, "%s",
                        cli_flag(cli, "cn")
                            ? "give --cn or --rule, not both"
                            : "a network is needed: --cn or --rule with --perm, or a file");
    if (!cli_flag(cli, "perm") && !cli_flag(cli, "n"))
        return cli_fail(cli, "--perm is needed, or --n for the identity");
    uint64_t n = 0;
    CLI_TRY(cli_flag_number(cli, "n", 0, UINT32_MAX, &n));
    uint32_t *perm = NULL;
    size_t cells = (size_t)n;
    if (cli_flag(cli, "perm"))
        CLI_TRY(cli_read_perm(cli, &perm, &cells));
    pbnn_status status =
        cli_flag(cli, "n") && cells != n
            ? cli_fail(cli, "--n is %zu, but the permutation has %zu entries", (size_t)n, cells)
            : make_pbnn(cli, cells, perm, net);
    free(perm);
    return status;
}

static pbnn_status from_file(struct cli *cli, pbnn_net **net)
{
    for (const struct flag *flag = cli_network_flags; flag->name; flag++)
        if (cli_flag(cli, flag->name))
            return cli_fail(
                cli, "there are both --%s and the file \"%s\"; quote a value that holds blanks",
                flag->name, cli->operands[0]);
    return pbnn_net_load(cli->operands[0], net, cli->err);
}

/* Cuts `list` into names, in place. */
static pbnn_status split_fixes(struct cli *cli, char *list, const char **names, uint32_t *values,
                               size_t *count)
{
    char *rest = NULL;
    for (char *item = strtok_r(list, ",", &rest); item; item = strtok_r(NULL, ",", &rest)) {
        char *equals = strrchr(item, '=');
        const char *value = equals ? equals + 1 + strspn(equals + 1, " ") : "";
        if (!equals || (*value != '0' && *value != '1') || value[1 + strspn(value + 1, " ")])
            return cli_fail(cli, "--fix has \"%s\", but each item reads NODE=0 or NODE=1", item);
        while (equals > item && equals[-1] == ' ')
            equals--;
        *equals = '\0';
        names[*count] = item + strspn(item, " ");
        values[(*count)++] = *value == '1';
    }
    return PBNN_OK;
}

pbnn_status cli_fix_network(struct cli *cli, pbnn_net **net)
{
    const char *text = cli_flag(cli, "fix");
    if (!text)
        return PBNN_OK;
    size_t count = 0, most = strlen(text) + 1;
    char *list = strdup(text);
    const char **names = calloc(most, sizeof *names);
    uint32_t *values = calloc(most, sizeof *values);
    pbnn_net *whole = *net;
    *net = NULL;
    pbnn_status status = list && names && values ? split_fixes(cli, list, names, values, &count)
                                                 : cli_no_memory(cli);
    if (status == PBNN_OK)
        status = pbnn_net_fix(whole, count, names, values, net, cli->err);
    pbnn_net_free(whole);
    free(list);
    free(names);
    free(values);
    return status;
}

pbnn_status cli_load_network(struct cli *cli, pbnn_net **net)
{
    CLI_TRY(cli->operand_count ? from_file(cli, net) : from_flags(cli, net));
    return cli_fix_network(cli, net);
}

pbnn_status cli_with_network(struct cli *cli, cli_net_action *action)
{
    pbnn_net *net;
    CLI_TRY(cli_load_network(cli, &net));
    pbnn_status status = action(cli, net);
    pbnn_net_free(net);
    return status;
}
