# shellcheck shell=bash disable=SC2154
# ./dev test-current: Debian's libraries are the oldest that must work, and these are the newest.

need "${clang_packages[@]}"
need_test_tools
prefix=$PWD/build/current-libraries
from_conda_forge "$prefix" simdjson libdeflate catch2 fmt cli11 xxhash utfcpp tomlplusplus nlohmann_json

# Those libraries need the newer C++ runtime that comes with them.
# shellcheck disable=SC2034
configure_flags=("-DCMAKE_PREFIX_PATH=$prefix" "-DCMAKE_CXX_STANDARD_LIBRARIES=$prefix/lib/libstdc++.so.6")
build current all
ctest --preset current
