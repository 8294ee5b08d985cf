#include <algorithm>
#include <map>
#include <span>

#include "base/hash.hpp"
#include "base/wording.hpp"
#include "fairness/checks/checks.hpp"

namespace fairdelve::fairness {
namespace {

/// Bitcoin shows its hashes back to front.
std::string reversed_hex(std::span<const std::uint8_t> bytes) {
  return base::to_hex(std::vector(bytes.rbegin(), bytes.rend()));
}

void check_block(std::string_view key, const Block& block) {
  if (block.height < 0 || !base::from_hex<32>(block.hash)) {
    fail(Fault::bad_block, "{} has no height or no hash", key);
  }
  if (!block.previous_hash.empty() && !base::from_hex<32>(block.previous_hash)) {
    fail(Fault::bad_block, "{} follows no hash", key);
  }
  if (block.header_hex.empty()) return;
  const auto header = base::from_hex<80>(block.header_hex);
  if (!header) fail(Fault::bad_block, "the header of {} isn't 80 bytes of hex", key);
  const base::Bytes32 once = base::sha256(std::string(header->begin(), header->end()));
  if (reversed_hex(base::sha256(std::string(once.begin(), once.end()))) != block.hash) {
    fail(Fault::bad_block, "the header of {} has another hash", key);
  }
  if (!block.previous_hash.empty() &&
      reversed_hex(std::span(*header).subspan(4, 32)) != block.previous_hash) {
    fail(Fault::bad_block, "the header of {} follows another block", key);
  }
}

/// Returns the height that the game raced.
std::int64_t check_grace(const Evidence& evidence) {
  const std::optional<Block>& start = evidence.promise.start_block;
  const std::optional<Block>& grace = evidence.result.grace_block;
  if (!start) fail(Fault::bad_block, "its rules follow a daemon, and it has no startBlock");
  if (start->seen_at > evidence.promise.started_at) {
    fail(Fault::bad_block, "its startBlock was seen after it started");
  }
  const bool outlasted_grace = evidence.duration_ms() >= evidence.rules().grace_ms;
  if (grace.has_value() != outlasted_grace) {
    fail(Fault::bad_block, "it ended {} the grace time, and has {} graceBlock", grace ? "within" : "after",
         grace ? "a" : "no");
  }
  if (!grace) return start->height + 1;
  if (grace->height < start->height) fail(Fault::bad_block, "its graceBlock is lower than its startBlock");
  // A silent daemon can tell of it late, which only helps the player.
  if (grace->seen_at < start->seen_at || grace->seen_at > evidence.promise.started_at +
                                                              evidence.rules().grace_ms +
                                                              evidence.rules().daemon_silence_ms) {
    fail(Fault::bad_block, "its graceBlock was seen before its startBlock, or long after the grace time");
  }
  return grace->height + 1;
}

std::string check_end_block(const Evidence& evidence, const Block& end, std::int64_t raced) {
  const base::Millis seen_ms = end.seen_at - evidence.promise.started_at;
  if (seen_ms <= evidence.rules().grace_ms) {
    fail(Fault::bad_block, "its endBlock was seen within the grace time");
  }
  if (end.seen_at > evidence.result.ended_at) fail(Fault::bad_block, "it ended before its endBlock was seen");
  if (end.height != raced) {
    fail(Fault::bad_block, "it raced block {}, and was ended by block {}", raced, end.height);
  }
  if (evidence.is_void()) {
    return fmt::format(
        "void: the server says that it was {} around when block {} landed",
        evidence.result.reason == void_reasons::kServerDown ? "down or out of touch" : "refusing moves",
        raced);
  }
  if (end.seen_at != evidence.result.ended_at) fail(Fault::missed_block, "it went on past its endBlock");
  const std::optional<Block>& grace = evidence.result.grace_block;
  const bool is_reorg = grace && !end.previous_hash.empty() && end.previous_hash != grace->hash;
  return fmt::format("the server says that block {} landed at {}{}", raced, base::seconds(seen_ms),
                     is_reorg ? ", on another branch than the graceBlock" : "");
}

}  // namespace

std::string check_real_block(const Evidence& evidence) {
  std::map<std::string, std::int64_t> height_by_hash;
  for (const auto& [key, block] : evidence.blocks()) check_block(key, block);
  const std::int64_t raced = check_grace(evidence);
  for (const auto& [key, block] : evidence.blocks()) {
    if (height_by_hash.emplace(block.hash, block.height).first->second != block.height) {
      fail(Fault::bad_block, "its {} has the hash of a block at another height", key);
    }
  }
  const std::string& reason = evidence.result.reason;
  const bool needs_block = evidence.is_lost_to_block() || reason == void_reasons::kServerDown ||
                           reason == void_reasons::kStoreUnavailable;
  if (const std::optional<Block>& end = evidence.result.end_block) {
    if (!needs_block) fail(Fault::bad_block, "it has an endBlock, and no block ended it");
    return check_end_block(evidence, *end, raced);
  }
  if (needs_block) fail(Fault::false_timeout, "a block is said to have ended it, and it has no endBlock");

  if (reason == void_reasons::kLevelMismatch) {
    return kVoidForMismatch;
  }
  if (reason != void_reasons::kDaemonSilent) {
    return fmt::format("it ended before the server saw block {}", raced);
  }
  const base::Millis silence_ms = evidence.rules().daemon_silence_ms;
  if (evidence.duration_ms() < silence_ms) {
    fail(Fault::bad_void, "it was voided after {}, and its rules allow {} of silence",
         base::seconds(evidence.duration_ms()), base::seconds(silence_ms));
  }
  return fmt::format("void: the server says that its daemon was silent for {}", base::seconds(silence_ms));
}

}  // namespace fairdelve::fairness
