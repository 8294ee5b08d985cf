#pragma once

#include <chrono>
#include <functional>
#include <memory>
#include <optional>
#include <string>

#include "net/core/event_loop.hpp"
#include "net/websocket/connection.hpp"
#include "tools/bot/orders.hpp"
#include "tools/bot/seat.hpp"
#include "tools/bot/tally.hpp"

namespace fairdelve::bot {

/// One player, who sees only what the server sends, and comes back when the connection drops. For use on its
/// loop only.
class Player final : public net::ConnectionHandler, public std::enable_shared_from_this<Player> {
 public:
  struct Part {
    std::string name = "bot";
    bool is_reserve = false;  ///< It queues only when called, and keeps nothing.
    std::function<void(Player&, const base::JsonField& lobby)> on_lobby;
    net::Task on_done;
  };

  Player(net::EventLoop& loop, const Orders& orders, Tally& tally, Part part)
      : loop_(loop), orders_(orders), tally_(tally), part_(std::move(part)) {}

  const std::string& id() const { return id_; }

  void start_at(base::Millis time);
  /// Forfeits the game in play, so that it too has a proof.
  void stop();
  /// Stops at once, and counts as a failure.
  void fail(const std::string& cause);
  /// As soon as it can.
  void join_queue();
  /// Each does nothing in a game.
  void leave_queue();
  void stop_waiting();

  void on_text(std::string_view text) override;
  void on_binary() override;
  void on_close(std::uint16_t code) override;

 private:
  struct Game {
    Seat seat;
    Record record;
    bool has_begun = false;       ///< It has a roster, and so will have a result.
    bool was_put_off = false;     ///< The last message was refused for now.
    base::Millis started_at = 0;  ///< By the loop's clock.
    base::Millis receipt_due_at = 0;
    int turn = 0;
    base::Millis turn_seen_at = 0;
  };

  void connect();
  void reconnect(const std::string& cause);
  void await_ending_briefly();
  void finish();

  void take(std::string_view type, const base::JsonField& message, std::string_view text);
  void take_welcome(const base::JsonField& message);
  void take_offer(const base::JsonField& message, std::string_view text);
  void take_match_news(std::string_view type, const base::JsonField& message);
  void take_game_news(std::string_view type, const base::JsonField& message);
  void take_view(const game::SeatView& view);
  void take_error(const base::JsonField& message);
  void end_game(const std::string& outcome, std::optional<std::string> proof_json);
  bool has_played_enough() const;

  void seek_game();
  void ask_for_offer();
  void send(net::protocol::ClientMessage message);
  void send_at(base::Millis time, net::protocol::ClientMessage message);
  bool keeps_record() const { return game_ && orders_.keeps_records && !part_.is_reserve; }
  void note_received(std::string_view text);

  net::EventLoop& loop_;
  const Orders& orders_;
  Tally& tally_;
  Part part_;
  bool is_done_ = false;

  std::shared_ptr<net::Connection> connection_;
  std::optional<std::string> token_;
  std::string id_;
  std::string server_key_;
  std::optional<base::Millis> cut_off_at_;
  std::unique_ptr<net::Timer> timer_;

  net::protocol::ClientMessage last_sent_;
  std::optional<std::chrono::steady_clock::time_point> move_sent_at_;
  base::Millis next_move_at_ = 0;
  bool awaits_offer_ = false;
  bool is_queued_ = false;
  bool is_called_ = false;  ///< To the queue, before it could go.

  std::unique_ptr<Game> game_;
  int games_played_ = 0;
  std::string bet_json_;         ///< Empty unless its ticket holds a bet, which is then its only game.
  bool must_place_bet_ = false;  ///< This connection came by token, which carries no bet.
  bool has_spent_bet_ = false;
  bool is_stopping_ = false;
};

}  // namespace fairdelve::bot
