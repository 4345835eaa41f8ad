"""The committed 74181, against the data sheet's function table."""

import json
import os

ROWS = 16384

# Active-high data, for S3..S0 = 0 to 15: F with M high, and the two operands that are added with
# M low. "Minus 1" is the addition of 1111.
FUNCTIONS = [
    ("~A", "A", "0"),
    ("~(A | B)", "A | B", "0"),
    ("~A & B", "A | ~B", "0"),
    ("0", "15", "0"),
    ("~(A & B)", "A", "A & ~B"),
    ("~B", "A | B", "A & ~B"),
    ("A ^ B", "A", "~B"),
    ("A & ~B", "15", "A & ~B"),
    ("~A | B", "A", "A & B"),
    ("~(A ^ B)", "A", "B"),
    ("B", "A | ~B", "A & B"),
    ("A & B", "15", "A & B"),
    ("15", "A", "A"),
    ("A | ~B", "A | B", "A"),
    ("A | B", "A | ~B", "A"),
    ("A", "15", "A"),
]

# The carry pins do not depend on M. With active-high data, P is high when some position generates
# a carry, and G is high when the sum would carry out, given a carry in.
TESTBENCH = """
module bench;
    reg [3:0] S, A, B, logical, left, right;
    reg M, Cn;
    reg [4:0] sum;
    reg [7:0] expected;
    wire [3:0] F;
    wire Cn4, AEQB, P, G;
    integer row, wrong;

    {module} alu (.M(M), .Cn(Cn), .Cn4(Cn4), .AEQB(AEQB), .P(P), .G(G), {buses});

    initial begin
        wrong = 0;
        for (row = 0; row < {rows}; row = row + 1) begin
            {{S, M, Cn, A, B}} = row * 6421;  // odd, so every input comes once in 16,384 rows
            case (S)
{cases}
            endcase
            sum = left + right + !Cn;
            expected[7:4] = M ? logical : sum[3:0];
            expected[3:0] = {{~sum[4], &expected[7:4], |(left & right), left + right + 1 > 15}};
            #1 if ({{F, Cn4, AEQB, P, G}} !== expected) wrong = wrong + 1;
        end
        $display("%0d %0d", row, wrong);
    end
endmodule
"""


def count_wrong_rows(hdl, module, path, rows=ROWS):
    cases = [
        f"{select}: begin logical = {logical}; left = {left}; right = {right}; end"
        for select, (logical, left, right) in enumerate(FUNCTIONS)
    ]
    buses = ", ".join(f".{bus}{i}({bus}[{i}])" for bus in "SABF" for i in range(4))
    text = TESTBENCH.format(module=module, rows=rows, buses=buses, cases="\n".join(cases))
    (hdl.folder / "bench.v").write_text(text)
    done, wrong = map(int, hdl.simulate("bench.v", path).stdout.split())
    assert done == rows
    return wrong


def test_all_outputs_are_right_on_all_inputs(hdl, source):
    assert count_wrong_rows(hdl, "alu74181", source / "hdl/alu74181.v") == 0


def test_the_papers_style_is_right_too(hdl, source):
    """Icarus needs minutes for every input of the unfolded blocks, so that takes LONG=1."""
    rows = ROWS if os.environ.get("LONG") else 128
    assert count_wrong_rows(hdl, "alu74181_paper", source / "hdl/alu74181_paper.v", rows) == 0


def test_one_wrong_gate_is_noticed(hdl, source):
    text = (source / "hdl" / "alu74181.v").read_text()
    (hdl.folder / "wrong.v").write_text(text.replace(" & ", " | ", 1))
    assert count_wrong_rows(hdl, "alu74181", "wrong.v") > 0


def test_parts_2_to_6_have_the_papers_topology_and_range(source):
    for number, hidden, limit in [(2, 3, 3), (3, 3, 7), (4, 3, 31), (5, 0, 31), (6, 3, 3)]:
        layers = json.loads((source / "hdl/alu74181" / f"part{number}.json").read_text())["layers"]
        assert sum(len(layer["biases"]) for layer in layers[:-1]) == hidden
        rows = [row for layer in layers for row in [*layer["weights"], layer["biases"]]]
        assert max(abs(value) for row in rows for value in row) <= limit
