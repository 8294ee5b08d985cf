#include "server/http/results_page.hpp"

#include <fmt/core.h>

#include "base/error.hpp"
#include "base/json.hpp"
#include "base/text.hpp"
#include "net/query.hpp"
#include "net/responses.hpp"

namespace fairdelve::server {
namespace {

constexpr int kMostResultsPerPage = 1000;

std::int64_t read_number(std::string_view text, std::int64_t least, std::int64_t most,
                         const char* complaint) {
  const std::optional<std::int64_t> number = base::parse_integer(text, least, most);
  if (!number) throw base::InputError(complaint);
  return *number;
}

}  // namespace

ResultsPage::ResultsPage(std::string_view query) {
  for (const auto& [name, value] : net::parse_query(query)) {
    if (value.empty()) continue;
    if (name == "after") {
      after = read_number(value, 0, base::kMaxSafeInteger, "after must be a cursor from an earlier page");
    } else if (name == "limit") {
      limit = static_cast<int>(read_number(value, 1, kMostResultsPerPage, "limit must be from 1 to 1000"));
    } else {
      // A misspelt cursor would start from the beginning, and a site would pay everyone again.
      throw base::InputError(fmt::format("{} is neither after nor limit", base::quote(name)));
    }
  }
}

net::HttpResponse ResultsPage::render(const std::vector<ListedEnding>& endings) const {
  std::string items;
  std::int64_t next = after;
  for (int i = 0; i < limit && i < std::ssize(endings); ++i) {
    next = endings[i].position;
    items +=
        fmt::format(R"({}{{"cursor":"{}",{})", i == 0 ? "" : ",", next, endings[i].summary_json.substr(1));
  }
  return net::respond::json(
      fmt::format(R"({{"results":[{}],"next":"{}","more":{}}})", items, next, std::ssize(endings) > limit));
}

}  // namespace fairdelve::server
