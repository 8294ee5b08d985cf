#include "net/outage.hpp"

#include <chrono>
#include <thread>

#include "base/text.hpp"
#include "net/client.hpp"

namespace fairdelve::net {
namespace {

constexpr int kMostTries = 10;
constexpr std::chrono::seconds kUsualPause{1};
constexpr std::int64_t kLongestPauseSeconds = 60;

bool is_away_for_now(const HttpResponse& response) {
  return response.status == 429 || response.status == 502 || response.status == 503 || response.status == 504;
}

std::chrono::seconds pause_after(const HttpResponse& refusal) {
  for (const auto& [name, value] : refusal.headers) {
    if (base::to_lower(name) != "retry-after") continue;
    return std::chrono::seconds(
        base::parse_integer(value, 0, kLongestPauseSeconds).value_or(kLongestPauseSeconds));
  }
  return kUsualPause;
}

}  // namespace

HttpResponse wait_out_outage(const std::function<HttpResponse()>& call, IfNoResponse if_no_response) {
  // A call that timed out has waited long enough.
  const auto give_up_at = std::chrono::steady_clock::now() + (kMostTries * kUsualPause);
  for (int tries = 1; tries < kMostTries; ++tries) {
    try {
      HttpResponse response = call();
      if (!is_away_for_now(response)) return response;
      std::this_thread::sleep_for(pause_after(response));
    } catch (const NoResponse& /*failure*/) {
      if (if_no_response == IfNoResponse::fail || std::chrono::steady_clock::now() > give_up_at) throw;
      std::this_thread::sleep_for(kUsualPause);
    }
  }
  return call();
}

}  // namespace fairdelve::net
