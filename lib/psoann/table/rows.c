#include "psoann/table/rows.h"

#include "psoann/table/slice.h"

enum { WORD_INPUTS = 6 };

/* Words written while expanding cubes: some tens of seconds. */
#define MOST_PAINTED_WORDS (UINT64_C(1) << 35)

static void pack(const uint8_t *symbols, size_t columns, unsigned plane, uint64_t *words)
{
    for (size_t first = 0; first < columns; first += 64) {
        uint64_t word = 0;
        for (size_t i = 0; i < MIN(columns - first, 64); i += 8)
            word |= gather_low_bits(load_bytes(symbols + first + i) >> plane) << i;
        *words++ = word;
    }
}

static bool has_high_bit(const uint8_t *symbols, size_t columns)
{
    uint64_t any = 0;
    for (size_t i = 0; i < columns; i += 8)
        any |= load_bytes(symbols + i);
    return any & EACH_BYTE(2);
}

pbnn_status psoanni_rows_append(struct row_list *list, const symbol_row symbols, size_t line,
                                pbnn_error *err)
{
    if (list->count == TABLE_MAX_LISTED_ROWS)
        return pbnni_fail(err, PBNN_ELIMIT, "there are more rows than the limit of %d",
                          TABLE_MAX_LISTED_ROWS);
    size_t stride = pbnni_words(list->columns), used = list->count * stride;
    if (!list->high && has_high_bit(symbols, list->columns)) {
        list->high = pbnni_array(used + stride, sizeof *list->high);
        if (!list->high)
            return pbnni_no_memory(err);
        list->high_capacity = used + stride;
    }
    if (!RESERVE(list->low, list->low_capacity, used + stride) ||
        !RESERVE(list->runs, list->run_capacity, list->run_count + 1) ||
        (list->high && !RESERVE(list->high, list->high_capacity, used + stride)))
        return pbnni_no_memory(err);
    pack(symbols, list->columns, 0, list->low + used);
    if (list->high)
        pack(symbols, list->columns, 1, list->high + used);
    if (list->count == 0 || line != list->last_line + 1)
        list->runs[list->run_count++] = (struct line_run){list->count, line};
    list->last_line = line;
    list->count++;
    return PBNN_OK;
}

void psoanni_rows_free(struct row_list *list)
{
    free(list->low);
    free(list->high);
    free(list->runs);
}

size_t psoanni_rows_line(const struct row_list *list, size_t row)
{
    const struct line_run *run = list->runs + list->run_count - 1;
    while (run->first > row)
        run--;
    return run->line + row - run->first;
}

bool psoanni_rows_have_dont_care(const struct row_list *list, size_t first, size_t end)
{
    for (size_t word = first / 64; list->high && word < pbnni_words(end); word++) {
        uint64_t mask = pbnni_low_mask(end - word * 64);
        if (word == first / 64)
            mask &= ~pbnni_low_mask(first % 64);
        for (size_t row = 0; row < list->count; row++)
            if (rows_high(list, row)[word] & mask)
                return true;
    }
    return false;
}

void psoanni_cube_paint(struct cube cube, uint64_t *column)
{
    uint64_t pattern = UINT64_C(1) << (cube.value % 64);
    for (uint32_t rest = cube.open % 64; rest; rest &= rest - 1)
        pattern |= pattern << (rest & -rest);
    /* The lowest open inputs above a word make a run of neighbouring words. */
    uint32_t open = cube.open >> WORD_INPUTS, run = ~open & (open + 1),
             scattered = open - (run - 1);
    uint32_t offset = 0;
    do {
        uint64_t *words = column + (cube.value >> WORD_INPUTS) + offset;
        for (uint32_t i = 0; i < run; i++)
            words[i] |= pattern;
        offset = (offset - scattered) & scattered;
    } while (offset);
}

static size_t count_marks(const struct row_list *list, size_t row, size_t inputs)
{
    size_t marks = 0;
    for (size_t column = inputs; column < list->columns; column++)
        marks += rows_symbol(list, row, column) != SYMBOL_NOTHING;
    return marks;
}

pbnn_status psoanni_rows_check_work(const struct row_list *list, size_t inputs, size_t planes,
                                    pbnn_error *err)
{
    uint64_t words = 0;
    for (size_t row = 0; list->high && row < list->count; row++) {
        uint32_t open = rows_cube(list, row, inputs).open >> WORD_INPUTS;
        if (open)
            words += (uint64_t)MIN(count_marks(list, row, inputs), planes)
                     << __builtin_popcount(open);
    }
    if (words > MOST_PAINTED_WORDS)
        return pbnni_fail(err, PBNN_ELIMIT,
                          "the cubes expand to more than the limit of 2^41 (row, output) pairs, "
                          "counting overlaps");
    return PBNN_OK;
}
