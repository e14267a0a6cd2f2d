# Run as a script: writes OUTPUT, a source file that holds a page's files from FOLDER as NAME_html,
# NAME_css and NAME_js. The style starts with the file THEME.
cmake_minimum_required(VERSION 3.22)

# A page is one file, so its modules become one. Each comes after those that it imports, and they
# share one scope.
function(add_module file)
  get_property(added GLOBAL PROPERTY added)
  if(file IN_LIST added)
    return()
  endif()
  set_property(GLOBAL APPEND PROPERTY added ${file})
  file(READ ${FOLDER}/${file} text)
  string(REGEX MATCHALL "from \"\\./[a-z_]+\\.js" imports "${text}")
  foreach(import IN LISTS imports)
    string(REPLACE "from \"./" "" import "${import}")
    add_module(${import})
  endforeach()
  string(REGEX REPLACE "\nimport [^;]*;" "" text "${text}")
  string(REPLACE "\nexport " "\n" text "${text}")
  set_property(GLOBAL APPEND_STRING PROPERTY script "${text}")
endfunction()

# Indents and lines of comment are left out.
function(embed name text)
  string(REGEX REPLACE "\n +" "\n" text "${text}")
  string(REGEX REPLACE "\n//[^\n]*" "" text "${text}")
  string(REGEX REPLACE "\n/\\*\\*[^\n]*(\n\\* [^\n]*)*(\n\\*/)?" "" text "${text}")
  string(HEX "${text}" bytes)
  string(REGEX REPLACE "(..)" "'\\\\x\\1'," bytes ${bytes})
  file(APPEND ${OUTPUT} "constexpr char ${name}_bytes[] = {${bytes}};\n"
                        "extern const std::string_view ${name}(${name}_bytes, sizeof ${name}_bytes);\n")
endfunction()

file(READ ${FOLDER}/page.html html)
file(READ ${THEME} theme)
file(READ ${FOLDER}/page.css css)
add_module(main.js)
get_property(script GLOBAL PROPERTY script)

file(WRITE ${OUTPUT} "#include <string_view>\nnamespace mapgraft {\n")
embed(${NAME}_html "${html}")
embed(${NAME}_css "${theme}${css}")
embed(${NAME}_js "${script}")
file(APPEND ${OUTPUT} "}\n")
