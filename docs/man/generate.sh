#!/bin/sh
# generate.sh PROGRAM: prints the man page of a built program, made from its --help.
set -eu
program=$1
name=$(basename "$program")

escape() {
    sed -e 's/\\/\\e/g' -e 's/-/\\-/g' -e "s/'/\\\\(aq/g" -e 's/^\./\\\&./'
}

# Usage lines and options become tagged paragraphs, and other indented lines stay as they are.
to_roff() {
    escape | awk '
        function fill() { if (literal) print ".fi"; literal = 0 }
        /^Usage: / { print ".B " substr($0, 8); print ".PP"; next }
        /^Options:$/ { fill(); options = 1; next }
        options && /^  \\-/ {
            print ".TP"
            parts = split(substr($0, 3), part, /  +/)
            print ".B " part[1]
            if (parts > 1) print part[2]
            next
        }
        options { sub(/^ +/, ""); print; next }
        /^$/ { fill(); print ".PP"; next }
        /^  / { if (!literal) print ".nf"; literal = 1; print; next }
        { fill(); print }
        END { fill() }' | awk '!($0 == ".PP" && last == ".PP") { print } { last = $0 }'
}

echo ".TH $(echo "$name" | tr '[:lower:]' '[:upper:]') 1 \"\" \"$("$program" --version)\""
echo ".SH NAME"
echo "$name \\- $("$program" --help | sed -n '2s/\.$//p' | escape)"
echo ".SH SYNOPSIS"
echo ".B $name"
echo ".IR COMMAND \" [\" ARGUMENTS ]"
echo ".SH COMMANDS"
for command in $("$program" --help | sed -n 's/^  \([a-z]*\)  .*/\1/p'); do
    echo ".SS $command"
    "$program" "$command" --help | to_roff
done
echo ".SH EXIT STATUS"
"$program" --help | sed -n '/^Exit status: /,$ { s/^Exit status: //; p; }' | escape
echo ".SH SEE ALSO"
if [ "$name" = pbnn ]; then echo ".BR psoann (1)"; else echo ".BR pbnn (1)"; fi
