/* pbnn.Rows: a batch of rows that reads like a list of strings. */
#include "rows.h"

#include <string.h>

#define ROWS_NAME "pbnn.Rows"

enum { WORD_BITS = 64, SHORT_ROW = 256 };

struct bind_rows *bind_to_rows(lua_State *L, int index)
{
    if (lua_type(L, index) != LUA_TUSERDATA || !luaL_getmetafield(L, index, ROWS_NAME))
        return NULL;
    lua_pop(L, 1);
    return lua_touserdata(L, index);
}

static struct bind_rows *own_rows(lua_State *L)
{
    struct bind_rows *rows = bind_to_rows(L, BIND_SELF);
    if (!rows)
        bind_fail_type(L, BIND_SELF, "self", "a " ROWS_NAME " (call methods with a colon)");
    return rows;
}

void bind_get_row(const struct bind_rows *rows, size_t row, uint8_t *values)
{
    size_t width = rows->width, words = bind_slice_words(rows->count);
    if (rows->layout == BIND_BYTES)
        memcpy(values, (const uint8_t *)rows->words + row * width, width);
    else if (rows->layout == BIND_STATES)
        pbnn_state_unpack(width, 1, rows->words + row * pbnn_state_words(width), 0,
                          (int8_t *)values);
    else
        for (size_t i = 0; i < width; i++)
            values[i] = rows->words[i * words + row / WORD_BITS] >> row % WORD_BITS & 1;
}

void bind_put_row(lua_State *L, struct bind_rows *rows, size_t row, const uint8_t *values)
{
    size_t width = rows->width, words = bind_slice_words(rows->count);
    if (rows->layout != BIND_BYTES && memchr(values, PSOANN_DONT_CARE, width))
        bind_fail(L, PBNN_ERANGE, "row %zu has a 2 or a don't-care, but needs a bit in each place",
                  row + 1);
    if (rows->layout == BIND_BYTES)
        memcpy(bind_row_bytes(rows) + row * width, values, width);
    else if (rows->layout == BIND_STATES)
        BIND_CALL(L, pbnn_state_pack, width, 1, (const int8_t *)values,
                  rows->words + row * pbnn_state_words(width));
    else
        for (size_t i = 0; i < width; i++)
            rows->words[i * words + row / WORD_BITS] |= (uint64_t)values[i] << row % WORD_BITS;
}

/* Room for a row and a zero byte: `small` if that will do, and else a buffer that is pushed. */
static char *room_for(lua_State *L, size_t width, char *small)
{
    *small = '\0';
    return width < SHORT_ROW ? small : bind_buffer(L, width + 1, 1);
}

static void push_from_room(lua_State *L, const char *room, size_t width)
{
    lua_pushlstring(L, room, width);
    if (width >= SHORT_ROW)
        lua_replace(L, -2);
}

static void spell(size_t width, const uint8_t *values, char *text)
{
    for (size_t i = 0; i < width; i++)
        text[i] = "01-"[values[i]];
}

void bind_push_state(lua_State *L, size_t cells, const uint64_t *state)
{
    char small[SHORT_ROW], *text = room_for(L, cells, small);
    pbnn_state_format(cells, 1, state, text);
    push_from_room(L, text, cells);
}

void bind_push_values(lua_State *L, size_t width, const uint8_t *values)
{
    char small[SHORT_ROW], *text = room_for(L, width, small);
    spell(width, values, text);
    push_from_room(L, text, width);
}

static void push_row(lua_State *L, const struct bind_rows *rows, size_t row)
{
    char small[SHORT_ROW], *text = room_for(L, rows->width, small);
    bind_get_row(rows, row, (uint8_t *)text);
    spell(rows->width, (const uint8_t *)text, text);
    push_from_room(L, text, rows->width);
}

static bool push_row_if_any(lua_State *L, const struct bind_rows *rows, int64_t position)
{
    if (position < 1 || (uint64_t)position > rows->count)
        return false;
    push_row(L, rows, (size_t)position - 1);
    return true;
}

static int get_field(lua_State *L)
{
    const struct bind_rows *rows = own_rows(L);
    int64_t position;
    if (bind_to_integer(L, 2, &position))
        return push_row_if_any(L, rows, position);
    if (lua_type(L, 2) != LUA_TSTRING)
        return 0;
    if (strcmp(lua_tostring(L, 2), "width") == 0) {
        bind_push_count(L, rows->width);
        return 1;
    }
    luaL_getmetafield(L, BIND_SELF, ROWS_NAME);
    lua_getfield(L, -1, lua_tostring(L, 2));
    return 1;
}

static int length(lua_State *L)
{
    bind_push_count(L, own_rows(L)->count);
    return 1;
}

static int next_row(lua_State *L)
{
    const struct bind_rows *rows = own_rows(L);
    int64_t position = bind_integer(L, 2, "the position", 0, INT64_MAX - 1) + 1;
    bind_push_count(L, (uint64_t)position);
    return push_row_if_any(L, rows, position) ? 2 : 0;
}

static int each(lua_State *L)
{
    own_rows(L);
    lua_pushcfunction(L, next_row);
    lua_pushvalue(L, BIND_SELF);
    lua_pushinteger(L, 0);
    return 3;
}

static int to_list(lua_State *L)
{
    const struct bind_rows *rows = own_rows(L);
    bind_push_list(L, rows->count);
    for (size_t row = 0; row < rows->count; row++) {
        push_row(L, rows, row);
        bind_store(L, row);
    }
    return 1;
}

static int to_string(lua_State *L)
{
    const struct bind_rows *rows = own_rows(L);
    lua_pushliteral(L, ROWS_NAME " (");
    bind_push_count(L, rows->count);
    lua_pushliteral(L, " of ");
    bind_push_count(L, rows->width);
    lua_pushliteral(L, " bits)");
    lua_concat(L, 5);
    return 1;
}

static void push_metatable(lua_State *L)
{
    static const luaL_Reg events[] = {
        {"__index", get_field}, {"__len", length},         {"__ipairs", each},
        {"__pairs", each},      {"__tostring", to_string}, {0},
    };
    static const luaL_Reg methods[] = {{"each", each}, {"to_list", to_list}, {0}};
    lua_getfield(L, LUA_REGISTRYINDEX, ROWS_NAME);
    if (!lua_isnil(L, -1))
        return;
    lua_pop(L, 1);
    lua_newtable(L);
    bind_set_functions(L, events);
    bind_set_text(L, "__metatable", ROWS_NAME);
    lua_newtable(L);
    bind_set_functions(L, methods);
    lua_setfield(L, -2, ROWS_NAME);
    lua_pushvalue(L, -1);
    lua_setfield(L, LUA_REGISTRYINDEX, ROWS_NAME);
}

static size_t bytes_for(lua_State *L, size_t count, size_t width, enum bind_layout layout)
{
    if (count > SIZE_MAX / 2 || width > SIZE_MAX / 2)
        bind_fail(L, PBNN_ENOMEM, "not enough memory");
    size_t rows = layout == BIND_SLICES ? bind_slice_words(count) : count;
    size_t columns = layout == BIND_STATES ? pbnn_state_words(width) : width;
    size_t unit = layout == BIND_BYTES ? 1 : sizeof(uint64_t);
    if (columns && rows > SIZE_MAX / 2 / unit / columns)
        bind_fail(L, PBNN_ENOMEM, "not enough memory");
    return rows * columns * unit;
}

struct bind_rows *bind_push_rows(lua_State *L, size_t count, size_t width, enum bind_layout layout)
{
    struct bind_rows *rows = bind_buffer(L, sizeof *rows + bytes_for(L, count, width, layout), 1);
    rows->count = count;
    rows->width = width;
    rows->layout = layout;
    rows->is_single = false;
    push_metatable(L);
    lua_setmetatable(L, -2);
    return rows;
}

struct bind_rows *bind_push_blank(lua_State *L, size_t count, size_t width, enum bind_layout layout)
{
    struct bind_rows *rows = bind_push_rows(L, count, width, layout);
    memset(rows->words, 0, bytes_for(L, count, width, layout));
    return rows;
}

struct bind_rows *bind_push_answers(lua_State *L, const struct bind_rows *questions, size_t width)
{
    struct bind_rows *rows = bind_push_rows(L, questions->count, width, questions->layout);
    rows->is_single = questions->is_single;
    return rows;
}

int bind_return_rows(lua_State *L)
{
    const struct bind_rows *rows = lua_touserdata(L, -1);
    if (rows->is_single)
        push_row(L, rows, 0);
    return 1;
}
