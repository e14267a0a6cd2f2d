-- Grafts submap variants into BYOND maps. A thin module over mapgraft.h, for LuaJIT.
--
-- A failure returns nil, the message, and a table with code, file, line, column and op.
local ffi = require("ffi")

local ABI_VERSION = 1

-- The result's type, then the arguments': pointer, string, int32, size_t or void.
-- `./dev generate` writes the signatures from the header.
local TYPES = { p = "void *", s = "const char *", i = "int32_t", z = "size_t", v = "void" }
local SIGNATURES = {
  abi_version = "i", version = "s", scanner = "s", last_error_json = "s", result_text = "spp",
  result_report = "sp", result_picture = "spzp", result_free = "vp", attempt_in = "ppss",
  logged_map = "ps", files_new = "p", files_add = "ipssz", files_over_disk = "p",
  files_hide = "ips", files_free = "vp", read = "pps", find_maps = "ppss", save = "issz",
  on_progress = "ipp", check = "ppss", check_change = "pppspss", preview = "ppss", diff = "ppspss",
  odds = "ppss", cover = "ppss", init = "ppss", cut = "ppss", sync = "ppspss", resize = "ppss",
  bake = "ppss", import = "ppss", codebase_open = "ppss", codebase_free = "vp",
  codebase_has_type = "ips", codebase_parent = "pps", codebase_value = "ppss",
  codebase_table = "pps", codebase_types_file = "pp", map_open = "pps", map_parse = "psz",
  map_free = "vp", map_size = "ipp", map_find = "ipspz", map_extract = "ppiiiiii",
  map_insert = "ippiii", map_turn_with = "ppiips", map_write = "pp", map_cell = "ppiii",
  cell_free = "vp", cell_atom_count = "zp", cell_atom_path = "spz", cell_var_count = "zpz",
  cell_var_name = "spzz", cell_var_value = "spzz", tags_parse = "psz", tags_free = "vp",
  tags_render = "pps", tags_render_all = "pp", tags_ids = "pp", tags_from_map = "ppss",
  level_new = "p", level_open = "pps", level_parse = "psz", level_free = "vp", level_cube = "ipiii",
  level_traits = "ipiii", level_cells = "pp", level_edit = "pps", level_write = "pp",
  level_save = "ips", level_check = "ppss", level_convert = "ppss", board_open = "pps",
  board_parse = "psz", board_layout = "pps", board_free = "vp", board_show = "pp",
  board_turn = "ppi", board_join = "ppsp", board_connects = "ipiiii", board_check = "ppss",
  board_fire = "ppss",
}

local mapgraft = { SOLID = 1, TAKES_PORTAL = 2, KILLS = 4, IS_EXIT = 8 }

-- JSON: just enough for options and reports, so that the module needs nothing else. null is nil.

local function utf8_of(code)
  if code < 0x80 then return string.char(code) end
  local tail, lead = "", 0x80
  repeat
    tail, code, lead = string.char(0x80 + code % 64) .. tail, math.floor(code / 64), lead / 2 + 0x80
  until code < (0x100 - lead) / 2
  return string.char(lead + code) .. tail
end

-- These options are objects even if their keys are 1, 2, 3, as in pick = {[1] = "garden"}.
local OBJECTS = { pick = true, legend = true }

local function encode(value, is_object)
  if type(value) == "string" then
    return '"' .. value:gsub('[%c"\\]', function(c) return ("\\u%04x"):format(c:byte()) end) .. '"'
  elseif type(value) == "number" then
    return (value % 1 == 0 and "%.0f" or "%.17g"):format(value)
  elseif type(value) ~= "table" then
    return (tostring(value):gsub("U?LL$", ""))
  end
  local parts = {}
  for _, item in ipairs(is_object and {} or value) do parts[#parts + 1] = encode(item) end
  if #parts > 0 then return "[" .. table.concat(parts, ",") .. "]" end
  for key, item in pairs(value) do parts[#parts + 1] = encode(tostring(key)) .. ":" .. encode(item, OBJECTS[key]) end
  return #parts > 0 and "{" .. table.concat(parts, ",") .. "}" or "[]"
end

-- The library writes no blanks, and no escape but \", \\, \n and \u00XX.
local function decode(json, at)
  local first = json:sub(at, at)
  if first == '"' then
    local stop = json:find('["\\]', at + 1)
    while json:sub(stop, stop) == "\\" do stop = json:find('["\\]', stop + 2) end
    return json:sub(at + 1, stop - 1):gsub("\\(.)(%x?%x?%x?%x?)", function(kind, digits)
      return kind == "u" and utf8_of(tonumber(digits, 16)) or (kind == "n" and "\n" or kind) .. digits
    end), stop + 1
  elseif first ~= "[" and first ~= "{" then
    local word = json:match("^[%w.+-]+", at)
    return tonumber(word) or ({ ["true"] = true, ["false"] = false })[word], at + #word
  end
  local items, count = {}, 0
  if json:find("^[%]}]", at + 1) then return items, at + 2 end
  repeat
    count = count + 1
    local key = count
    if first == "{" then key, at = decode(json, at + 1) end
    items[key], at = decode(json, at + 1)
  until json:sub(at, at) ~= ","
  return items, at + 1
end

-- The library. Inside the module a failure is raised as a table, and `public` turns it into results.

local function fail(code, message)
  error({ code = code, message = message })
end

local loaded
local function library()
  if loaded then return loaded end
  local name = (ffi.os == "Windows" and "mapgraft%s.dll" or "libmapgraft%s.so"):format(ffi.abi("64bit") and "64" or "")
  local beside = (debug.getinfo(1, "S").source:match("^@(.*[/\\])") or "./") .. name
  local path, probe = os.getenv("MAPGRAFT_LIBRARY") or "", io.open(beside)
  if path == "" then path = probe and beside or "libmapgraft.so.1" end
  if probe then probe:close() end
  local ok, problem = pcall(function()
    for key, signature in pairs(SIGNATURES) do
      local types = {}
      for letter in signature:gmatch(".") do types[#types + 1] = TYPES[letter] end
      ffi.cdef(("%s mapgraft_%s(%s);"):format(types[1], key, table.concat(types, ", ", 2)))
    end
    local candidate = ffi.load(path)
    local found = candidate.mapgraft_abi_version()
    if found ~= ABI_VERSION then error(("it has ABI version %d, and this module needs %d"):format(found, ABI_VERSION), 0) end
    loaded = candidate
  end)
  return ok and loaded or fail("library", ("cannot use %s: %s"):format(path, problem))
end

local function call(name, ...)
  local signature = SIGNATURES[name]
  for i = 2, #signature do
    local value = select(i - 1, ...)
    if signature:sub(i, i) == "i" and (type(value) ~= "number" or value % 1 ~= 0 or math.abs(value) >= 2 ^ 31) then
      fail("argument", tostring(value) .. " is not a 32-bit integer")
    end
  end
  local value = library()["mapgraft_" .. name](...)
  if (signature:find("^p") and value == nil) or (signature:find("^i") and value == -1) then
    error((decode(ffi.string(loaded.mapgraft_last_error_json()), 1)))
  end
  return value
end

jit.off(call) -- compiled code may not be called back

local function public(work)
  return function(...)
    local ok, value = pcall(work, ...)
    if ok then return value end
    if type(value) ~= "table" then error(value, 0) end
    return nil, value.message, value
  end
end

local function bytes(text)
  if type(text) ~= "string" then fail("argument", "expected a string, not " .. type(text)) end
  return text, #text
end

local function c_text(text)
  return bytes(text):find("\0", 1, true) and fail("argument", "a path or a name holds a NUL") or text
end

local function take(result)
  local length = ffi.new("size_t[1]")
  local text = call("result_text", result, length)
  text = text ~= nil and ffi.string(text, length[0]) or nil
  local report = ffi.string(call("result_report", result))
  local pictures = {}
  while true do
    local picture = call("result_picture", result, #pictures, length)
    if picture == nil then break end
    pictures[#pictures + 1] = ffi.string(picture, length[0])
  end
  call("result_free", result)
  report = decode(report, 1)
  if not text then
    local failure = { report = report }
    for key, value in pairs(report.error) do failure[key] = value end
    error(failure)
  end
  local named = report.pictures and {}
  for i, name in ipairs(report.pictures or {}) do named[name] = pictures[i] end
  return { text = text, report = report, pictures = named }
end

local function table_of(value, name)
  if value and type(value) ~= "table" then fail("argument", ("%s must be a table, not a %s"):format(name, type(value))) end
  return value or {}
end

-- `options.files`, a table from paths to texts, stands in for the disk.
-- In a set over the disk, false hides a file.
local function with_files(options, work, is_over_disk)
  if not table_of(options, "the options").files then return work(nil) end
  local files = call(is_over_disk and "files_over_disk" or "files_new")
  local ok, value = pcall(function()
    for path, text in pairs(table_of(options.files, "files")) do
      if is_over_disk and text == false then
        call("files_hide", files, c_text(path))
      else
        call("files_add", files, c_text(path), bytes(text))
      end
    end
    return work(files)
  end)
  call("files_free", files)
  return ok and value or error(value, 0)
end

local function call_with_files(name, options, first, second)
  return with_files(options, function(files)
    if second then return call(name, files, first, second) end
    return call(name, files, first)
  end)
end

local function options_json(options)
  local plain = {}
  for key, value in pairs(table_of(options, "the options")) do plain[key] = value end
  plain.files, plain.old_files, plain.old_changes, plain.progress = nil, nil, nil, nil
  return encode(plain)
end

-- Tells `options.progress` of the call in `work`, and takes its result. What that raises cannot pass
-- through C, so it waits.
local listener_type = ffi.typeof("void (*)(void *, const char *, uint64_t, uint64_t)")
local function listening(options, work)
  local progress = table_of(options, "the options").progress
  if not progress then return take(work()) end
  local is_sound, raised = true, nil
  local listener = ffi.cast(listener_type, function(_, step, done, total)
    if is_sound then is_sound, raised = pcall(progress, ffi.string(step), tonumber(done), tonumber(total)) end
  end)
  local ok, value = pcall(function()
    call("on_progress", listener, nil)
    return take(work())
  end)
  if loaded then call("on_progress", nil, nil) end
  listener:free()
  if not is_sound then error(raised, 0) end
  return ok and value or error(value, 0)
end

for name, symbol in pairs({
  run = "attempt_in", check = "check", preview = "preview", minimap = "tags_from_map", check_level = "level_check",
  convert_level = "level_convert", check_board = "board_check", fire = "board_fire",
  odds = "odds", cover = "cover", init = "init", cut = "cut", resize = "resize", bake = "bake",
  import_rooms = "import",
}) do
  mapgraft[name] = public(function(path, options)
    return listening(options, function() return call_with_files(symbol, options, c_text(path), options_json(options)) end)
  end)
end

-- `files` serves the old side too, unless that has `old_files` or `old_changes`.
for _, name in ipairs({ "diff", "sync", "check_change" }) do
  mapgraft[name] = public(function(old, new, options)
    local given = table_of(options, "the options")
    return listening(given, function()
      return with_files({ files = given.old_changes or given.old_files or given.files }, function(before)
        return with_files(given, function(after)
          if name ~= "check_change" then return call(name, before, c_text(old), after, c_text(new), options_json(given)) end
          return call(name, nil, before, c_text(old), after, c_text(new), options_json(given))
        end)
      end, given.old_changes ~= nil)
    end)
  end)
end

mapgraft.read = public(function(path, options) return take(call_with_files("read", options, c_text(path))) end)
mapgraft.logged_map = public(function(line) return take(call("logged_map", c_text(line))).text end)

-- As run, but a failure gives the plain map, with `error` set. It fails only if there is none.
function mapgraft.run_or_plain(path, options)
  local result, message, failure = mapgraft.run(path, options)
  if result then return result end
  local is_unreadable = failure.file == path and (failure.code == "file" or failure.code == "limit")
  local plain = not is_unreadable and mapgraft.read(path, options)
  if not plain then return nil, message, failure end
  return { text = plain.text, report = failure.report or {}, error = failure }
end

mapgraft.find = public(function(folder, options)
  local given = table_of(options, "the options")
  local chosen = encode({ root = given.root, all = given.all, modules = given.modules })
  return take(call_with_files("find_maps", options, c_text(folder), chosen)).report.paths
end)
mapgraft.save = public(function(path, text) return call("save", c_text(path), bytes(text)) == 0 end)
mapgraft.version = public(function() return ffi.string(call("version")) end)
mapgraft.scanner = public(function() return ffi.string(call("scanner")) end)

-- Handles. Each frees itself when it is collected, or early by close().

local classes = {}
local pointers = setmetatable({}, { __mode = "k" })

local function own(kind, pointer)
  local handle = setmetatable({}, classes[kind])
  pointers[handle] = ffi.gc(pointer, loaded["mapgraft_" .. kind .. "_free"])
  return handle
end

local function pointer_of(handle, kind)
  return getmetatable(handle) == classes[kind] and pointers[handle] or fail("argument", ("this %s is closed, or is no %s"):format(kind, kind))
end

local function on(handle, name, ...)
  return call(name, pointer_of(handle, name:match("^%a+")), ...)
end

local function class(kind, functions)
  if SIGNATURES[kind .. "_parse"] then
    function functions.parse(text) return own(kind, call(kind .. "_parse", bytes(text))) end
  end
  function functions.close(handle)
    if pointers[handle] then call(kind .. "_free", ffi.gc(pointer_of(handle, kind), nil)) end
    pointers[handle] = nil
    return true
  end
  if SIGNATURES[kind .. "_open"] and not functions.open then
    function functions.open(path, options) return own(kind, call_with_files(kind .. "_open", options, c_text(path))) end
  end
  for name, work in pairs(functions) do functions[name] = public(work) end
  classes[kind] = { __index = functions }
  return functions
end

mapgraft.Map = class("map", {
  size = function(map)
    local size = ffi.new("int32_t[3]")
    on(map, "map_size", size)
    return { size[0], size[1], size[2] }
  end,
  cell = function(map, x, y, z)
    local cell, atoms = on(map, "map_cell", x, y, z or 1), {}
    for i = 0, tonumber(call("cell_atom_count", cell)) - 1 do
      local vars = {}
      for j = 0, tonumber(call("cell_var_count", cell, i)) - 1 do
        vars[ffi.string(call("cell_var_name", cell, i, j))] = ffi.string(call("cell_var_value", cell, i, j))
      end
      atoms[i + 1] = { path = ffi.string(call("cell_atom_path", cell, i)), vars = vars }
    end
    call("cell_free", cell)
    return atoms
  end,
  find = function(map, type_path)
    local count, found = on(map, "map_find", c_text(type_path), nil, 0), {}
    local cells = ffi.new("int32_t[?]", 3 * count)
    on(map, "map_find", type_path, cells, count)
    for i = 0, count - 1 do found[i + 1] = { cells[3 * i], cells[3 * i + 1], cells[3 * i + 2] } end
    return found
  end,
  extract = function(map, x, y, z, size_x, size_y, size_z) return own("map", on(map, "map_extract", x, y, z, size_x, size_y, size_z or 1)) end,
  insert = function(map, piece, x, y, z) return on(map, "map_insert", pointer_of(piece, "map"), x, y, z or 1) == 0 end,
  -- The options `rules` and `types` are the paths of a rules file and a types file.
  turn = function(map, angle, mirror, options)
    return own("map", with_files(options, function(files)
      return on(map, "map_turn_with", angle, mirror and 1 or 0, files, options_json(options))
    end))
  end,
  write = function(map) return take(on(map, "map_write")) end,
})

-- false stands for no parent and for no such var, since nil is a failure.
local function text_or_false(result)
  local text = take(result).text
  return text ~= "" and text
end

mapgraft.Codebase = class("codebase", {
  open = function(path, options) return own("codebase", call_with_files("codebase_open", options, c_text(path), options_json(options))) end,
  has_type = function(codebase, type_path) return on(codebase, "codebase_has_type", c_text(type_path)) == 1 end,
  parent = function(codebase, type_path) return text_or_false(on(codebase, "codebase_parent", c_text(type_path))) end,
  value = function(codebase, type_path, var) return text_or_false(on(codebase, "codebase_value", c_text(type_path), c_text(var))) end,
  table = function(codebase, vars) return take(on(codebase, "codebase_table", encode({ vars = vars }))) end,
  types_file = function(codebase) return take(on(codebase, "codebase_types_file")) end,
})

mapgraft.Tags = class("tags", {
  ids = function(tags) return take(on(tags, "tags_ids")).report.ids end,
  -- With one id marked; true marks all, and false or nil none.
  render = function(tags, mark)
    if mark == true then return take(on(tags, "tags_render_all")).text end
    return take(on(tags, "tags_render", mark and c_text(type(mark) == "number" and encode(mark) or mark) or nil)).text
  end,
})

mapgraft.Level = class("level", {
  new = function() return own("level", call("level_new")) end,
  -- false for an empty cell, since nil is a failure.
  cube = function(level, x, y, z)
    local kind = on(level, "level_cube", x, y, z)
    return kind ~= 0 and utf8_of(kind)
  end,
  traits = function(level, x, y, z) return on(level, "level_traits", x, y, z) end,
  cells = function(level) return take(on(level, "level_cells")) end,
  edit = function(level, command) return take(on(level, "level_edit", c_text(command))) end,
  write = function(level) return take(on(level, "level_write")) end,
  save = function(level, path) return on(level, "level_save", c_text(path)) == 0 end,
})

mapgraft.Board = class("board", {
  layout = function(options) return own("board", call_with_files("board_layout", options, options_json(options))) end,
  show = function(board) return take(on(board, "board_show")) end,
  turn = function(board, angle) return own("board", on(board, "board_turn", angle)) end,
  join = function(board, door, other) return own("board", on(board, "board_join", c_text(tostring(door)), pointer_of(other, "board"))) end,
  connects = function(board, x1, y1, x2, y2) return on(board, "board_connects", x1, y1, x2, y2) == 1 end,
})

return mapgraft
