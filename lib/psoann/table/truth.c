/* The IWLS .truth format: a line of 2^n characters for each output, the last row first. */
#include "psoann/table/readers.h"
#include "psoann/table/slice.h"

struct truth {
    size_t rows, outputs;
    uint64_t *bits; /* pbnni_words(rows) for each output */
    size_t capacity;
};

static size_t count_digits(struct span line)
{
    size_t i = 0;
    while (i + 8 <= line.length && are_binary_digits(load_bytes(line.data + i)))
        i += 8;
    while (i < line.length && (line.data[i] == '0' || line.data[i] == '1'))
        i++;
    return i;
}

bool psoanni_looks_like_truth(struct span start)
{
    struct span line = {0};
    start = pbnni_span_trim(start);
    pbnni_span_line(&start, &line);
    line = pbnni_span_trim(line);
    return line.length >= 2 && count_digits(line) == line.length;
}

static pbnn_status check_line(const struct source *source, const struct truth *truth,
                              struct span line, pbnn_error *err)
{
    size_t digits = count_digits(line);
    if (digits < line.length)
        return fail_at_line(source, err, "character %zu is \"%.*s\", but must be 0 or 1",
                            digits + 1, SPAN_SHOWN(psoanni_character_at(line, digits)));
    if (truth->outputs && digits != truth->rows)
        return fail_at_line(source, err, "it has %zu characters, but the lines before have %zu",
                            digits, truth->rows);
    if (digits < 2 || (digits & (digits - 1)))
        return fail_at_line(source, err, "it has %zu characters, but needs 2^n for n inputs",
                            digits);
    size_t inputs = (size_t)__builtin_ctzll(digits);
    TRY(psoanni_table_check_expansion(inputs, "as a .truth file has them", err));
    return psoanni_table_check_shape(inputs, truth->outputs + 1, err);
}

static pbnn_status add_output(struct truth *truth, struct span line, pbnn_error *err)
{
    size_t words = pbnni_words(line.length);
    if (!RESERVE(truth->bits, truth->capacity, (truth->outputs + 1) * words))
        return pbnni_no_memory(err);
    truth->rows = line.length;
    uint64_t *column = truth->bits + truth->outputs++ * words;
    memset(column, 0, words * sizeof *column);
    const char *end = line.data + line.length;
    size_t row = 0;
    for (; row + 8 <= line.length; row += 8) {
        uint64_t reversed = __builtin_bswap64(load_bytes(end - row - 8));
        column[row / 64] |= gather_low_bits(reversed) << (row % 64);
    }
    for (; row < line.length; row++)
        if (*(end - row - 1) == '1')
            pbnni_set_bit(column, row);
    return PBNN_OK;
}

static pbnn_status read_all(struct source *source, struct truth *truth, psoann_table **table,
                            pbnn_error *err)
{
    for (struct span line; psoanni_source_line(source, &line, err);) {
        line = pbnni_span_trim(line);
        if (line.length == 0 || line.data[0] == '#')
            continue;
        TRY(check_line(source, truth, line, err));
        TRY(add_output(truth, line, err));
    }
    TRY(source->status);
    if (truth->outputs == 0)
        return pbnni_fail(err, PBNN_EFORMAT, "the table has no rows");
    size_t inputs = (size_t)__builtin_ctzll(truth->rows), words = pbnni_words(truth->rows);
    TRY(psoanni_table_alloc(inputs, truth->outputs, truth->rows, true, table, err));
    for (size_t output = 0; output < truth->outputs; output++) {
        for (size_t word = 0; word < words; word++) {
            table_on(*table, output)[word] = truth->bits[output * words + word];
            table_care(*table, output)[word] = pbnni_low_mask(truth->rows);
        }
    }
    return psoanni_names_make(&(*table)->names, inputs, NULL, truth->outputs, NULL, err);
}

pbnn_status psoanni_read_truth(struct source *source, psoann_table **table, pbnn_error *err)
{
    struct truth truth = {0};
    psoann_table *made = NULL;
    pbnn_status status = read_all(source, &truth, &made, err);
    free(truth.bits);
    if (status == PBNN_OK)
        *table = made;
    else
        psoann_table_free(made);
    return status;
}
