#pragma once

#include "server/store/store.hpp"

namespace fairdelve::server {

/// Brings a new or older file to the present schema, and sets it to WAL with full sync. Throws StoreError,
/// and changes nothing, for a file from a newer release or from another program.
void prepare_schema(sql::Database& database);
bool has_current_schema(sql::Database& database);

}  // namespace fairdelve::server
