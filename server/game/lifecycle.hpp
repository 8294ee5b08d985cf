#pragma once

#include <array>
#include <memory>
#include <string>
#include <utility>
#include <vector>

#include "net/core/allowance.hpp"
#include "server/game/effects.hpp"
#include "server/game/phases.hpp"
#include "server/game/timekeeper.hpp"
#include "server/store/hidden_names.hpp"

namespace fairdelve::server {

/// What never changes about a game.
struct GameFacts {
  std::string id;
  std::vector<Player> players;  ///< By seat.
  game::SharedRules rules;
};

/// What every game reads of the server.
struct Surroundings {
  const KeyRing& keys;
  const HiddenNames& names;
  const Uptime& uptime;
};

/// One game, solo or match, from its offer to its proof. It is a state machine with no thread, clock, socket
/// or disk: events come in, with the time, and it answers through `Effects`.
///
/// Each step is stored first, then applied, and then told. One is under way at a time, so a refused write
/// leaves nothing to undo.
class Lifecycle {
 public:
  /// The three references must outlive it. Nothing happens before `Begun`.
  Lifecycle(const GameFacts& facts, const Surroundings& surroundings, Effects& out);

  // One of these two comes first.
  void open(AcceptedOffer accepted, bool is_relayed);
  void restore(Progress progress, const StoredGame& stored, Countdown countdown, base::Millis clock_time);

  template <class Event>
  void handle(base::Millis clock_time, Event&& event) {
    time_.set_clock(clock_time);
    take(std::forward<Event>(event));
  }

  /// What a new spectator is told first.
  std::vector<std::string> greeting_for_spectator(base::Millis clock_time);
  // These add what it touches to take a command, and what else it touches once the turn is stored.
  void add_to_command(base::Footprint& footprint) const;
  void add_to_answer(base::Footprint& footprint) const;

 private:
  void take(event::Begun begun);
  void take(event::WriteAnswered write);
  void take(event::GameDealt dealt);
  void take(event::LevelDealt dealt);
  void take(event::Woken woken);
  void take(event::SeedRevealed revealed);
  void take(const event::Commanded& commanded);
  void take(const event::ReceiptAsked& asked);
  void take(event::Reconnected reconnected);

  /// Hands the answer to the phase that waits for it.
  template <class Answer>
  void step(Answer awaited);
  /// If nothing is under way, does what is due, or sets the alarm for it.
  void advance();

  // The transitions, in the order of a game's life.
  Phase on(phase::Offered now, event::Begun begun);
  Phase on(phase::Restored now, event::Begun begun);
  Phase on(phase::StoringRoster now, event::WriteAnswered write);
  Phase on(phase::AwaitingSeeds now, event::Woken woken);
  Phase on(phase::Dealing now, event::GameDealt dealt);
  Phase on(phase::StoringStart now, event::WriteAnswered write);
  Phase on(phase::Playing now, event::Woken woken);
  Phase store_grace_block(Progress game);
  Phase on(phase::StoringGraceBlock now, event::WriteAnswered write);
  Phase store_timesheet(Progress game);
  Phase on(phase::StoringTimesheet now, event::WriteAnswered write);
  Phase begin_turn(Progress game, const Turn& turn);
  Phase on(phase::Descending now, event::LevelDealt dealt);
  Phase store_turn(Progress game, const Turn& turn);
  Phase on(phase::StoringTurn now, event::WriteAnswered write);
  Phase on(phase::Exiting now, event::Woken woken);
  Phase end(Progress game, const GameEnding& ending);
  Phase on(phase::StoringResult now, event::WriteAnswered write);
  Phase on(phase::AwaitingRetry now, event::Woken woken);
  /// `state` is null unless the game began.
  Phase close(SharedResult result, Closure closure = {}, const GameState* state = nullptr);

  Batch with_seats_taken(StartedGame game) const;
  void note_start(const GameState& state);
  void play(GameState& state, const Turn& turn);
  /// If it is due only later, the game is woken then.
  bool is_timesheet_due(const GameState& state);
  /// Whether the game may end at that limit now. If not, it is woken again soon.
  bool may_end(base::Millis limit, const GameEnding& ending);
  void wake_at(base::Millis time) { out_.wake_at(time - time_.lead_ms()); }

  void greet(const Progress& game, int seat, bool is_returning);
  void tell(int seat, std::string_view message);
  /// Tells it as the answer to the seat's awaited request.
  void answer(int seat, std::string_view message);
  /// To that seat, or without one to all seats and the spectators.
  void publish(std::optional<int> seat, std::string_view message);
  void tell_last_word(int seat, const FinishedGame* result, const GameState* state = nullptr);
  void refuse_waiting_commands(std::string_view refusal);

  /// Empty before the game has begun, and once it is over.
  const Progress& progress() const;
  /// Whether it waits for the players or the time, and not for the store or a dealer.
  bool is_idle() const;
  int seat_count() const { return static_cast<int>(facts_.players.size()); }
  bool is_match() const { return facts_.rules->match.has_value(); }
  std::vector<Player> shown_players() const { return surroundings_.names.masked(facts_.players); }

  const GameFacts& facts_;
  const Surroundings& surroundings_;
  Effects& out_;

  Phase phase_;
  Timekeeper time_;
  std::unique_ptr<Pace> pace_;
  /// Their new connections hear nothing until the game is idle, and they have been shown how it stands.
  SeatSet newcomers_;
  /// By seat, the request that its next start, view or ending answers.
  boost::container::small_vector<RequestId, 1> awaited_;
  boost::container::small_vector<fairness::ShownViews, 1> shown_;  ///< By seat, to its present connection.
  std::array<net::Allowance, game::kMaxSeats> receipts_;
};

}  // namespace fairdelve::server
