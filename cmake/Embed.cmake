# Run as a script: writes OUTPUT, a source file that holds the preview page's files from FOLDER.
function(embed name)
  set(bytes "")
  foreach(file IN LISTS ARGN)
    file(READ ${FOLDER}/${file} more HEX)
    string(APPEND bytes ${more})
  endforeach()
  string(REGEX REPLACE "(..)" "'\\\\x\\1'," bytes ${bytes})
  file(APPEND ${OUTPUT} "constexpr char ${name}_bytes[] = {${bytes}};\n"
                        "const std::string_view ${name}(${name}_bytes, sizeof ${name}_bytes);\n")
endfunction()

file(WRITE ${OUTPUT} "#include \"tools/draw/page/page.hpp\"\nnamespace mapgraft {\n")
embed(page_html page.html)
embed(page_css page.css)
embed(page_js grid.js tiles.js decide.js roll.js paint.js chunks.js view.js changes.js gallery.js command.js main.js)
file(APPEND ${OUTPUT} "}\n")
