#include "base/buffer.hpp"

#include <algorithm>

#include "base/system.hpp"

namespace mapgraft {

void Buffer::Release::operator()(char* bytes) const {
  mapped != 0 ? system::unmap_pages(bytes, mapped) : delete[] bytes;
}

Buffer::Buffer(size_t size, size_t spare) : capacity_(size + spare) {
  if (const std::span pages = system::map_huge_pages(capacity_ + padding, size); !pages.empty()) {
    bytes_ = {pages.data(), {pages.size()}};
  } else {
    bytes_.reset(new char[capacity_ + padding]);
  }
  system::prefault(bytes_.get(), size);
  resize(size);
}

Buffer::Buffer(std::string_view bytes) : Buffer(bytes.size()) {
  std::copy(bytes.begin(), bytes.end(), data());
}

void Buffer::resize(size_t size) {
  size_ = size;
  std::fill_n(data() + size, padding, '\0');
}

void TextStore::reserve(size_t bytes) {
  blocks_.emplace_back(bytes);
  used_ = 0;
}

std::string_view TextStore::add(std::string_view text) {
  // Blocks grow from 2 KiB to 128 KiB, so that a small map pays for little.
  if (blocks_.empty() || used_ + text.size() >= blocks_.back().size())
    reserve(std::max(size_t{2048} << std::min<size_t>(blocks_.size(), 6), text.size() + 1));
  char* const copy = blocks_.back().data() + std::exchange(used_, used_ + text.size() + 1);
  *std::copy(text.begin(), text.end(), copy) = '\0';
  return {copy, text.size()};
}

}  // namespace mapgraft
