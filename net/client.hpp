#pragma once

#include <functional>
#include <string>

#include "base/time.hpp"
#include "net/connection.hpp"
#include "net/event_loop.hpp"
#include "net/http.hpp"
#include "net/url.hpp"

namespace fairdelve::net {

/// From any thread. Opens a WebSocket on `loop`, and calls there either `on_open` or, with the cause,
/// `on_failure`. If the handler throws later, `on_failure` is told of that too.
void connect_websocket(EventLoop& loop, const Url& url, HandlerFactory on_open,
                       std::function<void(const std::string&)> on_failure);

/// Blocks for at most `timeout_ms`, or as long as the system takes to look the name up. Any status is a
/// response; throws InputError, naming the cause, when there is none or its body is larger than
/// `max_body_bytes`.
HttpResponse http_get(const Url& url, std::size_t max_body_bytes, base::Millis timeout_ms = 30'000);

}  // namespace fairdelve::net
