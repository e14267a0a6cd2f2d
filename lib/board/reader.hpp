#pragma once

#include "base/fields.hpp"
#include "base/source.hpp"
#include "board/board.hpp"

namespace mapgraft {

// A board with no `name` takes its file's.
Board read_board(const Source& source);
Board read_board(const Setting& object, Warnings& warnings);

// The boards of files, patterns and folders, in name order. In a folder, those named NAME.zone*.
std::vector<Board> read_deck(const Files& files, const std::vector<std::string>& paths);

}  // namespace mapgraft
