// The 74181 at pin level, with active-high data. Cn and Cn4 are low for a carry.
// Simulated against the model on all 16384 inputs.

/* verilator lint_off DECLFILENAME */
/* verilator lint_off SYMRSVDWORD */

// p = w * x, by one AND gate for each bit.
module alu74181_paper_product2 (
    input  wire x,
    input  wire w_sign,
    input  wire [1:0] w,
    output wire p_sign,
    output wire [1:0] p
);
    assign p_sign = x & w_sign;
    assign p[0] = x & w[0];
    assign p[1] = x & w[1];
endmodule

// Magnitude comparator: a > b, and a < b.
module alu74181_paper_comparator2 (
    input  wire [1:0] a,
    input  wire [1:0] b,
    output wire greater,
    output wire less
);
    wire n1 = a[0] ^ b[0];
    wire n2 = a[1] ^ b[1];

    assign greater = n2 ? a[1] : (a[0] & n1);
    assign less = n2 ? b[1] : (b[0] & n1);
endmodule

// Maximum block: x is the larger of a and b, and y the other.
module alu74181_paper_maximum2 (
    input  wire [1:0] a,
    input  wire [1:0] b,
    input  wire less,
    output wire [1:0] x,
    output wire [1:0] y
);
    assign x[0] = less ? b[0] : a[0];
    assign x[1] = less ? b[1] : a[1];
    assign y[0] = less ? a[0] : b[0];
    assign y[1] = less ? a[1] : b[1];
endmodule

// {carry, sum} = a + b + c.
module alu74181_paper_full_adder (
    input  wire a,
    input  wire b,
    input  wire c,
    output wire sum,
    output wire carry
);
    assign sum = c ^ a ^ b;
    assign carry = (a & b) | (a & c) | (b & c);
endmodule

// Adder/subtracter with sign: s = a + b. A sum of zero is never negative.
module alu74181_paper_add_subtract2 (
    input  wire a_sign,
    input  wire [1:0] a,
    input  wire b_sign,
    input  wire [1:0] b,
    output wire s_sign,
    output wire [2:0] s
);
    wire compare_greater;
    wire compare_less;
    alu74181_paper_comparator2 u_compare (.a(a), .b(b), .greater(compare_greater),
            .less(compare_less));
    wire [1:0] sort_x;
    wire [1:0] sort_y;
    alu74181_paper_maximum2 u_sort (.a(a), .b(b), .less(compare_less), .x(sort_x),
            .y(sort_y));
    wire subtract = a_sign ^ b_sign;
    wire bit0_sum;
    wire bit0_carry;
    alu74181_paper_full_adder u_bit0 (.a(sort_x[0]), .b(sort_y[0] ^ subtract), .c(subtract),
            .sum(bit0_sum), .carry(bit0_carry));
    wire bit1_sum;
    wire bit1_carry;
    alu74181_paper_full_adder u_bit1 (.a(sort_x[1]), .b(sort_y[1] ^ subtract), .c(bit0_carry),
            .sum(bit1_sum), .carry(bit1_carry));
    wire n1 = compare_greater ? a_sign : (compare_less ? b_sign : ((a[0] | a[1]) &
            a_sign & b_sign));

    assign s_sign = n1;
    assign s[0] = bit0_sum;
    assign s[1] = bit1_sum;
    assign s[2] = ~subtract & bit1_carry;
endmodule

// Magnitude comparator: a > b, and a < b.
module alu74181_paper_comparator3 (
    input  wire [2:0] a,
    input  wire [2:0] b,
    output wire greater,
    output wire less
);
    wire n1 = a[0] ^ b[0];
    wire n2 = a[1] ^ b[1];
    wire n3 = a[2] ^ b[2];

    assign greater = n3 ? a[2] : (n2 ? a[1] : (a[0] & n1));
    assign less = n3 ? b[2] : (n2 ? b[1] : (b[0] & n1));
endmodule

// Maximum block: x is the larger of a and b, and y the other.
module alu74181_paper_maximum3 (
    input  wire [2:0] a,
    input  wire [2:0] b,
    input  wire less,
    output wire [2:0] x,
    output wire [2:0] y
);
    assign x[0] = less ? b[0] : a[0];
    assign x[1] = less ? b[1] : a[1];
    assign x[2] = less ? b[2] : a[2];
    assign y[0] = less ? a[0] : b[0];
    assign y[1] = less ? a[1] : b[1];
    assign y[2] = less ? a[2] : b[2];
endmodule

// Adder/subtracter with sign: s = a + b. A sum of zero is never negative.
module alu74181_paper_add_subtract3 (
    input  wire a_sign,
    input  wire [2:0] a,
    input  wire b_sign,
    input  wire [2:0] b,
    output wire s_sign,
    output wire [3:0] s
);
    wire compare_greater;
    wire compare_less;
    alu74181_paper_comparator3 u_compare (.a(a), .b(b), .greater(compare_greater),
            .less(compare_less));
    wire [2:0] sort_x;
    wire [2:0] sort_y;
    alu74181_paper_maximum3 u_sort (.a(a), .b(b), .less(compare_less), .x(sort_x),
            .y(sort_y));
    wire subtract = a_sign ^ b_sign;
    wire bit0_sum;
    wire bit0_carry;
    alu74181_paper_full_adder u_bit0 (.a(sort_x[0]), .b(sort_y[0] ^ subtract), .c(subtract),
            .sum(bit0_sum), .carry(bit0_carry));
    wire bit1_sum;
    wire bit1_carry;
    alu74181_paper_full_adder u_bit1 (.a(sort_x[1]), .b(sort_y[1] ^ subtract), .c(bit0_carry),
            .sum(bit1_sum), .carry(bit1_carry));
    wire bit2_sum;
    wire bit2_carry;
    alu74181_paper_full_adder u_bit2 (.a(sort_x[2]), .b(sort_y[2] ^ subtract), .c(bit1_carry),
            .sum(bit2_sum), .carry(bit2_carry));
    wire n1 = compare_less ? b_sign : ((a[2] | a[0] | a[1]) & a_sign & b_sign);

    assign s_sign = compare_greater ? a_sign : n1;
    assign s[0] = bit0_sum;
    assign s[1] = bit1_sum;
    assign s[2] = bit2_sum;
    assign s[3] = ~subtract & bit2_carry;
endmodule

// Magnitude comparator: a > b, and a < b.
module alu74181_paper_comparator4 (
    input  wire [3:0] a,
    input  wire [3:0] b,
    output wire greater,
    output wire less
);
    wire n1 = a[0] ^ b[0];
    wire n2 = a[1] ^ b[1];
    wire n3 = a[2] ^ b[2];
    wire n4 = a[3] ^ b[3];
    wire n5 = n4 ? a[3] : (n3 ? a[2] : (n2 ? a[1] : (a[0] & n1)));
    wire n6 = n4 ? b[3] : (n3 ? b[2] : (n2 ? b[1] : (b[0] & n1)));

    assign greater = n5;
    assign less = n6;
endmodule

// Maximum block: x is the larger of a and b, and y the other.
module alu74181_paper_maximum4 (
    input  wire [3:0] a,
    input  wire [3:0] b,
    input  wire less,
    output wire [3:0] x,
    output wire [3:0] y
);
    assign x[0] = less ? b[0] : a[0];
    assign x[1] = less ? b[1] : a[1];
    assign x[2] = less ? b[2] : a[2];
    assign x[3] = less ? b[3] : a[3];
    assign y[0] = less ? a[0] : b[0];
    assign y[1] = less ? a[1] : b[1];
    assign y[2] = less ? a[2] : b[2];
    assign y[3] = less ? a[3] : b[3];
endmodule

// Adder/subtracter with sign: s = a + b. A sum of zero is never negative.
module alu74181_paper_add_subtract4 (
    input  wire a_sign,
    input  wire [3:0] a,
    input  wire b_sign,
    input  wire [3:0] b,
    output wire s_sign,
    output wire [4:0] s
);
    wire compare_greater;
    wire compare_less;
    alu74181_paper_comparator4 u_compare (.a(a), .b(b), .greater(compare_greater),
            .less(compare_less));
    wire [3:0] sort_x;
    wire [3:0] sort_y;
    alu74181_paper_maximum4 u_sort (.a(a), .b(b), .less(compare_less), .x(sort_x),
            .y(sort_y));
    wire subtract = a_sign ^ b_sign;
    wire bit0_sum;
    wire bit0_carry;
    alu74181_paper_full_adder u_bit0 (.a(sort_x[0]), .b(sort_y[0] ^ subtract), .c(subtract),
            .sum(bit0_sum), .carry(bit0_carry));
    wire bit1_sum;
    wire bit1_carry;
    alu74181_paper_full_adder u_bit1 (.a(sort_x[1]), .b(sort_y[1] ^ subtract), .c(bit0_carry),
            .sum(bit1_sum), .carry(bit1_carry));
    wire bit2_sum;
    wire bit2_carry;
    alu74181_paper_full_adder u_bit2 (.a(sort_x[2]), .b(sort_y[2] ^ subtract), .c(bit1_carry),
            .sum(bit2_sum), .carry(bit2_carry));
    wire bit3_sum;
    wire bit3_carry;
    alu74181_paper_full_adder u_bit3 (.a(sort_x[3]), .b(sort_y[3] ^ subtract), .c(bit2_carry),
            .sum(bit3_sum), .carry(bit3_carry));
    wire n1 = compare_less ? b_sign : ((a[0] | a[1] | a[2] | a[3]) & a_sign & b_sign);

    assign s_sign = compare_greater ? a_sign : n1;
    assign s[0] = bit0_sum;
    assign s[1] = bit1_sum;
    assign s[2] = bit2_sum;
    assign s[3] = bit3_sum;
    assign s[4] = ~subtract & bit3_carry;
endmodule

// fires = w0 * x[0] + w1 * x[1] + ... + bias >= 0. The top bit of a weight or bias is its sign, and
// the rest its magnitude.
module alu74181_paper_neuron6 (
    input  wire [5:0] x,
    input  wire [2:0] w0,
    input  wire [2:0] w1,
    input  wire [2:0] w2,
    input  wire [2:0] w3,
    input  wire [2:0] w4,
    input  wire [2:0] w5,
    input  wire [2:0] bias,
    output wire fires
);
    wire times0_p_sign;
    wire [1:0] times0_p;
    alu74181_paper_product2 u_times0 (.x(x[0]), .w_sign(w0[2]), .w(w0[1:0]), .p_sign(times0_p_sign),
            .p(times0_p));
    wire times1_p_sign;
    wire [1:0] times1_p;
    alu74181_paper_product2 u_times1 (.x(x[1]), .w_sign(w1[2]), .w(w1[1:0]), .p_sign(times1_p_sign),
            .p(times1_p));
    wire plus1_s_sign;
    wire [2:0] plus1_s;
    alu74181_paper_add_subtract2 u_plus1 (.a_sign(times0_p_sign), .a(times0_p), .b_sign(times1_p_sign),
            .b(times1_p), .s_sign(plus1_s_sign), .s(plus1_s));
    wire times2_p_sign;
    wire [1:0] times2_p;
    alu74181_paper_product2 u_times2 (.x(x[2]), .w_sign(w2[2]), .w(w2[1:0]), .p_sign(times2_p_sign),
            .p(times2_p));
    wire times3_p_sign;
    wire [1:0] times3_p;
    alu74181_paper_product2 u_times3 (.x(x[3]), .w_sign(w3[2]), .w(w3[1:0]), .p_sign(times3_p_sign),
            .p(times3_p));
    wire plus3_s_sign;
    wire [2:0] plus3_s;
    alu74181_paper_add_subtract2 u_plus3 (.a_sign(times2_p_sign), .a(times2_p), .b_sign(times3_p_sign),
            .b(times3_p), .s_sign(plus3_s_sign), .s(plus3_s));
    wire plus2_s_sign;
    wire [3:0] plus2_s;
    alu74181_paper_add_subtract3 u_plus2 (.a_sign(plus1_s_sign), .a(plus1_s), .b_sign(plus3_s_sign),
            .b(plus3_s), .s_sign(plus2_s_sign), .s(plus2_s));
    wire times4_p_sign;
    wire [1:0] times4_p;
    alu74181_paper_product2 u_times4 (.x(x[4]), .w_sign(w4[2]), .w(w4[1:0]), .p_sign(times4_p_sign),
            .p(times4_p));
    wire times5_p_sign;
    wire [1:0] times5_p;
    alu74181_paper_product2 u_times5 (.x(x[5]), .w_sign(w5[2]), .w(w5[1:0]), .p_sign(times5_p_sign),
            .p(times5_p));
    wire plus5_s_sign;
    wire [2:0] plus5_s;
    alu74181_paper_add_subtract2 u_plus5 (.a_sign(times4_p_sign), .a(times4_p), .b_sign(times5_p_sign),
            .b(times5_p), .s_sign(plus5_s_sign), .s(plus5_s));
    wire plus6_s_sign;
    wire [3:0] plus6_s;
    alu74181_paper_add_subtract3 u_plus6 (.a_sign(plus5_s_sign), .a(plus5_s), .b_sign(bias[2]),
            .b({1'b0, bias[1:0]}), .s_sign(plus6_s_sign), .s(plus6_s));
    wire plus4_s_sign;
    wire [4:0] plus4_s;
    alu74181_paper_add_subtract4 u_plus4 (.a_sign(plus2_s_sign), .a(plus2_s), .b_sign(plus6_s_sign),
            .b(plus6_s), .s_sign(plus4_s_sign), .s(plus4_s));

    assign fires = ~plus4_s_sign;

    wire unused = &{1'b0, plus4_s[0], plus4_s[1], plus4_s[2], plus4_s[3], plus4_s[4]};
endmodule

// fires = w0 * x[0] + w1 * x[1] + ... + bias >= 0. The top bit of a weight or bias is its sign, and
// the rest its magnitude.
module alu74181_paper_neuron4 (
    input  wire [3:0] x,
    input  wire [2:0] w0,
    input  wire [2:0] w1,
    input  wire [2:0] w2,
    input  wire [2:0] w3,
    input  wire [2:0] bias,
    output wire fires
);
    wire times0_p_sign;
    wire [1:0] times0_p;
    alu74181_paper_product2 u_times0 (.x(x[0]), .w_sign(w0[2]), .w(w0[1:0]), .p_sign(times0_p_sign),
            .p(times0_p));
    wire times1_p_sign;
    wire [1:0] times1_p;
    alu74181_paper_product2 u_times1 (.x(x[1]), .w_sign(w1[2]), .w(w1[1:0]), .p_sign(times1_p_sign),
            .p(times1_p));
    wire plus1_s_sign;
    wire [2:0] plus1_s;
    alu74181_paper_add_subtract2 u_plus1 (.a_sign(times0_p_sign), .a(times0_p), .b_sign(times1_p_sign),
            .b(times1_p), .s_sign(plus1_s_sign), .s(plus1_s));
    wire times2_p_sign;
    wire [1:0] times2_p;
    alu74181_paper_product2 u_times2 (.x(x[2]), .w_sign(w2[2]), .w(w2[1:0]), .p_sign(times2_p_sign),
            .p(times2_p));
    wire plus2_s_sign;
    wire [3:0] plus2_s;
    alu74181_paper_add_subtract3 u_plus2 (.a_sign(plus1_s_sign), .a(plus1_s), .b_sign(times2_p_sign),
            .b({1'b0, times2_p}), .s_sign(plus2_s_sign), .s(plus2_s));
    wire times3_p_sign;
    wire [1:0] times3_p;
    alu74181_paper_product2 u_times3 (.x(x[3]), .w_sign(w3[2]), .w(w3[1:0]), .p_sign(times3_p_sign),
            .p(times3_p));
    wire plus4_s_sign;
    wire [2:0] plus4_s;
    alu74181_paper_add_subtract2 u_plus4 (.a_sign(times3_p_sign), .a(times3_p), .b_sign(bias[2]),
            .b(bias[1:0]), .s_sign(plus4_s_sign), .s(plus4_s));
    wire plus3_s_sign;
    wire [4:0] plus3_s;
    alu74181_paper_add_subtract4 u_plus3 (.a_sign(plus2_s_sign), .a(plus2_s), .b_sign(plus4_s_sign),
            .b({1'b0, plus4_s}), .s_sign(plus3_s_sign), .s(plus3_s));

    assign fires = ~plus3_s_sign;

    wire unused = &{1'b0, plus3_s[0], plus3_s[1], plus3_s[2], plus3_s[3], plus3_s[4]};
endmodule

// Threshold network 6-4-2, in the paper's style. A neuron fires when w.x + b >= 0.
// layer1_neuron1: weights -1 -3 0 0 -1 0, bias 3
// layer1_neuron2: weights -3 2 -3 2 0 0, bias -2
// layer1_neuron3: weights -2 -2 -3 -1 0 0, bias 3
// layer1_neuron4: weights 2 -2 1 0 -1 -3, bias 1
// layer2_neuron1: weights 3 -3 2 3, bias -1
// layer2_neuron2: weights 2 -2 1 0, bias -3
module alu74181_paper_part1 (
    input  wire B,
    input  wire A,
    input  wire S0,
    input  wire S1,
    input  wire S2,
    input  wire S3,
    output wire E,
    output wire D
);
    wire layer1_neuron1_fires;
    alu74181_paper_neuron6 u_layer1_neuron1 (.x({S3, S2, S1, S0, A, B}), .w0(3'b101),
            .w1(3'b111), .w2(3'b000), .w3(3'b000), .w4(3'b101), .w5(3'b000), .bias(3'b011),
            .fires(layer1_neuron1_fires));
    wire layer1_neuron2_fires;
    alu74181_paper_neuron6 u_layer1_neuron2 (.x({S3, S2, S1, S0, A, B}), .w0(3'b111),
            .w1(3'b010), .w2(3'b111), .w3(3'b010), .w4(3'b000), .w5(3'b000), .bias(3'b110),
            .fires(layer1_neuron2_fires));
    wire layer1_neuron3_fires;
    alu74181_paper_neuron6 u_layer1_neuron3 (.x({S3, S2, S1, S0, A, B}), .w0(3'b110),
            .w1(3'b110), .w2(3'b111), .w3(3'b101), .w4(3'b000), .w5(3'b000), .bias(3'b011),
            .fires(layer1_neuron3_fires));
    wire layer1_neuron4_fires;
    alu74181_paper_neuron6 u_layer1_neuron4 (.x({S3, S2, S1, S0, A, B}), .w0(3'b010),
            .w1(3'b110), .w2(3'b001), .w3(3'b000), .w4(3'b101), .w5(3'b111), .bias(3'b001),
            .fires(layer1_neuron4_fires));
    wire layer2_neuron1_fires;
    alu74181_paper_neuron4 u_layer2_neuron1 (.x({layer1_neuron4_fires, layer1_neuron3_fires,
            layer1_neuron2_fires, layer1_neuron1_fires}), .w0(3'b011), .w1(3'b111),
            .w2(3'b010), .w3(3'b011), .bias(3'b101), .fires(layer2_neuron1_fires));
    wire layer2_neuron2_fires;
    alu74181_paper_neuron4 u_layer2_neuron2 (.x({layer1_neuron4_fires, layer1_neuron3_fires,
            layer1_neuron2_fires, layer1_neuron1_fires}), .w0(3'b010), .w1(3'b110),
            .w2(3'b001), .w3(3'b000), .bias(3'b111), .fires(layer2_neuron2_fires));

    assign E = layer2_neuron1_fires;
    assign D = layer2_neuron2_fires;
endmodule

// fires = w0 * x[0] + w1 * x[1] + ... + bias >= 0. The top bit of a weight or bias is its sign, and
// the rest its magnitude.
module alu74181_paper_neuron3 (
    input  wire [2:0] x,
    input  wire [2:0] w0,
    input  wire [2:0] w1,
    input  wire [2:0] w2,
    input  wire [2:0] bias,
    output wire fires
);
    wire times0_p_sign;
    wire [1:0] times0_p;
    alu74181_paper_product2 u_times0 (.x(x[0]), .w_sign(w0[2]), .w(w0[1:0]), .p_sign(times0_p_sign),
            .p(times0_p));
    wire times1_p_sign;
    wire [1:0] times1_p;
    alu74181_paper_product2 u_times1 (.x(x[1]), .w_sign(w1[2]), .w(w1[1:0]), .p_sign(times1_p_sign),
            .p(times1_p));
    wire plus1_s_sign;
    wire [2:0] plus1_s;
    alu74181_paper_add_subtract2 u_plus1 (.a_sign(times0_p_sign), .a(times0_p), .b_sign(times1_p_sign),
            .b(times1_p), .s_sign(plus1_s_sign), .s(plus1_s));
    wire times2_p_sign;
    wire [1:0] times2_p;
    alu74181_paper_product2 u_times2 (.x(x[2]), .w_sign(w2[2]), .w(w2[1:0]), .p_sign(times2_p_sign),
            .p(times2_p));
    wire plus3_s_sign;
    wire [2:0] plus3_s;
    alu74181_paper_add_subtract2 u_plus3 (.a_sign(times2_p_sign), .a(times2_p), .b_sign(bias[2]),
            .b(bias[1:0]), .s_sign(plus3_s_sign), .s(plus3_s));
    wire plus2_s_sign;
    wire [3:0] plus2_s;
    alu74181_paper_add_subtract3 u_plus2 (.a_sign(plus1_s_sign), .a(plus1_s), .b_sign(plus3_s_sign),
            .b(plus3_s), .s_sign(plus2_s_sign), .s(plus2_s));

    assign fires = ~plus2_s_sign;

    wire unused = &{1'b0, plus2_s[0], plus2_s[1], plus2_s[2], plus2_s[3]};
endmodule

// Threshold network 4-3-1, in the paper's style. A neuron fires when w.x + b >= 0.
// layer1_neuron1: weights -3 2 1 -1, bias 2
// layer1_neuron2: weights 3 -1 -2 1, bias 2
// layer1_neuron3: weights 2 -2 -1 1, bias 0
// layer2_neuron1: weights 3 -2 3, bias -2
module alu74181_paper_part2 (
    input  wire D0,
    input  wire E0,
    input  wire Cn,
    input  wire M,
    output wire F0
);
    wire layer1_neuron1_fires;
    alu74181_paper_neuron4 u_layer1_neuron1 (.x({M, Cn, E0, D0}), .w0(3'b111), .w1(3'b010),
            .w2(3'b001), .w3(3'b101), .bias(3'b010), .fires(layer1_neuron1_fires));
    wire layer1_neuron2_fires;
    alu74181_paper_neuron4 u_layer1_neuron2 (.x({M, Cn, E0, D0}), .w0(3'b011), .w1(3'b101),
            .w2(3'b110), .w3(3'b001), .bias(3'b010), .fires(layer1_neuron2_fires));
    wire layer1_neuron3_fires;
    alu74181_paper_neuron4 u_layer1_neuron3 (.x({M, Cn, E0, D0}), .w0(3'b010), .w1(3'b110),
            .w2(3'b101), .w3(3'b001), .bias(3'b000), .fires(layer1_neuron3_fires));
    wire layer2_neuron1_fires;
    alu74181_paper_neuron3 u_layer2_neuron1 (.x({layer1_neuron3_fires, layer1_neuron2_fires,
            layer1_neuron1_fires}), .w0(3'b011), .w1(3'b110), .w2(3'b011), .bias(3'b110),
            .fires(layer2_neuron1_fires));

    assign F0 = layer2_neuron1_fires;
endmodule

// p = w * x, by one AND gate for each bit.
module alu74181_paper_product3 (
    input  wire x,
    input  wire w_sign,
    input  wire [2:0] w,
    output wire p_sign,
    output wire [2:0] p
);
    assign p_sign = x & w_sign;
    assign p[0] = x & w[0];
    assign p[1] = x & w[1];
    assign p[2] = x & w[2];
endmodule

// Magnitude comparator: a > b, and a < b.
module alu74181_paper_comparator5 (
    input  wire [4:0] a,
    input  wire [4:0] b,
    output wire greater,
    output wire less
);
    wire n1 = a[0] ^ b[0];
    wire n2 = a[1] ^ b[1];
    wire n3 = a[2] ^ b[2];
    wire n4 = a[3] ^ b[3];
    wire n5 = n4 ? a[3] : (n3 ? a[2] : (n2 ? a[1] : (a[0] & n1)));
    wire n6 = n4 ? b[3] : (n3 ? b[2] : (n2 ? b[1] : (b[0] & n1)));
    wire n7 = a[4] ^ b[4];

    assign greater = n7 ? a[4] : n5;
    assign less = n7 ? b[4] : n6;
endmodule

// Maximum block: x is the larger of a and b, and y the other.
module alu74181_paper_maximum5 (
    input  wire [4:0] a,
    input  wire [4:0] b,
    input  wire less,
    output wire [4:0] x,
    output wire [4:0] y
);
    assign x[0] = less ? b[0] : a[0];
    assign x[1] = less ? b[1] : a[1];
    assign x[2] = less ? b[2] : a[2];
    assign x[3] = less ? b[3] : a[3];
    assign x[4] = less ? b[4] : a[4];
    assign y[0] = less ? a[0] : b[0];
    assign y[1] = less ? a[1] : b[1];
    assign y[2] = less ? a[2] : b[2];
    assign y[3] = less ? a[3] : b[3];
    assign y[4] = less ? a[4] : b[4];
endmodule

// Adder/subtracter with sign: s = a + b. A sum of zero is never negative.
module alu74181_paper_add_subtract5 (
    input  wire a_sign,
    input  wire [4:0] a,
    input  wire b_sign,
    input  wire [4:0] b,
    output wire s_sign,
    output wire [5:0] s
);
    wire compare_greater;
    wire compare_less;
    alu74181_paper_comparator5 u_compare (.a(a), .b(b), .greater(compare_greater),
            .less(compare_less));
    wire [4:0] sort_x;
    wire [4:0] sort_y;
    alu74181_paper_maximum5 u_sort (.a(a), .b(b), .less(compare_less), .x(sort_x),
            .y(sort_y));
    wire subtract = a_sign ^ b_sign;
    wire bit0_sum;
    wire bit0_carry;
    alu74181_paper_full_adder u_bit0 (.a(sort_x[0]), .b(sort_y[0] ^ subtract), .c(subtract),
            .sum(bit0_sum), .carry(bit0_carry));
    wire bit1_sum;
    wire bit1_carry;
    alu74181_paper_full_adder u_bit1 (.a(sort_x[1]), .b(sort_y[1] ^ subtract), .c(bit0_carry),
            .sum(bit1_sum), .carry(bit1_carry));
    wire bit2_sum;
    wire bit2_carry;
    alu74181_paper_full_adder u_bit2 (.a(sort_x[2]), .b(sort_y[2] ^ subtract), .c(bit1_carry),
            .sum(bit2_sum), .carry(bit2_carry));
    wire bit3_sum;
    wire bit3_carry;
    alu74181_paper_full_adder u_bit3 (.a(sort_x[3]), .b(sort_y[3] ^ subtract), .c(bit2_carry),
            .sum(bit3_sum), .carry(bit3_carry));
    wire bit4_sum;
    wire bit4_carry;
    alu74181_paper_full_adder u_bit4 (.a(sort_x[4]), .b(sort_y[4] ^ subtract), .c(bit3_carry),
            .sum(bit4_sum), .carry(bit4_carry));
    wire n1 = (a[2] | a[0] | a[1] | a[3] | a[4]) & a_sign & b_sign;

    assign s_sign = compare_greater ? a_sign : (compare_less ? b_sign : n1);
    assign s[0] = bit0_sum;
    assign s[1] = bit1_sum;
    assign s[2] = bit2_sum;
    assign s[3] = bit3_sum;
    assign s[4] = bit4_sum;
    assign s[5] = ~subtract & bit4_carry;
endmodule

// fires = w0 * x[0] + w1 * x[1] + ... + bias >= 0. The top bit of a weight or bias is its sign, and
// the rest its magnitude.
module alu74181_paper_neuron6_2 (
    input  wire [5:0] x,
    input  wire [3:0] w0,
    input  wire [3:0] w1,
    input  wire [3:0] w2,
    input  wire [3:0] w3,
    input  wire [3:0] w4,
    input  wire [3:0] w5,
    input  wire [3:0] bias,
    output wire fires
);
    wire times0_p_sign;
    wire [2:0] times0_p;
    alu74181_paper_product3 u_times0 (.x(x[0]), .w_sign(w0[3]), .w(w0[2:0]), .p_sign(times0_p_sign),
            .p(times0_p));
    wire times1_p_sign;
    wire [2:0] times1_p;
    alu74181_paper_product3 u_times1 (.x(x[1]), .w_sign(w1[3]), .w(w1[2:0]), .p_sign(times1_p_sign),
            .p(times1_p));
    wire plus1_s_sign;
    wire [3:0] plus1_s;
    alu74181_paper_add_subtract3 u_plus1 (.a_sign(times0_p_sign), .a(times0_p), .b_sign(times1_p_sign),
            .b(times1_p), .s_sign(plus1_s_sign), .s(plus1_s));
    wire times2_p_sign;
    wire [2:0] times2_p;
    alu74181_paper_product3 u_times2 (.x(x[2]), .w_sign(w2[3]), .w(w2[2:0]), .p_sign(times2_p_sign),
            .p(times2_p));
    wire times3_p_sign;
    wire [2:0] times3_p;
    alu74181_paper_product3 u_times3 (.x(x[3]), .w_sign(w3[3]), .w(w3[2:0]), .p_sign(times3_p_sign),
            .p(times3_p));
    wire plus3_s_sign;
    wire [3:0] plus3_s;
    alu74181_paper_add_subtract3 u_plus3 (.a_sign(times2_p_sign), .a(times2_p), .b_sign(times3_p_sign),
            .b(times3_p), .s_sign(plus3_s_sign), .s(plus3_s));
    wire plus2_s_sign;
    wire [4:0] plus2_s;
    alu74181_paper_add_subtract4 u_plus2 (.a_sign(plus1_s_sign), .a(plus1_s), .b_sign(plus3_s_sign),
            .b(plus3_s), .s_sign(plus2_s_sign), .s(plus2_s));
    wire times4_p_sign;
    wire [2:0] times4_p;
    alu74181_paper_product3 u_times4 (.x(x[4]), .w_sign(w4[3]), .w(w4[2:0]), .p_sign(times4_p_sign),
            .p(times4_p));
    wire times5_p_sign;
    wire [2:0] times5_p;
    alu74181_paper_product3 u_times5 (.x(x[5]), .w_sign(w5[3]), .w(w5[2:0]), .p_sign(times5_p_sign),
            .p(times5_p));
    wire plus5_s_sign;
    wire [3:0] plus5_s;
    alu74181_paper_add_subtract3 u_plus5 (.a_sign(times4_p_sign), .a(times4_p), .b_sign(times5_p_sign),
            .b(times5_p), .s_sign(plus5_s_sign), .s(plus5_s));
    wire plus6_s_sign;
    wire [4:0] plus6_s;
    alu74181_paper_add_subtract4 u_plus6 (.a_sign(plus5_s_sign), .a(plus5_s), .b_sign(bias[3]),
            .b({1'b0, bias[2:0]}), .s_sign(plus6_s_sign), .s(plus6_s));
    wire plus4_s_sign;
    wire [5:0] plus4_s;
    alu74181_paper_add_subtract5 u_plus4 (.a_sign(plus2_s_sign), .a(plus2_s), .b_sign(plus6_s_sign),
            .b(plus6_s), .s_sign(plus4_s_sign), .s(plus4_s));

    assign fires = ~plus4_s_sign;

    wire unused = &{1'b0, plus4_s[0], plus4_s[1], plus4_s[2], plus4_s[3], plus4_s[4],
            plus4_s[5]};
endmodule

// fires = w0 * x[0] + w1 * x[1] + ... + bias >= 0. The top bit of a weight or bias is its sign, and
// the rest its magnitude.
module alu74181_paper_neuron3_2 (
    input  wire [2:0] x,
    input  wire [3:0] w0,
    input  wire [3:0] w1,
    input  wire [3:0] w2,
    input  wire [1:0] bias,
    output wire fires
);
    wire times0_p_sign;
    wire [2:0] times0_p;
    alu74181_paper_product3 u_times0 (.x(x[0]), .w_sign(w0[3]), .w(w0[2:0]), .p_sign(times0_p_sign),
            .p(times0_p));
    wire times1_p_sign;
    wire [2:0] times1_p;
    alu74181_paper_product3 u_times1 (.x(x[1]), .w_sign(w1[3]), .w(w1[2:0]), .p_sign(times1_p_sign),
            .p(times1_p));
    wire plus1_s_sign;
    wire [3:0] plus1_s;
    alu74181_paper_add_subtract3 u_plus1 (.a_sign(times0_p_sign), .a(times0_p), .b_sign(times1_p_sign),
            .b(times1_p), .s_sign(plus1_s_sign), .s(plus1_s));
    wire times2_p_sign;
    wire [2:0] times2_p;
    alu74181_paper_product3 u_times2 (.x(x[2]), .w_sign(w2[3]), .w(w2[2:0]), .p_sign(times2_p_sign),
            .p(times2_p));
    wire plus3_s_sign;
    wire [3:0] plus3_s;
    alu74181_paper_add_subtract3 u_plus3 (.a_sign(times2_p_sign), .a(times2_p), .b_sign(bias[1]),
            .b({2'b00, bias[0]}), .s_sign(plus3_s_sign), .s(plus3_s));
    wire plus2_s_sign;
    wire [4:0] plus2_s;
    alu74181_paper_add_subtract4 u_plus2 (.a_sign(plus1_s_sign), .a(plus1_s), .b_sign(plus3_s_sign),
            .b(plus3_s), .s_sign(plus2_s_sign), .s(plus2_s));

    assign fires = ~plus2_s_sign;

    wire unused = &{1'b0, plus2_s[0], plus2_s[1], plus2_s[2], plus2_s[3], plus2_s[4]};
endmodule

// Threshold network 6-3-1, in the paper's style. A neuron fires when w.x + b >= 0.
// layer1_neuron1: weights -2 -1 -5 -5 -1 3, bias 6
// layer1_neuron2: weights -2 -1 -3 -3 -1 4, bias 7
// layer1_neuron3: weights -2 -1 -6 -5 -1 3, bias 1
// layer2_neuron1: weights -6 2 7, bias -1
module alu74181_paper_part3 (
    input  wire D0,
    input  wire E0,
    input  wire D1,
    input  wire E1,
    input  wire Cn,
    input  wire M,
    output wire F1
);
    wire layer1_neuron1_fires;
    alu74181_paper_neuron6_2 u_layer1_neuron1 (.x({M, Cn, E1, D1, E0, D0}), .w0(4'b1010),
            .w1(4'b1001), .w2(4'b1101), .w3(4'b1101), .w4(4'b1001), .w5(4'b0011),
            .bias(4'b0110), .fires(layer1_neuron1_fires));
    wire layer1_neuron2_fires;
    alu74181_paper_neuron6_2 u_layer1_neuron2 (.x({M, Cn, E1, D1, E0, D0}), .w0(4'b1010),
            .w1(4'b1001), .w2(4'b1011), .w3(4'b1011), .w4(4'b1001), .w5(4'b0100),
            .bias(4'b0111), .fires(layer1_neuron2_fires));
    wire layer1_neuron3_fires;
    alu74181_paper_neuron6_2 u_layer1_neuron3 (.x({M, Cn, E1, D1, E0, D0}), .w0(4'b1010),
            .w1(4'b1001), .w2(4'b1110), .w3(4'b1101), .w4(4'b1001), .w5(4'b0011),
            .bias(4'b0001), .fires(layer1_neuron3_fires));
    wire layer2_neuron1_fires;
    alu74181_paper_neuron3_2 u_layer2_neuron1 (.x({layer1_neuron3_fires, layer1_neuron2_fires,
            layer1_neuron1_fires}), .w0(4'b1110), .w1(4'b0010), .w2(4'b0111), .bias(2'b11),
            .fires(layer2_neuron1_fires));

    assign F1 = layer2_neuron1_fires;
endmodule

// p = w * x, by one AND gate for each bit.
module alu74181_paper_product5 (
    input  wire x,
    input  wire w_sign,
    input  wire [4:0] w,
    output wire p_sign,
    output wire [4:0] p
);
    assign p_sign = x & w_sign;
    assign p[0] = x & w[0];
    assign p[1] = x & w[1];
    assign p[2] = x & w[2];
    assign p[3] = x & w[3];
    assign p[4] = x & w[4];
endmodule

// Magnitude comparator: a > b, and a < b.
module alu74181_paper_comparator6 (
    input  wire [5:0] a,
    input  wire [5:0] b,
    output wire greater,
    output wire less
);
    wire n1 = a[0] ^ b[0];
    wire n2 = a[1] ^ b[1];
    wire n3 = a[2] ^ b[2];
    wire n4 = a[3] ^ b[3];
    wire n5 = n4 ? a[3] : (n3 ? a[2] : (n2 ? a[1] : (a[0] & n1)));
    wire n6 = n4 ? b[3] : (n3 ? b[2] : (n2 ? b[1] : (b[0] & n1)));
    wire n7 = a[4] ^ b[4];
    wire n8 = a[5] ^ b[5];

    assign greater = n8 ? a[5] : (n7 ? a[4] : n5);
    assign less = n8 ? b[5] : (n7 ? b[4] : n6);
endmodule

// Maximum block: x is the larger of a and b, and y the other.
module alu74181_paper_maximum6 (
    input  wire [5:0] a,
    input  wire [5:0] b,
    input  wire less,
    output wire [5:0] x,
    output wire [5:0] y
);
    assign x[0] = less ? b[0] : a[0];
    assign x[1] = less ? b[1] : a[1];
    assign x[2] = less ? b[2] : a[2];
    assign x[3] = less ? b[3] : a[3];
    assign x[4] = less ? b[4] : a[4];
    assign x[5] = less ? b[5] : a[5];
    assign y[0] = less ? a[0] : b[0];
    assign y[1] = less ? a[1] : b[1];
    assign y[2] = less ? a[2] : b[2];
    assign y[3] = less ? a[3] : b[3];
    assign y[4] = less ? a[4] : b[4];
    assign y[5] = less ? a[5] : b[5];
endmodule

// Adder/subtracter with sign: s = a + b. A sum of zero is never negative.
module alu74181_paper_add_subtract6 (
    input  wire a_sign,
    input  wire [5:0] a,
    input  wire b_sign,
    input  wire [5:0] b,
    output wire s_sign,
    output wire [6:0] s
);
    wire compare_greater;
    wire compare_less;
    alu74181_paper_comparator6 u_compare (.a(a), .b(b), .greater(compare_greater),
            .less(compare_less));
    wire [5:0] sort_x;
    wire [5:0] sort_y;
    alu74181_paper_maximum6 u_sort (.a(a), .b(b), .less(compare_less), .x(sort_x),
            .y(sort_y));
    wire subtract = a_sign ^ b_sign;
    wire bit0_sum;
    wire bit0_carry;
    alu74181_paper_full_adder u_bit0 (.a(sort_x[0]), .b(sort_y[0] ^ subtract), .c(subtract),
            .sum(bit0_sum), .carry(bit0_carry));
    wire bit1_sum;
    wire bit1_carry;
    alu74181_paper_full_adder u_bit1 (.a(sort_x[1]), .b(sort_y[1] ^ subtract), .c(bit0_carry),
            .sum(bit1_sum), .carry(bit1_carry));
    wire bit2_sum;
    wire bit2_carry;
    alu74181_paper_full_adder u_bit2 (.a(sort_x[2]), .b(sort_y[2] ^ subtract), .c(bit1_carry),
            .sum(bit2_sum), .carry(bit2_carry));
    wire bit3_sum;
    wire bit3_carry;
    alu74181_paper_full_adder u_bit3 (.a(sort_x[3]), .b(sort_y[3] ^ subtract), .c(bit2_carry),
            .sum(bit3_sum), .carry(bit3_carry));
    wire bit4_sum;
    wire bit4_carry;
    alu74181_paper_full_adder u_bit4 (.a(sort_x[4]), .b(sort_y[4] ^ subtract), .c(bit3_carry),
            .sum(bit4_sum), .carry(bit4_carry));
    wire bit5_sum;
    wire bit5_carry;
    alu74181_paper_full_adder u_bit5 (.a(sort_x[5]), .b(sort_y[5] ^ subtract), .c(bit4_carry),
            .sum(bit5_sum), .carry(bit5_carry));
    wire n1 = (a[2] | a[0] | a[1] | a[5] | a[3] | a[4]) & a_sign & b_sign;

    assign s_sign = compare_greater ? a_sign : (compare_less ? b_sign : n1);
    assign s[0] = bit0_sum;
    assign s[1] = bit1_sum;
    assign s[2] = bit2_sum;
    assign s[3] = bit3_sum;
    assign s[4] = bit4_sum;
    assign s[5] = bit5_sum;
    assign s[6] = ~subtract & bit5_carry;
endmodule

// Magnitude comparator: a > b, and a < b.
module alu74181_paper_comparator7 (
    input  wire [6:0] a,
    input  wire [6:0] b,
    output wire greater,
    output wire less
);
    wire n1 = a[0] ^ b[0];
    wire n2 = a[1] ^ b[1];
    wire n3 = a[2] ^ b[2];
    wire n4 = a[3] ^ b[3];
    wire n5 = n4 ? a[3] : (n3 ? a[2] : (n2 ? a[1] : (a[0] & n1)));
    wire n6 = n4 ? b[3] : (n3 ? b[2] : (n2 ? b[1] : (b[0] & n1)));
    wire n7 = a[4] ^ b[4];
    wire n8 = a[5] ^ b[5];
    wire n9 = a[6] ^ b[6];
    wire n10 = n9 ? a[6] : (n8 ? a[5] : (n7 ? a[4] : n5));
    wire n11 = n9 ? b[6] : (n8 ? b[5] : (n7 ? b[4] : n6));

    assign greater = n10;
    assign less = n11;
endmodule

// Maximum block: x is the larger of a and b, and y the other.
module alu74181_paper_maximum7 (
    input  wire [6:0] a,
    input  wire [6:0] b,
    input  wire less,
    output wire [6:0] x,
    output wire [6:0] y
);
    assign x[0] = less ? b[0] : a[0];
    assign x[1] = less ? b[1] : a[1];
    assign x[2] = less ? b[2] : a[2];
    assign x[3] = less ? b[3] : a[3];
    assign x[4] = less ? b[4] : a[4];
    assign x[5] = less ? b[5] : a[5];
    assign x[6] = less ? b[6] : a[6];
    assign y[0] = less ? a[0] : b[0];
    assign y[1] = less ? a[1] : b[1];
    assign y[2] = less ? a[2] : b[2];
    assign y[3] = less ? a[3] : b[3];
    assign y[4] = less ? a[4] : b[4];
    assign y[5] = less ? a[5] : b[5];
    assign y[6] = less ? a[6] : b[6];
endmodule

// Adder/subtracter with sign: s = a + b. A sum of zero is never negative.
module alu74181_paper_add_subtract7 (
    input  wire a_sign,
    input  wire [6:0] a,
    input  wire b_sign,
    input  wire [6:0] b,
    output wire s_sign,
    output wire [7:0] s
);
    wire compare_greater;
    wire compare_less;
    alu74181_paper_comparator7 u_compare (.a(a), .b(b), .greater(compare_greater),
            .less(compare_less));
    wire [6:0] sort_x;
    wire [6:0] sort_y;
    alu74181_paper_maximum7 u_sort (.a(a), .b(b), .less(compare_less), .x(sort_x),
            .y(sort_y));
    wire subtract = a_sign ^ b_sign;
    wire bit0_sum;
    wire bit0_carry;
    alu74181_paper_full_adder u_bit0 (.a(sort_x[0]), .b(sort_y[0] ^ subtract), .c(subtract),
            .sum(bit0_sum), .carry(bit0_carry));
    wire bit1_sum;
    wire bit1_carry;
    alu74181_paper_full_adder u_bit1 (.a(sort_x[1]), .b(sort_y[1] ^ subtract), .c(bit0_carry),
            .sum(bit1_sum), .carry(bit1_carry));
    wire bit2_sum;
    wire bit2_carry;
    alu74181_paper_full_adder u_bit2 (.a(sort_x[2]), .b(sort_y[2] ^ subtract), .c(bit1_carry),
            .sum(bit2_sum), .carry(bit2_carry));
    wire bit3_sum;
    wire bit3_carry;
    alu74181_paper_full_adder u_bit3 (.a(sort_x[3]), .b(sort_y[3] ^ subtract), .c(bit2_carry),
            .sum(bit3_sum), .carry(bit3_carry));
    wire bit4_sum;
    wire bit4_carry;
    alu74181_paper_full_adder u_bit4 (.a(sort_x[4]), .b(sort_y[4] ^ subtract), .c(bit3_carry),
            .sum(bit4_sum), .carry(bit4_carry));
    wire bit5_sum;
    wire bit5_carry;
    alu74181_paper_full_adder u_bit5 (.a(sort_x[5]), .b(sort_y[5] ^ subtract), .c(bit4_carry),
            .sum(bit5_sum), .carry(bit5_carry));
    wire bit6_sum;
    wire bit6_carry;
    alu74181_paper_full_adder u_bit6 (.a(sort_x[6]), .b(sort_y[6] ^ subtract), .c(bit5_carry),
            .sum(bit6_sum), .carry(bit6_carry));
    wire n1 = a[0] | a[1] | a[2] | a[3] | a[6] | a[4] | a[5];
    wire n2 = compare_greater ? a_sign : (compare_less ? b_sign : (n1 & a_sign & b_sign));

    assign s_sign = n2;
    assign s[0] = bit0_sum;
    assign s[1] = bit1_sum;
    assign s[2] = bit2_sum;
    assign s[3] = bit3_sum;
    assign s[4] = bit4_sum;
    assign s[5] = bit5_sum;
    assign s[6] = bit6_sum;
    assign s[7] = ~subtract & bit6_carry;
endmodule

// Magnitude comparator: a > b, and a < b.
module alu74181_paper_comparator8 (
    input  wire [7:0] a,
    input  wire [7:0] b,
    output wire greater,
    output wire less
);
    wire n1 = a[0] ^ b[0];
    wire n2 = a[1] ^ b[1];
    wire n3 = a[2] ^ b[2];
    wire n4 = a[3] ^ b[3];
    wire n5 = n4 ? a[3] : (n3 ? a[2] : (n2 ? a[1] : (a[0] & n1)));
    wire n6 = n4 ? b[3] : (n3 ? b[2] : (n2 ? b[1] : (b[0] & n1)));
    wire n7 = a[4] ^ b[4];
    wire n8 = a[5] ^ b[5];
    wire n9 = a[6] ^ b[6];
    wire n10 = n9 ? a[6] : (n8 ? a[5] : (n7 ? a[4] : n5));
    wire n11 = n9 ? b[6] : (n8 ? b[5] : (n7 ? b[4] : n6));
    wire n12 = a[7] ^ b[7];

    assign greater = n12 ? a[7] : n10;
    assign less = n12 ? b[7] : n11;
endmodule

// Maximum block: x is the larger of a and b, and y the other.
module alu74181_paper_maximum8 (
    input  wire [7:0] a,
    input  wire [7:0] b,
    input  wire less,
    output wire [7:0] x,
    output wire [7:0] y
);
    assign x[0] = less ? b[0] : a[0];
    assign x[1] = less ? b[1] : a[1];
    assign x[2] = less ? b[2] : a[2];
    assign x[3] = less ? b[3] : a[3];
    assign x[4] = less ? b[4] : a[4];
    assign x[5] = less ? b[5] : a[5];
    assign x[6] = less ? b[6] : a[6];
    assign x[7] = less ? b[7] : a[7];
    assign y[0] = less ? a[0] : b[0];
    assign y[1] = less ? a[1] : b[1];
    assign y[2] = less ? a[2] : b[2];
    assign y[3] = less ? a[3] : b[3];
    assign y[4] = less ? a[4] : b[4];
    assign y[5] = less ? a[5] : b[5];
    assign y[6] = less ? a[6] : b[6];
    assign y[7] = less ? a[7] : b[7];
endmodule

// Adder/subtracter with sign: s = a + b. A sum of zero is never negative.
module alu74181_paper_add_subtract8 (
    input  wire a_sign,
    input  wire [7:0] a,
    input  wire b_sign,
    input  wire [7:0] b,
    output wire s_sign,
    output wire [8:0] s
);
    wire compare_greater;
    wire compare_less;
    alu74181_paper_comparator8 u_compare (.a(a), .b(b), .greater(compare_greater),
            .less(compare_less));
    wire [7:0] sort_x;
    wire [7:0] sort_y;
    alu74181_paper_maximum8 u_sort (.a(a), .b(b), .less(compare_less), .x(sort_x),
            .y(sort_y));
    wire subtract = a_sign ^ b_sign;
    wire bit0_sum;
    wire bit0_carry;
    alu74181_paper_full_adder u_bit0 (.a(sort_x[0]), .b(sort_y[0] ^ subtract), .c(subtract),
            .sum(bit0_sum), .carry(bit0_carry));
    wire bit1_sum;
    wire bit1_carry;
    alu74181_paper_full_adder u_bit1 (.a(sort_x[1]), .b(sort_y[1] ^ subtract), .c(bit0_carry),
            .sum(bit1_sum), .carry(bit1_carry));
    wire bit2_sum;
    wire bit2_carry;
    alu74181_paper_full_adder u_bit2 (.a(sort_x[2]), .b(sort_y[2] ^ subtract), .c(bit1_carry),
            .sum(bit2_sum), .carry(bit2_carry));
    wire bit3_sum;
    wire bit3_carry;
    alu74181_paper_full_adder u_bit3 (.a(sort_x[3]), .b(sort_y[3] ^ subtract), .c(bit2_carry),
            .sum(bit3_sum), .carry(bit3_carry));
    wire bit4_sum;
    wire bit4_carry;
    alu74181_paper_full_adder u_bit4 (.a(sort_x[4]), .b(sort_y[4] ^ subtract), .c(bit3_carry),
            .sum(bit4_sum), .carry(bit4_carry));
    wire bit5_sum;
    wire bit5_carry;
    alu74181_paper_full_adder u_bit5 (.a(sort_x[5]), .b(sort_y[5] ^ subtract), .c(bit4_carry),
            .sum(bit5_sum), .carry(bit5_carry));
    wire bit6_sum;
    wire bit6_carry;
    alu74181_paper_full_adder u_bit6 (.a(sort_x[6]), .b(sort_y[6] ^ subtract), .c(bit5_carry),
            .sum(bit6_sum), .carry(bit6_carry));
    wire bit7_sum;
    wire bit7_carry;
    alu74181_paper_full_adder u_bit7 (.a(sort_x[7]), .b(sort_y[7] ^ subtract), .c(bit6_carry),
            .sum(bit7_sum), .carry(bit7_carry));
    wire n1 = a[0] | a[1] | a[2] | a[3] | a[4] | a[5] | a[6] | a[7];
    wire n2 = compare_greater ? a_sign : (compare_less ? b_sign : (n1 & a_sign & b_sign));

    assign s_sign = n2;
    assign s[0] = bit0_sum;
    assign s[1] = bit1_sum;
    assign s[2] = bit2_sum;
    assign s[3] = bit3_sum;
    assign s[4] = bit4_sum;
    assign s[5] = bit5_sum;
    assign s[6] = bit6_sum;
    assign s[7] = bit7_sum;
    assign s[8] = ~subtract & bit7_carry;
endmodule

// fires = w0 * x[0] + w1 * x[1] + ... + bias >= 0. The top bit of a weight or bias is its sign, and
// the rest its magnitude.
module alu74181_paper_neuron8 (
    input  wire [7:0] x,
    input  wire [5:0] w0,
    input  wire [5:0] w1,
    input  wire [5:0] w2,
    input  wire [5:0] w3,
    input  wire [5:0] w4,
    input  wire [5:0] w5,
    input  wire [5:0] w6,
    input  wire [5:0] w7,
    input  wire [4:0] bias,
    output wire fires
);
    wire times0_p_sign;
    wire [4:0] times0_p;
    alu74181_paper_product5 u_times0 (.x(x[0]), .w_sign(w0[5]), .w(w0[4:0]), .p_sign(times0_p_sign),
            .p(times0_p));
    wire times1_p_sign;
    wire [4:0] times1_p;
    alu74181_paper_product5 u_times1 (.x(x[1]), .w_sign(w1[5]), .w(w1[4:0]), .p_sign(times1_p_sign),
            .p(times1_p));
    wire plus1_s_sign;
    wire [5:0] plus1_s;
    alu74181_paper_add_subtract5 u_plus1 (.a_sign(times0_p_sign), .a(times0_p), .b_sign(times1_p_sign),
            .b(times1_p), .s_sign(plus1_s_sign), .s(plus1_s));
    wire times2_p_sign;
    wire [4:0] times2_p;
    alu74181_paper_product5 u_times2 (.x(x[2]), .w_sign(w2[5]), .w(w2[4:0]), .p_sign(times2_p_sign),
            .p(times2_p));
    wire plus2_s_sign;
    wire [6:0] plus2_s;
    alu74181_paper_add_subtract6 u_plus2 (.a_sign(plus1_s_sign), .a(plus1_s), .b_sign(times2_p_sign),
            .b({1'b0, times2_p}), .s_sign(plus2_s_sign), .s(plus2_s));
    wire times3_p_sign;
    wire [4:0] times3_p;
    alu74181_paper_product5 u_times3 (.x(x[3]), .w_sign(w3[5]), .w(w3[4:0]), .p_sign(times3_p_sign),
            .p(times3_p));
    wire times4_p_sign;
    wire [4:0] times4_p;
    alu74181_paper_product5 u_times4 (.x(x[4]), .w_sign(w4[5]), .w(w4[4:0]), .p_sign(times4_p_sign),
            .p(times4_p));
    wire plus4_s_sign;
    wire [5:0] plus4_s;
    alu74181_paper_add_subtract5 u_plus4 (.a_sign(times3_p_sign), .a(times3_p), .b_sign(times4_p_sign),
            .b(times4_p), .s_sign(plus4_s_sign), .s(plus4_s));
    wire plus3_s_sign;
    wire [7:0] plus3_s;
    alu74181_paper_add_subtract7 u_plus3 (.a_sign(plus2_s_sign), .a(plus2_s), .b_sign(plus4_s_sign),
            .b({1'b0, plus4_s}), .s_sign(plus3_s_sign), .s(plus3_s));
    wire times5_p_sign;
    wire [4:0] times5_p;
    alu74181_paper_product5 u_times5 (.x(x[5]), .w_sign(w5[5]), .w(w5[4:0]), .p_sign(times5_p_sign),
            .p(times5_p));
    wire times6_p_sign;
    wire [4:0] times6_p;
    alu74181_paper_product5 u_times6 (.x(x[6]), .w_sign(w6[5]), .w(w6[4:0]), .p_sign(times6_p_sign),
            .p(times6_p));
    wire plus6_s_sign;
    wire [5:0] plus6_s;
    alu74181_paper_add_subtract5 u_plus6 (.a_sign(times5_p_sign), .a(times5_p), .b_sign(times6_p_sign),
            .b(times6_p), .s_sign(plus6_s_sign), .s(plus6_s));
    wire times7_p_sign;
    wire [4:0] times7_p;
    alu74181_paper_product5 u_times7 (.x(x[7]), .w_sign(w7[5]), .w(w7[4:0]), .p_sign(times7_p_sign),
            .p(times7_p));
    wire plus8_s_sign;
    wire [5:0] plus8_s;
    alu74181_paper_add_subtract5 u_plus8 (.a_sign(times7_p_sign), .a(times7_p), .b_sign(bias[4]),
            .b({1'b0, bias[3:0]}), .s_sign(plus8_s_sign), .s(plus8_s));
    wire plus7_s_sign;
    wire [6:0] plus7_s;
    alu74181_paper_add_subtract6 u_plus7 (.a_sign(plus6_s_sign), .a(plus6_s), .b_sign(plus8_s_sign),
            .b(plus8_s), .s_sign(plus7_s_sign), .s(plus7_s));
    wire plus5_s_sign;
    wire [8:0] plus5_s;
    alu74181_paper_add_subtract8 u_plus5 (.a_sign(plus3_s_sign), .a(plus3_s), .b_sign(plus7_s_sign),
            .b({1'b0, plus7_s}), .s_sign(plus5_s_sign), .s(plus5_s));

    assign fires = ~plus5_s_sign;

    wire unused = &{1'b0, plus5_s[0], plus5_s[1], plus5_s[2], plus5_s[3], plus5_s[4],
            plus5_s[5], plus5_s[6], plus5_s[7], plus5_s[8]};
endmodule

// p = w * x, by one AND gate for each bit.
module alu74181_paper_product4 (
    input  wire x,
    input  wire w_sign,
    input  wire [3:0] w,
    output wire p_sign,
    output wire [3:0] p
);
    assign p_sign = x & w_sign;
    assign p[0] = x & w[0];
    assign p[1] = x & w[1];
    assign p[2] = x & w[2];
    assign p[3] = x & w[3];
endmodule

// fires = w0 * x[0] + w1 * x[1] + ... + bias >= 0. The top bit of a weight or bias is its sign, and
// the rest its magnitude.
module alu74181_paper_neuron3_3 (
    input  wire [2:0] x,
    input  wire [4:0] w0,
    input  wire [4:0] w1,
    input  wire [4:0] w2,
    input  wire [2:0] bias,
    output wire fires
);
    wire times0_p_sign;
    wire [3:0] times0_p;
    alu74181_paper_product4 u_times0 (.x(x[0]), .w_sign(w0[4]), .w(w0[3:0]), .p_sign(times0_p_sign),
            .p(times0_p));
    wire times1_p_sign;
    wire [3:0] times1_p;
    alu74181_paper_product4 u_times1 (.x(x[1]), .w_sign(w1[4]), .w(w1[3:0]), .p_sign(times1_p_sign),
            .p(times1_p));
    wire plus1_s_sign;
    wire [4:0] plus1_s;
    alu74181_paper_add_subtract4 u_plus1 (.a_sign(times0_p_sign), .a(times0_p), .b_sign(times1_p_sign),
            .b(times1_p), .s_sign(plus1_s_sign), .s(plus1_s));
    wire times2_p_sign;
    wire [3:0] times2_p;
    alu74181_paper_product4 u_times2 (.x(x[2]), .w_sign(w2[4]), .w(w2[3:0]), .p_sign(times2_p_sign),
            .p(times2_p));
    wire plus3_s_sign;
    wire [4:0] plus3_s;
    alu74181_paper_add_subtract4 u_plus3 (.a_sign(times2_p_sign), .a(times2_p), .b_sign(bias[2]),
            .b({2'b00, bias[1:0]}), .s_sign(plus3_s_sign), .s(plus3_s));
    wire plus2_s_sign;
    wire [5:0] plus2_s;
    alu74181_paper_add_subtract5 u_plus2 (.a_sign(plus1_s_sign), .a(plus1_s), .b_sign(plus3_s_sign),
            .b(plus3_s), .s_sign(plus2_s_sign), .s(plus2_s));

    assign fires = ~plus2_s_sign;

    wire unused = &{1'b0, plus2_s[0], plus2_s[1], plus2_s[2], plus2_s[3], plus2_s[4],
            plus2_s[5]};
endmodule

// Threshold network 8-3-1, in the paper's style. A neuron fires when w.x + b >= 0.
// layer1_neuron1: weights -1 -1 -5 -3 17 -19 -2 9, bias 5
// layer1_neuron2: weights -3 -1 -15 -7 -7 -7 -1 27, bias 15
// layer1_neuron3: weights -3 -2 -10 -6 -26 26 -1 14, bias 8
// layer2_neuron1: weights 4 -10 10, bias -2
module alu74181_paper_part4 (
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
    wire layer1_neuron1_fires;
    alu74181_paper_neuron8 u_layer1_neuron1 (.x({M, Cn, E2, D2, E1, D1, E0, D0}),
            .w0(6'b100001), .w1(6'b100001), .w2(6'b100101), .w3(6'b100011), .w4(6'b010001),
            .w5(6'b110011), .w6(6'b100010), .w7(6'b001001), .bias(5'b00101), .fires(layer1_neuron1_fires));
    wire layer1_neuron2_fires;
    alu74181_paper_neuron8 u_layer1_neuron2 (.x({M, Cn, E2, D2, E1, D1, E0, D0}),
            .w0(6'b100011), .w1(6'b100001), .w2(6'b101111), .w3(6'b100111), .w4(6'b100111),
            .w5(6'b100111), .w6(6'b100001), .w7(6'b011011), .bias(5'b01111), .fires(layer1_neuron2_fires));
    wire layer1_neuron3_fires;
    alu74181_paper_neuron8 u_layer1_neuron3 (.x({M, Cn, E2, D2, E1, D1, E0, D0}),
            .w0(6'b100011), .w1(6'b100010), .w2(6'b101010), .w3(6'b100110), .w4(6'b111010),
            .w5(6'b011010), .w6(6'b100001), .w7(6'b001110), .bias(5'b01000), .fires(layer1_neuron3_fires));
    wire layer2_neuron1_fires;
    alu74181_paper_neuron3_3 u_layer2_neuron1 (.x({layer1_neuron3_fires, layer1_neuron2_fires,
            layer1_neuron1_fires}), .w0(5'b00100), .w1(5'b11010), .w2(5'b01010), .bias(3'b110),
            .fires(layer2_neuron1_fires));

    assign F2 = layer2_neuron1_fires;
endmodule

// Threshold network 8-1, in the paper's style. A neuron fires when w.x + b >= 0.
// layer1_neuron1: weights -2 -1 -5 -3 -19 -10 -1 27, bias 14
module alu74181_paper_part5 (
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
    wire layer1_neuron1_fires;
    alu74181_paper_neuron8 u_layer1_neuron1 (.x({M, Cn, E2, D2, E1, D1, E0, D0}),
            .w0(6'b100010), .w1(6'b100001), .w2(6'b100101), .w3(6'b100011), .w4(6'b110011),
            .w5(6'b101010), .w6(6'b100001), .w7(6'b011011), .bias(5'b01110), .fires(layer1_neuron1_fires));

    assign T3 = layer1_neuron1_fires;
endmodule

// Threshold network 3-3-1, in the paper's style. A neuron fires when w.x + b >= 0.
// layer1_neuron1: weights -1 2 -2, bias 0
// layer1_neuron2: weights 2 1 1, bias -2
// layer1_neuron3: weights -2 -1 2, bias 0
// layer2_neuron1: weights -2 -3 -2, bias 3
module alu74181_paper_part6 (
    input  wire D3,
    input  wire E3,
    input  wire T3,
    output wire F3
);
    wire layer1_neuron1_fires;
    alu74181_paper_neuron3 u_layer1_neuron1 (.x({T3, E3, D3}), .w0(3'b101), .w1(3'b010),
            .w2(3'b110), .bias(3'b000), .fires(layer1_neuron1_fires));
    wire layer1_neuron2_fires;
    alu74181_paper_neuron3 u_layer1_neuron2 (.x({T3, E3, D3}), .w0(3'b010), .w1(3'b001),
            .w2(3'b001), .bias(3'b110), .fires(layer1_neuron2_fires));
    wire layer1_neuron3_fires;
    alu74181_paper_neuron3 u_layer1_neuron3 (.x({T3, E3, D3}), .w0(3'b110), .w1(3'b101),
            .w2(3'b010), .bias(3'b000), .fires(layer1_neuron3_fires));
    wire layer2_neuron1_fires;
    alu74181_paper_neuron3 u_layer2_neuron1 (.x({layer1_neuron3_fires, layer1_neuron2_fires,
            layer1_neuron1_fires}), .w0(3'b110), .w1(3'b111), .w2(3'b110), .bias(3'b011),
            .fires(layer2_neuron1_fires));

    assign F3 = layer2_neuron1_fires;
endmodule

// fires = w0 * x[0] + w1 * x[1] + ... + bias >= 0. The top bit of a weight or bias is its sign, and
// the rest its magnitude.
module alu74181_paper_neuron8_2 (
    input  wire [7:0] x,
    input  wire [5:0] w0,
    input  wire [5:0] w1,
    input  wire [5:0] w2,
    input  wire [5:0] w3,
    input  wire [5:0] w4,
    input  wire [5:0] w5,
    input  wire [5:0] w6,
    input  wire [5:0] w7,
    input  wire [6:0] bias,
    output wire fires
);
    wire times0_p_sign;
    wire [4:0] times0_p;
    alu74181_paper_product5 u_times0 (.x(x[0]), .w_sign(w0[5]), .w(w0[4:0]), .p_sign(times0_p_sign),
            .p(times0_p));
    wire times1_p_sign;
    wire [4:0] times1_p;
    alu74181_paper_product5 u_times1 (.x(x[1]), .w_sign(w1[5]), .w(w1[4:0]), .p_sign(times1_p_sign),
            .p(times1_p));
    wire plus1_s_sign;
    wire [5:0] plus1_s;
    alu74181_paper_add_subtract5 u_plus1 (.a_sign(times0_p_sign), .a(times0_p), .b_sign(times1_p_sign),
            .b(times1_p), .s_sign(plus1_s_sign), .s(plus1_s));
    wire times2_p_sign;
    wire [4:0] times2_p;
    alu74181_paper_product5 u_times2 (.x(x[2]), .w_sign(w2[5]), .w(w2[4:0]), .p_sign(times2_p_sign),
            .p(times2_p));
    wire plus2_s_sign;
    wire [6:0] plus2_s;
    alu74181_paper_add_subtract6 u_plus2 (.a_sign(plus1_s_sign), .a(plus1_s), .b_sign(times2_p_sign),
            .b({1'b0, times2_p}), .s_sign(plus2_s_sign), .s(plus2_s));
    wire times3_p_sign;
    wire [4:0] times3_p;
    alu74181_paper_product5 u_times3 (.x(x[3]), .w_sign(w3[5]), .w(w3[4:0]), .p_sign(times3_p_sign),
            .p(times3_p));
    wire times4_p_sign;
    wire [4:0] times4_p;
    alu74181_paper_product5 u_times4 (.x(x[4]), .w_sign(w4[5]), .w(w4[4:0]), .p_sign(times4_p_sign),
            .p(times4_p));
    wire plus4_s_sign;
    wire [5:0] plus4_s;
    alu74181_paper_add_subtract5 u_plus4 (.a_sign(times3_p_sign), .a(times3_p), .b_sign(times4_p_sign),
            .b(times4_p), .s_sign(plus4_s_sign), .s(plus4_s));
    wire plus3_s_sign;
    wire [7:0] plus3_s;
    alu74181_paper_add_subtract7 u_plus3 (.a_sign(plus2_s_sign), .a(plus2_s), .b_sign(plus4_s_sign),
            .b({1'b0, plus4_s}), .s_sign(plus3_s_sign), .s(plus3_s));
    wire times5_p_sign;
    wire [4:0] times5_p;
    alu74181_paper_product5 u_times5 (.x(x[5]), .w_sign(w5[5]), .w(w5[4:0]), .p_sign(times5_p_sign),
            .p(times5_p));
    wire times6_p_sign;
    wire [4:0] times6_p;
    alu74181_paper_product5 u_times6 (.x(x[6]), .w_sign(w6[5]), .w(w6[4:0]), .p_sign(times6_p_sign),
            .p(times6_p));
    wire plus6_s_sign;
    wire [5:0] plus6_s;
    alu74181_paper_add_subtract5 u_plus6 (.a_sign(times5_p_sign), .a(times5_p), .b_sign(times6_p_sign),
            .b(times6_p), .s_sign(plus6_s_sign), .s(plus6_s));
    wire times7_p_sign;
    wire [4:0] times7_p;
    alu74181_paper_product5 u_times7 (.x(x[7]), .w_sign(w7[5]), .w(w7[4:0]), .p_sign(times7_p_sign),
            .p(times7_p));
    wire plus8_s_sign;
    wire [6:0] plus8_s;
    alu74181_paper_add_subtract6 u_plus8 (.a_sign(times7_p_sign), .a({1'b0, times7_p}),
            .b_sign(bias[6]), .b(bias[5:0]), .s_sign(plus8_s_sign), .s(plus8_s));
    wire plus7_s_sign;
    wire [7:0] plus7_s;
    alu74181_paper_add_subtract7 u_plus7 (.a_sign(plus6_s_sign), .a({1'b0, plus6_s}),
            .b_sign(plus8_s_sign), .b(plus8_s), .s_sign(plus7_s_sign), .s(plus7_s));
    wire plus5_s_sign;
    wire [8:0] plus5_s;
    alu74181_paper_add_subtract8 u_plus5 (.a_sign(plus3_s_sign), .a(plus3_s), .b_sign(plus7_s_sign),
            .b(plus7_s), .s_sign(plus5_s_sign), .s(plus5_s));

    assign fires = ~plus5_s_sign;

    wire unused = &{1'b0, plus5_s[0], plus5_s[1], plus5_s[2], plus5_s[3], plus5_s[4],
            plus5_s[5], plus5_s[6], plus5_s[7], plus5_s[8]};
endmodule

// Threshold network 8-2, in the paper's style. A neuron fires when w.x + b >= 0.
// layer1_neuron1: weights -1 0 -2 -1 -5 -3 -29 -20, bias 24
// layer1_neuron2: weights -1 -12 0 -13 1 -13 3 -9, bias 39
module alu74181_paper_lookahead (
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
    wire layer1_neuron1_fires;
    alu74181_paper_neuron8_2 u_layer1_neuron1 (.x({E3, D3, E2, D2, E1, D1, E0, D0}),
            .w0(6'b100001), .w1(6'b000000), .w2(6'b100010), .w3(6'b100001), .w4(6'b100101),
            .w5(6'b100011), .w6(6'b111101), .w7(6'b110100), .bias(7'b0011000), .fires(layer1_neuron1_fires));
    wire layer1_neuron2_fires;
    alu74181_paper_neuron8_2 u_layer1_neuron2 (.x({E3, D3, E2, D2, E1, D1, E0, D0}),
            .w0(6'b100001), .w1(6'b101100), .w2(6'b000000), .w3(6'b101101), .w4(6'b000001),
            .w5(6'b101101), .w6(6'b000011), .w7(6'b101001), .bias(7'b0100111), .fires(layer1_neuron2_fires));

    assign G = layer1_neuron1_fires;
    assign P = layer1_neuron2_fires;
endmodule

// fires = w0 * x[0] + w1 * x[1] + ... + bias >= 0. The top bit of a weight or bias is its sign, and
// the rest its magnitude.
module alu74181_paper_neuron3_4 (
    input  wire [2:0] x,
    input  wire [2:0] w0,
    input  wire [2:0] w1,
    input  wire [2:0] w2,
    input  wire [1:0] bias,
    output wire fires
);
    wire times0_p_sign;
    wire [1:0] times0_p;
    alu74181_paper_product2 u_times0 (.x(x[0]), .w_sign(w0[2]), .w(w0[1:0]), .p_sign(times0_p_sign),
            .p(times0_p));
    wire times1_p_sign;
    wire [1:0] times1_p;
    alu74181_paper_product2 u_times1 (.x(x[1]), .w_sign(w1[2]), .w(w1[1:0]), .p_sign(times1_p_sign),
            .p(times1_p));
    wire plus1_s_sign;
    wire [2:0] plus1_s;
    alu74181_paper_add_subtract2 u_plus1 (.a_sign(times0_p_sign), .a(times0_p), .b_sign(times1_p_sign),
            .b(times1_p), .s_sign(plus1_s_sign), .s(plus1_s));
    wire times2_p_sign;
    wire [1:0] times2_p;
    alu74181_paper_product2 u_times2 (.x(x[2]), .w_sign(w2[2]), .w(w2[1:0]), .p_sign(times2_p_sign),
            .p(times2_p));
    wire plus3_s_sign;
    wire [2:0] plus3_s;
    alu74181_paper_add_subtract2 u_plus3 (.a_sign(times2_p_sign), .a(times2_p), .b_sign(bias[1]),
            .b({1'b0, bias[0]}), .s_sign(plus3_s_sign), .s(plus3_s));
    wire plus2_s_sign;
    wire [3:0] plus2_s;
    alu74181_paper_add_subtract3 u_plus2 (.a_sign(plus1_s_sign), .a(plus1_s), .b_sign(plus3_s_sign),
            .b(plus3_s), .s_sign(plus2_s_sign), .s(plus2_s));

    assign fires = ~plus2_s_sign;

    wire unused = &{1'b0, plus2_s[0], plus2_s[1], plus2_s[2], plus2_s[3]};
endmodule

// Threshold network 3-1, in the paper's style. A neuron fires when w.x + b >= 0.
// layer1_neuron1: weights -3 -1 2, bias 1
module alu74181_paper_carry (
    input  wire G,
    input  wire P,
    input  wire Cn,
    output wire Cn4
);
    wire layer1_neuron1_fires;
    alu74181_paper_neuron3_4 u_layer1_neuron1 (.x({Cn, P, G}), .w0(3'b111), .w1(3'b101),
            .w2(3'b010), .bias(2'b01), .fires(layer1_neuron1_fires));

    assign Cn4 = layer1_neuron1_fires;
endmodule

// p = w * x, by one AND gate for each bit.
module alu74181_paper_product1 (
    input  wire x,
    input  wire w_sign,
    input  wire [0:0] w,
    output wire p_sign,
    output wire [0:0] p
);
    assign p_sign = x & w_sign;
    assign p = x & w[0];
endmodule

// Magnitude comparator: a > b, and a < b.
module alu74181_paper_comparator1 (
    input  wire [0:0] a,
    input  wire [0:0] b,
    output wire greater,
    output wire less
);
    wire n1 = a[0] ^ b[0];

    assign greater = a[0] & n1;
    assign less = b[0] & n1;
endmodule

// Maximum block: x is the larger of a and b, and y the other.
module alu74181_paper_maximum1 (
    input  wire [0:0] a,
    input  wire [0:0] b,
    input  wire less,
    output wire [0:0] x,
    output wire [0:0] y
);
    assign x = less ? b[0] : a[0];
    assign y = less ? a[0] : b[0];
endmodule

// Adder/subtracter with sign: s = a + b. A sum of zero is never negative.
module alu74181_paper_add_subtract1 (
    input  wire a_sign,
    input  wire [0:0] a,
    input  wire b_sign,
    input  wire [0:0] b,
    output wire s_sign,
    output wire [1:0] s
);
    wire compare_greater;
    wire compare_less;
    alu74181_paper_comparator1 u_compare (.a(a[0]), .b(b[0]), .greater(compare_greater),
            .less(compare_less));
    wire [0:0] sort_x;
    wire [0:0] sort_y;
    alu74181_paper_maximum1 u_sort (.a(a[0]), .b(b[0]), .less(compare_less), .x(sort_x),
            .y(sort_y));
    wire subtract = a_sign ^ b_sign;
    wire bit0_sum;
    wire bit0_carry;
    alu74181_paper_full_adder u_bit0 (.a(sort_x[0]), .b(sort_y[0] ^ subtract), .c(subtract),
            .sum(bit0_sum), .carry(bit0_carry));
    wire n1 = compare_greater ? a_sign : (compare_less ? b_sign : (a[0] & a_sign &
            b_sign));

    assign s_sign = n1;
    assign s[0] = bit0_sum;
    assign s[1] = ~subtract & bit0_carry;
endmodule

// fires = w0 * x[0] + w1 * x[1] + ... + bias >= 0. The top bit of a weight or bias is its sign, and
// the rest its magnitude.
module alu74181_paper_neuron4_2 (
    input  wire [3:0] x,
    input  wire [1:0] w0,
    input  wire [1:0] w1,
    input  wire [1:0] w2,
    input  wire [1:0] w3,
    input  wire [3:0] bias,
    output wire fires
);
    wire times0_p_sign;
    wire [0:0] times0_p;
    alu74181_paper_product1 u_times0 (.x(x[0]), .w_sign(w0[1]), .w(w0[0]), .p_sign(times0_p_sign),
            .p(times0_p));
    wire times1_p_sign;
    wire [0:0] times1_p;
    alu74181_paper_product1 u_times1 (.x(x[1]), .w_sign(w1[1]), .w(w1[0]), .p_sign(times1_p_sign),
            .p(times1_p));
    wire plus1_s_sign;
    wire [1:0] plus1_s;
    alu74181_paper_add_subtract1 u_plus1 (.a_sign(times0_p_sign), .a(times0_p[0]),
            .b_sign(times1_p_sign), .b(times1_p[0]), .s_sign(plus1_s_sign), .s(plus1_s));
    wire times2_p_sign;
    wire [0:0] times2_p;
    alu74181_paper_product1 u_times2 (.x(x[2]), .w_sign(w2[1]), .w(w2[0]), .p_sign(times2_p_sign),
            .p(times2_p));
    wire plus2_s_sign;
    wire [2:0] plus2_s;
    alu74181_paper_add_subtract2 u_plus2 (.a_sign(plus1_s_sign), .a(plus1_s), .b_sign(times2_p_sign),
            .b({1'b0, times2_p[0]}), .s_sign(plus2_s_sign), .s(plus2_s));
    wire times3_p_sign;
    wire [0:0] times3_p;
    alu74181_paper_product1 u_times3 (.x(x[3]), .w_sign(w3[1]), .w(w3[0]), .p_sign(times3_p_sign),
            .p(times3_p));
    wire plus4_s_sign;
    wire [3:0] plus4_s;
    alu74181_paper_add_subtract3 u_plus4 (.a_sign(times3_p_sign), .a({2'b00, times3_p[0]}),
            .b_sign(bias[3]), .b(bias[2:0]), .s_sign(plus4_s_sign), .s(plus4_s));
    wire plus3_s_sign;
    wire [4:0] plus3_s;
    alu74181_paper_add_subtract4 u_plus3 (.a_sign(plus2_s_sign), .a({1'b0, plus2_s}),
            .b_sign(plus4_s_sign), .b(plus4_s), .s_sign(plus3_s_sign), .s(plus3_s));

    assign fires = ~plus3_s_sign;

    wire unused = &{1'b0, plus3_s[0], plus3_s[1], plus3_s[2], plus3_s[3], plus3_s[4]};
endmodule

// Threshold network 4-1, in the paper's style. A neuron fires when w.x + b >= 0.
// layer1_neuron1: weights 1 1 1 1, bias -4
module alu74181_paper_equal (
    input  wire F0,
    input  wire F1,
    input  wire F2,
    input  wire F3,
    output wire AEQB
);
    wire layer1_neuron1_fires;
    alu74181_paper_neuron4_2 u_layer1_neuron1 (.x({F3, F2, F1, F0}), .w0(2'b01), .w1(2'b01),
            .w2(2'b01), .w3(2'b01), .bias(4'b1100), .fires(layer1_neuron1_fires));

    assign AEQB = layer1_neuron1_fires;
endmodule

module alu74181_paper (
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
    alu74181_paper_part1 u_part1_1 (.B(B0), .A(A0), .S0(S0), .S1(S1), .S2(S2), .S3(S3),
            .E(E0), .D(D0));
    wire E1;
    wire D1;
    alu74181_paper_part1 u_part1_2 (.B(B1), .A(A1), .S0(S0), .S1(S1), .S2(S2), .S3(S3),
            .E(E1), .D(D1));
    wire E2;
    wire D2;
    alu74181_paper_part1 u_part1_3 (.B(B2), .A(A2), .S0(S0), .S1(S1), .S2(S2), .S3(S3),
            .E(E2), .D(D2));
    wire E3;
    wire D3;
    alu74181_paper_part1 u_part1_4 (.B(B3), .A(A3), .S0(S0), .S1(S1), .S2(S2), .S3(S3),
            .E(E3), .D(D3));
    wire F0_2;
    alu74181_paper_part2 u_part2_1 (.D0(D0), .E0(E0), .Cn(Cn), .M(M), .F0(F0_2));
    wire F1_2;
    alu74181_paper_part3 u_part3_1 (.D0(D0), .E0(E0), .D1(D1), .E1(E1), .Cn(Cn), .M(M),
            .F1(F1_2));
    wire F2_2;
    alu74181_paper_part4 u_part4_1 (.D0(D0), .E0(E0), .D1(D1), .E1(E1), .D2(D2), .E2(E2),
            .Cn(Cn), .M(M), .F2(F2_2));
    wire T3;
    alu74181_paper_part5 u_part5_1 (.D0(D0), .E0(E0), .D1(D1), .E1(E1), .D2(D2), .E2(E2),
            .Cn(Cn), .M(M), .T3(T3));
    wire F3_2;
    alu74181_paper_part6 u_part6_1 (.D3(D3), .E3(E3), .T3(T3), .F3(F3_2));
    wire G_2;
    wire P_2;
    alu74181_paper_lookahead u_lookahead_1 (.D0(D0), .E0(E0), .D1(D1), .E1(E1), .D2(D2),
            .E2(E2), .D3(D3), .E3(E3), .G(G_2), .P(P_2));
    wire Cn4_2;
    alu74181_paper_carry u_carry_1 (.G(G_2), .P(P_2), .Cn(Cn), .Cn4(Cn4_2));
    wire AEQB_2;
    alu74181_paper_equal u_equal_1 (.F0(F0_2), .F1(F1_2), .F2(F2_2), .F3(F3_2), .AEQB(AEQB_2));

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
