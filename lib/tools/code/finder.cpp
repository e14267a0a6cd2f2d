#include "tools/code/finder.hpp"

#include "base/lookup.hpp"
#include "base/path.hpp"
#include "base/text.hpp"

namespace mapgraft {

namespace {

std::shared_ptr<const TypesFile> types_of(const Request& request, const Rules& rules, TypesFor need,
                                          CodebaseCache& cache) {
  const FoundCodebase found = find_codebase(request, rules, cache);
  if (found.error) throw Error(*found.error);
  if (!found.codebase) return nullptr;
  if (need == TypesFor::modules) return found.codebase->module_types();
  return {found.codebase, &found.codebase->summary(request.files, rules.path).file};
}

}  // namespace

std::string find_dme(const Files& files, const std::string& folder) {
  const std::optional<std::string> top = find_dme_folder(files, folder);
  const std::vector<std::string> names = top ? dmes_in(files, *top) : std::vector<std::string>();
  if (!top || names.empty()) return "";
  std::string dme = path::join(*top, names[0]);
  if (names.size() == 1) return dme;
  throw Error(ErrorCode::file, {dme},
              fmt::format("this folder has several .dme files: {}", joined(names, ", ")),
              "name one with --dme, or with \"dme\" in mapgraft.jsonc");
}

std::shared_ptr<const Codebase> CodebaseCache::open(const Request& request, const std::string& dme,
                                                    const dm::Defines& defines) {
  const std::tuple key(request.files.absolute(dme), request.options.root, defines);
  const std::lock_guard lock(lock_);
  const FoundCodebase& found = cached(known_, key, [&]() -> FoundCodebase {
    request.options.progress.tell("reading the code");
    try {
      return {
          std::make_shared<const Codebase>(request.files, dme, defines, request.options.threads)};
    } catch (const Error& error) {
      return {.error = error};
    }
  });
  if (found.error) throw Error(*found.error);
  return found.codebase;
}

bool CodebaseCache::dme_has(const Files& files, const std::string& dme, std::string_view word) {
  const std::lock_guard lock(words_lock_);
  return cached(words_, std::pair(files.absolute(dme), std::string(word)),
                [&] { return contains(Source::read(files, dme).text(), word); });
}

FoundCodebase find_codebase(const Request& request, const Rules& rules, CodebaseCache& cache) {
  const Options& options = request.options;
  const DmeSetting& setting = options.dme.is_given() ? options.dme : rules.dme;
  if (setting.is_off) return {.why_none = "the codebase is switched off"};
  dm::Defines defines = options.defines;
  defines.insert(rules.defines.begin(), rules.defines.end());
  if (setting.is_given()) return {cache.open(request, setting.path, defines)};
  try {
    const std::string dme = find_dme(request.files, request.inputs.folder());
    if (dme.empty()) return {.why_none = "there is no .dme above the map"};
    return {cache.open(request, dme, defines)};
  } catch (const Error& error) {
    return {.why_none = "the codebase could not be read", .error = error};
  }
}

void load_codebase(const Files& files, const std::string& path, const Options& options,
                   CodebaseCache& cache) {
  Request request(files, files.kind(path) == FileKind::folder ? path::join(path, "any.dmm") : path,
                  options);
  find_codebase(request, load_rules(request), cache);
}

Options reading_code_into(Options options, CodebaseCache& cache) {
  options.types_from_code = [&cache](const Request& request, const Rules& rules, TypesFor need) {
    return types_of(request, rules, need, cache);
  };
  return options;
}

std::string rules_for_summary(const Files& files, const std::string& dme,
                              const std::string& option) {
  return find_rules_file(files, std::string(path::folder_of(dme)), option);
}

}  // namespace mapgraft
