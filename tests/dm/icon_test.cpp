#include "support/game.hpp"
#include "tools/code/icon_description.hpp"

namespace mapgraft::test {

TEST_CASE("An icon's description gives its size and its states", "[dm]") {
  const IconDescription icon = read_icon_description(
      "a.dmi", png_with("# BEGIN DMI\r\n\twidth = 64\r\nstate = \"a\"\n\tdirs = 8\n\tmovement = 1\n"
                        "state = \"a\"\n\tdirs = 4\n\tframes = 3\nstate = \"q\\\"=\"\nstate = "
                        "\"\"\n\tdirs = 8\n# END DMI"));
  CHECK((icon.width == 64 && icon.height == 32 && icon.states.size() == 3));
  CHECK((icon.drawn_for("a")->dirs == 4 && icon.drawn_for("a")->frames == 3));
  CHECK(icon.drawn_for("q\\\"=")->dirs == 1);
  CHECK(icon.drawn_for("gone")->dirs == 8);

  const IconDescription plain = read_icon_description("a.png", png_with("a holiday", 96, 48));
  CHECK((plain.width == 96 && plain.height == 48 && plain.states.contains("")));

  const std::string packed = file_text(PROJECT_FOLDER "/examples/icons/objects.dmi");
  CHECK(read_icon_description("a.dmi", packed).states.at("chair").dirs == 4);
}

TEST_CASE("An icon that cannot be read is refused with its cause", "[dm]") {
  std::string damaged = file_text(PROJECT_FOLDER "/examples/icons/objects.dmi");
  const std::string cut = damaged.substr(0, 70);
  damaged[70] ^= 0x55;
  const std::array<std::string, 2> cases[] = {
      {"GIF89a", "it is not a PNG"},
      {"version https://git-lfs.github.com", "Git LFS pointer"},
      {cut, "it is cut short"},
      {damaged, "its description is damaged"},
      {png_with("# BEGIN DMI\nwidth = wide"), "its width is"},
      {png_with("# BEGIN DMI\nwidth = 99999"), "too many pixels along a sprite's side"},
      {png_with("", 0xFFFFFFFF, 0xFFFFFFFF), "too many pixels in one picture"}};
  for (const auto& it : cases) {
    CHECK_THAT(error_of([&] { read_icon_description("a.dmi", it[0]); }),
               has("a.dmi: ") && has(it[1]));
  }
}

}  // namespace mapgraft::test
