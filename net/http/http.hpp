#pragma once

#include <functional>
#include <optional>
#include <string>
#include <utility>
#include <vector>

namespace fairdelve::net {

/// A GET or HEAD request, or a POST where the listener takes those. The server itself refuses other methods,
/// and leaves out the body for HEAD.
struct HttpRequest {
  std::string path;   ///< As sent, up to the `?`.
  std::string query;  ///< As sent, after the `?`.
  std::string peer_address;
  std::string proxy_advice;  ///< For the end of a 429, if that address may be an untrusted proxy's.
  bool takes_gzip = false;
  std::string authorization;
  std::optional<std::string> posted;  ///< The body of a POST.
};

struct HttpResponse {
  int status = 200;
  std::string content_type;
  std::string body;
  std::vector<std::pair<std::string, std::string>> headers;
};

/// To be called once, from any thread, while the loops exist. If that takes too long, the server answers 503.
using Responder = std::function<void(HttpResponse)>;
using HttpHandler = std::function<void(const HttpRequest&, Responder)>;

}  // namespace fairdelve::net
