#include "server/session/requests.hpp"

#include <fmt/format.h>

#include "base/error.hpp"
#include "base/text.hpp"
#include "game/rules/generator.hpp"

namespace fairdelve::server {
namespace {

constexpr std::size_t kMaxRoomBytes = 64;

void check_room(const net::protocol::MatchJoin& join) {
  if (join.room &&
      (join.room->empty() || join.room->size() > kMaxRoomBytes || !base::is_plain_text(*join.room))) {
    throw base::InputError(
        fmt::format("room must be 1 to {} bytes, without control characters", kMaxRoomBytes));
  }
  if (join.hold && !join.room) throw base::InputError("hold is for a room alone");
  if (join.seats && (!join.room || *join.seats < 2 || *join.seats > game::kMaxSeats)) {
    throw base::InputError(
        fmt::format("seats must be from 2 to {}, and is for a room alone", game::kMaxSeats));
  }
}

[[noreturn]] void reject_kind_of_match(const net::protocol::ServerInfo& info, const std::string& mode) {
  if (const auto found = info.modes.find(mode); found != info.modes.end()) {
    throw base::InputError(
        fmt::format("for {}, generator must be one of: {}", mode, fmt::join(found->second, ", ")));
  }
  std::vector<std::string_view> modes;
  modes.reserve(info.modes.size());
  for (const auto& entry : info.modes) modes.push_back(entry.first);
  throw base::InputError(modes.empty() ? "this server offers no matches"
                                       : fmt::format("mode must be one of: {}", fmt::join(modes, ", ")));
}

}  // namespace

void check_fields(const net::protocol::Hello& hello) {
  if (hello.name) check_name(*hello.name);
}

void check_fields(const net::protocol::Rename& rename) {
  check_name(rename.name);
}

void check_fields(const net::protocol::Seal& seal) {
  if (!base::from_hex<32>(seal.seed_hash)) {
    throw base::InputError("seedHash must be 64 lower-case hex characters");
  }
}

void check_fields(const net::protocol::Start& start) {
  if (!fairness::is_client_seed(start.client_seed)) {
    throw base::InputError(fmt::format("clientSeed must be 1 to {} bytes, without control characters",
                                       fairness::kMaxClientSeedBytes));
  }
}

Command command_in(const net::protocol::PlayerMove& move) {
  const std::optional<game::Move> named = game::move_named(move.direction);
  if (!named) throw base::InputError("direction must be up, down, left, right or wait");
  return {*named, move.turn, move.if_clear};
}

game::SharedRules rules_in(const net::protocol::OfferRequest& request, const RulesOnOffer& on_offer) {
  game::SharedRules rules = on_offer.solo(request.generator);
  if (rules) return rules;
  throw base::InputError(
      fmt::format("generator must be one of: {}", fmt::join(on_offer.info().generators, ", ")));
}

MatchWish wish_in(const net::protocol::MatchJoin& join, const RulesOnOffer& on_offer, const Lobby& lobby,
                  std::string stake) {
  check_room(join);
  MatchWish wish{.rules = on_offer.match(join.mode, join.generator),
                 .room = join.room,
                 .is_held = join.hold,
                 .after = join.after,
                 .stake = std::move(stake)};
  if (!wish.rules) reject_kind_of_match(on_offer.info(), join.mode);
  // Whoever names no generator takes that of the room.
  const game::SharedRules of_room = join.room && !join.generator ? lobby.rules_of_room(wish) : nullptr;
  if (of_room && of_room->mode_name() == join.mode) wish.rules = of_room;
  if (join.seats) wish.seats = static_cast<int>(*join.seats);
  return wish;
}

}  // namespace fairdelve::server
