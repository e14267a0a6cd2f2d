// The editor's commands as text: what scripts, the terminal and the bindings all speak.
#pragma once

#include <string>
#include <string_view>

#include "base/json_writer.hpp"
#include "level/editor.hpp"

namespace mapgraft {

// Runs one command, such as "copy 3", and says in a line what it did. A failure changes nothing.
std::string run_command(Editor& editor, std::string_view command);

// The level's header and size, the camera and its aim, into an open object.
void describe_editor(const Editor& editor, JsonWriter& json);

}  // namespace mapgraft
