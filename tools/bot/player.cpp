#include "tools/bot/player.hpp"

#include <algorithm>
#include <utility>

#include <fmt/core.h>

#include "base/cipher.hpp"
#include "base/error.hpp"
#include "base/text.hpp"
#include "fairness/bodies.hpp"
#include "game/view_json.hpp"
#include "net/client.hpp"
#include "net/protocol/server_messages.hpp"

namespace fairdelve::bot {
namespace {

namespace protocol = net::protocol;

constexpr base::Millis kReconnectEveryMs = 250;
constexpr base::Millis kReconnectForMs = 30'000;
constexpr base::Millis kLongestRetryMs = 60'000;
/// With no deadline, a monster that never leaves the only way would hold the bot for good.
constexpr int kTurnsBeforeGivingUp = 20'000;

/// An id comes from the server, and goes into a file's name and an address.
bool is_safe_id(std::string_view id) {
  return !id.empty() && id.size() <= 128 &&
         id.find_first_not_of("0123456789abcdefghijklmnopqrstuvwxyz") == std::string_view::npos;
}

/// These answer a message that crossed the game's end, or was sent again.
bool is_harmless(std::string_view code) {
  return code == "no_game" || code == "no_offer" || code == "wrong_turn";
}

}  // namespace

void Player::start_at(base::Millis time) {
  timer_ = loop_.at(time, [this] { connect(); });
}

void Player::stop() {
  is_stopping_ = true;
  if (!game_) {
    finish();
  } else if (game_->has_begun && connection_ && !cut_off_at_) {
    timer_.reset();
    send(protocol::Forfeit{});
  }
}

void Player::fail(const std::string& cause) {
  if (on_done_) ++tally_.failures[cause];
  finish();
}

void Player::on_text(std::string_view text) {
  try {
    const base::JsonDocument document(text);
    take(document.root()["type"].text(), document.root(), text);
  } catch (const base::InputError& error) {
    fail(fmt::format("the server sent a message that can't be used: {}", error.what()));
  }
}

void Player::on_binary() {
  fail("the server sent a binary message");
}

void Player::on_close(std::uint16_t code) {
  connection_.reset();
  if (code == protocol::kCloseTakenOver) {
    fail("another connection took the seat");
  } else {
    reconnect(fmt::format("the server closed the connection with code {}", code));
  }
}

void Player::connect() {
  const auto self = shared_from_this();
  const auto on_open = [self](std::shared_ptr<net::Connection> connection) {
    self->connection_ = std::move(connection);
    if (self->on_done_) {
      self->send(protocol::Hello{.name = "bot",
                                 .token = self->token_,
                                 .ticket = self->token_ ? std::nullopt : self->orders_.ticket});
    } else {
      self->finish();
    }
    return self->shared_from_this();
  };
  net::connect_websocket(loop_, orders_.url, on_open, [self](const std::string& cause) {
    self->connection_ ? self->fail(cause) : self->reconnect(cause);
  });
}

void Player::reconnect(const std::string& cause) {
  if (!on_done_) return;
  move_sent_at_.reset();
  awaits_offer_ = false;
  if (!cut_off_at_) cut_off_at_ = loop_.now();
  if (!token_ || loop_.now() - *cut_off_at_ > kReconnectForMs) {
    fail(cause);
  } else {
    start_at(loop_.now() + kReconnectEveryMs);
  }
}

void Player::finish() {
  timer_.reset();
  if (connection_) connection_->close(net::kCloseNormal, "");
  if (on_done_) std::exchange(on_done_, {})();
}

void Player::take(std::string_view type, const base::JsonField& message, std::string_view text) {
  if (type == "welcome") {
    take_welcome(message);
    return;
  }
  if (type == "fairness_offer") {
    take_offer(message, text);
    return;
  }
  if (type.starts_with("game_")) note_received(text);
  if (type == "error") take_error(message);
  if (!game_) return;
  if (type == "game_update") {
    take_view(game::read_view(message));
  } else if (type == "game_start") {
    game_->has_begun = true;
    if (const auto explored = message.find("explored")) {
      game_->explorer.recall(game::read_explored(*explored));
    }
  } else if (type == "game_over" && message["gameId"].text() == game_->played.game_id) {
    end_game(message["outcome"].text(), message["proof"].dump());
    has_played_enough() ? finish() : ask_for_offer();
  }
}

void Player::take_welcome(const base::JsonField& message) {
  if (message["protocol"].integer() != protocol::kVersion) message["protocol"].reject("1");
  token_ = message["token"].text();
  server_key_ = message["serverKey"].text();
  if (!base::from_hex<32>(server_key_)) message["serverKey"].reject("64 hex characters");
  if (std::exchange(cut_off_at_, std::nullopt)) ++tally_.reconnections;
  if (game_ && message.text_at("lastGameId") == game_->played.game_id) {
    game_->has_begun = true;
  } else if (game_ && game_->has_begun) {
    fail(fmt::format("the server has forgotten game {}", game_->played.game_id));
    return;
  } else {
    game_.reset();
  }
  // Also in a game: an offer in place of `in_game` is the only sign of an ending that was lost on the way.
  ask_for_offer();
}

void Player::take_offer(const base::JsonField& message, std::string_view text) {
  awaits_offer_ = false;
  if (game_ && game_->has_begun) end_game("ended unseen", std::nullopt);
  if (has_played_enough()) {
    finish();
    return;
  }
  const base::JsonField body = message["offer"]["body"];
  const fairness::Offer offer = fairness::read_offer(body);
  if (!is_safe_id(offer.game_id)) body["gameId"].reject("lower-case letters and digits");
  if (orders_.keeps_records && !fairness::read_statement(message["offer"]).is_signed_by(server_key_)) {
    throw base::InputError("the offer isn't signed by the server's key");
  }
  game_ = std::make_unique<Game>(
      Game{.played = {.game_id = offer.game_id, .server_key = server_key_},
           .explorer = game::bot::Explorer(offer.rules->monster.speed_milli),
           .pace_ms = std::max(orders_.pace_ms.value_or(0), offer.rules->move_cooldown_ms)});
  if (orders_.keeps_records) game_->played.record.begin(loop_.now());
  note_received(text);
  send(protocol::Start{offer.game_id, orders_.client_seed.value_or(base::random_hex(16))});
}

void Player::take_view(const game::SeatView& view) {
  if (const auto sent_at = std::exchange(move_sent_at_, std::nullopt)) {
    tally_.moves.add(std::chrono::steady_clock::now() - *sent_at);
  }
  if (!view.tiles.bounds().contains(view.at)) throw base::InputError("the player is outside the view");
  if (is_stopping_ || view.turn >= kTurnsBeforeGivingUp) {
    send(protocol::Forfeit{});
  } else {
    send_at(next_move_at_,
            protocol::PlayerMove{view.turn, std::string(name_of(game_->explorer.choose(view)))});
  }
}

void Player::take_error(const base::JsonField& message) {
  const std::string& code = message["code"].text();
  if (const auto wait = message.find("retryAfterMs")) {
    ++tally_.refusals[code];
    move_sent_at_.reset();
    send_at(loop_.now() + std::clamp<base::Millis>(wait->integer(), 1, kLongestRetryMs), last_sent_);
  } else if (code == "in_game") {
    awaits_offer_ = false;
    if (!game_) ask_for_offer();
  } else if (!is_harmless(code)) {
    fail(fmt::format("the server answered {}: {}", code, message.text_at("message")));
  }
}

void Player::end_game(const std::string& outcome, std::optional<std::string> proof_json) {
  timer_.reset();
  move_sent_at_.reset();
  ++games_played_;
  ++tally_.outcomes[outcome];
  game_->played.proof_json = std::move(proof_json);
  game_->played.known_over_at = loop_.now();
  if (orders_.on_game) orders_.on_game(std::move(game_->played));
  game_.reset();
}

bool Player::has_played_enough() const {
  return is_stopping_ || (orders_.games && games_played_ >= *orders_.games);
}

void Player::ask_for_offer() {
  if (!std::exchange(awaits_offer_, true)) send(protocol::OfferRequest{orders_.generator});
}

void Player::send(protocol::ClientMessage message) {
  std::string text = write_client_message(message);
  if (game_ && orders_.keeps_records && !std::holds_alternative<protocol::Hello>(message)) {
    game_->played.record.note_sent(loop_.now(), text);
  }
  if (game_ && std::holds_alternative<protocol::PlayerMove>(message)) {
    move_sent_at_ = std::chrono::steady_clock::now();
    next_move_at_ = loop_.now() + game_->pace_ms;
  }
  last_sent_ = std::move(message);
  connection_->send(std::move(text));
}

void Player::send_at(base::Millis time, protocol::ClientMessage message) {
  timer_ = loop_.at(time, [this, message = std::move(message)] { send(message); });
}

void Player::note_received(std::string_view text) {
  if (game_ && orders_.keeps_records) game_->played.record.note_received(loop_.now(), text);
}

}  // namespace fairdelve::bot
