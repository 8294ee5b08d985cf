#include "tools/lab/audit/command.hpp"

#include <cerrno>
#include <fstream>
#include <system_error>

#include <fmt/core.h>

#include "base/error.hpp"
#include "base/text.hpp"
#include "tools/lab/audit/report.hpp"
#include "tools/lab/output.hpp"

namespace fairdelve::lab {
namespace {

AuditPlan plan_for(const AuditRequest& request, const game::Rules& rules) {
  if (!base::is_plain_text(request.seed_prefix)) {
    throw base::InputError(fmt::format("--seed must be UTF-8 with no control character, not {}",
                                       base::quote(request.seed_prefix)));
  }
  const game::audit::Claims& claims = game::audit::claims_of(*rules.generator);
  return {.rules = rules_of_one_level(*rules.generator, rules.values),
          .seed_prefix = request.seed_prefix,
          .seed_count = request.seed_count,
          .depths = request.depth ? std::vector{*request.depth}
                                  : std::vector(claims.depths.begin(), claims.depths.end()),
          .each_seed_takes_all_depths = claims.each_seed_takes_all_depths};
}

std::string cant_write(const std::string& file) {
  const std::string cause = std::generic_category().message(errno);
  return fmt::format("can't write the report {}: {}", base::quote(file), cause);
}

}  // namespace

bool print_audit(const AuditRequest& request, const game::Rules& rules) {
  const AuditPlan plan = plan_for(request, rules);
  // Opened first, so that a mistyped folder doesn't cost a long audit.
  std::ofstream page;
  if (request.html_file) {
    page.open(*request.html_file, std::ios::binary);
    if (!page) throw base::InputError(cant_write(*request.html_file));
  }
  const AuditReport report = carry_out(plan);
  print(request.json ? as_json(report) : as_table(report));
  if (request.html_file) {
    page << as_html(report);
    page.close();
    if (!page) throw std::runtime_error(cant_write(*request.html_file));
  }
  return report.findings.count_misses() == 0;
}

}  // namespace fairdelve::lab
