#pragma once

#include <string>
#include <string_view>

namespace fairdelve::golden {

/// All that must never change for the `rules` of an offer: the fallback level and, for some fixed seeds, the
/// simulated block, each depth's fingerprint and winning line, and a digest of every view and event in some
/// replays.
std::string transcript_of(std::string_view rules_json);

}  // namespace fairdelve::golden
