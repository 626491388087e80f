#include "scene/file/syntax.hpp"

#include <algorithm>
#include <optional>

#include "scene/file/document.hpp"
#include "scene/text.hpp"

namespace plumb::scene {
namespace {

constexpr std::size_t none = std::string_view::npos;

// Not `find`, which is a call into the C library for each character of the file.
bool is_one_of(char c, std::string_view set) {
  return std::ranges::any_of(set, [c](char member) { return member == c; });
}

// 0 if there is none, and for one that is never closed: that is left for the parser to stop at.
std::size_t comment_length(std::string_view text) {
  if (text.starts_with("//")) return std::min(text.find_first_of("\r\n"), text.size());
  if (!text.starts_with("/*")) return 0;
  const std::size_t end = text.find("*/", 2);
  return end == none ? 0 : end + 2;
}

std::string shown_token(std::string_view rest) {
  std::size_t length = token_length(rest);
  while (length < rest.size() && is_continuation(rest[length])) ++length;
  const std::string token = printable(abridged(rest.substr(0, length)));
  return rest.starts_with('"') ? token : "'" + token + "'";
}

// Habits from other languages and from word processors.
std::optional<std::string> explain_foreign(std::string_view rest) {
  if (rest.starts_with("/*")) return "this comment is never closed. End it with */.";
  if (rest.starts_with("```")) return "this is a Markdown fence. Remove both lines of ```.";
  if (rest.starts_with('#')) return "a comment starts with //, not with #.";
  for (const std::string_view quote :
       {"'", "`", "\u2018", "\u2019", "\u201C", "\u201D", "\u201E"}) {
    if (rest.starts_with(quote)) {
      return "text goes in straight double quotes. Replace " + std::string(quote) + " with \".";
    }
  }
  for (const std::string_view space : {"\u00A0", "\u200B", "\u202F", "\u3000", "\uFEFF"}) {
    if (rest.starts_with(space)) return "there is an invisible special space here. Delete it.";
  }
  if (rest.starts_with("\u2212") || rest.starts_with("\u2013")) {
    return "this dash is not a minus sign. Replace it with -.";
  }
  return std::nullopt;
}

std::optional<std::string> explain_string(std::string_view parser_message) {
  const std::string_view cause = parser_message.substr(0, parser_message.find("; last read"));
  if (cause.find("invalid string") == none) return std::nullopt;
  if (cause.find("UTF-8") != none) return "this text is not UTF-8. Save the file as UTF-8.";
  if (cause.find("closing quote") != none || cause.find("control character") != none) {
    return "this text has no closing quote on its line, or holds a control character. Close it "
           "with \", and write a line break as \\n and a tab as \\t.";
  }
  return R"(this text has a bad escape. Write a backslash as \\.)";
}

std::string explain_value(std::string_view rest) {
  const std::string_view word = rest.substr(0, token_length(rest));
  const std::string found = shown_token(rest);
  if (is_one_of(word.front(), ",:]}")) return "a value is missing before " + found + ".";
  if (word.ends_with("NaN") || word.ends_with("nan") || word.ends_with("Infinity") ||
      word.ends_with("inf")) {
    return not_finite(found);
  }
  if (is_one_of(word.front(), "0123456789+-.")) {
    return found + " is not a JSON number, or is too large. Write it like 12, -0.5 or 1e-3.";
  }
  return found +
         " is not a value. Put text in double quotes, and write true and false in lower case.";
}

}  // namespace

std::string strict_json(std::string text) {
  const std::string_view view = text;
  std::size_t comma = none;  // One that follows a value, and has nothing after it yet.
  bool follows_value = false;
  for (std::size_t at = 0; at < text.size();) {
    const char c = text[at];
    if (is_json_space(c)) {
      ++at;
    } else if (c == '/') {
      const std::size_t length = comment_length(view.substr(at));
      if (length == 0) break;
      std::fill_n(&text[at], length, ' ');
      at += length;
    } else {
      if (comma != none && is_one_of(c, "]}")) text[comma] = ' ';
      comma = c == ',' && follows_value ? at : none;
      follows_value = !is_one_of(c, "[{,:");
      at += token_length(view.substr(at));
    }
  }
  return text;
}

std::string explain(const SyntaxError& error) {
  const std::string closer{'\'', error.closer, '\''};
  if (error.rest.empty()) {
    return error.closer == 0
               ? R"(the file is empty. The smallest scene is {"entities": []}.)"
               : "the file ends too soon. It was cut short, or lacks a " + closer + ".";
  }
  if (auto problem = explain_foreign(error.rest)) return *problem;
  const std::string found = shown_token(error.rest);
  switch (error.expecting) {
    case Expecting::End:
      return found +
             " follows the end of the scene. Remove it, or the bracket that closes too soon.";
    case Expecting::Comma:
      return "expected a comma or " + closer + " before " + found +
             ". Add the one that is missing.";
    case Expecting::Colon: return "expected a colon between the key and " + found + ". Add one.";
    case Expecting::Key:
      return explain_string(error.parser_message)
          .value_or("expected a key, but found " + found + ". Put keys in double quotes.");
    case Expecting::Value: break;
  }
  if (auto problem = explain_string(error.parser_message)) return *problem;
  if (error.closer != 0) return explain_value(error.rest);
  return "this is not JSON: a scene starts with '{', not with " + found + ".";
}

}  // namespace plumb::scene
