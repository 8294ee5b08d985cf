#include "tests/support/raw_socket.hpp"

#include <array>
#include <stdexcept>

#include <fmt/core.h>
#include <netinet/in.h>
#include <netinet/tcp.h>
#include <sys/socket.h>
#include <unistd.h>

#include "tests/support/patience.hpp"
#include "tests/support/system_call.hpp"

namespace fairdelve::testing {
namespace {

// The frame layout of RFC 6455, section 5.2.
constexpr std::uint8_t kLastBit = 0x80;
constexpr std::uint8_t kMaskedBit = 0x80;
constexpr std::uint8_t kOpcodeBits = 0x0f;
constexpr std::size_t kTwoByteLength = 126;
constexpr std::size_t kEightByteLength = 127;
constexpr std::uint16_t kNoCloseCode = 1005;
constexpr std::string_view kMask = "mask";

std::string big_endian(std::uint64_t number, int byte_count) {
  std::string bytes;
  for (int i = byte_count - 1; i >= 0; --i) bytes += static_cast<char>(number >> (8 * i));
  return bytes;
}

std::uint64_t number_in(std::string_view bytes) {
  std::uint64_t number = 0;
  for (const char byte : bytes) number = (number << 8) | static_cast<std::uint8_t>(byte);
  return number;
}

std::string masked_length(std::size_t size) {
  if (size < kTwoByteLength) return big_endian(kMaskedBit | size, 1);
  if (size <= UINT16_MAX) return big_endian(kMaskedBit | kTwoByteLength, 1) + big_endian(size, 2);
  return big_endian(kMaskedBit | kEightByteLength, 1) + big_endian(size, 8);
}

template <class Value>
void set_option(const base::Descriptor& socket, int level, int name, const Value& value) {
  checked(::setsockopt(socket.number(), level, name, &value, sizeof value), "setsockopt");
}

void throw_if_timed_out(ssize_t result) {
  if (result < 0 && errno == EAGAIN) throw std::runtime_error("the server kept a socket waiting too long");
}

}  // namespace

std::string close_payload(std::uint16_t code) {
  return big_endian(code, 2);
}

std::uint16_t close_code_of(const Frame& frame) {
  if (frame.payload.size() < 2) return kNoCloseCode;
  return static_cast<std::uint16_t>(number_in(frame.payload.substr(0, 2)));
}

RawSocket::RawSocket(std::uint16_t port, int receive_bytes)
    : socket_(checked(::socket(AF_INET, SOCK_STREAM | SOCK_CLOEXEC, 0), "socket")) {
  const timeval patience{.tv_sec = std::chrono::duration_cast<std::chrono::seconds>(kPatience).count()};
  set_option(socket_, SOL_SOCKET, SO_RCVTIMEO, patience);
  set_option(socket_, SOL_SOCKET, SO_SNDTIMEO, patience);
  set_option(socket_, IPPROTO_TCP, TCP_NODELAY, 1);
  if (receive_bytes > 0) set_option(socket_, SOL_SOCKET, SO_RCVBUF, receive_bytes);
  const sockaddr_in address{
      .sin_family = AF_INET, .sin_port = htons(port), .sin_addr = {htonl(INADDR_LOOPBACK)}};
  // The end of an io_uring interrupts the thread that opened it.
  const auto* peer = reinterpret_cast<const sockaddr*>(&address);
  checked(TEMP_FAILURE_RETRY(::connect(socket_.number(), peer, sizeof address)), "connect");
}

bool RawSocket::write(std::string_view bytes) {
  while (!bytes.empty()) {
    const ssize_t count =
        TEMP_FAILURE_RETRY(::send(socket_.number(), bytes.data(), bytes.size(), MSG_NOSIGNAL));
    throw_if_timed_out(count);
    if (count < 0) return false;
    bytes.remove_prefix(count);
  }
  return true;
}

std::string RawSocket::read_through(std::string_view delimiter) {
  while (received_.find(delimiter) == std::string::npos) {
    if (!receive_more()) return take(received_.size());
  }
  return take(received_.find(delimiter) + delimiter.size());
}

std::string RawSocket::read(std::size_t count) {
  while (received_.size() < count) {
    if (!receive_more()) break;
  }
  return take(count);
}

std::string RawSocket::read_to_end() {
  return read(std::string::npos);
}

std::string RawSocket::request_websocket(std::string_view path, std::string_view more_headers) {
  write(
      fmt::format("GET {} HTTP/1.1\r\nHost: 127.0.0.1\r\nUpgrade: websocket\r\nConnection: Upgrade\r\n"
                  "Sec-WebSocket-Key: dGhlIHNhbXBsZSBub25jZQ==\r\nSec-WebSocket-Version: 13\r\n{}\r\n",
                  path, more_headers));
  return read_through("\r\n\r\n");
}

void RawSocket::upgrade(std::string_view path) {
  const std::string head = request_websocket(path);
  if (!head.starts_with("HTTP/1.1 101 ")) throw std::runtime_error("the server gave no WebSocket: " + head);
}

bool RawSocket::write_frame(const Frame& frame) {
  std::string bytes = big_endian((frame.is_last ? kLastBit : 0) | static_cast<std::uint8_t>(frame.opcode), 1);
  bytes += masked_length(frame.payload.size());
  bytes += kMask;
  for (std::size_t i = 0; i < frame.payload.size(); ++i) {
    bytes += static_cast<char>(frame.payload[i] ^ kMask[i % kMask.size()]);
  }
  return write(bytes);
}

std::optional<Frame> RawSocket::read_frame() {
  const std::string head = read(2);
  if (head.size() < 2) return std::nullopt;
  const auto flags = static_cast<std::uint8_t>(head[0]);
  std::size_t size = static_cast<std::uint8_t>(head[1]);
  if (size >= kTwoByteLength) size = number_in(read(size == kTwoByteLength ? 2 : 8));
  Frame frame{.opcode = static_cast<Opcode>(flags & kOpcodeBits),
              .payload = read(size),
              .is_last = (flags & kLastBit) != 0};
  if (frame.payload.size() < size) return std::nullopt;
  return frame;
}

void RawSocket::reset() {
  set_option(socket_, SOL_SOCKET, SO_LINGER, linger{.l_onoff = 1, .l_linger = 0});
  drop();
}

bool RawSocket::receive_more() {
  std::array<char, 16384> chunk{};
  const ssize_t count = TEMP_FAILURE_RETRY(::recv(socket_.number(), chunk.data(), chunk.size(), 0));
  throw_if_timed_out(count);
  if (count > 0) received_.append(chunk.data(), count);
  return count > 0;
}

std::string RawSocket::take(std::size_t count) {
  std::string bytes = received_.substr(0, count);
  received_.erase(0, count);
  return bytes;
}

}  // namespace fairdelve::testing
