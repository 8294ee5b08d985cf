#pragma once

#include <string>
#include <string_view>
#include <utility>

#include "base/time.hpp"
#include "net/http/http.hpp"

/// Every response is made here, so that each carries the same protective headers.
namespace fairdelve::net::respond {

/// `framers` are the origins that may frame it, with spaces between.
HttpResponse with(int status, std::string_view content_type, std::string body, bool never_changes = false,
                  std::string_view own_policy = {}, std::string_view framers = {});
/// It goes out as ASCII, which survives a tool that ignores the charset.
HttpResponse json(std::string_view body, int status = 200);
/// Any site's pages may read it.
HttpResponse shared(HttpResponse response);
/// To the same path without its last slash.
HttpResponse without_slash(const HttpRequest& request);
HttpResponse text(int status, std::string_view line);

/// Of a `web::File`, which this folder may not name.
template <class File>
HttpResponse file(File file) {
  HttpResponse response =
      with(200, file.content_type, std::move(file.body), file.never_changes, file.own_policy, file.framers);
  response.headers.emplace_back("Vary", "Accept-Encoding");
  if (file.is_gzipped) response.headers.emplace_back("Content-Encoding", "gzip");
  return response;
}

HttpResponse json_refusal(int status, std::string_view code, std::string_view message);
/// JSON for a program, and a line of text for a person.
HttpResponse refusal(std::string_view path, int status, std::string_view code, std::string_view message);
HttpResponse not_found(std::string_view path);
HttpResponse retry_later(HttpResponse refused, base::Millis wait_ms);
/// The message of a 429, which also says so if a proxy may be the cause.
std::string with_proxy_advice(const HttpRequest& request, std::string_view message);

}  // namespace fairdelve::net::respond
