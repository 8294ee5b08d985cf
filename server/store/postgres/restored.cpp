#include "server/store/postgres/restored.hpp"

#include "server/store/log_tables.hpp"

namespace fairdelve::server {

std::vector<std::string> make_fit_to_serve(sql::Database& database) {
  if (database.number("SELECT count(*) FROM leases WHERE expires_at > now()") > 0) {
    throw StoreError("a node is running on it");
  }
  std::vector<std::string> dropped;
  for (const sql::Query row = database.query("DELETE FROM live_games RETURNING id"); row->next();) {
    log_tables::enter_as_dropped(database, dropped.emplace_back(row->text(0)));
  }
  database.run_script("DELETE FROM kept_turns; DELETE FROM leases");
  // Past every cursor that the lost database may have handed out: far under a million games end in a second.
  database.run_script(
      "SELECT setval('positions', greatest(nextval('positions'), extract(epoch FROM now())::bigint * "
      "1000000))");
  return dropped;
}

}  // namespace fairdelve::server
