#include "net/url/url.hpp"

#include <algorithm>

#include <boost/url/encode.hpp>
#include <boost/url/grammar/lut_chars.hpp>
#include <boost/url/parse.hpp>
#include <fmt/core.h>

#include "base/error.hpp"
#include "base/text.hpp"
#include "net/url/query.hpp"

namespace fairdelve::net {
namespace {

constexpr const char* kBadPort = "the URL's port must be a number from 1 to 65535";

/// Takes the scheme off the front, and says whether it is a secure one.
bool take_scheme(std::string_view& text) {
  constexpr std::string_view kSeparator = "://";
  const std::size_t end = text.find(kSeparator);
  const std::string scheme = end == std::string_view::npos ? "" : base::to_lower(text.substr(0, end));
  const bool is_secure = scheme == "https" || scheme == "wss";
  if (!is_secure && scheme != "http" && scheme != "ws") {
    throw base::InputError("the URL must start with http://, https://, ws:// or wss://");
  }
  text.remove_prefix(end + kSeparator.size());
  return is_secure;
}

std::uint16_t usual_port(bool is_secure) {
  return is_secure ? 443 : 80;
}

/// Boost.URL refuses much that works, such as a | in a provider's key, an IPv6 address with a zone, and the
/// name 10.0.0.5.example.org. So all but digits and delimiters are escaped for it, and decoded afterwards.
std::string escaped_for_parser(std::string_view text) {
  constexpr boost::urls::grammar::lut_chars kInBrackets("0123456789/?");
  const std::string_view bracketed = text.substr(0, text.starts_with('[') ? text.find(']') : 0);
  return "http://" + boost::urls::encode(bracketed, kInBrackets) +
         boost::urls::encode(text.substr(bracketed.size()), kInBrackets + ':');
}

std::string checked_host(std::string host) {
  if (host.starts_with('[')) {
    const std::size_t end = host.find(']');
    if (end == std::string::npos) throw base::InputError("the URL's host has no closing ]");
    if (end + 1 != host.size()) throw base::InputError(kBadPort);
    host = host.substr(1, end - 1);
  } else if (host.find('%') != std::string::npos) {
    // Errors repeat the host, and this is most likely a login whose @ was encoded along with it.
    throw base::InputError("the URL's host holds a %");
  }
  if (host.empty()) throw base::InputError("the URL names no host");
  return host;
}

/// Not `port_number()`, which in Boost 1.81 takes 99999 for 34463.
std::uint16_t checked_port(std::string_view digits) {
  const auto port = base::parse_integer(digits, 1, 65'535);
  if (!port) throw base::InputError(kBadPort);
  return static_cast<std::uint16_t>(*port);
}

}  // namespace

std::string Url::host_header() const {
  const std::string whole = authority(host, port);
  return port == usual_port(is_secure) ? whole.substr(0, whole.rfind(':')) : whole;
}

std::string Url::origin() const {
  return fmt::format("{}://{}", is_secure ? "https" : "http", host_header());
}

std::string Url::target_below(std::string_view path) const {
  const std::size_t query_at = std::min(target.find('?'), target.size());
  const std::size_t prefix_size = query_at - (target[query_at - 1] == '/' ? 1 : 0);
  return fmt::format("{}{}{}", target.substr(0, prefix_size), path, target.substr(query_at));
}

Url parse_url(std::string_view text, TlsTrust trust) {
  text = base::trim(text);
  const bool is_secure = take_scheme(text);
  // These would end the request line early, or start a header of their own.
  if (std::ranges::any_of(text, [](unsigned char byte) { return byte <= ' ' || byte > '~'; })) {
    throw base::InputError("the URL holds a space or another character that must be percent-encoded");
  }
  text = text.substr(0, text.find('#'));
  if (text.find('@') < text.find_first_of("/?")) {
    throw base::InputError("the URL must not hold a user name or a password");
  }
  const std::string escaped = escaped_for_parser(text);
  const auto parts = boost::urls::parse_uri(escaped);
  // With the rest escaped, only the port can be malformed. Boost 1.81 takes the "a" of ":80a" for a path.
  if (!parts || !(parts->encoded_path().empty() || parts->is_path_absolute())) {
    throw base::InputError(kBadPort);
  }
  const std::string target = percent_decoded(parts->encoded_target());
  return {.host = checked_host(percent_decoded(parts->encoded_host())),
          .port = parts->has_port() ? checked_port(parts->port()) : usual_port(is_secure),
          .target = target.starts_with('/') ? target : '/' + target,
          .is_secure = is_secure,
          .trust = std::move(trust)};
}

std::string authority(std::string_view host, std::uint16_t port) {
  if (host.find(':') != std::string_view::npos) return fmt::format("[{}]:{}", host, port);
  return fmt::format("{}:{}", host, port);
}

}  // namespace fairdelve::net
