# The waveform generators and their testbenches, from their design files.
for name in six_step sine_pwm; do
    psoann generator "$HDL/generator/$name.json" --module "$name" -o "$name.v"
done
