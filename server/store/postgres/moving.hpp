#pragma once

#include "server/store/store.hpp"

namespace fairdelve::server {

/// Copies a SQLite store into PostgreSQL's empty tables, within a transaction of the latter, then reads each
/// table back and compares it. The live games arrive as orphans. Returns the number of rows.
std::int64_t copy_into_postgres(sql::Database& sqlite, sql::Database& postgres);

}  // namespace fairdelve::server
