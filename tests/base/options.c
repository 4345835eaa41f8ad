#include "base/fail.h"
#include "base/option_table.h"
#include "support/test.h"

static const struct option_row rows[] = {
    INT_OPTION(swarm_size, 40, 2, 1000, "a count"),
    REAL_OPTION(inertia, 0.72, 0, 1, "a share"),
    BOOL_OPTION(ring, false, "a switch"),
    CHOICE_OPTION(style, "compact", "paper|compact", "a choice"),
    TEXT_OPTION(module, "top", "NAME", "a text"),
    BUDGET_OPTIONS,
};
static const struct option_table table = OPTION_TABLE("trial", rows);

static pbnn_options *defaults(void)
{
    pbnn_options *options = NULL;
    OK(pbnni_options_make(&table, &options, test_err));
    return options;
}

TEST(defaults_come_from_the_table)
{
    pbnn_options *options = defaults();
    ck_assert_uint_eq(pbnn_options_int(options, "swarm_size"), 40);
    ck_assert(pbnn_options_real(options, "inertia") == 0.72);
    ck_assert_uint_eq(pbnn_options_int(options, "style"), 1);
    ck_assert_str_eq(pbnn_options_text(options, "module"), "top");
    ck_assert_str_eq(pbnn_options_range(options, 0), "2..1000");
    ck_assert_str_eq(pbnn_options_text(options, "time"), "");
    ck_assert(!pbnn_options_is_set(options, "swarm_size"));
    ck_assert_ptr_null(pbnn_options_name(options, pbnn_options_count(options)));
    pbnn_options_free(options);
}

TEST(values_read_as_people_write_them)
{
    pbnn_options *options = defaults();
    OK(pbnn_options_set(options, "swarm-size", " 1e2", test_err));
    OK(pbnn_options_set(options, "ring", "yes", test_err));
    OK(pbnn_options_set_int(options, "seed", UINT64_MAX, test_err));
    OK(pbnn_options_set_real(options, "inertia", 1.0 / 3, test_err));
    ck_assert_uint_eq(pbnn_options_int(options, "swarm_size"), 100);
    ck_assert_uint_eq(pbnn_options_int(options, "ring"), 1);
    ck_assert_uint_eq(pbnn_options_int(options, "seed"), UINT64_MAX);
    ck_assert(pbnn_options_real(options, "inertia") == 1.0 / 3);
    pbnn_options_free(options);
}

TEST(bad_values_are_named_and_change_nothing)
{
    pbnn_options *options = defaults();
    FAILS(pbnn_options_set(options, "swarm", "3", test_err), PBNN_EINVAL, "swarm_size, inertia");
    FAILS(pbnn_options_set(options, "swarm_size", "1", test_err), PBNN_ERANGE, "from 2 to 1000");
    FAILS(pbnn_options_set(options, "swarm_size", "-4", test_err), PBNN_ERANGE, "is -4");
    FAILS(pbnn_options_set(options, "swarm_size", "2.5", test_err), PBNN_EINVAL, "whole");
    FAILS(pbnn_options_set(options, "swarm_size", "", test_err), PBNN_EINVAL, "whole");
    FAILS(pbnn_options_set(options, "seed", "18446744073709551616", test_err), PBNN_ERANGE, "seed");
    FAILS(pbnn_options_set(options, "inertia", "0,5", test_err), PBNN_EINVAL, "0.5");
    FAILS(pbnn_options_set(options, "inertia", "nan", test_err), PBNN_ERANGE, "from 0 to 1");
    FAILS(pbnn_options_set(options, "style", "pap", test_err), PBNN_EINVAL, "paper|compact");
    ck_assert_uint_eq(pbnn_options_int(options, "swarm_size"), 40);
    pbnn_options_free(options);
}

TEST(options_of_another_task_are_refused)
{
    static const struct option_table other = OPTION_TABLE("other", rows);
    pbnn_options *options = defaults(), *copy = NULL;
    FAILS(pbnni_options_adopt(&other, options, &copy, test_err), PBNN_EINVAL, "trial options");
    pbnn_options_free(options);
}

static pbnn_status set_and_copy(void *context)
{
    (void)context;
    pbnn_options *options, *copy = NULL;
    TRY(pbnni_options_make(&table, &options, test_err));
    pbnn_status status = pbnn_options_set(options, "module", "core", test_err);
    if (status == PBNN_OK)
        status = pbnni_options_adopt(&table, options, &copy, test_err);
    pbnn_options_free(options);
    REQUIRE(!copy || !strcmp(pbnn_options_text(copy, "module"), "core"), "the copy differs");
    pbnn_options_free(copy);
    return status;
}

TEST(any_allocation_may_fail)
{
    test_every_failure(set_and_copy, NULL);
}
