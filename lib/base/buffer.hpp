// A block of bytes that is not cleared first and can be read a little past its end.
#pragma once

#include <cstddef>
#include <memory>
#include <string_view>
#include <utility>
#include <vector>

namespace mapgraft {

class Buffer {
 public:
  // NUL bytes after the end: they stop a scanner, and make a vector load near the end safe.
  static constexpr size_t padding = 64;

  Buffer() = default;
  // The caller is about to fill all of `size`. Spare room costs no page until it is used.
  explicit Buffer(size_t size, size_t spare = 0);
  explicit Buffer(std::string_view bytes);
  Buffer(Buffer&& other) noexcept { *this = std::move(other); }
  Buffer& operator=(Buffer&& other) noexcept {
    bytes_ = std::move(other.bytes_);
    size_ = std::exchange(other.size_, 0);
    capacity_ = std::exchange(other.capacity_, 0);
    return *this;
  }

  char* data() { return bytes_.get(); }
  const char* data() const { return bytes_.get(); }
  size_t size() const { return size_; }
  std::string_view view() const { return {bytes_.get(), size_}; }
  size_t capacity() const { return capacity_; }

  // Within the capacity. It clears the bytes just past the new end.
  void resize(size_t size);

 private:
  struct Release {
    size_t mapped;  // 0 for a block of the heap
    void operator()(char* bytes) const;
  };

  std::unique_ptr<char, Release> bytes_{nullptr, {0}};
  size_t size_ = 0;
  size_t capacity_ = 0;
};

// Keeps copies of text for as long as it lives. A NUL follows each.
class TextStore {
 public:
  std::string_view add(std::string_view text);
  void reserve(size_t bytes);  // one large block is quicker to map than many small ones

 private:
  std::vector<Buffer> blocks_;
  size_t used_ = 0;  // of the last block
};

}  // namespace mapgraft
