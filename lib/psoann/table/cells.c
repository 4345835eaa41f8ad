#include "psoann/table/cells.h"

#include "psoann/table/rows.h"

#include <string.h>

static bool ends_cell(char c, char separator)
{
    return separator == BLANK_SEPARATOR ? pbnni_is_blank(c) || c == '|' : c == separator;
}

/* The position after the closing quote of the text that opens at `start`, or `start` if none. */
static size_t skip_quoted(struct span line, size_t start)
{
    for (size_t i = start + 1; i < line.length; i++) {
        if (line.data[i] != '"')
            continue;
        if (i + 1 == line.length || line.data[i + 1] != '"')
            return i + 1;
        i++;
    }
    return start;
}

bool psoanni_cells_next(struct cells *cells, struct span *cell)
{
    struct span line = cells->rest;
    bool blanks = cells->separator == BLANK_SEPARATOR;
    size_t start = 0;
    while (start < line.length && pbnni_is_blank(line.data[start]) &&
           (blanks || line.data[start] != cells->separator))
        start++;
    if (cells->finished || (blanks && start == line.length))
        return false;
    size_t quoted =
        start < line.length && line.data[start] == '"' ? skip_quoted(line, start) : start;
    size_t end = quoted;
    while (end < line.length && !ends_cell(line.data[end], cells->separator))
        end++;
    if (blanks && end == start)
        end++; /* a bar is a cell of its own */
    *cell = pbnni_span_trim((struct span){line.data + start, end - start});
    if (quoted > start && cell->length == quoted - start)
        *cell = pbnni_span_trim((struct span){cell->data + 1, cell->length - 2});
    cells->finished = end == line.length;
    end += !blanks && !cells->finished;
    cells->rest = (struct span){line.data + end, line.length - end};
    return true;
}

/* What may follow a 0 or a 1: ".0", ",00", "E+00" or, as NumPy writes it, ".000e+00". */
static bool adds_nothing(struct span text)
{
    size_t i = 0;
    if (text.length && (text.data[0] == '.' || text.data[0] == ','))
        for (i = 1; i < text.length && text.data[i] == '0';)
            i++;
    return i == text.length || pbnni_span_is((struct span){text.data + i, text.length - i}, "e+00");
}

int psoanni_cell_value(struct span cell)
{
    if (cell.length == 0)
        return NOT_A_VALUE;
    char first = cell.data[0];
    struct span rest = {cell.data + 1, cell.length - 1};
    if (first == '0' || first == '1')
        return adds_nothing(rest) ? first - '0' : NOT_A_VALUE;
    if (rest.length == 0)
        return first == '-' || first == 'x' || first == 'X' ? SYMBOL_DONT_CARE : NOT_A_VALUE;
    if (pbnni_span_is(cell, "true"))
        return SYMBOL_1;
    return pbnni_span_is(cell, "false") ? SYMBOL_0 : NOT_A_VALUE;
}

static bool holds_only(struct span line, const char *characters)
{
    for (size_t i = 0; i < line.length; i++)
        if (!pbnni_is_blank(line.data[i]) && !strchr(characters, line.data[i]))
            return false;
    return true;
}

bool psoanni_line_is_empty(struct span line)
{
    return holds_only(line, ",;|\"");
}

bool psoanni_line_is_comment(struct span line)
{
    line = pbnni_span_trim(line);
    return line.length && line.data[0] == '#' &&
           (line.length == 1 || line.data[1] == '#' || pbnni_is_blank(line.data[1]));
}

bool psoanni_line_is_rule(struct span line)
{
    if (!holds_only(line, "~=-`+:|"))
        return false;
    /* Single dashes are don't-cares. */
    for (size_t i = 1; i < line.length; i++)
        if (line.data[i] == line.data[i - 1] && strchr("~=-`", line.data[i]))
            return true;
    return false;
}
