-- What the specs share. They run in a scratch folder.
local assert = require "luassert"
local json = require "dkjson"
local lfs = require "lfs"
local pbnn = require "pbnn"
local psoann = require "psoann"

local support = {source = os.getenv("PBNN_SOURCE"), build = os.getenv("PBNN_BUILD")}

support.lua = os.getenv("PBNN_LUA")

function support.read(path)
    local file = assert(io.open(path, "rb"))
    local text = file:read("*a")
    file:close()
    return text
end

function support.write(path, text)
    local file = assert(io.open(path, "wb"))
    assert(file:write(text))
    assert(file:close())
    return path
end

-- The files of a folder of the source tree whose names match a pattern.
function support.files(folder, pattern)
    local paths = {}
    for name in lfs.dir(support.source .. "/" .. folder) do
        if name:match(pattern) then
            paths[#paths + 1] = support.source .. "/" .. folder .. "/" .. name
        end
    end
    table.sort(paths)
    assert.is_true(#paths > 0, folder)
    return paths
end

-- Runs a command, and gives what it printed and its exit status.
function support.run(...)
    local words = {...}
    for i, word in ipairs(words) do
        words[i] = "'" .. tostring(word):gsub("'", [['\'']]) .. "'"
    end
    local pipe = assert(io.popen(table.concat(words, " ") .. " 2>&1; echo \" $?\""))
    local output, status = pipe:read("*a"):match("^(.*) (%d+)\n$")
    pipe:close()
    return output, tonumber(status)
end

-- The JSON that a built command prints.
function support.command(program, name, ...)
    local output = support.run(support.build .. "/" .. program, name, "--json", "--quiet", ...)
    return assert(json.decode(output), output)
end

-- Asserts that a call raises an error with `words` in it.
function support.refuses(words, call, ...)
    local succeeded, message = pcall(call, ...)
    assert.is_false(succeeded, "no error about " .. words)
    assert.matches(words, message, 1, true)
end

function support.collect()
    collectgarbage()
    collectgarbage()
end

-- The paper's Fig. 1(b): one GBPO of period 42.
function support.fig1b()
    return pbnn.network{cn = 1, perm = {1, 5, 2, 6, 3, 7, 4}}
end

-- A network whose analysis takes far longer than any test waits.
function support.slow_network()
    local perm = {}
    for i = 1, 37 do
        perm[i] = i * 5 % 37 + 1
    end
    return pbnn.network{cn = 1, perm = perm}
end

function support.part(name)
    return support.source .. "/hdl/alu74181/" .. name
end

function support.xor_table()
    return psoann.table{inputs = {"a", "b"}, outputs = {"y"}, output_values = {"0", "1", "1", "0"}}
end

function support.xor_network()
    return psoann.network{
        inputs = {"a", "b"},
        outputs = {"y"},
        layers = {
            {weights = {{1, 1}, {-1, -1}}, biases = {-1, 1}},
            {weights = {{1, 1}}, biases = {-2}},
        },
    }
end

-- All rows of `width` bits, in which bit i of the row's number is place i + 1.
function support.all_rows(width)
    local rows = {}
    for number = 0, 2 ^ width - 1 do
        local bits = {}
        for i = 1, width do
            bits[i] = math.floor(number / 2 ^ (i - 1)) % 2 == 1 and "1" or "0"
        end
        rows[#rows + 1] = table.concat(bits)
    end
    return rows
end

return support
