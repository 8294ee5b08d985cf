#include "server/store/order_tables.hpp"

#include "server/store/bet_tables.hpp"

namespace fairdelve::server::order_tables {
namespace {

void set(sql::Database& database, std::string_view name, std::string_view value) {
  database.run("INSERT INTO meta VALUES (?, ?) ON CONFLICT (name) DO UPDATE SET value = excluded.value", name,
               value);
}

std::string get(sql::Database& database, std::string_view name) {
  return database.text("SELECT value FROM meta WHERE name = ?", name);
}

}  // namespace

void carry_out(sql::Database& database, const Order& order) {
  const std::string& kind = order.kind;
  if (kind == orders::kBan) {
    database.run("INSERT INTO bans VALUES (?1, ?2) ON CONFLICT (player_id) DO UPDATE SET note = ?2",
                 order.subject, order.note);
  }
  if (kind == orders::kUnban) database.run("DELETE FROM bans WHERE player_id = ?", order.subject);
  if (kind == orders::kEraseName) database.run("UPDATE players SET name = NULL WHERE id = ?", order.subject);
  if (kind == orders::kPause || kind == orders::kResume) set(database, "pause", kind);
  if (kind == orders::kReloadRules) set(database, "last_reload", std::to_string(order.at));
  database.run("INSERT INTO orders VALUES (?, ?, ?, ?, ?)", order.at, kind, order.subject, order.note,
               order.address);
}

OrdersInForce in_force(sql::Database& database, base::Millis erasures_from) {
  OrdersInForce all{.is_paused = get(database, "pause") == orders::kPause,
                    .last_reload = get(database, "last_reload"),
                    .bets_known_from = bet_tables::known_from(database)};
  for (const sql::Query row = database.query("SELECT player_id, note FROM bans"); row->next();) {
    all.bans[row->text(0)] = row->text(1);
  }
  for (const sql::Query row = database.query(
           "SELECT subject, at FROM orders WHERE kind = 'erase-name' AND at >= ? ORDER BY at", erasures_from);
       row->next();) {
    all.erasures[row->text(0)] = row->integer(1);
  }
  return all;
}

std::vector<Order> latest(sql::Database& database) {
  std::vector<Order> all;
  const sql::Query row =
      database.query("SELECT kind, subject, note, address, at FROM orders ORDER BY at DESC LIMIT 100");
  while (row->next()) {
    all.push_back({row->text(0), row->text(1), row->text(2), row->text(3), row->integer(4)});
  }
  return all;
}

}  // namespace fairdelve::server::order_tables
