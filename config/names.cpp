#include "config/names.hpp"

#include <algorithm>
#include <array>

#include <fmt/format.h>

#include "base/text.hpp"
#include "config/catalog.hpp"
#include "config/secret_files.hpp"

namespace fairdelve::config {
namespace {

using Words = std::vector<std::string>;

/// In upper case, and without the program's own name, which people put in front out of habit.
Words words_of(std::string_view name) {
  std::string upper = base::to_upper(name);
  std::ranges::replace_if(upper, [](char letter) { return letter == '_' || letter == '-'; }, ',');
  Words words;
  for (const std::string_view word : base::split_list(upper)) {
    if (word != "FAIRDELVE") words.emplace_back(word);
  }
  return words;
}

/// TLS_KEY, TLS_KEY_PATH and TLS_KEY_FILE are all about one thing.
Words without_form(Words words) {
  constexpr std::array<std::string_view, 4> kForms{"FILE", "FILENAME", "PATH", "MS"};
  if (words.size() > 1 && std::ranges::count(kForms, words.back()) > 0) words.pop_back();
  return words;
}

/// Whether this many slips turn one into the other. A slip adds, drops or changes a letter, or swaps two.
bool is_within(int slips, std::string_view typed, std::string_view meant) {
  const std::size_t same = std::ranges::mismatch(typed, meant).in1 - typed.begin();
  typed.remove_prefix(same);
  meant.remove_prefix(same);
  if (typed.empty() || meant.empty()) return std::ssize(typed) + std::ssize(meant) <= slips;
  if (slips == 0) return false;
  const bool is_swap = typed.size() > 1 && meant.size() > 1 && typed[0] == meant[1] && typed[1] == meant[0];
  return is_within(slips - 1, typed.substr(1), meant) || is_within(slips - 1, typed, meant.substr(1)) ||
         is_within(slips - 1, typed.substr(1), meant.substr(1)) ||
         (is_swap && is_within(slips - 1, typed.substr(2), meant.substr(2)));
}

/// One slip apart, or with one stem: ADDR and ADDRESS, PROXY and PROXIES.
bool are_alike(std::string_view typed, std::string_view meant) {
  constexpr std::size_t kStemLetters = 4;
  return is_within(1, typed, meant) ||
         (meant.size() >= kStemLetters && typed.starts_with(meant.substr(0, kStemLetters)));
}

/// It goes by words, since other programs' variables are only a letter or two from ours: SSL_CERT_FILE,
/// DB_MAX_CONNECTIONS.
bool is_near(const Words& typed, const Words& meant) {
  const std::string typed_letters = fmt::to_string(fmt::join(typed, ""));
  const std::string meant_letters = fmt::to_string(fmt::join(meant, ""));
  constexpr std::size_t kLongName = 10;
  const bool may_slip_twice =
      meant_letters.size() >= kLongName && typed_letters.starts_with(meant_letters.substr(0, 3));
  if (is_within(may_slip_twice ? 2 : 1, typed_letters, meant_letters)) return true;

  const Words typed_core = without_form(typed);
  const Words meant_core = without_form(meant);
  return typed_core.size() == meant_core.size() &&
         std::ranges::all_of(meant_core, [&](const std::string& word) {
           return std::ranges::any_of(typed_core,
                                      [&](const std::string& own) { return are_alike(own, word); });
         });
}

/// `RPC_PASSWORDabc==`, a line that lacks its own `=`, has the secret in its name.
const game::Option* secret_run_into(std::string_view name) {
  for (const game::Option* option : all_settings()) {
    std::string_view rest = name;
    if (is_secret(*option) && base::take_prefix(rest, option->variable) && !rest.starts_with('_')) {
      return option;
    }
  }
  return nullptr;
}

/// The setting that a name was meant for. Null if it may well be another program's.
const game::Option* setting_meant_by(std::string_view name, const Variable& variable) {
  Words typed = words_of(name);
  // OpenSSL reads its own variables from the real environment alone.
  if (!variable.file.empty()) std::ranges::replace(typed, "SSL", "TLS");
  std::vector<const game::Option*> near = all_settings();
  std::erase_if(near,
                [&](const game::Option* option) { return !is_near(typed, words_of(option->variable)); });
  if (near.empty()) return variable.file.empty() ? nullptr : secret_run_into(name);
  std::vector<std::string_view> names(near.size());
  std::ranges::transform(near, names.begin(), &game::Option::variable);
  return *std::ranges::find(near, base::closest_word(name, names).value_or(names[0]),
                            &game::Option::variable);
}

/// A wider guess than `setting_meant_by`. Real variables belong to every program, so only those that start
/// like one of ours are suspect.
std::optional<std::string_view> guess_at(std::string_view name, const Variable& variable) {
  std::vector<std::string_view> known;
  for (const game::Option* option : all_settings()) known.push_back(option->variable);
  const std::optional<std::string_view> closest = base::closest_word(name, known);
  const bool starts_alike =
      closest && closest->substr(0, closest->find('_')) == name.substr(0, name.find('_'));
  return starts_alike || !variable.file.empty() ? closest : std::nullopt;
}

/// In a file, what passes for a name may be the tail of a secret that was wrapped onto a line of its own.
std::string spoken_of(std::string_view name, const Variable& variable) {
  if (variable.file.empty()) return base::printable(name);
  const bool is_plain = name.find('_') != std::string_view::npos && name == base::to_upper(name) &&
                        name.find_first_of("0123456789") == std::string_view::npos;
  if (is_plain && secret_run_into(name) == nullptr) return std::string(name);
  return fmt::format("the name on line {} of {}", variable.line, base::quote(variable.file));
}

/// Whether the setting has what the near miss asks for anyway. A start script may also write TLS_KEY to
/// the TLS_KEY_FILE.
bool is_heeded(std::string_view name, const game::Option& meant, const Environment& environment) {
  const Variable* setting = find_set(environment, meant.variable);
  if (setting == nullptr) return false;
  const Words typed = words_of(name);
  const Words right = words_of(meant.variable);
  return setting->value == environment.find(name)->second.value ||
         (typed.size() != right.size() && without_form(typed) == without_form(right));
}

/// Whether it names a secret's file. Throws InputError for a near miss of that, such as DATABASE_URL_PATH,
/// since the server would otherwise start without its secret.
bool names_secret_file(std::string_view name, const Variable& variable, const Environment& environment) {
  const Words typed = words_of(name);
  for (const game::Option* option : all_settings()) {
    if (!is_secret(*option)) continue;
    const std::string right = file_variable_of(*option);
    if (name == right) return true;
    const Words meant = words_of(right);
    const bool is_slip =
        is_within(1, base::to_upper(name), right) || (typed.size() == meant.size() && is_near(typed, meant));
    if (is_slip && !environment.contains(option->variable)) {
      throw base::InputError(fmt::format("{} is not a setting; did you mean {}? Correct the name or unset it",
                                         spoken_of(name, variable), right));
    }
  }
  return false;
}

/// Whether the server would start on SQLite though this names a PostgreSQL database.
bool is_unused_database(const Variable& variable, const Environment& environment) {
  return base::trim(variable.value).starts_with("postgres") &&
         !environment.contains(options::kDatabaseUrl.variable) &&
         !environment.contains(file_variable_of(options::kDatabaseUrl));
}

}  // namespace

void check_names(const Environment& environment, std::vector<std::string>& warnings) {
  const std::vector<const game::Option*> settings = all_settings();
  for (const auto& [name, variable] : environment) {
    if (std::ranges::find(settings, name, &game::Option::variable) != settings.end()) continue;
    if (names_secret_file(name, variable, environment)) continue;
    const game::Option* meant = setting_meant_by(name, variable);
    if (meant != nullptr && guards_access(*meant) && !is_heeded(name, *meant, environment)) {
      throw base::InputError(
          fmt::format("{} is not a setting; did you mean {}? That guards access, so "
                      "correct the name or unset it",
                      spoken_of(name, variable), meant->variable));
    }
    if (meant == &options::kDatabaseUrl && is_unused_database(variable, environment)) {
      throw base::InputError(
          fmt::format("{} is not a setting; did you mean DATABASE_URL? Correct the name, or set an empty "
                      "DATABASE_URL to use SQLite",
                      spoken_of(name, variable)));
    }
    const std::optional<std::string_view> guess =
        meant != nullptr ? meant->variable : guess_at(name, variable);
    if (!guess && variable.file.empty()) continue;
    warnings.push_back(fmt::format("{} is not a setting and is ignored{}", spoken_of(name, variable),
                                   guess ? fmt::format("; did you mean {}?", *guess) : ""));
  }
}

}  // namespace fairdelve::config
