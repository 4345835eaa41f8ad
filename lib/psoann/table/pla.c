/* Espresso's PLA format, for two-valued functions. */
#include "psoann/table/readers.h"
#include "psoann/table/slice.h"

enum { NOT_A_SYMBOL = -1 };

struct pla {
    struct source *source;
    uint64_t inputs, outputs;
    bool lists_on, lists_dont_care, lists_off; /* the f, d and r of the type */
    bool in_title, ended;
    struct names names;
    size_t next_name, end_of_names; /* of a list of names that may go on over the next line */
    struct row_list rows;
    symbol_row symbols;
    size_t filled, first_line; /* of the row being read, which may wrap */
};

static int symbol_of(char c)
{
    switch (c) {
    case '0':
        return SYMBOL_0;
    case '1':
    case '4':
        return SYMBOL_1;
    case '-':
    case '2':
        return SYMBOL_DONT_CARE;
    case '~':
    case '3':
        return SYMBOL_NOTHING;
    default:
        return NOT_A_SYMBOL;
    }
}

static bool is_filler(char c)
{
    return c == '|' || pbnni_is_blank(c);
}

/* Takes the next word off a line. It is empty at the end, and at a comment. */
static struct span take_word(struct span *line)
{
    *line = pbnni_span_trim(*line);
    struct span word = {line->data, 0};
    if (line->length && line->data[0] == '#')
        return word;
    while (word.length < line->length && !pbnni_is_blank(word.data[word.length]))
        word.length++;
    *line = (struct span){line->data + word.length, line->length - word.length};
    return word;
}

bool psoanni_looks_like_pla(struct span start)
{
    enum { LINES_SEARCHED = 1000 };
    struct span line;
    for (int i = 0; i < LINES_SEARCHED && pbnni_span_line(&start, &line); i++) {
        struct span word = take_word(&line);
        if (pbnni_span_is(word, ".i") || pbnni_span_is(word, ".mv"))
            return true;
    }
    return false;
}

static bool is_row(struct span line)
{
    for (size_t i = 0; i < line.length && line.data[i] != '#'; i++)
        if (symbol_of(line.data[i]) == NOT_A_SYMBOL && !is_filler(line.data[i]))
            return false;
    return true;
}

static pbnn_status read_count(struct pla *pla, const char *keyword, struct span line,
                              uint64_t *count, pbnn_error *err)
{
    uint64_t value;
    if (!pbnni_span_integer(take_word(&line), &value) || value == 0 || take_word(&line).length)
        return fail_at_line(pla->source, err, "%s must be followed by one number, 1 or more",
                            keyword);
    if (*count && *count != value)
        return fail_at_line(pla->source, err, "%s is given twice", keyword);
    *count = value;
    return psoanni_table_check_shape(MAX(pla->inputs, 1), MAX(pla->outputs, 1), err);
}

static pbnn_status read_type(struct pla *pla, struct span line, pbnn_error *err)
{
    static const char *const types[] = {"f", "r", "fd", "fr", "dr", "fdr"};
    struct span word = take_word(&line);
    if (pla->rows.count)
        return fail_at_line(pla->source, err, "%s must come before the rows", ".type");
    for (size_t i = 0; i < COUNT_OF(types); i++) {
        if (!pbnni_span_is(word, types[i]))
            continue;
        pla->lists_on = strchr(types[i], 'f');
        pla->lists_dont_care = strchr(types[i], 'd');
        pla->lists_off = strchr(types[i], 'r');
        return PBNN_OK;
    }
    return fail_at_line(pla->source, err, "the type \"%.*s\" is none of f, r, fd, fr, dr and fdr",
                        SPAN_SHOWN(word));
}

/* Input names are kept from 0 and output names from TABLE_MAX_INPUTS, as .ilb may precede .o. */
static pbnn_status read_names(struct pla *pla, struct span line, pbnn_error *err)
{
    for (struct span word; (word = take_word(&line)).length;) {
        if (pbnni_span_is(word, "\\"))
            continue;
        if (pla->next_name == pla->end_of_names)
            return fail_at_line(pla->source, err,
                                "\"%.*s\" is one name more than there are columns",
                                SPAN_SHOWN(word));
        TRY(psoanni_names_set(&pla->names, pla->next_name++, word, err));
    }
    return PBNN_OK;
}

static pbnn_status start_names(struct pla *pla, bool of_inputs, struct span line, pbnn_error *err)
{
    uint64_t count = of_inputs ? pla->inputs : pla->outputs;
    if (count == 0)
        return fail_at_line(pla->source, err, "%s",
                            of_inputs ? ".ilb must come after .i" : ".ob must come after .o");
    pla->next_name = of_inputs ? 0 : TABLE_MAX_INPUTS;
    pla->end_of_names = pla->next_name + (size_t)count;
    return read_names(pla, line, err);
}

static bool is_one_of(struct span word, const char *const *words)
{
    while (*words && !pbnni_span_is(word, *words))
        words++;
    return *words != NULL;
}

static pbnn_status read_keyword(struct pla *pla, struct span line, pbnn_error *err)
{
    static const char *const endings[] = {".e", ".end", NULL};
    static const char *const ignored[] = {".p", ".phase", ".pair", ".model", ".name", NULL};
    static const char *const multiple_valued[] = {
        ".mv", ".kiss", ".label", ".symbolic", ".symbolic-output", NULL};
    struct span word = take_word(&line);
    pla->in_title = false;
    pla->end_of_names = pla->next_name;
    pla->ended = is_one_of(word, endings);
    if (pla->ended || is_one_of(word, ignored))
        return PBNN_OK;
    if (pbnni_span_is(word, ".i"))
        return read_count(pla, ".i", line, &pla->inputs, err);
    if (pbnni_span_is(word, ".o"))
        return read_count(pla, ".o", line, &pla->outputs, err);
    if (pbnni_span_is(word, ".ilb") || pbnni_span_is(word, ".ob"))
        return start_names(pla, pbnni_span_is(word, ".ilb"), line, err);
    if (pbnni_span_is(word, ".type"))
        return read_type(pla, line, err);
    if (is_one_of(word, multiple_valued))
        return fail_at_line(pla->source, err,
                            "%.*s marks a multiple-valued PLA; only two-valued ones can be read",
                            SPAN_SHOWN(word));
    return fail_at_line(pla->source, err, "the keyword %.*s is not known", SPAN_SHOWN(word));
}

static enum unlisted unlisted_of(const struct pla *pla)
{
    return !pla->lists_off ? UNLISTED_0 : pla->lists_on ? UNLISTED_DONT_CARE : UNLISTED_1;
}

/* Runs at the first row, so that a table past the limit is refused before it is read. */
static pbnn_status start_rows(struct pla *pla, pbnn_error *err)
{
    if (pla->inputs == 0 || pla->outputs == 0)
        return fail_at_line(pla->source, err, "%s must give the number of %s before any row",
                            pla->inputs ? ".o" : ".i", pla->inputs ? "outputs" : "inputs");
    pla->rows.columns = (size_t)(pla->inputs + pla->outputs);
    if (unlisted_of(pla) == UNLISTED_DONT_CARE)
        return PBNN_OK;
    return psoanni_table_check_expansion(
        (size_t)pla->inputs, "as this type requires; \".type fr\" lists single rows", err);
}

static pbnn_status finish_row(struct pla *pla, pbnn_error *err)
{
    const uint8_t meanings[] = {
        pla->lists_off ? SYMBOL_0 : SYMBOL_NOTHING,
        pla->lists_on ? SYMBOL_1 : SYMBOL_NOTHING,
        pla->lists_dont_care ? SYMBOL_DONT_CARE : SYMBOL_NOTHING,
        SYMBOL_NOTHING,
    };
    if (memchr(pla->symbols, SYMBOL_NOTHING, (size_t)pla->inputs))
        return fail_at_line(pla->source, err, "an input must be 0, 1 or -, not %s", "~ or 3");
    for (size_t i = (size_t)pla->inputs; i < pla->rows.columns; i++)
        pla->symbols[i] = meanings[pla->symbols[i]];
    pla->filled = 0;
    return psoanni_rows_append(&pla->rows, pla->symbols, pla->first_line, err);
}

/* A row may wrap but must end with its line, or a lost character would shift all that follows. */
static pbnn_status fail_length(const struct pla *pla, const char *fault, pbnn_error *err)
{
    return pbnni_fail(err, PBNN_EFORMAT,
                      "line %zu: the row %s; .i and .o call for %zu inputs and %zu outputs",
                      pla->first_line, fault, (size_t)pla->inputs, (size_t)pla->outputs);
}

static pbnn_status read_row(struct pla *pla, struct span line, pbnn_error *err)
{
    if (pla->rows.columns == 0)
        TRY(start_rows(pla, err));
    if (pla->filled == 0)
        pla->first_line = pla->source->line;
    pla->end_of_names = pla->next_name;
    size_t columns = pla->rows.columns, filled = pla->filled;
    for (size_t i = 0; i < line.length && line.data[i] != '#';) {
        if (i + 8 <= line.length && filled + 8 <= columns &&
            are_binary_digits(load_bytes(line.data + i))) {
            store_bytes(pla->symbols + filled, load_bytes(line.data + i) & EACH_BYTE(1));
            i += 8;
            filled += 8;
            continue;
        }
        int symbol = symbol_of(line.data[i]);
        if (symbol == NOT_A_SYMBOL && !is_filler(line.data[i]))
            return fail_at_line(pla->source, err, "a row holds 0, 1, - and ~, but not \"%.*s\"",
                                SPAN_SHOWN(psoanni_character_at(line, i)));
        if (symbol != NOT_A_SYMBOL && filled == columns)
            return fail_length(pla, pla->filled ? "is too short" : "is too long", err);
        if (symbol != NOT_A_SYMBOL)
            pla->symbols[filled++] = (uint8_t)symbol;
        i++;
    }
    pla->filled = filled;
    return filled == columns ? finish_row(pla, err) : PBNN_OK;
}

static pbnn_status read_line(struct pla *pla, struct span line, pbnn_error *err)
{
    line = pbnni_span_trim(line);
    if (line.length == 0 || line.data[0] == '#')
        return PBNN_OK;
    if (line.data[0] == '.')
        return pla->filled ? fail_length(pla, "is too short", err) : read_keyword(pla, line, err);
    if (pla->in_title && !is_row(line))
        return PBNN_OK;
    if (pla->next_name < pla->end_of_names && !is_row((struct span){line.data, 1}))
        return read_names(pla, line, err);
    return read_row(pla, line, err);
}

static pbnn_status finish_names(struct pla *pla, pbnn_error *err)
{
    char **items = pla->names.items;
    size_t inputs = (size_t)pla->inputs, outputs = (size_t)pla->outputs;
    if (items[0] && !items[inputs - 1])
        return pbnni_fail(err, PBNN_EFORMAT, ".ilb names fewer than the %zu inputs", inputs);
    memmove(items + inputs, items + TABLE_MAX_INPUTS, outputs * sizeof *items);
    pla->names.count = inputs + outputs;
    return psoanni_names_complete(&pla->names, inputs, err);
}

static pbnn_status read_all(struct pla *pla, psoann_table **table, pbnn_error *err)
{
    TRY(psoanni_names_init(&pla->names, MOST_COLUMNS, err));
    for (struct span line; !pla->ended && psoanni_source_line(pla->source, &line, err);)
        TRY(read_line(pla, line, err));
    TRY(pla->source->status);
    if (pla->filled)
        return fail_length(pla, "is too short", err);
    TRY(start_rows(pla, err));
    TRY(finish_names(pla, err));
    struct build_rules rules = {.inputs = (size_t)pla->inputs,
                                .unlisted = unlisted_of(pla),
                                .dont_care_wins = true,
                                .from_file = true};
    return psoanni_table_build(&pla->rows, &pla->names, rules, table, err);
}

pbnn_status psoanni_read_pla(struct source *source, psoann_table **table, pbnn_error *err)
{
    struct pla pla = {
        .source = source, .lists_on = true, .lists_dont_care = true, .in_title = true};
    pbnn_status status = read_all(&pla, table, err);
    psoanni_names_free(&pla.names);
    psoanni_rows_free(&pla.rows);
    return status;
}
