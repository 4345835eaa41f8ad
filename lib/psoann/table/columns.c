/* Which columns of delimited text are read, and in what order. */
#include "psoann/table/cells.h"
#include "psoann/table/header.h"

#include <string.h>

/* Cells of the header, in the order that they are to have. */
struct selection {
    size_t count;
    size_t cells[MOST_COLUMNS];
};

static bool is_selected(const struct selection *selection, size_t cell)
{
    for (size_t i = 0; i < selection->count; i++)
        if (selection->cells[i] == cell)
            return true;
    return false;
}

static pbnn_status select_cell(struct selection *selection, size_t cell, pbnn_error *err)
{
    if (selection->count == MOST_COLUMNS)
        return pbnni_fail(err, PBNN_ELIMIT,
                          "there are more columns than the limit of %d inputs and %d outputs",
                          TABLE_MAX_INPUTS, TABLE_MAX_OUTPUTS);
    selection->cells[selection->count++] = cell;
    return PBNN_OK;
}

static pbnn_status fail_unknown(const struct header *header, const char *option, struct span name,
                                pbnn_error *err)
{
    struct text known = {0};
    for (size_t i = 0; i < header->cells.count && known.length < MESSAGE_SIZE; i++)
        if (header->uses[i] == COLUMN_IGNORED)
            pbnni_text_printf(&known, "%s\"%s\"", known.length ? ", " : "", header->cells.items[i]);
    pbnni_report(err, PBNN_EINVAL, "%s names \"%.*s\", but the columns are %s", option,
                 SPAN_SHOWN(name), known.data ? known.data : "unnamed");
    free(known.data);
    return known.failed ? pbnni_no_memory(err) : PBNN_EINVAL;
}

static pbnn_status find_cell(const struct header *header, const char *option, struct span name,
                             size_t *cell, pbnn_error *err)
{
    size_t matches = 0;
    for (size_t i = 0; i < header->cells.count; i++) {
        const char *text = header->cells.items[i];
        if (header->uses[i] == COLUMN_IGNORED && strlen(text) == name.length &&
            memcmp(text, name.data, name.length) == 0) {
            *cell = i;
            matches++;
        }
    }
    if (matches > 1)
        return pbnni_fail(err, PBNN_EINVAL, "two columns are named \"%.*s\"", SPAN_SHOWN(name));
    return matches ? PBNN_OK : fail_unknown(header, option, name, err);
}

static pbnn_status select_named(const struct header *header, const char *option, const char *list,
                                struct selection *selection, pbnn_error *err)
{
    struct cells names = {.rest = {list, strlen(list)}, .separator = ','};
    for (struct span name; psoanni_cells_next(&names, &name);) {
        size_t cell = 0;
        TRY(find_cell(header, option, name, &cell, err));
        if (is_selected(selection, cell))
            return pbnni_fail(err, PBNN_EINVAL, "%s names \"%.*s\" twice", option,
                              SPAN_SHOWN(name));
        TRY(select_cell(selection, cell, err));
    }
    return PBNN_OK;
}

/* Sorts the cells into names, bars and blanks. `*bar` is the cell count if there is no bar. */
static pbnn_status classify_cells(struct header *header, size_t *bar, pbnn_error *err)
{
    size_t count = header->cells.count;
    header->uses = pbnni_array(count, sizeof *header->uses);
    if (!header->uses)
        return pbnni_no_memory(err);
    *bar = count;
    for (size_t i = 0; i < count; i++) {
        const char *text = header->cells.items[i];
        header->uses[i] = !text ? COLUMN_UNNAMED : strcmp(text, "|") ? COLUMN_IGNORED : COLUMN_BAR;
        if (header->uses[i] != COLUMN_BAR)
            continue;
        if (*bar != count)
            return pbnni_fail(err, PBNN_EFORMAT, "the header has more than one | column");
        *bar = i;
    }
    return PBNN_OK;
}

static pbnn_status select_columns(const struct header *header, const char *list,
                                  struct selection *columns, pbnn_error *err)
{
    if (list[0])
        return select_named(header, "--columns", list, columns, err);
    for (size_t i = 0; i < header->cells.count; i++)
        if (header->uses[i] == COLUMN_IGNORED)
            TRY(select_cell(columns, i, err));
    return PBNN_OK;
}

/* Moves the outputs to the end of `columns`. */
static pbnn_status order_columns(const struct header *header, const char *list, size_t bar,
                                 struct selection *columns, size_t *inputs, pbnn_error *err)
{
    struct selection outputs = {0};
    if (list[0])
        TRY(select_named(header, "--outputs", list, &outputs, err));
    else if (bar == header->cells.count)
        return PBNN_OK;
    size_t kept = 0;
    for (size_t i = 0; i < columns->count; i++) {
        size_t cell = columns->cells[i];
        /* What follows a bar is never an input, even if it is not among the outputs asked for. */
        if (cell > bar && !list[0])
            TRY(select_cell(&outputs, cell, err));
        else if (cell < bar && !is_selected(&outputs, cell))
            columns->cells[kept++] = cell;
    }
    *inputs = columns->count = kept;
    for (size_t i = 0; i < outputs.count; i++)
        TRY(select_cell(columns, outputs.cells[i], err));
    return psoanni_table_check_shape(kept, outputs.count, err);
}

pbnn_status psoanni_header_assign(struct header *header, struct delimited_request request,
                                  struct delimited *result, pbnn_error *err)
{
    struct selection columns = {0};
    size_t bar;
    TRY(classify_cells(header, &bar, err));
    TRY(select_columns(header, request.columns, &columns, err));
    if (!request.waveform)
        TRY(order_columns(header, request.outputs, bar, &columns, &result->inputs, err));
    if (columns.count == 0)
        return pbnni_fail(err, PBNN_EFORMAT, "the header names no column");
    for (size_t i = 0; request.columns[0] && i < header->cells.count; i++)
        header->uses[i] = COLUMN_IGNORED;
    TRY(psoanni_names_init(&result->names, columns.count, err));
    for (size_t i = 0; i < columns.count; i++) {
        const char *name = header->cells.items[columns.cells[i]];
        TRY(psoanni_names_set(&result->names, i, (struct span){name, strlen(name)}, err));
        header->uses[columns.cells[i]] = (int)i;
    }
    result->rows.columns = columns.count;
    return psoanni_names_check(&result->names, err);
}
