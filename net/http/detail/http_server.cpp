#include "net/http/detail/http_server.hpp"

#include <limits>
#include <optional>

#include <boost/asio/steady_timer.hpp>
#include <boost/beast/core/flat_buffer.hpp>
#include <boost/beast/http/read.hpp>
#include <boost/beast/http/rfc7230.hpp>
#include <boost/beast/http/string_body.hpp>
#include <boost/beast/http/write.hpp>
#include <fmt/core.h>

#include "base/error.hpp"
#include "base/text.hpp"
#include "net/core/http_date.hpp"
#include "net/websocket/detail/websocket.hpp"

namespace fairdelve::net::detail {
namespace {

using Response = http::response<http::string_body>;

constexpr base::Millis kRefusalPatienceMs = 1000;
constexpr std::size_t kUsualRequestBytes = 1024;
/// The kernel takes a shorter response at once, whether or not the peer reads.
constexpr std::size_t kLongResponseBytes = 65'536;

Response refusal(http::status status, std::string_view why) {
  Response response(status, 11, fmt::format("{}\n", why));
  response.set(http::field::content_type, "text/plain; charset=utf-8");
  return response;
}

Response busy(std::string_view why, http::status status = http::status::service_unavailable) {
  Response response = refusal(status, why);
  response.set(http::field::retry_after, "1");
  return response;
}

Response too_many(std::string_view why, std::string_view proxy_advice) {
  return busy(base::trim(fmt::format("{}\n{}", why, proxy_advice)), http::status::too_many_requests);
}

Response turning_away(std::string_view reason, std::string_view proxy_advice) {
  if (reason == refusals::kConnections) return busy("The server has too many connections.");
  if (reason == refusals::kOrigin) {
    return refusal(http::status::forbidden, "This page's origin isn't in the server's ALLOWED_ORIGINS.");
  }
  return too_many(reason == refusals::kConnectionRate ? "Your address connects too often."
                                                      : "Your address has too many connections.",
                  proxy_advice);
}

Response to_response(HttpResponse answer) {
  Response response;
  response.result(answer.status);
  response.body() = std::move(answer.body);
  if (!answer.content_type.empty()) answer.headers.emplace_back("Content-Type", answer.content_type);
  for (const auto& [name, value] : answer.headers) {
    base::expect(base::is_plain_text(name) && base::is_plain_text(value),
                 "a header holds a control character");
    response.insert(name, value);
  }
  return response;
}

bool is_forwarded(const Request& request) {
  return request.count("X-Forwarded-For") + request.count("X-Real-IP") + request.count("Forwarded") > 0;
}

bool takes_gzip(const Request& request) {
  for (const auto& [encoding, parameters] : http::ext_list(request[http::field::accept_encoding])) {
    if (!boost::beast::iequals(encoding, "gzip")) continue;
    // Its one parameter is a weight, and 0 refuses it.
    const auto weight = parameters.begin();
    return weight == parameters.end() || weight->second.find_first_not_of("0.") != std::string::npos;
  }
  return false;
}

/// A client that takes us for its proxy sends the whole URL, whose host then counts in place of `Host`.
void make_target_relative(Request& request) try {
  const std::string_view target = request.target();
  if (target.starts_with('/') || target.find("://") == std::string_view::npos) return;
  const Url url = parse_url(target);
  request.set(http::field::host, url.host_header());
  request.target(url.target);
} catch (const base::InputError& /*malformed*/) {
  return;  // It is refused for its path.
}

/// Where a handler's answer arrives.
struct Mailbox {
  explicit Mailbox(EventLoop& loop) : wait(loop.context()) {}

  std::optional<HttpResponse> answer;
  asio::steady_timer wait;
};

Responder responder_for(EventLoop& loop, const std::weak_ptr<Mailbox>& address) {
  return [&loop, address](HttpResponse answer) {
    loop.dispatch([address, answer = std::move(answer)]() mutable {
      const auto mailbox = address.lock();
      if (!mailbox || mailbox->answer) return;
      mailbox->answer = std::move(answer);
      mailbox->wait.cancel();
    });
  };
}

/// A connection while it speaks HTTP. Its buffers go when that ends.
class HttpSession {
 public:
  explicit HttpSession(Visit& visit) : visit_(visit), wire_(*visit.wire()), options_(visit.options()) {}

  /// Answers requests until the connection is done, or has become the WebSocket that this returns.
  Coroutine<std::shared_ptr<WebSocket>> run() {
    if (options_.tls && !co_await start_tls()) co_return nullptr;
    // Only a balancer opens a connection before it has a request.
    bool may_idle = options_.proxies.contains(wire_.peer_address());
    // An address that is turned away is heard first, since it may be a proxy's.
    for (bool keep_alive = visit_.refusal() != refusals::kConnections; keep_alive; may_idle = true) {
      if (may_idle && !co_await await_request()) break;
      Parser parser;
      if (!co_await read_header(parser)) break;
      make_target_relative(parser.get());
      const Request& request = parser.get();
      if (!admit(request)) break;
      if (is_for_websocket(request) && boost::beast::websocket::is_upgrade(request) && parser.is_done()) {
        co_return co_await upgrade(request);
      }
      if (takes_post(request)) {
        keep_alive = co_await serve_post(parser);
        continue;
      }
      std::optional<Response> response = objection(parser);
      if (!response) response = if_there_is_room(co_await ask_handler(request, std::nullopt));
      // After a body that we didn't read, the next request can't be found.
      keep_alive = request.keep_alive() && parser.is_done() && !visit_.is_stopping();
      response->version(request.version());
      share_with_origin(request, *response);
      if (!co_await write(std::move(*response), keep_alive, request.method() == http::verb::head)) break;
      visit_.hold_response(0);
    }
    if (!visit_.is_admitted()) co_await write(turning_away(visit_.refusal(), visit_.proxy_advice()), false);
    co_return nullptr;
  }

 private:
  using Parser = http::request_parser<http::empty_body>;

  static std::string_view path_of(const Request& request) {
    return request.target().substr(0, request.target().find('?'));
  }

  bool is_for_websocket(const Request& request) const {
    return options_.on_websocket && path_of(request) == options_.websocket_path;
  }

  bool takes_post(const Request& request) const {
    return request.method() == http::verb::post && !options_.posts_under.empty() &&
           path_of(request).starts_with(options_.posts_under);
  }

  /// Returns whether the connection stays open.
  Coroutine<bool> serve_post(Parser& head) {
    const Request request = head.get();
    const std::size_t max_bytes = options_.limits.max_posted_bytes;
    const bool is_too_long = head.content_length().value_or(0) > max_bytes;
    http::request_parser<http::string_body> parser(std::move(head));
    parser.body_limit(max_bytes);
    ErrorCode error;
    if (!is_too_long && !parser.is_done()) {
      visit_.on_stop([&wire = wire_] { wire.drop(); });
      error = std::get<ErrorCode>(co_await http::async_read(wire_, buffer_, parser, kAwait));
      visit_.on_stop(nullptr);
    }
    if (is_too_long || error == http::error::body_limit) {
      co_await write(
          refusal(http::status::payload_too_large, fmt::format("The body is over {} KiB.", max_bytes / 1024)),
          false);
      co_return false;
    }
    if (error) co_return false;
    Response response = co_await ask_handler(request, std::move(parser.get().body()));
    response.version(request.version());
    const bool keep_alive = request.keep_alive() && !visit_.is_stopping();
    const bool is_written = co_await write(std::move(response), keep_alive);
    co_return is_written&& keep_alive;
  }

  Coroutine<bool> start_tls() {
    // The handshake is the very cost that this limit is there to save.
    if (visit_.refusal() == refusals::kConnectionRate) co_return false;
    wire_.drop_after(visit_.is_admitted() ? options_.limits.handshake_ms : kRefusalPatienceMs);
    visit_.on_stop([&wire = wire_] { wire.drop(); });
    const ErrorCode error = co_await wire_.accept_tls(options_.tls->context());
    visit_.on_stop(nullptr);
    if (error) options_.on_refusal(refusals::kTls);
    if (is_plain_http(error)) {
      co_await write(refusal(http::status::bad_request, "This port speaks TLS: use https:// or wss://."),
                     false);
    }
    co_return !error;
  }

  /// Finds out whose request it is, and whether they are welcome.
  bool admit(const Request& request) {
    client_address_ = wire_.peer_address();
    if (options_.proxies.contains(client_address_)) {
      std::string hops;
      for (auto [line, end] = request.equal_range("X-Forwarded-For"); line != end; ++line) {
        hops.append(line->value()).append(",");
      }
      client_address_ = options_.proxies.client_of(client_address_, hops);
      visit_.come_from(client_address_);
    } else if (is_forwarded(request) && !options_.untrusted_proxy_advice.empty()) {
      visit_.note_untrusted_proxy();
    }
    if (visit_.is_admitted() && is_for_websocket(request) &&
        !options_.origins.admits(request[http::field::origin], request[http::field::host])) {
      visit_.turn_away(refusals::kOrigin);
    }
    return visit_.is_admitted();
  }

  void share_with_origin(const Request& request, Response& response) const {
    response.insert(http::field::vary, "Origin");
    const std::string_view origin = request[http::field::origin];
    if (options_.origins.lists(origin)) response.set(http::field::access_control_allow_origin, origin);
  }

  /// False if none begins. The last one's bytes aren't held meanwhile.
  Coroutine<bool> await_request() {
    if (buffer_.size() > 0) co_return true;
    buffer_.shrink_to_fit();
    wire_.drop_after(visit_.go_idle());
    visit_.on_stop([&wire = wire_] { wire.drop(); });
    const auto [error, size] = co_await wire_.async_read_some(buffer_.prepare(kUsualRequestBytes), kAwait);
    visit_.on_stop(nullptr);
    buffer_.commit(size);
    co_return !error && !wire_.is_dropped();
  }

  /// False if no request came, or one so broken that it was refused here.
  Coroutine<bool> read_header(Parser& parser) {
    const std::size_t max_bytes = options_.limits.max_header_bytes;
    parser.header_limit(static_cast<std::uint32_t>(max_bytes));
    parser.body_limit(std::numeric_limits<std::uint64_t>::max());  // A body is judged with its path.
    wire_.drop_after(visit_.is_admitted() ? options_.limits.handshake_ms : kRefusalPatienceMs);
    visit_.on_stop([&wire = wire_] { wire.drop(); });
    const auto [error, size] = co_await http::async_read_header(wire_, buffer_, parser, kAwait);
    visit_.on_stop(nullptr);

    if (error == http::error::header_limit || size > max_bytes) {
      options_.on_refusal(refusals::kHeaderSize);
      co_await write(refusal(http::status::request_header_fields_too_large, "The headers are too long."),
                     false);
      co_return false;
    }
    const bool is_http_error = error.category() == make_error_code(http::error::bad_method).category();
    if (is_http_error && error != http::error::end_of_stream) {
      co_await write(refusal(http::status::bad_request, "The request is not valid HTTP."), false);
    }
    co_return !error && !wire_.is_dropped();
  }

  /// The answer to a request that isn't for the handler.
  std::optional<Response> objection(const Parser& parser) const {
    const Request& request = parser.get();
    if (request.method() != http::verb::get && request.method() != http::verb::head) {
      Response response = refusal(http::status::method_not_allowed, "Only GET and HEAD are served.");
      response.set(http::field::allow, "GET, HEAD");
      return response;
    }
    if (!parser.is_done()) return refusal(http::status::bad_request, "The request must not have a body.");
    if (!path_of(request).starts_with('/')) {
      return refusal(http::status::bad_request, "The path must start with /.");
    }
    if (is_for_websocket(request)) {
      Response response =
          refusal(http::status::upgrade_required, "This path takes WebSocket connections only.");
      response.set(http::field::upgrade, "websocket");
      response.set(http::field::connection, "upgrade");
      return response;
    }
    if (!options_.on_request) return refusal(http::status::not_found, "There is no such page.");
    return std::nullopt;
  }

  Coroutine<Response> ask_handler(const Request& request, std::optional<std::string> posted) {
    HttpRequest question;
    question.path = path_of(request);
    const std::string_view target = request.target();
    if (target.size() > question.path.size()) question.query = target.substr(question.path.size() + 1);
    question.peer_address = client_address_;
    question.proxy_advice = visit_.proxy_advice();
    question.takes_gzip = takes_gzip(request);
    question.authorization = request[http::field::authorization];
    question.posted = std::move(posted);
    const auto mailbox = std::make_shared<Mailbox>(wire_.loop());
    wire_.cancel_deadline();
    try {
      options_.on_request(question, responder_for(wire_.loop(), mailbox));
      if (!mailbox->answer) {
        wire_.on_drop([mailbox] { mailbox->wait.cancel(); });
        mailbox->wait.expires_after(std::chrono::milliseconds(options_.limits.handshake_ms));
        co_await mailbox->wait.async_wait(kAwait);
        wire_.on_drop(nullptr);
      }
      std::optional<HttpResponse>& answer = mailbox->answer;
      if (!answer) co_return busy("The server took too long to answer.");
      co_return to_response(std::move(*answer));
    } catch (const std::exception& failure) {
      options_.on_trouble("a request's handler failed: " + base::printable(failure.what()));
    }
    co_return refusal(http::status::internal_server_error, "The server failed to answer.");
  }

  /// Otherwise peers that ask for long responses, and never read them, would fill the memory.
  Response if_there_is_room(Response response) {
    if (response.body().size() <= kLongResponseBytes) return response;
    const Visit::Room room = visit_.hold_response(response.body().size());
    if (room == Visit::Room::granted) return response;
    options_.on_refusal(refusals::kUnread);
    return room == Visit::Room::site_is_full
               ? busy("The server has too many answers waiting to be read.")
               : too_many("Your address has yet to read its earlier answers.", visit_.proxy_advice());
  }

  Coroutine<bool> write(Response response, bool keep_alive, bool head_only = false) {
    const bool has_body =
        response.result() != http::status::no_content && response.result() != http::status::not_modified;
    response.set(http::field::date, http_date());
    if (has_body) response.content_length(response.body().size());
    if (head_only || !has_body) response.body().clear();
    response.keep_alive(keep_alive);
    wire_.drop_after(options_.limits.handshake_ms);
    co_return !std::get<ErrorCode>(co_await http::async_write(wire_, response, kAwait));
  }

  Coroutine<std::shared_ptr<WebSocket>> upgrade(const Request& request) {
    auto websocket = std::make_shared<WebSocket>(visit_.wire(), options_.limits, client_address_);
    const ErrorCode error = co_await websocket->accept(request);
    co_return error || wire_.is_dropped() ? nullptr : websocket;
  }

  Visit& visit_;
  Wire& wire_;
  const ListenerOptions& options_;
  boost::beast::flat_buffer buffer_;
  std::string client_address_;
};

Coroutine<std::shared_ptr<WebSocket>> speak_http(Visit& visit) {
  HttpSession session(visit);
  co_return co_await session.run();
}

}  // namespace

Coroutine<> serve(std::shared_ptr<Visit> visit) {
  if (visit->is_one_of_a_flood()) co_return;
  const ListenerOptions& options = visit->options();
  const std::shared_ptr<WebSocket> websocket = co_await speak_http(*visit);
  if (websocket) {
    visit->on_stop([websocket] { websocket->close(kCloseGoingAway, "the server is stopping"); });
    websocket->start(options.on_websocket, options.on_trouble, options.on_refusal, visit);
  } else {
    visit->hold_response(0);
    co_await visit->wire()->hang_up(visit->is_admitted() ? options.limits.handshake_ms : kRefusalPatienceMs);
  }
}

}  // namespace fairdelve::net::detail
