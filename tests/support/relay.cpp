#include "tests/support/relay.hpp"

#include <netinet/tcp.h>
#include <poll.h>

namespace fairdelve::testing {
namespace {

base::Descriptor without_delay(int socket) {
  const int on = 1;
  ::setsockopt(socket, IPPROTO_TCP, TCP_NODELAY, &on, sizeof on);
  return base::Descriptor(socket);
}

base::Descriptor connect_to_loopback(std::uint16_t port) {
  base::Descriptor socket = without_delay(::socket(AF_INET, SOCK_STREAM | SOCK_CLOEXEC, 0));
  sockaddr_in address{.sin_family = AF_INET, .sin_port = htons(port), .sin_addr = {htonl(INADDR_LOOPBACK)}};
  checked(::connect(socket.number(), reinterpret_cast<sockaddr*>(&address), sizeof address), "connect");
  return socket;
}

}  // namespace

Relay::Relay(std::uint16_t server_port) : server_port_(server_port), thread_([this] { serve(); }) {}

Relay::~Relay() {
  is_stopping_ = true;
  thread_.join();
}

void Relay::hang_up_before(std::string text) {
  const std::scoped_lock lock(mutex_);
  fatal_text_ = std::move(text);
}

void Relay::fall_silent_when(Trigger trigger) {
  const std::scoped_lock lock(mutex_);
  trigger_ = std::move(trigger);
}

void Relay::serve() {
  std::vector<Link> links;
  while (!is_stopping_) {
    std::vector<pollfd> sockets;
    for (const Link& link : links) {
      sockets.insert(sockets.end(), {{link.client.number(), POLLIN}, {link.server.number(), POLLIN}});
    }
    sockets.push_back({listener_.socket.number(), POLLIN});
    ::poll(sockets.data(), sockets.size(), 10);

    std::vector<Link> open;
    for (std::size_t i = 0; i < links.size(); ++i) {
      if ((sockets[2 * i].revents == 0 || carry(links[i], true)) &&
          (sockets[(2 * i) + 1].revents == 0 || carry(links[i], false))) {
        open.push_back(std::move(links[i]));
      }
    }
    if (sockets.back().revents != 0) {
      open.push_back({without_delay(::accept4(listener_.socket.number(), nullptr, nullptr, SOCK_CLOEXEC)),
                      connect_to_loopback(server_port_)});
    }
    links = std::move(open);
  }
}

bool Relay::carry(Link& link, bool is_from_client) {
  std::string bytes(65'536, '\0');
  const ssize_t count =
      ::read((is_from_client ? link.client : link.server).number(), bytes.data(), bytes.size());
  if (count <= 0) return false;
  bytes.resize(count);
  const std::scoped_lock lock(mutex_);
  if (!is_from_client && !fatal_text_.empty() && bytes.find(fatal_text_) != std::string::npos) return false;
  const bool is_last = is_from_client && !has_fallen_silent_ && trigger_ && trigger_(bytes);
  ::send((is_from_client ? link.server : link.client).number(), bytes.data(), bytes.size(), MSG_NOSIGNAL);
  if (is_last) {
    silent_links_.push_back(std::move(link));
    has_fallen_silent_ = true;
  }
  return !is_last;
}

}  // namespace fairdelve::testing
