/* The words and signs of one line of .bnet text. */
#ifndef DYNAMICS_BNET_TOKEN_H
#define DYNAMICS_BNET_TOKEN_H

#include "base/text.h"

/* A sign's kind is its own character. */
enum { TOKEN_END = 0, TOKEN_WORD = 'w' };

struct token {
    char kind;
    struct span text;
};

enum function {
    FUNCTION_NONE,
    FUNCTION_ALL,
    FUNCTION_ANY,
    FUNCTION_MAJ,
    FUNCTION_SUMGT,
    FUNCTION_SUMLT,
    FUNCTION_SUMIS,
    FUNCTION_TEMPORAL,
};

/* Takes the next token off `line`. A comment is the end. */
struct token pbnni_bnet_token(struct span *line);

/* Takes the next token that is not a comma. Spreadsheets write commas for empty cells. */
struct token pbnni_bnet_skip_commas(struct span *line);

/* The function that a word names, in any case. */
enum function pbnni_bnet_function(struct span word);

/* Whether a word is `true`, `false` or a number, and its value, which stops at UINT64_MAX. */
bool pbnni_bnet_literal(struct span word, uint64_t *value);

#endif
