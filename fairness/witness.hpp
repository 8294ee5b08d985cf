#pragma once

#include <cstdint>
#include <optional>
#include <string>

#include "base/time.hpp"

namespace fairdelve::fairness {

struct WitnessedBlock {
  std::int64_t height = 0;
  bool is_on_main_chain = false;
  base::Millis stamped_at = 0;  ///< By its miner's clock. 0 if unknown.
};

/// The player's own node.
class Witness {
 public:
  virtual ~Witness() = default;

  /// Nothing if it has never seen that block. Throws InputError if it can't be asked.
  virtual std::optional<WitnessedBlock> find(const std::string& chain, const std::string& hash) = 0;
};

}  // namespace fairdelve::fairness
