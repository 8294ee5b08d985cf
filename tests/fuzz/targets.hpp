#pragma once

#include <string_view>

#include "base/error.hpp"

/// Each target feeds any bytes to the parsers of one kind of input. They may refuse it with an InputError.
/// Anything else that is thrown, a crash, a hang or a broken `expect` is a fault.
namespace fairdelve::fuzz {

/// A database's URL or a secret, then allowed origins, an origin and a host, then trusted proxies and their
/// header.
void access(std::string_view input);
void client_message(std::string_view input);
void proof(std::string_view input);
/// A `.env` file, then a rules file.
void settings(std::string_view input);
/// A chain's name, then the daemon's replies: each a status, a challenge on the same line, and a body.
void daemon_reply(std::string_view input);
/// A tile's path, a log's key, a checkpoint, and the bytes of every tile.
void log_tile(std::string_view input);
/// A policy, a submission to a witness, and the entry of a restart.
void witness(std::string_view input);

/// Cuts off the first of an input's parts, which a line of `%%` ends.
inline std::string_view take_part(std::string_view& input) {
  constexpr std::string_view kEnd = "\n%%\n";
  const std::string_view part = input.substr(0, input.find(kEnd));
  input.remove_prefix(std::min(input.size(), part.size() + kEnd.size()));
  return part;
}

template <class Parse>
void or_refused(const Parse& parse) {
  try {
    parse();
  } catch (const base::InputError& refusal) {
    base::expect(*refusal.what() != '\0', "a refusal names no cause");
  }
}

}  // namespace fairdelve::fuzz
