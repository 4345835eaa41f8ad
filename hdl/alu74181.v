// The 74181 at pin level, with active-high data. Cn and Cn4 are low for a carry.
// Simulated against the model on all 16384 inputs.

/* verilator lint_off DECLFILENAME */
/* verilator lint_off SYMRSVDWORD */

// Threshold network 6-4-2, as one decision diagram. A neuron fires when w.x + b >= 0.
// layer1_neuron1: weights -1 -3 0 0 -1 0, bias 3
// layer1_neuron2: weights -3 2 -3 2 0 0, bias -2
// layer1_neuron3: weights -2 -2 -3 -1 0 0, bias 3
// layer1_neuron4: weights 2 -2 1 0 -1 -3, bias 1
// layer2_neuron1: weights 3 -3 2 3, bias -1
// layer2_neuron2: weights 2 -2 1 0, bias -3
module alu74181_part1 (
    input  wire B,
    input  wire A,
    input  wire S0,
    input  wire S1,
    input  wire S2,
    input  wire S3,
    output wire E,
    output wire D
);
    assign E = B ? (~A | ~S3) : (~A | ~S2);
    assign D = B ? (~A & ~S0) : (~A & ~S1);
endmodule

// Threshold network 4-3-1, as one decision diagram. A neuron fires when w.x + b >= 0.
// layer1_neuron1: weights -3 2 1 -1, bias 2
// layer1_neuron2: weights 3 -1 -2 1, bias 2
// layer1_neuron3: weights 2 -2 -1 1, bias 0
// layer2_neuron1: weights 3 -2 3, bias -2
module alu74181_part2 (
    input  wire D0,
    input  wire E0,
    input  wire Cn,
    input  wire M,
    output wire F0
);
    wire n1 = D0 ^ E0;

    assign F0 = M ? ~n1 : (~Cn ^ n1);
endmodule

// Threshold network 6-3-1, as one decision diagram. A neuron fires when w.x + b >= 0.
// layer1_neuron1: weights -2 -1 -5 -5 -1 3, bias 6
// layer1_neuron2: weights -2 -1 -3 -3 -1 4, bias 7
// layer1_neuron3: weights -2 -1 -6 -5 -1 3, bias 1
// layer2_neuron1: weights -6 2 7, bias -1
module alu74181_part3 (
    input  wire D0,
    input  wire E0,
    input  wire D1,
    input  wire E1,
    input  wire Cn,
    input  wire M,
    output wire F1
);
    wire n1 = D1 ^ E1;
    wire n2 = ~D0 ^ n1;
    wire n3 = M ? ~n1 : (E0 ? (Cn ? n1 : n2) : n2);

    assign F1 = n3;
endmodule

// Threshold network 8-3-1, as one decision diagram. A neuron fires when w.x + b >= 0.
// layer1_neuron1: weights -1 -1 -5 -3 17 -19 -2 9, bias 5
// layer1_neuron2: weights -3 -1 -15 -7 -7 -7 -1 27, bias 15
// layer1_neuron3: weights -3 -2 -10 -6 -26 26 -1 14, bias 8
// layer2_neuron1: weights 4 -10 10, bias -2
module alu74181_part4 (
    input  wire D0,
    input  wire E0,
    input  wire D1,
    input  wire E1,
    input  wire D2,
    input  wire E2,
    input  wire Cn,
    input  wire M,
    output wire F2
);
    wire n1 = D2 ^ E2;
    wire n2 = M ^ n1;
    wire n3 = D1 ? n2 : ~n1;
    wire n4 = E1 ? n2 : n3;
    wire n5 = D0 ? n4 : n3;

    assign F2 = E0 ? (Cn ? n4 : n5) : n5;
endmodule

// Threshold network 8-1, as one decision diagram. A neuron fires when w.x + b >= 0.
// layer1_neuron1: weights -2 -1 -5 -3 -19 -10 -1 27, bias 14
module alu74181_part5 (
    input  wire D0,
    input  wire E0,
    input  wire D1,
    input  wire E1,
    input  wire D2,
    input  wire E2,
    input  wire Cn,
    input  wire M,
    output wire T3
);
    wire n1 = ~D1 | ~E2;
    wire n2 = E1 ? ~E2 : n1;
    wire n3 = D0 ? n2 : n1;
    wire n4 = M | (~D2 & (Cn ? (E0 ? n2 : n3) : n3));

    assign T3 = n4;
endmodule

// Threshold network 3-3-1, as one decision diagram. A neuron fires when w.x + b >= 0.
// layer1_neuron1: weights -1 2 -2, bias 0
// layer1_neuron2: weights 2 1 1, bias -2
// layer1_neuron3: weights -2 -1 2, bias 0
// layer2_neuron1: weights -2 -3 -2, bias 3
module alu74181_part6 (
    input  wire D3,
    input  wire E3,
    input  wire T3,
    output wire F3
);
    assign F3 = T3 ^ D3 ^ E3;
endmodule

// Threshold network 8-2, as one decision diagram. A neuron fires when w.x + b >= 0.
// layer1_neuron1: weights -1 0 -2 -1 -5 -3 -29 -20, bias 24
// layer1_neuron2: weights -1 -12 0 -13 1 -13 3 -9, bias 39
module alu74181_lookahead (
    input  wire D0,
    input  wire E0,
    input  wire D1,
    input  wire E1,
    input  wire D2,
    input  wire E2,
    input  wire D3,
    input  wire E3,
    output wire G,
    output wire P
);
    wire n1 = ~D2 & ~D3;
    wire n2 = ~D1 & n1;
    wire n3 = E3 ? (E2 ? (E1 ? (~D0 & n2) : n2) : n1) : ~D3;

    assign G = n3;
    assign P = ~E3 | ~E2 | ~E0 | ~E1;
endmodule

// Threshold network 3-1, in compact style. A neuron fires when w.x + b >= 0.
// layer1_neuron1: weights -3 -1 2, bias 1
module alu74181_carry (
    input  wire G,
    input  wire P,
    input  wire Cn,
    output wire Cn4
);
    assign Cn4 = ~G | (~P & Cn);
endmodule

// Threshold network 4-1, as one decision diagram. A neuron fires when w.x + b >= 0.
// layer1_neuron1: weights 1 1 1 1, bias -4
module alu74181_equal (
    input  wire F0,
    input  wire F1,
    input  wire F2,
    input  wire F3,
    output wire AEQB
);
    assign AEQB = F3 & F2 & F0 & F1;
endmodule

module alu74181 (
    input  wire S3,
    input  wire S2,
    input  wire S1,
    input  wire S0,
    input  wire M,
    input  wire Cn,
    input  wire A3,
    input  wire A2,
    input  wire A1,
    input  wire A0,
    input  wire B3,
    input  wire B2,
    input  wire B1,
    input  wire B0,
    output wire F3,
    output wire F2,
    output wire F1,
    output wire F0,
    output wire Cn4,
    output wire AEQB,
    output wire P,
    output wire G
);
    wire E0;
    wire D0;
    alu74181_part1 u_part1_1 (.B(B0), .A(A0), .S0(S0), .S1(S1), .S2(S2), .S3(S3),
            .E(E0), .D(D0));
    wire E1;
    wire D1;
    alu74181_part1 u_part1_2 (.B(B1), .A(A1), .S0(S0), .S1(S1), .S2(S2), .S3(S3),
            .E(E1), .D(D1));
    wire E2;
    wire D2;
    alu74181_part1 u_part1_3 (.B(B2), .A(A2), .S0(S0), .S1(S1), .S2(S2), .S3(S3),
            .E(E2), .D(D2));
    wire E3;
    wire D3;
    alu74181_part1 u_part1_4 (.B(B3), .A(A3), .S0(S0), .S1(S1), .S2(S2), .S3(S3),
            .E(E3), .D(D3));
    wire F0_2;
    alu74181_part2 u_part2_1 (.D0(D0), .E0(E0), .Cn(Cn), .M(M), .F0(F0_2));
    wire F1_2;
    alu74181_part3 u_part3_1 (.D0(D0), .E0(E0), .D1(D1), .E1(E1), .Cn(Cn), .M(M),
            .F1(F1_2));
    wire F2_2;
    alu74181_part4 u_part4_1 (.D0(D0), .E0(E0), .D1(D1), .E1(E1), .D2(D2), .E2(E2),
            .Cn(Cn), .M(M), .F2(F2_2));
    wire T3;
    alu74181_part5 u_part5_1 (.D0(D0), .E0(E0), .D1(D1), .E1(E1), .D2(D2), .E2(E2),
            .Cn(Cn), .M(M), .T3(T3));
    wire F3_2;
    alu74181_part6 u_part6_1 (.D3(D3), .E3(E3), .T3(T3), .F3(F3_2));
    wire G_2;
    wire P_2;
    alu74181_lookahead u_lookahead_1 (.D0(D0), .E0(E0), .D1(D1), .E1(E1), .D2(D2),
            .E2(E2), .D3(D3), .E3(E3), .G(G_2), .P(P_2));
    wire Cn4_2;
    alu74181_carry u_carry_1 (.G(G_2), .P(P_2), .Cn(Cn), .Cn4(Cn4_2));
    wire AEQB_2;
    alu74181_equal u_equal_1 (.F0(F0_2), .F1(F1_2), .F2(F2_2), .F3(F3_2), .AEQB(AEQB_2));

    assign F3 = F3_2;
    assign F2 = F2_2;
    assign F1 = F1_2;
    assign F0 = F0_2;
    assign Cn4 = Cn4_2;
    assign AEQB = AEQB_2;
    assign P = P_2;
    assign G = G_2;
endmodule

/* verilator lint_on SYMRSVDWORD */
/* verilator lint_on DECLFILENAME */
