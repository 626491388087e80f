#include "scene/file/document.hpp"

#include <algorithm>
#include <cstdlib>
#include <cstring>

#include "base/text.hpp"
#include "scene/file/limits.hpp"
#include "scene/text.hpp"

namespace plumb::scene {
namespace {

// Each entity takes a list and an object, and the innermost may hold a `data` at its own limit.
// The exact limits are left to the reader, which knows which is which.
constexpr std::size_t max_open_brackets = 3 * file_limits::max_nesting + 1;

constexpr std::uint32_t offset_mask = (1U << 29U) - 1;
static_assert(file_limits::max_bytes <= offset_mask);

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

// Fifteen digits show what was typed. Seventeen show why 3.0000000000000004 is no whole number.
std::string double_text(double number) {
  const std::string brief = decimal(number, 15);
  return std::strtod(brief.c_str(), nullptr) == number ? brief : decimal(number, 17);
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

void Document::refuse(std::size_t offset, const std::string& place, const std::string& problem,
                      ErrorCode code) {
  if (error) return;
  const std::string line = is_packed ? "" : ":" + line_and_column(text, offset);
  error = Error{code, name + line + ": " + (place.empty() ? "" : place + ": ") + problem};
}

void DocumentWriter::add(Kind kind, std::uint32_t link, std::size_t offset) {
  document_->tokens.push_back({static_cast<std::uint32_t>(offset) & offset_mask,
                               static_cast<std::uint32_t>(kind) & 7U, link});
}

void DocumentWriter::add_number(double number, std::size_t offset) {
  add(Kind::Number, static_cast<std::uint32_t>(document_->numbers.size()), offset);
  document_->numbers.push_back(number);
}

void DocumentWriter::add_string(std::string_view string, std::size_t offset) {
  std::string& strings = document_->strings;
  add(Kind::String, static_cast<std::uint32_t>(strings.size()), offset);
  const auto length = static_cast<std::uint32_t>(string.size());
  strings.append(reinterpret_cast<const char*>(&length), sizeof length).append(string);
}

bool DocumentWriter::open(Kind kind, std::size_t offset) {
  open_.push_back(token_count());
  add(kind, 0, offset);
  return open_.size() <= max_open_brackets || refuse(last(), file_limits::nesting_problem());
}

bool DocumentWriter::close() {
  const Value closed(*document_, open_.back());
  document_->tokens[open_.back()].link = token_count();
  open_.pop_back();
  if (closed.kind() != Kind::Object) return true;
  keys_.clear();
  for (const Value member : closed) keys_.emplace_back(member.key().string(), member.key().index());
  std::ranges::sort(keys_);
  const auto first = std::ranges::adjacent_find(keys_, {}, &Key::first);
  return first == keys_.end() ||
         refuse(closed.at(std::next(first)->second),
                "duplicate key " + in_quotes(first->first) + ". Remove one of the two.");
}

std::optional<Value> DocumentWriter::container() const {
  if (open_.empty()) return std::nullopt;
  return Value(*document_, open_.back());
}

void DocumentWriter::cut_short() {
  for (const std::uint32_t index : open_) document_->tokens[index].link = token_count();
}

bool DocumentWriter::refuse(const Value& value, const std::string& problem) {
  cut_short();
  value.refuse(problem);
  return false;
}

std::string_view Value::string() const {
  std::uint32_t length = 0;
  std::memcpy(&length, &document_->strings[token().link], sizeof length);
  return std::string_view(document_->strings).substr(token().link + sizeof length, length);
}

std::string Value::spelling() const {
  if (!is_packed()) {
    const std::string_view rest = std::string_view(document_->text).substr(token().offset);
    return std::string(rest.substr(0, token_length(rest)));
  }
  if (kind() == Kind::Number) return double_text(number());
  if (kind() == Kind::Boolean) return boolean() ? "true" : "false";
  return kind() == Kind::Null ? "null" : "";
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
