// A permutation binary neural network, set by parameters. Cell i is x[i-1].
//
// On a rising edge of clk, rst wins over load (x takes init), which wins over en (one step).
// The defaults are the 7-cell network CN1, P(1 5 2 6 3 7 4), whose GBPO has period 42.
module pbnn_core #(
    parameter N = 7,
    // A Wolfram rule. CN0 to CN7 are 23, 43, 77, 142, 113, 178, 212 and 232.
    parameter [7:0] RULE = 8'd43,
    // sigma(1) to sigma(N), from the left, in 16 bits each: cell i takes hidden cell sigma(i).
    parameter [16*N-1:0] PERMUTATION = {16'd1, 16'd5, 16'd2, 16'd6, 16'd3, 16'd7, 16'd4},
    // The state at reset and power-up. A GBPO is reached from any but all zeros and all ones.
    parameter [N-1:0] RESET = {{(N - 1){1'b0}}, 1'b1}
) (
    input  wire         clk,
    input  wire         rst,
    input  wire         en,
    input  wire         load,
    input  wire [N-1:0] init,
    output wire [N-1:0] x
);
    reg  [N-1:0] state = RESET;
    wire [N-1:0] hidden;
    wire [N-1:0] stepped;

    genvar i;
    generate
        for (i = 0; i < N; i = i + 1) begin : cells
            localparam integer SOURCE = {16'd0, PERMUTATION[16*(N-1-i) +: 16]};
            assign hidden[i]  = RULE[{state[(i+N-1) % N], state[i], state[(i+1) % N]}];
            assign stepped[i] = hidden[SOURCE-1];
        end
    endgenerate

    always @(posedge clk)
        if (rst)
            state <= RESET;
        else if (en | load)
            state <= load ? init : stepped;

    assign x = state;
endmodule
