#include "server/cluster/router.hpp"

#include <utility>

#include <spdlog/spdlog.h>

#include "base/error.hpp"
#include "base/text.hpp"
#include "server/cluster/sealed_handover.hpp"

namespace fairdelve::server {
namespace {

// Between nodes, these begin what is no message of the protocol. The first is also how a relay begins.
constexpr std::string_view kHandoverMark = "!";
constexpr std::string_view kUnhandledMark = "<";
constexpr std::string_view kLastMark = ".";

/// Nodes that disagree for a moment on where a queue is would otherwise pass a session to and fro at full
/// speed.
constexpr net::Rate kMovesPerSession{.interval_ms = 200, .burst = 6};
constexpr base::Millis kWaitForNodeMs = 200;
constexpr int kMostWaits = 150;
constexpr base::Millis kWatchRelayEveryMs = 400;
constexpr std::size_t kMostHeldWhileMoving = 64;

}  // namespace

/// The connection to the session's node. It reports only to a router that still has it.
class Router::Relay final : public net::ConnectionHandler {
 public:
  explicit Relay(const std::shared_ptr<Router>& router) : router_(router) {}

  void open(std::shared_ptr<net::Connection> connection) {
    connection_ = std::move(connection);
    if (const auto router = own_router()) {
      router->note_relay_open();
    } else {
      close();
    }
  }
  void send(std::string_view text) const { connection_->send(text); }
  void close() const {
    if (connection_) connection_->close(net::kCloseNormal, "");
  }

  void on_text(std::string_view text) override {
    if (const auto router = own_router()) router->take_relayed(text);
  }
  void on_binary() override {}
  void on_close(std::uint16_t code) override {
    if (const auto router = own_router()) router->note_relay_end(code);
  }

 private:
  std::shared_ptr<Router> own_router() const {
    std::shared_ptr<Router> router = router_.lock();
    return router && router->relay().get() == this ? router : nullptr;
  }

  std::weak_ptr<Router> router_;
  std::shared_ptr<net::Connection> connection_;
};

// ---- From the client, or from the node that relays it ----

void Router::on_text(std::string_view text) {
  if (std::holds_alternative<Silent>(state_) && take_first(text)) return;
  if (const auto* local = std::get_if<Local>(&state_)) {
    // A copy, since the session may leave during the call.
    std::shared_ptr(local->session)->on_text(text);
  } else if (const auto* relaying = std::get_if<Relaying>(&state_)) {
    relaying->relay->send(text);
  } else if (!std::holds_alternative<HandedBack>(state_)) {
    hold(text);
  } else if (text == kLastMark) {
    connection_->close(net::kCloseNormal, "");
  } else {
    connection_->send(std::string(kUnhandledMark).append(text));
  }
}

void Router::on_binary() {
  if (std::holds_alternative<Silent>(state_)) open_session(/*is_for_a_node=*/false);
  if (const auto* local = std::get_if<Local>(&state_)) {
    local->session->on_binary();
  } else {
    connection_->send(binary_refusal());
  }
}

void Router::on_close(std::uint16_t code) {
  timer_.reset();
  if (const auto* local = std::get_if<Local>(&state_)) local->session->on_close(code);
  if (const std::shared_ptr<Relay> open = relay()) open->close();
  state_ = Closed{};
}

void Router::add_to(base::Footprint& footprint) const {
  if (const auto* local = std::get_if<Local>(&state_)) local->session->add_to(footprint);
}

bool Router::take_first(std::string_view text) {
  std::optional<Handover> handover;
  if (base::take_prefix(text, kHandoverMark)) {
    handover = unseal_handover(text, services_.registry.keys, connection_->executor().now());
  }
  const std::shared_ptr<Session> session = open_session(/*is_for_a_node=*/handover.has_value());
  if (!handover) return false;
  if (static std::atomic<bool> has_warned = false;
      services_.limits.are_on() && handover->identity.address != connection_->peer_address() &&
      !has_warned.exchange(true)) {
    spdlog::warn("TRUSTED_PROXIES lacks the node at {}, so all whom it relays share one address's limits",
                 connection_->peer_address());
  }
  session->arrive(std::move(handover->identity));
  return true;
}

std::shared_ptr<Session> Router::open_session(bool is_for_a_node) {
  auto session =
      std::make_shared<Session>(connection_, services_, [weak = weak_from_this()](Handover handover) {
        if (const auto self = weak.lock()) self->take_handover(std::move(handover));
      });
  state_ = Local{session, is_for_a_node};
  return session;
}

void Router::hold(std::string_view text) {
  if (held_.size() < kMostHeldWhileMoving) {
    held_.emplace_back(text);
  } else {
    connection_->send(
        net::protocol::with_id(net::protocol::rate_limited(kWaitForNodeMs), net::protocol::id_in(text)));
  }
}

// ---- Moving the session ----

void Router::take_handover(Handover handover) {
  if (!std::get<Local>(state_).is_for_a_node) {
    move_on(std::move(handover));
    return;
  }
  state_ = HandedBack{};
  connection_->send(sealed(handover));
  for (const std::string& text : handover.unhandled) connection_->send(std::string(kUnhandledMark) + text);
}

void Router::move_on(Handover handover) {
  const std::vector<std::string> unhandled = std::exchange(handover.unhandled, {});
  held_.insert(held_.begin(), unhandled.begin(), unhandled.end());
  const Node& self = cluster_.self();
  // A lease with our own address is of an earlier run, and about to run out.
  const bool must_wait = !handover.to || (handover.to->epoch != self.epoch && handover.to->url == self.url);
  if (must_wait && ++handover.identity.waits > kMostWaits) {
    state_ = Closed{};
    connection_->close(net::kCloseTryLater, "no node has the game");
    return;
  }
  const Node node = must_wait ? self : handover.to.value_or(self);
  state_ = Pausing{std::move(handover)};
  net::Executor& executor = connection_->executor();
  const base::Millis pause_ms = must_wait ? kWaitForNodeMs : moves_.take(kMovesPerSession, executor.now());
  timer_ = executor.at(executor.now() + pause_ms, [this, node] {
    Handover paused = std::move(std::get<Pausing>(state_).handover);
    node.epoch == cluster_.epoch() ? arrive_here(std::move(paused.identity)) : dial(std::move(paused), node);
  });
}

void Router::arrive_here(Identity identity) {
  const std::shared_ptr<Session> session = open_session(/*is_for_a_node=*/false);
  session->arrive(std::move(identity));
  while (std::holds_alternative<Local>(state_) && !held_.empty()) {
    const std::string text = std::move(held_.front());
    held_.pop_front();
    session->on_text(text);
  }
}

void Router::dial(Handover handover, const Node& node) {
  const auto dialled = std::make_shared<Relay>(shared_from_this());
  state_ = Dialing{std::move(handover), dialled};
  dialer_.dial(
      node.url, *connection_,
      [dialled](std::shared_ptr<net::Connection> connection) {
        dialled->open(std::move(connection));
        return std::shared_ptr<net::ConnectionHandler>(dialled);
      },
      [dialled] { dialled->on_close(net::kCloseAbnormal); });
  watch_relay(node.epoch, connection_->executor().now());
}

std::string Router::sealed(const Handover& handover) const {
  return std::string(kHandoverMark) +
         seal_handover(handover, services_.registry.keys, connection_->executor().now());
}

// ---- From the session's node ----

void Router::note_relay_open() {
  const Dialing dialled = std::move(std::get<Dialing>(state_));
  state_ = Relaying{dialled.relay};
  dialled.relay->send(sealed(dialled.handover));
  for (const std::string& text : std::exchange(held_, {})) dialled.relay->send(text);
}

void Router::take_relayed(std::string_view text) {
  auto* taking_back = std::get_if<TakingBack>(&state_);
  if (base::take_prefix(text, kHandoverMark)) {
    std::optional<Handover> handover =
        unseal_handover(text, services_.registry.keys, connection_->executor().now());
    if (!handover) throw base::InputError("a node's handover was refused; are the clocks set?");
    relay()->send(kLastMark);
    state_ = TakingBack{std::move(*handover), relay()};
  } else if (taking_back != nullptr && base::take_prefix(text, kUnhandledMark)) {
    taking_back->handover.unhandled.emplace_back(text);
  } else {
    connection_->send(text);
  }
}

void Router::note_relay_end(std::uint16_t code) {
  timer_.reset();
  relay()->close();
  State ended = std::exchange(state_, Closed{});
  if (auto* dialing = std::get_if<Dialing>(&ended)) {
    // The node couldn't be reached, so the session looks again.
    move_on({std::move(dialing->handover.identity)});
  } else if (auto* taking_back = std::get_if<TakingBack>(&ended);
             taking_back != nullptr && code == net::kCloseNormal) {
    move_on(std::move(taking_back->handover));
  } else if (code == net::protocol::kCloseTakenOver) {
    close_as_taken_over(*connection_);
  } else {
    connection_->close(code == net::kCloseTryLater ? code : net::kCloseMoved, "the session's node has gone");
  }
}

// A paused node closes nothing.
void Router::watch_relay(std::int64_t epoch, base::Millis dialled_at) {
  net::Executor& executor = connection_->executor();
  timer_ = executor.at(executor.now() + kWatchRelayEveryMs, [this, epoch, dialled_at] {
    cluster_.members().has_left(epoch, dialled_at) ? note_relay_end(net::kCloseAbnormal)
                                                   : watch_relay(epoch, dialled_at);
  });
}

std::shared_ptr<Router::Relay> Router::relay() const {
  return std::visit(
      [](const auto& state) -> std::shared_ptr<Relay> {
        if constexpr (requires { state.relay; }) return state.relay;
        return nullptr;
      },
      state_);
}

}  // namespace fairdelve::server
