#include "net/protocol/client_messages.hpp"

#include <algorithm>

#include "base/json.hpp"
#include "base/text.hpp"
#include "net/protocol/message_writer.hpp"

namespace fairdelve::net::protocol {
namespace {

std::optional<std::string> optional_text(const base::JsonField& message, std::string_view key) {
  const auto field = message.find(key);
  return field ? std::optional(field->text()) : std::nullopt;
}

MatchJoin read_match_join(const base::JsonField& message) {
  MatchJoin join{message["mode"].text(), optional_text(message, "generator"), optional_text(message, "room")};
  if (const auto seats = message.find("seats")) join.seats = seats->integer();
  return join;
}

/// Nearly every message is a move, spelt as the documents spell it. That needs no tree.
std::optional<PlayerMove> read_plain_move(std::string_view text) {
  constexpr std::string_view kEnd = R"("})";
  if (!base::take_prefix(text, R"({"type":"player_move","turn":)") || !text.ends_with(kEnd)) {
    return std::nullopt;
  }
  text.remove_suffix(kEnd.size());
  const std::string_view digits = text.substr(0, text.find_first_not_of("0123456789"));
  text.remove_prefix(digits.size());
  const std::optional<std::int64_t> turn = base::parse_integer(digits, 0, base::kMaxSafeInteger);
  if (!turn || (digits.size() > 1 && digits.front() == '0') ||
      !base::take_prefix(text, R"(,"direction":")") ||
      !std::ranges::all_of(text, [](char letter) { return letter >= 'a' && letter <= 'z'; })) {
    return std::nullopt;
  }
  return PlayerMove{*turn, std::string(text)};
}

MessageWriter written(const Hello& hello) {
  return MessageWriter("hello")
      .text_if_any("name", hello.name)
      .text_if_any("token", hello.token)
      .text_if_any("ticket", hello.ticket);
}

MessageWriter written(const OfferRequest& request) {
  return MessageWriter("fairness_offer_request").text_if_any("generator", request.generator);
}

MessageWriter written(const Seal& seal) {
  return MessageWriter("seal").text("gameId", seal.game_id).text("seedHash", seal.seed_hash);
}

MessageWriter written(const Start& start) {
  return MessageWriter("start").text("gameId", start.game_id).text("clientSeed", start.client_seed);
}

MessageWriter written(const PlayerMove& move) {
  return MessageWriter("player_move").integer("turn", move.turn).text("direction", move.direction);
}

MessageWriter written(const Forfeit& /*forfeit*/) {
  return MessageWriter("forfeit");
}

MessageWriter written(const ReceiptRequest& /*request*/) {
  return MessageWriter("receipt_request");
}

MessageWriter written(const MatchJoin& join) {
  return MessageWriter("match_join")
      .text("mode", join.mode)
      .text_if_any("generator", join.generator)
      .text_if_any("room", join.room)
      .integer_if_any("seats", join.seats);
}

MessageWriter written(const MatchRematch& rematch) {
  return MessageWriter("match_rematch").text("gameId", rematch.game_id);
}

MessageWriter written(const MatchLeave& /*leave*/) {
  return MessageWriter("match_leave");
}

MessageWriter written(const Spectate& spectate) {
  return MessageWriter("spectate").text("gameId", spectate.game_id);
}

MessageWriter written(const SpectateLeave& /*leave*/) {
  return MessageWriter("spectate_leave");
}

MessageWriter written(const UnknownMessage& unknown) {
  return MessageWriter(unknown.type);
}

}  // namespace

ClientMessage read_client_message(std::string_view text) {
  if (std::optional<PlayerMove> move = read_plain_move(text)) return std::move(*move);
  const base::JsonDocument document(text);
  const base::JsonField message = document.root();
  const std::string& type = message["type"].text();
  if (type == "player_move") return PlayerMove{message["turn"].integer(0), message["direction"].text()};
  if (type == "hello") {
    return Hello{optional_text(message, "name"), optional_text(message, "token"),
                 optional_text(message, "ticket")};
  }
  if (type == "fairness_offer_request") return OfferRequest{optional_text(message, "generator")};
  if (type == "seal") return Seal{message["gameId"].text(), message["seedHash"].text()};
  if (type == "start") return Start{message["gameId"].text(), message["clientSeed"].text()};
  if (type == "forfeit") return Forfeit{};
  if (type == "receipt_request") return ReceiptRequest{};
  if (type == "match_join") return read_match_join(message);
  if (type == "match_rematch") return MatchRematch{message["gameId"].text()};
  if (type == "match_leave") return MatchLeave{};
  if (type == "spectate") return Spectate{message["gameId"].text()};
  if (type == "spectate_leave") return SpectateLeave{};
  return UnknownMessage{type};
}

std::string write_client_message(const ClientMessage& message) {
  return std::visit([](const auto& kind) { return written(kind).finish(); }, message);
}

}  // namespace fairdelve::net::protocol
