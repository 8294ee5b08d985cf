#include "server/game/sealing.hpp"

#include <algorithm>

#include "fairness/seeds.hpp"

namespace fairdelve::server {

Sealing::Sealing(SignedOffer offer, std::vector<fairness::SealedSeat> seats, base::Millis now,
                 const KeyRing& keys)
    : offer_(std::move(offer)),
      key_(key_of(offer_, keys)),
      roster_{offer_.terms.game_id, offer_.statement.hash(), std::move(seats), now},
      statement_(fairness::sign(body_of(roster_), key_)) {
  seat_players();
}

Sealing::Sealing(const StartedGame& stored, const KeyRing& keys)
    : offer_(stored_offer(stored, keys)),
      key_(key_of(offer_, keys)),
      statement_(stored.roster.value_or(fairness::Statement{})) {
  roster_ = fairness::read_roster(base::JsonDocument(statement_.body).root("roster"));
  seat_players();
}

StartedGame Sealing::to_store(const KeyRing& keys) const {
  return {.game_id = roster_.game_id,
          .offer = offer_.statement,
          .encrypted_seed = keys.encrypt_seed(roster_.game_id, offer_.server_seed),
          .roster = statement_};
}

bool Sealing::reveal(int seat, std::string client_seed) {
  const fairness::SealedSeat& sealed = roster_.seats[seat];
  if (fairness::seal_of(roster_.offer_hash, sealed.player_id, client_seed) != sealed.seed_hash) return false;
  if (!is_closed_) seats_[seat].client_seed = std::move(client_seed);
  return true;
}

std::vector<int> Sealing::missing() const {
  std::vector<int> seats;
  for (int seat = 0; seat < std::ssize(seats_); ++seat) {
    if (!has_seed_of(seat)) seats.push_back(seat);
  }
  return seats;
}

std::optional<std::vector<fairness::SeatEntry>> Sealing::seeds() const {
  if (std::ranges::any_of(seats_, &std::string::empty, &fairness::SeatEntry::client_seed)) {
    return std::nullopt;
  }
  return seats_;
}

FinishedGame Sealing::cancel(std::string_view reason, base::Millis at) const {
  fairness::Result result{.game_id = roster_.game_id,
                          .server_seed = offer_.server_seed,
                          .ended_at = std::max(at, roster_.sealed_at),
                          .seats = std::vector(seats_.size(), fairness::cancelled_seat()),
                          .reason = std::string(reason),
                          .roster_hash = statement_.hash()};
  if (reason == fairness::void_reasons::kMissingReveal) {
    std::ranges::copy(missing(), std::back_inserter(result.missing));
  }
  pay_out(result, roster_);
  return finished_game_of(
      {.offer = offer_.statement, .result = fairness::sign(body_of(result), key_), .roster = statement_});
}

void Sealing::seat_players() {
  for (const fairness::SealedSeat& seat : roster_.seats) {
    seats_.push_back({.player_id = seat.player_id, .bet = seat.bet});
  }
}

}  // namespace fairdelve::server
