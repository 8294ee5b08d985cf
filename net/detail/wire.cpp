#include "net/detail/wire.hpp"

#include <array>

namespace fairdelve::net::detail {
namespace {

/// Left alone, the kernel would hold megabytes for a peer that has stopped reading.
constexpr int kKernelSendBytes = 65'536;

/// A socket that listens on IPv6 sees an IPv4 peer as ::ffff:a.b.c.d.
std::string plain_address(const asio::ip::address& address) {
  if (address.is_v4() || !address.to_v6().is_v4_mapped()) return address.to_string();
  return asio::ip::make_address_v4(asio::ip::v4_mapped, address.to_v6()).to_string();
}

}  // namespace

bool Wire::adopt(const Tcp& protocol, base::Descriptor accepted) {
  ErrorCode error;
  socket_.assign(protocol, accepted.number(), error);
  if (error) return false;
  accepted.release();
  return !prepare_socket();
}

Coroutine<ErrorCode> Wire::dial(const Url& url) {
  asio::ip::basic_resolver<Tcp, IoExecutor> resolver(get_executor());
  const std::string port = std::to_string(url.port);
  auto [error, addresses] = co_await resolver.async_resolve(url.host, port, kAwait);
  for (const auto& address : addresses) {
    if (dropped_) co_return asio::error::timed_out;
    socket_.close(error);
    std::tie(error) = co_await socket_.async_connect(address.endpoint(), kAwait);
    if (!error) co_return prepare_socket();
  }
  co_return error;
}

ErrorCode Wire::prepare_socket() {
  ErrorCode error;
  socket_.set_option(Tcp::no_delay(true), error);
  if (!error) socket_.set_option(Socket::send_buffer_size(kKernelSendBytes), error);
  if (!error) peer_address_ = plain_address(socket_.remote_endpoint(error).address());
  return error;
}

void Wire::drop() {
  dropped_ = true;
  cancel_deadline();
  ErrorCode ignored;
  socket_.close(ignored);
  if (on_drop_) std::exchange(on_drop_, nullptr)();
}

void Wire::drop_after(base::Millis delay_ms) {
  if (!dropped_) deadline_ = loop_.at(loop_.now() + delay_ms, [this] { drop(); });
}

Coroutine<> Wire::hang_up(base::Millis patience_ms) {
  drop_after(patience_ms);
  ErrorCode error;
  socket_.shutdown(Socket::shutdown_send, error);
  std::array<char, 2048> unread{};
  while (!error) {
    std::tie(error, std::ignore) = co_await socket_.async_read_some(asio::buffer(unread), kAwait);
  }
  drop();
}

}  // namespace fairdelve::net::detail
