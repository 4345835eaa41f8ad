// Waveform generator: 30 rows, one for each tick of en, read by a threshold network from the GBPO
// of period 30 of the PBNN with rule 113 and P(1 3 8 5 7 2 6 4).
// At power-up, in reset and after a fault the outputs hold the safe row, 000000, for a dead time of
// 1; the tick after that gives the first row. From any value of the registers they follow the
// waveform again within 15 ticks.
// Each register has an inverted copy (_n) that detects upsets. Synthesis must keep both.

/* verilator lint_off DECLFILENAME */
/* verilator lint_off SYMRSVDWORD */

module six_step (
    input  wire clk,
    input  wire rst,
    input  wire en,
    output wire a_high,
    output wire a_low,
    output wire b_high,
    output wire b_low,
    output wire c_high,
    output wire c_low
);
    reg [7:0] x = 8'hd6;
    reg [7:0] x_n = 8'h29;
    reg [5:0] row = 6'h00;
    reg [5:0] row_n = 6'h3f;
    reg [1:0] count = 2'h2;
    reg [1:0] count_n = 2'h1;
    wire n1 = x[0] | x[7];
    wire n2 = x[0] & x[7];
    wire n3 = x[5] | n1;
    wire n4 = x[5] | n2;
    wire n5 = x[5] & n2;
    wire n6 = x[5] & n1;
    wire n7 = ~x[6] | n3;
    wire n8 = ~x[6] | n4;
    wire n9 = ~x[6] & n6;
    wire n10 = x[3] ? n9 : n8;
    wire n11 = x[4] ? (~x[3] | n7) : (x[3] ? (x[6] ? n5 : n4) : n7);
    wire n12 = x[2] ? (x[4] ? n10 : (~x[3] & n9)) : n11;
    wire n13 = x[6] | ~n5;
    wire n14 = x[4] ? (x[3] ? n13 : (x[6] ? ~n6 : ~n3)) : (x[3] | n13);
    wire n15 = x[2] ? n14 : (x[4] ? (x[3] & ~n8) : ~n10);
    wire n16 = x[6] | ~x[7];
    wire n17 = x[6] & ~x[7];
    wire n18 = x[2] | n16;
    wire n19 = x[2] | n17;
    wire n20 = x[2] & n17;
    wire n21 = x[2] & n16;
    wire n22 = ~x[4] | n18;
    wire n23 = ~x[4] | n19;
    wire n24 = ~x[4] & n21;
    wire n25 = x[1] ? n23 : n24;
    wire n26 = x[5] ? (x[1] ? n22 : (x[4] ? n20 : n19)) : (x[1] | n22);
    wire n27 = x[3] ? n26 : (x[5] ? (x[1] & n24) : n25);
    wire n28 = x[4] | ~n20;
    wire n29 = x[5] ? (~x[1] | n28) : (x[1] ? (x[4] ? ~n21 : ~n18) : n28);
    wire n30 = x[3] ? (x[5] ? ~n25 : (~x[1] & ~n23)) : n29;
    wire n31 = x[2] & x[3];
    wire n32 = ~x[1] | n31;
    wire n33 = ~x[2] & ~x[3];
    wire n34 = x[1] | n33;
    wire waiting = count[0] | count[1];
    wire n35 = n12 | waiting;
    wire n36 = n15 | waiting;
    wire n37 = n27 | waiting;
    wire n38 = n30 & ~waiting;
    wire n39 = n32 & ~waiting;
    wire n40 = n34 | waiting;
    wire n41 = (~x[0] ^ x_n[0]) | (~x[1] ^ x_n[1]) | (~x[2] ^ x_n[2]) | (~x[3] ^ x_n[3]);
    wire n42 = (~x[4] ^ x_n[4]) | (~x[5] ^ x_n[5]) | (~x[6] ^ x_n[6]) | (~x[7] ^ x_n[7]);
    wire n43 = (~row[2] ^ row_n[2]) | (~row[0] ^ row_n[0]) | (~row[1] ^ row_n[1]) |
            (~row[5] ^ row_n[5]) | (~row[3] ^ row_n[3]) | (~row[4] ^ row_n[4]);
    wire n44 = n31 & x[0] & x[1] & x[4] & x[5] & x[6] & x[7];
    wire n45 = n33 & ~x[0] & ~x[1] & ~x[4] & ~x[5] & ~x[6] & ~x[7];
    wire n46 = ~row[0] & ~row[1];
    wire n47 = ~row[2] & n46;
    wire n48 = ~row[3] & ~row[4];
    wire n49 = ~row[5] & n48;
    wire n50 = ~row[5] & row[3] & row[4];
    wire n51 = ~n12 & n15;
    wire n52 = n27 & n51;
    wire n53 = n34 & ~n30 & ~n32;
    wire n54 = n52 & n53;
    wire n55 = row[0] & ~row[1];
    wire n56 = ~row[2] & n55;
    wire n57 = n50 & n56;
    wire n58 = ~n30 & n32;
    wire n59 = row[3] & ~row[4];
    wire n60 = n52 & ~n34 & n58;
    wire n61 = n56 & row[5] & n59;
    wire n62 = n30 & n32;
    wire n63 = ~n34 & n62;
    wire n64 = row[5] & n48;
    wire n65 = n63 & ~n27 & n51;
    wire n66 = n64 & row[2] & n55;
    wire n67 = n12 & n15;
    wire n68 = n12 & ~n15;
    wire n69 = ~n27 & n68;
    wire n70 = n63 & n69;
    wire n71 = ~row[0] & row[1];
    wire n72 = row[2] & n71;
    wire n73 = n64 & n72;
    wire n74 = n34 & n30 & ~n32;
    wire n75 = n69 & n74;
    wire n76 = ~row[5] & ~row[3] & row[4];
    wire n77 = n72 & n76;
    wire n78 = n27 & n68;
    wire n79 = ~row[2] & n71;
    wire n80 = n53 & n78;
    wire n81 = n50 & n79;
    wire n82 = (n57 & n52 & n34 & n58) | (n47 & n50 & n54) | (n54 & n57);
    wire n83 = n82 | (n56 & ~row[5] & n59 & n60) | (n60 & n61);
    wire n84 = (n61 & n52 & n63) | (n56 & n64 & n65) | (n65 & n66) | (n66 & n63 &
            ~n27 & n67);
    wire n85 = (n73 & n69 & n34 & n62) | (n64 & row[2] & n46 & n70) | (n70 & n73);
    wire n86 = (n77 & n74 & n78) | (n76 & n79 & n80) | (n80 & n81) | (n81 & n53 &
            n27 & n67);
    wire n87 = n85 | (n49 & n72 & n75) | (n75 & n77) | n86;
    wire allowed = ~waiting ? (n83 | n84 | n87) : (n47 & n49);
    wire banks_differ = (~count[0] ^ count_n[0]) | (~count[1] ^ count_n[1]) | n41 |
            n42 | n43;
    wire at_endpoint = n44 | n45;
    wire fault = ~allowed | banks_differ | at_endpoint;
    wire restart = rst | fault;
    wire n88 = ~waiting & ~restart;
    wire n89 = ~count[1] & ~restart;
    wire n90 = en & waiting;

    always @(posedge clk)
        if (~n88) begin
            x <= 8'hd6;
        end else if (en) begin
            x[0] <= (~x[0] & ~x[1]) | (~x[0] & x[7]) | (~x[1] & x[7]);
            x[1] <= (x[1] & ~x[2]) | (x[1] & ~x[3]) | (~x[2] & ~x[3]);
            x[2] <= (~x[0] & x[6]) | (~x[0] & ~x[7]) | (x[6] & ~x[7]);
            x[3] <= (x[3] & ~x[4]) | (x[3] & ~x[5]) | (~x[4] & ~x[5]);
            x[4] <= (x[5] & ~x[6]) | (x[5] & ~x[7]) | (~x[6] & ~x[7]);
            x[5] <= (x[0] & ~x[1]) | (x[0] & ~x[2]) | (~x[1] & ~x[2]);
            x[6] <= (x[4] & ~x[5]) | (x[4] & ~x[6]) | (~x[5] & ~x[6]);
            x[7] <= (x[2] & ~x[3]) | (x[2] & ~x[4]) | (~x[3] & ~x[4]);
        end

    always @(posedge clk)
        if (~n88) begin
            x_n <= 8'h29;
        end else if (en) begin
            x_n[0] <= (~x_n[0] & ~x_n[1]) | (~x_n[0] & x_n[7]) | (~x_n[1] & x_n[7]);
            x_n[1] <= (x_n[1] & ~x_n[2]) | (x_n[1] & ~x_n[3]) | (~x_n[2] & ~x_n[3]);
            x_n[2] <= (~x_n[0] & x_n[6]) | (~x_n[0] & ~x_n[7]) | (x_n[6] & ~x_n[7]);
            x_n[3] <= (x_n[3] & ~x_n[4]) | (x_n[3] & ~x_n[5]) | (~x_n[4] & ~x_n[5]);
            x_n[4] <= (x_n[5] & ~x_n[6]) | (x_n[5] & ~x_n[7]) | (~x_n[6] & ~x_n[7]);
            x_n[5] <= (x_n[0] & ~x_n[1]) | (x_n[0] & ~x_n[2]) | (~x_n[1] & ~x_n[2]);
            x_n[6] <= (x_n[4] & ~x_n[5]) | (x_n[4] & ~x_n[6]) | (~x_n[5] & ~x_n[6]);
            x_n[7] <= (x_n[2] & ~x_n[3]) | (x_n[2] & ~x_n[4]) | (~x_n[3] & ~x_n[4]);
        end

    always @(posedge clk)
        if (~n89) begin
            row <= 6'h00;
        end else if (en) begin
            row[0] <= ~n35;
            row[1] <= ~n36;
            row[2] <= ~n37;
            row[3] <= ~n38;
            row[4] <= ~n39;
            row[5] <= ~n40;
        end

    always @(posedge clk)
        if (~n89) begin
            row_n <= 6'h3f;
        end else if (en) begin
            row_n[0] <= n35;
            row_n[1] <= n36;
            row_n[2] <= n37;
            row_n[3] <= n38;
            row_n[4] <= n39;
            row_n[5] <= n40;
        end

    always @(posedge clk)
        if (restart) begin
            count <= 2'h2;
        end else if (n90) begin
            count[0] <= ~count[0];
            count[1] <= ~count[0] ^ count[1];
        end

    always @(posedge clk)
        if (restart) begin
            count_n <= 2'h1;
        end else if (n90) begin
            count_n[0] <= ~count_n[0];
            count_n[1] <= count_n[0] ^ count_n[1];
        end

    assign a_high = row[0];
    assign a_low = row[1];
    assign b_high = row[2];
    assign b_low = row[3];
    assign c_high = row[4];
    assign c_low = row[5];
endmodule

/* verilator lint_on SYMRSVDWORD */
/* verilator lint_on DECLFILENAME */
