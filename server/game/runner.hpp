#pragma once

#include <atomic>
#include <functional>
#include <memory>
#include <optional>
#include <string>
#include <vector>

#include "server/game/audience.hpp"
#include "server/game/dealing_costs.hpp"
#include "server/game/lifecycle.hpp"
#include "server/game/signs_of_life.hpp"
#include "server/game/wager.hpp"
#include "server/metrics/metrics.hpp"

namespace fairdelve::server {

class GameRunner;

/// What all runners share.
struct GameServices {
  Surroundings surroundings;
  Store& store;
  Outages& outages;
  const SignsOfLife& signs_of_life;
  Metrics& metrics;
  FairQueue& openers;  ///< Where a game is dealt and signed, so that a rush of starts delays no descent.
  FairQueue& dealers;  ///< Where each further level is dealt again.
  DealingCosts& costs;
  Chain* chain = nullptr;  ///< Only if the rules follow a daemon.
};

/// A player who is about to take a seat.
struct Entrant {
  Player player;
  std::shared_ptr<net::Connection> connection;
  std::string seed_hash;    ///< Each has a seal,
  std::string client_seed;  ///< or a solo player has sent the seed itself.
  RequestId request;        ///< Their latest, until it is answered.
  bool is_relayed = false;  ///< Their messages come through another node.
  SharedWager wager;
};

/// Gives one game's Lifecycle a thread, a clock, the store and the connections. Any thread may call the
/// public functions. Whoever begins it must keep it until it has closed.
class GameRunner final : public std::enable_shared_from_this<GameRunner>, private Effects {
 public:
  enum class Stage : std::uint8_t {
    opening,
    playing,
    finished,
    refused,  ///< Its first statement couldn't be stored, so it never was.
  };
  using OnClose = std::function<void(const GameRunner&, const Closure&)>;

  /// It lives on `home`. `owner` is whose turn it takes at the dealers.
  GameRunner(const GameServices& services, GameFacts facts, net::Executor& home, std::string owner = "");

  // One of these two comes first, before any other thread knows of the game. `begin` follows.
  void open(SignedOffer offer, const std::vector<Entrant>& entrants);
  void restore(Progress progress, const StoredGame& stored, Countdown countdown);
  /// `on_close` is called before the players hear of the end.
  void begin(OnClose on_close);

  /// Moves the player's seat to this connection, and shows it how the game stands.
  void attach(const std::string& player_id, std::weak_ptr<net::Connection> connection, bool is_relayed);
  /// The connection has closed.
  void note_drop(std::shared_ptr<net::Connection> connection);
  /// For a seat that is out. It is told that it has left, and nothing more. `then` runs where it is
  /// connected.
  void detach(const std::string& player_id, std::shared_ptr<net::Connection> connection, RequestId request,
              net::Task then);
  void reveal(std::shared_ptr<net::Connection> sender, std::string client_seed, RequestId request);
  void submit(const std::shared_ptr<net::Connection>& sender, Command command);
  void ask_for_receipt(std::shared_ptr<net::Connection> sender, RequestId request);
  /// For a game that has started. Null if it has `most` already.
  std::shared_ptr<Spectator> admit_spectator(std::shared_ptr<net::Connection> connection, int most,
                                             RequestId request);
  /// The chain has changed.
  void wake();

  /// Adds what a command from this thread will touch.
  void add_to(base::Footprint& footprint) const;

  const GameFacts& facts() const { return facts_; }
  const std::string& id() const { return facts_.id; }
  Stage stage() const { return stage_; }
  /// Nothing until the start is stored.
  std::optional<base::Millis> started_at() const;
  bool has_put_out(const std::string& player_id) const { return SeatSet(seats_out_)[seat_of(player_id)]; }
  int spectators() const { return spectators_; }

 private:
  void store(Batch batch) override;
  void deal_game(Opening opening) override;
  void deal_level(const std::string& master_seed, int depth, std::string_view fingerprint) override;
  void wake_at(base::Millis clock_time) override;
  void tell(int seat, std::string_view message) override;
  bool has_spectators() const override { return spectators_ > 0; }
  void tell_spectators(std::string_view message) override { audience_.show(message); }
  void tell_result(int seat, std::string_view message) override;
  void note_started(base::Millis started_at) override;
  void note_seats_out(SeatSet seats) override { seats_out_ = static_cast<unsigned>(seats.to_ulong()); }
  void note_turn_told(base::Millis delay_ms) override;
  void note_turn_refused() override { services_.metrics.refusals.add(refused_for::kStore); }
  void note_wrong_level(std::string_view detail) override;
  void note_closed(const Closure& closure) override;

  /// Runs the task at home, and keeps the runner until then.
  template <class Work>
  void post(Work work);
  /// A failure in the middle of a transition leaves no phase to go on from. So it ends the process, even
  /// within a connection's handler, and the game is resumed from the store.
  template <class Event>
  void handle(Event&& event) noexcept;
  void take_answer(bool stored);
  /// A healthy store has refused a roster with bets.
  void find_spent_bets();
  void note_incident(Incident incident);
  void note_answer_footprint();
  int seat_of(const std::string& player_id) const;
  /// Nothing for a connection that another has replaced.
  std::optional<int> seat_of(const net::Connection& connection) const;

  const GameServices& services_;
  net::Executor& home_;
  const GameFacts facts_;
  std::atomic<int> tasks_on_their_way_ = 0;

  // What other threads may read.
  std::atomic<Stage> stage_ = Stage::opening;
  std::atomic<unsigned> seats_out_ = 0;
  std::atomic<int> spectators_ = 0;
  std::atomic<base::Millis> started_at_ = 0;

  // At home alone.
  boost::container::small_vector<std::weak_ptr<net::Connection>, 1> connections_;  ///< By seat.
  base::Millis handled_at_ = 0;
  base::Millis write_asked_at_ = 0;
  base::Millis alarm_at_ = 0;
  std::unique_ptr<net::Timer> alarm_;
  Audience audience_;
  Lifecycle lifecycle_;
  base::Footprint answer_footprint_;  ///< As of the last answer from the store.
  const std::string owner_;
  std::vector<std::string> bet_ids_;  ///< By seat, until the roster's write is answered.
  int incidents_ = 0;
  OnClose on_close_;
};

}  // namespace fairdelve::server
