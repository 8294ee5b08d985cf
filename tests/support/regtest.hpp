#pragma once

#include <memory>
#include <string>
#include <vector>

#include "tests/support/process.hpp"
#include "tests/support/reserved_port.hpp"
#include "tests/support/temp_folder.hpp"

namespace fairdelve::testing {

/// A real daemon with a chain of its own, offline and on 127.0.0.1.
class Regtest {
 public:
  std::uint16_t port() const { return reserved_.port; }
  /// Returns once it answers.
  void start();
  void stop();

 protected:
  Regtest() = default;
  ~Regtest() = default;

  TempFolder folder;
  Command command;
  std::string sign_of_life;

 private:
  ReservedPort reserved_;
  std::unique_ptr<ChildProcess> process_;
};

class Litecoind : public Regtest {
 public:
  Litecoind();

  std::string cookie_file() const { return folder / "regtest" / ".cookie"; }
  /// What `litecoin-cli` prints.
  std::string call(const std::vector<std::string>& words) const;
  /// Another `script` gives other hashes.
  void mine(int count, const std::string& script = "raw(51)") const;
};

class Monerod : public Regtest {
 public:
  /// Its login is `miner:s3cret`, and it speaks TLS alone.
  Monerod(std::string certificate_file, const std::string& key_file);

  std::string url() const { return "https://127.0.0.1:" + std::to_string(port()); }
  /// The hash of the last.
  std::string mine(int count) const;
  void pop_blocks(int count) const;

 private:
  std::string post(const std::string& path, const std::string& json) const;

  std::string certificate_file_;
  ReservedPort for_peers_;
};

}  // namespace fairdelve::testing
