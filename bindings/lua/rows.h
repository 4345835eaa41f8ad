/*
 * Rows of bits: states, and the inputs and outputs of tables, networks and netlists.
 *
 * A batch stays in the libraries' own layout, and a row becomes a string only when it is read. So a
 * million results cost nothing extra, and pass to the next call without a copy.
 */
#ifndef BIND_ROWS_H
#define BIND_ROWS_H

#include "frame.h"

enum bind_layout {
    BIND_BYTES,  /* a byte for each value, which may be PSOANN_DONT_CARE */
    BIND_STATES, /* as in pbnn/state.h */
    BIND_SLICES  /* bit-sliced, for the simulator */
};

/* The width of the first row. */
#define BIND_ANY_WIDTH SIZE_MAX

struct bind_rows {
    size_t count, width;
    enum bind_layout layout;
    bool is_single; /* it stands for one row, not for a batch of one */
    uint64_t words[];
};

static inline uint8_t *bind_row_bytes(struct bind_rows *rows)
{
    return (uint8_t *)rows->words;
}

/* The words of each signal in BIND_SLICES. */
static inline size_t bind_slice_words(size_t count)
{
    return pbnn_state_words(count);
}

/* Pushes uninitialised rows. */
struct bind_rows *bind_push_rows(lua_State *L, size_t count, size_t width, enum bind_layout layout);

/* Pushes room for the answers to `questions`. */
struct bind_rows *bind_push_answers(lua_State *L, const struct bind_rows *questions, size_t width);

/* Returns the rows on top to Lua: a single one as a string. Returns 1. */
int bind_return_rows(lua_State *L);

/* Pushes the rows of an argument, which is one row or a batch. They must not be changed. */
struct bind_rows *bind_read_rows(lua_State *L, int index, const char *what, size_t width,
                                 enum bind_layout layout);

/* Likewise, for an argument that must be one row. */
struct bind_rows *bind_read_row(lua_State *L, int index, const char *what, size_t width,
                                enum bind_layout layout);

/* Refuses `others`, which are rows of `what`, unless there is one for each row of `inputs`. */
void bind_match_rows(lua_State *L, const struct bind_rows *inputs, const struct bind_rows *others,
                     const char *what);

/* Reads 0, 1, a boolean, or a don't-care as 2 or "-". Gives -1 for anything else. */
int bind_to_value(lua_State *L, int index);

/* These push the text of one row. */
void bind_push_state(lua_State *L, size_t cells, const uint64_t *state);
void bind_push_values(lua_State *L, size_t width, const uint8_t *values);

/* Writes a row as a byte for each value, and back. A don't-care goes only into BIND_BYTES. */
void bind_get_row(const struct bind_rows *rows, size_t row, uint8_t *values);
void bind_put_row(lua_State *L, struct bind_rows *rows, size_t row, const uint8_t *values);

/* Pushes zeroed rows for bind_put_row(). */
struct bind_rows *bind_push_blank(lua_State *L, size_t count, size_t width,
                                  enum bind_layout layout);

/* The rows at `index`, or NULL. */
struct bind_rows *bind_to_rows(lua_State *L, int index);

extern const luaL_Reg bind_rows_functions[];

#endif
