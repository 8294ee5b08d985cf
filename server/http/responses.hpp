#pragma once

#include <string>
#include <string_view>

#include "base/time.hpp"
#include "net/http.hpp"
#include "web/site.hpp"

/// Every response is made here, so that each carries the same protective headers.
namespace fairdelve::server::respond {

net::HttpResponse json(std::string body);
net::HttpResponse text(int status, std::string_view line);
net::HttpResponse file(web::File file);

/// JSON for a program, and a line of text for a person.
net::HttpResponse refusal(std::string_view path, int status, std::string_view code, std::string_view message);
net::HttpResponse not_found(std::string_view path);
net::HttpResponse retry_later(net::HttpResponse refused, base::Millis wait_ms);

}  // namespace fairdelve::server::respond
