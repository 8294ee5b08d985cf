#include "server/upkeep/database_url.hpp"

#include <algorithm>
#include <memory>
#include <vector>

#include <fmt/core.h>
#include <libpq-fe.h>

#include "base/error.hpp"
#include "base/text.hpp"

namespace fairdelve::server {
namespace {

bool has_in_it(std::string_view text, std::string_view part) {
  return text.find(part) != std::string_view::npos;
}

bool is_url(std::string_view text) {
  return text.starts_with("postgresql://") || text.starts_with("postgres://");
}

/// libpq ends a URL's login at the first `@`, and sees no login at all if a `/` comes before that.
bool splits_its_login(std::string_view url) {
  if (!is_url(url)) return false;
  url.remove_prefix(url.find('/') + 2);
  const std::size_t end = url.find_first_of("@/");
  if (end != std::string_view::npos && url[end] == '@') {
    // In HOST?password=A@B, that `@` is the password's own.
    if (has_in_it(url.substr(0, end), "password=")) return true;
    url.remove_prefix(end + 1);
  }
  return has_in_it(url.substr(0, url.find('?')), "@");
}

/// Whether a parameter has run on into the next, or holds a login of its own.
bool holds_more_than_itself(std::string_view name, std::string_view value, bool has_password) {
  if (name.ends_with("password")) return false;
  if (name == "port") return value.find_first_not_of("0123456789, ") != std::string_view::npos;
  if (name == "user" && !has_password && has_in_it(value, ":")) return true;
  // A host that starts with `@` is an abstract socket, and one that starts with `/` is a folder.
  if (name.starts_with("host") && value.find_first_of("@/") != 0 && has_in_it(value, "@")) return true;
  return has_in_it(base::to_lower(value), "password=") || has_in_it(value, "://");
}

/// Null if libpq can't read it. Its own message would repeat the part at fault, which may be the password.
std::unique_ptr<PQconninfoOption, decltype(&PQconninfoFree)> parse_conninfo(const std::string& url) {
  return {PQconninfoParse(url.c_str(), nullptr), PQconninfoFree};
}

/// Where a parameter stands among the others.
struct Position {
  int number = 1;
  bool follows_password = false;  ///< Its name may then be that password's tail, and can't be shown.

  Position after(std::string_view parameter) const {
    return {number + 1, follows_password || has_in_it(parameter, "password")};
  }
};

/// `form` is what libpq needs in front of a lone parameter.
[[noreturn]] void refuse_parameter(std::string_view form, std::string_view parameter, Position position) {
  const std::string_view name = parameter.substr(0, parameter.find('='));
  std::string_view fault = "isn't one of PostgreSQL's; remove it";
  if (name == "ssl") fault = "isn't one of PostgreSQL's; use sslmode";
  if (parse_conninfo(fmt::format("{}{}=1", form, name))) {
    fault = "has a value that can't be read; write % and = as %25 and %3D";
  }
  const std::string which =
      position.follows_password ? fmt::format("number {}", position.number) : base::quote(name);
  throw base::InputError(fmt::format("DATABASE_URL: its parameter {} {}", which, fault));
}

void refuse_bad_parameter_of_url(std::string_view url) {
  constexpr std::string_view kForm = "postgresql://?";
  if (splits_its_login(url) || !parse_conninfo(std::string(base::take_until(url, '?')))) return;
  for (Position position; !url.empty();) {
    // What comes before an `@` may be a password with an unescaped `?`.
    const bool may_be_login = has_in_it(url, "@");
    const std::string_view parameter = base::take_until(url, '&');
    if (!parse_conninfo(fmt::format("{}{}", kForm, parameter))) {
      if (may_be_login) return;
      refuse_parameter(kForm, parameter, position);
    }
    position = position.after(parameter);
  }
}

/// Of `host=HOST user=USER`, as far as spaces alone part its parameters.
void refuse_bad_keyword(std::string_view text) {
  for (Position position; !text.empty();) {
    const std::string_view parameter = base::take_until(text, ' ');
    text = base::trim(text);
    if (!has_in_it(parameter, "=") || parameter.find_first_of("'\\") != std::string_view::npos) return;
    if (!parse_conninfo(std::string(parameter))) {
      // Text that begins otherwise may be anything, such as another secret.
      if (position.number == 1) return;
      refuse_parameter("", parameter, position);
    }
    position = position.after(parameter);
  }
}

bool is_read_as_meant(const std::string& url) {
  const auto parsed = parse_conninfo(url);
  if (!parsed || splits_its_login(url)) return false;
  std::vector<std::pair<std::string_view, std::string_view>> parameters;
  bool has_password = false;
  for (const PQconninfoOption* option = parsed.get(); option->keyword != nullptr; ++option) {
    if (option->val == nullptr) continue;
    parameters.emplace_back(option->keyword, option->val);
    if (parameters.back().first == "password") has_password = true;
  }
  return std::ranges::none_of(parameters, [&](const auto& parameter) {
    return holds_more_than_itself(parameter.first, parameter.second, has_password);
  });
}

}  // namespace

void check_database_url(const std::string& url) {
  if (url.empty() || is_read_as_meant(url)) return;
  if (!parse_conninfo(url)) is_url(url) ? refuse_bad_parameter_of_url(url) : refuse_bad_keyword(url);
  throw base::InputError(
      "DATABASE_URL: it isn't of the form postgresql://USER:PASSWORD@HOST:PORT/DATABASE, with any @, / or % "
      "in the login written as %40, %2F or %25, nor of the form host=HOST user=USER password='PASSWORD'");
}

}  // namespace fairdelve::server
