#pragma once

#include <memory>
#include <optional>
#include <string>
#include <vector>

#include "net/connection.hpp"
#include "net/protocol/client_messages.hpp"
#include "server/host/host.hpp"
#include "server/rate_limit.hpp"

namespace fairdelve::server {

/// One client's side of the protocol: who it is, the offer that it holds, and the game that it plays.
class Session final : public net::ConnectionHandler, public std::enable_shared_from_this<Session> {
 public:
  Session(std::shared_ptr<net::Connection> connection, Host& host, RateLimits& limits)
      : connection_(std::move(connection)), host_(host), limits_(limits) {}

  void on_text(std::string_view text) override;
  void on_binary() override;
  void on_close(std::uint16_t code) override;

 private:
  void handle(std::string_view text);
  // Each throws InputError for a bad field.
  void handle(const net::protocol::Hello& hello);
  void handle(const net::protocol::OfferRequest& request);
  void handle(const net::protocol::Start& start);
  void handle(const net::protocol::PlayerMove& move);
  void handle(const net::protocol::Forfeit& forfeit);
  void handle(const net::protocol::UnknownMessage& unknown);

  void welcome(const std::optional<std::string>& last_game_id);
  void welcome_back(const Lookup& last_game);
  void submit(Command command);

  // Each sends the error if the answer is no.
  bool has_said_hello();
  bool is_between_games();
  bool is_within_limit(base::Millis wait_ms);

  bool is_seated() const { return !player_.id.empty(); }
  bool is_in_game();
  void refuse_start(const Obstacle& obstacle);
  void refuse(net::protocol::ErrorCode code, std::string_view message);
  base::Millis now() const { return connection_->executor().now(); }

  std::shared_ptr<net::Connection> connection_;
  Host& host_;
  RateLimits& limits_;
  net::Allowance message_allowance_;

  Player player_;      ///< Without an id until `hello`.
  std::string token_;  ///< Until `welcome`.
  base::Millis pass_expires_at_ = 0;
  std::unique_ptr<SignedOffer> offer_;
  std::shared_ptr<LiveGame> game_;

  bool is_awaiting_store_ = false;
  std::vector<std::string> held_;  ///< What came behind a `hello` that the store has yet to answer.
};

}  // namespace fairdelve::server
