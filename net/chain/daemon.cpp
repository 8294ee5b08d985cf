#include "net/chain/daemon.hpp"

#include <fmt/core.h>

#include "base/error.hpp"
#include "base/text.hpp"
#include "net/chain/families.hpp"
#include "net/query.hpp"

namespace fairdelve::net::chain {

Endpoint parse_endpoint(std::string_view url, Credentials credentials) {
  const std::size_t slashes = url.find("://");
  const std::size_t start = slashes == std::string_view::npos ? 0 : slashes + 3;
  const std::string_view server = url.substr(start, url.find_first_of("/?#", start) - start);
  const std::size_t at = server.rfind('@');
  if (at == std::string_view::npos) return {parse_url(url), std::move(credentials)};

  const std::string_view login = server.substr(0, at);
  const std::size_t colon = login.find(':');
  if (colon == std::string_view::npos) throw base::InputError("a login in the URL must be USER:PASSWORD@");
  Credentials own{percent_decoded(login.substr(0, colon)), percent_decoded(login.substr(colon + 1))};
  if (!base::is_plain_text(own.user + own.password)) throw base::InputError("the login must be plain text");
  return {parse_url(fmt::format("{}{}", url.substr(0, start), url.substr(start + at + 1))), std::move(own)};
}

std::unique_ptr<Daemon> daemon_for(std::string_view chain, Endpoint endpoint) {
  if (chain == "XMR" || chain == "WOW") return monero_daemon(std::move(endpoint));
  if (chain == "BTC" || chain == "LTC") return bitcoin_daemon(std::move(endpoint));
  if (chain == "GRIN") return grin_daemon(std::move(endpoint));
  throw base::InputError(fmt::format(
      "no daemon is known for the chain {}, only for BTC, GRIN, LTC, WOW and XMR", base::quote(chain)));
}

}  // namespace fairdelve::net::chain
