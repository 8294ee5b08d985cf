#pragma once

#include "server/store/store.hpp"

namespace fairdelve::server {

/// Within a transaction, brings an empty or older database to the present schema. Until that ends, another
/// node that does the same waits. Throws StoreError for a database from a newer release.
void prepare_postgres_schema(sql::Database& database);

}  // namespace fairdelve::server
