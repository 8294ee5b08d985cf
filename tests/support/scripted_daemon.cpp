#include "tests/support/scripted_daemon.hpp"

#include <fcntl.h>
#include <fmt/core.h>
#include <gtest/gtest.h>

#include "base/hash.hpp"
#include "tests/support/patience.hpp"
#include "tests/support/raw_socket.hpp"

namespace fairdelve::testing {
namespace {

std::string rpc_result(const std::string& json) {
  return fmt::format(R"({{"jsonrpc":"2.0","id":1,"result":{}}})", json);
}

std::string rpc_error(int code, std::string_view message) {
  return fmt::format(R"({{"jsonrpc":"2.0","id":1,"error":{{"code":{},"message":"{}"}}}})", code, message);
}

std::string http_response(std::string_view status, std::string_view body) {
  return fmt::format("HTTP/1.1 {}\r\nContent-Length: {}\r\n\r\n{}", status, body.size(), body);
}

std::string header_in(const std::string& head, const std::string& name) {
  const std::size_t found = head.find("\r\n" + name + ": ");
  if (found == std::string::npos) return "";
  const std::size_t start = found + name.size() + 4;
  return head.substr(start, head.find('\r', start) - start);
}

}  // namespace

ScriptedDaemon::ScriptedDaemon() {
  set_height(100);
  acceptor_ = std::thread([this] { accept_all(); });
}

ScriptedDaemon::~ScriptedDaemon() {
  ::shutdown(door_.socket.number(), SHUT_RDWR);
  acceptor_.join();
  for (auto& [socket, thread] : callers_) {
    ::shutdown(socket.number(), SHUT_RDWR);
    thread.join();
  }
}

void ScriptedDaemon::set_height(std::size_t height, const std::string& branch) {
  const std::scoped_lock lock(mutex_);
  while (main_.size() <= height) extend(branch);
  main_.resize(height + 1);
}

void ScriptedDaemon::replace_tip(const std::string& branch) {
  const std::scoped_lock lock(mutex_);
  main_.pop_back();
  extend(branch);
}

std::string ScriptedDaemon::hash_at(std::size_t height) const {
  const std::scoped_lock lock(mutex_);
  return main_.at(height)->hash;
}

void ScriptedDaemon::require(std::string authorization) {
  const std::scoped_lock lock(mutex_);
  authorization_ = std::move(authorization);
}

void ScriptedDaemon::wait_until_heard() const {
  const int before = tip_questions_;
  ASSERT_TRUE(eventually([&] { return tip_questions_ >= before + 2; }));
}

void ScriptedDaemon::accept_all() {
  for (;;) {
    base::Descriptor accepted(::accept4(door_.socket.number(), nullptr, nullptr, SOCK_CLOEXEC));
    if (!accepted.is_open()) return;
    const int socket = accepted.number();
    callers_.emplace_back(std::move(accepted), std::thread([this, socket] { serve(socket); }));
  }
}

void ScriptedDaemon::serve(int socket) {
  RawSocket caller(base::Descriptor(::fcntl(socket, F_DUPFD_CLOEXEC, 0)));
  for (;;) {
    const std::string head = caller.read_through("\r\n\r\n");
    if (!head.ends_with("\r\n\r\n") || mood_ == Mood::gone) break;
    const std::size_t size = std::stoul(header_in(head, "Content-Length"));
    const std::string body = caller.read(size);
    if (body.size() < size) break;
    if (mood_ != Mood::silent) caller.write(respond(head, base::JsonDocument(body).root()));
  }
  ::shutdown(socket, SHUT_RDWR);
}

std::string ScriptedDaemon::respond(const std::string& head, const base::JsonField& request) {
  const std::scoped_lock lock(mutex_);
  if (header_in(head, "Authorization") != authorization_) return http_response("401 Unauthorized", "");
  if (mood_ == Mood::babbling) return http_response("502 Bad Gateway", "<html>");
  const std::string& method = request["method"].text();
  if (method == "get_last_block_header" || method == "getblockchaininfo" || method == "get_tip") {
    ++tip_questions_;
  }
  if (head.starts_with("POST /json_rpc ")) {
    return http_response("200 OK", answer_as_monero(method, request["params"]));
  }
  const std::vector<base::JsonField> parameters = request["params"].items();
  if (head.starts_with("POST /v2/foreign ")) {
    return http_response("200 OK", answer_as_grin(method, parameters));
  }
  if (head.starts_with("POST / ")) return http_response("200 OK", answer_as_bitcoin(method, parameters));
  return http_response("404 Not Found", "");
}

std::string ScriptedDaemon::answer_as_monero(const std::string& method, const base::JsonField& parameters) {
  if (mood_ == Mood::syncing) return rpc_result(R"({"status":"BUSY"})");
  const bool by_hash = method == "get_block_header_by_hash";
  const Block* block =
      method == "get_last_block_header" ? main_.back() : find(parameters[by_hash ? "hash" : "height"]);
  if (block == nullptr) return rpc_error(by_hash ? -5 : -2, "no such block");
  return rpc_result(fmt::format(
      R"({{"status":"OK","untrusted":{},"block_header":{{"height":{},"hash":"{}","prev_hash":"{}"}}}})",
      mood_ == Mood::starting, block->height, block->hash, block->previous));
}

// As Bitcoin Core 28 answers, behind a provider that forbids long polls.
std::string ScriptedDaemon::answer_as_bitcoin(const std::string& method,
                                              const std::vector<base::JsonField>& parameters) {
  if (mood_ == Mood::starting) return rpc_error(-28, "Loading block index");
  if (method == "waitfornewblock") return rpc_error(-32601, "Method not found");
  if (method == "getblockchaininfo") {
    const Block& tip = *main_.back();
    return rpc_result(
        fmt::format(R"({{"blocks":{},"headers":{},"bestblockhash":"{}","initialblockdownload":false}})",
                    tip.height, tip.height + (mood_ == Mood::syncing ? 50 : 1), tip.hash));
  }
  const Block* block = find(parameters.at(0));
  if (block == nullptr) return rpc_error(method == "getblockhash" ? -8 : -5, "no such block");
  if (method == "getblockhash") return rpc_result(fmt::format(R"("{}")", block->hash));
  return rpc_result(fmt::format(R"({{"hash":"{}","height":{},"previousblockhash":"{}"}})", block->hash,
                                block->height, block->previous));
}

std::string ScriptedDaemon::answer_as_grin(const std::string& method,
                                           const std::vector<base::JsonField>& parameters) {
  if (mood_ == Mood::starting) return rpc_result(R"({"Err":{"Internal":"can't get head"}})");
  const Block& tip = *main_.back();
  if (method == "get_tip") {
    return rpc_result(
        fmt::format(R"({{"Ok":{{"height":{},"last_block_pushed":"{}","prev_block_to_last":"{}"}}}})",
                    tip.height, tip.hash, tip.previous));
  }
  const base::JsonField& key = parameters.at(parameters.at(0).is_integer() ? 0 : 1);
  const Block ahead{key.is_integer() ? static_cast<std::size_t>(key.integer()) : 0, base::sha256_hex("ahead"),
                    tip.hash};
  const bool is_ahead =
      ahead.height > tip.height && ahead.height <= tip.height + (mood_ == Mood::syncing ? 50 : 1);
  const Block* block = is_ahead ? &ahead : find(key);
  if (block == nullptr) return rpc_result(R"({"Err":"NotFound"})");
  return rpc_result(fmt::format(
      R"({{"Ok":{{"height":{},"hash":"{}","previous":"{}","timestamp":"2019-01-15T16:01:26+00:00"}}}})",
      block->height, block->hash, block->previous));
}

void ScriptedDaemon::extend(const std::string& branch) {
  const std::string previous = main_.empty() ? std::string(64, '0') : main_.back()->hash;
  const std::string hash = base::sha256_hex(previous + branch);
  main_.push_back(&known_.try_emplace(hash, Block{main_.size(), hash, previous}).first->second);
}

const ScriptedDaemon::Block* ScriptedDaemon::find(const base::JsonField& height_or_hash) const {
  if (height_or_hash.is_integer()) {
    return height_or_hash.integer() < std::ssize(main_) ? main_[height_or_hash.integer()] : nullptr;
  }
  const auto found = known_.find(height_or_hash.text());
  return found == known_.end() ? nullptr : &found->second;
}

}  // namespace fairdelve::testing
