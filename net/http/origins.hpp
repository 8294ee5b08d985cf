#pragma once

#include <string>
#include <string_view>
#include <vector>

namespace fairdelve::net {

/// The sites whose pages may use the server from a browser.
class AllowedOrigins {
 public:
  /// Any page may open a WebSocket, and none but the server's own may read its routes.
  AllowedOrigins() = default;
  /// Origins such as `https://example.org`, or `*`. Throws InputError, naming the bad one.
  explicit AllowedOrigins(std::string_view list);

  /// All but `*`, with spaces between.
  std::string named() const;
  bool lists(std::string_view origin) const;
  /// For a WebSocket, by its request's headers. A program sends no origin, and could send any.
  bool admits(std::string_view origin, std::string_view host) const;

 private:
  std::vector<std::string> origins_;
};

}  // namespace fairdelve::net
