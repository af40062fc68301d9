-- Types into a second, headless Neovim, as keys are only read by an editor that is not busy running a script.

assert(vim.fn.has("nvim-0.11") == 1, "this test needs Neovim 0.11 or later")

local command = { vim.v.progpath, "--embed", "--headless", "-n", "-i", "NONE", "-u", arg[1], "Main.java" }
local editor = vim.fn.jobstart(command, { rpc = true })

---@param expression string
---@return any
local function evaluate(expression)
  return vim.rpcrequest(editor, "nvim_exec_lua", "return " .. expression, {})
end

---Presses some keys, and waits until a Lua expression holds in the editor.
---@param keys string
---@param outcome string
local function press(keys, outcome)
  vim.rpcrequest(editor, "nvim_input", keys)
  local holds = vim.wait(60000, function()
    return evaluate(("(%s) and true or false"):format(outcome))
  end, 20)
  local state = "{ vim.fn.getline(1, '$'), vim.fn.complete_info({ 'mode' }), vim.fn.execute('messages') }"
  assert(holds, ("after %s, never %s\n%s"):format(keys, outcome, vim.inspect(evaluate(state))))
end

---@param label string
---@return string
local function first_item_is(label)
  return ("vim.startswith(vim.tbl_get(vim.fn.complete_info({ 'matches' }), 'matches', 1, 'abbr') or '', %q)"):format(label)
end

---@param text string
---@return string
local function line_has(text)
  return ("vim.fn.getline('.'):find(%q, 1, true)"):format(text)
end

press("", "#vim.lsp.get_clients({ name = 'nextcall', bufnr = 0 }) == 1")
press(":set expandtab shiftwidth=4<CR>4Go/* 🙂 */ var text = Files.", "vim.fn.pumvisible() == 1")
press("readStr", first_item_is("readString("))
press("<C-n><C-y>", "vim.fn.mode() == 's'")
press("there<End>;<CR>Shelf.", first_item_is("lend("))
press("<C-n><C-y>", line_has("Shelf.lend()"))
press(";<Esc>:write<CR>", "not vim.bo.modified and vim.fn.mode() == 'n'")

press("?readString<CR>K", "vim.b.lsp_floating_preview")
press("K", "vim.fn.search('^From .*Examples.java:', 'n') > 0")
press("q", line_has("readString"))

evaluate("(function() vim.ui.select = function(actions, _, choose) choose(actions[1]) end end)()")
press("gra", "vim.bo.filetype == 'markdown' and " .. line_has("Examples.java:"))
vim.fn.jobstop(editor)
