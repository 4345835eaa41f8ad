#include "base/file.h"
#include "support/test.h"

#include <signal.h>
#include <stdlib.h>
#include <sys/resource.h>
#include <sys/stat.h>
#include <unistd.h>

static void expect_content(const char *path, const char *expected)
{
    char *data = NULL;
    size_t size = 0;
    OK(pbnni_file_read(path, 100, &data, &size, test_err));
    ck_assert_str_eq(data, expected);
    ck_assert_uint_eq(size, strlen(expected));
    free(data);
}

TEST(replacing_keeps_the_mode_and_the_link)
{
    const char *path = test_write("target", "old"), *link = test_path("link");
    struct stat info;
    ck_assert(chmod(path, 0640) == 0 && symlink(path, link) == 0);
    OK(pbnni_file_write(link, "new", 3, test_err));
    expect_content(path, "new");
    ck_assert(stat(path, &info) == 0 && (info.st_mode & 0777) == 0640);
    ck_assert(lstat(link, &info) == 0 && S_ISLNK(info.st_mode));
}

TEST(failed_write_leaves_the_old_file_whole)
{
    enum { ROOM = 1 << 20 };
    const char *path = test_write("kept", "old");
    char *large = calloc(2, ROOM);
    struct rlimit limit;
    signal(SIGXFSZ, SIG_IGN);
    ck_assert(getrlimit(RLIMIT_FSIZE, &limit) == 0);
    ck_assert(setrlimit(RLIMIT_FSIZE, &(struct rlimit){ROOM, limit.rlim_max}) == 0);
    FAILS(pbnni_file_write(path, large, 2 * ROOM, test_err), PBNN_EIO, "kept");
    ck_assert(setrlimit(RLIMIT_FSIZE, &limit) == 0);
    expect_content(path, "old");
    free(large);
}

TEST(failures_name_the_file_and_the_cause)
{
    char *data;
    size_t size;
    FAILS(pbnni_file_read(test_path("absent"), 9, &data, &size, test_err), PBNN_EIO, "absent: No");
    FAILS(pbnni_file_read(test_write("long", "12345"), 4, &data, &size, test_err), PBNN_ELIMIT,
          "limit");
    FAILS(pbnni_file_read("/dev/zero", 4, &data, &size, test_err), PBNN_ELIMIT, "limit");
    FAILS(pbnni_file_write("/dev/full", "x", 1, test_err), PBNN_EIO, "No space");
}
