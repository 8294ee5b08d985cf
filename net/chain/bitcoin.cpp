#include <fmt/core.h>

#include "base/hex.hpp"
#include "net/chain/families.hpp"
#include "net/chain/rpc.hpp"

namespace fairdelve::net::chain {
namespace {

/// A header comes a moment before its block, and now and then two do.
constexpr std::int64_t kMostHeadersAhead = 2;

class BitcoinDaemon final : public RpcDaemon {
 public:
  explicit BitcoinDaemon(Endpoint endpoint) : RpcDaemon(std::move(endpoint), "") {}

  Header tip() override {
    const base::JsonField chain = call("getblockchaininfo", "[]");
    const auto headers = chain.find("headers");
    if (chain["initialblockdownload"].boolean() ||
        (headers && read_height(*headers) > read_height(chain["blocks"]) + kMostHeadersAhead)) {
      throw base::InputError("it is syncing");
    }
    const std::string hash = read_hash(chain["bestblockhash"]);
    if (hash != tip_.hash) tip_ = header_of(hash);
    return tip_;
  }

  Header block_at(std::int64_t height) override {
    return of_height(height, header_of(read_hash(call("getblockhash", fmt::format("[{}]", height)))));
  }

  std::optional<Header> block_named(const std::string& hash) override {
    try {
      return header_of(hash);
    } catch (const RpcError& error) {
      if (error.code() != kUnknownHash) throw;
      return std::nullopt;
    }
  }

  bool wait_for_block(base::Millis patience_ms) override {
    return read_hash(call("waitfornewblock", fmt::format("[{}]", patience_ms), patience_ms)["hash"]) !=
           tip_.hash;
  }

 private:
  Header header_of(const std::string& hash) {
    const base::JsonField fields = call("getblockheader", fmt::format(R"(["{}"])", hash));
    const auto previous = fields.find("previousblockhash");
    Header header{.height = read_height(fields["height"]),
                  .hash = hash,
                  .previous_hash = previous ? read_hash(*previous) : "",
                  .stamped_at = read_stamp(fields.find("time"))};
    const base::JsonField bytes = call("getblockheader", fmt::format(R"(["{}",false])", hash));
    if (bytes.is_text() && base::from_hex<80>(bytes.text())) header.bytes_hex = bytes.text();
    return header;
  }

  Header tip_;
};

}  // namespace

std::unique_ptr<Daemon> bitcoin_daemon(Endpoint endpoint) {
  return std::make_unique<BitcoinDaemon>(std::move(endpoint));
}

}  // namespace fairdelve::net::chain
