#include "server/game/runner.hpp"

#include <algorithm>
#include <utility>

#include <spdlog/spdlog.h>

#include "net/protocol/server_messages.hpp"

namespace fairdelve::server {
namespace {

/// Or a client that reconnects without end would fill the store.
constexpr int kMostConnectsAndDrops = 200;

}  // namespace

GameRunner::GameRunner(const GameServices& services, GameFacts facts, net::Executor& home, std::string owner)
    : services_(services),
      home_(home),
      facts_(std::move(facts)),
      connections_(facts_.players.size()),
      lifecycle_(facts_, services.surroundings, *this),
      owner_(std::move(owner)) {}

template <class Work>
void GameRunner::post(Work work) {
  ++tasks_on_their_way_;
  home_.post([self = shared_from_this(), work = std::move(work)]() mutable {
    --self->tasks_on_their_way_;
    work();
  });
}

template <class Event>
void GameRunner::handle(Event&& event) noexcept {
  handled_at_ = home_.now();
  lifecycle_.handle(handled_at_, std::forward<Event>(event));
}

// ---- What comes in ----

void GameRunner::open(SignedOffer offer, const std::vector<Entrant>& entrants) {
  AcceptedOffer accepted{.offer = std::move(offer), .unsealed_seed = entrants.front().client_seed};
  for (std::size_t seat = 0; seat < entrants.size(); ++seat) {
    const Entrant& entrant = entrants[seat];
    connections_[seat] = entrant.connection;
    accepted.requests.push_back(entrant.request);
    if (!entrant.seed_hash.empty()) accepted.seals.push_back({entrant.player.id, entrant.seed_hash});
    if (const SharedWager& wager = entrant.wager) {
      accepted.seals.at(seat).bet = wager->bet;
      accepted.bets.push_back({wager->bet, entrant.player.id, id(), wager->issued_at, home_.now()});
      bet_ids_.push_back(wager->bet.id);
    }
  }
  lifecycle_.open(std::move(accepted), std::ranges::any_of(entrants, &Entrant::is_relayed));
}

void GameRunner::restore(Progress progress, const StoredGame& stored, Countdown countdown) {
  lifecycle_.restore(std::move(progress), stored, countdown, home_.now());
}

void GameRunner::begin(OnClose on_close) {
  post([this, on_close = std::move(on_close)]() mutable {
    on_close_ = std::move(on_close);
    handle(event::Begun{});
  });
}

void GameRunner::attach(const std::string& player_id, std::weak_ptr<net::Connection> connection,
                        bool is_relayed) {
  post([this, seat = seat_of(player_id), connection = std::move(connection), is_relayed] {
    // Of two takeovers that crossed, the one that lost has been closed.
    if (const auto holder = connection.lock(); !holder || !holder->is_open()) return;
    connections_[seat] = connection;
    note_incident({.kind = std::string(incidents::kConnect), .seat = seat});
    handle(event::Reconnected{seat, is_relayed});
  });
}

void GameRunner::note_drop(std::shared_ptr<net::Connection> connection) {
  post([this, connection = std::move(connection)] {
    if (const auto seat = seat_of(*connection)) {
      note_incident({.kind = std::string(incidents::kDrop), .seat = seat});
    }
  });
}

// Nobody waits for it, since no result depends on it.
void GameRunner::note_incident(Incident incident) {
  if (stage_ == Stage::finished || stage_ == Stage::refused || incidents_ == kMostConnectsAndDrops) return;
  ++incidents_;
  incident.game_id = id();
  incident.at = home_.now();
  services_.store.write({std::move(incident)}, home_, [](bool /*stored*/) {});
}

void GameRunner::detach(const std::string& player_id, std::shared_ptr<net::Connection> connection,
                        RequestId request, net::Task then) {
  note_ending_told(services_.store, {player_id, id()}, home_);
  post([this, seat = seat_of(player_id), connection = std::move(connection), request = std::move(request),
        then = std::move(then)] {
    connections_[seat].reset();
    connection->send(
        net::protocol::with_id(net::protocol::match_left(net::protocol::left_for::kAsked), request));
    connection->executor().post(then);
  });
}

void GameRunner::reveal(std::shared_ptr<net::Connection> sender, std::string client_seed, RequestId request) {
  post([this, sender = std::move(sender), seed = std::move(client_seed), request = std::move(request)] {
    if (const auto seat = seat_of(*sender)) handle(event::SeedRevealed{*seat, seed, request});
  });
}

// A solo game lives where its player is connected, so its moves are handled at once, unless that would
// overtake something.
void GameRunner::submit(const std::shared_ptr<net::Connection>& sender, Command command) {
  const auto take = [this, command = std::move(command)](const net::Connection& from) {
    if (const auto seat = seat_of(from)) handle(event::Commanded{*seat, command});
  };
  if (home_.is_current() && tasks_on_their_way_ == 0) {
    take(*sender);
  } else {
    post([take, sender] { take(*sender); });
  }
}

void GameRunner::ask_for_receipt(std::shared_ptr<net::Connection> sender, RequestId request) {
  post([this, sender = std::move(sender), request = std::move(request)] {
    if (const auto seat = seat_of(*sender)) handle(event::ReceiptAsked{*seat, request});
  });
}

std::shared_ptr<Spectator> GameRunner::admit_spectator(std::shared_ptr<net::Connection> connection, int most,
                                                       RequestId request) {
  const bool has_room = spectators_++ < most;
  net::Executor& executor = connection->executor();
  const auto give_up_place = [game = weak_from_this()](void* /*nothing*/) {
    if (const auto self = game.lock()) --self->spectators_;
  };
  auto spectator = std::make_shared<Spectator>(Spectator{std::move(connection), {nullptr, give_up_place}});
  if (!has_room) return nullptr;
  post([this, &executor, weak = std::weak_ptr(spectator), request = std::move(request)] {
    std::vector<std::string> greeting = lifecycle_.greeting_for_spectator(home_.now());
    greeting.front() = net::protocol::with_id(greeting.front(), request);
    audience_.admit(executor, weak, std::move(greeting));
  });
  return spectator;
}

void GameRunner::wake() {
  post([this] { handle(event::Woken{}); });
}

void GameRunner::add_to(base::Footprint& footprint) const {
  if (!home_.is_current()) return;
  footprint.add_between(this, &answer_footprint_);
  lifecycle_.add_to_command(footprint);
}

std::optional<base::Millis> GameRunner::started_at() const {
  const base::Millis time = started_at_;
  return time == 0 ? std::nullopt : std::optional(time);
}

// ---- What goes out ----

// A game closes only on an answer from the store, so it is kept until then. Capturing no more than `this`
// saves every turn an allocation.
void GameRunner::store(Batch batch) {
  write_asked_at_ = handled_at_;
  // Whoever takes the game up reads this write beside the stored sign of life. A turn would hide an outage
  // that the sign lacks, and a timesheet would be paired with an earlier server's.
  if (services_.signs_of_life.is_one_due(handled_at_)) {
    batch.emplace_back(services_.signs_of_life.make(handled_at_));
  }
  services_.store.write(
      std::move(batch), home_, [this](bool stored) { take_answer(stored); }, &answer_footprint_);
}

void GameRunner::take_answer(bool stored) {
  const std::shared_ptr<GameRunner> kept = shared_from_this();
  handled_at_ = home_.now();
  // A healthy store refuses a start only for a spent bet, or a game on another node, and that is no outage.
  const bool was_outage = stored ? handled_at_ - write_asked_at_ > kLongestStallMs
                                 : stage_ == Stage::playing || !services_.store.is_healthy();
  if (was_outage) services_.outages.note_write(write_asked_at_, handled_at_, stored);
  if (!stored && !was_outage && !bet_ids_.empty()) {
    find_spent_bets();
    return;
  }
  bet_ids_.clear();
  lifecycle_.handle(handled_at_, event::WriteAnswered{stored, was_outage});
  note_answer_footprint();
}

void GameRunner::find_spent_bets() {
  services_.store.look_up(ask::Bets{bet_ids_}, home_, [this, kept = shared_from_this()](const auto& found) {
    event::WriteAnswered refusal;
    for (auto id = bet_ids_.begin(); found && id != bet_ids_.end(); ++id) {
      refusal.spent[id - bet_ids_.begin()] =
          std::find(bet_ids_.begin(), id, *id) != id ||
          std::ranges::any_of(found->bets, [&](const BetRow& row) { return row.bet.id == *id; });
    }
    handle(refusal);
  });
}

void GameRunner::note_answer_footprint() {
  answer_footprint_.clear();
  add_to(answer_footprint_);
  lifecycle_.add_to_answer(answer_footprint_);
  if (const auto connection = connections_.front().lock()) connection->add_to_send(answer_footprint_);
}

void GameRunner::deal_game(Opening opening) {
  auto job = [this, kept = shared_from_this(), opening = std::move(opening)]() mutable {
    // A task must be able to be copied, and the state can't be.
    const auto dealt = std::make_shared<event::GameDealt>();
    services_.costs.note(*facts_.rules, cost_of([&] {
      dealt->state = GameState::open(std::move(opening), services_.surroundings.keys, home_, services_.chain);
    }));
    post([this, dealt] { handle(std::move(*dealt)); });
  };
  services_.openers.post(owner_, std::move(job), services_.costs.of(*facts_.rules));
}

void GameRunner::deal_level(const std::string& master_seed, int depth, std::string_view fingerprint) {
  services_.dealers.post(owner_, [this, kept = shared_from_this(), master_seed, depth,
                                  promised = std::string(fingerprint)] {
    post([this, level = fairness::deal_level_again(*facts_.rules, master_seed, depth, promised)]() mutable {
      handle(event::LevelDealt{std::move(level)});
    });
  });
}

// An alarm that rings early does no harm, so most moves leave it as it is.
void GameRunner::wake_at(base::Millis clock_time) {
  if (alarm_ && alarm_at_ <= clock_time) return;
  alarm_at_ = clock_time;
  alarm_ = home_.at(clock_time, [this] {
    alarm_.reset();
    handle(event::Woken{});
  });
}

void GameRunner::tell(int seat, std::string_view message) {
  if (const auto connection = connections_[seat].lock()) connection->send(message);
}

// A player who is away gets the result with their next `hello`.
void GameRunner::tell_result(int seat, std::string_view message) {
  const auto connection = connections_[seat].lock();
  if (!connection || !connection->is_open()) return;
  note_ending_told(services_.store, {facts_.players[seat].id, id()}, home_);
  connection->send(message);
}

void GameRunner::note_started(base::Millis started_at) {
  spdlog::debug("game {} started for player {}", id(), facts_.players.front().id);
  started_at_ = started_at;
  stage_ = Stage::playing;
}

void GameRunner::note_turn_told(base::Millis delay_ms) {
  Histogram& delays = facts_.rules->match ? services_.metrics.ticks : services_.metrics.moves;
  delays.add(std::chrono::milliseconds(delay_ms));
}

void GameRunner::note_wrong_level(std::string_view detail) {
  spdlog::critical("game {} is void: {}", id(), detail);
}

void GameRunner::note_closed(const Closure& closure) {
  alarm_.reset();
  if (const FinishedGame* result = closure.result) {
    const std::string_view reason = closure.void_reason;
    const bool is_servers_fault = !reason.empty() && reason != fairness::void_reasons::kMissingReveal;
    spdlog::log(is_servers_fault ? spdlog::level::warn : spdlog::level::info,
                "game {} ended on turn {}: {}{}{}", id(), closure.turns, result->outcome,
                reason.empty() ? "" : ", ", reason);
    services_.metrics.endings.add(result->outcome);
    if (!reason.empty()) services_.metrics.voids.add(reason);
    Batch outages;
    for (const Outage& outage : closure.outages) {
      if (started_at_ == 0 || outage.until < started_at_) continue;
      outages.emplace_back(Incident{id(), std::string(outage.reason), outage.from, {}, outage.until});
    }
    if (!outages.empty()) services_.store.write(std::move(outages), home_, [](bool /*stored*/) {});
  }
  std::exchange(on_close_, nullptr)(*this, closure);
  stage_ = closure.result != nullptr ? Stage::finished : Stage::refused;
}

int GameRunner::seat_of(const std::string& player_id) const {
  return static_cast<int>(std::ranges::find(facts_.players, player_id, &Player::id) - facts_.players.begin());
}

std::optional<int> GameRunner::seat_of(const net::Connection& connection) const {
  for (int seat = 0; seat < std::ssize(connections_); ++seat) {
    if (connections_[seat].lock().get() == &connection) return seat;
  }
  return std::nullopt;
}

}  // namespace fairdelve::server
