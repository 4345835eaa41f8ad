#include "support/test.h"

#include <ftw.h>
#include <limits.h>
#include <stdio.h>
#include <stdlib.h>
#include <unistd.h>

enum { TIMEOUT_SECONDS = 300, PATHS_KEPT = 8, MOST_SUITES = 256, NAME_SIZE = 128 };

pbnn_error *test_err;

static SRunner *runner;
static char folder[PATH_MAX / 2];

/* Constructors run file by file, so the tests of one file arrive together. */
void tests_register(const TTest *test, int count)
{
    static char names[MOST_SUITES][NAME_SIZE];
    static size_t suites;
    static const char *file = "";
    static TCase *cases;
    if (strcmp(file, test->file) != 0) {
        if (suites == MOST_SUITES)
            abort();
        const char *start = file = test->file;
        for (const char *found; (found = strstr(start, "tests/"));)
            start = found + strlen("tests/");
        char *name = names[suites++];
        snprintf(name, NAME_SIZE, "%.*s", (int)strcspn(start, "."), start);
        Suite *suite = suite_create(name);
        cases = tcase_create(name);
        tcase_set_timeout(cases, TIMEOUT_SECONDS);
        suite_add_tcase(suite, cases);
        if (runner)
            srunner_add_suite(runner, suite);
        else
            runner = srunner_create(suite);
    }
    tcase_add_loop_test(cases, test, 0, count);
}

static char *next_path(void)
{
    static char paths[PATHS_KEPT][PATH_MAX];
    static size_t used;
    return paths[used++ % PATHS_KEPT];
}

const char *test_path(const char *name)
{
    char *path = next_path();
    snprintf(path, PATH_MAX, "%s/%ld-%s", folder, (long)getpid(), name);
    return path;
}

const char *test_write(const char *name, const char *text)
{
    const char *path = test_path(name);
    FILE *file = fopen(path, "wb");
    REQUIRE(file && fputs(text, file) >= 0 && fclose(file) == 0, "cannot write %s", path);
    return path;
}

const char *test_source(const char *name)
{
    const char *root = getenv("PBNN_SOURCE");
    char *path = next_path();
    snprintf(path, PATH_MAX, "%s/%s", root ? root : ".", name);
    return path;
}

static int remove_entry(const char *path, const struct stat *info, int type, struct FTW *walk)
{
    (void)info, (void)type, (void)walk;
    return remove(path);
}

int main(void)
{
    const char *temporary = getenv("TMPDIR");
    snprintf(folder, sizeof folder, "%s/pbnn-check-XXXXXX", temporary ? temporary : "/tmp");
    if (!mkdtemp(folder)) {
        perror(folder);
        return EXIT_FAILURE;
    }
    test_err = pbnn_error_new();
    srunner_run_all(runner, CK_ENV);
    int failed = srunner_ntests_failed(runner), run = srunner_ntests_run(runner);
    srunner_free(runner);
    pbnn_error_free(test_err);
    nftw(folder, remove_entry, PATHS_KEPT, FTW_DEPTH | FTW_PHYS);
    return failed == 0 && run > 0 ? EXIT_SUCCESS : EXIT_FAILURE;
}
