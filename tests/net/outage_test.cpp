#include "net/outage.hpp"

#include <vector>

#include <gtest/gtest.h>

#include "net/client.hpp"

namespace fairdelve::net {
namespace {

constexpr int kSilent = 0;

/// Gives each status in turn and then the last for ever, asking for no pause.
struct FickleServer {
  HttpResponse ask(IfNoResponse if_no_response) {
    const auto call = [this] {
      const int status = statuses[std::min(calls++, statuses.size() - 1)];
      if (status == kSilent) throw NoResponse("nobody there");
      return HttpResponse{.status = status, .headers = {{"retry-AFTER", "0"}}};
    };
    return wait_out_outage(call, if_no_response);
  }

  std::vector<int> statuses;
  std::size_t calls = 0;
};

TEST(Outage, IsWaitedOut) {
  FickleServer server{{429, 502, 503, 504, 404, 200}};
  EXPECT_EQ(server.ask(IfNoResponse::fail).status, 404);
  EXPECT_EQ(server.calls, 5);
}

TEST(Outage, IsGivenUpOnAfterTenCalls) {
  FickleServer server{{503}};
  EXPECT_EQ(server.ask(IfNoResponse::fail).status, 503);
  EXPECT_EQ(server.calls, 10);
}

TEST(Outage, IncludesSilenceOnlyIfAsked) {
  EXPECT_THROW((FickleServer{{kSilent, 200}}.ask(IfNoResponse::fail)), NoResponse);
  EXPECT_EQ((FickleServer{{kSilent, 200}}.ask(IfNoResponse::try_again).status), 200);
}

}  // namespace
}  // namespace fairdelve::net
