#include "net/client.hpp"

#include <future>

#include <boost/beast/core/flat_buffer.hpp>
#include <boost/beast/http/read.hpp>
#include <boost/beast/http/string_body.hpp>
#include <boost/beast/http/write.hpp>
#include <fmt/core.h>

#include "base/error.hpp"
#include "base/file.hpp"
#include "net/detail/websocket.hpp"

namespace fairdelve::net {
namespace detail {
namespace {

constexpr std::size_t kClientMessageBytes = std::size_t{16} << 20;
constexpr ListenerLimits kClientLimits{.max_message_bytes = kClientMessageBytes,
                                       .max_backlog_bytes = kClientMessageBytes};
constexpr std::size_t kResponseBufferBytes = 65'536;

/// Before a client's connection is in use, only its deadline drops it.
std::string failure_of(const char* attempt, const Url& url, const Wire& wire, const std::string& cause) {
  return fmt::format("{} {}: {}", attempt, authority(url.host, url.port),
                     wire.is_dropped() ? "it took too long" : cause);
}

Coroutine<> run_client(EventLoop& loop, Url url, HandlerFactory on_open, TroubleReporter on_failure) {
  const auto wire = std::make_shared<Wire>(loop);
  wire->drop_after(kClientLimits.handshake_ms);
  if (const ErrorCode error = co_await wire->dial(url)) {
    on_failure(failure_of("can't connect to", url, *wire, error.message()));
    co_return;
  }
  const auto websocket = std::make_shared<WebSocket>(wire, kClientLimits);
  const std::string cause = co_await websocket->handshake(url);
  if (!cause.empty() || wire->is_dropped()) {
    on_failure(failure_of("can't open a WebSocket to", url, *wire, cause));
    co_return;
  }
  co_await websocket->run(on_open, on_failure);
}

HttpResponse from_beast(http::response<http::string_body> received) {
  HttpResponse response;
  response.status = static_cast<int>(received.result_int());
  response.content_type = std::string_view(received[http::field::content_type]);
  response.body = std::move(received.body());
  for (const auto& header : received) response.headers.emplace_back(header.name_string(), header.value());
  return response;
}

Coroutine<HttpResponse> fetch(EventLoop& loop, Url url, std::size_t max_body_bytes, base::Millis timeout_ms) {
  Wire wire(loop);
  wire.drop_after(timeout_ms);
  ErrorCode error = co_await wire.dial(url);
  if (error) throw base::InputError(failure_of("can't connect to", url, wire, error.message()));

  Request request(http::verb::get, url.target, 11);
  request.set(http::field::host, authority(url.host, url.port));
  request.set(http::field::user_agent, "fairdelve");
  request.keep_alive(false);
  std::tie(error, std::ignore) = co_await http::async_write(wire, request, kAwait);

  boost::beast::flat_buffer buffer(kResponseBufferBytes);
  buffer.reserve(kResponseBufferBytes);
  http::response_parser<http::string_body> parser;
  parser.body_limit(max_body_bytes);
  // The header by itself: in a single read, Beast 1.81 overlooks a Content-Length above the limit.
  if (!error) std::tie(error, std::ignore) = co_await http::async_read_header(wire, buffer, parser, kAwait);
  if (!error) std::tie(error, std::ignore) = co_await http::async_read(wire, buffer, parser, kAwait);
  if (error == http::error::body_limit) throw base::InputError(base::too_large(max_body_bytes));
  if (error) throw base::InputError(failure_of("no HTTP response from", url, wire, error.message()));
  co_return from_beast(parser.release());
}

Coroutine<> deliver(Coroutine<HttpResponse> fetching, std::promise<HttpResponse>& promise) {
  try {
    promise.set_value(co_await std::move(fetching));
  } catch (...) {
    promise.set_exception(std::current_exception());
  }
}

}  // namespace
}  // namespace detail

void connect_websocket(EventLoop& loop, const Url& url, HandlerFactory on_open,
                       std::function<void(const std::string&)> on_failure) {
  loop.post([&loop, url, on_open = std::move(on_open), on_failure = std::move(on_failure)]() mutable {
    detail::spawn(loop, detail::run_client(loop, url, std::move(on_open), std::move(on_failure)));
  });
}

HttpResponse http_get(const Url& url, std::size_t max_body_bytes, base::Millis timeout_ms) {
  std::promise<HttpResponse> promise;
  std::future<HttpResponse> response = promise.get_future();
  EventLoop loop;
  detail::spawn(loop, detail::deliver(detail::fetch(loop, url, max_body_bytes, timeout_ms), promise));
  response.wait();
  loop.stop();
  return response.get();
}

}  // namespace fairdelve::net
