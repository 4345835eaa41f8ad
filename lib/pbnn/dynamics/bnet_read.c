/* The lines of a .bnet file. All targets are read before any rule, which gives the nodes' order. */
#include "pbnn/dynamics/bnet.h"
#include "pbnn/dynamics/bnet_rule.h"

#include <stdio.h>

struct rule {
    struct span expression;
    size_t line;
};

struct file {
    struct bnet_reader reader;
    LIST_OF(struct rule) rules;
    size_t line; /* being read, or 0 */
};

/* Whether the line, after `target` and its comma, is a header. If so it is left after that. */
static bool take_header(struct span target, struct span *line)
{
    struct span rest = *line;
    struct span second = pbnni_bnet_token(&rest).text;
    if (!pbnni_span_is(target, "targets") ||
        !(pbnni_span_is(second, "factors") || pbnni_span_is(second, "functions")))
        return false;
    *line = rest;
    return true;
}

static pbnn_status end_header(const struct bnet_reader *reader, struct span line)
{
    struct token token = pbnni_bnet_skip_commas(&line);
    if (pbnni_span_is(token.text, "probabilities"))
        return pbnni_bnet_refuse_probabilities(reader);
    return token.kind == TOKEN_END ? PBNN_OK
                                   : pbnni_bnet_unexpected(reader, token, "the end of the header");
}

static pbnn_status add_rule(struct file *file, struct span target, struct span expression)
{
    struct bnet_reader *reader = &file->reader;
    uint64_t literal;
    if (pbnni_bnet_literal(target, &literal))
        return pbnni_fail(reader->err, PBNN_EFORMAT, "%.*s is a constant, so it cannot be a target",
                          SPAN_SHOWN(target));
    uint32_t earlier = pbnni_name_find(&reader->nodes, target);
    if (earlier < file->rules.count)
        return pbnni_fail(reader->err, PBNN_EFORMAT,
                          "\"%.*s\" already has a rule, on line %zu; two rules for one target, and "
                          "probabilities, are not supported",
                          SPAN_SHOWN(target), file->rules.items[earlier].line);
    if (!RESERVE(file->rules.items, file->rules.capacity, file->rules.count + 1))
        return pbnni_no_memory(reader->err);
    PUSH(file, rules) = (struct rule){expression, file->line};
    return pbnni_bnet_add_node(reader, target);
}

static pbnn_status read_target(struct file *file, struct span line)
{
    struct span rest = line;
    if (pbnni_bnet_skip_commas(&rest).kind == TOKEN_END)
        return PBNN_OK;
    struct token target = pbnni_bnet_token(&line);
    if (target.kind != TOKEN_WORD)
        return pbnni_bnet_unexpected(&file->reader, target, "the name of a target");
    struct token comma = pbnni_bnet_token(&line);
    if (comma.kind != ',')
        return pbnni_bnet_unexpected(&file->reader, comma,
                                     "a comma after the target, as in \"name, expression\"");
    return take_header(target.text, &line) ? end_header(&file->reader, line)
                                           : add_rule(file, target.text, line);
}

static pbnn_status read_file(struct file *file, struct span text)
{
    struct bnet_reader *reader = &file->reader;
    TRY(pbnni_span_decode(&text, reader->err));
    for (struct span line; pbnni_span_line(&text, &line);) {
        file->line++;
        TRY(read_target(file, line));
    }
    /* A rule may add nodes, which have none and keep their value. */
    for (uint32_t node = 0; node < reader->nodes.count; node++) {
        pbnn_signal next = reader->netlist->inputs.items[node].signal;
        if (node < file->rules.count) {
            file->line = file->rules.items[node].line;
            reader->line = file->rules.items[node].expression;
            TRY(pbnni_bnet_read_rule(reader, &next));
        }
        pbnn_netlist_output(reader->netlist, pbnn_netlist_input_name(reader->netlist, node), next);
    }
    file->line = 0;
    if (file->rules.count == 0)
        return pbnni_fail(reader->err, PBNN_EFORMAT,
                          "there are no rules; each line should read \"name, expression\"");
    return pbnn_netlist_status(reader->netlist, reader->err);
}

pbnn_status pbnni_bnet_read(const char *text, size_t size, const char *origin,
                            pbnn_netlist **netlist, pbnn_error *err)
{
    struct file file = {.reader = {.err = err}};
    TRY(pbnn_netlist_new("network", &file.reader.netlist, err));
    pbnn_status status = read_file(&file, (struct span){text, size});
    free(file.rules.items);
    free(file.reader.groups.items);
    free(file.reader.arguments.items);
    pbnni_name_set_free(&file.reader.nodes);
    if (status == PBNN_OK) {
        *netlist = file.reader.netlist;
        return PBNN_OK;
    }
    pbnn_netlist_free(file.reader.netlist);
    char place[sizeof "line 18446744073709551615"];
    snprintf(place, sizeof place, "line %zu", file.line);
    if (file.line)
        pbnni_blame(err, status, place);
    return origin ? pbnni_blame(err, status, origin) : status;
}
