#include "tools/code/dm/reader.hpp"

#include <algorithm>
#include <array>

#include "base/text.hpp"
#include "base/words.hpp"
#include "game/known_types.hpp"
#include "tools/code/dm/constants.hpp"

namespace mapgraft::dm {
namespace {

bool is_a_datum(std::string_view top_name) {
  return !Words("datum world client list alist savefile vector pixloc callee").contains(top_name);
}

void link_parents(Code& code, const std::string& dme) {
  TypeTree& types = code.types;
  const TypeId datum = types.find(any_datum).value_or(root_type);
  for (TypeId type = 1; type < types.size(); ++type) {
    if (types.above(type) == root_type && is_a_datum(types.last_name(type))) {
      types.set_parent(type, datum);
    }
  }
  const Name parent_type = types.names.add("parent_type");
  for (TypeId type = 1; type < types.size(); ++type) {
    for (const VarEntry& entry : types.own_vars(type)) {
      if (entry.name != parent_type || entry.value.empty()) continue;
      const Constant named = fold(entry.value);
      const std::optional<TypeId> parent = types.find(named.text);
      if (parent && types.set_parent(type, *parent)) continue;
      code.gaps.warnings.add(
          {dme}, fmt::format("the parent_type of {}, {}, {}", types.path(type), named.notation(),
                             parent ? "descends from it" : "is not declared"));
    }
  }
  // A chain can grow at its top after its lower links were made.
  for (TypeId type = 1; type < types.size(); ++type) types.set_parent(type, types.parent(type));
}

}  // namespace

Code read_code(const Files& files, const std::string& dme, const Defines& defines,
               Threads threads) {
  std::string prelude(built_in_declarations());
  for (const auto& [name, value] : defines) prelude += fmt::format("#define {} {}\n", name, value);

  Code code;
  Preprocessor tokens(files, dme, prelude, code.gaps);
  if (threads == Threads::two) tokens.files().read_ahead();
  try {
    read_declarations(tokens, code.types);
    code.types.finish();
    link_parents(code, dme);
  } catch (Error& error) {
    if (error.where.file.empty()) error.where = tokens.is_done() ? dme : tokens.files().where();
    throw;
  }
  code.resource_folders = std::move(tokens.resource_folders);
  code.macros = tokens.take_macros();
  return code;
}

}  // namespace mapgraft::dm
