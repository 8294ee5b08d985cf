#include "server/http/responses.hpp"

#include <utility>

#include <fmt/core.h>

#include "base/canonical_json.hpp"

namespace fairdelve::server::respond {
namespace {

net::HttpResponse response(int status, web::File file) {
  return {status,
          std::string(file.content_type),
          std::move(file.body),
          {{"Cache-Control", file.never_changes ? "public, max-age=31536000, immutable" : "no-cache"},
           {"Content-Security-Policy", std::string(web::kContentSecurityPolicy)},
           {"Referrer-Policy", "no-referrer"},
           {"X-Content-Type-Options", "nosniff"}}};
}

}  // namespace

net::HttpResponse json(std::string body) {
  return response(200, {"application/json", std::move(body)});
}

net::HttpResponse text(int status, std::string_view line) {
  return response(status, {"text/plain; charset=utf-8", fmt::format("{}\n", line)});
}

net::HttpResponse file(web::File file) {
  return response(200, std::move(file));
}

net::HttpResponse refusal(std::string_view path, int status, std::string_view code,
                          std::string_view message) {
  if (!path.starts_with("/api/")) return text(status, message);
  std::string body = fmt::format(R"({{"code":"{}","message":)", code);
  base::append_json_string(body, message);
  return response(status, {"application/json", body + '}'});
}

net::HttpResponse not_found(std::string_view path) {
  return refusal(path, 404, "not_found", "There is no such page.");
}

net::HttpResponse retry_later(net::HttpResponse refused, base::Millis wait_ms) {
  refused.headers.emplace_back("Retry-After", std::to_string((wait_ms + 999) / 1000));
  return refused;
}

}  // namespace fairdelve::server::respond
