/* Makes allocations and thread starts fail, through the linker's --wrap. */
#include "support/test.h"

#include <errno.h>
#include <jansson.h>
#include <pthread.h>
#include <stdatomic.h>
#include <stdbool.h>
#include <stdlib.h>

#define WRAPPED(type, name, parameters) type __real_##name parameters, __wrap_##name parameters

WRAPPED(void, free, (void *));
void *__real_malloc(size_t), *__wrap_malloc(size_t);
void *__real_calloc(size_t, size_t), *__wrap_calloc(size_t, size_t);
void *__real_realloc(void *, size_t), *__wrap_realloc(void *, size_t);
void *__real_aligned_alloc(size_t, size_t), *__wrap_aligned_alloc(size_t, size_t);
char *__real_realpath(const char *, char *), *__wrap_realpath(const char *, char *);
WRAPPED(int, pthread_create, (pthread_t *, const pthread_attr_t *, void *(*)(void *), void *));

/* The request that brings this to 0 fails. */
static atomic_long countdown;
static atomic_long live_blocks;

static bool fails_now(void)
{
    bool fails = atomic_load(&countdown) > 0 && atomic_fetch_sub(&countdown, 1) == 1;
    if (fails)
        errno = ENOMEM;
    return fails;
}

static void *counted(void *block)
{
    atomic_fetch_add(&live_blocks, block != NULL);
    return block;
}

void *__wrap_malloc(size_t size)
{
    return fails_now() ? NULL : counted(__real_malloc(size));
}

void *__wrap_calloc(size_t count, size_t size)
{
    return fails_now() ? NULL : counted(__real_calloc(count, size));
}

void *__wrap_aligned_alloc(size_t alignment, size_t size)
{
    return fails_now() ? NULL : counted(__real_aligned_alloc(alignment, size));
}

void *__wrap_realloc(void *block, size_t size)
{
    if (!block)
        return __wrap_malloc(size);
    return fails_now() ? NULL : __real_realloc(block, size);
}

char *__wrap_realpath(const char *path, char *resolved)
{
    if (resolved)
        return __real_realpath(path, resolved);
    return fails_now() ? NULL : counted(__real_realpath(path, NULL));
}

void __wrap_free(void *block)
{
    atomic_fetch_sub(&live_blocks, block != NULL);
    __real_free(block);
}

int __wrap_pthread_create(pthread_t *thread, const pthread_attr_t *attributes,
                          void *(*start)(void *), void *argument)
{
    return fails_now() ? EAGAIN : __real_pthread_create(thread, attributes, start, argument);
}

void test_every_failure(pbnn_status (*scenario)(void *context), void *context)
{
    json_set_alloc_funcs(__wrap_malloc, __wrap_free);
    for (long request = 1;; request++) {
        long before = atomic_load(&live_blocks);
        atomic_store(&countdown, request);
        pbnn_status status = scenario(context);
        bool injected = atomic_exchange(&countdown, 0) <= 0;
        long leaked = atomic_load(&live_blocks) - before;
        REQUIRE(leaked == 0, "%ld blocks leak when request %ld fails", leaked, request);
        REQUIRE(status == PBNN_OK || (injected && status == PBNN_ENOMEM), "request %ld: %s: %s",
                request, pbnn_status_text(status), pbnn_error_message(test_err));
        if (!injected) {
            REQUIRE(request > 1, "the scenario allocates nothing");
            return;
        }
    }
}
