#pragma once

#include <map>
#include <string>
#include <string_view>

namespace fairdelve::base {

/// Remembers what the last few texts were read as. For one thread.
template <class Value>
class Memo {
 public:
  /// Calls `read` only for a text that it doesn't remember. The answer is good until the next question.
  template <class Read>
  const Value& of(std::string_view text, Read read) {
    if (const auto found = values_.find(text); found != values_.end()) return found->second;
    if (values_.size() == kMostRemembered) values_.clear();
    return values_.emplace(text, read()).first->second;
  }

 private:
  static constexpr std::size_t kMostRemembered = 64;

  std::map<std::string, Value, std::less<>> values_;
};

}  // namespace fairdelve::base
