#include "map/dmm/reader.hpp"
#include "support/tests.hpp"

namespace mapgraft::test {

TEST_CASE("A map handle gives the parts", "[abi]") {
  const Project project(
      {{"a.dmm", draw({"..m", "m.."}, {{'m', "/obj/m{name = \"\xFF\"; n = 1}"}})}});
  const auto map = owned(mapgraft_map_open(project.files(), "a.dmm"), mapgraft_map_free);
  std::array<int32_t, 3> numbers{};
  CHECK(mapgraft_map_size(map.get(), numbers.data()) == 0);
  CHECK(numbers == std::array{3, 2, 1});
  CHECK(mapgraft_map_find(map.get(), "/obj/m", numbers.data(), 1) == 2);
  CHECK(numbers == std::array{1, 1, 1});
  CHECK(mapgraft_map_find(map.get(), "", nullptr, 0) == 0);

  const auto cell = owned(mapgraft_map_cell(map.get(), 3, 2, 1), mapgraft_cell_free);
  CHECK(mapgraft_cell_atom_count(cell.get()) == 3);
  CHECK(fmt::format("{} {} {}", mapgraft_cell_atom_path(cell.get(), 0),
                    mapgraft_cell_var_name(cell.get(), 0, 1),
                    mapgraft_cell_var_value(cell.get(), 0, 0)) == "/obj/m n \"\xFF\"");
  CHECK((mapgraft_cell_atom_path(cell.get(), 3) == nullptr &&
         mapgraft_cell_var_name(cell.get(), 1, 0) == nullptr));

  const auto piece = owned(mapgraft_map_extract(map.get(), 1, 1, 1, 2, 1, 1), mapgraft_map_free);
  const std::string before = Answer(mapgraft_map_write(map.get())).text;
  CHECK(mapgraft_map_insert(map.get(), piece.get(), 3, 1, 1) == -1);
  CHECK_THAT(mapgraft_last_error_json(), has(R"("code":"bounds")"));
  CHECK(mapgraft_map_insert(map.get(), map.get(), 1, 1, 1) == 0);
  CHECK(Answer(mapgraft_map_write(map.get())).text == before);
  CHECK(mapgraft_map_insert(map.get(), piece.get(), 2, 2, 1) == 0);
  const Answer after(mapgraft_map_write(map.get()));
  CHECK(after.cell(2, 2) + after.cell(3, 2) == after.cell(1, 1) + after.cell(2, 1));
  CHECK(std::string(mapgraft_last_error()) + mapgraft_last_error_json() == "null");
  CHECK(mapgraft_map_extract(map.get(), INT32_MAX, 1, 1, 1, 1, 1) == nullptr);
  CHECK(mapgraft_map_extract(map.get(), 1, 1, 1, 0, 1, 1) == nullptr);
  CHECK(mapgraft_map_cell(map.get(), 0, 1, 1) == nullptr);
  CHECK(mapgraft_map_turn(map.get(), 45, 0) == nullptr);
}

TEST_CASE("Stacked insertions keep text in proportion to the map's, and every call sees them",
          "[abi]") {
  const std::string base_text = draw({".."});
  const std::string piece_text = draw({"p"}, {{'p', loose("/obj/crate{dir = 4}")}});
  constexpr size_t count = 2000;
  Warnings warnings;
  Map map = read_dmm(Source("map", base_text), warnings);
  const Map piece = read_dmm(Source("piece", piece_text), warnings);
  for (size_t i = 0; i < count; ++i) insert(map, piece, {});
  size_t kept = 0;
  for (TileId id = 0; id < map.tiles.size(); ++id) {
    if (map.tiles.pile(id) == nullptr) kept += map.tiles.text(id).size();
  }
  CHECK(kept < 3 * map.tiles.flat_text(map.grid[{}]).size());

  const auto stacked =
      owned(mapgraft_map_parse(base_text.data(), base_text.size()), mapgraft_map_free);
  const auto crate =
      owned(mapgraft_map_parse(piece_text.data(), piece_text.size()), mapgraft_map_free);
  for (size_t i = 0; i < count / 2; ++i) mapgraft_map_insert(stacked.get(), crate.get(), 1, 1, 1);
  const auto half = owned(mapgraft_map_extract(stacked.get(), 1, 1, 1, 1, 1, 1), mapgraft_map_free);
  for (size_t i = 0; i < count / 2; ++i) mapgraft_map_insert(stacked.get(), crate.get(), 1, 1, 1);
  const auto atoms_at = [](const mapgraft_map* whole, int x) {
    return mapgraft_cell_atom_count(
        owned(mapgraft_map_cell(whole, x, 1, 1), mapgraft_cell_free).get());
  };
  CHECK(atoms_at(stacked.get(), 1) == count + 2);
  CHECK(atoms_at(half.get(), 1) == count / 2 + 2);
  CHECK(atoms_at(owned(mapgraft_map_turn(stacked.get(), 180, 0), mapgraft_map_free).get(), 2) ==
        count + 2);
  CHECK(mapgraft_map_find(stacked.get(), "/obj/crate", nullptr, 0) == 1);
  CHECK(Answer(mapgraft_map_write(stacked.get())).map().tile_at({}) ==
        map.tiles.flat_text(map.grid[{}]));
  CHECK(mapgraft_map_insert(stacked.get(), stacked.get(), 1, 1, 1) == 0);
  CHECK(atoms_at(stacked.get(), 1) == count + 2);
}

TEST_CASE("A served file is read back unchanged, however its path is spelled", "[abi]") {
  const Project project({{"in\\a.dmm", "\xEF\xBB\xBF\r\n\xFF"}});
  for (const char* path : {"in/a.dmm", "/in/./a.dmm", "x\\..\\in\\a.dmm"}) {
    CHECK(Answer(mapgraft_read(project.files(), path)).text == "\xEF\xBB\xBF\r\n\xFF");
  }
  CHECK(Answer(mapgraft_read(project.files(), "a.dmm")).error == "a.dmm: there is no such file");
}

TEST_CASE("NULL is a failure with a reason, never a crash", "[abi]") {
  const auto refused = [](auto value) {
    if constexpr (std::is_pointer_v<decltype(value)>) {
      return value == nullptr && *mapgraft_last_error() != '\0';
    } else {
      return value == -1 && *mapgraft_last_error() != '\0';
    }
  };
  for (const auto call : {mapgraft_run_in, mapgraft_find_maps, mapgraft_check, mapgraft_preview,
                          mapgraft_tags_from_map, mapgraft_level_check, mapgraft_level_convert,
                          mapgraft_board_check, mapgraft_board_fire}) {
    CHECK(refused(call(nullptr, nullptr, nullptr)));
  }
  const bool all[] = {refused(mapgraft_run(nullptr, nullptr)),
                      refused(mapgraft_files_add(nullptr, "a", "", 0)),
                      refused(mapgraft_read(nullptr, nullptr)),
                      refused(mapgraft_logged_map(nullptr)),
                      refused(mapgraft_find(nullptr, nullptr)),
                      refused(mapgraft_save(nullptr, nullptr, 0)),
                      refused(mapgraft_map_open(nullptr, nullptr)),
                      refused(mapgraft_map_parse(nullptr, 1)),
                      refused(mapgraft_map_size(nullptr, nullptr)),
                      refused(mapgraft_map_find(nullptr, nullptr, nullptr, 1)),
                      refused(mapgraft_map_insert(nullptr, nullptr, 1, 1, 1)),
                      refused(mapgraft_map_write(nullptr)),
                      refused(mapgraft_tags_parse(nullptr, 1)),
                      refused(mapgraft_tags_render(nullptr, nullptr)),
                      refused(mapgraft_tags_ids(nullptr)),
                      refused(mapgraft_level_open(nullptr, nullptr)),
                      refused(mapgraft_level_cube(nullptr, 0, 0, 0)),
                      refused(mapgraft_level_edit(nullptr, nullptr)),
                      refused(mapgraft_level_save(nullptr, "a")),
                      refused(mapgraft_board_open(nullptr, nullptr)),
                      refused(mapgraft_board_layout(nullptr, nullptr)),
                      refused(mapgraft_board_show(nullptr)),
                      refused(mapgraft_board_join(nullptr, nullptr, nullptr))};
  CHECK(std::count(std::begin(all), std::end(all), false) == 0);
  CHECK((Answer(mapgraft_attempt(nullptr, nullptr)).report / "error" / "code").text == "argument");
  CHECK((mapgraft_result_text(nullptr, nullptr) == nullptr &&
         mapgraft_result_report(nullptr) == nullptr));
}

TEST_CASE("The BYOND calls give text, and never NULL", "[abi]") {
  const char* arguments[] = {PROJECT_FOLDER "/examples/station.dmm", R"({"seed": "7"})", "extra"};
  const std::string wanted = Answer(mapgraft_run(arguments[0], arguments[1])).text;
  CHECK(mapgraft_byond_read(2, arguments) == wanted);
  CHECK_THAT(mapgraft_byond_report(0, nullptr), has(R"("seed":"7")"));
  CHECK_THAT(mapgraft_byond_minimap(2, arguments), has("<x:/area/station/hallway?"));
  CHECK(*mapgraft_byond_read(3, arguments) == '\0');
  CHECK(*mapgraft_byond_report(0, nullptr) == '\0');
  CHECK_THAT(mapgraft_byond_error(0, nullptr), has("wrong arguments"));
  const char* render[] = {"<x:a><x:b>", "b"};
  CHECK(std::string(mapgraft_byond_render(2, render)) == " X");
  CHECK(std::string(mapgraft_byond_version(0, nullptr)) == mapgraft_version());
}

}  // namespace mapgraft::test
