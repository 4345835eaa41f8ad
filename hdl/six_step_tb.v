// Self-checking testbench. Its expected values come from the model, not from the gates.
// Run it with +vcd=FILE to dump the waveforms.

module six_step_tb;
    reg clock = 1'b0;
    reg [1:0] stimulus = 2'h0;
    wire [5:0] response;
    reg [8*1024-1:0] vcd_path;
    integer vectors = 0;
    integer failures = 0;

    six_step under_test (
        .clk(clock),
        .rst(stimulus[0]),
        .en(stimulus[1]),
        .a_high(response[0]),
        .a_low(response[1]),
        .b_high(response[2]),
        .b_low(response[3]),
        .c_high(response[4]),
        .c_low(response[5])
    );

    task compare(input [5:0] expected, input [5:0] ignored);
        begin
            vectors = vectors + 1;
            if ((response | ignored) !== (expected | ignored)) begin
                failures = failures + 1;
                if (failures <= 10)
                    $display("vector %0d: inputs %b gave %b, not %b", vectors, stimulus,
                             response, expected);
            end
        end
    endtask

    task check(input [1:0] applied, input [5:0] expected, input [5:0] ignored);
        begin
            stimulus = applied;
            #5 clock = 1'b1;
            #4 compare(expected, ignored);
            #1 clock = 1'b0;
        end
    endtask

    initial begin
        if ($value$plusargs("vcd=%s", vcd_path)) begin
            $dumpfile(vcd_path);
            $dumpvars;
        end
        #10 compare(6'h0, 6'h0);
        check(2'h2, 6'h0, 6'h0);
        check(2'h2, 6'h18, 6'h0);
        check(2'h2, 6'h19, 6'h0);
        check(2'h2, 6'h19, 6'h0);
        check(2'h2, 6'h19, 6'h0);
        check(2'h2, 6'h19, 6'h0);
        check(2'h2, 6'h09, 6'h0);
        check(2'h2, 6'h29, 6'h0);
        check(2'h2, 6'h29, 6'h0);
        check(2'h2, 6'h29, 6'h0);
        check(2'h2, 6'h29, 6'h0);
        check(2'h2, 6'h21, 6'h0);
        check(2'h2, 6'h25, 6'h0);
        check(2'h2, 6'h25, 6'h0);
        check(2'h2, 6'h25, 6'h0);
        check(2'h2, 6'h25, 6'h0);
        check(2'h2, 6'h24, 6'h0);
        check(2'h2, 6'h26, 6'h0);
        check(2'h2, 6'h26, 6'h0);
        check(2'h2, 6'h26, 6'h0);
        check(2'h2, 6'h26, 6'h0);
        check(2'h2, 6'h06, 6'h0);
        check(2'h2, 6'h16, 6'h0);
        check(2'h2, 6'h16, 6'h0);
        check(2'h2, 6'h16, 6'h0);
        check(2'h2, 6'h16, 6'h0);
        check(2'h2, 6'h12, 6'h0);
        check(2'h2, 6'h1a, 6'h0);
        check(2'h2, 6'h1a, 6'h0);
        check(2'h2, 6'h1a, 6'h0);
        check(2'h2, 6'h1a, 6'h0);
        check(2'h2, 6'h18, 6'h0);
        check(2'h2, 6'h19, 6'h0);
        check(2'h2, 6'h19, 6'h0);
        check(2'h2, 6'h19, 6'h0);
        check(2'h2, 6'h19, 6'h0);
        check(2'h2, 6'h09, 6'h0);
        check(2'h2, 6'h29, 6'h0);
        check(2'h2, 6'h29, 6'h0);
        check(2'h2, 6'h29, 6'h0);
        check(2'h2, 6'h29, 6'h0);
        check(2'h2, 6'h21, 6'h0);
        check(2'h2, 6'h25, 6'h0);
        check(2'h2, 6'h25, 6'h0);
        check(2'h2, 6'h25, 6'h0);
        check(2'h2, 6'h25, 6'h0);
        check(2'h2, 6'h24, 6'h0);
        check(2'h1, 6'h0, 6'h0);
        check(2'h2, 6'h0, 6'h0);
        check(2'h3, 6'h0, 6'h0);
        check(2'h3, 6'h0, 6'h0);
        check(2'h2, 6'h0, 6'h0);
        check(2'h0, 6'h0, 6'h0);
        check(2'h2, 6'h18, 6'h0);
        check(2'h0, 6'h18, 6'h0);
        check(2'h2, 6'h19, 6'h0);
        check(2'h0, 6'h19, 6'h0);
        check(2'h2, 6'h19, 6'h0);
        check(2'h0, 6'h19, 6'h0);
        check(2'h2, 6'h19, 6'h0);
        check(2'h0, 6'h19, 6'h0);
        check(2'h2, 6'h19, 6'h0);
        check(2'h0, 6'h19, 6'h0);
        check(2'h2, 6'h09, 6'h0);
        check(2'h0, 6'h09, 6'h0);
        check(2'h2, 6'h29, 6'h0);
        check(2'h0, 6'h29, 6'h0);
        check(2'h2, 6'h29, 6'h0);
        check(2'h0, 6'h29, 6'h0);
        check(2'h2, 6'h29, 6'h0);
        check(2'h0, 6'h29, 6'h0);
        check(2'h2, 6'h29, 6'h0);
        check(2'h0, 6'h29, 6'h0);
        check(2'h2, 6'h21, 6'h0);
        check(2'h0, 6'h21, 6'h0);
        check(2'h2, 6'h25, 6'h0);
        check(2'h0, 6'h25, 6'h0);
        check(2'h2, 6'h25, 6'h0);
        check(2'h0, 6'h25, 6'h0);
        check(2'h2, 6'h25, 6'h0);
        check(2'h0, 6'h25, 6'h0);
        check(2'h2, 6'h25, 6'h0);
        check(2'h0, 6'h25, 6'h0);
        check(2'h2, 6'h24, 6'h0);
        check(2'h0, 6'h24, 6'h0);
        check(2'h2, 6'h26, 6'h0);
        check(2'h0, 6'h26, 6'h0);
        check(2'h2, 6'h26, 6'h0);
        check(2'h0, 6'h26, 6'h0);
        check(2'h2, 6'h26, 6'h0);
        check(2'h0, 6'h26, 6'h0);
        check(2'h2, 6'h26, 6'h0);
        check(2'h0, 6'h26, 6'h0);
        check(2'h2, 6'h06, 6'h0);
        check(2'h0, 6'h06, 6'h0);
        check(2'h2, 6'h16, 6'h0);
        check(2'h0, 6'h16, 6'h0);
        check(2'h2, 6'h16, 6'h0);
        check(2'h0, 6'h16, 6'h0);
        check(2'h2, 6'h16, 6'h0);
        check(2'h0, 6'h16, 6'h0);
        check(2'h2, 6'h16, 6'h0);
        check(2'h0, 6'h16, 6'h0);
        check(2'h2, 6'h12, 6'h0);
        check(2'h0, 6'h12, 6'h0);
        check(2'h2, 6'h1a, 6'h0);
        check(2'h0, 6'h1a, 6'h0);
        check(2'h2, 6'h1a, 6'h0);
        check(2'h0, 6'h1a, 6'h0);
        check(2'h2, 6'h1a, 6'h0);
        check(2'h0, 6'h1a, 6'h0);
        check(2'h2, 6'h1a, 6'h0);
        check(2'h0, 6'h1a, 6'h0);
        check(2'h2, 6'h18, 6'h0);
        check(2'h0, 6'h18, 6'h0);
        check(2'h2, 6'h19, 6'h0);
        check(2'h0, 6'h19, 6'h0);
        if (failures == 0) begin
            $display("PASS: %0d vectors", vectors);
            $finish;
        end else begin
            $display("FAIL: %0d of %0d vectors", failures, vectors);
`ifdef __ICARUS__
            $finish_and_return(1);
`else
            $stop;
`endif
        end
    end
endmodule
