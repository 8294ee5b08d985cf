#include <list>

#include "net/http/client.hpp"
#include "tests/net/echo_site.hpp"
#include "tests/support/refusal.hpp"

namespace fairdelve::net {
namespace {

using ::testing::ElementsAre;
using ::testing::EndsWith;
using ::testing::HasSubstr;
using ::testing::Not;
using testing::RawSocket;
using testing::refusal_of;

TEST(Proxies, AreBelievedOnlyAsFarAsTheyAreTrusted) {
  const TrustedProxies proxies("127.0.0.1, 10.1.0.0/16,fd00::/8");
  EXPECT_EQ(proxies.client_of("10.2.0.1", "192.0.2.1"), "10.2.0.1");
  EXPECT_EQ(proxies.client_of("127.0.0.1", "6.6.6.6, 192.0.2.1:4711, 10.1.255.255"), "192.0.2.1");
  EXPECT_EQ(proxies.client_of("fd12::1", "[2001:DB8:0::1]:443"), "2001:db8::1");
  EXPECT_EQ(proxies.client_of("127.0.0.1", "::ffff:192.0.2.1"), "192.0.2.1");
  EXPECT_EQ(proxies.client_of("127.0.0.1", "192.0.2.1, unknown"), "127.0.0.1");
  EXPECT_EQ(proxies.client_of("127.0.0.1", ""), "127.0.0.1");
  for (const char* bad :
       {"proxy.test", "10.0.0.0/", "10.0.0.0/33", "10.0.0.0/-1", "::/129", "10.0.0.1 10.0.0.2"}) {
    EXPECT_THAT(refusal_of([bad] { TrustedProxies{bad}; }), HasSubstr(bad));
  }
}

TEST(Origins, AreComparedAsABrowserSpellsThem) {
  const AllowedOrigins origins("HTTPS://Site.test:443/, http://localhost:8080");
  for (const char* good : {"https://site.test", "http://localhost:8080", "https://own.test", ""}) {
    EXPECT_TRUE(origins.admits(good, "own.test")) << good;
  }
  for (const char* bad :
       {"http://site.test", "https://site.test.evil.test", "https://not-own.test", "null"}) {
    EXPECT_FALSE(origins.admits(bad, "own.test")) << bad;
  }
  for (const char* host : {"own.test:443", "OWN.test"}) {
    EXPECT_TRUE(origins.admits("https://own.test", host)) << host;
  }
  EXPECT_TRUE(origins.admits("http://[::1]", "[::1]:80"));
  for (const char* host : {"own.test:80", "own.test:8443", "", "evil.test#own.test"}) {
    EXPECT_FALSE(origins.admits("https://own.test", host)) << host;
  }
  EXPECT_TRUE(AllowedOrigins().admits("https://any.test", "own.test"));
  EXPECT_FALSE(AllowedOrigins().lists("https://any.test"));
  EXPECT_TRUE(AllowedOrigins("*").lists("https://any.test"));
  for (const char* bad : {"site.test", "https://site.test/play", "https://*.site.test"}) {
    EXPECT_THAT(refusal_of([bad] { AllowedOrigins{bad}; }), HasSubstr(bad));
  }
}

class Access : public EchoSite {
 protected:
  std::string page_with(const std::string& headers) const {
    RawSocket socket(port());
    socket.write("GET / HTTP/1.1\r\nHost: 127.0.0.1\r\nConnection: close\r\n" + headers + "\r\n");
    return socket.read_to_end();
  }
};

TEST_F(Access, IgnoresForwardedAddressesFromAnyoneElse) {
  access.proxies = TrustedProxies("10.0.0.1");
  start();
  EXPECT_THAT(page_with("X-Forwarded-For: 192.0.2.1\r\n"), EndsWith(" 127.0.0.1"));
}

TEST_F(Access, TakesTheLastForwardedAddressOfATrustedProxy) {
  access.proxies = TrustedProxies("127.0.0.1");
  access.may_connect = [](const std::string& /*address*/) { return false; };
  start();
  EXPECT_THAT(page_with("X-Forwarded-For: 6.6.6.6\r\nx-forwarded-for: 192.0.2.1\r\n"),
              EndsWith(" 192.0.2.1"));
  RawSocket socket(port());
  socket.request_websocket("/ws", "X-Forwarded-For: 192.0.2.2\r\n");
  EXPECT_EQ(first_connection()->peer_address(), "192.0.2.2");
}

TEST_F(Access, SharesPagesWithListedOriginsAlone) {
  access.origins = AllowedOrigins("https://site.test");
  start();
  EXPECT_THAT(page_with("Origin: https://site.test\r\n"), HasSubstr("Allow-Origin: https://site.test\r\n"));
  EXPECT_THAT(page_with("Origin: https://other.test\r\n"), Not(HasSubstr("Allow-Origin")));
}

TEST_F(Access, RefusesAnAddressPastItsConnectionsUntilOneEnds) {
  limits.max_connections_per_address = 2;
  start();
  std::list<RawSocket> held;
  for (int i = 0; i < 2; ++i) held.push_back(raw_websocket());
  EXPECT_THAT(page_with(""), HasSubstr("429 Too Many Requests"));
  EXPECT_THAT(refusals.items(), ElementsAre("address_connections"));
  held.pop_back();
  EXPECT_TRUE(testing::eventually([this] { return page_with("").starts_with("HTTP/1.1 200"); }));
}

TEST_F(Access, AdvisesOnAProxyThatIsNotTrustedOnceInTheLogAndInEachRefusal) {
  limits.max_connections_per_address = 1;
  access.untrusted_proxy_advice = "Trust it.";
  start();
  const RawSocket held = raw_websocket();
  EXPECT_THAT(page_with(""), EndsWith("too many connections.\n"));
  EXPECT_THAT(troubles.items(), ::testing::IsEmpty());
  for (const char* header :
       {"X-Forwarded-For: 192.0.2.1\r\n", "X-Real-IP: 192.0.2.1\r\n", "Forwarded: for=192.0.2.1\r\n"}) {
    EXPECT_THAT(page_with(header), EndsWith("too many connections.\nTrust it.\n"));
  }
  EXPECT_THAT(troubles.items(), ElementsAre("Trust it."));
}

TEST_F(Access, RefusesAnAddressThatConnectsTooOften) {
  access.may_connect = [](const std::string& address) { return address != "127.0.0.1"; };
  start();
  EXPECT_THAT(page_with(""), EndsWith("Your address connects too often.\n"));
}

TEST_F(Access, StopsReadingAFloodOfMessagesAndServesOthers) {
  limits.frames = {.interval_ms = kNeverMs, .burst = 3};
  start();
  RawSocket flooder = raw_websocket();
  for (const char* text : {"1", "2", "3", "throw"}) flooder.write_frame({.payload = text});
  for (const char* text : {"1", "2", "3"}) EXPECT_EQ(flooder.read_frame()->payload, text);
  expect_echo();
  expect_echo();
  EXPECT_THAT(troubles.items(), ::testing::IsEmpty()) << "the fourth was read";
}

TEST_F(Access, LosesNoMessageOfAFlood) {
  limits.frames = {.interval_ms = 1, .burst = 2};
  start();
  testing::WebSocketClient flooder(port());
  for (int i = 0; i < 50; ++i) flooder.send(std::to_string(i));
  for (int i = 0; i < 50; ++i) ASSERT_EQ(flooder.next(), std::to_string(i));
}

TEST_F(Access, DropsAFloodOfPings) {
  limits.frames = {.interval_ms = kNeverMs, .burst = 3};
  start();
  RawSocket flooder = raw_websocket();
  for (int i = 0; i < 4; ++i) flooder.write_frame({.opcode = testing::Opcode::ping});
  flooder.read_to_end();
  EXPECT_EQ(refusals.first(), "frame_rate");
}

}  // namespace
}  // namespace fairdelve::net
