#include "net/protocol/client_messages.hpp"

#include <algorithm>

#include "base/error.hpp"
#include "base/json.hpp"
#include "base/text.hpp"

namespace fairdelve::net::protocol {
namespace {

constexpr std::size_t kMostIdBytes = 64;

std::optional<std::string> optional_text(const base::JsonField& message, std::string_view key) {
  const auto field = message.find(key);
  return field ? std::optional(field->text()) : std::nullopt;
}

bool is_set(const base::JsonField& message, std::string_view key) {
  const auto field = message.find(key);
  return field && field->boolean();
}

/// Any other `id` is passed over, like a field that the server doesn't know.
RequestId read_id(const base::JsonField& message) {
  const auto id = message.find("id");
  const bool is_good = id && (id->is_integer() || (id->is_text() && id->text().size() <= kMostIdBytes));
  return is_good ? id->dump() : "";
}

MatchJoin read_match_join(const base::JsonField& message) {
  MatchJoin join{message["mode"].text(), optional_text(message, "generator"), optional_text(message, "room")};
  if (const auto seats = message.find("seats")) join.seats = seats->integer();
  join.hold = is_set(message, "hold");
  join.after = optional_text(message, "after");
  return join;
}

/// Takes a whole number from the start of the text, if JSON would spell it just so.
std::optional<std::int64_t> take_number(std::string_view& text) {
  const std::string_view digits = text.substr(0, text.find_first_not_of("0123456789"));
  text.remove_prefix(digits.size());
  if (digits.size() > 1 && digits.front() == '0') return std::nullopt;
  return base::parse_integer(digits, 0, base::kMaxSafeInteger);
}

std::optional<ClientMessage> take_plain_message(std::string_view& text) {
  if (base::take_prefix(text, R"({"type":"receipt_request")")) return ReceiptRequest{};
  if (!base::take_prefix(text, R"({"type":"player_move","turn":)")) return std::nullopt;
  const std::optional<std::int64_t> turn = take_number(text);
  if (!turn || !base::take_prefix(text, R"(,"direction":")")) return std::nullopt;
  const std::string_view direction(
      text.begin(), std::ranges::find_if(text, [](char letter) { return letter < 'a' || letter > 'z'; }));
  text.remove_prefix(direction.size());
  if (!base::take_prefix(text, "\"")) return std::nullopt;
  return PlayerMove{*turn, std::string(direction), base::take_prefix(text, R"(,"ifClear":true)")};
}

/// Nearly every message is a move or asks for a receipt, spelt as the documents and the client library spell
/// it. That needs no tree.
std::optional<Request> read_plain_request(std::string_view text) {
  std::optional<ClientMessage> message = take_plain_message(text);
  if (!message) return std::nullopt;
  RequestId id;
  if (base::take_prefix(text, R"(,"id":)")) {
    const std::optional<std::int64_t> number = take_number(text);
    if (!number) return std::nullopt;
    id = std::to_string(*number);
  }
  if (text != "}") return std::nullopt;
  return Request{std::move(*message), std::move(id)};
}

std::string written(const Hello& hello) {
  return open_message("hello")
      .member_if_any("name", hello.name)
      .member_if_any("token", hello.token)
      .member_if_any("ticket", hello.ticket)
      .close_object()
      .str();
}

std::string written(const Ping& /*ping*/) {
  return open_message("ping").close_object().str();
}

std::string written(const Rename& rename) {
  return open_message("rename").member("name", rename.name).close_object().str();
}

std::string written(const PlaceBet& bet) {
  return open_message("bet").member_if_any("ticket", bet.ticket).close_object().str();
}

std::string written(const OfferRequest& request) {
  return open_message("fairness_offer_request")
      .member_if_any("generator", request.generator)
      .close_object()
      .str();
}

std::string written(const Seal& seal) {
  return open_message("seal")
      .member("gameId", seal.game_id)
      .member("seedHash", seal.seed_hash)
      .close_object()
      .str();
}

std::string written(const Start& start) {
  return open_message("start")
      .member("gameId", start.game_id)
      .member("clientSeed", start.client_seed)
      .close_object()
      .str();
}

std::string written(const PlayerMove& move) {
  return open_message("player_move")
      .member("turn", move.turn)
      .member("direction", move.direction)
      .flag("ifClear", move.if_clear)
      .close_object()
      .str();
}

std::string written(const Forfeit& /*forfeit*/) {
  return open_message("forfeit").close_object().str();
}

std::string written(const ReceiptRequest& /*request*/) {
  return open_message("receipt_request").close_object().str();
}

std::string written(const MatchJoin& join) {
  return open_message("match_join")
      .member("mode", join.mode)
      .member_if_any("generator", join.generator)
      .member_if_any("room", join.room)
      .member_if_any("seats", join.seats)
      .flag("hold", join.hold)
      .member_if_any("after", join.after)
      .close_object()
      .str();
}

std::string written(const MatchStart& /*start*/) {
  return open_message("match_start").close_object().str();
}

std::string written(const MatchRematch& rematch) {
  return open_message("match_rematch").member("gameId", rematch.game_id).close_object().str();
}

std::string written(const MatchLeave& /*leave*/) {
  return open_message("match_leave").close_object().str();
}

std::string written(const Spectate& spectate) {
  return open_message("spectate").member("gameId", spectate.game_id).close_object().str();
}

std::string written(const SpectateLeave& /*leave*/) {
  return open_message("spectate_leave").close_object().str();
}

std::string written(const UnknownMessage& unknown) {
  return open_message(unknown.type).close_object().str();
}

ClientMessage read_message(const base::JsonField& message) {
  const std::string& type = message["type"].text();
  if (type == "player_move") {
    return PlayerMove{message["turn"].integer(0), message["direction"].text(), is_set(message, "ifClear")};
  }
  if (type == "ping") return Ping{};
  if (type == "rename") return Rename{message["name"].text()};
  if (type == "hello") {
    return Hello{optional_text(message, "name"), optional_text(message, "token"),
                 optional_text(message, "ticket")};
  }
  if (type == "fairness_offer_request") return OfferRequest{optional_text(message, "generator")};
  if (type == "bet") return PlaceBet{optional_text(message, "ticket")};
  if (type == "seal") return Seal{message["gameId"].text(), message["seedHash"].text()};
  if (type == "start") return Start{message["gameId"].text(), message["clientSeed"].text()};
  if (type == "forfeit") return Forfeit{};
  if (type == "receipt_request") return ReceiptRequest{};
  if (type == "match_join") return read_match_join(message);
  if (type == "match_start") return MatchStart{};
  if (type == "match_rematch") return MatchRematch{message["gameId"].text()};
  if (type == "match_leave") return MatchLeave{};
  if (type == "spectate") return Spectate{message["gameId"].text()};
  if (type == "spectate_leave") return SpectateLeave{};
  return UnknownMessage{type};
}

}  // namespace

Request read_request(std::string_view text) {
  if (std::optional<Request> request = read_plain_request(text)) return std::move(*request);
  const base::JsonDocument document(text);
  return {read_message(document.root()), read_id(document.root())};
}

RequestId id_in(std::string_view text) try {
  return read_id(base::JsonDocument(text).root());
} catch (const base::InputError& /*no JSON*/) {
  return "";
}

std::string write_client_message(const ClientMessage& message) {
  return std::visit([](const auto& kind) { return written(kind); }, message);
}

}  // namespace fairdelve::net::protocol
