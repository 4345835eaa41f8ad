/* Choosing a writer, and what the writers share. */
#include "netlist/write.h"

#include "base/file.h"
#include "netlist/names.h"

#include <string.h>

static const struct format {
    const char *name;
    const char *extensions[2];
    pbnn_status (*write)(struct text *out, const pbnn_netlist *netlist, pbnn_error *err);
} formats[] = {
    {"verilog", {"v", "sv"}, pbnni_write_verilog},
    {"blif", {"blif"}, pbnni_write_blif},
    {"dot", {"dot", "gv"}, pbnni_write_dot},
    {"testbench", {NULL}, pbnni_write_testbench},
};

const char *pbnn_netlist_format_of(const char *path)
{
    for (size_t i = 0; i < COUNT_OF(formats); i++)
        for (size_t k = 0; k < COUNT_OF(formats[i].extensions) && formats[i].extensions[k]; k++)
            if (pbnni_span_is(pbnni_file_extension(path), formats[i].extensions[k]))
                return formats[i].name;
    return NULL;
}

pbnn_status pbnn_netlist_to_text(const pbnn_netlist *netlist, const char *format, char **text,
                                 pbnn_error *err)
{
    TRY(pbnn_netlist_status(netlist, err));
    for (size_t i = 0; i < COUNT_OF(formats); i++) {
        if (strcmp(format, formats[i].name) != 0)
            continue;
        struct text out = {0};
        pbnn_status status = formats[i].write(&out, netlist, err);
        if (status == PBNN_OK)
            return pbnni_text_finish(&out, text, err);
        free(out.data);
        return status;
    }
    return pbnni_fail(err, PBNN_EINVAL,
                      "\"%s\" is no netlist format; use verilog, blif, dot or testbench", format);
}

pbnn_status pbnn_netlist_save(const pbnn_netlist *netlist, const char *format, const char *path,
                              pbnn_error *err)
{
    if (!format)
        format = pbnn_netlist_format_of(path);
    if (!format)
        return pbnni_fail(err, PBNN_EINVAL,
                          "%s: end the name in .v, .sv, .blif, .dot or .gv, or give the format",
                          path);
    char *text = NULL;
    TRY(pbnn_netlist_to_text(netlist, format, &text, err));
    pbnn_status status = pbnni_file_write(path, text, strlen(text), err);
    free(text);
    return status;
}

size_t pbnni_column(const struct text *out)
{
    size_t start = out->length;
    while (start > 0 && out->data[start - 1] != '\n')
        start--;
    return out->length - start;
}

/* Synthesis and lint tools obey a comment that starts with one of these words. */
static bool looks_like_directive(struct span line)
{
    static const char *const words[] = {"altera", "ambit",    "cadence",   "exemplar",  "lint_",
                                        "pragma", "synopsys", "synthesis", "verilator", "xilinx"};
    for (size_t i = 0; i < COUNT_OF(words); i++)
        if (pbnni_span_is((struct span){line.data, MIN(line.length, strlen(words[i]))}, words[i]))
            return true;
    return false;
}

static void write_comment_line(struct text *out, const char *marker, struct span line)
{
    line = pbnni_span_trim(line);
    pbnni_text_put(out, marker);
    if (line.length)
        pbnni_text_put(out, looks_like_directive(line) ? " > " : " ");
    for (size_t i = 0; i < line.length; i++) {
        bool is_control = (unsigned char)line.data[i] < ' ' || line.data[i] == '\x7F';
        pbnni_text_append(out, is_control ? "?" : &line.data[i], 1);
    }
    /* A last backslash would join the next line to the comment. */
    pbnni_text_put(out, line.length && line.data[line.length - 1] == '\\' ? ".\n" : "\n");
}

/* How much of `line` fits in `width`: up to a blank, or failing that a whole character. */
static size_t fitting_length(struct span line, size_t width)
{
    if (line.length <= width)
        return line.length;
    for (size_t end = width; end > 0; end--)
        if (line.data[end] == ' ')
            return end;
    while (width < line.length && pbnni_is_continuation(line.data[width]))
        width++;
    return width;
}

void pbnni_write_comment(struct text *out, const char *marker, const char *text)
{
    struct span rest = {text, strlen(text)}, line;
    while (pbnni_span_line(&rest, &line)) {
        do {
            size_t length = fitting_length(line, LINE_WIDTH - strlen(marker) - 1);
            write_comment_line(out, marker, (struct span){line.data, length});
            line = pbnni_span_trim((struct span){line.data + length, line.length - length});
        } while (line.length);
    }
}
