rockspec_format = "3.0"
package = "mapgraft"
version = "1.1.0-1"
-- Install it with `luarocks make`, in the folder that holds it and mapgraft.lua.
source = { url = "file://." }
description = { summary = "Grafts submap variants into BYOND maps; for LuaJIT", license = "MIT" }
dependencies = { "lua == 5.1" }
build = { type = "builtin", modules = { mapgraft = "mapgraft.lua" } }
