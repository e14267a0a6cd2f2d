// The input is a .dmi, and also the description of another.
#include "fuzz.hpp"
#include "tools/code/icon_description.hpp"

namespace mapgraft::test {

void fuzz_dmi(const std::string& input) {
  for (const std::string& bytes : {input, png_with("# BEGIN DMI\n" + input)}) {
    try {
      const IconDescription icon = read_icon_description("a.dmi", bytes);
      require(icon.width > 0 && icon.height > 0, "a sprite has a size");
    } catch (const Error& error) {
      require(error.where.file == "a.dmi", "an error names the file");
    }
  }
}

const FuzzTarget dmi_target("dmi", fuzz_dmi);

}  // namespace mapgraft::test
