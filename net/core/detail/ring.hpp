#pragma once

#include <memory>

#include <boost/asio/buffer.hpp>
#include <boost/container/static_vector.hpp>

struct io_uring;  // NOLINT(readability-identifier-naming): it is liburing's.

namespace fairdelve::net::detail {

/// Reads or writes many sockets with one system call, through io_uring. It is only a short cut: whatever it
/// leaves undone, for any reason, its caller does in the usual way.
class Ring {
 public:
  static constexpr unsigned kMostTransfers = 256;

  struct Transfer {
    int descriptor = -1;  ///< With none, it is passed over.
    boost::asio::mutable_buffer bytes;
    std::size_t done = 0;
  };
  /// No descriptor may come twice, since the first transfer might be left undone and the second not.
  using Transfers = boost::container::static_vector<Transfer, kMostTransfers>;

  /// Until then it does nothing, and nor does it if the system refuses, as Docker does by default.
  void open();
  bool is_open() const { return ring_ != nullptr; }

  // Neither waits for a peer.
  void receive(Transfers& transfers);
  void send(Transfers& transfers);

 private:
  struct Close {
    void operator()(io_uring* ring) const;
  };

  template <class Prepare>
  void carry_out(Transfers& transfers, Prepare prepare, int flags);

  std::unique_ptr<io_uring, Close> ring_;
};

}  // namespace fairdelve::net::detail
