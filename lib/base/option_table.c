#include "base/option_table.h"

#include "base/fail.h"

#include <pbnn/extend.h>
#include <string.h>

pbnn_status pbnni_options_make(const struct option_table *table, pbnn_options **options,
                               pbnn_error *err)
{
    pbnn_options *made;
    TRY(pbnn_options_new(table->task, &made, err));
    for (const struct option_row *row = table->rows; row < table->rows + table->count; row++) {
        pbnn_status status = pbnn_options_declare(made, row->name, row->kind, row->initial,
                                                  row->range, row->help, err);
        if (status != PBNN_OK) {
            pbnn_options_free(made);
            return status;
        }
    }
    *options = made;
    return PBNN_OK;
}

pbnn_status pbnni_options_adopt(const struct option_table *table, const pbnn_options *given,
                                pbnn_options **options, pbnn_error *err)
{
    if (!given)
        return pbnni_options_make(table, options, err);
    if (strcmp(pbnn_options_task(given), table->task) != 0)
        return pbnni_fail(err, PBNN_EINVAL, "these are %s options, but %s options are needed",
                          pbnn_options_task(given), table->task);
    return pbnn_options_copy(given, options, err);
}

pbnn_status pbnni_options_pass(const pbnn_options *from, pbnn_options *to, pbnn_error *err)
{
    for (size_t i = 0; i < pbnn_options_count(to); i++) {
        const char *name = pbnn_options_name(to, i);
        if (pbnn_options_is_set(from, name))
            TRY(pbnn_options_set(to, name, pbnn_options_text(from, name), err));
    }
    return PBNN_OK;
}
