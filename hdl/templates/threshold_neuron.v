// A threshold neuron, set by parameters: y is 1 when w.x + b >= 0, on inputs 0 and 1.
//
// The sum's width is worked out from the weights, so it cannot overflow. `psoann netlist` gives
// smaller logic; this module is for weights that are easier to edit than to regenerate.
// The defaults are the majority of three.
module threshold_neuron #(
    parameter N = 3,
    // The weights of x[0] to x[N-1], from the left, as 32-bit signed integers.
    parameter [32*N-1:0] WEIGHTS = {32'sd1, 32'sd1, 32'sd1},
    parameter [31:0] BIAS = -32'sd2
) (
    input  wire [N-1:0] x,
    output wire         y
);
    localparam [32*N+31:0] TERMS = {WEIGHTS, BIAS};

    // Weight `index`, or the bias for N, with its sign extended.
    function [63:0] term(input integer index);
        term = {{32{TERMS[32*(N-index) + 31]}}, TERMS[32*(N-index) +: 32]};
    endfunction

    // The bits that hold any sum of the first `count` terms, sign included.
    function integer sum_width(input integer count);
        integer k;
        reg [63:0] value, bound;
        begin
            bound = 64'd0;
            for (k = 0; k < count; k = k + 1) begin
                value = term(k);
                bound = value[63] ? bound - value : bound + value;
            end
            for (sum_width = 1; bound != 64'd0; bound = bound >> 1)
                sum_width = sum_width + 1;
        end
    endfunction

    localparam WIDTH = sum_width(N + 1);

    function fires(input [N:0] active);
        integer k;
        reg [63:0] value;
        reg [WIDTH-1:0] sum;
        reg unused;
        begin
            sum = {WIDTH{1'b0}};
            for (k = 0; k <= N; k = k + 1) begin
                value = term(k);
                sum = sum + (value[WIDTH-1:0] & {WIDTH{active[k]}});
                unused = &value;
            end
            fires = ~sum[WIDTH-1];
        end
    endfunction

    assign y = fires({1'b1, x});
endmodule
