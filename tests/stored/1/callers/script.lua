-- Uses every function, method and argument of release 1's Lua module.
local mapgraft = require("mapgraft")

local Board, Level, Map, Tags = mapgraft.Board, mapgraft.Level, mapgraft.Map, mapgraft.Tags
local HALL, PIT = "maps/hall.dmm", "boards/pit.tile.json"

local function read(path) return assert(io.open(path, "rb")):read("*a") end

-- The names in memory are not on the disk, so a call that drops `files` fails.
local files = {}
for path in io.popen("find * -type f"):lines() do files["m/" .. path] = read(path) end

local function json(value)
  if type(value) == "string" then return '"' .. value:gsub('[%c"\\]', function(c) return ("\\u%04x"):format(c:byte()) end) .. '"' end
  if type(value) ~= "table" then return value == nil and "null" or tostring(value) end
  local items, is_list = {}, #value > 0 or next(value) == nil
  for _, item in ipairs(value) do items[#items + 1] = json(item) end
  for key, item in pairs(is_list and {} or value) do items[#items + 1] = json(key) .. ":" .. json(item) end
  return (is_list and "[%s]" or "{%s}"):format(table.concat(items, ","))
end

local function show(label, value) print("@@ " .. label .. "\n" .. (type(value) == "string" and value or json(value))) end

local function failure(value, message, details)
  assert(value == nil and message == details.message)
  return details
end

show("names", { #mapgraft.version() > 0, #mapgraft.scanner() > 0 })
local roll = mapgraft.run(HALL, { seed = 1, values = { players = 20, day = "one", night = true } })
show("run", roll.text)
show("report", roll.report)
show("replay", mapgraft.run(HALL, { replay = roll.report, seed = "other" }).text)
show("save", mapgraft.save("report.json", json(roll.report)))
show("replay a file", mapgraft.run(HALL, { replay = "report.json" }).text)
show("pick", mapgraft.run(HALL, { seed = "a", pick = { room = "den" }, dialect = "aurora", root = "." }).text)
show("config", mapgraft.run(HALL, { config = "divides.jsonc", values = { players = 2 } }).text)
show("files", mapgraft.run("m/" .. HALL, { seed = 2, files = files }).text)
show("root", failure(mapgraft.run(HALL, { root = "levels" })).code)
show("failure", failure(mapgraft.run("faulty/cell.dmm", { seed = 1 })))
local plain = mapgraft.run_or_plain("m/faulty/cell.dmm", { files = files, seed = 1 })
show("plain", { plain.text, plain.error.code, plain.report.seed, mapgraft.run_or_plain(HALL).error == nil })
show("find", { mapgraft.find("."), mapgraft.find("m/maps", { files = files }) })

show("check", mapgraft.check(HALL, { format = "json", config = "divides.jsonc", dialect = "aurora", root = ".", values = { players = 0 } }).text)
show("check files", mapgraft.check("m/faulty", { files = files }).report)
show("page", mapgraft.preview(HALL, { seed = 1, pick = { room = "den" } }).text:find("</html>") ~= nil)
show("picture", mapgraft.preview("m/" .. HALL, { files = files, format = "svg" }).text:find("</svg>") ~= nil)
show("minimap", mapgraft.minimap("m/" .. HALL, { files = files, seed = 1, objects = true }).text)

local hall = Map.open("m/" .. HALL, { files = files })
show("map", { hall:size(), hall:find("/obj/site"), hall:cell(6, 2, 1), hall:cell(1, 1) })
local part = hall:extract(5, 1, 1, 2, 3, 1)
show("insert", { hall:insert(part, 1, 1, 1), hall:insert(hall:extract(6, 2, 1, 1, 1), 3, 1) })
show("write", hall:write().text)
show("turn", Map.parse(part:write().text):turn(270, true):turn(180):write().text)

local tags = Tags.parse(read("village.txt"))
show("tags", { tags:ids(), tags:render(), tags:render("mill"), tags:render(7), tags:render(true), tags:render(false) })

local level = Level.open("m/levels/one.lvl", { files = files })
show("cubes", { level:cube(1, 0, 0), level:cube(9, 9, 9), level:traits(2, 0, 0) })
show("cells", Level.parse(level:write().text):cells().text)
local empty = Level.new()
show("edit", empty:edit("place M -1 2 3").report)
show("saved", { empty:save("saved.lvl"), read("saved.lvl") })
show("check levels", mapgraft.check_level("m/levels", { files = files, format = "json" }).text)
show("to a map", mapgraft.convert_level("levels/two.lvl", { legend = { ["#"] = { "/turf/a" } } }).text)
show("to a level", mapgraft.convert_level("m/" .. HALL, { files = files, legend = "m/legend.json" }).text)

local board, gallery = Board.open("m/boards/chamber.zone.json", { files = files }), Board.parse(read("boards/gallery.zone.json"))
show("board", board:turn(90):join("south", gallery):join(1, board):show().text)
show("connects", { gallery:connects(0, 0, 1, 0), gallery:connects(0, 0, 2, 0) })
show("layout", Board.layout({ files = files, boards = { "m/boards" }, rooms = 3, seed = 2, width = 9, height = 30 }):show().text)
local more = { files = files, format = "json", vocabulary = "m/other-vocabulary.json", with = { "m/" .. PIT } }
show("check boards", mapgraft.check_board("m/boards/gallery.zone.json", more).text)
local event = { files = files, vocabulary = "m/vocabulary.json", event = "onWalkOn", subject = "hero", stats = { agility = 1 }, seed = 1 }
show("fire", mapgraft.fire("m/" .. PIT, event).report)

show("close", { hall:close(), tags:close(), level:close(), board:close() })
show("closed", { failure(hall:write()).code, failure(tags:ids()).code, failure(level:cells()).code, failure(board:show()).code })
