#include "tests/support/regtest.hpp"

#include <csignal>

#include <fmt/core.h>

#include "base/json.hpp"
#include "tests/support/paths.hpp"

namespace fairdelve::testing {
namespace {

/// The Monero project's public donation address.
constexpr const char* kMiningAddress =
    "44AFFq5kSiGBoZ4NMDwYtN18obc8AemS33DBLWs3H7otXft3XjrpDtQGv7SqSsaBYBb98uNbr2VBBEt7f2wfn3RVGQBEP3A";

}  // namespace

void Regtest::start() {
  process_ = std::make_unique<ChildProcess>(command);
  process_->wait_for_line(sign_of_life);
}

void Regtest::stop() {
  process_->signal(SIGTERM);
  process_->wait();
}

Litecoind::Litecoind() {
  command = {.program = installed("litecoind"),
             .arguments = {"-regtest", "-datadir=" + folder.path().string(), "-listen=0", "-dnsseed=0",
                           "-dns=0", "-connect=0", "-upnp=0", "-listenonion=0", "-disablewallet", "-server",
                           "-rpcbind=127.0.0.1", "-rpcallowip=127.0.0.1", fmt::format("-rpcport={}", port()),
                           "-vbparams=mweb:-2:0"},
             .environment = {{"HOME", folder.path()}}};
  sign_of_life = "Done loading";
  start();
}

std::string Litecoind::call(const std::vector<std::string>& words) const {
  Command client{
      .program = installed("litecoin-cli"),
      .arguments = {"-regtest", "-datadir=" + folder.path().string(), fmt::format("-rpcport={}", port())},
      .environment = command.environment};
  client.arguments.insert(client.arguments.end(), words.begin(), words.end());
  return output_of(client);
}

void Litecoind::mine(int count, const std::string& script) const {
  call({"generatetodescriptor", std::to_string(count), script});
}

Monerod::Monerod(std::string certificate_file, const std::string& key_file)
    : certificate_file_(std::move(certificate_file)) {
  command = {.program = installed("monerod"),
             .arguments = {"--regtest", "--offline", "--fixed-difficulty=1", "--no-igd",
                           "--disable-dns-checkpoints", "--check-updates=disabled", "--no-zmq",
                           "--non-interactive", "--data-dir=" + folder.path().string(),
                           "--p2p-bind-ip=127.0.0.1", fmt::format("--p2p-bind-port={}", for_peers_.port),
                           "--rpc-bind-ip=127.0.0.1", fmt::format("--rpc-bind-port={}", port()),
                           "--rpc-login=miner:s3cret", "--rpc-ssl=enabled",
                           "--rpc-ssl-certificate=" + certificate_file_, "--rpc-ssl-private-key=" + key_file},
             .environment = {{"HOME", folder.path()}}};
  sign_of_life = "RPC server started ok";
  start();
}

std::string Monerod::mine(int count) const {
  const base::JsonDocument answer(post(
      "/json_rpc",
      fmt::format(
          R"({{"jsonrpc":"2.0","id":1,"method":"generateblocks","params":{{"amount_of_blocks":{},"wallet_address":"{}"}}}})",
          count, kMiningAddress)));
  return answer.root()["result"]["blocks"].items().back().text();
}

void Monerod::pop_blocks(int count) const {
  post("/pop_blocks", fmt::format(R"({{"nblocks":{}}})", count));
}

std::string Monerod::post(const std::string& path, const std::string& json) const {
  return output_of({.program = installed("curl"),
                    .arguments = {"-sS", "--fail", "--digest", "--user", "miner:s3cret", "--cacert",
                                  certificate_file_, "--json", json, url() + path}});
}

}  // namespace fairdelve::testing
