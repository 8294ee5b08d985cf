#pragma once

#include <condition_variable>
#include <cstdint>
#include <memory>
#include <mutex>
#include <optional>
#include <string>
#include <vector>

#include <boost/intrusive/list.hpp>

#include "net/core/address_counts.hpp"
#include "net/http/listener.hpp"
#include "net/wire/detail/wire.hpp"

namespace fairdelve::net::detail {

/// How long a stop waits for what a loop does at once, unless it is stuck in a task.
inline constexpr base::Millis kStuckLoopMs = 5000;

class Site;

/// One accepted connection, from its arrival to its end. All but its construction happens on its loop.
class Visit
    : public boost::intrusive::list_base_hook<boost::intrusive::link_mode<boost::intrusive::auto_unlink>> {
 public:
  Visit(std::shared_ptr<Site> site, std::size_t lane, base::Descriptor accepted);
  Visit(const Visit&) = delete;
  Visit& operator=(const Visit&) = delete;
  ~Visit();

  /// False if the peer has gone or the site is stopping.
  bool begin();
  /// Replaces what a gentle stop does to this visit. If that stop has begun, the task runs now.
  void on_stop(Task task);
  bool is_stopping() const;

  /// Counts it against this address from now on, or turns it away if the address has too many.
  void come_from(const std::string& address);
  /// How long it may now wait for a request. A trusted proxy's connection meanwhile counts against nobody.
  base::Millis go_idle();
  /// Tells the operator, now and then, of a proxy that isn't trusted.
  void note_untrusted_proxy();
  /// For the end of a 429. Empty unless the peer is such a proxy.
  std::string_view proxy_advice() const;
  void turn_away(std::string_view reason);
  /// One of `refusals`. Empty while it is admitted.
  std::string_view refusal() const { return refusal_; }
  bool is_admitted() const { return refusal_.empty(); }
  /// Whether so many are being turned away that this one isn't worth an answer.
  bool is_one_of_a_flood() const;

  enum class Room : std::uint8_t { granted, address_is_full, site_is_full };
  /// Counts a response against its address until the next call, which may be for no bytes.
  Room hold_response(std::size_t bytes);

  const std::shared_ptr<Wire>& wire() const { return wire_; }
  const ListenerOptions& options() const;

 private:
  friend class Site;

  void leave_address();

  std::shared_ptr<Site> site_;
  std::size_t lane_;
  base::Descriptor accepted_;
  std::shared_ptr<Wire> wire_;
  Task on_stop_;
  std::string_view refusal_;
  std::optional<std::string> counted_address_;
  bool is_untrusted_proxy_ = false;
  std::size_t held_bytes_ = 0;
};

/// What a listener's connections share: its options, their count, and the means to end them all.
class Site : public std::enable_shared_from_this<Site> {
 public:
  Site(const std::vector<EventLoop*>& loops, ListenerOptions options);

  const ListenerOptions& options() const { return options_; }
  std::size_t lane_count() const { return lanes_.size(); }
  EventLoop& loop(std::size_t lane) const { return *lanes_[lane].loop; }
  /// Whether so many are being told 503 that the next isn't worth an answer.
  bool is_swamped();
  std::size_t admitted_count();
  bool has_io_uring() const { return has_io_uring_; }

  /// From outside the loops. Asks every visit to end, and drops those left after `patience_ms`.
  void stop(base::Millis patience_ms);

 private:
  friend class Visit;

  /// One loop's share of the visits. Only that loop touches it.
  struct Lane {
    EventLoop* loop = nullptr;
    boost::intrusive::list<Visit, boost::intrusive::constant_time_size<false>> visits;
    bool stopping = false;
  };

  void stop_lanes(void (*end_visit)(Visit&));
  bool wait_until_empty(base::Millis patience_ms);

  ListenerOptions options_;
  std::vector<Lane> lanes_;
  bool has_io_uring_ = true;
  AddressCounts visits_by_address_;
  AddressCounts unread_bytes_by_address_;
  std::atomic<std::size_t> unread_bytes_ = 0;
  std::atomic<base::Millis> quiet_on_proxies_until_ = 0;

  std::mutex mutex_;
  std::condition_variable emptied_;
  std::size_t admitted_ = 0;
  std::size_t refused_ = 0;
};

}  // namespace fairdelve::net::detail
