# shellcheck shell=bash disable=SC2154
# ./dev test-dist: tests what ./dev dist left.

[ -f build/dist/SHA256SUMS ] || ./dev dist
need wine wine64 wine32:i386 abigail-tools pkg-config git python3-pytest python3-pytest-xdist python3-venv \
  clang luajit luarocks lua5.1 liblua5.1-0-dev
build release mapgraft_cli
"$python" -m pytest -p no:cacheprovider -rs -q -n 2 --dist loadfile tests/dist "$@"
