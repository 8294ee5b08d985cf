#include "tools/bot/proof_folder.hpp"

#include <array>
#include <thread>

#include <fmt/core.h>
#include <gtest/gtest.h>
#include <unistd.h>

#include "base/file.hpp"
#include "fairness/statement.hpp"
#include "tests/support/listening_socket.hpp"
#include "tests/support/paths.hpp"
#include "tests/support/temp_folder.hpp"

namespace fairdelve::bot {
namespace {

void answer_one_request(const testing::ListeningSocket& door, int status, const std::string& body) {
  const base::Descriptor caller(::accept4(door.socket.number(), nullptr, nullptr, SOCK_CLOEXEC));
  std::array<char, 4096> request{};
  ::recv(caller.number(), request.data(), request.size(), 0);
  const std::string response =
      fmt::format("HTTP/1.1 {} Any\r\nContent-Length: {}\r\n\r\n{}", status, body.size(), body);
  ::send(caller.number(), response.data(), response.size(), MSG_NOSIGNAL);
}

TEST(SavingAProof, WaitsOutAShortOutage) {
  const std::string proof = base::read_file(testing::source_path("tests/golden/proofs/version-1-rooms.json"),
                                            fairness::kMaxProofBytes);
  const testing::ListeningSocket door;
  const std::jthread server([&] {
    // The first caller is hung up on, as by a server that is killed.
    ::close(::accept4(door.socket.number(), nullptr, nullptr, SOCK_CLOEXEC));
    answer_one_request(door, 502, "");
    answer_one_request(door, 200, proof);
  });
  const testing::TempFolder folder;
  ProofFolder proofs(folder.path(), net::parse_url(fmt::format("http://127.0.0.1:{}", door.port)));
  EXPECT_NO_THROW(proofs.save({.game_id = "game"}));
  EXPECT_TRUE(std::filesystem::exists(folder / "game.json"));
  ::shutdown(door.socket.number(), SHUT_RDWR);
}

}  // namespace
}  // namespace fairdelve::bot
