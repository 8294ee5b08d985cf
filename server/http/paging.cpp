#include "server/http/paging.hpp"

#include <fmt/format.h>

#include "base/error.hpp"
#include "base/text.hpp"

namespace fairdelve::server {

Paging::Paging(std::string_view query, int usual_limit, int most,
               std::initializer_list<std::string_view> others)
    : query_(net::parse_query(query)), limit_(usual_limit) {
  for (const auto& [name, value] : query_) {
    if (value.empty() || name == "after" || name == "limit" ||
        std::ranges::find(others, name) != others.end()) {
      continue;
    }
    // A misspelt cursor would start from the beginning, and a site would pay everyone again.
    throw base::InputError(fmt::format("{} is neither after nor limit{}{}", base::quote(name),
                                       others.size() > 0 ? " nor " : "", fmt::join(others, " nor ")));
  }
  if (parameter("limit").empty()) return;
  const std::optional<std::int64_t> limit = base::parse_integer(parameter("limit"), 1, most);
  if (!limit) throw base::InputError(fmt::format("limit must be from 1 to {}", most));
  limit_ = static_cast<int>(*limit);
}

std::string_view Paging::parameter(std::string_view name) const {
  const auto found = query_.find(name);
  return found == query_.end() ? std::string_view() : found->second;
}

std::optional<std::vector<std::int64_t>> Paging::cursor(std::size_t numbers) const {
  std::string_view rest = parameter("after");
  if (rest.empty() || rest == "0") return std::nullopt;
  std::vector<std::int64_t> parts;
  while (parts.size() < numbers) {
    const std::size_t end = parts.size() + 1 < numbers ? rest.find('_') : rest.size();
    const std::optional<std::int64_t> part = base::parse_integer(rest.substr(0, end), 0, INT64_MAX / 2);
    if (!part || end == std::string_view::npos) {
      throw base::InputError("after must be a cursor from an earlier page");
    }
    parts.push_back(*part);
    rest.remove_prefix(std::min(end + 1, rest.size()));
  }
  return parts;
}

}  // namespace fairdelve::server
