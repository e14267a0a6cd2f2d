#include "base/limits.hpp"

#include "base/text.hpp"

namespace mapgraft {
namespace {

Error limit_error(uint64_t limit, std::string_view what, const Location& where) {
  const std::string shown = limit % limits::mebibyte == 0
                                ? fmt::format("{} ({} MiB)", limit, limit / limits::mebibyte)
                                : fmt::format("{}", limit);
  return {ErrorCode::limit, where, fmt::format("too many {}: the limit is {}", what, shown)};
}

}  // namespace

void require_within(uint64_t amount, uint64_t limit, std::string_view what, const Location& where) {
  if (amount > limit) throw limit_error(limit, what, where);
}

void refuse_more_than(uint64_t limit, std::string_view what) { throw limit_error(limit, what, {}); }

}  // namespace mapgraft
