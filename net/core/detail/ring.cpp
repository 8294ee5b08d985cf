#include "net/core/detail/ring.hpp"

#include <algorithm>
#include <cerrno>

#include <liburing.h>

#include "base/error.hpp"

namespace fairdelve::net::detail {

void Ring::open() {
  if (is_open()) return;
  auto ring = std::make_unique<io_uring>();
  if (io_uring_queue_init(kMostTransfers, ring.get(), IORING_SETUP_SUBMIT_ALL) == 0) {
    ring_.reset(ring.release());
  }
}

void Ring::receive(Transfers& transfers) {
  carry_out(transfers, io_uring_prep_recv, MSG_DONTWAIT);
}

void Ring::send(Transfers& transfers) {
  carry_out(transfers, io_uring_prep_send, MSG_DONTWAIT | MSG_NOSIGNAL);
}

template <class Prepare>
void Ring::carry_out(Transfers& transfers, Prepare prepare, int flags) {
  if (!is_open()) return;
  for (Transfer& transfer : transfers) {
    if (transfer.descriptor < 0) continue;
    io_uring_sqe* request = io_uring_get_sqe(ring_.get());
    prepare(request, transfer.descriptor, transfer.bytes.data(), transfer.bytes.size(), flags);
    io_uring_sqe_set_data(request, &transfer);
  }
  for (int left = io_uring_submit(ring_.get()); left > 0;) {
    io_uring_cqe* answer = nullptr;
    const int status = io_uring_wait_cqe(ring_.get(), &answer);
    if (status == -EINTR) continue;
    base::expect(status == 0, "the system won't say what it has sent or received");
    static_cast<Transfer*>(io_uring_cqe_get_data(answer))->done = std::max(0, answer->res);
    io_uring_cqe_seen(ring_.get(), answer);
    --left;
  }
  // Requests that the system had no memory for would be taken with the next, long after their bytes have
  // gone.
  if (io_uring_sq_ready(ring_.get()) > 0) ring_.reset();
}

void Ring::Close::operator()(io_uring* ring) const {
  io_uring_queue_exit(ring);
  std::default_delete<io_uring>()(ring);
}

}  // namespace fairdelve::net::detail
