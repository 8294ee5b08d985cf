#include "net/http/responses.hpp"

#include <utility>

#include <fmt/core.h>

#include "base/canonical_json.hpp"
#include "base/json_writer.hpp"

namespace fairdelve::net::respond {
namespace {

/// Nothing inline, nothing from another host, and no way to turn a string into markup. The verifier needs to
/// compile its module, and to name its worker's script.
constexpr std::string_view kUsualPolicy =
    "default-src 'none'; script-src 'self' 'wasm-unsafe-eval'; style-src 'self'; img-src 'self'; connect-src "
    "'self'; "
    "base-uri 'none'; form-action 'none'; require-trusted-types-for 'script'; "
    "trusted-types verifier";

}  // namespace

HttpResponse with(int status, std::string_view content_type, std::string body, bool never_changes,
                  std::string_view own_policy, std::string_view framers) {
  return {status,
          std::string(content_type),
          std::move(body),
          {{"Cache-Control", never_changes ? "public, max-age=31536000, immutable" : "no-cache"},
           {"Content-Security-Policy",
            fmt::format("{}; frame-ancestors {}", own_policy.empty() ? kUsualPolicy : own_policy,
                        framers.empty() ? "'none'" : framers)},
           {"Referrer-Policy", "no-referrer"},
           {"X-Content-Type-Options", "nosniff"}}};
}

HttpResponse json(std::string_view body, int status) {
  return with(status, "application/json; charset=utf-8", base::ascii_json(body));
}

HttpResponse shared(HttpResponse response) {
  response.headers.emplace_back("Access-Control-Allow-Origin", "*");
  response.headers.emplace_back("Access-Control-Expose-Headers", "Retry-After");
  return response;
}

// The address is relative, so that it holds under a proxy's prefix, and can lead to no other site.
HttpResponse without_slash(const HttpRequest& request) {
  const std::string_view path(request.path.data(), request.path.size() - 1);
  HttpResponse response = text(308, "This page's address has no slash at its end.");
  response.headers.emplace_back("Location", fmt::format("../{}{}{}", path.substr(path.rfind('/') + 1),
                                                        request.query.empty() ? "" : "?", request.query));
  return response;
}

HttpResponse text(int status, std::string_view line) {
  return with(status, "text/plain; charset=utf-8", fmt::format("{}\n", line));
}

HttpResponse json_refusal(int status, std::string_view code, std::string_view message) {
  base::JsonWriter body;
  body.open_object().member("code", code).member("message", message).close_object();
  return json(body.text(), status);
}

HttpResponse refusal(std::string_view path, int status, std::string_view code, std::string_view message) {
  return path.starts_with("/api/") ? json_refusal(status, code, message) : text(status, message);
}

HttpResponse not_found(std::string_view path) {
  return refusal(path, 404, "not_found", "There is no such page.");
}

HttpResponse retry_later(HttpResponse refused, base::Millis wait_ms) {
  refused.headers.emplace_back("Retry-After", std::to_string((wait_ms + 999) / 1000));
  return refused;
}

std::string with_proxy_advice(const HttpRequest& request, std::string_view message) {
  return fmt::format("{}{}{}", message, request.proxy_advice.empty() ? "" : " ", request.proxy_advice);
}

}  // namespace fairdelve::net::respond
