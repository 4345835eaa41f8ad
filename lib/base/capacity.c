#include "base/capacity.h"

#include "base/memory.h"
#include "base/text.h"

#include <fcntl.h>
#include <limits.h>
#include <stdio.h>
#include <string.h>
#include <sys/resource.h>
#include <unistd.h>

enum { SMALL_FILE_SIZE = 2048 };

/* Empty if the file cannot be read. */
static struct span read_small(const char *path, char data[SMALL_FILE_SIZE])
{
    int file = open(path, O_RDONLY | O_CLOEXEC);
    ssize_t size = file < 0 ? 0 : read(file, data, SMALL_FILE_SIZE);
    if (file >= 0)
        close(file);
    return (struct span){data, (size_t)MAX(size, 0)};
}

/* A control group is bound by each of its ancestors. "max", or no file, is no limit. */
static uint64_t group_limit(const char *mount, struct span group, const char *file)
{
    uint64_t least = UINT64_MAX;
    for (size_t end = 0; end <= group.length; end++) {
        if (end < group.length && group.data[end] != '/')
            continue;
        char path[PATH_MAX], data[SMALL_FILE_SIZE];
        uint64_t limit;
        snprintf(path, sizeof path, "%s%.*s/%s", mount, (int)end, group.data, file);
        if (pbnni_span_integer(pbnni_span_trim(read_small(path, data)), &limit))
            least = MIN(least, limit);
    }
    return least;
}

static uint64_t container_limit(void)
{
    static const struct {
        const char *marker, *mount, *file;
    } versions[] = {{"::", "/sys/fs/cgroup", "memory.max"},
                    {":memory:", "/sys/fs/cgroup/memory", "memory.limit_in_bytes"}};
    char data[SMALL_FILE_SIZE];
    struct span rest = read_small("/proc/self/cgroup", data), line;
    uint64_t least = UINT64_MAX;
    while (pbnni_span_line(&rest, &line))
        for (size_t i = 0; i < COUNT_OF(versions); i++) {
            size_t length = strlen(versions[i].marker);
            const char *found = memmem(line.data, line.length, versions[i].marker, length);
            if (!found)
                continue;
            struct span group = {found + length,
                                 line.length - (size_t)(found - line.data) - length};
            uint64_t limit = group_limit(versions[i].mount, group, versions[i].file);
            least = MIN(least, limit);
        }
    return least;
}

static uint64_t process_limit(int resource)
{
    struct rlimit limit;
    bool limited = getrlimit(resource, &limit) == 0 && limit.rlim_cur != RLIM_INFINITY;
    return limited ? limit.rlim_cur : UINT64_MAX;
}

uint64_t pbnni_memory_capacity(void)
{
    const uint64_t limits[] = {(uint64_t)sysconf(_SC_PHYS_PAGES) * (uint64_t)sysconf(_SC_PAGESIZE),
                               container_limit(), process_limit(RLIMIT_AS),
                               process_limit(RLIMIT_DATA)};
    uint64_t least = PTRDIFF_MAX;
    for (size_t i = 0; i < COUNT_OF(limits); i++)
        least = MIN(least, limits[i]);
    return least;
}
