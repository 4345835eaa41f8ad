// Waveform generator: 100 rows, one for each tick of en, read by a threshold network from the GBPO
// of period 100 of the PBNN with rule 113 and P(4 6 10 1 9 5 2 3 7 8).
// At power-up, in reset and after a fault the outputs hold the safe row, 00, for a dead time of 1;
// the tick after that gives the first row. From any value of the registers they follow the waveform
// again within 16 ticks.
// Each register has an inverted copy (_n) that detects upsets. Synthesis must keep both.

/* verilator lint_off DECLFILENAME */
/* verilator lint_off SYMRSVDWORD */

module sine_pwm (
    input  wire clk,
    input  wire rst,
    input  wire en,
    output wire high,
    output wire low
);
    reg [9:0] x = 10'h373;
    reg [9:0] x_n = 10'h08c;
    reg [1:0] row = 2'h0;
    reg [1:0] row_n = 2'h3;
    reg [1:0] count = 2'h2;
    reg [1:0] count_n = 2'h1;
    wire n1 = ~x[2] & ~x[4];
    wire n2 = ~x[2] | ~x[4];
    wire n3 = x[2] | ~x[4];
    wire n4 = ~x[2] | x[4];
    wire n5 = x[2] ^ x[4];
    wire n6 = x[3] ? n2 : n1;
    wire n7 = x[3] & n1;
    wire n8 = x[3] & n3;
    wire n9 = ~x[3] & x[4];
    wire n10 = x[3] ? n3 : x[2];
    wire n11 = x[3] & ~n2;
    wire n12 = x[3] & ~n3;
    wire n13 = ~x[3] | n4;
    wire n14 = x[3] ? x[4] : n2;
    wire n15 = ~x[2] | x[3];
    wire n16 = x[3] ? ~n4 : ~x[4];
    wire n17 = x[3] ? ~n3 : x[4];
    wire n18 = ~x[3] | x[4];
    wire n19 = x[3] | n2;
    wire n20 = x[3] ? n1 : x[4];
    wire n21 = x[3] ? n2 : ~x[4];
    wire n22 = x[3] | n3;
    wire n23 = x[3] & n2;
    wire n24 = x[3] ? x[4] : ~n1;
    wire n25 = x[3] ? n4 : ~n3;
    wire n26 = x[3] ? ~n2 : ~n4;
    wire n27 = x[3] ? ~x[2] : ~n3;
    wire n28 = x[3] ? ~x[4] : n3;
    wire n29 = x[3] ? ~n2 : x[2];
    wire n30 = x[3] | n4;
    wire n31 = x[2] | ~x[3];
    wire n32 = x[0] | n6;
    wire n33 = ~x[0] & n12;
    wire n34 = ~x[0] & n16;
    wire n35 = x[0] | (x[3] ? x[4] : ~x[2]);
    wire n36 = x[0] ? n6 : n19;
    wire n37 = x[0] ? n22 : n19;
    wire n38 = x[0] ? n26 : ~n19;
    wire n39 = x[0] ? n10 : n22;
    wire n40 = x[0] ? n18 : (~x[3] & ~n1);
    wire n41 = x[0] | n13;
    wire n42 = ~x[0] | ~n15;
    wire n43 = ~x[0] & ~n12;
    wire n44 = x[6] ? (x[0] ? (x[3] ? x[2] : ~n2) : n8) : (x[0] ? n8 : n7);
    wire n45 = x[6] ? (x[0] ? (x[3] ? x[4] : n4) : n9) : (x[0] ? n9 : n1);
    wire n46 = x[6] ? (x[0] ? n18 : n17) : (x[0] ? n13 : n4);
    wire n47 = x[6] ? (x[0] ? n13 : (x[3] ? n3 : n5)) : (~x[0] | n20);
    wire n48 = x[6] ? n32 : (x[0] ? n21 : (x[3] ? ~n1 : n2));
    wire n49 = x[6] ? (x[0] ? (x[3] ? n3 : ~n2) : (x[3] | ~n5)) : (~x[0] | n22);
    wire n50 = x[6] ? n38 : (x[0] ? n24 : (x[3] ? n5 : x[4]));
    wire n51 = x[6] ? (x[0] ? n3 : (x[3] ? n4 : n3)) : n37;
    wire n52 = ~x[6] | (x[0] ? ~n1 : (x[3] | ~n1));
    wire n53 = x[6] ? (x[0] ? n16 : n1) : (x[0] ? n7 : n2);
    wire n54 = x[6] ? ~x[0] : (~x[0] | n28);
    wire n55 = x[6] | x[0] | n15;
    wire n56 = x[6] ? (~x[0] | ~n4) : (x[0] ? n22 : (x[2] | x[3]));
    wire n57 = x[6] ? (x[0] ? n15 : (x[3] ? x[4] : n5)) : (~x[0] | x[3] | n5);
    wire n58 = x[6] ? (x[0] ? n29 : (x[3] ? ~n4 : ~n1)) : (x[0] ? (x[3] ? ~n4 : ~n2) :
            n3);
    wire n59 = x[6] ? (x[0] ? ~n28 : ~n6) : (x[0] ? ~n6 : (x[3] ? x[2] : ~n1));
    wire n60 = x[6] ? (x[0] ? ~n18 : ~n7) : (x[0] ? ~n7 : n5);
    wire n61 = x[6] ? (x[0] ? ~n7 : n24) : (x[0] ? n24 : n17);
    wire n62 = x[6] ? (x[0] ? ~n3 : (x[3] ? ~x[4] : ~n3)) : (x[0] ? ~n22 : ~n14);
    wire n63 = x[6] ? (x[0] ? ~n16 : ~n7) : (x[0] ? ~n7 : n31);
    wire n64 = x[6] ? (~x[0] & ~n7) : (x[0] ? ~n7 : (x[3] ? n3 : ~n1));
    wire n65 = x[6] ? (x[0] ? ~n15 : n30) : (x[0] ? ~n11 : ~n24);
    wire n66 = x[6] ? (x[0] ? ~n29 : ~n9) : (x[0] ? n19 : ~n16);
    wire n67 = x[5] ? n44 : (x[6] ? (x[0] ? n11 : n10) : (~x[0] | x[2]));
    wire n68 = x[5] ? (x[6] ? n35 : (x[0] ? n15 : n14)) : (x[6] ? n34 : (~x[0] | n12));
    wire n69 = x[5] ? n48 : (x[6] ? (x[0] ? n7 : n23) : n36);
    wire n70 = x[5] ? (x[6] ? (x[0] | n27) : (x[0] ? n25 : n15)) : n51;
    wire n71 = x[5] ? (x[6] ? (x[0] ? n20 : n6) : ~n38) : (x[6] ? (x[0] ? n19 : n6) :
            n36);
    wire n72 = x[5] ? (x[6] ? n40 : (x[0] ? n17 : n19)) : n54;
    wire n73 = x[5] ? (~x[6] | ~x[0] | n21) : (x[6] ? (x[0] | n3) : (x[0] | n22));
    wire n74 = x[5] ? (x[6] ? n39 : (x[0] ? n22 : ~n9)) : n58;
    wire n75 = ~x[5] | (x[6] ? (x[0] ? n15 : n2) : (~x[0] | n6));
    wire n76 = x[5] ? (x[6] | x[0] | ~n7) : (x[6] ? n35 : (x[0] & n30));
    wire n77 = x[5] ? (x[6] ? (x[0] | ~n9) : (x[0] ? n19 : ~n1)) : n59;
    wire n78 = x[5] ? (x[6] ? ~n35 : n42) : (x[6] ? ~n34 : x[0]);
    wire n79 = x[5] ? (x[6] ? n43 : (x[0] ? ~n23 : ~n26)) : (x[6] | n13);
    wire n80 = x[5] ? ~n52 : (x[6] ? ~n38 : (x[0] ? ~n24 : ~n9));
    wire n81 = x[5] ? n63 : (x[6] ? ~n39 : (x[0] ? ~n22 : ~n15));
    wire n82 = x[5] ? (x[6] ? ~n33 : (x[0] ? ~n27 : ~n25)) : (x[6] ? (~x[0] | ~n19) :
            ~n12);
    wire n83 = x[5] ? (x[6] ? ~n40 : (x[0] ? ~n9 : ~n19)) : ~n54;
    wire n84 = x[5] ? n65 : (x[6] ? x[0] : (x[0] ? ~n28 : n31));
    wire n85 = x[5] ? (x[6] & (x[0] ? n30 : ~n22)) : (x[6] ? (~x[0] | ~n6) : (x[0] ?
            n19 : ~n12));
    wire n86 = x[5] ? (x[6] ? ~n39 : (x[0] ? ~n22 : ~n6)) : n66;
    wire n87 = x[1] ? (x[5] ? n45 : (x[6] ? n32 : n6)) : n67;
    wire n88 = x[1] ? n71 : (x[5] ? n53 : (x[6] ? n39 : n37));
    wire n89 = x[1] ? (x[5] ? (x[6] ? (~x[0] & n31) : n31) : n62) : n80;
    wire n90 = x[1] ? (x[5] ? (x[6] ? n42 : ~n43) : (~x[6] & ~n41)) : n86;
    wire n91 = x[7] ? (x[1] ? n68 : (x[5] ? n46 : (~x[6] & n33))) : n87;
    wire n92 = x[7] ? (x[1] ? n70 : (x[5] ? n52 : n50)) : (x[1] ? (x[5] ? n49 : n47) :
            n69);
    wire n93 = x[7] ? (x[1] ? (x[5] ? (~x[6] | n41) : n55) : n72) : n88;
    wire n94 = x[7] ? (x[1] ? n75 : n74) : (x[1] ? n73 : (x[5] ? n57 : n56));
    wire n95 = x[7] ? (x[1] ? n78 : (~x[5] | (x[0] ? ~n18 : ~n9))) : (x[1] ? n77 :
            n76);
    wire n96 = x[7] ? n89 : (x[1] ? (x[5] ? n61 : n60) : n79);
    wire n97 = x[7] ? (x[1] ? (x[5] ? n64 : ~n55) : n83) : (x[1] ? n82 : n81);
    wire n98 = x[8] ? (x[7] ? n90 : (x[1] ? n85 : n84)) : n97;
    wire n99 = x[9] ? (x[8] ? n94 : n93) : (x[8] ? n92 : n91);
    wire n100 = x[9] ? n98 : (x[8] ? n96 : n95);
    wire waiting = count[0] | count[1];
    wire n101 = n99 | waiting;
    wire n102 = n100 | waiting;
    wire n103 = (~x[2] ^ x_n[2]) | (~x[0] ^ x_n[0]) | (~x[1] ^ x_n[1]) | (~x[3] ^
            x_n[3]) | (~x[4] ^ x_n[4]);
    wire n104 = (~x[7] ^ x_n[7]) | (~x[5] ^ x_n[5]) | (~x[6] ^ x_n[6]) | (~x[8] ^
            x_n[8]) | (~x[9] ^ x_n[9]);
    wire n105 = x[2] & x[0] & x[1] & x[3] & x[4] & x[7] & x[5] & x[6] & x[8] & x[9];
    wire n106 = ~x[2] & ~x[0] & ~x[1] & ~x[3] & ~x[4] & ~x[7] & ~x[5] & ~x[6] & ~x[8] &
            ~x[9];
    wire n107 = ~row[0] & ~row[1];
    wire n108 = ~n99 & n100;
    wire n109 = row[0] & ~row[1];
    wire n110 = n99 & n100;
    wire n111 = n99 & ~n100;
    wire n112 = ~row[0] & row[1];
    wire n113 = (n109 & n110) | (n107 & n108) | (n108 & n109) | (n110 & n112) | (n107 &
            n111) | (n111 & n112);
    wire allowed = ~waiting ? n113 : n107;
    wire banks_differ = (~count[0] ^ count_n[0]) | (~count[1] ^ count_n[1]) | n103 |
            n104 | (~row[0] ^ row_n[0]) | (~row[1] ^ row_n[1]);
    wire at_endpoint = n105 | n106;
    wire fault = ~allowed | banks_differ | at_endpoint;
    wire restart = rst | fault;
    wire n114 = ~waiting & ~restart;
    wire n115 = ~count[1] & ~restart;
    wire n116 = en & waiting;

    always @(posedge clk)
        if (~n114) begin
            x <= 10'h373;
        end else if (en) begin
            x[0] <= (x[2] & ~x[3]) | (x[2] & ~x[4]) | (~x[3] & ~x[4]);
            x[1] <= (x[4] & ~x[5]) | (x[4] & ~x[6]) | (~x[5] & ~x[6]);
            x[2] <= (~x[0] & x[8]) | (~x[0] & ~x[9]) | (x[8] & ~x[9]);
            x[3] <= (~x[0] & ~x[1]) | (~x[0] & x[9]) | (~x[1] & x[9]);
            x[4] <= (x[7] & ~x[8]) | (x[7] & ~x[9]) | (~x[8] & ~x[9]);
            x[5] <= (x[3] & ~x[4]) | (x[3] & ~x[5]) | (~x[4] & ~x[5]);
            x[6] <= (x[0] & ~x[1]) | (x[0] & ~x[2]) | (~x[1] & ~x[2]);
            x[7] <= (x[1] & ~x[2]) | (x[1] & ~x[3]) | (~x[2] & ~x[3]);
            x[8] <= (x[5] & ~x[6]) | (x[5] & ~x[7]) | (~x[6] & ~x[7]);
            x[9] <= (x[6] & ~x[7]) | (x[6] & ~x[8]) | (~x[7] & ~x[8]);
        end

    always @(posedge clk)
        if (~n114) begin
            x_n <= 10'h08c;
        end else if (en) begin
            x_n[0] <= (x_n[2] & ~x_n[3]) | (x_n[2] & ~x_n[4]) | (~x_n[3] & ~x_n[4]);
            x_n[1] <= (x_n[4] & ~x_n[5]) | (x_n[4] & ~x_n[6]) | (~x_n[5] & ~x_n[6]);
            x_n[2] <= (~x_n[0] & x_n[8]) | (~x_n[0] & ~x_n[9]) | (x_n[8] & ~x_n[9]);
            x_n[3] <= (~x_n[0] & ~x_n[1]) | (~x_n[0] & x_n[9]) | (~x_n[1] & x_n[9]);
            x_n[4] <= (x_n[7] & ~x_n[8]) | (x_n[7] & ~x_n[9]) | (~x_n[8] & ~x_n[9]);
            x_n[5] <= (x_n[3] & ~x_n[4]) | (x_n[3] & ~x_n[5]) | (~x_n[4] & ~x_n[5]);
            x_n[6] <= (x_n[0] & ~x_n[1]) | (x_n[0] & ~x_n[2]) | (~x_n[1] & ~x_n[2]);
            x_n[7] <= (x_n[1] & ~x_n[2]) | (x_n[1] & ~x_n[3]) | (~x_n[2] & ~x_n[3]);
            x_n[8] <= (x_n[5] & ~x_n[6]) | (x_n[5] & ~x_n[7]) | (~x_n[6] & ~x_n[7]);
            x_n[9] <= (x_n[6] & ~x_n[7]) | (x_n[6] & ~x_n[8]) | (~x_n[7] & ~x_n[8]);
        end

    always @(posedge clk)
        if (~n115) begin
            row <= 2'h0;
        end else if (en) begin
            row[0] <= ~n101;
            row[1] <= ~n102;
        end

    always @(posedge clk)
        if (~n115) begin
            row_n <= 2'h3;
        end else if (en) begin
            row_n[0] <= n101;
            row_n[1] <= n102;
        end

    always @(posedge clk)
        if (restart) begin
            count <= 2'h2;
        end else if (n116) begin
            count[0] <= ~count[0];
            count[1] <= ~count[0] ^ count[1];
        end

    always @(posedge clk)
        if (restart) begin
            count_n <= 2'h1;
        end else if (n116) begin
            count_n[0] <= ~count_n[0];
            count_n[1] <= count_n[0] ^ count_n[1];
        end

    assign high = row[0];
    assign low = row[1];
endmodule

/* verilator lint_on SYMRSVDWORD */
/* verilator lint_on DECLFILENAME */
