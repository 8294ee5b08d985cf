#include "fairness/verify/audit/identity.hpp"

#include <algorithm>

#include <fmt/core.h>

#include "base/error.hpp"
#include "base/system_clock.hpp"

namespace fairdelve::fairness::audit {
namespace {

std::vector<base::JsonField> portraits_of_logs(const Remote& remote) {
  const std::optional<base::JsonField> former = remote.self_portrait().find("formerLogs");
  std::vector<base::JsonField> all = former ? former->items() : std::vector<base::JsonField>();
  all.push_back(remote.self_portrait());
  return all;
}

ServedLog vouched_log_in(const base::JsonField& portrait) {
  ServedLog log{LogKey(portrait["logKey"].text())};
  for (const base::JsonField& voucher : portrait["vouchers"].items()) {
    const std::string& key = voucher["body"]["serverKey"].text();
    if (vouched_log(voucher, key).text() == log.key.text()) log.vouchers[key] = read_statement(voucher);
  }
  if (log.vouchers.empty()) throw base::InputError("none of its keys vouches for its log");
  return log;
}

}  // namespace

Identity::Identity(Remote& remote) : fetched_at(base::system_time()) {
  const std::vector<base::JsonField> portraits = portraits_of_logs(remote);
  for (const base::JsonField& portrait : portraits) {
    ServedLog log = vouched_log_in(portrait);
    if (find(log.key.name()) != nullptr) throw base::InputError("it names one log twice");
    if (portraits.size() > 1) {
      log.id = id_in(log.key.name());
      if (!base::from_hex<8>(log.id)) throw base::InputError("a log's name doesn't end in 16 hex characters");
    }
    log.checkpoint = log.key.own_part_of(&portrait == &portraits.back() ? remote.checkpoint()
                                                                        : portrait["checkpoint"].text());
    log.head = head_in(log.checkpoint);
    log.first = logs.empty() ? 0 : logs.back().end();
    if (log.end() > base::kMaxSafeInteger) throw base::InputError("its logs are too long");
    logs.push_back(std::move(log));
  }
}

void Identity::insist_on_key(std::string_view server_key) const {
  if (current().vouchers.contains(server_key)) return;
  throw base::InputError("--key doesn't vouch for its log, so this isn't the server that you mean");
}

const ServedLog* Identity::find(std::string_view origin) const {
  const auto found =
      std::ranges::find_if(logs, [origin](const ServedLog& log) { return log.key.name() == origin; });
  return found == logs.end() ? nullptr : &*found;
}

const ServedLog& Identity::log_at(std::int64_t position) const {
  const auto found = std::ranges::upper_bound(logs, position, {}, &ServedLog::end);
  return found == logs.end() ? current() : *found;
}

std::vector<Restart> Identity::restarts(Remote& remote) const {
  std::vector<Restart> all;
  for (const ServedLog& log : logs) {
    const LoggedLeaf first = log.head.size > 0 ? remote.leaf_at(log.first, log) : LoggedLeaf{};
    if (&log == &logs.front()) {
      if (leaf_in(first).kind == Restart::kKind) {
        throw BrokenLog("its first log follows another, which it doesn't serve");
      }
      continue;
    }
    const ServedLog& before = logs[all.size()];
    try {
      const Restart& restart = all.emplace_back(Restart::read(first.leaf));
      if (restart.origin != before.key.name() || restart.head != before.head) {
        throw base::InputError("it names another log or size than the one that is served");
      }
      if (restart.at > fetched_at + kClockSlackMs) throw base::InputError("it is dated in the future");
    } catch (const base::InputError& fault) {
      throw BrokenLog(
          fmt::format("the first entry of {} is no true restart: {}", log.key.name(), fault.what()));
    }
  }
  return all;
}

std::vector<LogKey> log_keys_of(const Remote& remote) {
  std::vector<LogKey> keys;
  for (const base::JsonField& portrait : portraits_of_logs(remote)) {
    keys.emplace_back(portrait["logKey"].text());
  }
  return keys;
}

}  // namespace fairdelve::fairness::audit
