# shellcheck shell=bash disable=SC2154
# ./dev lint

need "${clang_packages[@]}" clang-format clang-tidy shellcheck mypy lua-check python3 git "${build_packages[@]}"
need_node
if ! has ruff; then
  from_conda_forge "$PWD/build/ruff" 'ruff=0.16'
  PATH=$PATH:$PWD/build/ruff/bin
fi

if ! has actionlint; then
  from_conda_forge "$PWD/build/actionlint" 'actionlint=1.7'
  PATH=$PATH:$PWD/build/actionlint/bin
fi

tracked() { git ls-files --cached --others --exclude-standard "$@"; }

tracked '*.c' '*.cpp' '*.h' '*.hpp' | xargs clang-format --dry-run --Werror
tracked dev .ci/run '*.sh' | xargs shellcheck
"$python" scripts/check_layers.py
ruff check --quiet .
ruff format --quiet --check .
"$python" -m mypy
npx eslint .
tracked 'lib/*.js' 'lib/*.css' | xargs npx prettier --log-level warn --check
npx tsc -p bindings/node
"$python" scripts/lint_workflows.py
luacheck --quiet bindings/lua tests/bindings

# clang-tidy reads the few large files that the unity build makes, which is far quicker.
cmake --preset sanitize -B build/tidy >/dev/null
"$python" scripts/each_file.py tidy build/tidy

# The unity build would hide a file that lacks an include. These many short checks come last, so
# that every core has work until the end.
cmake --preset separate >/dev/null
"$python" scripts/each_file.py syntax build/separate
echo "lint: clean"
