/*
 * Runs each target on its seeds. Those named bad-* are inputs that a fuzzer found, and must be
 * refused. All others must parse; the JSON ones are files of format version 1, and stay as they
 * are.
 */
#include "base/file.h"
#include "fuzz/targets.h"
#include "support/test.h"

#include <glob.h>
#include <stdbool.h>
#include <stdio.h>
#include <stdlib.h>

static void replay(const struct fuzz_target *target, const char *path)
{
    char *text = NULL;
    size_t size = 0;
    OK(pbnni_file_read(path, 1 << 20, &text, &size, test_err));
    bool is_bad = !strncmp(strrchr(path, '/'), "/bad-", strlen("/bad-"));
    pbnn_status status = target->run(target->name, text, size, test_err);
    REQUIRE((status != PBNN_OK) == is_bad, "%s: %s", path,
            status ? pbnn_error_message(test_err) : "accepted");
    free(text);
}

TEST(seeds_parse_and_findings_are_refused)
{
    for (const struct fuzz_target *target = fuzz_targets; target->name; target++) {
        char pattern[128];
        glob_t found;
        snprintf(pattern, sizeof pattern, "tests/fuzz/seeds/%s/*", target->name);
        REQUIRE(glob(test_source(pattern), 0, NULL, &found) == 0, "%s has no seeds", target->name);
        for (size_t i = 0; i < found.gl_pathc; i++)
            replay(target, found.gl_pathv[i]);
        globfree(&found);
    }
}
