#include "base/limits.hpp"

#include "base/text.hpp"

namespace mapgraft {

void refuse_more_than(uint64_t limit, std::string_view what, const Location* where) {
  const std::string shown = limit % limits::mebibyte == 0
                                ? fmt::format("{} ({} MiB)", limit, limit / limits::mebibyte)
                                : fmt::format("{}", limit);
  throw Error(ErrorCode::limit, where != nullptr ? *where : Location(),
              fmt::format("too many {}: the limit is {}", what, shown));
}

}  // namespace mapgraft
