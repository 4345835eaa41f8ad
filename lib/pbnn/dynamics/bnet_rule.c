#include "pbnn/dynamics/bnet_rule.h"

#include "netlist/count.h"
#include "pbnn/dynamics/bnet.h"

#define malformed(reader, ...) pbnni_fail((reader)->err, PBNN_EFORMAT, __VA_ARGS__)

pbnn_status pbnni_bnet_unexpected(const struct bnet_reader *reader, struct token token,
                                  const char *expected)
{
    if (token.kind == TOKEN_END)
        return malformed(reader, "expected %s, but the line ends", expected);
    if (token.kind == '[')
        return malformed(reader, "temporal operators and delays such as x[-2] are not supported");
    if (token.kind == '"')
        return malformed(reader, "a .bnet file has no quotation marks; remove them");
    return malformed(reader, "expected %s, but found \"%.*s\"", expected, SPAN_SHOWN(token.text));
}

pbnn_status pbnni_bnet_refuse_probabilities(const struct bnet_reader *reader)
{
    return malformed(reader, "probabilities are not supported; give each target one rule, and no "
                             "third column");
}

pbnn_status pbnni_bnet_add_node(struct bnet_reader *reader, struct span name)
{
    if (reader->nodes.count == BNET_MOST_NODES)
        return pbnni_fail(reader->err, PBNN_ELIMIT, "a network has at most %d nodes",
                          BNET_MOST_NODES);
    uint32_t node = pbnni_name_add(&reader->nodes, name);
    if (node == NO_NAME)
        return pbnni_no_memory(reader->err);
    pbnn_netlist_input(reader->netlist, pbnni_name_text(&reader->nodes, node));
    return pbnn_netlist_status(reader->netlist, reader->err);
}

/* A name with no rule must be plain, or `a+b` would pass for an input. */
static pbnn_status add_input(struct bnet_reader *reader, struct span name)
{
    for (size_t i = 0; i < name.length; i++)
        if (!pbnni_is_word_character(name.data[i]))
            return malformed(
                reader,
                "\"%.*s\" has no rule, and is not a plain name. The operators are !, & "
                "and |; if it is an input, give it the rule that it keeps its value",
                SPAN_SHOWN(name));
    return pbnni_bnet_add_node(reader, name);
}

static pbnn_status read_atom(struct bnet_reader *reader, struct span word, pbnn_signal *value)
{
    uint32_t node = pbnni_name_find(&reader->nodes, word);
    uint64_t literal;
    if (node == NO_NAME && pbnni_bnet_literal(word, &literal)) {
        if (literal > 1)
            return malformed(reader, "%.*s is not a Boolean value; use 0 or 1", SPAN_SHOWN(word));
        *value = literal ? PBNN_HIGH : PBNN_LOW;
        return PBNN_OK;
    }
    if (node == NO_NAME) {
        node = (uint32_t)reader->nodes.count;
        TRY(add_input(reader, word));
    }
    *value = reader->netlist->inputs.items[node].signal;
    return PBNN_OK;
}

static pbnn_signal apply(pbnn_netlist *netlist, enum function function, pbnn_signal *bits,
                         size_t count, uint64_t bound)
{
    switch (function) {
    case FUNCTION_ANY:
        return pbnn_netlist_any(netlist, count, bits);
    case FUNCTION_MAJ:
        return pbnni_compare_count(netlist, bits, count, count / 2).above;
    case FUNCTION_SUMGT:
        return pbnni_compare_count(netlist, bits, count, bound).above;
    case FUNCTION_SUMLT:
        return pbnni_compare_count(netlist, bits, count, bound).below;
    case FUNCTION_SUMIS: {
        struct comparison sum = pbnni_compare_count(netlist, bits, count, bound);
        return pbnni_invert(pbnn_netlist_or(netlist, sum.above, sum.below));
    }
    default:
        return pbnn_netlist_all(netlist, count, bits);
    }
}

static struct group *innermost(const struct bnet_reader *reader)
{
    return &reader->groups.items[reader->groups.count - 1];
}

static pbnn_status open_group(struct bnet_reader *reader, bool negated, enum function function)
{
    if (reader->groups.count > BNET_MOST_NESTING)
        return pbnni_fail(reader->err, PBNN_ELIMIT, "parentheses may nest at most %d deep",
                          BNET_MOST_NESTING);
    if (!RESERVE(reader->groups.items, reader->groups.capacity, reader->groups.count + 1))
        return pbnni_no_memory(reader->err);
    PUSH(reader, groups) =
        (struct group){PBNN_LOW, PBNN_HIGH, negated, function, reader->arguments.count};
    return PBNN_OK;
}

static void add_factor(struct bnet_reader *reader, pbnn_signal factor, bool negated)
{
    struct group *group = innermost(reader);
    group->product =
        pbnn_netlist_and(reader->netlist, group->product, pbnni_invert_if(factor, negated));
}

static void end_product(struct bnet_reader *reader)
{
    struct group *group = innermost(reader);
    group->sum = pbnn_netlist_or(reader->netlist, group->sum, group->product);
    group->product = PBNN_HIGH;
}

static pbnn_status end_argument(struct bnet_reader *reader)
{
    if (!RESERVE(reader->arguments.items, reader->arguments.capacity, reader->arguments.count + 1))
        return pbnni_no_memory(reader->err);
    end_product(reader);
    PUSH(reader, arguments) = innermost(reader)->sum;
    innermost(reader)->sum = PBNN_LOW;
    return PBNN_OK;
}

static void close_group(struct bnet_reader *reader, uint64_t bound)
{
    struct group group = *innermost(reader);
    pbnn_signal value =
        apply(reader->netlist, group.function, reader->arguments.items + group.first_argument,
              reader->arguments.count - group.first_argument, bound);
    reader->arguments.count = group.first_argument;
    reader->groups.count--;
    add_factor(reader, value, group.negated);
}

static bool takes_bound(const struct bnet_reader *reader)
{
    return innermost(reader)->function >= FUNCTION_SUMGT;
}

/* Takes "K)" off the line, if that is what follows. */
static bool take_bound(struct bnet_reader *reader, uint64_t *bound)
{
    struct span rest = reader->line;
    struct token number = pbnni_bnet_token(&rest);
    if (number.kind != TOKEN_WORD || !pbnni_bnet_literal(number.text, bound) ||
        pbnni_bnet_token(&rest).kind != ')')
        return false;
    reader->line = rest;
    return true;
}

static pbnn_status open_function(struct bnet_reader *reader, struct span word, bool negated)
{
    enum function function = pbnni_bnet_function(word);
    if (function == FUNCTION_TEMPORAL)
        return malformed(reader, "temporal operators such as %.*s() are not supported",
                         SPAN_SHOWN(word));
    if (function == FUNCTION_NONE)
        return malformed(reader,
                         "\"%.*s\" is not a function; those are all, any, maj, sumgt, sumlt and "
                         "sumis, and the operators are !, & and |",
                         SPAN_SHOWN(word));
    return open_group(reader, negated, function);
}

/* Reads up to and including the next name or constant, opening groups on the way. */
static pbnn_status read_factor(struct bnet_reader *reader)
{
    for (bool negated = false;;) {
        struct token token = pbnni_bnet_token(&reader->line);
        struct span rest = reader->line;
        if (token.kind == '!') {
            negated = !negated;
            continue;
        }
        if (token.kind == '(') {
            TRY(open_group(reader, negated, FUNCTION_NONE));
        } else if (token.kind != TOKEN_WORD) {
            return pbnni_bnet_unexpected(reader, token, "a name, 0, 1, ! or (");
        } else if (pbnni_bnet_token(&rest).kind == '(') {
            TRY(open_function(reader, token.text, negated));
            reader->line = rest;
        } else {
            pbnn_signal atom;
            TRY(read_atom(reader, token.text, &atom));
            add_factor(reader, atom, negated);
            return PBNN_OK;
        }
        negated = false;
    }
}

static pbnn_status read_closing(struct bnet_reader *reader)
{
    if (reader->groups.count == 1)
        return malformed(reader, "a ) has no ( before it");
    if (takes_bound(reader))
        return malformed(reader, "sumgt, sumlt and sumis take some values and then a whole number");
    TRY(end_argument(reader));
    close_group(reader, 0);
    return PBNN_OK;
}

/* A comma after the whole rule starts a third column. */
static pbnn_status read_extra_columns(struct bnet_reader *reader)
{
    struct token token = pbnni_bnet_skip_commas(&reader->line);
    if (token.kind == TOKEN_END)
        return PBNN_OK;
    if (pbnni_is_digit(token.text.data[0]) || token.text.data[0] == '.')
        return pbnni_bnet_refuse_probabilities(reader);
    return pbnni_bnet_unexpected(reader, token, "nothing after the rule and its comma");
}

/* Reads what follows a factor, closing groups on the way, until a factor is due or it is `done`. */
static pbnn_status read_operator(struct bnet_reader *reader, bool *done)
{
    for (;;) {
        struct token token = pbnni_bnet_token(&reader->line);
        bool outermost = reader->groups.count == 1;
        uint64_t bound;
        if (token.kind == '&' || token.kind == '|') {
            if (token.kind == '|')
                end_product(reader);
            return PBNN_OK;
        }
        if (outermost && (token.kind == TOKEN_END || token.kind == ',')) {
            *done = true;
            return read_extra_columns(reader);
        }
        if (token.kind == ')') {
            TRY(read_closing(reader));
            continue;
        }
        if (token.kind != ',' || innermost(reader)->function == FUNCTION_NONE)
            return pbnni_bnet_unexpected(reader, token, outermost ? "& or |" : "&, | or )");
        TRY(end_argument(reader));
        if (!takes_bound(reader) || !take_bound(reader, &bound))
            return PBNN_OK;
        close_group(reader, bound);
    }
}

pbnn_status pbnni_bnet_read_rule(struct bnet_reader *reader, pbnn_signal *value)
{
    reader->groups.count = 0;
    TRY(open_group(reader, false, FUNCTION_NONE));
    for (bool done = false; !done;) {
        TRY(read_factor(reader));
        TRY(read_operator(reader, &done));
    }
    end_product(reader);
    *value = innermost(reader)->sum;
    return pbnn_netlist_status(reader->netlist, reader->err);
}
