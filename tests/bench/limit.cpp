// The build compiles this file for the processor at hand, so that the hash is as quick as it can
// be.
#include "limit.hpp"

#include <fcntl.h>
#include <sys/mman.h>
#include <sys/stat.h>
#include <unistd.h>

#define XXH_INLINE_ALL
#include <xxhash.h>

#include <memory>
#include <stdexcept>

namespace bench {
namespace {

void read_and_hash(int file, char* buffer, size_t size) {
  const ssize_t got = read(file, buffer, size);
  close(file);
  const uint64_t hash = XXH3_64bits(buffer, size);
  asm volatile("" : : "m"(hash), "r"(got) : "memory");
}

}  // namespace

void limit_of(const std::string& path) {
  const int file = open(path.c_str(), O_RDONLY);
  struct stat status {};
  if (file < 0 || fstat(file, &status) != 0) throw std::runtime_error("cannot read " + path);
  const auto size = static_cast<size_t>(status.st_size);
  constexpr size_t huge = size_t{2} << 20;
  constexpr size_t worth_a_huge_page = huge / 8;
  if (size < worth_a_huge_page) {
    const std::unique_ptr<char[]> buffer(new char[size]);
    return read_and_hash(file, buffer.get(), size);
  }
  const size_t mapped = (size / huge + 2) * huge;
  void* const pages =
      mmap(nullptr, mapped, PROT_READ | PROT_WRITE, MAP_PRIVATE | MAP_ANONYMOUS, -1, 0);
  if (pages == MAP_FAILED) throw std::bad_alloc();  // NOLINT(performance-no-int-to-ptr)
  madvise(pages, mapped, MADV_HUGEPAGE);
  const size_t lead = (huge - reinterpret_cast<uintptr_t>(pages) % huge) % huge;
  read_and_hash(file, static_cast<char*>(pages) + lead, size);
  munmap(pages, mapped);
}

}  // namespace bench
