// The checks that every seed is the one that its owner was bound to.

#include <algorithm>
#include <functional>
#include <set>

#include <fmt/format.h>

#include "base/text.hpp"
#include "base/wording.hpp"
#include "fairness/checks/checks.hpp"
#include "fairness/seeds.hpp"

namespace fairdelve::fairness {
namespace {

// A seat too many would let the server add a seed of its own after it has seen the others.
void check_seating(const Evidence& evidence) {
  const std::vector<std::string> players = evidence.player_ids();
  if (!evidence.rules().match) {
    if (players.size() != 1) {
      fail(Fault::bad_seats, "a solo game has one seat, and this has {}", players.size());
    }
    return;
  }
  if (!evidence.roster) fail(Fault::bad_seats, "a match seals its seeds, and this has no roster");
  if (players.size() < 2 || players.size() > game::kMaxSeats) {
    fail(Fault::bad_seats, "a match has 2 to {} seats, and this has {}", game::kMaxSeats, players.size());
  }
  if (std::set(players.begin(), players.end()).size() < players.size()) {
    fail(Fault::bad_seats, "a player has two seats");
  }
}

void check_seals(const Roster& roster, std::span<const SeatEntry> seats) {
  if (seats.size() != roster.seats.size()) {
    fail(Fault::bad_seats, "the game has {}, and its roster has {}", base::counted(seats.size(), "seat"),
         roster.seats.size());
  }
  for (std::size_t i = 0; i < seats.size(); ++i) {
    if (seats[i].player_id != roster.seats[i].player_id) {
      fail(Fault::bad_seats, "seat {} isn't the roster's player", i + 1);
    }
    if (seal_of(roster.offer_hash, seats[i].player_id, seats[i].client_seed) != roster.seats[i].seed_hash) {
      fail(Fault::false_client_seed, "the seed of seat {} isn't the one that it sealed", i + 1);
    }
  }
}

void check_cancelled_seats(const Result& result, const Roster& roster) {
  const auto is_blank = [](SeatResult seat) {
    seat.payout.reset();
    return seat == cancelled_seat();
  };
  if (result.seats.size() != roster.seats.size() || !std::ranges::all_of(result.seats, is_blank)) {
    fail(Fault::bad_cancellation,
         "a cancelled game is void for each seat of its roster, with nothing played");
  }
  const auto is_seat = [&roster](std::int64_t seat) { return seat >= 0 && seat < std::ssize(roster.seats); };
  if (!std::ranges::all_of(result.missing, is_seat) ||
      std::ranges::adjacent_find(result.missing, std::greater_equal()) != result.missing.end()) {
    fail(Fault::bad_cancellation, "missing must list seats of the roster, in order");
  }
}

}  // namespace

void check_seats(const Evidence& evidence) {
  check_seating(evidence);
  const std::vector<SeatEntry>& seats = evidence.promise.seats;
  if (!std::ranges::all_of(seats, is_client_seed, &SeatEntry::client_seed)) {
    fail(Fault::false_client_seed, "{} player's seed isn't 1 to {} bytes without control characters",
         seats.size() == 1 ? "the" : "a", kMaxClientSeedBytes);
  }
  if (evidence.roster && !evidence.is_cancelled()) check_seals(*evidence.roster, seats);
  check_bets(evidence);
}

std::string check_commitment(Evidence& evidence) {
  const std::string& server_seed = evidence.result.server_seed;
  if (!is_server_seed(server_seed)) {
    fail(Fault::false_server_seed, "the revealed seed isn't exactly 64 lower-case hex characters");
  }
  if (commitment_to(server_seed) != evidence.offer.commitment) {
    fail(Fault::false_server_seed, "the revealed seed isn't the one that the offer committed to");
  }
  check_seats(evidence);
  std::string detail = "the revealed seed is the one that the offer committed to";
  if (evidence.is_cancelled()) return detail;

  const std::vector<SeatEntry>& seats = evidence.promise.seats;
  if (evidence.roster) {
    detail += seats.size() == 1 ? ", and the player's is as sealed" : ", and each seat's is as sealed";
  }
  evidence.master_seed = master_seed_of(server_seed, seats);
  return detail;
}

std::string check_cancellation(const Evidence& evidence) {
  const Result& result = evidence.result;
  if (!evidence.roster) fail(Fault::bad_cancellation, "it has neither a gameProof nor a roster");
  const Roster& roster = *evidence.roster;
  check_cancelled_seats(result, roster);
  check_payouts(evidence);
  if (!evidence.blocks().empty()) fail(Fault::bad_cancellation, "it names a chain's block, and never began");
  const base::Millis waited_ms = result.ended_at - roster.sealed_at;
  if (roster.sealed_at < evidence.offer.issued_at || waited_ms < 0) {
    fail(Fault::bad_times, "the roster wasn't sealed between the offer and the end");
  }
  if (result.reason == void_reasons::kServerDown || result.reason == void_reasons::kStoreUnavailable) {
    if (!result.missing.empty()) {
      fail(Fault::bad_cancellation, "it blames a seat for the server's own failure");
    }
    return "cancelled: the server says that it failed before the game began";
  }
  if (result.reason != void_reasons::kMissingReveal) {
    fail(Fault::bad_cancellation, "it is cancelled for no known reason: {}", base::quote(result.reason));
  }
  if (result.missing.empty()) {
    fail(Fault::bad_cancellation, "it is cancelled for a missing seed, and names no seat");
  }
  if (waited_ms < evidence.rules().reveal_ms) {
    fail(Fault::bad_cancellation, "it was cancelled after {}, and its rules allow {} for a seed",
         base::seconds(waited_ms), base::seconds(evidence.rules().reveal_ms));
  }
  std::vector<std::int64_t> numbers = result.missing;
  for (std::int64_t& number : numbers) ++number;
  return fmt::format("cancelled: the server says that no seed came from seat{} {}",
                     result.missing.size() > 1 ? "s" : "", fmt::join(numbers, ", "));
}

}  // namespace fairdelve::fairness
