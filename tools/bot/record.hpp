#pragma once

#include <optional>
#include <string>
#include <string_view>

#include "base/time.hpp"

namespace fairdelve::bot {

/// A player's own account of one game's messages. Each must be JSON, and hold no token.
class Record {
 public:
  void note_sent(base::Millis at, std::string_view message) { note(at, "sent", message); }
  void note_received(base::Millis at, std::string_view message) { note(at, "received", message); }

  /// The proof with this record in it, or nothing if that is more than a verifier reads.
  std::optional<std::string> joined_to(std::string_view proof_json) const;

 private:
  void note(base::Millis at, std::string_view direction, std::string_view message);

  std::string entries_;
};

}  // namespace fairdelve::bot
