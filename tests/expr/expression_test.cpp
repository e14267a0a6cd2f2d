#include "base/expr/expression.hpp"

#include "support/tests.hpp"

namespace mapgraft::test {
namespace {

std::string evaluated(const std::string& text) {
  Dice dice(1);
  std::string value;
  const std::string error = error_of([&] {
    value = text_of(
        Expression(text, {}).evaluate({{"n", int64_t{40}}, {"mode", "war"}, {"on", true}}, dice));
  });
  return value + error;
}

}  // namespace

TEST_CASE("Expressions give their values", "[expr]") {
  const std::pair<std::string, std::string> cases[] = {
      {"1 + 2 * 3", "7"},
      {"(1 + 2) * 3", "9"},
      {"7 / -2", "-3"},
      {"10 - 2 - 3", "5"},
      {"-@n", "-40"},
      {"@n >= 40", "true"},
      {"@n < 40", "false"},
      {"@n <= 39 or @n > 39 and not false", "true"},
      {"@mode == 'war'", "true"},
      {"@mode != \"war\"", "false"},
      {"@on = 1", "true"},
      {"@mode > 3", "false"},
      {"3D1", "3"},
      {"d1", "1"},
      {"false and 1 / 0", "false"},
      // A name that is not set is false, and so is any comparison with it.
      {"not @gone", "true"},
      {"@gone == 0", "false"},
      {"@gone != 0", "false"},
      {"@gone + 1 > 0", "false"}};
  for (const auto& [text, value] : cases) {
    CHECK(text + " -> " + evaluated(text) == text + " -> " + value);
  }
}

TEST_CASE("A bad expression says why", "[expr]") {
  const std::pair<std::string, std::string> cases[] = {
      {"1 / 0", "division by zero"},
      {"9223372036854775807 + 1", "overflow"},
      {"(-9223372036854775807 - 1) / -1", "overflow"},
      {"4000000000 * 4000000000", "overflow"},
      {"99999999999999999999", "a 64-bit number"},
      {"@mode + 1", "arithmetic on the text"},
      {"n > 1", "a name starts with @"},
      {"@n && @on", "write and, or, not"},
      {"(1", "expected \")\" at the end"},
      {"'a", "a closing quote"},
      {"@", "a name"},
      {"1 2", "character 3"},
      {"1001d6", "too many dice in a throw: the limit is 1000"},
      {"1d0", "at least one die of at least one side"},
      {std::string(65, '(') + "1" + std::string(65, ')'), "levels of nesting"}};
  for (const auto& [text, cause] : cases) CHECK_THAT(evaluated(text), has(cause));
}

}  // namespace mapgraft::test
