#include "tools/lab/audit/command.hpp"

#include "tools/lab/audit/report.hpp"
#include "tools/lab/output.hpp"

namespace fairdelve::lab {
namespace {

AuditPlan plan_for(const AuditRequest& request, const game::Rules& rules) {
  const game::audit::Claims& claims = game::audit::claims_of(*rules.generator);
  return {.rules = rules_of_one_level(*rules.generator, rules.values),
          .seed_prefix = request.seed_prefix,
          .seed_count = request.seed_count,
          .depths = request.depth ? std::vector{*request.depth}
                                  : std::vector(claims.depths.begin(), claims.depths.end()),
          .each_seed_takes_all_depths = claims.each_seed_takes_all_depths};
}

}  // namespace

bool print_audit(const AuditRequest& request, const game::Rules& rules) {
  const AuditPlan plan = plan_for(request, rules);
  const ReportFile page(request.html_file);
  const AuditReport report = carry_out(plan);
  print(request.json ? as_json(report) : as_table(report));
  page.write([&report] { return as_html(report); });
  return report.findings.count_misses() == 0;
}

}  // namespace fairdelve::lab
