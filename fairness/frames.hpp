#pragma once

#include <cstdint>
#include <optional>
#include <string>

#include "base/json.hpp"

/// A finished game as pictures for a page, which then needs no rules of its own.
namespace fairdelve::fairness {

inline constexpr int kFramesPerPage = 500;

enum class Track : std::uint8_t {
  run,      ///< The moves that were played.
  winning,  ///< The winning line through every level.
};

/// `{report, levels, framesPerPage}`: the verifier's report, and each level whole.
std::string overview_json(const base::JsonField& proof);

/// `{frames}`, one for each turn from `page * kFramesPerPage` on. Nothing if the track is shorter. Throws for
/// a proof that doesn't replay.
std::optional<std::string> frames_json(const base::JsonField& proof, Track track, int page);

}  // namespace fairdelve::fairness
