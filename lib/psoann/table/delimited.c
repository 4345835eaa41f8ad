/* The rows of delimited text: CSV, TSV, and columns set apart by blanks. */
#include "psoann/table/cells.h"
#include "psoann/table/header.h"
#include "psoann/table/slice.h"

struct reader {
    struct source *source;
    struct delimited_request request;
    struct header header;
    struct delimited *result;
    bool in_order;        /* every cell is stored, at its own position */
    size_t empty_line;    /* the first since the last row, or 0 */
    uint64_t first_index; /* of a first column that numbers the rows */
    symbol_row symbols;
};

/* Reads the commonest kind of line, "0,1,1", four cells at a time. False for any other. */
static bool read_plain_row(struct reader *reader, struct span line)
{
    const uint64_t even_bytes = UINT64_C(0x0001000100010001);
    const uint64_t pattern = even_bytes * ('0' + ((uint64_t)reader->header.separator << 8));
    size_t count = reader->header.cells.count, i = 0;
    if (line.length != 2 * count - 1)
        return false;
    for (; reader->in_order && i + 4 < count; i += 4) {
        uint64_t bytes = load_bytes(line.data + 2 * i), bits = bytes & even_bytes;
        if (bytes - bits != pattern)
            return false;
        bits = (bits | bits >> 8) & UINT64_C(0x0000FFFF0000FFFF);
        store_bytes(reader->symbols + i, (uint32_t)(bits | bits >> 16));
    }
    for (; i < count; i++) {
        char c = line.data[2 * i];
        int use = reader->header.uses[i];
        if (i + 1 < count && line.data[2 * i + 1] != reader->header.separator)
            return false;
        if (use >= 0 && (c & ~1) == '0')
            reader->symbols[use] = c & 1;
        else if (use != COLUMN_BAR || c != '|')
            return false;
    }
    return true;
}

static pbnn_status store_value(struct reader *reader, size_t position, struct span cell,
                               pbnn_error *err)
{
    int value = psoanni_cell_value(cell);
    const char *name = reader->result->names.items[position];
    bool waveform = reader->request.waveform;
    if (cell.length == 0)
        return fail_at_line(reader->source, err, "the cell under \"%s\" is empty%s", name,
                            waveform ? "" : "; write - for a don't-care");
    if (value == NOT_A_VALUE)
        return fail_at_line(reader->source, err,
                            "\"%.*s\" under \"%s\" is not 0, 1, true%s; if this column is no "
                            "signal, pick the others with --columns",
                            SPAN_SHOWN(cell), name, waveform ? " or false" : ", false, - or x");
    if (value == SYMBOL_DONT_CARE && waveform)
        return fail_at_line(reader->source, err,
                            "\"%s\" is a don't-care, but a waveform needs 0 or 1 at every tick",
                            name);
    reader->symbols[position] = (uint8_t)value;
    return PBNN_OK;
}

/* pandas and R write a first column with no name that counts the rows, from 0 or from 1. */
static bool is_row_index(struct reader *reader, struct span cell)
{
    uint64_t index;
    size_t row = reader->result->rows.count;
    if (!pbnni_span_integer(cell, &index))
        return false;
    if (row == 0)
        reader->first_index = index;
    return reader->first_index <= 1 && index == reader->first_index + row;
}

static pbnn_status read_cell(struct reader *reader, size_t index, struct span cell, pbnn_error *err)
{
    const struct header *header = &reader->header;
    if (index >= header->cells.count && cell.length)
        return fail_at_line(reader->source, err, "there are more cells than the header's %zu",
                            header->cells.count);
    int use = index < header->cells.count ? header->uses[index] : COLUMN_IGNORED;
    if (use >= 0)
        return store_value(reader, (size_t)use, cell, err);
    if (use == COLUMN_IGNORED || cell.length == 0)
        return PBNN_OK;
    if (use == COLUMN_BAR && !pbnni_span_is(cell, "|"))
        return fail_at_line(reader->source, err, "\"%.*s\" stands under the header's |",
                            SPAN_SHOWN(cell));
    if (use == COLUMN_UNNAMED && !(index == 0 && is_row_index(reader, cell)))
        return fail_at_line(reader->source, err,
                            "column %zu holds \"%.*s\" but has no name; name it, or pick the "
                            "others with --columns",
                            index + 1, SPAN_SHOWN(cell));
    return PBNN_OK;
}

static pbnn_status read_any_row(struct reader *reader, struct span line, pbnn_error *err)
{
    const struct header *header = &reader->header;
    struct cells cells = {.rest = line, .separator = header->separator};
    size_t index = 0;
    for (struct span cell; psoanni_cells_next(&cells, &cell); index++)
        TRY(read_cell(reader, index, cell, err));
    /* Between blanks, any missing cell may have shifted the others. */
    for (size_t i = index; i < header->cells.count; i++)
        if (header->uses[i] >= 0 || header->separator == BLANK_SEPARATOR)
            return fail_at_line(reader->source, err, "there are %zu cells, but the header has %zu",
                                index, header->cells.count);
    return PBNN_OK;
}

static pbnn_status read_line(struct reader *reader, struct span line, pbnn_error *err)
{
    struct row_list *rows = &reader->result->rows;
    if (!read_plain_row(reader, line)) {
        if (psoanni_line_is_empty(line)) {
            if (rows->count && !reader->empty_line)
                reader->empty_line = reader->source->line;
            return PBNN_OK;
        }
        if (psoanni_line_is_rule(line) || psoanni_line_is_comment(line))
            return PBNN_OK;
        TRY(read_any_row(reader, line, err));
    }
    if (reader->empty_line && reader->request.waveform)
        return pbnni_fail(err, PBNN_EFORMAT,
                          "line %zu is empty, but each row of a waveform is a tick; fill it in or "
                          "remove it",
                          reader->empty_line);
    return psoanni_rows_append(rows, reader->symbols, reader->source->line, err);
}

static struct span first_name_asked_for(struct delimited_request request)
{
    const char *list = request.columns[0] ? request.columns : request.outputs;
    struct cells names = {.rest = {list, strlen(list)}, .separator = ','};
    struct span name = {0};
    psoanni_cells_next(&names, &name);
    return name;
}

static pbnn_status read_all(struct reader *reader, pbnn_error *err)
{
    struct header *header = &reader->header;
    TRY(psoanni_header_read(reader->source, first_name_asked_for(reader->request), header, err));
    TRY(psoanni_header_assign(header, reader->request, reader->result, err));
    reader->in_order = true;
    for (size_t i = 0; i < header->cells.count; i++)
        reader->in_order &= header->uses[i] == (int)i;
    for (struct span line; psoanni_source_line(reader->source, &line, err);)
        TRY(read_line(reader, line, err));
    return reader->source->status;
}

pbnn_status psoanni_read_delimited(struct source *source, struct delimited_request request,
                                   struct delimited *result, pbnn_error *err)
{
    struct reader reader = {.source = source, .request = request, .result = result};
    pbnn_status status = read_all(&reader, err);
    psoanni_names_free(&reader.header.cells);
    free(reader.header.uses);
    return status;
}

void psoanni_delimited_free(struct delimited *result)
{
    psoanni_names_free(&result->names);
    psoanni_rows_free(&result->rows);
}
