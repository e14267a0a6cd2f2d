# shellcheck shell=bash
# What ./dev's commands share: installing what is missing, and building a preset.

build_packages=(g++ cmake ninja-build ccache libsimdjson-dev libxxhash-dev libfmt-dev libutfcpp-dev libdeflate-dev
  libtomlplusplus-dev libcli11-dev nlohmann-json3-dev catch2)
# shellcheck disable=SC2034
clang_packages=(clang libclang-rt-dev llvm)

# The system's own Python, since that is the one that its packages are for.
python=$(command -v /usr/bin/python3 || echo python3)

cores=$(getconf _NPROCESSORS_ONLN)

has() { command -v "$1" >/dev/null; }

fuzz_targets() { basename -s .cpp fuzz/*.cpp | grep -vx main; }

# Compilers run through ccache, so that a second checkout, or a second run of CI, compiles only what
# has changed. The sloppiness is what ccache needs for a precompiled header.
use_ccache() {
  has ccache || return 0
  export CMAKE_C_COMPILER_LAUNCHER=ccache CMAKE_CXX_COMPILER_LAUNCHER=ccache
  export CCACHE_BASEDIR=$PWD CCACHE_NOHASHDIR=1 CCACHE_INODECACHE=1
  export CCACHE_SLOPPINESS=pch_defines,time_macros,include_file_mtime,include_file_ctime
}

as_root() {
  if [ "$(id -u)" = 0 ]; then "$@"; else sudo "$@"; fi
}

need() {
  if ! has apt-get || ! has dpkg-query; then
    echo "This is not Debian or Ubuntu, so nothing is installed for you. This step needs your system's: $*" >&2
    return
  fi
  local package missing=()
  for package in "$@"; do
    dpkg-query -W -f '${Status}\n' "$package" 2>/dev/null | grep -q 'ok installed' || missing+=("$package")
  done
  [ ${#missing[@]} = 0 ] && return
  echo "Installing: ${missing[*]}" >&2
  mkdir -p build
  # Two commands may run at once, and apt takes only one.
  (flock 9 && install_packages "${missing[@]}") 9>build/apt.lock
}

install_packages() {
  local missing=("$@")
  if [[ ${missing[*]} == *:i386* ]]; then as_root dpkg --add-architecture i386; fi
  as_root apt-get update -qq >&2 || echo "Some package lists could not be fetched; going on with the rest." >&2
  as_root env DEBIAN_FRONTEND=noninteractive apt-get install -y -qq --no-install-recommends "${missing[@]}" >/dev/null
}

# from_conda_forge FOLDER PACKAGE...
from_conda_forge() {
  [ -d "$1/conda-meta" ] && return
  has micromamba || { echo "This needs micromamba, to install: ${*:2}" >&2 && exit 1; }
  echo "Installing, into $1/, from conda-forge: ${*:2}" >&2
  micromamba create -y -q -p "$1" -c conda-forge "${@:2}" >&2
}

need_node() {
  if ! has node || ! has npm; then need nodejs npm; fi
  if [ ! node_modules/.package-lock.json -nt package-lock.json ]; then
    echo "Installing, into node_modules/: the npm packages of package.json" >&2
    npm ci --no-audit --no-fund --loglevel=error >&2
  fi
}

need_test_tools() {
  need python3 python3-pytest python3-jsonschema luajit binutils git
  need_node
  # Ubuntu has Chromium only as a snap. Without a browser, the page's test says that it is skipped.
  if ! has chromium && grep -qs '^ID=debian' /etc/os-release; then need chromium; fi
}

# build PRESET TARGET...; `configure_flags` may hold more arguments for CMake.
build() {
  local preset=$1
  need "${build_packages[@]}"
  use_ccache
  mkdir -p build
  cmake --preset "$preset" ${CI:+-DMAPGRAFT_WERROR=ON -DMAPGRAFT_MERGE_LAYERS=ON} "-DMAPGRAFT_PYTHON=$python" \
    --no-warn-unused-cli ${configure_flags+"${configure_flags[@]}"} >"build/$preset.log" 2>&1 || {
    cat "build/$preset.log" >&2
    return 1
  }
  cmake --build "build/$preset" --parallel "$cores" --target "${@:2}" >&2
}
