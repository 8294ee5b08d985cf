#include "tools/bot/player.hpp"

#include <algorithm>
#include <utility>

#include <fmt/core.h>

#include "base/cipher.hpp"
#include "base/error.hpp"
#include "base/text.hpp"
#include "game/view/view_json.hpp"
#include "net/http/client.hpp"
#include "net/protocol/server_messages.hpp"

namespace fairdelve::bot {
namespace {

namespace protocol = net::protocol;

constexpr base::Millis kReconnectEveryMs = 250;
constexpr base::Millis kReconnectForMs = 30'000;
constexpr base::Millis kEndingPatienceMs = 2000;
constexpr base::Millis kReceiptEveryMs = 5000;
constexpr base::Millis kLongestRetryMs = 60'000;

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
  if (!game_ || (!game_->has_begun && game_->was_put_off)) {
    finish();
  } else if (game_->has_begun && connection_ && !cut_off_at_) {
    timer_.reset();
    game_->seat.is_out() ? await_ending_briefly() : send(protocol::Forfeit{});
  }
}

// Other bots that are stopping forfeit too, but a person may play on for minutes.
void Player::await_ending_briefly() {
  timer_ = loop_.at(loop_.now() + kEndingPatienceMs, [this] {
    end_game("left", std::nullopt);
    finish();
  });
}

void Player::fail(const std::string& cause) {
  if (!is_done_) ++tally_.failures[cause];
  finish();
}

void Player::join_queue() {
  if (is_queued_ || is_done_ || !orders_.mode) return;
  is_called_ = game_ || cut_off_at_ || id_.empty();
  if (is_called_) return;
  is_queued_ = true;
  send(protocol::MatchJoin{*orders_.mode, orders_.generator, orders_.room, orders_.seats});
}

void Player::leave_queue() {
  if (!game_ && is_queued_) send(protocol::MatchLeave{});
}

void Player::stop_waiting() {
  if (!game_ && is_queued_) finish();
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
    if (!self->is_done_) {
      self->send(protocol::Hello{.name = self->part_.name,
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
  if (is_done_) return;
  move_sent_at_.reset();
  awaits_offer_ = is_queued_ = false;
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
  if (!std::exchange(is_done_, true) && part_.on_done) part_.on_done();
}

void Player::take(std::string_view type, const base::JsonField& message, std::string_view text) {
  if (type == "welcome") {
    take_welcome(message);
    return;
  }
  if (type == "bet_ready") {
    must_place_bet_ = false;
    seek_game();
    return;
  }
  if (type == "fairness_offer") {
    take_offer(message, text);
    return;
  }
  if (type.starts_with("game_") || type == "roster" || type == "match_standings" || type == "receipt") {
    note_received(text);
    if (game_) take_game_news(type, message);
  } else if (type == "error") {
    take_error(message);
  } else {
    take_match_news(type, message);
  }
}

void Player::take_match_news(std::string_view type, const base::JsonField& message) {
  if (game_ && game_->has_begun) return;
  if (type == "match_invite" && !game_ && !has_played_enough()) {
    is_queued_ = true;
    send(protocol::MatchRematch{message["gameId"].text()});
  } else if (type == "match_left") {
    game_.reset();
    is_queued_ = false;
    seek_game();
  } else if (type == "match_lobby") {
    game_.reset();
    if (has_played_enough()) {
      finish();
    } else if (part_.on_lobby) {
      part_.on_lobby(*this, message);
    }
  }
}

void Player::take_game_news(std::string_view type, const base::JsonField& message) {
  if (type == "game_update") {
    take_view(game::read_view(message));
  } else if (type == "game_exiting") {
    timer_.reset();
  } else if (type == "match_standings") {
    game_->seat.take_standings(message);
    if (is_stopping_ && game_->seat.is_out()) await_ending_briefly();
  } else if (type == "roster") {
    game_->has_begun = true;
    is_queued_ = false;
    send(game_->seat.take_roster(message["roster"]));
  } else if (type == "game_start") {
    game_->seat.take_start(message);
    if (game_->started_at == 0) game_->started_at = loop_.now();
    game_->receipt_due_at = loop_.now() + kReceiptEveryMs;
  } else if (type == "game_over" && message["gameId"].text() == game_->seat.game_id()) {
    end_game(message["outcome"].text(), orders_.on_game ? message["proof"].dump() : "");
    seek_game();
  }
}

void Player::take_welcome(const base::JsonField& message) {
  if (message["protocol"].integer() != protocol::kVersion) message["protocol"].reject("1");
  id_ = message["playerId"].text();
  token_ = message["token"].text();
  server_key_ = message["serverKey"].text();
  if (!base::from_hex<32>(server_key_)) message["serverKey"].reject("64 hex characters");
  if (std::exchange(cut_off_at_, std::nullopt)) ++tally_.reconnections;
  if (game_ && message.text_at("lastGameId") == game_->seat.game_id()) {
    // A game that resumes may be one whose roster the store has yet to take, or to refuse.
    if (!message["resumes"].boolean()) game_->has_begun = true;
  } else if (game_ && game_->has_begun) {
    fail(fmt::format("the server has forgotten game {}", game_->seat.game_id()));
    return;
  } else {
    game_.reset();
  }
  const auto bet = message.find("bet");
  if (bet) bet_json_ = bet->dump();
  must_place_bet_ = !bet && !bet_json_.empty();
  // Also in a game: an offer in place of `in_game` is the only sign of an ending that was lost on the way.
  game_ ? ask_for_offer() : seek_game();
}

void Player::take_offer(const base::JsonField& message, std::string_view text) {
  awaits_offer_ = false;
  if (game_ && game_->has_begun) end_game("ended unseen", std::nullopt);
  if (has_played_enough()) {
    finish();
    return;
  }
  if (must_place_bet_) {
    game_.reset();
    seek_game();
    return;
  }
  // A second offer means that somebody has left, and that may be whom the seats were filled for.
  if (orders_.fills_seats && game_) {
    game_.reset();
    leave_queue();
    return;
  }
  Seat seat(message["offer"], id_, orders_.client_seed.value_or(base::random_hex(16)),
            orders_.keeps_records ? std::optional(server_key_) : std::nullopt, orders_.skill);
  if (orders_.mode && !seat.rules().match) {
    seek_game();
    return;
  }
  game_ = std::make_unique<Game>(Game{std::move(seat)});
  if (keeps_record()) game_->record.begin(Record::now());
  note_received(text);
  if (!bet_json_.empty()) note_received(protocol::bet_ready(bet_json_));
  send(game_->seat.seal());
}

void Player::take_view(const game::SeatView& view) {
  if (const auto sent_at = std::exchange(move_sent_at_, std::nullopt)) {
    tally_.moves.add(std::chrono::steady_clock::now() - *sent_at);
  }
  if (const std::optional<base::Millis> due_at = game_->seat.due_time_of(view.turn)) {
    tally_.ticks.add(std::chrono::milliseconds(std::max<base::Millis>(0, loop_.now() - *due_at)));
  }
  if (view.turn > game_->turn) {
    const base::Millis before = std::exchange(game_->turn_seen_at, loop_.now());
    if (std::exchange(game_->turn, view.turn) > 0) {
      tally_.longest_stall_ms = std::max(tally_.longest_stall_ms, loop_.now() - before);
    }
  }
  // Not by `send`, since a refused receipt isn't asked for again.
  if (loop_.now() >= game_->receipt_due_at) {
    game_->receipt_due_at = loop_.now() + kReceiptEveryMs;
    connection_->send(protocol::write_client_message(protocol::ReceiptRequest{}));
  }
  if (is_stopping_ || game_->seat.should_give_up()) {
    send(protocol::Forfeit{});
  } else {
    const game::Move move = game_->seat.take_view(view);
    const base::Millis leaves_at =
        game_->seat.is_escape(view, move) ? game_->started_at + orders_.linger_ms : 0;
    send_at(std::max(next_move_at_, leaves_at), protocol::PlayerMove{view.turn, std::string(name_of(move))});
  }
}

void Player::take_error(const base::JsonField& message) {
  if (message.text_at("request") == "receipt_request") return;
  const std::string& code = message["code"].text();
  if (const auto wait = message.find("retryAfterMs")) {
    ++tally_.refusals[code];
    move_sent_at_.reset();
    send_at(loop_.now() + std::clamp<base::Millis>(wait->integer(), 1, kLongestRetryMs), last_sent_);
    if (code == "unavailable" && orders_.on_unavailable) orders_.on_unavailable(message.text_at("message"));
    if (game_) game_->was_put_off = true;
    if (is_stopping_ && game_ && !game_->has_begun) finish();
  } else if (code == "in_game") {
    awaits_offer_ = false;
    if (!game_ && !orders_.mode) ask_for_offer();
  } else if (!is_harmless(code)) {
    fail(fmt::format("the server answered {}: {}", code, message.text_at("message")));
  }
}

void Player::end_game(const std::string& outcome, std::optional<std::string> proof_json) {
  timer_.reset();
  move_sent_at_.reset();
  ++games_played_;
  has_spent_bet_ = !bet_json_.empty();
  ++tally_.outcomes[outcome];
  if (orders_.on_game && !part_.is_reserve) {
    orders_.on_game({game_->seat.game_id(), server_key_, id_, std::move(proof_json), Record::now(),
                     std::move(game_->record)});
  }
  game_.reset();
}

bool Player::has_played_enough() const {
  return is_stopping_ || has_spent_bet_ ||
         (!part_.is_reserve && orders_.games && games_played_ >= *orders_.games);
}

void Player::seek_game() {
  if (has_played_enough()) {
    finish();
  } else if (must_place_bet_) {
    // The rest waits for the answer, since a refusal would leave a free game.
    send(protocol::PlaceBet{orders_.ticket});
  } else if (!orders_.mode) {
    ask_for_offer();
  } else if (!part_.is_reserve || is_called_) {
    join_queue();
  }
}

void Player::ask_for_offer() {
  if (!std::exchange(awaits_offer_, true)) send(protocol::OfferRequest{orders_.generator});
}

void Player::send(protocol::ClientMessage message) {
  std::string text = write_client_message(message);
  if (keeps_record() && !std::holds_alternative<protocol::Hello>(message)) {
    game_->record.note_sent(Record::now(), text);
  }
  if (game_ && std::holds_alternative<protocol::PlayerMove>(message)) {
    move_sent_at_ = std::chrono::steady_clock::now();
    next_move_at_ = loop_.now() + std::max(orders_.pace_ms.value_or(0), game_->seat.rules().move_cooldown_ms);
  }
  if (game_) game_->was_put_off = false;
  last_sent_ = std::move(message);
  connection_->send(std::move(text));
}

void Player::send_at(base::Millis time, protocol::ClientMessage message) {
  timer_ = loop_.at(time, [this, message = std::move(message)] { send(message); });
}

void Player::note_received(std::string_view text) {
  if (keeps_record()) game_->record.note_received(Record::now(), text);
}

}  // namespace fairdelve::bot
