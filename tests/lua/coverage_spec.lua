local support = require "support"

-- Public functions whose work the binding does through others.
local COVERED_OTHERWISE = {
    pbnn_job_run = "advances, so that Ctrl-C is seen",
    pbnn_net_analyze = "pbnn_analysis_new",
    pbnn_net_netlist = "pbnn_core_new",
    pbnn_net_period = "pbnn_trace_new",
    pbnn_net_new_cn = "pbnn_cn_rule",
    pbnn_options_copy = "options are Lua tables",
    pbnn_options_set_int = "pbnn_options_set",
    pbnn_state_parse = "pbnn_state_pack",
    psoann_circuit_netlist = "psoann_logic_from_circuit",
    psoann_generator_new = "psoann_generator_search_new",
    psoann_network_eval_text = "psoann_network_eval",
    psoann_network_netlist = "psoann_logic_new",
    psoann_train = "psoann_trainer_new",
}

local function names_in_binding()
    local names = {}
    for _, path in ipairs(support.files("bindings/lua", "%.c$")) do
        local code = support.read(path):gsub("/%*.-%*/", "")
        for name in code:gsub("BIND_DEFINE_FREE%(([%w_]+)%)", "%1_free"):gmatch("[%w_]+") do
            names[name] = true
        end
    end
    return names
end

-- The Lua blocks of a Markdown file.
local function examples_in(path)
    local examples = {}
    for code in support.read(path):gmatch("\n```lua\n(.-\n)```") do
        examples[#examples + 1] = code
    end
    return examples
end

-- Each line that ends in `--> TEXT` must print that text, blanks aside.
local function check_example(code)
    local expected = {}
    for text in code:gmatch("%-%-> ([^\n]*)") do
        expected[#expected + 1] = text:gsub("%s+", " ")
    end
    local output, status = support.run(support.lua, support.write("example.lua", code))
    assert.equal(0, status, output)
    local position = 1
    output = "\n" .. output:gsub("[ \t]+", " ")
    for _, text in ipairs(expected) do
        local _, last = output:find("\n" .. text .. "\n", position, true)
        position = assert(last, ("%q is not in:%s"):format(text, output))
    end
end

describe("the binding", function()
    it("reaches every public function", function()
        local used, missing, count = names_in_binding(), {}, 0
        for _, folder in ipairs{"include/pbnn", "include/psoann"} do
            for _, path in ipairs(support.files(folder, "%.h$")) do
                local header = path:match("extend%.h$") and "" or support.read(path)
                for name in header:gmatch("\nP%u+_API [^(]-([%w_]+)%(") do
                    count = count + 1
                    if not used[name] and not COVERED_OTHERWISE[name] then
                        missing[#missing + 1] = name
                    end
                end
            end
        end
        assert.is_true(count > 200)
        assert.same({}, missing)
    end)
end)

describe("the manual", function()
    local pages = support.files("docs", "%.md$")
    pages[#pages + 1] = support.source .. "/README.md"
    for _, path in ipairs(pages) do
        for i, code in ipairs(examples_in(path)) do
            it(("has a working example %d in %s"):format(i, path:match("[^/]*$")), function()
                -- Examples name files as seen from the top of the source tree.
                support.run("ln", "-sfn", support.source .. "/hdl", "hdl")
                check_example(code)
            end)
        end
    end

    for _, path in ipairs(support.files("docs/examples", "%.lua$")) do
        it("has a working " .. path:match("[^/]*$"), function()
            check_example(support.read(path))
        end)
    end
end)
