/* Reading rows from Lua: strings, lists of values, integers, and lists of all but the last. */
#include "rows.h"

#include <inttypes.h>
#include <stdio.h>
#include <string.h>

/* In the registry: the copies in other layouts of each pbnn.Rows, for as long as it lives. */
#define COPIES_KEY "pbnn.copies"
#define SEPARATORS " \t,_"

enum { WORD_BITS = 64, NAME_SIZE = 128 };

struct reader {
    lua_State *L;
    const char *what;
    struct bind_rows *rows;
    size_t row;
    uint8_t *values;
    char name[NAME_SIZE];
};

static const char *row_name(struct reader *reader)
{
    if (reader->rows->is_single)
        return reader->what;
    snprintf(reader->name, NAME_SIZE, "row %zu of %s", reader->row + 1, reader->what);
    return reader->name;
}

int bind_to_value(lua_State *L, int index)
{
    int64_t value;
    if (lua_isboolean(L, index))
        return lua_toboolean(L, index);
    if (lua_type(L, index) == LUA_TSTRING)
        return strcmp(lua_tostring(L, index), "-") == 0 ? PSOANN_DONT_CARE : -1;
    bool valid = bind_to_integer(L, index, &value) && value >= 0 && value <= PSOANN_DONT_CARE;
    return valid ? (int)value : -1;
}

static void check_width(struct reader *reader, size_t width)
{
    if (width != reader->rows->width)
        bind_fail(reader->L, PBNN_EINVAL, "%s has %zu bits, but %zu are needed", row_name(reader),
                  width, reader->rows->width);
}

static bool is_separator(char c)
{
    return c && strchr(SEPARATORS, c);
}

static void read_text(struct reader *reader, int index)
{
    size_t size, width = 0;
    const char *text = lua_tolstring(reader->L, index, &size);
    for (size_t i = 0; i < size; i++) {
        uint8_t value = (uint8_t)(text[i] - '0');
        if (value > 1) {
            if (is_separator(text[i]))
                continue;
            if (text[i] != '-' || reader->rows->layout != BIND_BYTES)
                bind_fail(reader->L, PBNN_EFORMAT, "%s has \"%.12s\" at bit %zu; write 0 or 1",
                          row_name(reader), text + i, width + 1);
            value = PSOANN_DONT_CARE;
        }
        if (width < reader->rows->width)
            reader->values[width] = value;
        width++;
    }
    check_width(reader, width);
}

static void read_values(struct reader *reader, int index)
{
    lua_State *L = reader->L;
    bool is_state = reader->rows->layout == BIND_STATES;
    check_width(reader, bind_list(L, index, reader->what));
    for (size_t i = 0; i < reader->rows->width; i++) {
        lua_rawgeti(L, index, (int)i + 1);
        int entry = lua_gettop(L), value = bind_to_value(L, entry);
        if (value < 0 && !(is_state && lua_type(L, -1) == LUA_TNUMBER && lua_tonumber(L, -1) == -1))
            bind_fail_type(L, entry,
                           lua_pushfstring(L, "bit %d of %s", (int)i + 1, row_name(reader)),
                           is_state ? "0 or 1, or -1 or +1" : "0 or 1");
        reader->values[i] = (uint8_t)value;
        lua_pop(L, 1);
    }
}

static void read_integer(struct reader *reader, int index)
{
    size_t width = reader->rows->width;
    uint64_t bits = bind_count(reader->L, index, reader->what);
    if (width < WORD_BITS && bits >> width)
        bind_fail(reader->L, PBNN_ERANGE,
                  "%s is %" PRIu64
                  ", which needs more than %zu bits; write a row of bits in quotes",
                  reader->what, bits, width);
    for (size_t i = 0; i < width; i++, bits >>= 1)
        reader->values[i] = bits & 1;
}

static void read_one(struct reader *reader, int index)
{
    int type = lua_type(reader->L, index);
    if (type == LUA_TSTRING)
        read_text(reader, index);
    else if (type == LUA_TTABLE)
        read_values(reader, index);
    else if (type == LUA_TNUMBER && reader->rows->is_single)
        read_integer(reader, index);
    else
        bind_fail_type(reader->L, index, row_name(reader), "a string or a list of bits");
    bind_put_row(reader->L, reader->rows, reader->row, reader->values);
}

static size_t width_of(lua_State *L, int index, const char *what)
{
    if (lua_istable(L, index))
        return lua_rawlen(L, index);
    if (lua_type(L, index) != LUA_TSTRING)
        bind_fail_type(L, index, what, "a string or a list, and not empty");
    size_t width = 0;
    for (const char *c = lua_tostring(L, index); *c; c++)
        width += !is_separator(*c);
    return width;
}

/* A list is one row if it holds a number or a boolean before any row. "-" could be either. */
static bool is_batch(lua_State *L, int index)
{
    if (!lua_istable(L, index))
        return false;
    for (int i = 1;; i++) {
        lua_rawgeti(L, index, i);
        int type = lua_type(L, -1);
        bool is_dash = type == LUA_TSTRING && bind_to_value(L, -1) >= 0;
        lua_pop(L, 1);
        if (!is_dash)
            return type != LUA_TNUMBER && type != LUA_TBOOLEAN;
    }
}

static struct bind_rows *read_fresh(lua_State *L, int index, const char *what, size_t width,
                                    enum bind_layout layout, bool batch)
{
    size_t count = batch ? bind_list(L, index, what) : 1;
    if (width == BIND_ANY_WIDTH) {
        if (batch)
            lua_rawgeti(L, index, 1);
        width = width_of(L, batch ? -1 : index, what);
        lua_pop(L, batch);
    }
    struct reader reader = {.L = L, .what = what, .rows = bind_push_blank(L, count, width, layout)};
    reader.rows->is_single = !batch;
    reader.values = bind_buffer(L, width, 1);
    for (; reader.row < count; reader.row++) {
        if (batch)
            lua_rawgeti(L, index, (int)reader.row + 1);
        read_one(&reader, batch ? lua_gettop(L) : index);
        lua_pop(L, batch);
    }
    lua_pop(L, 1);
    return reader.rows;
}

static void push_copies(lua_State *L)
{
    lua_getfield(L, LUA_REGISTRYINDEX, COPIES_KEY);
    if (!lua_isnil(L, -1))
        return;
    lua_pop(L, 1);
    lua_newtable(L);
    lua_newtable(L);
    bind_set_text(L, "__mode", "k");
    lua_setmetatable(L, -2);
    lua_pushvalue(L, -1);
    lua_setfield(L, LUA_REGISTRYINDEX, COPIES_KEY);
}

/* The last conversion is kept, so a batch that is used again is converted once. */
static struct bind_rows *convert(lua_State *L, int index, enum bind_layout layout)
{
    const struct bind_rows *rows = lua_touserdata(L, index);
    push_copies(L);
    int copies = lua_gettop(L);
    lua_pushvalue(L, index);
    lua_rawget(L, copies);
    struct bind_rows *copy = lua_touserdata(L, -1);
    if (!copy || copy->layout != layout) {
        copy = bind_push_blank(L, rows->count, rows->width, layout);
        uint8_t *values = bind_buffer(L, rows->width, 1);
        for (size_t row = 0; row < rows->count; row++) {
            bind_get_row(rows, row, values);
            bind_put_row(L, copy, row, values);
        }
        lua_pop(L, 1);
        lua_pushvalue(L, index);
        lua_pushvalue(L, -2);
        lua_rawset(L, copies);
    }
    lua_replace(L, copies);
    lua_settop(L, copies);
    return copy;
}

struct bind_rows *bind_read_rows(lua_State *L, int index, const char *what, size_t width,
                                 enum bind_layout layout)
{
    struct bind_rows *rows = bind_to_rows(L, index);
    if (!rows)
        return read_fresh(L, index, what, width, layout, is_batch(L, index));
    if (width != BIND_ANY_WIDTH && rows->width != width)
        bind_fail(L, PBNN_EINVAL, "each row of %s has %zu bits, but %zu are needed", what,
                  rows->width, width);
    if (rows->layout != layout)
        return convert(L, index, layout);
    lua_pushvalue(L, index);
    return rows;
}

struct bind_rows *bind_read_row(lua_State *L, int index, const char *what, size_t width,
                                enum bind_layout layout)
{
    return read_fresh(L, index, what, width, layout, false);
}

void bind_match_rows(lua_State *L, const struct bind_rows *inputs, const struct bind_rows *others,
                     const char *what)
{
    if (inputs->count != others->count)
        bind_fail(L, PBNN_EINVAL, "there are %zu rows of inputs, but %zu of %s", inputs->count,
                  others->count, what);
}

static int make_batch(lua_State *L, const char *what, enum bind_layout layout)
{
    lua_settop(L, 2);
    size_t width = lua_isnil(L, 2) ? BIND_ANY_WIDTH : bind_uint32(L, 2, "the width");
    bind_read_rows(L, 1, what, width, layout)->is_single = false;
    return 1;
}

static int make_rows(lua_State *L)
{
    return make_batch(L, "the rows", BIND_BYTES);
}

static int make_states(lua_State *L)
{
    return make_batch(L, "the states", BIND_STATES);
}

static int pack(lua_State *L)
{
    lua_settop(L, 2);
    size_t cells = lua_isnil(L, 2) ? BIND_ANY_WIDTH : bind_uint32(L, 2, "the number of cells");
    bind_read_row(L, 1, "the state", cells, BIND_STATES);
    return bind_return_rows(L);
}

static int unpack(lua_State *L)
{
    lua_settop(L, 2);
    int8_t low = (int8_t)(lua_isnil(L, 2) ? 0 : bind_integer(L, 2, "the low value", -1, 0));
    const struct bind_rows *state = bind_read_row(L, 1, "the state", BIND_ANY_WIDTH, BIND_STATES);
    int8_t *values = bind_buffer(L, state->width, 1);
    pbnn_state_unpack(state->width, 1, state->words, low, values);
    bind_push_list(L, state->width);
    for (size_t i = 0; i < state->width; i++) {
        lua_pushinteger(L, values[i]);
        bind_store(L, i);
    }
    return 1;
}

const luaL_Reg bind_rows_functions[] = {
    {"rows", make_rows}, {"states", make_states}, {"pack", pack}, {"unpack", unpack}, {0},
};
