#pragma once

#include <functional>
#include <memory>
#include <optional>
#include <string>
#include <variant>
#include <vector>

#include "net/protocol/client_messages.hpp"
#include "net/websocket/connection.hpp"
#include "server/session/services.hpp"

namespace fairdelve::server {

std::string binary_refusal();

/// One client's side of the protocol, as a state machine on its connection's executor.
class Session final : public net::ConnectionHandler, public std::enable_shared_from_this<Session> {
 public:
  /// `on_handover` is called if the session belongs on another node. It is then of no more use.
  Session(std::shared_ptr<net::Connection> connection, const SessionServices& services,
          std::function<void(Handover)> on_handover = {})
      : connection_(std::move(connection)), services_(services), on_handover_(std::move(on_handover)) {}

  void on_text(std::string_view text) override;
  void on_binary() override;
  void on_close(std::uint16_t code) override;
  void add_to(base::Footprint& footprint) const override;

  /// In place of `hello`, for a session that has been handed over.
  void arrive(Identity identity);

 private:
  /// It has yet to say `hello`.
  struct Anonymous {};
  /// The store is asked for the player's last game.
  struct LookingUpPlayer {};
  /// It is between games. It may hold an offer, and watch a game.
  struct Free {
    std::unique_ptr<SignedOffer> offer;
    std::shared_ptr<Spectator> spectator;
  };
  /// The store is asked which node has the game that it wants to watch.
  struct LookingUpGame {
    Free before;
  };
  struct Queued {
    std::shared_ptr<Lobby::Place> place;
    bool was_asked_for = true;  ///< If not, asking for anything else leaves the queue.
  };
  struct InGame {
    std::shared_ptr<GameRunner> game;
    std::unique_ptr<SignedOffer>
        offer;          ///< Until the game has started, since a refused start leaves it good.
    SharedWager wager;  ///< The same.
  };
  /// It waits for the last news of a match that it has left, which must not come after the next game's first.
  struct LeavingMatch {};
  /// The connection has closed, or the session has been handed over.
  struct Ended {};
  using State =
      std::variant<Anonymous, LookingUpPlayer, Free, LookingUpGame, Queued, InGame, LeavingMatch, Ended>;

  void handle(std::string_view text);
  /// Ends a wait for the store or a game, and handles the messages that came meanwhile.
  void go_on_as(State state);
  /// Takes the steps that other threads have decided: from the queue into a match, and out of a game that is
  /// over.
  void catch_up();

  // Each throws InputError for a bad field.
  void on(const net::protocol::Hello& hello);
  void on(const net::protocol::Ping& ping);
  void on(const net::protocol::Rename& rename);
  void on(const net::protocol::PlaceBet& bet);
  void on(const net::protocol::OfferRequest& request);
  void on(const net::protocol::Seal& seal);
  void on(const net::protocol::Start& start);
  void on(const net::protocol::PlayerMove& move);
  void on(const net::protocol::Forfeit& forfeit);
  void on(const net::protocol::ReceiptRequest& request);
  void on(const net::protocol::MatchJoin& join);
  void on(const net::protocol::MatchStart& start);
  void on(const net::protocol::MatchRematch& rematch);
  void on(const net::protocol::MatchLeave& leave);
  void on(const net::protocol::Spectate& spectate);
  void on(const net::protocol::SpectateLeave& leave);
  void on(const net::protocol::UnknownMessage& unknown);

  void take_name(std::optional<std::string> name);
  Gate gate() const;
  void turn_away(const Rejection& rejection);
  void connect(bool is_new_player);
  void attach_to(std::shared_ptr<GameRunner> game);
  void welcome(std::optional<std::string> last_game_id = {}, bool resumes = false);
  void welcome_back(const std::optional<ask::LastGameOf::Answer>& found);

  /// Leaves a queue that the player never asked for. Null, with the error sent, unless the session is then
  /// free.
  Free* become_free();
  void start_solo_game(const std::string& game_id, Entrant seed);
  void submit(Command command);

  /// `request` is the message that asks for it.
  void join_queue(const MatchWish& wish, const net::protocol::ClientMessage& request,
                  bool was_asked_for = true);
  /// Puts the player back in the queue of a match that another seat has kept from starting.
  void rejoin_queue(MatchWish wish, const net::protocol::ClientMessage& request,
                    const std::optional<RefusedMatch>& refused);
  Invitation invitation_to_rematch() const;
  void leave_queue();
  void remember_match(const GameRunner& game);

  void watch_elsewhere(const net::protocol::Spectate& request, const std::optional<ask::Game::Answer>& found);
  void refuse_spectator(bool is_sure);

  /// Unless the destination is here, hands the session over, with the request that it has yet to handle.
  bool leaves_for(const Destination& destination,
                  const std::optional<net::protocol::ClientMessage>& request = {});
  void end();

  /// As the answer to the request in hand.
  void reply(std::string_view message);
  /// For a message that won't be handled.
  void put_off(std::string_view text, base::Millis wait_ms);
  /// Sends the error if it hasn't.
  bool expect_hello();
  /// Sends the error, and returns true, if there is a wait.
  bool refuse_if_limited(base::Millis wait_ms);
  void refuse(net::protocol::ErrorCode code, std::string_view message);
  void refuse_while_busy();

  template <class Wanted>
  bool is() const {
    return std::holds_alternative<Wanted>(state_);
  }
  bool is_waiting() const { return is<LookingUpPlayer>() || is<LookingUpGame>() || is<LeavingMatch>(); }
  bool is_relayed() const { return who_.entry_epoch != services_.placement.epoch(); }
  Entrant as_entrant() const;
  Registry& registry() const { return services_.registry; }
  base::Millis now() const { return connection_->executor().now(); }

  std::shared_ptr<net::Connection> connection_;
  const SessionServices& services_;
  net::Allowance message_allowance_;
  State state_;
  RequestId request_;              ///< Of the message in hand, also while its answer is looked up.
  Identity who_;                   ///< A move touches nothing from here on.
  std::vector<std::string> held_;  ///< What has come during a wait.
  std::function<void(Handover)> on_handover_;
};

}  // namespace fairdelve::server
