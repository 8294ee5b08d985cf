// A game's life, from top to bottom. docs/architecture.md has it as a diagram.
//
// Every event enters by `take(event)`, which handles it or passes it to `on(phase, event)`. That is a
// transition: it asks for effects, and returns the next phase. Whenever a game is idle, as it is after most
// answers from the store, it gets a `Woken` at once, and so does whatever is due.

#include "server/game/lifecycle.hpp"

#include <algorithm>
#include <stdexcept>
#include <utility>

#include "net/protocol/server_messages.hpp"
#include "server/game/game_messages.hpp"

namespace fairdelve::server {
namespace {

namespace protocol = net::protocol;
namespace reasons = fairness::void_reasons;
using protocol::ErrorCode;
using protocol::with_id;

constexpr int kSoloSeat = 0;
constexpr net::Rate kReceiptsPerSeat{.interval_ms = 1000, .burst = 1};
/// While a game waits for the daemon's answer to its exit.
constexpr base::Millis kExitCheckEveryMs = 50;
/// About what either kind takes.
constexpr std::size_t kPaceBytes = 96;

GameEnding void_ending(base::Millis at, std::string_view reason) {
  return {game::Outcome::voided, at, reason};
}

/// Takes what one phase hands on to the next.
Progress take_progress(Progress& from) {
  return std::move(from);
}

SeatSet seats_out_of(const GameState& state) {
  SeatSet out;
  for (std::size_t seat = 0; seat < state.standings().size(); ++seat) {
    out[seat] = state.standings()[seat].outcome.has_value();
  }
  return out;
}

}  // namespace

Lifecycle::Lifecycle(const GameFacts& facts, const Surroundings& surroundings, Effects& out)
    : facts_(facts),
      surroundings_(surroundings),
      out_(out),
      time_(surroundings.uptime),
      pace_(Pace::of(*facts.rules)),
      awaited_(facts.players.size()),
      shown_(facts.players.size()) {}

// ---- 1. From the offer to the start ----

void Lifecycle::open(AcceptedOffer accepted, bool is_relayed) {
  if (is_relayed) time_.note_relayed();
  phase_ = phase::Offered{std::make_unique<AcceptedOffer>(std::move(accepted))};
}

// The roster is stored before any seed is asked for, so that no seat can be dropped once its seed is known.
// Its bets are spent with it, or neither happens.
Phase Lifecycle::on(phase::Offered now, event::Begun /*begun*/) {
  AcceptedOffer& accepted = *now.accepted;
  if (accepted.seals.empty()) {
    awaited_.front() = std::move(accepted.requests.front());
    out_.deal_game(
        {.offer = std::move(accepted.offer), .seats = {{facts_.players.front().id, accepted.unsealed_seed}}});
    return phase::Dealing{};
  }
  auto sealing = std::make_unique<Sealing>(std::move(accepted.offer), std::move(accepted.seals), time_.now(),
                                           surroundings_.keys);
  Batch batch = with_seats_taken(sealing->to_store(surroundings_.keys));
  batch.insert(batch.end(), accepted.bets.begin(), accepted.bets.end());
  out_.store(std::move(batch));
  return phase::StoringRoster{{std::move(sealing)}, std::move(accepted.requests)};
}

Phase Lifecycle::on(phase::StoringRoster now, event::WriteAnswered write) {
  if (!write.stored) {
    awaited_.assign(now.seals.begin(), now.seals.end());
    return close(nullptr, {.spent = write.spent});
  }
  time_.restart_limits();
  for (int seat = 0; seat < seat_count(); ++seat) {
    tell(seat, with_id(protocol::roster(now.sealing->roster().json(), seat), now.seals[seat]));
  }
  return phase::AwaitingSeeds{take_progress(now)};
}

void Lifecycle::take(event::SeedRevealed revealed) {
  const auto refuse = [&](ErrorCode code, std::string_view why) {
    out_.tell(revealed.seat, with_id(protocol::error(code, why), revealed.request));
  };
  Sealing* sealing = progress().sealing.get();
  if (std::holds_alternative<phase::Over>(phase_)) {
    refuse(ErrorCode::no_offer, "That game is over.");
  } else if (sealing == nullptr) {
    refuse(ErrorCode::in_game, "That game has started already.");
  } else if (!sealing->reveal(revealed.seat, std::move(revealed.client_seed))) {
    refuse(ErrorCode::bad_message, "Bad message: clientSeed isn't the one that you sealed.");
  } else {
    awaited_[revealed.seat] = std::move(revealed.request);
    advance();
  }
}

Phase Lifecycle::on(phase::AwaitingSeeds now, event::Woken /*woken*/) {
  if (auto seeds = now.sealing->seeds()) {
    out_.deal_game({now.sealing->offer(), now.sealing->roster(), std::move(*seeds)});
    return phase::Dealing{take_progress(now)};
  }
  const base::Millis limit = time_.reveal_limit(*facts_.rules);
  const GameEnding cancellation = void_ending(time_.now(), reasons::kMissingReveal);
  if (limit > time_.now()) {
    wake_at(limit);
  } else if (may_end(limit, cancellation)) {
    return end(take_progress(now), cancellation);
  }
  return now;
}

// The gameProof is signed by now, but a crash before it is stored leaves no trace of it, since nobody saw it.
Phase Lifecycle::on(phase::Dealing now, event::GameDealt dealt) {
  StartedGame started = dealt.state->to_store(surroundings_.keys);
  out_.store(now.sealing ? Batch{std::move(started)} : with_seats_taken(std::move(started)));
  return phase::StoringStart{take_progress(now), std::move(dealt.state)};
}

Phase Lifecycle::on(phase::StoringStart now, event::WriteAnswered write) {
  if (!write.stored) {
    // A stored roster is in the public log, and so needs a result.
    return now.sealing ? end(take_progress(now), void_ending(time_.now(), reasons::kStoreUnavailable))
                       : close(nullptr);
  }
  phase::Playing next{{.state = std::move(now.dealt)}};
  note_start(*next.state);
  for (int seat = 0; seat < seat_count(); ++seat) greet(next, seat, /*is_returning=*/false);
  return next;
}

Batch Lifecycle::with_seats_taken(StartedGame game) const {
  Batch batch;
  batch.emplace_back(std::move(game));
  for (const Player& player : facts_.players) batch.emplace_back(SeatTaken{player, facts_.id});
  return batch;
}

void Lifecycle::note_start(const GameState& state) {
  time_.note_active(state.started_at());
  pace_->open_at(state.started_at());
  out_.note_started(state.started_at());
}

// ---- 2. Or from the store, after a restart or an adoption ----

void Lifecycle::restore(Progress progress, const StoredGame& stored, Countdown countdown,
                        base::Millis clock_time) {
  time_.set_clock(clock_time);
  const GameState* state = progress.state.get();
  phase_ = phase::Restored{std::move(progress)};
  if (state == nullptr) return;
  note_start(*state);
  out_.note_seats_out(seats_out_of(*state));
  if (stored.last_accepted_at) {
    time_.note_active(*stored.last_accepted_at);
    pace_->note_played(*stored.last_accepted_at);
  }
  time_.take_up(stored, state->started_at());
  pace_->count_down(time_.now(), countdown);
}

// Revealed seeds aren't stored, so a game that hadn't started can only be cancelled.
Phase Lifecycle::on(phase::Restored now, event::Begun /*begun*/) {
  if (!now.state || (now.state->has_simulated_block_landed(time_.now()) && !now.state->engine().is_over())) {
    return end(take_progress(now), void_ending(time_.now(), reasons::kServerDown));
  }
  return phase::Playing{take_progress(now)};
}

// ---- 3. Turn after turn ----

// A command waits in the pace, whatever is under way. Refusals go out even to a seat that is yet to be
// greeted.
void Lifecycle::take(const event::Commanded& commanded) {
  const int seat = commanded.seat;
  const auto refuse = [&](std::string_view error) {
    out_.tell(seat, with_id(error, commanded.command.request));
  };
  const Progress& game = progress();
  if (std::holds_alternative<phase::Over>(phase_)) {
    refuse(game_is_over());
  } else if (game.sealing && !game.sealing->has_seed_of(seat)) {
    refuse(protocol::error(ErrorCode::no_game, "The game waits for your seed."));
  } else if (is_match() && game.state && game.state->engine().seats()[seat].outcome) {
    refuse(protocol::error(ErrorCode::no_game, "You are out of this match."));
  } else if (!pace_->add(seat, commanded.command, time_.now())) {
    refuse(protocol::error(ErrorCode::too_fast, "Too many moves are waiting already."));
  } else if (!is_match()) {
    advance();
  }
}

Phase Lifecycle::on(phase::Playing now, event::Woken /*woken*/) {
  GameState& state = *now.state;
  const game::Engine& engine = state.engine();
  if (engine.is_over()) {
    if (fairness::awaits_exit_delay(engine)) return on(phase::Exiting{take_progress(now)}, event::Woken{});
    return end(take_progress(now), {.at = time_.last_active_at()});
  }

  // The chain is read after the clock, so a block that was seen before this moment can't be missed.
  if (state.catch_up_with_blocks(time_.now(), time_.lead_ms())) return store_grace_block(take_progress(now));
  if (facts_.rules->payouts.rises() && time_.take_news_of_safe_time(state)) {
    publish(std::nullopt, prize_message(state, time_));
  }
  if (is_timesheet_due(state)) return store_timesheet(take_progress(now));
  while (const auto refused = pace_->refuse_next(engine)) tell(refused->seat, refused->error);
  if (is_match()) pace_->count_down(time_.stall_ended_at(), Countdown::brief);

  // Whichever is due first happens: the next turn, or the end.
  const base::Millis limit = time_.play_limit(state);
  const base::Millis due_at = std::min(pace_->next_turn_at(time_.now()).value_or(limit), limit);
  if (due_at > time_.now()) {
    wake_at(std::min(due_at, time_.next_look_at_daemon(state).value_or(due_at)));
    return now;
  }
  if (due_at < limit) {
    return begin_turn(take_progress(now),
                      pace_->take_turn(engine, due_at, {awaited_.data(), awaited_.size()}));
  }
  const GameEnding ending = time_.ending_at(limit, state);
  if (may_end(limit, ending)) return end(take_progress(now), ending);
  return now;
}

Phase Lifecycle::store_grace_block(Progress game) {
  out_.store({game.state->grace_block_to_store()});
  return phase::StoringGraceBlock{std::move(game)};
}

// If it is refused, play goes on. A restart would then find the chain past the game, and void it.
Phase Lifecycle::on(phase::StoringGraceBlock now, event::WriteAnswered write) {
  if (write.stored && now.state->note_grace_block_stored()) {
    publish(std::nullopt, deadline_message(*now.state));
  }
  return phase::Playing{take_progress(now)};
}

bool Lifecycle::is_timesheet_due(const GameState& state) {
  const std::optional<base::Millis> due_at = time_.timesheet_due_at(state);
  if (due_at && *due_at > time_.now()) wake_at(*due_at);
  return due_at && *due_at <= time_.now();
}

Phase Lifecycle::store_timesheet(Progress game) {
  time_.note_timesheet_sent(*game.state);
  out_.store({TimesheetChanged{facts_.id, time_.timesheet(*game.state)}});
  return phase::StoringTimesheet{std::move(game)};
}

// If it is refused, play goes on, and each turn takes it along until it is tried again.
Phase Lifecycle::on(phase::StoringTimesheet now, event::WriteAnswered write) {
  if (!write.stored) time_.note_timesheet_refused();
  return phase::Playing{take_progress(now)};
}

Phase Lifecycle::begin_turn(Progress game, const Turn& turn) {
  if (turn.is_solo_forfeit()) {
    return end(std::move(game),
               {.from_outside = game::Outcome::forfeit, .at = turn.accepted_at, .was_asked_for = true});
  }
  const std::optional<int> depth = game.state->engine().depth_needed_for(turn.all_moves());
  if (!depth) return store_turn(std::move(game), turn);
  out_.deal_level(game.state->master_seed(), *depth, game.state->fingerprint_of(*depth));
  return phase::Descending{std::move(game), turn};
}

Phase Lifecycle::on(phase::Descending now, event::LevelDealt dealt) {
  try {
    now.state->admit(std::move(dealt.level));
  } catch (const fairness::LevelMismatch& mismatch) {
    out_.note_wrong_level(mismatch.what());
    return end(take_progress(now), void_ending(now.turn.accepted_at, reasons::kLevelMismatch));
  }
  return store_turn(take_progress(now), now.turn);
}

Phase Lifecycle::store_turn(Progress game, const Turn& turn) {
  Batch batch;
  batch.emplace_back(game.state->turn_to_store(turn.all_moves(), turn.accepted_at));
  if (time_.timesheet_due_at(*game.state)) {
    batch.emplace_back(TimesheetChanged{facts_.id, time_.timesheet(*game.state)});
  }
  out_.store(std::move(batch));
  return phase::StoringTurn{std::move(game), turn};
}

// A turn is played only once it is on disk, so a refused write leaves nothing to undo.
Phase Lifecycle::on(phase::StoringTurn now, event::WriteAnswered write) {
  if (write.stored) {
    play(*now.state, now.turn);
  } else {
    out_.note_turn_refused();
    pace_->note_refused();
    for (int seat = 0; seat < seat_count(); ++seat) {
      if (now.turn.senders[seat]) answer(seat, not_stored());
    }
  }
  return phase::Playing{take_progress(now)};
}

void Lifecycle::play(GameState& state, const Turn& turn) {
  time_.note_active(turn.accepted_at);
  pace_->note_played(turn.accepted_at);
  const TurnReport report = state.play(turn.all_moves());
  if (report.changed_standings) out_.note_seats_out(seats_out_of(state));
  for (int seat = 0; seat < seat_count(); ++seat) {
    if (!state.has_played_last_turn(seat)) continue;
    const std::optional<int> audience = audience_of_view(state, seat);
    const base::JsonWriter view = update_message(state, seat, state.look(seat), shown_[seat]);
    if (!audience) out_.tell_spectators(view.text());
    answer(seat, view.text());
    for (const game::Event& event : report.events) {
      if (event.seat == seat) publish(audience, event_message(state, event));
    }
  }
  if (report.changed_standings) publish(std::nullopt, standings_message(state, shown_players()));
  if (fairness::awaits_exit_delay(state.engine())) publish(std::nullopt, exiting_message(state, time_));
  out_.note_turn_told(time_.now() - turn.due_at);
}

// Whatever is due happens first, so that no ending which is judged later is stamped before the receipt.
void Lifecycle::take(const event::ReceiptAsked& asked) {
  advance();
  const GameState* state = progress().state.get();
  std::string reply;
  if (state == nullptr) {
    reply = protocol::receipt_refusal(ErrorCode::no_game, "No move can be played.");
  } else if (!time_.is_store_healthy()) {
    // The store, or another node, may then know more of the game than we do.
    reply = protocol::receipt_refusal(ErrorCode::unavailable, kNotStored, kStoreRetryMs);
  } else if (newcomers_[asked.seat]) {
    reply = protocol::receipt_refusal(ErrorCode::unavailable, "The game has yet to be shown to you.",
                                      kStoreRetryMs);
  } else if (const base::Millis wait_ms = receipts_.at(asked.seat).take(kReceiptsPerSeat, time_.now())) {
    reply = protocol::receipt_refusal(ErrorCode::rate_limited, protocol::kOverTheLimit, wait_ms);
  } else {
    // What is being stored may have ended the game, as of any moment since its last turn. And without its
    // timesheet, another restart could take the game's time back to that turn.
    const bool is_time_settled =
        std::holds_alternative<phase::Playing>(phase_) && !time_.timesheet_due_at(*state);
    const base::Millis at = is_time_settled ? time_.now() : time_.last_active_at();
    reply = protocol::receipt(state->receipt_for(asked.seat, at, shown_[asked.seat]).json());
  }
  out_.tell(asked.seat, with_id(reply, asked.request));
}

// ---- 4. The result ----

// A player with a faster node could otherwise stand by the exit, and leave on hearing of the block.
Phase Lifecycle::on(phase::Exiting now, event::Woken /*woken*/) {
  GameState& state = *now.state;
  refuse_waiting_commands(game_is_over());
  if (state.catch_up_with_blocks(time_.now(), time_.lead_ms())) return store_grace_block(take_progress(now));
  if (time_.has_outlasted_exit_delay(state)) return end(take_progress(now), {.at = time_.last_active_at()});
  if (is_timesheet_due(state)) return store_timesheet(take_progress(now));

  const base::Millis limit = time_.play_limit(state);
  if (limit > time_.now()) {
    wake_at(std::min(limit, std::max(time_.exit_due_at(*facts_.rules), time_.now() + kExitCheckEveryMs)));
    return now;
  }
  const GameEnding ending = time_.ending_at(limit, state);
  if (may_end(limit, ending)) return end(take_progress(now), ending);
  return now;
}

bool Lifecycle::may_end(base::Millis limit, const GameEnding& ending) {
  if (time_.may_end(limit, ending)) return true;
  wake_at(time_.now() + Outages::kPulseEveryMs);
  return false;
}

// The result reveals the seed, so nobody sees it before it is stored.
Phase Lifecycle::end(Progress game, const GameEnding& ending) {
  if (game.sealing) game.sealing->close();
  auto result = std::make_shared<const FinishedGame>(
      game.state ? game.state->conclude(ending, time_.last_active_at(), time_.safe_time(*game.state))
                 : game.sealing->cancel(ending.void_reason, ending.at));
  out_.store({result});
  return phase::StoringResult{std::move(game), ending, std::move(result)};
}

Phase Lifecycle::on(phase::StoringResult now, event::WriteAnswered write) {
  if (write.stored) {
    Closure closure{.void_reason = now.ending.void_reason,
                    .turns = now.state ? now.state->engine().turn() : 0,
                    .outages = time_.outages()};
    if (closure.void_reason == reasons::kMissingReveal) closure.withheld = now.sealing->missing();
    return close(std::move(now.result), std::move(closure), now.state.get());
  }
  if (now.ending.was_asked_for) {
    answer(kSoloSeat, not_stored());
    return phase::Playing{take_progress(now)};
  }
  // A store that refuses a timeout would have refused the last moves too.
  const bool is_timeout = now.ending.from_outside == game::Outcome::timeout;
  return phase::AwaitingRetry{take_progress(now),
                              is_timeout ? void_ending(time_.now(), reasons::kStoreUnavailable) : now.ending,
                              time_.now() + kStoreRetryMs};
}

Phase Lifecycle::on(phase::AwaitingRetry now, event::Woken /*woken*/) {
  refuse_waiting_commands(not_stored());
  if (time_.now() >= now.retry_at) return end(take_progress(now), now.ending);
  wake_at(now.retry_at);
  return now;
}

Phase Lifecycle::close(SharedResult result, Closure closure, const GameState* state) {
  closure.result = result.get();
  out_.note_closed(closure);
  const SeatSet newcomers = std::exchange(newcomers_, {});
  for (int seat = 0; seat < seat_count(); ++seat) {
    if (closure.spent[seat]) {
      answer(seat, protocol::error(ErrorCode::bet_spent, "That bet has been played or cancelled already."));
    } else if (closure.spent.none() || newcomers[seat]) {
      // The others wait in the lobby again.
      tell_last_word(seat, result.get(), newcomers[seat] ? nullptr : state);
    }
  }
  if (result && out_.has_spectators()) out_.tell_spectators(game_over_for(*result));
  refuse_waiting_commands(game_is_over());
  return phase::Over{std::move(result)};
}

// ---- Who is told what ----

void Lifecycle::take(event::Reconnected reconnected) {
  if (reconnected.is_relayed) time_.note_relayed();
  pace_->drop_commands_of(reconnected.seat);
  awaited_[reconnected.seat].clear();
  if (const auto* over = std::get_if<phase::Over>(&phase_)) {
    tell_last_word(reconnected.seat, over->result.get());
    return;
  }
  newcomers_.set(reconnected.seat);
  advance();
}

std::vector<std::string> Lifecycle::greeting_for_spectator(base::Millis clock_time) {
  time_.set_clock(clock_time);
  const GameState* state = progress().state.get();
  fairness::ShownViews unsigned_views;
  return state != nullptr ? greeting_of(*state, {}, shown_players(), time_, unsigned_views)
                          : std::vector{game_is_over()};
}

void Lifecycle::greet(const Progress& game, int seat, bool is_returning) {
  if (!game.state) {
    tell(seat, protocol::roster(game.sealing->roster().json(), seat, game.sealing->offer().statement.json()));
    return;
  }
  const base::Millis wait_ms =
      std::max<base::Millis>(0, pace_->next_turn_at(time_.now()).value_or(0) - time_.now());
  shown_[seat] = {};
  for (const std::string& message :
       greeting_of(*game.state, {seat, is_returning, wait_ms}, shown_players(), time_, shown_[seat])) {
    answer(seat, message);
  }
}

void Lifecycle::tell(int seat, std::string_view message) {
  if (!newcomers_[seat]) out_.tell(seat, message);
}

void Lifecycle::answer(int seat, std::string_view message) {
  if (awaited_[seat].empty()) {
    tell(seat, message);
  } else {
    tell(seat, protocol::write_with_id(message, std::exchange(awaited_[seat], {})).text());
  }
}

void Lifecycle::publish(std::optional<int> seat, std::string_view message) {
  if (seat) {
    tell(*seat, message);
    return;
  }
  out_.tell_spectators(message);
  for (int each = 0; each < seat_count(); ++each) tell(each, message);
}

void Lifecycle::tell_last_word(int seat, const FinishedGame* result, const GameState* state) {
  const RequestId request = std::exchange(awaited_[seat], {});
  if (result != nullptr) {
    const std::string receipt = state != nullptr && !shown_[seat].is_empty()
                                    ? state->receipt_for(seat, result->ended_at, shown_[seat]).json()
                                    : "";
    out_.tell_result(seat, with_id(game_over_for(*result, facts_.players[seat].id, receipt), request));
  } else {
    out_.tell(
        seat,
        with_id(is_match() ? protocol::match_left(protocol::left_for::kUnavailable) : not_stored(), request));
  }
}

void Lifecycle::refuse_waiting_commands(std::string_view refusal) {
  for (int seat = 0; seat < seat_count(); ++seat) {
    for (const RequestId& request : pace_->drop_commands_of(seat)) tell(seat, with_id(refusal, request));
  }
}

// ---- How an event finds its transition ----

template <class Answer>
void Lifecycle::step(Answer awaited) {
  phase_ = std::visit(
      [&](auto& now) -> Phase {
        if constexpr (requires { this->on(std::move(now), std::move(awaited)); }) {
          return on(std::move(now), std::move(awaited));
        } else {
          throw std::logic_error("a game got an answer that it wasn't waiting for");
        }
      },
      phase_);
}

void Lifecycle::advance() {
  if (!is_idle()) return;
  for (int seat = 0; newcomers_.any(); ++seat) {
    if (!newcomers_[seat]) continue;
    newcomers_.reset(seat);
    greet(progress(), seat, /*is_returning=*/true);
  }
  step(event::Woken{});
}

void Lifecycle::take(event::Begun begun) {
  step(begun);
  advance();
}

void Lifecycle::take(event::WriteAnswered write) {
  if (write.was_outage) {
    time_.restart_limits();
    pace_->count_down(time_.now(), Countdown::brief);
  }
  step(write);
  advance();
}

void Lifecycle::take(event::GameDealt dealt) {
  step(std::move(dealt));
}

void Lifecycle::take(event::LevelDealt dealt) {
  step(std::move(dealt));
}

void Lifecycle::take(event::Woken /*woken*/) {
  advance();
}

void Lifecycle::add_to_command(base::Footprint& footprint) const {
  footprint.add_bytes(pace_.get(), kPaceBytes);
  if (const GameState* state = progress().state.get(); state != nullptr && !is_match()) {
    state->add_to_check(footprint);
  }
}

void Lifecycle::add_to_answer(base::Footprint& footprint) const {
  if (const GameState* state = progress().state.get(); state != nullptr && !is_match()) {
    state->add_to_play(footprint);
  }
}

const Progress& Lifecycle::progress() const {
  static const Progress none;
  return std::visit(
      []<class Now>(const Now& now) -> const Progress& {
        if constexpr (std::derived_from<Now, Progress>) {
          return now;
        } else {
          return none;
        }
      },
      phase_);
}

bool Lifecycle::is_idle() const {
  return std::holds_alternative<phase::Playing>(phase_) ||
         std::holds_alternative<phase::AwaitingSeeds>(phase_) ||
         std::holds_alternative<phase::Exiting>(phase_) ||
         std::holds_alternative<phase::AwaitingRetry>(phase_);
}

}  // namespace fairdelve::server
