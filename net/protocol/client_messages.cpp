#include "net/protocol/client_messages.hpp"

#include "base/json.hpp"
#include "base/overloaded.hpp"
#include "net/protocol/message_writer.hpp"

namespace fairdelve::net::protocol {
namespace {

std::optional<std::string> optional_text(const base::JsonField& message, std::string_view key) {
  const auto field = message.find(key);
  return field ? std::optional(field->text()) : std::nullopt;
}

}  // namespace

ClientMessage read_client_message(std::string_view text) {
  const base::JsonDocument document(text);
  const base::JsonField message = document.root();
  const std::string& type = message["type"].text();
  if (type == "player_move") return PlayerMove{message["turn"].integer(0), message["direction"].text()};
  if (type == "hello") {
    return Hello{optional_text(message, "name"), optional_text(message, "token"),
                 optional_text(message, "ticket")};
  }
  if (type == "fairness_offer_request") return OfferRequest{optional_text(message, "generator")};
  if (type == "start") return Start{message["gameId"].text(), message["clientSeed"].text()};
  if (type == "forfeit") return Forfeit{};
  return UnknownMessage{type};
}

std::string write_client_message(const ClientMessage& message) {
  return std::visit(base::Overloaded{
                        [](const Hello& hello) {
                          return MessageWriter("hello")
                              .text_if_any("name", hello.name)
                              .text_if_any("token", hello.token)
                              .text_if_any("ticket", hello.ticket)
                              .finish();
                        },
                        [](const OfferRequest& request) {
                          return MessageWriter("fairness_offer_request")
                              .text_if_any("generator", request.generator)
                              .finish();
                        },
                        [](const Start& start) {
                          return MessageWriter("start")
                              .text("gameId", start.game_id)
                              .text("clientSeed", start.client_seed)
                              .finish();
                        },
                        [](const PlayerMove& move) {
                          return MessageWriter("player_move")
                              .integer("turn", move.turn)
                              .text("direction", move.direction)
                              .finish();
                        },
                        [](const Forfeit& /*forfeit*/) { return MessageWriter("forfeit").finish(); },
                        [](const UnknownMessage& unknown) { return MessageWriter(unknown.type).finish(); },
                    },
                    message);
}

}  // namespace fairdelve::net::protocol
