#include "scene/file/document.hpp"

#include <algorithm>
#include <cstring>
#include <vector>

#include "scene/text.hpp"

namespace plumb::scene {
namespace {

bool is_word_character(char c) {
  return (c >= 'a' && c <= 'z') || (c >= 'A' && c <= 'Z') || (c >= '0' && c <= '9') || c == '_' ||
         c == '$';
}

// Counted as an editor does: from 1, and in characters.
std::string line_and_column(std::string_view text, std::size_t offset) {
  std::size_t line = 1;
  std::size_t column = 1;
  for (std::size_t at = 0; at < offset; ++at) {
    if (text[at] == '\n' || (text[at] == '\r' && !text.substr(at).starts_with("\r\n"))) {
      ++line;
      column = 1;
    } else if (!is_continuation(text[at])) {
      ++column;
    }
  }
  return std::to_string(line) + ":" + std::to_string(column);
}

std::string step_to_key(std::string_view key) {
  const bool is_word = !key.empty() && std::ranges::all_of(key, is_word_character);
  return is_word ? "." + abridged(key) : "[" + in_quotes(key) + "]";
}

std::string joined(std::vector<std::string> steps) {
  constexpr std::ptrdiff_t kept_at_each_end = 12;
  if (std::ssize(steps) > 3 * kept_at_each_end) {
    const auto gap = steps.erase(steps.begin() + kept_at_each_end, steps.end() - kept_at_each_end);
    steps.insert(gap, " ... ");
  }
  std::string path;
  for (const std::string& step : steps) path += step;
  return path.starts_with('.') ? path.substr(1) : path;
}

}  // namespace

std::size_t token_length(std::string_view text) {
  std::size_t end = 0;
  if (text.starts_with('"')) {
    for (end = 1; end < text.size() && text[end] != '"'; ++end) {
      if (text[end] == '\\') ++end;
    }
    return std::min(end + 1, text.size());
  }
  const auto continues = [](char c) {
    return is_word_character(c) || c == '.' || c == '-' || c == '+';
  };
  while (end < text.size() && continues(text[end])) ++end;
  return std::max<std::size_t>(end, 1);
}

std::uint32_t Document::add_string(std::string_view string) {
  const auto link = static_cast<std::uint32_t>(strings.size());
  const auto length = static_cast<std::uint32_t>(string.size());
  strings.resize(link + sizeof length);
  std::memcpy(&strings[link], &length, sizeof length);
  strings += string;
  return link;
}

void Document::refuse(std::size_t offset, const std::string& place, const std::string& problem,
                      ErrorCode code) {
  if (error) return;
  error = Error{code, name + ":" + line_and_column(text, offset) + ": " +
                          (place.empty() ? "" : place + ": ") + problem};
}

Kind Value::kind() const {
  switch (document_->text[token().offset]) {
    case '{': return Kind::Object;
    case '[': return Kind::List;
    case '"': return Kind::String;
    case 't':
    case 'f': return Kind::Boolean;
    case 'n': return Kind::Null;
    default: return Kind::Number;
  }
}

std::string_view Value::string() const {
  std::uint32_t length = 0;
  std::memcpy(&length, &document_->strings[token().link], sizeof length);
  return std::string_view(document_->strings).substr(token().link + sizeof length, length);
}

std::string_view Value::spelling() const {
  const std::string_view rest = std::string_view(document_->text).substr(token().offset);
  return rest.substr(0, token_length(rest));
}

Value::Iterator Value::begin() const {
  const std::uint32_t keys = kind() == Kind::Object ? 1 : 0;
  return {{*document_, index_ + 1 + keys}, keys};
}

Value::Iterator Value::end() const { return {{*document_, after()}, 0}; }

std::size_t Value::size() const {
  std::size_t count = 0;
  for (Iterator item = begin(), last = end(); item != last; ++item) ++count;
  return count;
}

std::optional<Value> Value::find(std::string_view key) const {
  if (kind() != Kind::Object) return std::nullopt;
  for (const Value member : *this) {
    if (member.key().string() == key) return member;
  }
  return std::nullopt;
}

std::string Value::place() const {
  std::string entity;
  const std::string steps = trace(entity);
  return steps + entity;
}

std::string Value::path() const {
  std::string entity;
  return trace(entity);
}

std::string Value::trace(std::string& entity) const {
  std::vector<std::string> steps;
  bool is_in_data = false;
  for (Value outer(*document_, 0); outer.index_ < index_;) {
    std::size_t position = 0;
    Iterator item = outer.begin();
    for (; item != outer.end() && (*item).after() <= index_; ++item) ++position;
    if (outer.kind() == Kind::List) {
      steps.push_back("[" + std::to_string(position) + "]");
    } else {
      steps.push_back(step_to_key((*item).key().string()));
      is_in_data = is_in_data || steps.back() == ".data";
    }
    outer = *item;
    if (outer.index_ > index_ || is_in_data) continue;
    if (const auto name = outer.find("name"); name && name->kind() == Kind::String) {
      entity = " (in " + in_quotes(name->string()) + ")";
    }
  }
  return joined(std::move(steps));
}

void Value::refuse(const std::string& problem, ErrorCode code) const {
  if (!failed()) document_->refuse(token().offset, place(), problem, code);
}

}  // namespace plumb::scene
