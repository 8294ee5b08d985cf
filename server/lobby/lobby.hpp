#pragma once

#include <list>
#include <map>
#include <memory>
#include <mutex>
#include <optional>
#include <string>
#include <unordered_map>
#include <vector>

#include "server/lobby/held_rooms.hpp"
#include "server/lobby/invitations.hpp"
#include "server/lobby/queue_bans.hpp"
#include "server/registry/launcher.hpp"

namespace fairdelve::server {

/// What a player waits for.
struct MatchWish {
  game::SharedRules rules;
  std::optional<int> seats;  ///< Without it, the operator's number.
  std::optional<std::string> room;
  std::optional<std::string> rematch_of;
  bool is_held = false;              ///< A room that only its host starts.
  std::optional<std::string> after;  ///< The room's last match, if the player knows of it.
  std::string stake;                 ///< The amount and the currency. Empty for free play.

  bool is_public() const { return !room && !rematch_of; }
};

/// A match that the store refused, since some of its bets were spent.
struct RefusedMatch {
  std::string game_id;
  RequestId seal;  ///< One seat's, which has had no answer.
};

/// The same for all who wait together.
std::string queue_key(const MatchWish& wish);

/// Brings players together, and takes them from the queue through the offer to their seals. Nothing here is
/// stored. Any thread may call it. Its executor must have stopped before it is destroyed.
class Lobby {
 public:
  /// Where a player finds the game that they were dealt into, once the lobby no longer holds them.
  using Place = std::shared_ptr<GameRunner>;
  /// A player's request to wait.
  struct Claim {
    Entrant entrant;
    std::shared_ptr<Place> place;
    bool was_asked_for = true;  ///< False if the server has put them back in the queue.
    /// Has them wait again, on their executor, after another seat has kept their match from starting.
    std::function<void(const std::optional<RefusedMatch>&)> rejoin;
    std::optional<Invitation> invitation;  ///< For a rematch.
  };

  /// The executor is its clock, and runs its timers.
  Lobby(Registry& registry, Launcher& launcher, const RateLimits& limits, const Uptime& uptime,
        net::Executor& executor, int seats, base::Millis wait_ms)
      : registry_(registry),
        launcher_(launcher),
        limits_(limits),
        uptime_(uptime),
        executor_(executor),
        usual_seats_(seats),
        wait_ms_(wait_ms) {}

  /// Of the room that it asks for, if anyone waits in it.
  game::SharedRules rules_of_room(const MatchWish& wish) const;
  /// In place of wherever the player waited before. Returns the error, if they can't. Throws InputError if
  /// the room is for another kind of match.
  std::optional<std::string> join(Claim claim, const MatchWish& wish);
  /// Returns the error, unless the entrant hosts a room that can start.
  std::optional<std::string> start_room(const Entrant& entrant);
  void rename(const Entrant& entrant);
  void repeat_invitations_to(const std::string& player_id) const;
  /// How long the player is still kept out of the public queues, or 0.
  base::Millis ban_left_ms(const Entrant& entrant) const;
  void leave(const std::string& player_id, const net::Connection& connection);
  /// Closes the connections of those who wait in such a queue, in a way that has them come back.
  void send_away_from(const std::function<bool(const std::string& queue)>& has_moved);
  /// False if that isn't the offer that the player holds.
  bool seal(const Entrant& entrant, const std::string& game_id, std::string seed_hash);
  bool holds(const std::string& player_id, const net::Connection& connection) const;

 private:
  struct Member : Claim {
    base::Millis joined_at = 0;
    base::Millis unsealed_ms = 0;  ///< How long it has sat on withdrawn offers, since it last sealed.
  };
  /// It is open to others, then closed, and then has an offer. A held room stays open until its match has
  /// begun, and waits for its host again if anyone leaves.
  struct Party {
    MatchWish wish;
    std::vector<Member> members;
    bool is_open = true;
    std::optional<SignedOffer> offer;
    std::optional<base::Millis> due_at;  ///< For the rest to come, for another try, or for the seals.
  };
  using SharedParty = std::shared_ptr<Party>;

  // With the mutex held.
  bool is_waiting(const std::string& player_id, const net::Connection& connection) const;
  bool admits(const MatchWish& wish) const;
  /// The error for one who comes too late for a held room.
  std::optional<std::string> turn_away(const std::string& player_id, const MatchWish& wish) const;
  const std::string& host_of(const Party& room) const;
  void forget(const std::string& player_id);
  void add(Member member, const MatchWish& wish);
  void remove(const std::string& player_id);
  /// After any change of its members.
  void regroup(const SharedParty& party);
  /// For the one member that a closed party has left.
  void send_back(Party& party);
  void close(const SharedParty& party);
  void make_offer(const SharedParty& party);
  void start(const SharedParty& party, const SignedOffer& offer);
  /// Takes the mutex. For a public match that those seats have cancelled.
  void reseat(const std::vector<Member>& members, const std::vector<int>& withheld);
  /// Takes the mutex. For a match that was refused for those seats' bets.
  void requeue(const std::vector<Member>& members, const std::string& game_id, SeatSet spent, bool is_public);
  /// By way of the game's own executor, so that its last word goes out first.
  static void rejoin(const Member& member, const Member& first, std::optional<RefusedMatch> refused);
  bool is_owed_a_seat(const std::string& player_id) const;
  QueueBans::Seat seat_of(const Entrant& entrant) const;
  /// Of the party's offer, which is about to be withdrawn.
  void count_unsealed_time(Party& party);
  /// Those who have sat on offers for at least that long.
  void drop_the_unsealed(Party& party, base::Millis for_ms);
  /// When the seals could first come in without a break.
  base::Millis sealing_began_at(const Party& party, const SignedOffer& offer) const;
  void hold_back(const SharedParty& party);
  void take_due_step(const SharedParty& party);
  void announce(Party& party) const;
  void set_due(const SharedParty& party, base::Millis time);

  Registry& registry_;
  Launcher& launcher_;
  const RateLimits& limits_;
  const Uptime& uptime_;
  net::Executor& executor_;
  int usual_seats_;
  base::Millis wait_ms_;

  mutable std::mutex mutex_;
  std::map<std::string, SharedParty> open_parties_;  ///< By what they wait for.
  std::unordered_map<std::string, SharedParty> party_by_player_;

  QueueBans bans_;
  HeldRooms held_rooms_;
  Invitations invitations_;
  /// Those whose match was just cancelled by another, each with the time of that.
  std::unordered_map<std::string, base::Millis> owed_a_seat_;
  std::list<std::unique_ptr<net::Timer>> timers_;  ///< On the executor alone.
};

}  // namespace fairdelve::server
