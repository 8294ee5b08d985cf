#pragma once

#include <algorithm>
#include <array>
#include <cstddef>
#include <cstdint>
#include <iterator>

namespace fairdelve::base {

/// The memory that some piece of work is likely to touch. With thousands of players, each one's game has left
/// the processor's cache by their next move, and following its pointers one by one costs more than playing
/// the turn. Fetching it all at once, while other work is done, hides that wait.
///
/// It is only a hint. Nothing is read through it, so it may be stale or incomplete.
class Footprint {
 public:
  void clear() { count_ = 0; }

  void add_bytes(const void* start, std::size_t size) {
    if (count_ == kMostPieces || size == 0) return;
    starts_[count_] = static_cast<const char*>(start);
    sizes_[count_++] = static_cast<std::uint16_t>(std::min(size, kLargestPiece));
  }
  /// Part of one object.
  void add_between(const void* start, const void* end) {
    add_bytes(start, static_cast<const char*>(end) - static_cast<const char*>(start));
  }
  template <class Object>
  void add(const Object& object) {
    add_bytes(&object, sizeof(Object));
  }
  template <class Items>
  void add_items(const Items& items) {
    add_bytes(std::data(items), std::size(items) * sizeof(*std::data(items)));
  }

  void prefetch() const {
    for (std::size_t piece = 0; piece < count_; ++piece) prefetch(starts_[piece], sizes_[piece]);
  }

  static void prefetch(const void* start, std::size_t size) {
    const char* bytes = static_cast<const char*>(start);
    for (std::size_t at = 0; at < size; at += kCacheLineBytes) {
      __builtin_prefetch(bytes + at, 0, kFirstLevel);
    }
    __builtin_prefetch(bytes + size - 1, 0, kFirstLevel);
    // Without this, g++ finds that the function has no effect, and leaves out every call to it.
    asm volatile("");
  }

 private:
  static constexpr std::size_t kCacheLineBytes = 64;
  /// Of the cache. Zen 5 drops many fetches into the second level, which makes a move a seventh dearer.
  static constexpr int kFirstLevel = 3;
  static constexpr std::size_t kMostPieces = 19;
  static constexpr std::size_t kLargestPiece = 1280;

  std::array<const char*, kMostPieces> starts_{};
  std::array<std::uint16_t, kMostPieces> sizes_{};
  std::uint16_t count_ = 0;
};

}  // namespace fairdelve::base
