#pragma once

#include <string>

#include "config/environment.hpp"
#include "game/core/option.hpp"

namespace fairdelve::config {

/// `NAME_FILE`, the variable that names a file with this secret, as Docker, Kubernetes and systemd hand them
/// out.
std::string file_variable_of(const game::Option& secret);

/// Gives each secret the text of its file. Throws InputError, naming the variable. `at_start` is an earlier
/// answer, and stands in for a file that was there only for the start.
Environment with_secrets_from_files(Environment environment, const Environment& at_start = {});

}  // namespace fairdelve::config
