#include "tests/e2e/client.hpp"

#include <chrono>
#include <utility>

#include "fairness/statement.hpp"
#include "net/http/client.hpp"
#include "tests/support/paths.hpp"
#include "tests/support/patience.hpp"

namespace fairdelve::server {
namespace {

base::Millis player_clock() {
  const auto since_boot = std::chrono::steady_clock::now().time_since_epoch();
  return std::chrono::duration_cast<std::chrono::milliseconds>(since_boot).count();
}

}  // namespace

testing::Environment calm(testing::Environment settings) {
  settings.insert({{"MOVE_COOLDOWN_MS", "0"},
                   {"RATE_LIMITS", "off"},
                   {"GAME_START_GRACE_MS", "86400000"},
                   {"MONSTER_SPEED", "0"},
                   {"MAX_LAG_MS", "60000"},
                   {"IO_THREADS", "2"}});
  return settings;
}

net::HttpResponse get(const RunningServer& server, const std::string& path) {
  return net::http_get(net::parse_url(server.url() + path), fairness::kMaxProofBytes);
}

void await_readiness(const RunningServer& server, bool is_ready) {
  ASSERT_TRUE(
      testing::eventually([&] { return get(server, "/health/ready").status == (is_ready ? 200 : 503); }));
}

std::string metrics_of(RunningServer& server) {
  const std::string line = server.process().wait_for_line("serves metrics at");
  return net::http_get(net::parse_url(line.substr(line.find("http://"))), 1 << 20).body;
}

Client::Client(const RunningServer& server, const protocol::Hello& greeting)
    : port_(server.port()), socket_(std::make_unique<testing::WebSocketClient>(port_)) {
  EXPECT_EQ(say(greeting), "welcome");
}

void Client::send(const protocol::ClientMessage& message) {
  EXPECT_TRUE(socket_->send(note_sent(player_clock(), message)));
}

std::string Client::note(const std::string& text) {
  return note_received(player_clock(), text);
}

Heard Client::hear(std::size_t count) {
  Heard heard;
  while (heard.size() < count) heard.push_back(note(socket_->next()));
  return heard;
}

Heard Client::hear_the_rest() {
  Heard heard;
  while (const auto text = socket_->next_or_end()) heard.push_back(note(*text));
  return heard;
}

std::string Client::say(const protocol::ClientMessage& message) {
  send(message);
  return hear().front();
}

std::unique_ptr<testing::WebSocketClient> Client::reconnect() {
  auto older = std::exchange(socket_, std::make_unique<testing::WebSocketClient>(port_));
  EXPECT_EQ(say(hello()), "welcome");
  return older;
}

std::unique_ptr<testing::WebSocketClient> Client::resume() {
  auto older = reconnect();
  EXPECT_THAT(hear(2), ElementsAre("game_start resumed", HasSubstr("game_update")));
  return older;
}

void Client::start_game() {
  ASSERT_EQ(say(protocol::OfferRequest{}), "fairness_offer");
  send(acceptance());
  ASSERT_THAT(hear(2), ElementsAre("game_start", "game_update 0"));
}

void Client::wait_a_turn() {
  const std::string next_view = fmt::format("game_update {}", turn() + 1);
  ASSERT_EQ(say(move_on(turn())), next_view);
}

testing::Finished Client::verify(std::vector<std::string> options) const {
  options.emplace_back("-");
  return testing::run(
      {.program = testing::program("verify"), .arguments = options, .input = proof_with_record()});
}

void Client::forfeit() {
  ASSERT_EQ(say(protocol::Forfeit{}), "game_over forfeit");
}

}  // namespace fairdelve::server
