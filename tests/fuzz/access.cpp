#include <fmt/core.h>

#include "config/secret_files.hpp"
#include "net/core/addresses.hpp"
#include "net/http/origins.hpp"
#include "server/upkeep/database_url.hpp"
#include "tests/fuzz/memory_file.hpp"
#include "tests/fuzz/targets.hpp"

namespace fairdelve::fuzz {
namespace {

constexpr std::string_view kPassword = "hunter2";

template <class Parse>
void or_refused_discreetly(const Parse& parse) {
  try {
    parse();
  } catch (const base::InputError& refusal) {
    base::expect(std::string_view(refusal.what()).find(kPassword) == std::string_view::npos,
                 "a refusal repeats a password");
  }
}

}  // namespace

void access(std::string_view input) {
  const std::string text(take_part(input));
  const std::string_view origins = take_part(input);
  const std::string_view origin = take_part(input);
  const std::string_view host = take_part(input);
  const std::string_view proxies = take_part(input);
  or_refused([&] { net::AllowedOrigins(origins).admits(origin, host); });
  or_refused([&] { net::TrustedProxies(proxies).client_of("127.0.0.1", input); });

  or_refused([&] { server::check_database_url(text); });
  // No setting can hold a null byte.
  if (text.find(kPassword) != std::string::npos || text.find('\0') != std::string::npos) return;
  const std::string password = text + std::string(kPassword);
  for (const std::string& url : {fmt::format("postgresql://me:{}@db/games", password),
                                 fmt::format("postgresql://db/games?password={}", password),
                                 fmt::format("host=db password={}", password)}) {
    or_refused_discreetly([&] { server::check_database_url(url); });
  }
  const MemoryFile file(password);
  or_refused_discreetly([&] { config::with_secrets_from_files({{"RPC_PASSWORD_FILE", {file.path()}}}); });
}

}  // namespace fairdelve::fuzz
