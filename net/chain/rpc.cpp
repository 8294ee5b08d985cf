#include "net/chain/rpc.hpp"

#include <fmt/core.h>

#include "base/hex.hpp"
#include "base/text.hpp"

namespace fairdelve::net::chain {
namespace {

constexpr std::size_t kMaxAnswerBytes = std::size_t{1} << 20;
/// The first may meet a stale nonce, and the second a connection that has just been replaced.
constexpr int kLoginAttempts = 3;
constexpr std::int64_t kMostHeight = std::int64_t{1} << 40;

std::string with_path(const std::string& target, std::string_view path) {
  const std::size_t query = std::min(target.find('?'), target.size());
  std::string folder = target.substr(0, query);
  if (!path.empty() && folder.ends_with('/')) folder.pop_back();
  return fmt::format("{}{}{}", folder, folder.ends_with(path) ? "" : path, target.substr(query));
}

}  // namespace

RpcDaemon::RpcDaemon(Endpoint endpoint, std::string_view path)
    : target_(with_path(endpoint.url.target, path)),
      timeout_ms_(endpoint.timeout_ms),
      login_(std::move(endpoint.credentials)),
      send_(std::move(endpoint.stand_in)) {
  if (!send_) send_ = std::bind_front(&HttpClient::send, &http_.emplace(std::move(endpoint.url)));
}

base::JsonField RpcDaemon::call(std::string_view method, std::string_view parameters_json,
                                base::Millis held_ms) {
  const HttpResponse response =
      post(fmt::format(R"({{"jsonrpc":"2.0","id":1,"method":"{}","params":{}}})", method, parameters_json),
           held_ms);
  try {
    answer_.emplace(response.body);
  } catch (const base::InputError&) {
    throw base::InputError(
        fmt::format("it answered {} with HTTP status {} and no JSON; is it this chain's daemon?", method,
                    response.status));
  }
  const base::JsonField answer = answer_->root(std::string(method));
  if (const auto error = answer.find("error")) {
    const auto code = error->find("code");
    throw RpcError(code && code->is_integer() ? code->integer() : 0,
                   fmt::format("it refused {}: {}", method,
                               base::quote(error->is_text() ? error->text() : error->text_at("message"))));
  }
  return answer["result"];
}

HttpResponse RpcDaemon::post(std::string body, base::Millis held_ms) {
  HttpCall call{.target = target_,
                .body = std::move(body),
                .max_response_bytes = kMaxAnswerBytes,
                .timeout_ms = timeout_ms_ + held_ms};
  for (int attempt = 0; attempt < kLoginAttempts; ++attempt) {
    call.authorization = login_.authorization(target_);
    HttpResponse response = send_(call);
    if (response.status != 401) return response;
    login_.take_challenge(response);
  }
  throw base::InputError("it refused the login");
}

std::string read_hash(const base::JsonField& field) {
  std::string hash = base::to_lower(field.text());
  if (!base::from_hex<32>(hash)) field.reject("64 hex characters");
  return hash;
}

std::int64_t read_height(const base::JsonField& field) {
  return field.integer(0, kMostHeight);
}

base::Millis read_stamp(const std::optional<base::JsonField>& field) {
  return field ? field->integer(0, base::kMaxSafeInteger / 1000) * 1000 : 0;
}

Header of_height(std::int64_t height, Header header) {
  if (header.height != height) {
    throw base::InputError(fmt::format("it was asked for block {} and gave block {}", height, header.height));
  }
  return header;
}

}  // namespace fairdelve::net::chain
