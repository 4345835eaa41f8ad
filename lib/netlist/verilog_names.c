#include "netlist/verilog_names.h"

#include <string.h>

/* Those of Verilog, SystemVerilog and Icarus Verilog's extensions, sorted. */
/* clang-format off */
static const char keywords[][20] = {
    "accept_on", "alias", "always", "always_comb", "always_ff", "always_latch", "and", "assert",
    "assign", "assume", "automatic", "before", "begin", "bind", "bins", "binsof", "bit", "bool",
    "break", "buf", "bufif0", "bufif1", "byte", "case", "casex", "casez", "cell", "chandle",
    "checker", "class", "clocking", "cmos", "config", "const", "constraint", "context", "continue",
    "cover", "covergroup", "coverpoint", "cross", "deassign", "default", "defparam", "design",
    "disable", "dist", "do", "edge", "else", "end", "endcase", "endchecker", "endclass",
    "endclocking", "endconfig", "endfunction", "endgenerate", "endgroup", "endinterface",
    "endmodule", "endpackage", "endprimitive", "endprogram", "endproperty", "endsequence",
    "endspecify", "endtable", "endtask", "enum", "event", "eventually", "expect", "export",
    "extends", "extern", "final", "first_match", "for", "force", "foreach", "forever", "fork",
    "forkjoin", "function", "generate", "genvar", "global", "highz0", "highz1", "if", "iff",
    "ifnone", "ignore_bins", "illegal_bins", "implements", "implies", "import", "incdir", "include",
    "initial", "inout", "input", "inside", "instance", "int", "integer", "interconnect",
    "interface", "intersect", "join", "join_any", "join_none", "large", "let", "liblist", "library",
    "local", "localparam", "logic", "longint", "macromodule", "matches", "medium", "modport",
    "module", "nand", "negedge", "nettype", "new", "nexttime", "nmos", "nor", "noshowcancelled",
    "not", "notif0", "notif1", "null", "or", "output", "package", "packed", "parameter", "pmos",
    "posedge", "primitive", "priority", "program", "property", "protected", "pull0", "pull1",
    "pulldown", "pullup", "pulsestyle_ondetect", "pulsestyle_onevent", "pure", "rand", "randc",
    "randcase", "randsequence", "rcmos", "real", "realtime", "ref", "reg", "reject_on", "release",
    "repeat", "restrict", "return", "rnmos", "rpmos", "rtran", "rtranif0", "rtranif1", "s_always",
    "s_eventually", "s_nexttime", "s_until", "s_until_with", "scalared", "sequence", "shortint",
    "shortreal", "showcancelled", "signed", "small", "soft", "solve", "specify", "specparam",
    "static", "string", "strong", "strong0", "strong1", "struct", "super", "supply0", "supply1",
    "sync_accept_on", "sync_reject_on", "table", "tagged", "task", "this", "throughout", "time",
    "timeprecision", "timeunit", "tran", "tranif0", "tranif1", "tri", "tri0", "tri1", "triand",
    "trior", "trireg", "type", "typedef", "union", "unique", "unique0", "unsigned", "until",
    "until_with", "untyped", "use", "uwire", "var", "vectored", "virtual", "void", "wait",
    "wait_order", "wand", "weak", "weak0", "weak1", "while", "wildcard", "wire", "with", "within",
    "wone", "wor", "wreal", "xnor", "xor",
};
/* clang-format on */

static int compare_words(const void *a, const void *b)
{
    return strcmp(a, b);
}

static bool needs_escape(const char *name)
{
    for (const char *c = name; *c; c++)
        if (!pbnni_is_word_character(*c))
            return true;
    return pbnni_is_digit(*name) ||
           bsearch(name, keywords, COUNT_OF(keywords), sizeof *keywords, compare_words);
}

/* An escaped identifier may hold any visible character, but preprocessors look inside it for
 * macros, strings and the marks of comments and attributes. */
static bool allows(const char *name, size_t at)
{
    if (strchr("`\"\\", name[at]))
        return false;
    if (at == 0)
        return true;
    static const char *const marks[] = {"//", "/*", "*/", "(*", "*)"};
    for (size_t i = 0; i < COUNT_OF(marks); i++)
        if (name[at - 1] == marks[i][0] && name[at] == marks[i][1])
            return false;
    return true;
}

/* Even when escaped, these words have a meaning to Verilator, and these first characters to it or
 * to Icarus Verilog. */
static bool forbids(struct span name)
{
    static const char *const words[] = {"mailbox", "process", "semaphore", "std", "super", "this"};
    for (size_t i = 0; i < COUNT_OF(words); i++)
        if (strcmp(name.data, words[i]) == 0)
            return true;
    return strchr("#$*@", name.data[0]) != NULL;
}

const struct dialect pbnni_verilog = {allows, forbids};

static bool name_ports(struct scope *scope, const pbnn_netlist *module)
{
    scope->ports = pbnni_array(module->ports.count, sizeof *scope->ports);
    if (!scope->ports)
        return false;
    for (size_t i = 0; i < module->ports.count; i++)
        scope->ports[i] = pbnni_name_keep(&scope->names, &pbnni_verilog,
                                          pbnni_string(module, module->ports.items[i].name));
    for (size_t i = 0; i < module->ports.count; i++)
        if (scope->ports[i] == NO_NAME)
            scope->ports[i] = pbnni_name_claim(&scope->names, &pbnni_verilog,
                                               pbnni_string(module, module->ports.items[i].name));
    return !scope->names.failed;
}

bool pbnni_design_name(struct design *design, const pbnn_netlist *top)
{
    size_t count = top->library.count;
    *design = (struct design){.top = top, .scopes = pbnni_array(count + 1, sizeof(struct scope))};
    if (!design->scopes || !name_ports(&design->scopes[count], top))
        return false;
    struct name_set *modules = &design->modules;
    const char *name = pbnn_netlist_name(top);
    design->scopes[count].module = pbnni_name_claim(modules, &pbnni_verilog, name);
    /* Verilator refuses a signal that is named like its top module, so no wire may be. */
    pbnni_name_claim(&design->scopes[count].names, &pbnni_verilog, name);
    design->testbench = pbnni_name_claimf(modules, &pbnni_verilog, "%s_tb", name);
    for (size_t i = 0; i < count; i++) {
        const pbnn_netlist *module = top->library.items[i];
        design->scopes[i].module =
            pbnni_name_claimf(modules, &pbnni_verilog, "%s_%s", name, pbnn_netlist_name(module));
        if (!name_ports(&design->scopes[i], module))
            return false;
    }
    return !modules->failed;
}

void pbnni_design_free(struct design *design)
{
    for (size_t i = 0; design->scopes && i <= design->top->library.count; i++) {
        pbnni_name_set_free(&design->scopes[i].names);
        free(design->scopes[i].ports);
    }
    free(design->scopes);
    pbnni_name_set_free(&design->modules);
}

void pbnni_verilog_name(struct text *out, const struct name_set *names, uint32_t number)
{
    const char *name = pbnni_name_text(names, number);
    if (needs_escape(name))
        pbnni_text_printf(out, "\\%s ", name);
    else
        pbnni_text_put(out, name);
}

static void write_word(struct text *out, size_t width, const uint8_t *bytes, uint8_t mask)
{
    pbnni_text_printf(out, width == 1 ? "%zu'b" : "%zu'h", width);
    unsigned digit = 0;
    for (size_t i = width; i-- > 0;) {
        digit = digit << 1 | ((bytes[i] & mask) != 0);
        if (i % 4 == 0) {
            pbnni_text_append(out, &"0123456789abcdef"[digit], 1);
            digit = 0;
        }
    }
}

void pbnni_verilog_literal(struct text *out, size_t width, const uint8_t *bytes, uint8_t mask)
{
    enum { WORD_BITS = 256 }; /* tools limit the length of a token */
    if (width <= WORD_BITS) {
        write_word(out, width, bytes, mask);
        return;
    }
    pbnni_text_put(out, "{");
    while (width > 0) {
        size_t first = (width - 1) / WORD_BITS * WORD_BITS;
        pbnni_text_put(out, "\n            ");
        write_word(out, width - first, bytes + first, mask);
        pbnni_text_put(out, first ? "," : "}");
        width = first;
    }
}
