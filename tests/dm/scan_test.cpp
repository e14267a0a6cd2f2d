#include "tools/code/dm/scan.hpp"

#include "base/buffer.hpp"
#include "support/tests.hpp"

namespace mapgraft::test {

TEST_CASE("The vector scans of code stop where the portable ones do", "[dm]") {
  for (size_t length = 0; length < 40; ++length) {
    for (int byte = 0; byte < 256; ++byte) {
      const Buffer text(std::string(length, 'w') + static_cast<char>(byte) + "z");
      const char* const start = text.data();
      CAPTURE(length, byte);
      REQUIRE(dm::Scan::skip_word(start) - start == dm::PortableScan::skip_word(start) - start);
      REQUIRE(dm::Scan::find_any<'\n', '['>(start) - start ==
              dm::PortableScan::find_any<'\n', '['>(start) - start);
    }
  }
}

}  // namespace mapgraft::test
