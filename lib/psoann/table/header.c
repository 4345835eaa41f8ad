/* The header is the last line of text before the first line of values. */
#include "psoann/table/header.h"

#include "psoann/table/cells.h"

#include <string.h>

enum { MOST_CELLS = 1 << 16 };

/* In order of preference. */
static const char separators[] = {';', ',', '\t', '|', BLANK_SEPARATOR};

struct tally {
    size_t cells, filled;
    size_t values;  /* 0, 1 and don't-care, but for x, which is as often a name */
    size_t numbers; /* such as times */
    size_t words;
    bool has_wanted;
};

static bool is_x(struct span cell)
{
    return pbnni_span_is(cell, "x");
}

static bool is_number(struct span cell)
{
    return pbnni_is_digit(cell.data[cell.length > 1 && strchr("+-.", cell.data[0])]);
}

static struct tally tally_line(struct span line, char separator, struct span wanted)
{
    struct tally tally = {0};
    struct cells cells = {.rest = line, .separator = separator};
    for (struct span cell; psoanni_cells_next(&cells, &cell); tally.cells++) {
        if (cell.length == 0 || pbnni_span_is(cell, "|"))
            continue;
        tally.filled++;
        tally.has_wanted |=
            cell.length == wanted.length && memcmp(cell.data, wanted.data, cell.length) == 0;
        if (psoanni_cell_value(cell) != NOT_A_VALUE)
            tally.values += !is_x(cell);
        else if (is_number(cell))
            tally.numbers++;
        else
            tally.words++;
    }
    return tally;
}

/* Of the separators that split the header, the one that finds most values in the first row. */
static char choose_separator(struct span header, struct span row)
{
    const struct span none = {0};
    char best = BLANK_SEPARATOR;
    size_t best_score = 0;
    for (size_t i = 0; i < COUNT_OF(separators); i++) {
        struct tally above = tally_line(header, separators[i], none);
        struct tally below = tally_line(row, separators[i], none);
        /* One bar marks the outputs, and more of them separate cells. */
        if (above.cells < (separators[i] == '|' ? 3 : 2))
            continue;
        size_t score = 1 + 2 * below.values + (above.cells == below.cells);
        if (score > best_score) {
            best = separators[i];
            best_score = score;
        }
    }
    /* A single column, whose name may hold blanks. */
    if (best == BLANK_SEPARATOR && tally_line(row, BLANK_SEPARATOR, none).cells == 1)
        return ',';
    return best;
}

static bool is_row_under(struct span header, struct span line, struct span wanted)
{
    /* With no header so far, only a line of nothing but values is taken for a row. */
    char separator = choose_separator(header.data ? header : line, line);
    struct tally tally = tally_line(line, separator, wanted);
    if (tally.values == 0)
        return false;
    if (!header.data)
        return tally.words == 0;
    return tally.values + tally.numbers > tally.words ||
           (!tally.has_wanted && tally_line(header, separator, wanted).has_wanted);
}

struct numbered_line {
    struct span text;
    size_t number;
};

struct preamble {
    struct numbered_line title, header, comment, row;
};

/* NumPy writes the header as a comment, so that serves where there is no other. */
static struct numbered_line likely_header(const struct preamble *lines)
{
    return lines->header.number ? lines->header : lines->comment;
}

static bool scan_preamble(struct span text, struct span wanted, struct preamble *lines)
{
    struct numbered_line line = {0};
    while (pbnni_span_line(&text, &line.text)) {
        line.number++;
        if (psoanni_line_is_empty(line.text) || psoanni_line_is_rule(line.text))
            continue;
        if (psoanni_line_is_comment(line.text)) {
            struct span bare = pbnni_span_trim(line.text);
            bare = (struct span){bare.data + 1, bare.length - 1};
            lines->comment = (struct numbered_line){bare, line.number};
        } else if (is_row_under(likely_header(lines).text, line.text, wanted)) {
            lines->row = line;
            return true;
        } else {
            lines->title = lines->header;
            lines->header = line;
        }
    }
    return false;
}

/* If a title has the shape of the header, then the supposed header may be a first row of misspelt
 * values, which must not be lost. Words alone say little, so they count only on adjacent lines. */
static bool could_be_header(struct numbered_line title, struct numbered_line header, char separator)
{
    const struct span none = {0};
    size_t names = tally_line(header.text, separator, none).filled;
    if (separator != BLANK_SEPARATOR && names > 1)
        return tally_line(title.text, separator, none).filled >= names;
    return title.number + 1 == header.number &&
           tally_line(title.text, BLANK_SEPARATOR, none).filled == names;
}

static void undouble_quotes(char *name)
{
    char *to = name;
    for (const char *from = name; *from; from++) {
        from += from[0] == '"' && from[1] == '"';
        *to++ = *from;
    }
    *to = '\0';
}

static pbnn_status split_header(const struct source *source, struct span line, size_t count,
                                struct header *header, pbnn_error *err)
{
    if (count > MOST_CELLS)
        return pbnni_fail(err, PBNN_ELIMIT, "%zu columns are more than the limit of %d", count,
                          MOST_CELLS);
    TRY(psoanni_names_init(&header->cells, count, err));
    struct cells cells = {.rest = line, .separator = header->separator};
    struct span cell;
    for (size_t i = 0; psoanni_cells_next(&cells, &cell); i++) {
        if (cell.length == 0)
            continue;
        if (psoanni_cell_value(cell) != NOT_A_VALUE && !is_x(cell))
            return fail_at_line(source, err,
                                "this is neither a row of values nor a header, as \"%.*s\" cannot "
                                "name a column",
                                SPAN_SHOWN(cell));
        TRY(psoanni_names_set(&header->cells, i, cell, err));
        undouble_quotes(header->cells.items[i]);
    }
    return PBNN_OK;
}

pbnn_status psoanni_header_read(struct source *source, struct span wanted, struct header *header,
                                pbnn_error *err)
{
    struct preamble lines = {0};
    if (!scan_preamble(source->piece, wanted, &lines))
        return pbnni_fail(err, PBNN_EFORMAT,
                          "found no row of values (0, 1, true, false) under a header of names");
    struct numbered_line found = likely_header(&lines);
    if (found.number == 0)
        return pbnni_fail(err, PBNN_EFORMAT, "line %zu: a header of column names must come first",
                          lines.row.number);
    header->separator = choose_separator(found.text, lines.row.text);
    if (lines.title.number && could_be_header(lines.title, found, header->separator))
        return pbnni_fail(err, PBNN_EFORMAT,
                          "line %zu looks like the header, but line %zu is not a row of values (0, "
                          "1, true, false, - or x); mend it, or keep one header line",
                          lines.title.number, found.number);
    struct span line;
    for (size_t i = 0; i < found.number; i++)
        psoanni_source_line(source, &line, err);
    return split_header(source, found.text, tally_line(found.text, header->separator, wanted).cells,
                        header, err);
}
