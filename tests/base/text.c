#include "base/text.h"
#include "support/test.h"

#include <stdlib.h>

#define LITERAL(text) ((struct span){text, sizeof(text) - 1})

TEST(lines_end_in_any_way)
{
    struct span rest = LITERAL("\xEF\xBB\xBFone\r\n\rtwo\n\nthree"), line;
    struct text joined = {0};
    OK(pbnni_span_decode(&rest, test_err));
    while (pbnni_span_line(&rest, &line))
        pbnni_text_printf(&joined, "[%.*s]", SPAN_SHOWN(line));
    ck_assert_str_eq(joined.data, "[one][][two][][three]");
    free(joined.data);
}

TEST(other_encodings_are_told_to_save_as_utf8)
{
    struct span latin1 = LITERAL("caf\xE9"), utf16 = LITERAL("a\0b\0");
    FAILS(pbnni_span_decode(&latin1, test_err), PBNN_EFORMAT, "save it as UTF-8");
    FAILS(pbnni_span_decode(&utf16, test_err), PBNN_EFORMAT, "save it as UTF-8");
}

TEST(integers_are_digits_alone_and_never_wrap)
{
    uint64_t value = 0;
    ck_assert(pbnni_span_integer(LITERAL("18446744073709551615"), &value) && value == UINT64_MAX);
    ck_assert(!pbnni_span_integer(LITERAL("18446744073709551616"), &value));
    ck_assert(!pbnni_span_integer(LITERAL("+1"), &value));
    ck_assert(!pbnni_span_integer(LITERAL(""), &value));
}

static pbnn_status build_long_text(void *context)
{
    (void)context;
    struct text text = {0};
    char *result;
    for (int width = 0; width < 100; width++)
        pbnni_text_printf(&text, "%*s", width, "");
    TRY(pbnni_text_finish(&text, &result, test_err));
    REQUIRE(strlen(result) == 99 * 100 / 2, "the text is cut");
    free(result);
    return PBNN_OK;
}

TEST(text_is_whole_or_fails)
{
    test_every_failure(build_long_text, NULL);
}
