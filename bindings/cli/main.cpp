// The mapgraft command: its arguments. It is a client of mapgraft.h like any other.
#include <CLI/CLI.hpp>
#include <cstdio>

#include "commands.hpp"
#include "interrupts.hpp"
#include "io.hpp"
#include "mapgraft.h"

namespace {

using cli::Arguments;

class Parser {
 public:
  Parser()
      : app_(
            "Grafts submap variants into BYOND maps. It also serves marker tags, levels and zone "
            "boards.",
            "mapgraft") {
    app_.allow_windows_style_options(false);  // or a path that starts with / would be one
    app_.set_help_flag();                     // or each command would be made with a copy of it
    app_.require_subcommand(1);
    app_.footer("Exit status: 0 for success, 1 for faulty input, 2 for a wrong call.");
    command(app_, "init", cli::init, &Parser::init_options,
            "Set up a game's checkout: its rules, its types file and a baseline",
            "examples --dry-run");
    command(app_, "run", cli::run, &Parser::run_options,
            "Roll maps, and write NAME.mapmanipout.dmm beside each",
            "examples/station.dmm --seed 1 --pick warehouse=workshop");
    command(app_, "check", cli::check, &Parser::check_options,
            "Find every roll that could fail or would play badly", "--strict examples");
    command(app_, "preview", cli::preview, &Parser::preview_options,
            "Draw a map with its variants, or a level, as a page, a PNG or an SVG",
            "examples/station.dmm --site warehouse --variants -o variants.png");
    command(app_, "diff", cli::diff, &Parser::diff_options,
            "Show a reviewer what has changed in maps and their variants",
            "--base HEAD examples -o review.html");
    command(app_, "cut", cli::cut, &Parser::cut_options,
            "Make a room of a map into a submap, or add a variant or a site to one",
            "examples/station.dmm --box 14,7,20,12 --id office --variants 2");
    command(app_, "sync", cli::sync, &Parser::sync_options,
            "Carry the edits that lie under a map's sites into their variants",
            "--base HEAD examples");
    command(app_, "resize", cli::resize, &Parser::resize_options,
            "Give a site and all its variants another box",
            "examples/station.dmm --id warehouse --box 3,6,11,12");
    command(app_, "bake", cli::bake, &Parser::bake_options,
            "Put a variant on the map for good, and remove its operation",
            "examples/station.dmm --pick warehouse=garden");
    command(app_, "import", cli::import_rooms, &Parser::import_options,
            "Write the rooms that the game's own loader adds to a map as a config",
            "examples/maps/colony/colony.dmm --dry-run");
    command(app_, "odds", cli::odds, &Parser::odds_options,
            "Give each variant's chance, and how many of a type a roll has",
            "examples/station.dmm --count /obj/structure/table");
    command(app_, "types", cli::types, &Parser::types_options,
            "List a codebase's types, or write mapgraft.types.json",
            "examples/game.dme --var name --var dir");

    CLI::App& tags = group("tags", "ASCII maps with marker tags");
    command(tags, "render", cli::tags_render, &Parser::render_options,
            "Print a tagged text for one mark", "examples/tags/village.txt --all");
    command(tags, "ids", cli::tags_ids, &Parser::ids_options, "List the ids of a tagged text",
            "examples/tags/village.txt");
    command(tags, "from-map", cli::tags_from_map, &Parser::from_map_options,
            "Draw a map or level as a minimap, with a tag for each area and site",
            "examples/station.dmm --seed 1 --objects");

    CLI::App& level = group("level", ".lvl levels");
    command(level, "edit", cli::level_edit, &Parser::edit_options,
            "Edit a new or an existing level, in the terminal or by script",
            "tower.lvl --script examples/levels/tower.txt");
    command(level, "cells", cli::level_cells, &Parser::cells_options, "List a level's cubes",
            "examples/levels/first.lvl");
    command(level, "check", cli::level_check, &Parser::level_check_options,
            "Check levels and those that they lead to", "examples/levels/first.lvl");
    command(level, "convert", cli::level_convert, &Parser::convert_options,
            "Turn a .lvl into a .dmm, or a .dmm into a .lvl",
            "examples/levels/first.lvl -o level.dmm");

    CLI::App& board = group("board", "Zone boards and their tiles");
    command(board, "check", cli::board_check, &Parser::board_check_options,
            "Check boards and tile files", "examples/dungeon/boards");
    command(board, "show", cli::board_show, &Parser::show_options,
            "Draw a board, turned or with others joined on",
            "examples/dungeon/boards/chamber.zone.json --turn 90");
    command(board, "layout", cli::board_layout, &Parser::layout_options,
            "Grow a dungeon from a deck of boards", "examples/dungeon/boards --rooms 6 --seed 1");
    command(board, "fire", cli::board_fire, &Parser::fire_options,
            "Fire an event on a tile, for a subject",
            "examples/dungeon/boards/pit.tile.json --event onWalkOn --subject hero --set agility=3 "
            "--set health=9");

    for (CLI::App* app : {&app_, &tags, &level, &board}) help(*app);
    app_.set_version_flag("--version", std::string("mapgraft ") + mapgraft_version());
  }

  int run(const std::vector<std::string>& words) {
    try {
      app_.parse(std::vector<std::string>(words.rbegin(), words.rend()));
    } catch (const CLI::ParseError& error) {
      return app_.exit(error) == 0 ? cli::success : cli::wrong_call;
    }
    return chosen_(arguments_);
  }

 private:
  static void help(CLI::App& app) {
    app.set_help_flag("-h,--help", "Print this help message and exit");
  }

  CLI::App& group(const char* name, const char* summary) {
    return *app_.add_subcommand(name, summary)->require_subcommand(1);
  }

  // Only the command that is called gets its options. Adding those of all takes as long as a run.
  void command(CLI::App& parent, const char* name, cli::Command* action,
               void (Parser::*add_options)(CLI::App&), const char* summary, const char* example) {
    CLI::App& app = *parent.add_subcommand(name, summary);
    app.preparse_callback([=, this, &app, &parent](size_t) {
      chosen_ = action;
      help(app);
      (this->*add_options)(app);
      const std::string start = &parent == &app_ ? "" : parent.get_name() + " ";
      app.footer("Example: mapgraft " + start + name + " " + example);
    });
  }

  void path(CLI::App& app, const char* name, const char* what) {
    app.add_option(name, arguments_.path, what)->required()->type_name("");
  }
  void paths(CLI::App& app, const char* what) {
    app.add_option("PATH", arguments_.paths, what)->required()->type_name("");
  }
  // Optional, since a log line under --replay names its map.
  void maps_or_log_line(CLI::App& app, const char* name, const std::string& what) {
    app.add_option(name, arguments_.paths,
                   what + "; or a line from a server's log, to repeat its roll")
        ->type_name("");
  }
  void output(CLI::App& app, const char* what) {
    app.add_option("-o,--output", arguments_.output, what)->type_name("FILE");
  }

  // An empty name is a script's unset variable, and must not pass for no option at all.
  static void input(CLI::App& app, const char* name, std::string& value, const char* kind,
                    const char* what) {
    app.add_option(name, value, what)
        ->check([](const std::string& given) { return given.empty() ? "the name is empty" : ""; })
        ->type_name(kind);
  }

  void format(CLI::App& app, const std::vector<std::string>& names) {
    app.add_option("--format", arguments_.format, "The form of the result")
        ->check(CLI::IsMember(names))
        ->type_name("");
  }

  static void text(CLI::App& app, const char* name, std::optional<std::string>& value,
                   const char* kind, const char* what) {
    app.add_option_function<std::string>(
           name, [&value](const std::string& given) { value = given; }, what)
        ->type_name(kind);
  }

  static void repeatable(CLI::App& app, const char* name, std::vector<std::string>& values,
                         const char* kind, const char* what) {
    // Not CLI11's own list, which would split a value that is written in [brackets].
    app.add_option_function<std::string>(
           name, [&values](const std::string& given) { values.push_back(given); }, what)
        ->trigger_on_parse()
        ->type_name(kind);
  }

  void value_options(CLI::App& app, const char* set_name, const char* what) {
    const auto add = [&](const char* name, bool is_text, const char* its_what) {
      app.add_option_function<std::string>(
             name,
             [this, is_text](const std::string& given) {
               arguments_.values.push_back({given, is_text});
             },
             its_what)
          ->trigger_on_parse()
          ->type_name("NAME=VALUE");
    };
    add(set_name, false, what);
    add("--set-text", true, "The same, but text even if it looks like a number, true or false");
  }

  void seed(CLI::App& app) {
    text(app, "--seed", arguments_.seed, "TEXT", "The same seed gives the same roll");
  }

  void root(CLI::App& app) {
    text(app, "--root", arguments_.root, "DIR",
         "What files name must lie in this folder; by default, the project");
  }
  void defines(CLI::App& app) {
    repeatable(app, "--define", arguments_.defines, "NAME[=VALUE]",
               "A macro to define before the .dme is read; repeatable");
  }

  void codebase_options(CLI::App& app) {
    input(app, "--dme", arguments_.dme, "FILE", "In place of the nearest .dme above the map");
    app.add_flag("--no-dme", arguments_.no_dme, "Read no codebase")->excludes("--dme");
    defines(app);
  }

  void dialect(CLI::App& app) {
    app.add_option("--dialect", arguments_.dialect,
                   "In aurora, an insert marker's dir moves its box")
        ->check(CLI::IsMember({"paradise", "aurora"}))
        ->type_name("");
  }

  void project_options(CLI::App& app) {
    input(app, "--config", arguments_.config, "FILE", "In place of the .jsonc beside the map");
    input(app, "--rules", arguments_.rules, "FILE", "In place of the nearest mapgraft.jsonc");
    input(app, "--types", arguments_.types, "FILE", "In place of the nearest mapgraft.types.json");
    dialect(app);
    app.add_flag_callback(
        "--modules", [this] { arguments_.modules = true; },
        "Give a map that has no config the rooms that its game loads");
    app.add_flag_callback(
           "--no-modules", [this] { arguments_.modules = false; },
           "Leave those out; check, preview, diff, odds and sync have them by default")
        ->excludes("--modules");
    codebase_options(app);
    root(app);
  }

  void setting_options(CLI::App& app) {
    project_options(app);
    value_options(app, "--set", "A value for \"when\"; repeatable");
  }

  void roll_options(CLI::App& app) {
    seed(app);
    setting_options(app);
    repeatable(app, "--pick", arguments_.picks, "OP[@X,Y,Z]=CHOICE",
               "Force a variant, VARIANT+ANGLE, none or a map's angle; repeatable");
    input(app, "--replay", arguments_.replay, "REPORT|LINE",
          "Repeat a roll, from its report or from its line in a server's log");
  }

  void verdict_options(CLI::App& app) {
    format(app, {"text", "json", "github"});
    app.add_flag("--strict", arguments_.strict, "Exit with 1 on a warning too");
  }

  void many_map_options(CLI::App& app) {
    app.add_option("-j,--jobs", arguments_.jobs, "Maps to work on at once; by default, one a core")
        ->check(CLI::Range(1, 1024).description(""))
        ->type_name("N");
    app.add_flag("-q,--quiet", arguments_.quiet,
                 "Print no progress, and in a run no list of picks");
  }

  void picture_options(CLI::App& app) {
    app.add_option("--scale", arguments_.scale, "Pixels along a cell; by default 32")
        ->type_name("N");
    app.add_flag("--wiring", arguments_.wiring, "Show the cables and pipes under the floor");
    app.add_flag("--schematic", arguments_.schematic,
                 "Draw plain shapes, and not the game's sprites");
    app.add_flag("--no-check", arguments_.no_check, "Do not check the map, and show no findings");
    app.add_flag("-q,--quiet", arguments_.quiet, "Show no progress");
  }

  void run_options(CLI::App& app) {
    maps_or_log_line(app, "PATH", "Maps, or folders for every map under them that has a config");
    output(app, "Write the one map here; - is standard output");
    app.add_option("--report", arguments_.report,
                   "Write the roll's report here; - is standard output")
        ->type_name("FILE");
    roll_options(app);
    input(app, "--cover", arguments_.cover, "DIR",
          "Write few rolls here that together have every variant, each with its report");
    app.get_option("--cover")->excludes("--output", "--report", "--pick", "--replay");
    many_map_options(app);
  }

  void check_options(CLI::App& app) {
    app.add_option("PATH", arguments_.paths,
                   "Maps, or folders for every config under them. With none: every map under here, "
                   "against the nearest mapgraft.baseline.json. With --base: where to look for "
                   "changes, by default here")
        ->type_name("");
    input(app, "--base", arguments_.base, "REV",
          "Check every map that has changed since this commit of git's, and show only what is new");
    verdict_options(app);
    app.add_flag("--all", arguments_.all, "In a folder, check the maps with no config too");
    input(app, "--baseline", arguments_.baseline, "FILE", "Show only the warnings that it lacks");
    input(app, "--write-baseline", arguments_.write_baseline, "FILE", "Record today's warnings");
    setting_options(app);

    many_map_options(app);
  }

  void preview_options(CLI::App& app) {
    maps_or_log_line(app, "MAP", "A .dmm or a .lvl");
    output(app, "FILE.html, FILE.png or FILE.svg; by default NAME.preview.html beside the map");
    format(app, {"html", "png", "svg"});
    input(app, "--site", arguments_.site, "OP[@X,Y,Z]", "Draw only this site and a margin");
    input(app, "--box", arguments_.box, "X1,Y1,X2,Y2", "Draw only the box with these corners");
    app.add_option("--z", arguments_.z, "Draw only this level")->type_name("N");
    app.add_flag("--variants", arguments_.sheet, "Draw a sheet of all the variants of a site");
    picture_options(app);
    roll_options(app);
  }

  void diff_options(CLI::App& app) {
    app.add_option("PATH", arguments_.paths,
                   "OLD NEW: two maps or two checkouts. With --base: the files or folders to "
                   "compare, by default here")
        ->type_name("");
    input(app, "--base", arguments_.base, "REV", "Take the old side from this commit of git's");
    app.add_option("-o,--output", arguments_.output,
                   "Write one page to FILE.html, or diff.md and its pictures into DIR; with none, "
                   "print the text alone")
        ->type_name("FILE.html|DIR");
    format(app, {"text", "markdown", "json"});
    picture_options(app);
    setting_options(app);
  }

  void cut_options(CLI::App& app) {
    path(app, "MAP", "The .dmm");
    app.add_option("--id", arguments_.id, "The name of the operation, its markers and its file")
        ->required()
        ->type_name("NAME");
    input(app, "--box", arguments_.box, "X1,Y1,X2,Y2",
          "Two opposite corners of the room, both inside it");
    app.add_option("--z", arguments_.z, "The room's level; by default 1")->type_name("N");
    app.add_option("--variants", arguments_.variants, "How many variants to make; by default 1")
        ->type_name("N");
    text(app, "--name", arguments_.name, "NAME", "The name of the first of them");
    text(app, "--file", arguments_.file, "FILE",
         "The submap file, from the map's folder; by default submaps/ID.dmm");
    app.add_flag("--contents", arguments_.contents,
                 "Take only the furniture, and leave the turfs and the wiring on the map");
    app.add_flag("--split", arguments_.split,
                 "Write a file for each variant, in a folder of the submap file's name");
    app.add_flag("--add", arguments_.add,
                 "Append variants to the submap with this id; with no --box, copies of its site");
    app.add_flag("--add-site", arguments_.add_site,
                 "Make the box a further site of the submap with this id");
    dry_run(app);
    project_options(app);
  }

  void dry_run(CLI::App& app) {
    app.add_flag("--dry-run", arguments_.dry_run, "Say what would change, and write nothing");
  }

  void init_options(CLI::App& app) {
    app.add_option("FOLDER", arguments_.path, "The game's folder, or one under it; by default here")
        ->type_name("");
    app.add_flag("--workflow", arguments_.workflow, "Write a workflow for GitHub Actions too");
    dry_run(app);
    dialect(app);
    codebase_options(app);
    root(app);
  }

  void sync_options(CLI::App& app) {
    app.add_option("PATH", arguments_.path, "A map, or a folder of maps; by default here")
        ->type_name("");
    input(app, "--base", arguments_.base, "REV",
          "The commit of git's that has the map before the edits");
    app.get_option("--base")->required();
    dry_run(app);
    project_options(app);
  }

  void resize_options(CLI::App& app) {
    path(app, "MAP", "The .dmm");
    app.add_option("--id", arguments_.id, "The operation")->required()->type_name("OP");
    input(app, "--box", arguments_.box, "X1,Y1,X2,Y2",
          "Two opposite corners of the new box, at any of its sites");
    app.add_option("--z", arguments_.z, "That site's level, if there are sites above each other")
        ->type_name("N");
    dry_run(app);
    project_options(app);
  }

  void bake_options(CLI::App& app) {
    path(app, "MAP", "The .dmm");
    repeatable(app, "--pick", arguments_.picks, "OP[@X,Y,Z]=CHOICE",
               "The variant, VARIANT+ANGLE, or none for the room as drawn; repeatable");
    app.get_option("--pick")->required();
    dry_run(app);
    project_options(app);
  }

  void import_options(CLI::App& app) {
    path(app, "MAP", "The .dmm");
    dry_run(app);
    input(app, "--rules", arguments_.rules, "FILE", "In place of the nearest mapgraft.jsonc");
    codebase_options(app);
    root(app);
  }

  void odds_options(CLI::App& app) {
    path(app, "MAP", "The .dmm");
    repeatable(app, "--count", arguments_.counts, "TYPE",
               "Count this type with its subtypes; repeatable");
    app.add_option("--rolls", arguments_.rolls,
                   "Sample this many rolls, even where the odds could be exact")
        ->type_name("N");
    format(app, {"text", "json"});
    text(app, "--seed", arguments_.seed, "TEXT", "Take another sample");
    setting_options(app);
  }

  void types_options(CLI::App& app) {
    app.add_option("DME", arguments_.path, "By default, the nearest .dme above the working folder")
        ->type_name("");
    repeatable(app, "--var", arguments_.vars, "NAME",
               "Add a column with this var's value; repeatable");
    app.add_option_function<std::string>(
           "--write", [this](const std::string& file) { arguments_.write = file; },
           "Write the file that a run needs to turn things; by default beside the .dme")
        ->expected(0, 1)
        ->type_name("[FILE]")
        ->excludes("--var");
    defines(app);
    input(app, "--rules", arguments_.rules, "FILE", "In place of the nearest mapgraft.jsonc");
    root(app);
  }

  void render_options(CLI::App& app) {
    path(app, "FILE", "The tagged text; - is standard input");
    text(app, "--mark", arguments_.mark, "ID", "The id to mark; by default, none");
    app.add_flag("--all", arguments_.all, "Mark every tag")->excludes("--mark");
  }

  void ids_options(CLI::App& app) { path(app, "FILE", "The tagged text; - is standard input"); }

  void from_map_options(CLI::App& app) {
    maps_or_log_line(app, "MAP", "A .dmm or a .lvl");
    output(app, "By default, standard output");
    app.add_flag("--objects", arguments_.objects, "Draw an o where there are objects");
    roll_options(app);
  }

  void edit_options(CLI::App& app) {
    path(app, "FILE", "The level");
    app.add_option("--script", arguments_.script,
                   "Take commands from this file; - or a pipe is standard input")
        ->type_name("FILE");
    app.add_flag("--qwerty", arguments_.qwerty,
                 "Move with WASD, Q and Z, in place of ZQSD, A and W");
  }

  void cells_options(CLI::App& app) { path(app, "FILE", "The level"); }

  void level_check_options(CLI::App& app) {
    paths(app, "Levels, or folders of them");
    root(app);
    verdict_options(app);
  }

  void convert_options(CLI::App& app) {
    path(app, "FILE", "A .lvl or a .dmm");
    output(app, "By default, standard output");
    app.add_option("--legend", arguments_.legend, "A JSON object from characters to atoms")
        ->type_name("FILE");
  }

  void vocabulary(CLI::App& app) {
    app.add_option("--vocabulary", arguments_.vocabulary,
                   "The game's events, subject types, targets and stats")
        ->type_name("FILE");
  }

  void board_check_options(CLI::App& app) {
    paths(app, "Files, or folders for their NAME.zone* and NAME.tile* files");
    root(app);
    verdict_options(app);
    vocabulary(app);
  }

  void show_options(CLI::App& app) {
    path(app, "BOARD", "The board");
    app.add_option("--turn", arguments_.turn, "Turn it clockwise first, by 90, 180 or 270")
        ->type_name("ANGLE");
    repeatable(app, "--join", arguments_.joins, "DOOR=BOARD",
               "Join a board at a free door, by its side or number; repeatable");
    format(app, {"text", "json"});
  }

  void layout_options(CLI::App& app) {
    paths(app, "Boards, or folders for their NAME.zone* files");
    app.add_option("--rooms", arguments_.rooms, "Boards that are not corridors; by default 5")
        ->type_name("N");
    app.add_option("--width", arguments_.width, "The most tiles from west to east")->type_name("N");
    app.add_option("--height", arguments_.height, "The most tiles from north to south")
        ->type_name("N");
    seed(app);
    format(app, {"text", "json"});
  }

  void fire_options(CLI::App& app) {
    path(app, "TILE", "The tile file");
    app.add_option("--event", arguments_.event, "Such as onWalkOn")->required()->type_name("TYPE");
    app.add_option("--subject", arguments_.subject, "Such as hero")->required()->type_name("TYPE");
    value_options(app, "--set,--stat", "One of the subject's stats; repeatable");
    seed(app);
    vocabulary(app);
    format(app, {"text", "json"});
  }

  CLI::App app_;
  Arguments arguments_;
  cli::Command* chosen_ = nullptr;
};

template <class Character>
int start(int argc, Character** argv) {
  try {
    cli::prepare_streams();
    cli::delay_signals_while_saving();
    std::vector<std::string> words;
    for (int i = 1; i < argc; ++i) words.push_back(cli::utf8_of(argv[i]));
    if (words.empty()) {
      Parser().run({"--help"});
      return cli::wrong_call;
    }
    return Parser().run(words);
  } catch (const cli::Failure& failure) {
    cli::say(failure.what());
    return failure.status;
  } catch (const std::bad_alloc&) {
    cli::say("out of memory");
  } catch (const std::exception& error) {
    cli::say(error.what());
  }
  return cli::faulty_input;
}

}  // namespace

#ifdef _WIN32
int wmain(int argc, wchar_t** argv) { return start(argc, argv); }
#else
int main(int argc, char** argv) { return start(argc, argv); }
#endif
