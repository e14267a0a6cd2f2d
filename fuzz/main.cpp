// One program holds every fuzz target. The variable MAPGRAFT_FUZZ names the one to run.
#include <map>

#include "fuzz.hpp"

namespace mapgraft::test {
namespace {

std::map<std::string, FuzzTarget::Function>& targets() {
  static std::map<std::string, FuzzTarget::Function> all;
  return all;
}

FuzzTarget::Function chosen_target() {
  const char* name = std::getenv("MAPGRAFT_FUZZ");
  require(name != nullptr && targets().contains(name), "MAPGRAFT_FUZZ names a file of fuzz/");
  return targets().at(name);
}

}  // namespace

FuzzTarget::FuzzTarget(const char* name, Function function) { targets()[name] = function; }

}  // namespace mapgraft::test

extern "C" int LLVMFuzzerTestOneInput(const uint8_t* data, size_t size) {
  static const auto target = mapgraft::test::chosen_target();
  target(std::string(data, data + size));
  return 0;
}
