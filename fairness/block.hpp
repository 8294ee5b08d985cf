#pragma once

#include <cstdint>
#include <optional>
#include <string>

#include "base/json.hpp"
#include "base/json_writer.hpp"
#include "base/time.hpp"

namespace fairdelve::fairness {

/// A real chain's block, as the server saw it.
struct Block {
  friend bool operator==(const Block&, const Block&) = default;

  std::int64_t height = 0;
  std::string hash;
  base::Millis seen_at = 0;
  std::string previous_hash;    ///< May be empty, like the next.
  std::string header_hex;       ///< In the Bitcoin family, the 80 bytes that hash to `hash`.
  base::Millis stamped_at = 0;  ///< By its miner's clock, or 0. It is no part of a proof.
  std::string network;          ///< Empty on the main network. Otherwise its name, such as `regtest`.
};

/// In canonical form.
void write_json(base::JsonWriter& json, const Block& block);
std::optional<Block> read_block(const std::optional<base::JsonField>& json);

}  // namespace fairdelve::fairness
