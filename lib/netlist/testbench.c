/* A self-checking Verilog testbench. It holds only the test vectors, and nothing of the gates. */
#include "netlist/verilog_names.h"

static void write_instance(struct text *out, const struct design *design)
{
    const pbnn_netlist *top = design->top;
    const struct scope *scope = &design->scopes[top->library.count];
    pbnni_text_put(out, "    ");
    pbnni_verilog_name(out, &design->modules, scope->module);
    pbnni_text_put(out, " under_test (\n");
    for (size_t i = 0; i < top->ports.count; i++) {
        const struct port *port = &top->ports.items[i];
        const char *bus = port->direction == PORT_INPUT ? "stimulus" : "response";
        pbnni_text_put(out, "        .");
        pbnni_verilog_name(out, &scope->names, scope->ports[i]);
        if (port->direction == PORT_CLOCK)
            pbnni_text_put(out, "(clock)");
        else if (port->width == 1)
            pbnni_text_printf(out, "(%s[%u])", bus, (unsigned)port->first);
        else
            pbnni_text_printf(out, "(%s[%u:%u])", bus, (unsigned)(port->first + port->width - 1),
                              (unsigned)port->first);
        pbnni_text_put(out, i + 1 < top->ports.count ? ",\n" : "\n");
    }
    pbnni_text_put(out, "    );\n\n");
}

static void write_tasks(struct text *out, bool has_clock, size_t inputs, size_t outputs)
{
    pbnni_text_printf(
        out,
        "    task compare(input [%zu:0] expected, input [%zu:0] ignored);\n"
        "        begin\n"
        "            vectors = vectors + 1;\n"
        "            if ((response | ignored) !== (expected | ignored)) begin\n"
        "                failures = failures + 1;\n"
        "                if (failures <= 10)\n"
        "                    $display(\"vector %%0d: inputs %%b gave %%b, not %%b\", vectors, "
        "stimulus,\n"
        "                             response, expected);\n"
        "            end\n"
        "        end\n"
        "    endtask\n\n"
        "    task check(input [%zu:0] applied, input [%zu:0] expected, input [%zu:0] ignored);\n"
        "        begin\n"
        "            stimulus = applied;\n",
        outputs - 1, outputs - 1, inputs - 1, outputs - 1, outputs - 1);
    pbnni_text_put(out, has_clock ? "            #5 clock = 1'b1;\n"
                                    "            #4 compare(expected, ignored);\n"
                                    "            #1 clock = 1'b0;\n"
                                  : "            #9 compare(expected, ignored);\n"
                                    "            #1;\n");
    pbnni_text_put(out, "        end\n    endtask\n\n");
}

static void write_string(struct text *out, const char *string)
{
    pbnni_text_put(out, "\"");
    for (; *string; string++) {
        unsigned char c = (unsigned char)*string;
        if (c < ' ' || c > '~' || c == '"' || c == '\\' || c == '`')
            pbnni_text_printf(out, "\\%03o", c);
        else
            pbnni_text_append(out, string, 1);
    }
    pbnni_text_put(out, "\"");
}

static void write_dump(struct text *out, const pbnn_netlist *netlist)
{
    pbnni_text_put(out, "        if ($value$plusargs(\"vcd=%s\", vcd_path)) begin\n"
                        "            $dumpfile(vcd_path);\n"
                        "            $dumpvars;\n"
                        "        end");
    if (netlist->vcd) {
        pbnni_text_put(out, " else begin\n            $dumpfile(");
        write_string(out, pbnni_string(netlist, netlist->vcd));
        pbnni_text_put(out, ");\n            $dumpvars;\n        end");
    }
    pbnni_text_put(out, "\n");
}

/* Writes a row's bits that meet `mask`. A bare 0 spares the long literal of a row with none. */
static void write_row(struct text *out, size_t width, const uint8_t *row, uint8_t mask)
{
    size_t at = 0;
    while (at < width && !(row[at] & mask))
        at++;
    if (at == width)
        pbnni_text_printf(out, "%zu'h0", MAX(width, 1));
    else
        pbnni_verilog_literal(out, width, row, mask);
}

static void write_vector(struct text *out, const pbnn_netlist *netlist, size_t index)
{
    const uint8_t *inputs = pbnni_vector(netlist, index), *outputs = inputs + netlist->inputs.count;
    if (index == 0 && netlist->checks_power_up) {
        pbnni_text_put(out, "        #10 compare(");
    } else {
        pbnni_text_put(out, "        check(");
        write_row(out, netlist->inputs.count, inputs, 1);
        pbnni_text_put(out, ", ");
    }
    write_row(out, netlist->outputs.count, outputs, 1);
    pbnni_text_put(out, ", ");
    write_row(out, netlist->outputs.count, outputs, PBNN_DONT_CARE);
    pbnni_text_put(out, ");\n");
}

/* Verilog-2001 has no way to set the exit status, so Icarus Verilog's own is used where it is. */
static const char verdict[] =
    "        if (failures == 0) begin\n"
    "            $display(\"PASS: %0d vectors\", vectors);\n"
    "            $finish;\n"
    "        end else begin\n"
    "            $display(\"FAIL: %0d of %0d vectors\", failures, vectors);\n"
    "`ifdef __ICARUS__\n"
    "            $finish_and_return(1);\n"
    "`else\n"
    "            $stop;\n"
    "`endif\n"
    "        end\n";

static void write_module(struct text *out, const struct design *design)
{
    const pbnn_netlist *top = design->top;
    size_t inputs = MAX(top->inputs.count, 1), outputs = top->outputs.count;
    pbnni_text_put(out, "// Self-checking testbench. Its expected values come from the model, not "
                        "from the gates.\n"
                        "// Run it with +vcd=FILE to dump the waveforms.\n\nmodule ");
    pbnni_verilog_name(out, &design->modules, design->testbench);
    pbnni_text_put(out, top->has_clock ? ";\n    reg clock = 1'b0;\n" : ";\n");
    pbnni_text_printf(out,
                      "    reg [%zu:0] stimulus = %zu'h0;\n"
                      "    wire [%zu:0] response;\n"
                      "    reg [8*1024-1:0] vcd_path;\n"
                      "    integer vectors = 0;\n"
                      "    integer failures = 0;\n\n",
                      inputs - 1, inputs, outputs - 1);
    write_instance(out, design);
    write_tasks(out, top->has_clock, inputs, outputs);
    pbnni_text_put(out, "    initial begin\n");
    write_dump(out, top);
    for (size_t i = 0; i < top->vector_count; i++)
        write_vector(out, top, i);
    pbnni_text_put(out, verdict);
    pbnni_text_put(out, "    end\nendmodule\n");
}

pbnn_status pbnni_write_testbench(struct text *out, const pbnn_netlist *netlist, pbnn_error *err)
{
    TRY(pbnni_netlist_need_vectors(netlist, err));
    struct design design;
    bool named = pbnni_design_name(&design, netlist);
    if (named)
        write_module(out, &design);
    pbnni_design_free(&design);
    return named ? PBNN_OK : pbnni_no_memory(err);
}
