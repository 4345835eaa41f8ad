-- For `luarocks make` in this folder. The modules hold both libraries, and need only jansson.
rockspec_format = "3.0"
package = "pbnn"
version = "scm-1"

source = {url = "file://."}

description = {
    summary = "Permutation binary neural networks, and integer threshold networks trained by PSO",
    detailed = "The modules pbnn and psoann: exact analysis, search, training and Verilog.",
    license = "MIT",
}

dependencies = {"lua >= 5.1, < 5.5"}

build = {
    type = "command",
    build_command = [[
        $(MAKE) lua-rock BUILD=build-rock LUA_INCDIR='$(LUA_INCDIR)' \
            CONFIGURE_FLAGS='--disable-shared --without-lua'
    ]],
    install = {
        lib = {pbnn = "build-rock/lua/rock/pbnn.so", psoann = "build-rock/lua/rock/psoann.so"},
    },
    copy_directories = {},
}
