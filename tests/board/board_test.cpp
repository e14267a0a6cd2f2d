#include "board/board.hpp"
#include "board/layout.hpp"
#include "support/tests.hpp"

namespace mapgraft::test {
namespace {

std::shared_ptr<mapgraft_board> board_from(const std::string& text) {
  return owned(mapgraft_board_parse(text.data(), text.size()), mapgraft_board_free);
}

std::string shown(const std::string& text) {
  const auto board = board_from(text);
  return board ? Answer(mapgraft_board_show(board.get())).text : mapgraft_last_error();
}

const std::string loose_tile = R"(code : TRAP
events :
[
  { type : onWalkOn
    actions : [ { subjectType : hero
                  test : @luck < 1D4   // a comment
                  targetElement : profil
                  elementType : health
                  result : -@health / 2 },
                { targetType : monster, targetElement : sound, elementType : null, result : snap } ] }
  ,{ type : onLoop, actions : [{ targetElement : event, result : onLoop }] }
];
)";

}  // namespace

TEST_CASE("A board is read from JSONC and from the loose notation", "[board]") {
  const std::string json =
      "{\"definition\": [ // rows\n[[\"IO\"], [\"IO\", \"Stair\"], null],\n[[\"D\"], [\"Fire\"], "
      "[]],\n[[\"N\"], [\"ST\"], [\"B\"]],\n]}\n";
  const std::string picture =
      "++\n.F\n.^\n\n3x3\nboard: 3x3 at (0,0), turned by 0\ndoor 1: north at (0,0)\n";
  CHECK(shown(json) == picture);
  CHECK(shown("definition : [\n [ [\u2018IO\u2019], ['IO' ST], None ]\n,[ [N], [\u201CFire\u201D], "
              "[B] ]\n [ N ST B ]\n];") == picture);
  for (const std::string& form : as_editors_save(json)) CHECK(shown(form) == picture);
  CHECK_THAT(shown("definition: [\n[N N]\n[N]]"),
             has("board:3:1: this row has 1 tile, and the first has 2"));
  CHECK_THAT(shown("definition: [\n[N N]"), has("board:1:13: this \"[\" is never closed"));
  CHECK_THAT(shown("name\n"), has("expected \":\" after the key"));
  CHECK_THAT(shown("defintion: [[N]]"), has("did you mean \"definition\"?"));
}

TEST_CASE("Boards join in all four directions, and connect only across doors", "[board]") {
  const auto hub = board_from("definition: [[N IO IO N] [IO N N IO] [IO N N IO] [N IO IO N]]");
  const auto stub = board_from("definition: [[N IO IO] [N N B]]");
  const std::pair<const char*, std::string> cases[] = {
      {"south", ".++.\n+..+\n+..+\n.++.\n.++\n..\n"},
      {"north", "  ..\n ++.\n.++.\n+..+\n+..+\n.++.\n"},
      {"east", ".++.\n+..++\n+..++.\n.++...\n"},
      {"4", "...++.\n.++..+\n ++..+\n  .++.\n"}};
  for (const auto& [door, picture] : cases) {
    const auto joined =
        owned(mapgraft_board_join(hub.get(), door, stub.get()), mapgraft_board_free);
    CHECK(Answer(mapgraft_board_show(joined.get())).text.substr(0, picture.size() + 1) ==
          picture + "\n");
  }
  const auto south =
      owned(mapgraft_board_join(hub.get(), "south", stub.get()), mapgraft_board_free);
  CHECK(mapgraft_board_connects(south.get(), 1, 3, 1, 4) == 1);
  CHECK(mapgraft_board_connects(south.get(), 0, 3, 0, 4) == 0);
  CHECK(mapgraft_board_connects(south.get(), 1, 5, 2, 5) == 0);
  const auto three_wide = board_from("definition: [[N N N] [IO IO IO]]");
  const auto pair =
      owned(mapgraft_board_join(hub.get(), "south", three_wide.get()), mapgraft_board_free);
  CHECK(mapgraft_board_connects(pair.get(), 1, 3, 1, 4) == 1);
  const auto turned = owned(mapgraft_board_turn(south.get(), 90), mapgraft_board_free);
  CHECK(mapgraft_board_connects(turned.get(), 1, 1, 2, 1) == 1);
  CHECK(mapgraft_board_join(south.get(), "south", stub.get()) == nullptr);
  CHECK_THAT(mapgraft_last_error(), has("there is no free door"));
}

TEST_CASE("No layout overlaps, and each is connected", "[board]") {
  const std::vector<Board> deck =
      read_deck(DiskFiles(), {PROJECT_FOLDER "/examples/dungeon/boards"});
  for (uint64_t seed = 0; seed < 1000; ++seed) {
    Dice dice(seed);
    Budget work(limits::cells_searched, "cells");
    const Layout layout = grow_layout(deck, 6, Size{30, 30, 1}, dice, work);
    size_t tiles = 0;
    int rooms = 0;
    for (const PlacedBoard& placed : layout.boards()) {
      for (const BoardTile& tile : placed.board.tiles.cells()) tiles += tile.is_blank() ? 0 : 1;
      rooms += placed.board.sub_type != "corridor";
    }
    REQUIRE(layout.reach(layout.boards()[0].box.corner) == tiles);
    REQUIRE((rooms == 6 && layout.boards().back().board.name == "Shrine" &&
             layout.bounds().size.fits_in({30, 30, 1})));
  }
  Project project({{"a.zone", "unique: true, definition: [[IO IO] [N N]]"}});
  const auto layout_error = [&](const char* options) {
    return owned(mapgraft_board_layout(project.files(), options), mapgraft_board_free)
               ? ""
               : std::string(mapgraft_last_error());
  };
  CHECK(layout_error(R"({"boards": "*.zone", "rooms": 1})").empty());
  CHECK_THAT(layout_error(R"({"boards": "a.zone", "rooms": 2})"), has("the deck can give only 1"));
  CHECK_THAT(layout_error(R"({"boards": "a.zone", "rooms": 1, "width": 1})"),
             has("no layout of 1 room"));
  CHECK_THAT(layout_error(R"({"boards": "a.zone", "rooms": 2000000000})"),
             has("too many rooms in a layout"));
}

TEST_CASE("An event runs the actions that match its subject", "[board]") {
  Project project(
      {{"trap.tile", loose_tile},
       {"words.json",
        R"({"events": ["onLoop"], "subjectTypes": ["hero", "monster"], "targets": ["sound"], "stats": ["luck", "health"]})"}});
  const auto fire = [&](const std::string& options) {
    return Answer(mapgraft_board_fire(
        project.files(), "trap.tile",
        (R"({"seed": 1, "vocabulary": "words.json", )" + options + "}").c_str()));
  };
  const std::string unlucky =
      R"("event": "onWalkOn", "subject": "hero", "stats": {"luck": 0, "health": 9})";
  const Answer first = fire(unlucky);
  CHECK(dump(first.report / "stats") == R"({"health":5,"luck":0})");
  CHECK((first.report / "rolls" / 0 / "dice").text == "1D4");
  CHECK_THAT(fire(replaced(unlucky, "0", "4")).text, has("nothing happens"));
  CHECK(dump(fire(R"("event": "onWalkOn", "subject": "monster")").report / "effects") ==
        R"([{"event":"onWalkOn","targetElement":"sound","elementType":null,"result":"snap"}])");
  CHECK_THAT(fire(R"("event": "onLoop", "subject": "hero")").error,
             has("too many events in one chain: the limit is 64"));
  CHECK_THAT(fire(R"("event": "onWalkOn", "subject": "hero", "stats": {"luck": 0})").error,
             has("give the subject each stat"));
  CHECK_THAT(fire(R"("event": "onWalkOn", "subject": "heor")").error,
             has("the vocabulary has no subject type"));
  for (const std::string& form : as_editors_save(loose_tile)) {
    project.add("trap.tile", form);
    CHECK(fire(unlucky).report_text == first.report_text);
  }

  project.add("a.zone", "definition: [[IO IO] [TRAP Fog]]").add("b.zone", "definition: [[N]]");
  const auto check = [&] {
    return Answer(mapgraft_board_check(project.files(), ".", R"({"vocabulary": "words.json"})"));
  };
  CHECK(check().found() == "undefined-code no-door");
  project.add("b.zone", "definition: [[IO IO]]\nsubtype: corridor");
  CHECK_THAT(check().text, has("b.zone:2:1: warning [unknown-key]"));
  project.add("trap.tile", replaced(loose_tile, "@luck", "@luk"));
  CHECK_THAT(check().text,
             has("trap.tile:6:19: fault [config]: the vocabulary has no stat \"luk\""));
}

}  // namespace mapgraft::test
