#pragma once

#include <string>
#include <vector>

#include <boost/asio/buffer.hpp>

#include "net/core/detail/coroutine.hpp"
#include "net/core/detail/ring.hpp"

namespace fairdelve::net::detail {

/// Holds what a loop's sockets have to send until the tasks in hand are done, and then sends it all at once.
/// Taking turns with the game, the kernel's code and ours would keep pushing each other out of the
/// processor's caches.
class Outbox {
 public:
  class Sender {
   public:
    /// With what is left for it to send itself, which is mostly nothing. It may not use the outbox.
    virtual void send_from_outbox(asio::const_buffer bytes) = 0;

   protected:
    ~Sender() = default;
  };

  Outbox(asio::io_context& context, Ring& ring) : context_(context), ring_(ring) {}

  /// The sender must last until it has been called. It gives its descriptor only if it has nothing else
  /// waiting, here or anywhere, and otherwise -1. Its neighbouring pieces are sent as one.
  void add(Sender& sender, int descriptor, asio::const_buffer bytes);
  void send_all();

 private:
  struct Parcel {
    Sender* sender = nullptr;
    int descriptor = -1;
    std::size_t size = 0;
  };

  asio::io_context& context_;
  Ring& ring_;
  std::vector<Parcel> parcels_;
  std::string bytes_;  ///< Of one parcel after the other.
  bool is_posted_ = false;
};

}  // namespace fairdelve::net::detail
