/*
 * The frame of the Lua modules: errors, handles, values, options and jobs.
 *
 * Any call into Lua may raise an error, which jumps past the C caller. So no C variable ever owns
 * memory: an object goes into a handle that was pushed beforehand, and a buffer is a userdata.
 *
 * One file serves as both modules, and may be loaded twice. Types are therefore told apart by their
 * names in the registry, never by address.
 */
#ifndef BIND_FRAME_H
#define BIND_FRAME_H

#include "compat.h"

#include <psoann.h>

/* A list of names, ending in NULL. */
#define BIND_NAMES(...) ((const char *const[]){__VA_ARGS__, NULL})

/* Errors (state.c) */

/* Sets up what the modules keep for each Lua state. */
void bind_open(lua_State *L);

/* The error object to pass to the libraries. */
pbnn_error *bind_error(lua_State *L);

/* Raises the message of a call that failed. */
void bind_check(lua_State *L, pbnn_status status);

/* Calls a function of the libraries, adding its last argument, and raises its failure. */
#define BIND_CALL(L, function, ...) bind_check(L, function(__VA_ARGS__, bind_error(L)))

/* Raises an error of the binding's own. */
_Noreturn void bind_fail(lua_State *L, pbnn_status status, const char *format, ...)
    __attribute__((format(printf, 3, 4)));

/* Pushes a function that uses handles. */
void bind_push_function(lua_State *L, lua_CFunction function);

/* Adds such functions to the table on top. */
void bind_set_functions(lua_State *L, const luaL_Reg *functions);

/* Pushes a function that runs the user's code. Its caller keeps no object across the call. */
void bind_push_gateway(lua_State *L, lua_CFunction gateway);

/* Whether the running function has broken into another of ours, as a finalizer can. */
bool bind_is_nested(lua_State *L);

/* Lets a pending Ctrl-C raise its error. `before` is bind_main_hook() from the start of the call.
 */
void bind_poll(lua_State *L, lua_Hook before);
lua_Hook bind_main_hook(lua_State *L);

/* Tells the collector of memory that it cannot see. */
void bind_add_pressure(lua_State *L, double bytes);

/* Handles (handle.c) */

/* Where the function of a lazy field finds the handle, and the table of its cached fields. */
enum { BIND_SELF = 1, BIND_CACHE = 2 };

struct bind_kind {
    const char *name;
    void (*free)(void *object);
    /* Sets the cheap fields in the table on top. The handle is at BIND_SELF. */
    void (*describe)(lua_State *L, void *object);
    /* Fields made on first use. Each returns its value, or caches several and returns none. */
    const luaL_Reg *lazy;
    const luaL_Reg *methods, *more_methods;
    const char *const *shown; /* the fields that tostring() gives */
};

struct bind_handle {
    const struct bind_kind *kind;
    void *object;
    pbnn_job *job;             /* lent by the object, or NULL */
    struct bind_handle *owner; /* NULL unless the object is borrowed */
    bool closed, has_notes;
};

/* Defines free_TYPE(), for a kind. */
#define BIND_DEFINE_FREE(type)                                                                     \
    static void free_##type(void *object)                                                          \
    {                                                                                              \
        type##_free(object);                                                                       \
    }

/* Pushes a handle, and gives it the object that `function` makes from the other arguments. */
#define BIND_NEW(L, kind, type, function, ...)                                                     \
    __extension__({                                                                                \
        struct bind_handle *new_handle = bind_push_handle(L, kind);                                \
        type *new_object;                                                                          \
        BIND_CALL(L, function, __VA_ARGS__, &new_object);                                          \
        new_handle->object = new_object;                                                           \
        new_object;                                                                                \
    })

/* Pushes the text that `function` makes from the other arguments. Its value is 1. */
#define BIND_PUSH_TEXT(L, function, ...)                                                           \
    bind_take_text(L, BIND_NEW(L, &bind_text_kind, char, function, __VA_ARGS__))

extern const struct bind_kind bind_text_kind;

/* Replaces the handle of `text`, which is on top, with a string. Returns 1. */
int bind_take_text(lua_State *L, const char *text);

/* Pushes a handle with no object yet. */
struct bind_handle *bind_push_handle(lua_State *L, const struct bind_kind *kind);

/* Pushes a handle to an object that belongs to the handle at `owner`, and keeps that one alive. */
void bind_push_borrowed(lua_State *L, const struct bind_kind *kind, const void *object, int owner);

/* A handle of any kind, open or closed; or NULL. */
struct bind_handle *bind_to_handle(lua_State *L, int index);

/* An open handle of any kind. */
struct bind_handle *bind_open_handle(lua_State *L, int index);

/* Whether the value is a handle of `kind`, open or closed. */
bool bind_is(lua_State *L, int index, const struct bind_kind *kind);

/* The object of an open handle of `kind`. */
void *bind_object(lua_State *L, int index, const struct bind_kind *kind);

/* Starts a method: leaves `arguments` values on the stack, and gives the object of the first. */
void *bind_self(lua_State *L, const struct bind_kind *kind, int arguments);

/* Frees the object of a handle that the user has not seen. */
void bind_release(lua_State *L, int index);

/* Drops the cached fields of a handle whose object changes. */
void bind_forget(lua_State *L, int index);

/* Pushes a handle's notes: a table of fields that outlast changes. Positive keys are taken. */
void bind_push_notes(lua_State *L, int index);

/* Pops a value into the notes of a handle. */
void bind_note(lua_State *L, int index, const char *key);

/* A count from the notes of the handle at BIND_SELF. */
size_t bind_noted_count(lua_State *L, const char *key);

/* Values (values.c). `what` names the value in messages. */

/* Pushes an uninitialised buffer of count x size bytes. */
void *bind_buffer(lua_State *L, size_t count, size_t size);

/* Whether the value is a number that is an exact integer. A float past 2^53 is not. */
bool bind_to_integer(lua_State *L, int index, int64_t *value);

_Noreturn void bind_fail_type(lua_State *L, int index, const char *what, const char *expected);
int64_t bind_integer(lua_State *L, int index, const char *what, int64_t low, int64_t high);
uint32_t bind_uint32(lua_State *L, int index, const char *what);

/* An integer from 0, or a string of digits. */
uint64_t bind_count(lua_State *L, int index, const char *what);

/* An optional count of things to list, of which there are `all`. */
size_t bind_at_most(lua_State *L, int index, size_t all);

/* A position from 1 to `count`, as an index from 0. */
size_t bind_position(lua_State *L, int index, const char *what, size_t count);

/* A string with no zero byte. */
const char *bind_string(lua_State *L, int index, const char *what);
const char *bind_optional_string(lua_State *L, int index, const char *what);
const char *bind_bytes(lua_State *L, int index, const char *what, size_t *size);

/* The length of a list. */
size_t bind_list(lua_State *L, int index, const char *what);

/* These push a buffer. A list of strings must stay on the stack while its buffer is in use. */
uint32_t *bind_uint32s(lua_State *L, int index, const char *what, size_t *count);
int32_t *bind_int32s(lua_State *L, int index, const char *what, size_t *count);
const char **bind_strings(lua_State *L, int index, const char *what, size_t *count);

/* Pushes a field of a table that may be nil. Gives its index on the stack, or 0 if it is nil. */
int bind_field(lua_State *L, int table, const char *key);

/* Likewise, for a field that must be there. */
int bind_needed_field(lua_State *L, int table, const char *key);

/* A number up to 2^53, and a string of digits past that. */
void bind_push_count(lua_State *L, uint64_t count);
void bind_push_list(lua_State *L, size_t length);
void bind_push_uint32s(lua_State *L, const uint32_t *values, size_t count);
void bind_push_int32s(lua_State *L, const int32_t *values, size_t count);

/* Pops a value into place `index`, counted from 0, of the list below it. */
void bind_store(lua_State *L, size_t index);

/* Pushes the names that `name_of` gives for 0, 1... until NULL. */
#define BIND_PUSH_NAMES(L, name_of, object)                                                        \
    do {                                                                                           \
        lua_newtable(L);                                                                           \
        for (size_t name = 0; name_of(object, name); name++) {                                     \
            lua_pushstring(L, name_of(object, name));                                              \
            bind_store(L, name);                                                                   \
        }                                                                                          \
    } while (0)

/* These set a field of the table on top. A NULL text is nil. */
void bind_set_count(lua_State *L, const char *key, uint64_t value);
void bind_set_real(lua_State *L, const char *key, double value);
void bind_set_flag(lua_State *L, const char *key, bool value);
void bind_set_text(lua_State *L, const char *key, const char *value);

/* Options (options.c) */

typedef pbnn_status bind_options_maker(pbnn_options **options, pbnn_error *err);

/* Pushes options set from a table that may be nil, but for the keys in `own`, which may be NULL. */
pbnn_options *bind_options(lua_State *L, int table, bind_options_maker *make,
                           const char *const *own);

/* Refuses a table that has any other key. */
void bind_allow_keys(lua_State *L, int table, const char *what, const char *const *keys);

/* Pushes a table of each option's value. */
void bind_push_option_values(lua_State *L, const pbnn_options *options);

/* The `options` function of a module, whose tasks are `makers`, ending in NULL. */
int bind_list_options(lua_State *L, bind_options_maker *const *makers);

/* Jobs (job.c) */

/* The keys that bind_start() reads. */
#define BIND_JOB_KEYS "progress", "run"

extern const luaL_Reg bind_job_methods[], bind_job_functions[];

void bind_describe_job(lua_State *L, const pbnn_job *job);

/* An open handle that has a job. */
struct bind_handle *bind_job_handle(lua_State *L, int index);

/* Advances the job of the handle at `index` once. */
void bind_advance(lua_State *L, int index);

/*
 * The next three run the user's code, which may close any handle: keep no object across them.
 *
 * Gives the handle on top its job, and runs it as the table at `settings` says. Returns 1.
 */
int bind_start(lua_State *L, pbnn_job *job, int settings);

/* Like bind_start(), for a job that is always run. Gives the handle's object again. */
void *bind_finish(lua_State *L, pbnn_job *job, int settings);

/* Polls, and calls `progress`, unless it is 0, with a handle. Gives false if that asks to stop. */
bool bind_report(lua_State *L, int index, int progress, lua_Hook before);

/* Gives `index` if the value there can be called, and 0 if it is nil. */
int bind_callback(lua_State *L, int index, const char *what);

/* Pushes the `progress` function of a table, and gives its index or 0. */
int bind_progress(lua_State *L, int settings);

/* Keeps a handle for pbnn.interrupted(), and raises again the error on top. */
int bind_rethrow(lua_State *L, int index);

#endif
