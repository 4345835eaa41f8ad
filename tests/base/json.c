#include "base/json.h"
#include "support/test.h"

#include <stdlib.h>

static pbnn_status parse(const char *text, json_t **root)
{
    return pbnni_json_parse((struct span){text, strlen(text)}, "trial", 2, root, test_err);
}

static pbnn_status round_trip(void *context)
{
    (void)context;
    static const char text[] = "{\n  \"format\": \"trial\",\n  \"version\": 1,\n"
                               "  \"fourteen bytes\": [\n    [1, 2],\n    []\n  ]\n}\n";
    json_t *root;
    char *written;
    TRY(parse(text, &root));
    TRY(pbnni_json_dump(root, &written, test_err));
    REQUIRE(!strcmp(written, text), "wrote %s", written);
    free(written);
    return PBNN_OK;
}

TEST(documents_round_trip_and_any_allocation_may_fail)
{
    test_every_failure(round_trip, NULL);
}

TEST(foreign_and_newer_documents_are_refused)
{
    json_t *root;
    FAILS(parse("[]", &root), PBNN_EFORMAT, "\"format\" is missing");
    FAILS(parse("{\"format\": \"x\", \"version\": 1}", &root), PBNN_EFORMAT, "a \"x\" file");
    FAILS(parse("{\"format\": \"trial\"}", &root), PBNN_EFORMAT, "\"version\"");
    FAILS(parse("{\"format\": \"trial\", \"version\": 3.0}", &root), PBNN_EFORMAT,
          "3 needs a newer");
    FAILS(parse("{\"format\": \"trial\", \"version\": 1.5}", &root), PBNN_EFORMAT, "integer");
    FAILS(parse("{\n\"a\": 1,\n\"a\": 2}", &root), PBNN_EFORMAT, "line 3");
    FAILS(parse("{}, {}", &root), PBNN_EFORMAT, "one JSON object");
    FAILS(parse("{\"a\": [1,\n2", &root), PBNN_EFORMAT, "line 2: the JSON ends too soon");
    FAILS(parse("", &root), PBNN_EFORMAT, "line 1");
}
