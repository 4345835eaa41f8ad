/* What every Check suite includes. A source file is a suite, named like "base/options". */
#ifndef SUPPORT_TEST_H
#define SUPPORT_TEST_H

#include <check.h>
#include <pbnn.h>
#include <string.h>

void tests_register(const TTest *test, int count);

/* A test that runs `count` times, each in its own process, with `_i` from 0. */
#define LOOP_TEST(name, count)                                                                     \
    static void name(int _i);                                                                      \
    __attribute__((constructor)) static void register_##name(void)                                 \
    {                                                                                              \
        static const TTest test = {#name, name, __FILE__, __LINE__};                               \
        tests_register(&test, (int)(count));                                                       \
    }                                                                                              \
    static void name(int _i __attribute__((unused)))

#define TEST(name) LOOP_TEST(name, 1)

/* An error object for any test to pass. */
extern pbnn_error *test_err;

/* Unlike ck_assert, which makes a system call when it passes, these suit inner loops. */
#define REQUIRE(condition, ...)                                                                    \
    do {                                                                                           \
        if (!(condition))                                                                          \
            ck_abort_msg(__VA_ARGS__);                                                             \
    } while (0)

/* `call`, given test_err, succeeds. */
#define OK(call) REQUIRE((call) == PBNN_OK, "%s: %s", #call, pbnn_error_message(test_err))

/* `call`, given test_err, fails with `status` and a message that holds `words`. */
#define FAILS(call, status, words)                                                                 \
    do {                                                                                           \
        pbnn_status got_ = (call);                                                                 \
        REQUIRE(got_ == (status) && strstr(pbnn_error_message(test_err), words), "%s gave %s: %s", \
                #call, pbnn_status_text(got_), pbnn_error_message(test_err));                      \
    } while (0)

/* A path in a folder that is removed after the run. Valid for the next eight calls. */
const char *test_path(const char *name);

/* Writes `text` to test_path(name), and returns that path. */
const char *test_write(const char *name, const char *text);

/* The path of a file of the source tree, such as "hdl/x.pla". Valid like test_path(). */
const char *test_source(const char *name);

/*
 * Runs `scenario` with its first allocation or thread start failing, then its second, and so on
 * until none fails. Each run must give PBNN_OK or PBNN_ENOMEM, and free all that it allocated.
 */
void test_every_failure(pbnn_status (*scenario)(void *context), void *context);

#endif
