// Letters for the captions of a PNG. They are ASCII, and any other character is drawn as a box.
#include "tools/draw/render/painters.hpp"

#include "base/unicode.hpp"
#include "tools/draw/render/layout.hpp"

namespace mapgraft {
namespace {

// From the blank to the tilde, and then the box. Each digit, in base 32, is a row of five dots,
// from the top.
constexpr char letters[96][10] = {
    "",         "4444404",   "aa",      "0avava",    "4fke5u4",   "pp248jj",   "cicdiid",
    "44",       "2444442",   "8444448", "0lel",      "044v44",    "00000448",  "000e",
    "0000004",  "122488g",   "ehhlhhe", "4ck444v",   "eh168gv",   "u11e11u",   "iiiv222",
    "vggu11u",  "egguhhe",   "v122444", "ehhehhe",   "ehhf11e",   "0040004",   "00400448",
    "024842",   "00v0v",     "084248",  "eh16404",   "ehnlngf",   "4ahhvhh",   "uhhuhhu",
    "fgggggf",  "uhhhhhu",   "vgguggv", "vgguggg",   "fggjhhf",   "hhhvhhh",   "v44444v",
    "11111he",  "hhisihh",   "ggggggv", "hrlhhhh",   "hppljjh",   "ehhhhhe",   "uhhuggg",
    "ehhhhid",  "uhhuhhh",   "fgge11u", "v444444",   "hhhhhhe",   "hhhaa44",   "hhhhlrh",
    "hha4ahh",  "hha4444",   "v1248gv", "6444446",   "g884221",   "c44444c",   "4a",
    "0000000v", "84",        "00fhhjd", "gguhhhu",   "00fgggf",   "11fhhhf",   "00ehvgf",
    "78u8888",  "00fhhhf1e", "gguhhhh", "40c444e",   "20622222c", "gghisih",   "c444443",
    "00ullll",  "00uhhhh",   "00ehhhe", "00uhhhugg", "00fhhhf11", "00noggg",   "00fge1u",
    "88u8887",  "00hhhhf",   "00hhaa4", "00hhlla",   "00ha4ah",   "00hhhhf1e", "00v248v",
    "3448443",  "44444444",  "o44244o", "008l2",     "vhhhhhv"};

}  // namespace

void draw_text(Image& image, std::string_view text, int left, int top, Pixel colour) {
  constexpr int dot = 2;
  constexpr char32_t box = 127;
  while (const std::optional<char32_t> character = take_character(text)) {
    int y = top;
    for (const char digit : std::string_view(letters[std::clamp(*character, U' ', box) - ' '])) {
      const int dots = is_digit(digit) ? digit - '0' : digit - 'a' + 10;
      for (int x = 0; x < 5; ++x) {
        if ((dots >> (4 - x) & 1) != 0) fill(image, left + x * dot, y, dot, dot, colour);
      }
      y += dot;
    }
    left += letter_width;
  }
}

}  // namespace mapgraft
