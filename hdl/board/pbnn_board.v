// The PBNN paper's two 17-cell networks, stepping at 1 kHz from a 100 MHz clock.
// It is simulated and synthesised only: no board was available.
//
// There is one clock. The 1 kHz is an enable, high for one cycle in every DIVISOR.
module pbnn_board #(
    parameter [16:0] DIVISOR = 17'd100000
) (
    input  wire        clk,
    input  wire        reset_button,
    input  wire        select,  // 0: the GBPO of period 50; 1: the one of period 100
    output wire [16:0] x
);
    // The button and the switch are asynchronous, so each passes two flip-flops.
    (* ASYNC_REG = "TRUE" *) reg [1:0] reset_sync  = 2'b00;
    (* ASYNC_REG = "TRUE" *) reg [1:0] select_sync = 2'b00;
    wire rst = reset_sync[1];

    reg [16:0] countdown = DIVISOR - 17'd1;
    wire tick = countdown == 17'd0;

    wire [16:0] x50, x100;
    pbnn17_period50 period50 (
        .clk(clk), .rst(rst), .en(tick), .load(1'b0), .init(17'd0), .x(x50)
    );
    pbnn17_period100 period100 (
        .clk(clk), .rst(rst), .en(tick), .load(1'b0), .init(17'd0), .x(x100)
    );

    reg [16:0] pins = 17'd0;

    always @(posedge clk) begin
        reset_sync  <= {reset_sync[0], reset_button};
        select_sync <= {select_sync[0], select};
        countdown   <= rst | tick ? DIVISOR - 17'd1 : countdown - 17'd1;
        pins        <= select_sync[1] ? x100 : x50;
    end

    assign x = pins;
endmodule
