#pragma once

#include "server/store/store.hpp"

/// The operator's orders, and what they leave in force.
namespace fairdelve::server::order_tables {

/// Within a transaction.
void carry_out(sql::Database& database, const Order& order);
OrdersInForce in_force(sql::Database& database, base::Millis erasures_from);
/// The latest hundred, newest first.
std::vector<Order> latest(sql::Database& database);

}  // namespace fairdelve::server::order_tables
