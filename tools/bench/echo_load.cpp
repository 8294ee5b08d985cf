#include <memory>
#include <utility>
#include <vector>

#include "net/client.hpp"
#include "net/protocol/client_messages.hpp"
#include "net/run_and_wait.hpp"
#include "tools/bench/load.hpp"

namespace fairdelve::bench {
namespace {

class Caller final : public net::ConnectionHandler {
 public:
  Caller(std::shared_ptr<net::Connection> connection, int pace_ms, bot::Tally& tally)
      : connection_(std::move(connection)), pace_ms_(pace_ms), tally_(tally) {
    call();
  }

  void on_text(std::string_view /*text*/) override {
    tally_.moves.add(std::chrono::steady_clock::now() - sent_at_);
    timer_ = connection_->executor().at(next_call_at_, [this] { call(); });
  }
  void on_binary() override { ++tally_.failures["the echo was binary"]; }
  void on_close(std::uint16_t /*code*/) override { ++tally_.failures["the echo server closed a connection"]; }

 private:
  void call() {
    sent_at_ = std::chrono::steady_clock::now();
    next_call_at_ = connection_->executor().now() + pace_ms_;
    connection_->send(write_client_message(net::protocol::PlayerMove{turn_++, "right"}));
  }

  std::shared_ptr<net::Connection> connection_;
  int pace_ms_;
  bot::Tally& tally_;
  int turn_ = 0;
  std::chrono::steady_clock::time_point sent_at_;
  base::Millis next_call_at_ = 0;
  std::unique_ptr<net::Timer> timer_;
};

}  // namespace

Measurement measure_echoes(const Subject& server, const Load& load) {
  const Usage idle = usage_of(server.pid);
  bot::Tally tally;
  std::vector<std::unique_ptr<net::Timer>> arrivals;
  net::EventLoop loop;

  const auto connect = [&] {
    const auto on_open = [&](std::shared_ptr<net::Connection> connection) {
      return std::make_shared<Caller>(std::move(connection), load.pace_ms, tally);
    };
    net::connect_websocket(loop, server.url, on_open,
                           [&](const std::string& cause) { ++tally.failures[cause]; });
  };
  net::run_and_wait(loop, [&] {
    const base::Millis now = loop.now();
    for (int number = 0; number < load.players; ++number) arrivals.push_back(loop.at(now + number, connect));
  });
  return watch(server, load, idle, [&] {
    bot::Tally taken;
    net::run_and_wait(loop, [&] { taken = std::exchange(tally, {}); });
    return taken;
  });
}

}  // namespace fairdelve::bench
