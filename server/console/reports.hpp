#pragma once

#include "server/http/listing.hpp"
#include "server/registry/registry.hpp"

/// What the console shows. docs/console.md describes each address.
namespace fairdelve::server {

/// Nothing if there is no report at that path, which is what follows `/admin/`. `own_roll` is for a lone
/// server. Throws InputError for a bad query.
std::optional<Listing> report_at(std::string_view path, std::string_view query, const Registry& registry,
                                 const std::function<std::string()>& own_roll, base::Millis now);

/// Adds `state`, and `gameId` if it has a game, to the open object.
void write_state(base::JsonWriter& json, const BetRow& bet);

}  // namespace fairdelve::server
