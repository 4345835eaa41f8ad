#include "base/file.h"

#include "base/memory.h"

#include <errno.h>
#include <fcntl.h>
#include <stdio.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

enum { READ_CHUNK = 1 << 16, MOST_TEMPORARY_NAMES = 1000, NEW_FILE_MODE = 0666, MODE_BITS = 0777 };

static pbnn_status fail_io(pbnn_error *err, const char *verb, const char *path, int cause)
{
    if (cause == ENOMEM)
        return pbnni_no_memory(err);
    return pbnni_fail(err, PBNN_EIO, "cannot %s %s: %s", verb, path, strerror(cause));
}

/* The helpers below return an errno value, or 0. */

static int read_all(int file, size_t limit, struct text *text)
{
    struct stat info;
    if (fstat(file, &info) != 0)
        return errno;
    if ((uint64_t)info.st_size > limit)
        return EFBIG;
    for (size_t room = (size_t)info.st_size + 1;; room = READ_CHUNK) {
        if (text->length + 1 >= text->capacity &&
            !RESERVE(text->data, text->capacity, text->length + room + 1))
            return ENOMEM;
        ssize_t count = read(file, text->data + text->length, text->capacity - text->length - 1);
        if (count == 0)
            return 0;
        if (count < 0 && errno != EINTR)
            return errno;
        text->length += (size_t)MAX(count, 0);
        if (text->length > limit)
            return EFBIG;
    }
}

pbnn_status pbnni_file_read(const char *path, size_t limit, char **data, size_t *size,
                            pbnn_error *err)
{
    int file = open(path, O_RDONLY | O_CLOEXEC);
    if (file < 0)
        return fail_io(err, "read", path, errno);
    struct text text = {0};
    int cause = read_all(file, limit, &text);
    close(file);
    if (cause == 0) {
        size_t length = text.length;
        TRY(pbnni_text_finish(&text, data, err));
        *size = length;
        return PBNN_OK;
    }
    free(text.data);
    if (cause == EFBIG)
        return pbnni_fail(err, PBNN_ELIMIT, "%s is larger than the limit of %zu MiB", path,
                          limit >> 20);
    return fail_io(err, "read", path, cause);
}

static int write_all(int file, const char *data, size_t size)
{
    while (size) {
        ssize_t count = write(file, data, size);
        if (count < 0 && errno != EINTR)
            return errno;
        data += MAX(count, 0);
        size -= (size_t)MAX(count, 0);
    }
    return 0;
}

static int write_through(const char *path, const char *data, size_t size)
{
    int file = open(path, O_WRONLY | O_CLOEXEC);
    if (file < 0)
        return errno;
    int cause = write_all(file, data, size);
    return close(file) != 0 && cause == 0 ? errno : cause;
}

/* mkstemp would ignore the umask, which a library cannot read without changing it. */
static int create_beside(const char *path, struct text *name, int *file)
{
    const char *slash = strrchr(path, '/');
    for (unsigned attempt = 0; attempt < MOST_TEMPORARY_NAMES; attempt++) {
        name->length = 0;
        pbnni_text_append(name, path, slash ? (size_t)(slash - path) + 1 : 0);
        pbnni_text_printf(name, ".pbnn-%ld-%u.tmp", (long)getpid(), attempt);
        if (name->failed)
            return ENOMEM;
        *file = open(name->data, O_WRONLY | O_CREAT | O_EXCL | O_CLOEXEC, NEW_FILE_MODE);
        if (*file >= 0)
            return 0;
        if (errno != EEXIST)
            return errno;
    }
    return EEXIST;
}

static int replace(const char *path, const struct stat *old, const char *data, size_t size)
{
    struct text name = {0};
    int file = -1;
    int cause = create_beside(path, &name, &file);
    if (cause == 0) {
        /* Some file systems have no modes, which is no reason to lose the data. */
        if (old)
            (void)fchmod(file, old->st_mode & MODE_BITS);
        cause = write_all(file, data, size);
        if (cause == 0 && fsync(file) != 0)
            cause = errno;
        if (close(file) != 0 && cause == 0)
            cause = errno;
        if (cause == 0 && rename(name.data, path) != 0)
            cause = errno;
        if (cause != 0)
            unlink(name.data);
    }
    free(name.data);
    return cause;
}

static int write_file(const char *path, const char *data, size_t size)
{
    struct stat old;
    if (stat(path, &old) != 0)
        return replace(path, NULL, data, size);
    if (!S_ISREG(old.st_mode))
        return write_through(path, data, size);
    if (faccessat(AT_FDCWD, path, W_OK, AT_EACCESS) != 0)
        return errno;
    char *target = realpath(path, NULL);
    if (!target)
        return errno;
    int cause = replace(target, &old, data, size);
    free(target);
    return cause;
}

pbnn_status pbnni_file_write(const char *path, const char *data, size_t size, pbnn_error *err)
{
    int cause = write_file(path, data, size);
    return cause ? fail_io(err, "write", path, cause) : PBNN_OK;
}

struct span pbnni_file_extension(const char *path)
{
    const char *dot = strrchr(path, '.'), *extension = dot && !strchr(dot, '/') ? dot + 1 : "";
    return (struct span){extension, strlen(extension)};
}
