#include <deque>

#include "tests/net/echo_site.hpp"

namespace fairdelve::net {
namespace {

using ::testing::AllOf;
using ::testing::EndsWith;
using ::testing::HasSubstr;
using ::testing::Not;
using testing::RawSocket;
using ::testing::StartsWith;

std::string last_request(const std::string& line, const std::string& headers = "") {
  return line + " HTTP/1.1\r\nHost: 127.0.0.1\r\nConnection: close\r\n" + headers + "\r\n";
}

auto has_status(int status) {
  return StartsWith("HTTP/1.1 " + std::to_string(status) + " ");
}

class Http : public EchoSite {
 protected:
  std::string response_to(const std::string& bytes) const {
    RawSocket socket(port());
    socket.write(bytes);
    return socket.read_to_end();
  }
};

TEST_F(Http, GivesTheHandlerThePathTheQueryAndThePeer) {
  start();
  EXPECT_THAT(response_to(last_request("GET /a%20b?c=d?e")),
              AllOf(has_status(200), HasSubstr("\r\nContent-Type: text/plain\r\n"),
                    HasSubstr("\r\nX-Note: a\r\n"), EndsWith("\r\n\r\n/a%20b c=d?e 127.0.0.1")));
}

TEST_F(Http, HoldsOnlySoManyUnreadAnswersForOneAddressAndInAll) {
  limits.max_unread_bytes_per_address = 2'000'000;
  limits.max_unread_bytes = 3'000'000;
  access.proxies = TrustedProxies("127.0.0.1");
  start();
  std::deque<RawSocket> idlers;
  const auto ask_from = [&](const std::string& address, const std::string& path = "/long") {
    RawSocket& socket = idlers.emplace_back(port(), 4096);
    socket.write(last_request("GET " + path, "X-Forwarded-For: " + address + "\r\n"));
    return socket.read_through("\r\n");
  };
  EXPECT_THAT(ask_from("192.0.2.1"), has_status(200));
  EXPECT_THAT(ask_from("192.0.2.1"), has_status(200));
  EXPECT_THAT(ask_from("192.0.2.1"), has_status(429));
  EXPECT_THAT(ask_from("192.0.2.2"), has_status(200));
  EXPECT_THAT(ask_from("192.0.2.3"), has_status(503));
  EXPECT_THAT(ask_from("192.0.2.1", "/short"), has_status(200));

  EXPECT_GT(idlers[0].read_to_end().size(), 1'000'000);
  EXPECT_THAT(ask_from("192.0.2.1"), has_status(200));
}

TEST_F(Http, LeavesOutTheBodyForHead) {
  start();
  EXPECT_THAT(response_to(last_request("HEAD /a")),
              AllOf(has_status(200), HasSubstr("Content-Length: 13\r\n"), EndsWith("\r\n\r\n")));
}

TEST_F(Http, AnswersPipelinedRequestsInOrderFromAnyThread) {
  start();
  RawSocket socket(port());
  socket.write("GET /later HTTP/1.1\r\nHost: 127.0.0.1\r\n\r\n" + last_request("GET /second"));
  waiting_pages.first()({.status = 404, .body = "first"});
  EXPECT_THAT(socket.read_through("first"), has_status(404));
  EXPECT_THAT(socket.read_to_end(), AllOf(has_status(200), EndsWith("/second  127.0.0.1")));
}

TEST_F(Http, RefusesWhatItDoesNotServe) {
  start();
  EXPECT_THAT(response_to(last_request("POST /")), AllOf(has_status(405), HasSubstr("Allow: GET, HEAD")));
  EXPECT_THAT(response_to(last_request("GET /ws")), has_status(426));
  EXPECT_THAT(response_to(last_request("GET a")), has_status(400));
  EXPECT_THAT(response_to("hello\r\n\r\n"), has_status(400));
}

TEST_F(Http, NeverTakesABodyForTheNextRequest) {
  start();
  const std::string body = last_request("GET /smuggled");
  EXPECT_THAT(
      response_to("GET / HTTP/1.1\r\nContent-Length: " + std::to_string(body.size()) + "\r\n\r\n" + body),
      AllOf(has_status(400), Not(HasSubstr("smuggled"))));
}

TEST_F(Http, LimitsTheHeaders) {
  start();
  const auto request_of_size = [](std::size_t size) {
    const std::size_t bare = last_request("GET /", "X: \r\n").size();
    return last_request("GET /", "X: " + std::string(size - bare, 'a') + "\r\n");
  };
  EXPECT_THAT(response_to(request_of_size(limits.max_header_bytes)), has_status(200));
  EXPECT_THAT(response_to(request_of_size(limits.max_header_bytes + 1)), has_status(431));
  EXPECT_THAT(response_to(request_of_size(1'000'000)), has_status(431));
}

TEST_F(Http, TakesAWholeUrlAsItsTarget) {
  start();
  EXPECT_THAT(response_to(last_request("GET HTTP://own.test:80/a%20b?c=d")),
              EndsWith("/a%20b c=d 127.0.0.1"));
  EXPECT_THAT(response_to(last_request("GET https://own.test")), EndsWith("\r\n/  127.0.0.1"));
  EXPECT_THAT(response_to(last_request("GET ftp://own.test/")), has_status(400));
  EXPECT_THAT(RawSocket(port()).request_websocket("http://own.test/ws"), has_status(101));
}

TEST_F(Http, DatesEveryAnswer) {
  start();
  const auto is_dated =
      ::testing::ContainsRegex("\r\nDate: [A-Z][a-z]{2}, [0-9]{2} [A-Z][a-z]{2} 2[0-9]{3} [0-9:]{8} GMT\r\n");
  EXPECT_THAT(response_to(last_request("GET /")), is_dated);
  EXPECT_THAT(response_to("nonsense\r\n\r\n"), is_dated);
  EXPECT_THAT(RawSocket(port()).request_websocket(), is_dated);
}

TEST_F(Http, TakesAParentSitesCookies) {
  start();
  const std::string cookies = "Cookie: a=" + std::string(65'000, 'x') + "\r\n";
  EXPECT_THAT(response_to(last_request("GET /", cookies)), has_status(200));
  EXPECT_THAT(RawSocket(port()).request_websocket("/ws", cookies), has_status(101));
}

TEST_F(Http, KeepsAnIdleConnectionPastTheTimeForARequestUnlessItsAddressHasMany) {
  limits.handshake_ms = 1000;
  limits.max_connections_per_address = 8;
  start();
  const auto answered = [this] {
    RawSocket socket(port());
    socket.write("GET / HTTP/1.1\r\nHost: 127.0.0.1\r\n\r\n");
    socket.read_through(" 127.0.0.1");
    return socket;
  };
  RawSocket first = answered();
  RawSocket second = answered();
  // By its answer the first is idle, as one of two at most.
  answered().read_to_end();
  first.write(last_request("GET /again"));
  EXPECT_THAT(first.read_to_end(), has_status(200));
}

TEST_F(Http, KeepsTheIdleConnectionsOfAProxyThatIsNotTrusted) {
  limits.handshake_ms = 1000;
  limits.max_connections_per_address = 3;
  access.untrusted_proxy_advice = "Trust it.";
  start();
  RawSocket pooled(port());
  pooled.write("GET / HTTP/1.1\r\nHost: 127.0.0.1\r\nX-Forwarded-For: 192.0.2.1\r\n\r\n");
  pooled.read_through(" 127.0.0.1");
  // One that is no proxy's is closed meanwhile.
  EXPECT_THAT(response_to("GET / HTTP/1.1\r\nHost: 127.0.0.1\r\n\r\n"), has_status(200));
  pooled.write(last_request("GET /again"));
  EXPECT_THAT(pooled.read_to_end(), has_status(200));
}

TEST_F(Http, ClosesAnIdleConnectionInTheEnd) {
  limits.keep_alive_ms = 50;
  access.proxies = TrustedProxies("127.0.0.1");
  start();
  EXPECT_EQ(response_to(""), "");
}

TEST_F(Http, Answers500WhenTheHandlerFails) {
  start();
  EXPECT_THAT(response_to(last_request("GET /throw")), AllOf(has_status(500), Not(HasSubstr("told to"))));
  EXPECT_THAT(troubles.first(), HasSubstr("told to"));
  EXPECT_THAT(response_to(last_request("GET /split")), AllOf(has_status(500), Not(HasSubstr("X-Other"))));
}

TEST_F(Http, Answers503WhenTheHandlerIsLate) {
  limits.handshake_ms = 1000;
  start();
  EXPECT_THAT(response_to(last_request("GET /later")), has_status(503));
  waiting_pages.first()({.body = "too late"});
  expect_echo();
}

TEST_F(Http, DropsAPeerThatNeverFinishesItsRequest) {
  limits.handshake_ms = 50;
  start();
  EXPECT_EQ(response_to(""), "");
  EXPECT_EQ(response_to("GET / HTTP/1.1\r\nHo"), "");
}

TEST_F(Http, Answers503WhileTheSiteIsFull) {
  limits.max_connections = 2;
  start();
  RawSocket first = raw_websocket();
  const RawSocket second = raw_websocket();
  EXPECT_THAT(response_to(last_request("GET /")), AllOf(has_status(503), HasSubstr("Retry-After")));
  first.drop();
  EXPECT_TRUE(
      testing::eventually([this] { return response_to(last_request("GET /")).starts_with("HTTP/1.1 200"); }));
}

}  // namespace
}  // namespace fairdelve::net
