#pragma once

#include <map>
#include <memory>
#include <optional>
#include <string>
#include <vector>

#include "game/bot/policy.hpp"
#include "game/core/dice.hpp"
#include "net/protocol/client_messages.hpp"
#include "tests/rig/receipt_watch.hpp"
#include "tests/simulation/line.hpp"

namespace fairdelve::simulation {

/// What the players of one run share.
struct Venue {
  server::Sandbox& sandbox;
  Deployment& deployment;
  Referee& referee;
  game::Dice& dice;
  Counts& counts;
  std::string mode;               ///< Of its matches.
  int match_milli = 0;            ///< How often a player would rather have one.
  int mishap_milli = 0;           ///< How often a message is lost, and how often one is repeated.
  int bet_milli = 0;              ///< How often a player bets on the next game.
  std::vector<std::string> bets;  ///< The ids so far.
  std::string latest_game_id;     ///< For spectators.
  bool is_closing = false;        ///< No game is begun any more.
};

/// Acts on what it has heard so far, and doesn't wait for answers. It keeps a record, as a real client does.
class RestlessPlayer {
 public:
  explicit RestlessPlayer(Venue& venue) : venue_(venue) {}

  void act();
  /// The server learns of it at once, or only when the player comes back.
  void lose_line(bool tells_server);

 private:
  enum class Doing : std::uint8_t { nothing, waiting, sealed, playing, watching };

  void connect();
  void take(const Message& received);
  void take_offer(const base::JsonField& offer);
  void take_start(const base::JsonField& message);
  void take_ending(const base::JsonField& message);
  void seek_game();
  void place_bet(const std::string& mode);
  void play();
  void send(const net::protocol::ClientMessage& message);
  void note(std::string_view way, std::string_view text);

  Venue& venue_;
  std::optional<Line> line_;
  std::optional<std::string> token_;
  std::string id_;
  Doing doing_ = Doing::nothing;
  std::string game_id_;
  std::optional<std::string> rematch_of_;

  std::unique_ptr<game::bot::Policy> policy_;
  net::protocol::PlayerMove move_;
  fairness::ReceiptWatch receipts_;
  /// By game, as a client keeps them: a server that lost a seat's leaving brings the player back to it.
  std::map<std::string, std::string> records_;
  std::string recorded_game_id_;
};

}  // namespace fairdelve::simulation
