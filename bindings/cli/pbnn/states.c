/* Reading and printing states and networks. */
#include "cli/pbnn/network.h"

#include <inttypes.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

enum { BATCH_WORDS = 2048, MOST_LISTED_ENTRIES = 64, REAL_DIGITS = 17 };

pbnn_status cli_states_init(struct cli *cli, const pbnn_net *net, struct cli_states *room)
{
    size_t cells = pbnn_net_cells(net), words = pbnn_state_words(cells);
    *room = (struct cli_states){
        net,  words, BATCH_WORDS / words, calloc(BATCH_WORDS, sizeof(uint64_t)), malloc(cells + 1),
        false};
    return room->states && room->text ? PBNN_OK : cli_no_memory(cli);
}

void cli_states_free(struct cli_states *room)
{
    free(room->states);
    free(room->text);
}

const char *cli_state_text(const struct cli_states *room, const uint64_t *state)
{
    pbnn_state_format(pbnn_net_cells(room->net), 1, state, room->text);
    return room->text;
}

static pbnn_status read_state(struct cli *cli, struct cli_states *room)
{
    const char *text = cli_flag(cli, "state");
    if (!text)
        return cli_fail(cli, "--state is needed: %zu digits 0 or 1, cell 1 first",
                        pbnn_net_cells(room->net));
    CLI_TRY(pbnn_state_parse(pbnn_net_cells(room->net), text, room->states, cli->err));
    /* No update is made, but a state against a fixed node is refused before anything is printed. */
    return pbnn_net_step(room->net, 1, room->states, 0, room->states, cli->err);
}

pbnn_status cli_with_state(struct cli *cli, const pbnn_net *net,
                           pbnn_status (*action)(struct cli *cli, struct cli_states *room))
{
    struct cli_states room;
    pbnn_status status = cli_states_init(cli, net, &room);
    if (status == PBNN_OK)
        status = read_state(cli, &room);
    if (status == PBNN_OK)
        status = action(cli, &room);
    cli_states_free(&room);
    return status;
}

static void print_heading(const pbnn_net *net)
{
    printf("%6s", "step");
    for (size_t cell = 1; cell <= pbnn_net_cells(net); cell++)
        printf(" %s", pbnn_net_cell_name(net, cell));
    putchar('\n');
}

static void print_row(const pbnn_net *net, const char *bits, uint64_t step, enum cli_layout layout)
{
    if (layout == CLI_JSON_LIST) {
        fputs(step ? ", \"" : "\"", stdout);
        fputs(bits, stdout);
        putchar('"');
        return;
    }
    if (layout == CLI_BITS) {
        puts(bits);
        return;
    }
    printf(layout == CLI_TABLE ? "%6" PRIu64 : "%6" PRIu64 " ", step);
    for (size_t i = 0; bits[i]; i++) {
        if (layout == CLI_TABLE)
            printf(" %*c", (int)strlen(pbnn_net_cell_name(net, i + 1)), bits[i]);
        else
            fputs(bits[i] == '1' ? "\u2588" : "\u00B7", stdout);
    }
    putchar('\n');
}

pbnn_status cli_print_trajectory(struct cli *cli, struct cli_states *room, uint64_t count,
                                 enum cli_layout layout)
{
    if (layout == CLI_TABLE)
        print_heading(room->net);
    if (layout == CLI_JSON_LIST)
        putchar('[');
    for (uint64_t step = 0; step < count && !ferror(stdout);) {
        size_t batch = (size_t)(count - step < room->capacity ? count - step : room->capacity - 1);
        CLI_TRY(pbnn_net_trajectory(room->net, room->states, batch, room->states, cli->err));
        if (room->shows_hidden)
            CLI_TRY(pbnn_net_hidden(room->net, batch, room->states, room->states, cli->err));
        for (size_t i = 0; i < batch; i++, step++)
            print_row(room->net, cli_state_text(room, room->states + i * room->words), step,
                      layout);
        memcpy(room->states, room->states + batch * room->words, room->words * sizeof(uint64_t));
    }
    if (layout == CLI_JSON_LIST)
        putchar(']');
    return PBNN_OK;
}

static void print_list(size_t count, const uint32_t *values, const char *separator)
{
    for (size_t i = 0; i < count && i < MOST_LISTED_ENTRIES; i++)
        printf("%s%" PRIu32, i ? separator : "", values[i]);
    if (count > MOST_LISTED_ENTRIES)
        printf("%s...", separator);
}

static void print_nodes(const pbnn_net *net)
{
    printf("Boolean network of %zu nodes, updated synchronously\nNodes:", pbnn_net_cells(net));
    for (size_t cell = 1; cell <= pbnn_net_cells(net); cell++) {
        printf(" %s", pbnn_net_cell_name(net, cell));
        if (pbnn_net_cell_fixed(net, cell) >= 0)
            printf("=%d", (int)pbnn_net_cell_fixed(net, cell));
    }
    putchar('\n');
}

void cli_print_network(const pbnn_net *net)
{
    if (!pbnn_net_is_pbnn(net)) {
        print_nodes(net);
        return;
    }
    size_t rules = pbnn_net_rule_count(net);
    int32_t cn = rules == 1 ? pbnn_rule_cn(pbnn_net_rules(net)[0]) : -1;
    printf("N = %zu, ", pbnn_net_cells(net));
    if (cn >= 0)
        printf("CN%d, ", (int)cn);
    fputs(rules == 1 ? "rule " : "rules ", stdout);
    print_list(rules, pbnn_net_rules(net), ",");
    fputs(", P(", stdout);
    print_list(pbnn_net_cells(net), pbnn_net_perm(net), " ");
    puts(")");
}

static void add_nodes(json_t **object, const pbnn_net *net)
{
    json_t *nodes = json_array(), *fixed = json_object();
    for (size_t cell = 1; cell <= pbnn_net_cells(net); cell++) {
        const char *name = pbnn_net_cell_name(net, cell);
        cli_json_append(&nodes, json_string(name));
        if (pbnn_net_cell_fixed(net, cell) >= 0)
            cli_json_set(&fixed, name, json_integer(pbnn_net_cell_fixed(net, cell)));
    }
    cli_json_set(object, "nodes", nodes);
    cli_json_set(object, "fixed", fixed);
}

pbnn_status cli_open_json(struct cli *cli, const pbnn_net *net, json_t *head)
{
    json_t *object = json_pack("{sI}", "n", (json_int_t)pbnn_net_cells(net));
    if (!pbnn_net_is_pbnn(net))
        add_nodes(&object, net);
    char *text = json_object_update(object, head) == 0
                     ? json_dumps(object, JSON_EMBED | JSON_REAL_PRECISION(REAL_DIGITS))
                     : NULL;
    json_decref(object);
    json_decref(head);
    if (!text)
        return cli_no_memory(cli);
    printf("{%s", text);
    free(text);
    return PBNN_OK;
}
