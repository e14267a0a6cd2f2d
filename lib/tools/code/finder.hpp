// Which codebase a map belongs to.
#pragma once

#include <map>
#include <memory>
#include <mutex>
#include <optional>
#include <string>
#include <tuple>

#include "roll/run/project.hpp"
#include "tools/code/codebase.hpp"

namespace mapgraft {

// The .dme in this folder or the nearest above it that has any, or "". Several there are an error.
std::string find_dme(const Files& files, const std::string& folder);

struct FoundCodebase {
  std::shared_ptr<const Codebase> codebase{};  // null if there is none
  std::string why_none{};
  std::optional<Error> error{};  // of one that was found without being asked for
};

// Keeps each codebase that has been read, or why it could not be. Several threads may use one.
class CodebaseCache {
 public:
  std::shared_ptr<const Codebase> open(const Request& request, const std::string& dme,
                                       const dm::Defines& defines);

  // Whether the text of a .dme has a word. A search for maps asks that for each one.
  bool dme_has(const Files& files, const std::string& dme, std::string_view word);

 private:
  std::mutex lock_;
  // By the .dme, the root and the defines.
  std::map<std::tuple<std::string, std::string, dm::Defines>, FoundCodebase> known_;
  std::mutex words_lock_;
  std::map<std::pair<std::string, std::string>, bool> words_;
};

// Throws if the options or the rules name a .dme that cannot be read.
FoundCodebase find_codebase(const Request& request, const Rules& rules, CodebaseCache& cache);

// Reads the one of a map, or of a map in a folder, before it is needed.
void load_codebase(const Files& files, const std::string& path, const Options& options,
                   CodebaseCache& cache);

// The same options, for a call that reads the code where it needs a types file and has none. The
// cache must outlive them.
Options reading_code_into(Options options, CodebaseCache& cache);

// The rules file that a codebase's types file is made under, or "": the option's, or else the
// nearest one above the .dme.
std::string rules_for_summary(const Files& files, const std::string& dme,
                              const std::string& option);

}  // namespace mapgraft
