#include "tools/code/dm/direction_uses.hpp"

#include <algorithm>
#include <array>

#include "base/text.hpp"
#include "map/compass.hpp"
#include "tools/code/dm/scan.hpp"

namespace mapgraft::dm {

namespace {

bool is_compass_constant(std::string_view word) {
  return word.size() >= 4 && word[0] >= 'E' && word[0] <= 'W' && parse_dir(word);
}

void take_blanks(const char*& at) {
  while (*at == ' ' || *at == '\t') ++at;
}

// A name, with the blanks around it and any "src." before it.
std::string_view take_name(const char*& at) {
  take_blanks(at);
  if (*at == 's' && std::strncmp(at, "src.", 4) == 0) at += 4;
  const char* const from = at;
  at = Scan::skip_word(at);
  const std::string_view name(from, static_cast<size_t>(at - from));
  take_blanks(at);
  return name;
}

// Moves past a call's first argument and its comma. False if that is not on this line.
bool take_argument(const char*& at) {
  constexpr int longest = 80;
  for (int depth = 0, length = 0; *at != '\0' && *at != '\n' && depth >= 0 && length < longest;
       ++length) {
    const char c = *at++;
    if (c == ',' && depth == 0) return true;
    depth += c == '(' ? 1 : c == ')' ? -1 : 0;
  }
  return false;
}

struct DirectionCall {
  std::string_view name;
  bool is_second_argument;
};

constexpr DirectionCall direction_calls[] = {{"get_step", true},
                                             {"step", true},
                                             {"get_edge_target_turf", true},
                                             {"get_ranged_target_turf", true},
                                             {"turn", false},
                                             {"setDir", false},
                                             {"set_dir", false},
                                             {"dir2text", false},
                                             {"dir2angle", false},
                                             {"REVERSE_DIR", false}};

}  // namespace

bool is_compass_expression(std::string_view text) {
  bool has_constant = false;
  for (const std::string_view token : split(text, ' ')) {
    const bool is_constant = is_compass_constant(token);
    if (!is_constant && (token.size() != 1 || !contains("|+()", token))) return false;
    has_constant = has_constant || is_constant;
  }
  return has_constant;
}

void DirectionUses::read_line(const char* at) {
  const bool is_test = at[0] == 'i' && at[1] == 'f' && (at[2] == '(' || at[2] == ' ');
  for (at += is_test ? 2 : 0; is_test && (*at == ' ' || *at == '(');) ++at;
  const std::string_view name = take_name(at);
  size_t sign = 0;
  while (at[sign] == '=' || at[sign] == '&' || at[sign] == '|' || at[sign] == '!') ++sign;
  if (sign == 0 || sign > 2 || (at[0] == '&' && at[1] == '&') || (at[0] == '|' && at[1] == '|'))
    return;
  at += sign;
  if (is_compass_constant(take_name(at))) names.emplace_back(name);
}

void DirectionUses::read_call(const char* start, const char* bracket) {
  if (bracket - start < 4) return;
  // Few calls end as one of ours does, and that is quicker to tell than where the name starts.
  const auto ends_so = [&](const DirectionCall& it) {
    return std::memcmp(bracket - 4, it.name.data() + it.name.size() - 4, 4) == 0;
  };
  if (std::ranges::none_of(direction_calls, ends_so)) return;
  const char* from = bracket;
  while (from != start && is_word(from[-1])) --from;
  const std::string_view called(from, static_cast<size_t>(bracket - from));
  const auto* call = std::ranges::find(direction_calls, called, &DirectionCall::name);
  const char* at = bracket + 1;
  if (call == std::end(direction_calls) || (call->is_second_argument && !take_argument(at))) return;
  const std::string_view name = take_name(at);
  if (*at == ',' || *at == ')') names.emplace_back(name);
}

}  // namespace mapgraft::dm
