#pragma once

#include <string>
#include <string_view>

#include "base/json_writer.hpp"

namespace fairdelve::net::protocol {

/// Begins a message of either side. The caller adds its members, and closes the object.
inline base::JsonWriter open_message(std::string_view type) {
  base::JsonWriter json;
  json.open_object().member("type", type);
  return json;
}

/// A request's `id` as JSON text, which its answer repeats. Empty if it has none.
using RequestId = std::string;

/// For an `id` that isn't empty. A message as long as a view needs no allocation.
inline base::JsonWriter write_with_id(std::string_view message, const RequestId& id) {
  base::JsonWriter json;
  json.open_object().members_of({message}).member("id", base::RawJson{id}).close_object();
  return json;
}

inline std::string with_id(std::string_view message, const RequestId& id) {
  return id.empty() ? std::string(message) : write_with_id(message, id).str();
}

}  // namespace fairdelve::net::protocol
