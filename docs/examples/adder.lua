-- Trains a threshold network that adds two 2-bit numbers, and writes it as Verilog.
local psoann = require "psoann"

local adder = psoann.table{
    inputs = {"a0", "a1", "b0", "b1"},
    outputs = {"s0", "s1", "s2"},
    output_values = function(a0, a1, b0, b1)
        local sum = a0 + b0 + 2 * (a1 + b1)
        return sum % 2, sum % 4 >= 2, sum >= 4
    end,
}

local training = psoann.train(adder, {evaluations = 100000})
print(training.exact) --> true
print(("%d hidden neurons, weights within %d"):format(training.hidden_count, training.range))
print(training.network:eval("11 01")) --> 101

training.network:save("adder.json")
training.network:netlist{module = "adder"}:save("adder.v")
