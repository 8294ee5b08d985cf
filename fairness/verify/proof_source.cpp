#include "fairness/verify/proof_source.hpp"

#include <fmt/core.h>

#include "base/error.hpp"
#include "base/file.hpp"
#include "base/text.hpp"
#include "fairness/statement.hpp"
#include "net/http/client.hpp"
#include "net/http/outage.hpp"

namespace fairdelve::fairness {
namespace {

/// People share a game's page, or the one that watched it. The proof lies beside those, under any prefix.
std::string proof_target_for(const std::string& target) {
  const std::size_t query_at = std::min(target.find('?'), target.size());
  std::string_view path = std::string_view(target).substr(0, query_at);
  if (path.ends_with('/')) path.remove_suffix(1);
  const std::string_view game_id = path.substr(path.rfind('/') + 1);
  path.remove_suffix(game_id.size());
  for (const std::string_view folder : {"/api/verify/", "/verify/", "/watch/"}) {
    if (!path.ends_with(folder) || game_id.find('.') != std::string_view::npos) continue;
    path.remove_suffix(folder.size());
    return fmt::format("{}/api/verify/{}{}", path, game_id, target.substr(query_at));
  }
  return target;
}

net::HttpResponse get_patiently(const net::Url& url) {
  return net::wait_out_outage([&] { return net::http_get(url, kMaxProofBytes); }, net::IfNoResponse::fail);
}

std::string download(const net::Url& url) {
  net::HttpResponse response = get_patiently(url);
  switch (response.status) {
    case 200:
      return std::move(response.body);
    case 404:
      throw base::InputError("the server knows no such game (HTTP 404)");
    case 409:
      throw base::InputError("the game is still being played (HTTP 409)");
    default:
      throw base::InputError(fmt::format("the server answered with HTTP status {}", response.status));
  }
}

/// Where a server's prefix ends.
std::size_t api_in(const net::Url& url) {
  return url.target.substr(0, url.target.find('?')).rfind("/api/verify/");
}

/// A plain file server has no such page, and the report then says that nothing vouches for the key.
std::optional<ExpectedKey> key_beside(net::Url url, bool is_needed) try {
  const std::size_t api = api_in(url);
  if (api == std::string::npos) return std::nullopt;
  url.target.replace(api, std::string::npos, "/api/info");
  const net::HttpResponse response = get_patiently(url);
  if (response.status != 200) return std::nullopt;
  return key_of_server(base::JsonDocument(response.body).root());
} catch (const base::InputError& error) {
  if (!is_needed) return std::nullopt;
  throw base::InputError(fmt::format("its server's /api/info can't be read: {}", error.what()));
}

}  // namespace

LoadedProof load_proof(const std::string& source, const net::TlsTrust& trust, bool needs_key) {
  if (source == "-") return {base::decode_text(base::read_standard_input(kMaxProofBytes))};
  if (source.find("://") == std::string::npos) {
    return {base::decode_text(base::read_file(source, kMaxProofBytes))};
  }
  net::Url url = net::parse_url(source, trust);
  url.target = proof_target_for(url.target);
  return {base::decode_text(download(url)), key_beside(url, needs_key),
          api_in(url) == std::string::npos ? "" : url.origin() + url.target.substr(0, api_in(url))};
}

}  // namespace fairdelve::fairness
