#pragma once

#include <cstdint>
#include <string_view>
#include <vector>

#include "net/http.hpp"
#include "server/store/store.hpp"

namespace fairdelve::server {

/// One page of `/api/results`.
struct ResultsPage {
  /// Throws InputError, naming the parameter.
  explicit ResultsPage(std::string_view query);

  /// From up to one ending more than `limit`, which tells whether there are more.
  net::HttpResponse render(const std::vector<ListedEnding>& endings) const;

  std::int64_t after = 0;
  int limit = 100;
};

}  // namespace fairdelve::server
