#pragma once

#include <memory>
#include <variant>

#include "server/game/effects.hpp"
#include "server/game/pace.hpp"
#include "server/game/sealing.hpp"

/// The phases of a game, in their order, and the events that move it on. lifecycle.cpp has the transitions.
namespace fairdelve::server {

/// An offer that its players have taken.
struct AcceptedOffer {
  SignedOffer offer;
  std::vector<fairness::SealedSeat> seals;  ///< Empty if a solo player has sent the seed itself,
  std::string unsealed_seed;                ///< which is then this.
  std::vector<RequestId> requests;          ///< By seat.
  std::vector<SpentBet> bets;               ///< One for each seat, or none.
};

/// How far a game has come. It has a sealing from its roster to its start, and a state from then on.
struct Progress {
  std::unique_ptr<Sealing> sealing;
  std::unique_ptr<GameState> state;
};

namespace phase {

/// A new game begins here.
struct Offered {
  std::unique_ptr<AcceptedOffer> accepted;
};
/// A game from the store begins here.
struct Restored : Progress {};

struct StoringRoster : Progress {
  std::vector<RequestId> seals;
};
struct AwaitingSeeds : Progress {};
struct Dealing : Progress {};
struct StoringStart : Progress {
  std::unique_ptr<GameState> dealt;  ///< Nobody may see it yet.
};

struct Playing : Progress {};
/// A block has landed in the grace time, so the game races the next.
struct StoringGraceBlock : Progress {};
/// It has been taken up, its daemon has answered since, or a seat is now relayed. Its next server must know.
struct StoringTimesheet : Progress {};
/// The turn leads to a level that must first be dealt again.
struct Descending : Progress {
  Turn turn;
};
struct StoringTurn : Progress {
  Turn turn;
};

/// The last move pays, unless a block comes within the exit delay. Nothing that the player does matters now.
struct Exiting : Progress {};

struct StoringResult : Progress {
  GameEnding ending;
  SharedResult result;
};
/// The ending is decided, but the store has refused it.
struct AwaitingRetry : Progress {
  GameEnding ending;
  base::Millis retry_at = 0;
};
struct Over {
  SharedResult result;  ///< Null if the game was never stored.
};

}  // namespace phase

using Phase = std::variant<phase::Offered, phase::Restored, phase::StoringRoster, phase::AwaitingSeeds,
                           phase::Dealing, phase::StoringStart, phase::Playing, phase::StoringGraceBlock,
                           phase::StoringTimesheet, phase::Descending, phase::StoringTurn, phase::Exiting,
                           phase::StoringResult, phase::AwaitingRetry, phase::Over>;

namespace event {

// What a phase waits for.
struct Begun {};
struct WriteAnswered {
  bool stored = false;
  bool was_outage = false;  ///< The store failed or stalled, which the players get back.
  SeatSet spent;            ///< The seats for whose bets a roster was refused.
};
struct GameDealt {
  std::unique_ptr<GameState> state;
};
struct LevelDealt {
  fairness::DealtLevel level;
};

// What may come in any phase.
/// A time has come, or the chain has changed.
struct Woken {};
struct SeedRevealed {
  int seat = 0;
  std::string client_seed;
  RequestId request;
};
struct Commanded {
  int seat = 0;
  Command command;
};
struct ReceiptAsked {
  int seat = 0;
  RequestId request;
};
/// The seat has a new connection.
struct Reconnected {
  int seat = 0;
  bool is_relayed = false;
};

}  // namespace event
}  // namespace fairdelve::server
