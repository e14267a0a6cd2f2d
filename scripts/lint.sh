# shellcheck shell=bash disable=SC2154
# ./dev lint

need "${clang_packages[@]}" clang-format clang-tidy shellcheck mypy lua-check python3 git "${build_packages[@]}"
need_node
if ! has ruff; then
  from_conda_forge "$PWD/build/ruff" 'ruff=0.16'
  PATH=$PATH:$PWD/build/ruff/bin
fi

tracked() { git ls-files --cached --others --exclude-standard "$@"; }

tracked '*.c' '*.cpp' '*.h' '*.hpp' | xargs clang-format --dry-run --Werror
tracked dev .ci/run '*.sh' | xargs shellcheck
"$python" scripts/check_layers.py
ruff check --quiet .
ruff format --quiet --check .
"$python" -m mypy
npx eslint .
npx tsc -p bindings/node
luacheck --quiet bindings/lua tests/bindings

# clang-tidy reads each layer as the one file that the unity build makes of it, which is far quicker.
cmake --preset sanitize -B build/tidy >/dev/null
tidy() {
  # A test builds its inputs for its reader, not for speed.
  local lenient=()
  [[ $1 == */mapgraft_tests.dir/* ]] && lenient=(--checks=-performance-inefficient-string-concatenation)
  clang-tidy -p build/tidy --quiet --config-file=.clang-tidy "${lenient[@]}" "$1" 2> >(grep -v 'warnings\? generated' >&2)
}
export -f tidy
"$python" -c 'import json; print(*{entry["file"] for entry in json.load(open("build/tidy/compile_commands.json"))}, sep="\n")' |
  grep -v -e '/page\.cpp$' -e '/support/main\.cpp$' | sort |
  xargs -P "$(getconf _NPROCESSORS_ONLN)" -I{} bash -c 'tidy {}'
echo "lint: clean"
