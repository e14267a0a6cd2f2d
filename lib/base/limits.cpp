#include "base/limits.hpp"

#include "base/text.hpp"

namespace mapgraft {

void require_within(uint64_t amount, uint64_t limit, std::string_view what, const Location& where) {
  if (amount <= limit) return;
  const std::string shown = limit % limits::mebibyte == 0
                                ? fmt::format("{} ({} MiB)", limit, limit / limits::mebibyte)
                                : fmt::format("{}", limit);
  throw Error(ErrorCode::limit, where, fmt::format("too many {}: the limit is {}", what, shown));
}

}  // namespace mapgraft
