# The PBNN paper's two designs (its Figs. 3 and 5).
for name in pbnn17_period50 pbnn17_period100; do
    pbnn netlist "$HDL/networks/$name.json" --module $name -o $name.v --testbench ${name}_tb.v
done
