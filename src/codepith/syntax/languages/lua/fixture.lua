local json = require("json")
local M = {} --= def variable M; text local M = {}
local LIMIT, rate = 10, 2 --= def constant LIMIT; def variable rate
M.version = "function fake() end" --= def field M.version

--- Adds up the lines.
function M.total(lines) --= def function M.total +3; sig function M.total(lines); doc Adds up the lines.
  local function hidden() end  --= def function M.total.hidden
  local sum = 0
end

function M.Cart:clear() end --= def method M.Cart.clear
local function helper() end --= def function helper
M.parse = function(text) end --= def function M.parse; sig M.parse = function(text)
local handlers = { open = function() end } --= def variable handlers; def method handlers.open

return M
