#pragma once

#include <cstdint>
#include <map>
#include <string>
#include <string_view>
#include <vector>

#include "fairness/bodies.hpp"
#include "fairness/log/leaf.hpp"

namespace fairdelve::fairness {

/// Sums over the games of a log, by name. The server and an auditor each keep them, with the same code. Both
/// store the names, so those never change.
using Counts = std::map<std::string, std::int64_t, std::less<>>;

namespace counted_as {
inline constexpr const char* kBegun = "begun";
inline constexpr const char* kDropped = "dropped";
inline constexpr const char* kExitsLost = "exitsLost";  ///< To a block, in the exit delay.
inline constexpr const char* kExitsLostLate = "exitsLostLate";
// The others are the first part of a name.
inline constexpr const char* kKey = "key/";
inline constexpr const char* kGames = "games/";        ///< By rule set, like the next two.
inline constexpr const char* kSeats = "seats/";        ///< Of games that weren't void.
inline constexpr const char* kReturned = "returned/";  ///< To those seats, in thousandths of a stake.
// By rule set too, where a multiplier rises.
inline constexpr const char* kSafeGames = "safeGames/";  ///< Those whose results have a `safeMs`.
inline constexpr const char* kSafeMs = "safeMs/";
inline constexpr const char* kOutageVoids = "outageVoids/";  ///< Games that a block voided in such time.
inline constexpr const char* kOutcome = "outcome/";
inline constexpr const char* kVoid = "void/";  ///< By reason, like the next.
inline constexpr const char* kCancelled = "cancelled/";
inline constexpr const char* kDeadline = "deadline/";  ///< By decile.
}  // namespace counted_as

inline constexpr int kDeciles = 10;

/// What a finished game adds, given its offer's `terms_of` and rules. `game_proof_body` is nothing if it was
/// cancelled.
Counts counts_of(const std::vector<Leaf>& terms, const base::JsonField& rules,
                 const std::optional<base::JsonField>& game_proof_body, const Result& result);

void add_to(Counts& sums, const Counts& more);

}  // namespace fairdelve::fairness
