#pragma once

#include <map>

#include "fairness/verify/audit/finding.hpp"
#include "fairness/verify/audit/memory.hpp"
#include "fairness/verify/audit/remote.hpp"

namespace fairdelve::fairness::audit {

/// Who a server says it is, and where its log stands.
struct Identity {
  /// Throws InputError unless one of its keys vouches for the log, and that has signed the checkpoint.
  explicit Identity(Remote& remote);

  LogKey log;
  std::map<std::string, Statement, std::less<>> vouchers;  ///< By server key.
  base::Millis fetched_at = 0;                             ///< By our own clock.
  std::string checkpoint;
  TreeHead head;
};

/// The findings against a server, those of earlier audits too, with as much evidence as is worth keeping.
class Dossier {
 public:
  Dossier(const Identity& server, Remote& remote, Memory& memory)
      : server_(server), remote_(remote), memory_(memory), for_good_(memory.findings_by_kind()) {}

  void add(const Finding& finding);
  bool is_empty() const { return for_good_.empty() && for_now_.empty(); }
  /// Sets the report's `valid`, `findings` and `findingsByKind`.
  void write_to(base::Json& report);

 private:
  std::string with_evidence(const Finding& finding);

  const Identity& server_;
  Remote& remote_;
  Memory& memory_;
  Counts for_good_;
  Counts for_now_;
  std::vector<std::string> whole_for_now_;
};

}  // namespace fairdelve::fairness::audit
