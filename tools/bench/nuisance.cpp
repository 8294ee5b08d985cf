#include "tools/bench/nuisance.hpp"

#include <stdexcept>
#include <string>

#include <fmt/core.h>
#include <netinet/in.h>
#include <poll.h>
#include <sys/socket.h>

namespace fairdelve::bench {
namespace {

constexpr std::string_view kUpgrade =
    "GET /ws HTTP/1.1\r\nHost: localhost\r\nUpgrade: websocket\r\nConnection: Upgrade\r\n"
    "Sec-WebSocket-Key: AAAAAAAAAAAAAAAAAAAAAA==\r\nSec-WebSocket-Version: 13\r\n\r\n";

std::string garbage(int most_bytes, game::Dice& dice) {
  std::string bytes(dice.between(1, most_bytes), '\0');
  for (char& byte : bytes) byte = static_cast<char>(dice.below(256));
  return bytes;
}

/// Of at most 125 bytes, under a mask of zeros.
std::string text_frame(std::string_view text) {
  return fmt::format("\x81{}{}{}", static_cast<char>(0x80 + text.size()), std::string(4, '\0'), text);
}

std::string repeated(std::string_view bytes, int times) {
  std::string all;
  while (times-- > 0) all += bytes;
  return all;
}

std::string bad_request(game::Dice& dice) {
  switch (dice.below(4)) {
    case 0:
      return garbage(20'000, dice);
    case 1:
      return std::string(kUpgrade.substr(0, dice.below(kUpgrade.size())));
    case 2:
      return repeated("GET / HTTP/1.1\r\nHost: localhost\r\n\r\n", 50);
    default:
      return fmt::format("GET /api/verify/{} HTTP/1.1\r\nHost: localhost\r\n\r\n", dice.below(1'000'000));
  }
}

std::string bad_frames(game::Dice& dice) {
  const std::string hello = text_frame(R"({"type":"hello"})");
  switch (dice.below(4)) {
    case 0:
      return hello + garbage(20'000, dice);
    case 1:
      return hello + repeated(text_frame(R"({"type":"player_move","turn":[)"), 100) +
             text_frame(garbage(125, dice));
    case 2:
      return hello + text_frame(R"({"type":"match_join","mode":"score"})") + "\x81";
    default:
      // The answers to few of these wait in the server, and those to many get the reader dropped.
      return hello + repeated(text_frame(R"({"type":"fairness_offer_request"})"), dice.between(100, 500));
  }
}

}  // namespace

base::Descriptor start_nuisance(std::uint16_t port, game::Dice& dice) {
  base::Descriptor socket(::socket(AF_INET, SOCK_STREAM | SOCK_CLOEXEC, 0));
  const int receive_bytes = 2048;
  const sockaddr_in server{
      .sin_family = AF_INET, .sin_port = htons(port), .sin_addr = {htonl(INADDR_LOOPBACK)}};
  if (!socket.is_open() ||
      ::setsockopt(socket.number(), SOL_SOCKET, SO_RCVBUF, &receive_bytes, sizeof(receive_bytes)) != 0 ||
      ::connect(socket.number(), reinterpret_cast<const sockaddr*>(&server), sizeof(server)) != 0) {
    throw std::runtime_error("the server takes no more connections");
  }
  const auto send = [&socket](std::string_view bytes) {
    ::send(socket.number(), bytes.data(), bytes.size(), MSG_DONTWAIT | MSG_NOSIGNAL);
  };
  if (dice.chance(400)) {
    send(bad_request(dice));
    return socket;
  }
  send(kUpgrade);
  pollfd answered{.fd = socket.number(), .events = POLLIN};
  ::poll(&answered, 1, 1000);
  send(bad_frames(dice));
  return socket;
}

}  // namespace fairdelve::bench
