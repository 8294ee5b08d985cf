#include "game/dice.hpp"

#include <stdexcept>

#include <fmt/core.h>

#include "base/cipher.hpp"
#include "base/hash.hpp"

namespace fairdelve::game {

Dice::Dice(std::string_view seed, std::string_view label)
    : key_(base::sha256(fmt::format("fairdelve/dice/v1\n{}\n{}", label, seed))) {}

std::uint32_t Dice::below(std::uint32_t bound) {
  if (bound == 0) throw std::logic_error("a draw needs something to draw from");
  for (;;) {
    const std::uint32_t word = next_word();
    const std::uint32_t drawn = word % bound;
    // Words in the last, incomplete run of `bound` values would favour the low draws.
    if (word - drawn <= UINT32_MAX - (bound - 1)) return drawn;
  }
}

std::uint32_t Dice::next_word() {
  if (used_ == stream_.size()) {
    base::chacha20_stream(key_, {}, next_block_, stream_);
    next_block_ += kBlocksAtOnce;
    used_ = 0;
  }
  const auto byte = [this](std::size_t i) { return std::uint32_t{stream_[used_ + i]} << (8 * i); };
  const std::uint32_t word = byte(0) | byte(1) | byte(2) | byte(3);
  used_ += 4;
  return word;
}

}  // namespace fairdelve::game
