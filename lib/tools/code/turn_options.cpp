#include "tools/code/turn_options.hpp"

#include "base/path.hpp"
#include "roll/run/game_types.hpp"
#include "tools/code/finder.hpp"

namespace mapgraft {

TurnOptions::TurnOptions(Fields& fields)
    : rules(path::from_host(fields.text_or("rules"))),
      types(path::from_host(fields.text_or("types"))) {}

TypeRules TurnOptions::load(const Files& files, const std::string& origin,
                            Warnings& warnings) const {
  if (origin.empty()) {
    const TypeRules own =
        rules.empty() ? TypeRules() : read_rules(Source::read(files, rules), warnings).types;
    return own.with(types.empty() ? nullptr
                                  : std::make_shared<const TypesFile>(Source::read(files, types)));
  }
  Options options;
  options.rules = rules;
  options.types = types;
  Request request(files, origin, reading_code(std::move(options)));
  const Rules found = load_rules(request);
  const std::shared_ptr<const TypesFile> file = read_types_file(request, TypesFor::turning);
  warnings = request.warnings();
  return found.types.with(file ? file : types_from_code(request, found, TypesFor::turning));
}

}  // namespace mapgraft
