#pragma once

#include <string>
#include <vector>

#include "fairness/log/merkle.hpp"

/// What a log sends to a witness, by C2SP's tlog-witness.
namespace fairdelve::fairness {

inline constexpr std::string_view kAddCheckpointPath = "/add-checkpoint";
/// Of the answer that names the witness's own size of the log.
inline constexpr std::string_view kTreeSizeType = "text/x.tlog.size";
/// A witness may add signatures of other kinds, of some kilobytes each.
inline constexpr std::size_t kMostWitnessAnswerBytes = 131'072;

struct Submission {
  /// Throws InputError. It doesn't look into the checkpoint.
  static Submission read(std::string_view body);
  std::string body() const;

  std::int64_t old_size = 0;
  std::vector<Hash> consistency_path;
  std::string checkpoint;
};

/// Where a witness serves the latest checkpoint of that log which it has cosigned, below its prefix.
std::string monitoring_path(std::string_view origin);

}  // namespace fairdelve::fairness
