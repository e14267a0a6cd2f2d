# shellcheck shell=bash disable=SC2154
# ./dev dist [TARGET...]: everything that is shipped, or only some of the libraries, in build/dist/.

targets=("$@")
[ $# -gt 0 ] || targets=(linux64 linux32 windows64 windows32)
packages=(dpkg-dev xz-utils "${build_packages[@]}")
for target in "${targets[@]}"; do
  case $target in
    linux64) ;;
    linux32) packages+=(g++-multilib) ;;
    windows64) packages+=(g++-mingw-w64-x86-64-posix) ;;
    windows32) packages+=(g++-mingw-w64-i686-posix) ;;
    *)
      echo "There is no target $target. The targets are linux32, windows32, linux64 and windows64." >&2
      exit 2
      ;;
  esac
done
need "${packages[@]}"

# Debian ships no static simdjson, fmt or libdeflate for all four targets, so the self-contained
# builds take their source packages.
source_of() {
  local folder=$PWD/build/sources
  if ! compgen -G "$folder/$1-*/" >/dev/null; then
    echo "Fetching, into build/sources/: the source package $1" >&2
    mkdir -p "$folder/lists/partial" "$folder/none"
    # shellcheck disable=SC2016
    apt-get indextargets --format 'deb-src $(REPO_URI) $(RELEASE) $(COMPONENT)' 'Identifier: Packages' |
      grep -E '/(debian|ubuntu)/ .* (main|universe)$' | sort -u >"$folder/sources.list"
    local apt=(apt-get -qq -o "Dir::Etc::SourceList=$folder/sources.list" -o "Dir::Etc::SourceParts=$folder/none"
      -o "Dir::State::Lists=$folder/lists" -o "Dir::Cache=$folder" -o "APT::Sandbox::User=$(id -un)")
    (cd "$folder" && "${apt[@]}" update && "${apt[@]}" source "$1") >&2
  fi
  realpath -e "$folder/$1"-*/
}

dist=$PWD/build/dist
[ $# -gt 0 ] || rm -rf "$dist"
mkdir -p "$dist/licences"
simdjson=$(source_of simdjson)
fmt=$(source_of fmtlib)
deflate=$(source_of libdeflate)

cp LICENSE "$dist/licences/mapgraft.txt"
cp "$simdjson/LICENSE" "$dist/licences/simdjson.txt"
licensed=(xxhash=libxxhash-dev fmt=libfmt-dev utfcpp=libutfcpp-dev libdeflate=libdeflate-dev cli11=libcli11-dev
  tomlplusplus=libtomlplusplus-dev nlohmann-json=nlohmann-json3-dev "gcc-runtime=gcc-$(g++ -dumpversion)-base")
if [[ ${targets[*]} == *windows* ]]; then licensed+=(mingw-w64=mingw-w64-common); fi
for pair in "${licensed[@]}"; do
  # Slim images leave out /usr/share/doc, but for these files.
  cp "/usr/share/doc/${pair#*=}/copyright" "$dist/licences/${pair%=*}.txt"
done

# shellcheck disable=SC2034
configure_flags=("-DMAPGRAFT_SIMDJSON_SOURCE=$simdjson" "-DMAPGRAFT_FMT_SOURCE=$fmt"
  "-DMAPGRAFT_DEFLATE_SOURCE=$deflate" "-DMAPGRAFT_LICENCES=$dist/licences")
for target in "${targets[@]}"; do
  build "$target" all
  case $target in
    linux32) strip -o "$dist/libmapgraft.so" build/linux32/libmapgraft.so ;;
    windows32) i686-w64-mingw32-strip -o "$dist/mapgraft.dll" build/windows32/mapgraft.dll ;;
    linux64)
      strip -o "$dist/libmapgraft64.so" build/linux64/libmapgraft.so
      strip -o "$dist/mapgraft" build/linux64/mapgraft
      ;;
    windows64)
      x86_64-w64-mingw32-strip -o "$dist/mapgraft64.dll" build/windows64/mapgraft.dll
      x86_64-w64-mingw32-strip -o "$dist/mapgraft.exe" build/windows64/mapgraft.exe
      ;;
  esac
done
unset configure_flags
cp include/mapgraft.h bindings/dm/mapgraft.dm "$dist"

# The packages and the checksums belong to a whole build.
if [ $# -gt 0 ]; then
  rm -f "$dist/SHA256SUMS"
  ls "$dist"
  return
fi
need file python3
has npm || need nodejs npm
cp schemas/*.json bindings/lua/mapgraft.lua bindings/lua/*.rockspec "$dist"

(cd build/linux64 && cpack -B packages >cpack.log && cp packages/*.deb packages/*.tar.gz "$dist")

for platform in manylinux_2_17_x86_64=libmapgraft64.so win_amd64=mapgraft64.dll; do
  "$python" scripts/wheel_backend.py "$dist" "${platform%=*}" "$dist/${platform#*=}" "$dist"/licences/*
done

stage=$PWD/build/stage
rm -rf "$stage"
mkdir -p "$stage"
cp -r bindings/node "$stage/node"
cp -r LICENSE "$dist/libmapgraft64.so" "$dist/mapgraft64.dll" "$dist/licences" "$stage/node"
(cd "$stage/node" && npm pack --loglevel=error --pack-destination "$dist" >/dev/null)

(cd "$dist" && find . -type f -printf '%P\n' | sort | xargs sha256sum >../SHA256SUMS && mv ../SHA256SUMS .)
ls "$dist"
