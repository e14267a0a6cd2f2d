// Prints the library's warnings and traits as JSON, for the manual and the schema to be held to.
#include <fmt/format.h>

#include "base/json_writer.hpp"
#include "game/traits.hpp"
#include "tools/check/lint.hpp"

int main() {  // NOLINT(bugprone-exception-escape)
  using namespace mapgraft;
  JsonWriter json;
  json.begin_object().key("warnings").begin_list();
  for (const Lint* lint : all_lints()) {
    json.begin_object().field("name", lint->name).field("topic", static_cast<int>(lint->topic));
    json.field("means", lint->means).field("fix", lint->fix).end_object();
  }
  json.end_list().key("traits").begin_object();
  const Traits traits;
  for_each_trait(
      [&]<class Value>(std::string_view key, const Trait<Value>&) {
        if constexpr (std::is_enum_v<Value>) {
          json.list(key, words_for(Value{}).list());
        } else {
          json.key(key).null();
        }
      },
      traits);
  fmt::print("{}\n", json.end_object().end_object().take());
}
