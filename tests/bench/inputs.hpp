// The benchmark's own inputs, in a folder that is removed afterwards.
#pragma once

#include <filesystem>
#include <functional>
#include <string>

namespace bench {

std::string read_file(const std::string& path);

class Inputs {
 public:
  Inputs();
  Inputs(const Inputs&) = delete;
  Inputs& operator=(const Inputs&) = delete;
  ~Inputs();

  // Each returns the path of what it wrote.
  std::string write(const std::string& name, const std::string& text) const;

  // A map of `tiles` distinct tiles much like a station's, with `sites` markers, and if there are
  // any, a config that fills each from five 5x5 variants.
  std::string station(const std::string& name, int side, int tiles, int sites) const;

  // 255x255x3, with pools that are nested three deep.
  std::string nested_station(const std::string& name, int sites, int variants) const;

  // 255x255, with the rooms and hallways of its maze filled in.
  std::string maze() const;

  // 65 sites that compete for 40 singletons. If it is not solvable, 41 of them must have one.
  std::string singletons(bool is_solvable) const;

  // A small map that is large in one way only.
  std::string stretched(const std::string& way, int amount) const;

  // A copy of a TGM map, in which the last tile of the dictionary has one more object.
  std::string edited_copy(const std::string& map) const;

  // A git checkout with a copy of the game in this folder. One room of the map has lost its cables,
  // disposal pipes, lights and buttons since the last commit. Returns the checkout's folder.
  std::string checkout_with_gutted_room(const std::string& game, const std::string& map) const;

  // /tg/'s kind of map, in which each root has a key and three modules of its own.
  std::string modular_map(int roots) const;

  // A map whose config names each of this many files in the wrong letter case.
  std::string misspelt_pool(int files) const;

  // A .dme of files with a hundred types each, which have vars, macros and procs.
  std::string codebase(int types) const;

 private:
  std::filesystem::path folder_;
};

// TGM, with `tile(n)` as the atoms of its nth tile and `cell(x, y)` choosing among them.
std::string make_map(int width, int height, int tiles, const std::function<std::string(int)>& tile,
                     const std::function<int(int, int)>& cell);

// The same map with one line a tile.
std::string as_classic(std::string tgm);
std::string with_crlf(const std::string& text);

}  // namespace bench
