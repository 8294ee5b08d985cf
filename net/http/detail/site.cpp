#include "net/http/detail/site.hpp"

#include <algorithm>
#include <chrono>

namespace fairdelve::net::detail {
namespace {

constexpr std::size_t kMostRefusalsAtOnce = 1024;
constexpr base::Millis kProxyReminderIntervalMs = 3'600'000;

}  // namespace

Visit::Visit(std::shared_ptr<Site> site, std::size_t lane, base::Descriptor accepted)
    : site_(std::move(site)), lane_(lane), accepted_(std::move(accepted)) {
  const std::scoped_lock lock(site_->mutex_);
  if (site_->admitted_ >= options().limits.max_connections) refusal_ = refusals::kConnections;
  ++(is_admitted() ? site_->admitted_ : site_->refused_);
}

Visit::~Visit() {
  unlink();
  if (wire_) wire_->drop();
  leave_address();
  const std::scoped_lock lock(site_->mutex_);
  --(is_admitted() ? site_->admitted_ : site_->refused_);
  if (site_->admitted_ + site_->refused_ == 0) site_->emptied_.notify_all();
}

bool Visit::begin() {
  wire_ = std::make_shared<Wire>(site_->loop(lane_));
  site_->lanes_[lane_].visits.push_back(*this);
  if (!wire_->adopt(std::move(accepted_)) || is_stopping()) return false;
  const std::string& peer = wire_->peer_address();
  if (!is_admitted()) {
    options().on_refusal(refusal_);
  } else if (options().proxies.contains(peer)) {
    return true;  // Each request will say whose it is.
  } else if (options().may_connect && !options().may_connect(peer)) {
    turn_away(refusals::kConnectionRate);
  } else {
    come_from(peer);
  }
  return true;
}

void Visit::come_from(const std::string& address) {
  leave_address();
  if (site_->visits_by_address_.add(address, options().limits.max_connections_per_address)) {
    counted_address_ = address;
  } else {
    turn_away(refusals::kAddressConnections);
  }
}

// The browsers of a school would fill its address's allowance with connections that they no longer use.
// A balancer answers 502 if one of its pool closes early, be it trusted or not.
base::Millis Visit::go_idle() {
  const ListenerLimits& limits = options().limits;
  if (options().proxies.contains(wire_->peer_address())) leave_address();
  const bool is_crowded = counted_address_ && site_->visits_by_address_.count(*counted_address_) >
                                                  limits.max_connections_per_address / 4;
  return is_crowded && !is_untrusted_proxy_ ? limits.handshake_ms : limits.keep_alive_ms;
}

// Anyone can send a proxy's header, so the peer may be a player, whose address isn't logged.
void Visit::note_untrusted_proxy() {
  is_untrusted_proxy_ = true;
  const base::Millis now = wire_->loop().now();
  base::Millis due = site_->quiet_on_proxies_until_;
  if (now < due ||
      !site_->quiet_on_proxies_until_.compare_exchange_strong(due, now + kProxyReminderIntervalMs)) {
    return;
  }
  options().on_trouble(options().untrusted_proxy_advice);
}

std::string_view Visit::proxy_advice() const {
  return is_untrusted_proxy_ ? std::string_view(options().untrusted_proxy_advice) : "";
}

void Visit::turn_away(std::string_view reason) {
  options().on_refusal(reason);
  const std::scoped_lock lock(site_->mutex_);
  if (!is_admitted()) return;
  refusal_ = reason;
  --site_->admitted_;
  ++site_->refused_;
}

bool Visit::is_one_of_a_flood() const {
  const std::scoped_lock lock(site_->mutex_);
  return !is_admitted() && site_->refused_ > kMostRefusalsAtOnce;
}

Visit::Room Visit::hold_response(std::size_t bytes) {
  if (!counted_address_) return Room::granted;
  if (held_bytes_ > 0) site_->unread_bytes_by_address_.remove(*counted_address_, held_bytes_);
  site_->unread_bytes_ -= std::exchange(held_bytes_, 0);
  if (bytes == 0) return Room::granted;
  const ListenerLimits& limits = options().limits;
  if (site_->unread_bytes_ >= limits.max_unread_bytes) return Room::site_is_full;
  if (!site_->unread_bytes_by_address_.add(*counted_address_, limits.max_unread_bytes_per_address, bytes)) {
    return Room::address_is_full;
  }
  held_bytes_ = bytes;
  site_->unread_bytes_ += bytes;
  return Room::granted;
}

void Visit::leave_address() {
  hold_response(0);
  if (counted_address_) site_->visits_by_address_.remove(*counted_address_);
  counted_address_.reset();
}

void Visit::on_stop(Task task) {
  on_stop_ = std::move(task);
  if (on_stop_ && is_stopping()) on_stop_();
}

bool Visit::is_stopping() const {
  return site_->lanes_[lane_].stopping;
}

const ListenerOptions& Visit::options() const {
  return site_->options();
}

Site::Site(const std::vector<EventLoop*>& loops, ListenerOptions options)
    : options_(std::move(options)), lanes_(loops.size()) {
  for (std::size_t i = 0; i < loops.size(); ++i) {
    lanes_[i].loop = loops[i];
    // They are made now, since there may be no descriptor left for them when a peer comes.
    Ring& ring = Pollers::of(*loops[i]).ring();
    ring.open();
    has_io_uring_ = has_io_uring_ && ring.is_open();
  }
  if (!options_.on_trouble) options_.on_trouble = [](const std::string& /*trouble*/) {};
  if (!options_.on_refusal) options_.on_refusal = [](std::string_view /*reason*/) {};
}

bool Site::is_swamped() {
  const std::scoped_lock lock(mutex_);
  return admitted_ >= options_.limits.max_connections && refused_ >= kMostRefusalsAtOnce;
}

std::size_t Site::admitted_count() {
  const std::scoped_lock lock(mutex_);
  return admitted_;
}

void Site::stop(base::Millis patience_ms) {
  stop_lanes([](Visit& visit) {
    if (visit.on_stop_) visit.on_stop_();
  });
  if (wait_until_empty(patience_ms)) return;
  stop_lanes([](Visit& visit) { visit.wire_->drop(); });
  wait_until_empty(kStuckLoopMs);
}

void Site::stop_lanes(void (*end_visit)(Visit&)) {
  for (Lane& lane : lanes_) {
    lane.loop->post([site = shared_from_this(), &lane, end_visit] {
      lane.stopping = true;
      for (Visit& visit : lane.visits) end_visit(visit);
    });
  }
}

bool Site::wait_until_empty(base::Millis patience_ms) {
  if (std::ranges::any_of(lanes_, [](const Lane& lane) { return lane.loop->is_stopped(); })) return false;
  std::unique_lock lock(mutex_);
  return emptied_.wait_for(lock, std::chrono::milliseconds(patience_ms),
                           [this] { return admitted_ + refused_ == 0; });
}

}  // namespace fairdelve::net::detail
