#include "server/host/live_game.hpp"

#include <algorithm>
#include <utility>

#include <spdlog/spdlog.h>

#include "net/protocol/server_messages.hpp"

namespace fairdelve::server {
namespace {

namespace protocol = net::protocol;
using fairness::void_reasons::kDaemonSilent;
using fairness::void_reasons::kLevelMismatch;
using fairness::void_reasons::kServerDown;
using fairness::void_reasons::kStoreUnavailable;
using game::Outcome;
using protocol::ErrorCode;

std::string not_stored() {
  return protocol::unavailable("The server can't store anything just now.", kStoreRetryMs);
}

std::string game_is_over() {
  return protocol::error(ErrorCode::no_game, "The game is over.");
}

}  // namespace

LiveGame::LiveGame(GameServices services, std::string game_id, std::string player_id,
                   const game::Rules& rules)
    : services_(std::move(services)),
      id_(std::move(game_id)),
      player_id_(std::move(player_id)),
      pace_(rules.move_cooldown_ms) {}

void LiveGame::start(SignedOffer offer, Player player, std::string client_seed,
                     std::weak_ptr<net::Connection> seat) {
  seat_ = std::move(seat);
  ++*services_.games_opening;
  services_.opener->post([self = shared_from_this(), offer = std::move(offer), player = std::move(player),
                          seed = std::move(client_seed)]() mutable {
    const GameServices& services = self->services_;
    std::shared_ptr state =
        GameState::open(std::move(offer), {player.id, seed}, *services.keys, *services.home, services.chain);
    --*services.games_opening;
    services.home->post([self, state, player] { self->store_start(state, player); });
  });
}

void LiveGame::resume(std::shared_ptr<GameState> state, std::optional<base::Millis> last_accepted_at) {
  state_ = std::move(state);
  pace_.open_at(state_->started_at());
  if (last_accepted_at) pace_.note_played(*last_accepted_at);
  clock_lead_ms_ = std::max<base::Millis>(0, pace_.last_active_at() - now());
  watched_since_ = now();
  services_.home->post([self = shared_from_this()] {
    self->is_busy_ = false;
    const std::optional<base::Millis> block = self->state_->block_lands_at();
    if (block && *block <= self->watched_since_ && !self->state_->engine().is_over()) {
      self->end({Outcome::voided, self->now(), kServerDown});
    } else {
      self->advance();
    }
  });
}

void LiveGame::attach(std::weak_ptr<net::Connection> seat) {
  services_.home->post([self = shared_from_this(), seat = std::move(seat)] {
    // Of two takeovers that crossed, the one that lost has been closed.
    if (const auto connection = seat.lock(); !connection || !connection->is_open()) return;
    self->seat_ = seat;
    self->seat_is_new_ = true;
    self->pace_.clear();
    if (self->stage_ != Stage::live) self->tell_last_word();
    self->advance();
  });
}

void LiveGame::submit(std::shared_ptr<net::Connection> sender, Command command) {
  services_.home->post(
      [self = shared_from_this(), sender = std::move(sender), command] { self->enqueue(*sender, command); });
}

void LiveGame::wake() {
  services_.home->post([self = shared_from_this()] { self->advance(); });
}

void LiveGame::store_start(std::shared_ptr<GameState> state, Player player) {
  state_ = std::move(state);
  pace_.open_at(state_->started_at());
  store({state_->to_store(*services_.keys), SeatTaken{std::move(player), id_}}, [this](bool stored) {
    if (!stored) {
      last_word_ = not_stored();
      leave(Stage::refused);
      return;
    }
    spdlog::debug("game {} started for player {}", id_, player_id_);
    for (std::string& message : state_->start_messages(/*resumed=*/false)) tell(std::move(message));
  });
}

void LiveGame::enqueue(net::Connection& sender, Command command) {
  if (seat_.lock().get() != &sender) return;
  if (stage_ != Stage::live) {
    sender.send(game_is_over());
  } else if (!pace_.add(command, now())) {
    sender.send(protocol::error(ErrorCode::too_fast, "Too many moves are waiting already."));
  } else {
    advance();
  }
}

void LiveGame::advance() {
  if (is_busy_ || !state_) return;
  if (std::exchange(seat_is_new_, false)) {
    for (std::string& message : state_->start_messages(/*resumed=*/true)) tell(std::move(message));
  }
  if (ending_) {
    refuse_all(not_stored());
    return;
  }
  if (const auto outcome = state_->engine().seats().front().outcome) {
    end({*outcome, pace_.last_active_at()});
    return;
  }

  // The clock before the chain, so that no move is played after a block that is stamped earlier.
  const base::Millis time = now();
  if (state_->catch_up_with_chain(clock_lead_ms_)) {
    store_race();
    return;
  }
  refuse_unplayable_moves();
  const base::Millis limit = time_limit();
  const bool has_command = !pace_.empty() && pace_.next_accepted_at() < limit;
  const base::Millis due = has_command ? pace_.next_accepted_at() : limit;
  if (due > time) {
    wake_at(due);
  } else if (has_command) {
    begin(pace_.take(), due);
  } else {
    end(ending_at(limit));
  }
}

// If it is refused, a restart finds the chain past the game, and voids it.
void LiveGame::store_race() {
  store({state_->race_to_store()}, [this](bool stored) {
    if (stored) tell(state_->race_message());
  });
}

void LiveGame::refuse_unplayable_moves() {
  const game::Engine& engine = state_->engine();
  for (; !pace_.empty(); pace_.take()) {
    const auto [move, turn] = pace_.next();
    if (!move) return;
    if (turn == engine.turn() && engine.allows(0, *move)) return;
    tell(turn == engine.turn() ? protocol::error(ErrorCode::blocked, "That way is blocked.")
                               : protocol::wrong_turn(engine.turn()));
  }
}

void LiveGame::begin(Command command, base::Millis accepted_at) {
  if (!command.move) {
    store_ending({Outcome::forfeit, accepted_at}, [this] { tell(not_stored()); });
  } else if (const auto depth = state_->engine().depth_needed_for({&*command.move, 1})) {
    descend(*command.move, accepted_at, *depth);
  } else {
    store_move(*command.move, accepted_at);
  }
}

void LiveGame::descend(game::Move move, base::Millis accepted_at, int depth) {
  is_busy_ = true;
  services_.dealer->post([self = shared_from_this(), rules = state_->rules(), seed = state_->master_seed(),
                          move, accepted_at, depth] {
    self->services_.home->post([self, level = fairness::deal_level(*rules, seed, depth), move, accepted_at] {
      try {
        self->state_->admit(level);
        self->store_move(move, accepted_at);
      } catch (const fairness::LevelMismatch& mismatch) {
        spdlog::critical("game {} is void: {}", self->id_, mismatch.what());
        self->end({Outcome::voided, accepted_at, kLevelMismatch});
      }
    });
  });
}

void LiveGame::store_move(game::Move move, base::Millis accepted_at) {
  Batch batch;
  batch.emplace_back(PlayedTurn{id_, state_->engine().turn(), {letter_of(move)}, accepted_at});
  store(std::move(batch), [this, move, accepted_at](bool stored) {
    if (!stored) {
      watched_since_ = now();
      services_.metrics->refusals.add(refused_for::kStore);
      tell(not_stored());
      return;
    }
    pace_.note_played(accepted_at);
    for (std::string& message : state_->play(move)) tell(std::move(message));
    services_.metrics->moves.add(std::chrono::milliseconds(now() - accepted_at));
  });
}

base::Millis LiveGame::time_limit() const {
  if (const auto block = state_->block_lands_at()) return *block;
  if (const Race* race = state_->race()) {
    return std::max({race->heard_at() + clock_lead_ms_, state_->started_at(), watched_since_}) +
           state_->rules()->daemon_silence_ms;
  }
  return std::max(pace_.last_active_at(), watched_since_) + state_->rules()->idle_limit_ms;
}

GameEnding LiveGame::ending_at(base::Millis limit) const {
  const Race* race = state_->race();
  if (!state_->block_lands_at()) {
    return race != nullptr ? GameEnding{Outcome::voided, limit, kDaemonSilent}
                           : GameEnding{Outcome::forfeit, limit};
  }
  if (*services_.server_is_stopping || (race != nullptr && race->was_missed())) {
    return {Outcome::voided, now(), kServerDown};
  }
  // Another game's write can heal the store before this one hears that its move was refused.
  if (!services_.store->is_healthy() || watched_since_ >= limit) {
    return {Outcome::voided, now(), kStoreUnavailable};
  }
  return {Outcome::timeout, limit};
}

void LiveGame::end(GameEnding ending) {
  alarm_.reset();
  store_ending(ending, [this, ending] {
    // A store that refuses this would have refused the player's last moves too.
    const bool lost_to_block = ending.outcome == Outcome::timeout && !state_->engine().is_over();
    ending_ = lost_to_block ? GameEnding{Outcome::voided, now(), kStoreUnavailable} : ending;
    wake_at(now() + kStoreRetryMs);
  });
}

void LiveGame::store_ending(const GameEnding& ending, std::function<void()> on_refusal) {
  FinishedGame finished = state_->conclude(ending);
  last_word_ = protocol::game_over(id_, finished.outcome, finished.proof_json);
  store({std::move(finished)}, [this, ending, on_refusal = std::move(on_refusal)](bool stored) {
    if (!stored) {
      on_refusal();
      return;
    }
    spdlog::log(ending.void_reason.empty() ? spdlog::level::info : spdlog::level::warn,
                "game {} ended on turn {}: {}{}{}", id_, state_->engine().turn(), name_of(ending.outcome),
                ending.void_reason.empty() ? "" : ", ", ending.void_reason);
    services_.metrics->endings.add(name_of(ending.outcome));
    if (!ending.void_reason.empty()) services_.metrics->voids.add(ending.void_reason);
    leave(Stage::finished);
  });
}

void LiveGame::tell_last_word() {
  seat_is_new_ = false;
  const auto seat = seat_.lock();
  if (!seat || !seat->is_open()) return;
  if (stage_ == Stage::finished) note_ending_told(*services_.store, {player_id_, id_}, *services_.home);
  seat->send(last_word_);
}

void LiveGame::leave(Stage stage) {
  alarm_.reset();
  state_.reset();
  services_.on_end(*this);
  stage_ = stage;
  tell_last_word();
  refuse_all(game_is_over());
}

void LiveGame::store(Batch batch, Stored then) {
  is_busy_ = true;
  services_.store->write(std::move(batch), *services_.home,
                         [self = shared_from_this(), then = std::move(then)](bool stored) {
                           self->is_busy_ = false;
                           then(stored);
                           self->advance();
                         });
}

void LiveGame::tell(std::string message) {
  if (const auto seat = seat_.lock(); seat && !seat_is_new_) seat->send(std::move(message));
}

void LiveGame::refuse_all(const std::string& refusal) {
  for (; !pace_.empty(); pace_.take()) tell(refusal);
}

// An alarm that rings early does no harm, so most moves leave it as it is.
void LiveGame::wake_at(base::Millis time) {
  if (alarm_ && alarm_at_ <= time) return;
  alarm_at_ = time;
  alarm_ = services_.home->at(time - clock_lead_ms_, [this] {
    alarm_.reset();
    if (ending_) {
      end(*ending_);
    } else {
      advance();
    }
  });
}

}  // namespace fairdelve::server
