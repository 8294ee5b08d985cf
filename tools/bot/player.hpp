#pragma once

#include <chrono>
#include <functional>
#include <memory>
#include <optional>
#include <string>

#include "base/json.hpp"
#include "game/bot/explorer.hpp"
#include "net/connection.hpp"
#include "net/event_loop.hpp"
#include "net/protocol/client_messages.hpp"
#include "net/url.hpp"
#include "tools/bot/record.hpp"
#include "tools/bot/tally.hpp"

namespace fairdelve::bot {

struct PlayedGame {
  std::string game_id;
  std::string server_key;
  /// Nothing if the ending was lost with a connection. The server still has it.
  std::optional<std::string> proof_json;
  base::Millis known_over_at = 0;
  Record record;
};

/// How each player plays.
struct Orders {
  net::Url url;
  std::optional<int> games;                ///< Without it, until told to stop.
  std::optional<int> pace_ms;              ///< Without it, the server's cooldown.
  std::optional<std::string> client_seed;  ///< Without it, a random one for each game.
  std::optional<std::string> generator;
  std::optional<std::string> ticket;
  bool keeps_records = false;
  /// Called on the player's loop.
  std::function<void(PlayedGame)> on_game;
};

/// One player, who sees only what the server sends, and comes back when the connection drops. For use on its
/// loop only.
class Player final : public net::ConnectionHandler, public std::enable_shared_from_this<Player> {
 public:
  Player(net::EventLoop& loop, const Orders& orders, Tally& tally, net::Task on_done)
      : loop_(loop), orders_(orders), tally_(tally), on_done_(std::move(on_done)) {}

  void start_at(base::Millis time);
  /// Forfeits the game in play, so that it too has a proof.
  void stop();
  /// Stops at once, and counts as a failure.
  void fail(const std::string& cause);

  void on_text(std::string_view text) override;
  void on_binary() override;
  void on_close(std::uint16_t code) override;

 private:
  struct Game {
    PlayedGame played;
    game::bot::Explorer explorer;
    int pace_ms = 0;
    bool has_begun = false;
  };

  void connect();
  void reconnect(const std::string& cause);
  void finish();

  void take(std::string_view type, const base::JsonField& message, std::string_view text);
  void take_welcome(const base::JsonField& message);
  void take_offer(const base::JsonField& message, std::string_view text);
  void take_view(const game::SeatView& view);
  void take_error(const base::JsonField& message);
  void end_game(const std::string& outcome, std::optional<std::string> proof_json);
  bool has_played_enough() const;

  void ask_for_offer();
  void send(net::protocol::ClientMessage message);
  void send_at(base::Millis time, net::protocol::ClientMessage message);
  void note_received(std::string_view text);

  net::EventLoop& loop_;
  const Orders& orders_;
  Tally& tally_;
  net::Task on_done_;  ///< Empty once it has been called.

  std::shared_ptr<net::Connection> connection_;
  std::optional<std::string> token_;
  std::string server_key_;
  std::optional<base::Millis> cut_off_at_;
  std::unique_ptr<net::Timer> timer_;

  net::protocol::ClientMessage last_sent_;
  std::optional<std::chrono::steady_clock::time_point> move_sent_at_;
  base::Millis next_move_at_ = 0;
  bool awaits_offer_ = false;

  std::unique_ptr<Game> game_;
  int games_played_ = 0;
  bool is_stopping_ = false;
};

}  // namespace fairdelve::bot
