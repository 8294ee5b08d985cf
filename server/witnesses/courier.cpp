#include "server/witnesses/courier.hpp"

#include <fmt/core.h>

#include "base/system_clock.hpp"
#include "base/text.hpp"
#include "base/wording.hpp"

namespace fairdelve::server {
namespace {

constexpr base::Millis kWitnessPatienceMs = 10'000;
/// A cosignature that is dated much earlier would put a note on honest games.
constexpr base::Millis kMostWitnessSkewMs = fairness::kWitnessClockSlackMs / 2;

WitnessAnswer fault_of(std::string_view fault, std::string detail) {
  return {.fault = fault, .detail = std::move(detail)};
}

WitnessAnswer read_refusal(const net::HttpResponse& response) {
  std::string_view body = response.body;
  const std::string_view first_line = base::take_until(body, '\n');
  const std::string detail = fmt::format("HTTP {}: {}", response.status, base::quote(first_line));
  switch (response.status) {
    case 403:
      return fault_of(witness_faults::kRefused, detail);
    case 404:
      return fault_of(witness_faults::kUnknownLog, detail);
    case 409:
      if (const auto size = base::parse_integer(first_line, 0, INT64_MAX);
          size && response.content_type.starts_with(fairness::kTreeSizeType)) {
        return {.fault = witness_faults::kInconsistent,
                .detail = fmt::format("it has seen {} entries", *size),
                .own_size = size};
      }
      [[fallthrough]];
    case 422:
      return fault_of(witness_faults::kInconsistent, detail);
    default:
      return fault_of(response.status == 429 || response.status >= 500 ? witness_faults::kUnreachable
                                                                       : witness_faults::kBadAnswer,
                      detail);
  }
}

}  // namespace

Courier::Courier(const fairness::Policy::Witness& witness)
    : key_(witness.key), url_(net::parse_url(witness.url)), client_(url_) {}

Courier::~Courier() {
  client_.interrupt();
  loop_.stop();
}

void Courier::deliver(fairness::Submission submission, std::function<void(WitnessAnswer)> then) {
  loop_.post(
      [this, submission = std::move(submission), then = std::move(then)] { then(submit(submission)); });
}

WitnessAnswer Courier::submit(const fairness::Submission& submission) try {
  const net::HttpResponse response = client_.send({.target = url_.target_below(fairness::kAddCheckpointPath),
                                                   .body = submission.body(),
                                                   .max_response_bytes = fairness::kMostWitnessAnswerBytes,
                                                   .timeout_ms = kWitnessPatienceMs,
                                                   .content_type = "text/plain; charset=utf-8"});
  return response.status == 200 ? read_cosignature(submission.checkpoint, response.body)
                                : read_refusal(response);
} catch (const net::NoResponse& failure) {
  return fault_of(witness_faults::kUnreachable, failure.what());
} catch (const base::InputError& failure) {
  return fault_of(witness_faults::kBadAnswer, failure.what());
}

WitnessAnswer Courier::read_cosignature(const std::string& checkpoint, std::string_view lines) const {
  fairness::Note note(checkpoint);
  note.signature_lines = lines;
  const std::optional<fairness::Cosignature> found = cosignature_in(note, key_);
  if (!found || !found->is_valid) {
    return fault_of(witness_faults::kBadAnswer,
                    "it gave no cosignature by the key that the policy has for it");
  }
  if (const base::Millis skew_ms = std::abs(found->at - base::system_time()); skew_ms > kMostWitnessSkewMs) {
    return fault_of(witness_faults::kBadClock,
                    fmt::format("its clock and ours are {} apart", base::seconds(skew_ms)));
  }
  return {.line = found->line};
}

}  // namespace fairdelve::server
