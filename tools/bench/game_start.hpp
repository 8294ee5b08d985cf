#pragma once

#include "tools/bot/latencies.hpp"

namespace fairdelve::bench {

/// Times, on one thread, all that a two-level `normal` game needs before its first view: the offer, both
/// levels dealt, solved and fingerprinted, and the gameProof. Every game has new seeds.
bot::Latencies time_game_starts(int games);

}  // namespace fairdelve::bench
