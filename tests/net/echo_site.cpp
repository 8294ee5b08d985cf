#include "tests/net/echo_site.hpp"

#include <stdexcept>

namespace fairdelve::net {

class EchoSite::Echo final : public ConnectionHandler {
 public:
  Echo(EchoSite& site, std::shared_ptr<Connection> connection)
      : site_(site), connection_(std::move(connection)) {
    ++site_.live_handlers;
    site_.connections.add(connection_);
  }
  ~Echo() override { --site_.live_handlers; }

  void on_text(std::string_view text) override {
    if (text == "throw") throw std::runtime_error("told to");
    if (text == "cue") site_.on_cue(*connection_);
    connection_->send(std::string(text));
  }
  void on_binary() override { connection_->send("binary"); }
  void on_close(std::uint16_t code) override { site_.close_codes.add(code); }

 private:
  EchoSite& site_;
  std::shared_ptr<Connection> connection_;
};

EchoSite::~EchoSite() {
  listener_.reset();
  first_loop_.clear();
  second_loop_.clear();
}

void EchoSite::start() {
  listener_ = std::make_unique<Listener>(
      std::vector{&first_loop_, &second_loop_},
      ListenerOptions{
          .address = "127.0.0.1",
          .websocket_path = "/ws",
          .on_websocket =
              [this](const auto& connection) { return std::make_shared<Echo>(*this, connection); },
          .on_request = [this](const auto& request, const auto& respond) { answer(request, respond); },
          .on_trouble = [this](const std::string& trouble) { troubles.add(trouble); },
          .limits = limits,
          .on_refusal = [this](std::string_view reason) { refusals.add(std::string(reason)); },
          .may_connect = access.may_connect,
          .tls = access.tls,
          .proxies = access.proxies,
          .untrusted_proxy_advice = access.untrusted_proxy_advice,
          .origins = access.origins});
  listener_->start();
}

testing::RawSocket EchoSite::raw_websocket(int receive_bytes) const {
  testing::RawSocket socket(port(), receive_bytes);
  socket.upgrade();
  return socket;
}

void EchoSite::expect_echo() const {
  testing::WebSocketClient client(port());
  client.send("still there?");
  EXPECT_EQ(client.next(), "still there?");
}

void EchoSite::answer(const HttpRequest& request, const Responder& respond) {
  if (request.path == "/throw") throw std::runtime_error("told to");
  if (request.path == "/long") {
    respond({.body = std::string(1'000'000, 'x')});
    return;
  }
  if (request.path == "/later") {
    waiting_pages.add(respond);
    return;
  }
  respond({.content_type = "text/plain",
           .body = request.path + " " + request.query + " " + request.peer_address,
           .headers = {{"X-Note", request.path == "/split" ? "a\r\nX-Other: b" : "a"}}});
}

}  // namespace fairdelve::net
