#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <string_view>
#include <variant>

/// What a client may say. docs/protocol.md describes each message.
namespace fairdelve::net::protocol {

struct Hello {
  std::optional<std::string> name;
  std::optional<std::string> token;
  std::optional<std::string> ticket;
};

struct OfferRequest {
  std::optional<std::string> generator;
};

struct Seal {
  std::string game_id;
  std::string seed_hash;
};

struct Start {
  std::string game_id;
  std::string client_seed;
};

struct PlayerMove {
  std::int64_t turn = 0;
  std::string direction;
};

struct Forfeit {};

struct ReceiptRequest {};

struct MatchJoin {
  std::string mode;
  std::optional<std::string> generator;
  std::optional<std::string> room;
  std::optional<std::int64_t> seats;
};

struct MatchRematch {
  std::string game_id;
};

struct MatchLeave {};

struct Spectate {
  std::string game_id;
};

struct SpectateLeave {};

struct UnknownMessage {
  std::string type;
};

using ClientMessage =
    std::variant<Hello, OfferRequest, Seal, Start, PlayerMove, Forfeit, ReceiptRequest, MatchJoin,
                 MatchRematch, MatchLeave, Spectate, SpectateLeave, UnknownMessage>;

/// Checks shapes alone, and ignores fields that it doesn't know. Throws InputError, naming the field.
ClientMessage read_client_message(std::string_view text);
std::string write_client_message(const ClientMessage& message);

}  // namespace fairdelve::net::protocol
