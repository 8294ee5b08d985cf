#include <fmt/core.h>

#include "base/text.hpp"
#include "net/chain/families.hpp"
#include "net/chain/rpc.hpp"

namespace fairdelve::net::chain {
namespace {

class MoneroDaemon final : public RpcDaemon {
 public:
  explicit MoneroDaemon(Endpoint endpoint) : RpcDaemon(std::move(endpoint), "/json_rpc") {}

  Header tip() override { return header_in(call("get_last_block_header", "{}")); }

  Header block_at(std::int64_t height) override {
    return of_height(
        height, header_in(call("get_block_header_by_height", fmt::format(R"({{"height":{}}})", height))));
  }

  std::optional<Header> block_named(const std::string& hash) override {
    try {
      return header_in(call("get_block_header_by_hash", fmt::format(R"({{"hash":"{}"}})", hash)));
    } catch (const RpcError& error) {
      if (error.code() != kUnknownHash) throw;
      return std::nullopt;
    }
  }

 private:
  static Header header_in(const base::JsonField& result) {
    const std::string_view status = result.text_at("status");
    if (status == "BUSY") throw base::InputError("it is syncing");
    if (!status.empty() && status != "OK") throw base::InputError("its status is " + base::quote(status));
    if (const auto untrusted = result.find("untrusted"); untrusted && untrusted->boolean()) {
      throw base::InputError("it is syncing, and passes on a stranger's answers");
    }
    const base::JsonField header = result["block_header"];
    return {.height = read_height(header["height"]),
            .hash = read_hash(header["hash"]),
            .previous_hash = read_hash(header["prev_hash"]),
            .stamped_at = read_stamp(header.find("timestamp"))};
  }
};

}  // namespace

std::unique_ptr<Daemon> monero_daemon(Endpoint endpoint) {
  return std::make_unique<MoneroDaemon>(std::move(endpoint));
}

}  // namespace fairdelve::net::chain
