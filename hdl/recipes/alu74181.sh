# The 74181 from its trained parts, in both styles.
psoann circuit "$HDL/alu74181/circuit.json" --no-train -o alu74181.v
psoann circuit "$HDL/alu74181/circuit.json" --no-train --style paper --module alu74181_paper \
    -o alu74181_paper.v
