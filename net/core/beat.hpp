#pragma once

#include <chrono>

namespace fairdelve::net {

/// Busy loops read on one beat, and a busy store commits just after it, so that a move waits for only one of
/// them.
inline constexpr std::chrono::milliseconds kBeat{8};

inline std::chrono::steady_clock::time_point beat_after(std::chrono::steady_clock::time_point time) {
  return time - (time.time_since_epoch() % kBeat) + kBeat;
}

}  // namespace fairdelve::net
