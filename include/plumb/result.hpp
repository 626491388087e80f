#pragma once

#include <concepts>
#include <cstdint>
#include <optional>
#include <string>
#include <utility>

#include "plumb/math.hpp"

namespace plumb {

enum class ErrorCode : std::uint8_t {
  BadArgument,  ///< Not finite, out of range, or of the wrong kind. The message names it.
  UnknownId,    ///< The message contains "no body N" or "no joint N".
  Unsupported,  ///< Valid, but not on this machine or backend.
};

struct Error {
  ErrorCode code = ErrorCode::BadArgument;
  std::string message{};
};

/// Prints the message and aborts: what `value()` does with a result that holds an error.
[[noreturn]] void abort_with(const Error& error);

/// A value, or the reason why there is none. A call that fails has changed nothing.
template <class Value>
class Result {
 public:
  Result(Value value) : value_(std::move(value)) {}
  Result(Error error) : error_(std::move(error)) {}

  /// The result of a `Position` converts as that does.
  template <std::same_as<Position> Other>
    requires std::same_as<Value, Vec3>
  explicit(PLUMB_STRICT_POSITIONS) Result(const Result<Other>& other) : error_(other.error()) {
    if (other) value_ = static_cast<Vec3>(other.value());
  }

  bool ok() const { return value_.has_value(); }
  explicit operator bool() const { return ok(); }

  /// Meaningful only if the call failed.
  const Error& error() const { return error_; }

  Value& value() & { return checked(*this); }
  const Value& value() const& { return checked(*this); }
  Value value() && { return std::move(checked(*this)); }
  Value* operator->() { return &value(); }
  const Value* operator->() const { return &value(); }

 private:
  template <class Self>
  static auto& checked(Self& self) {
    if (!self.value_.has_value()) abort_with(self.error_);
    return *self.value_;
  }

  std::optional<Value> value_;
  Error error_;
};

template <>
class Result<void> {
 public:
  Result() = default;
  Result(Error error) : error_(std::move(error)), failed_(true) {}

  bool ok() const { return !failed_; }
  explicit operator bool() const { return ok(); }

  /// Meaningful only if the call failed.
  const Error& error() const { return error_; }

  void value() const {
    if (failed_) abort_with(error_);
  }

 private:
  Error error_;
  bool failed_ = false;
};

/// The outcome of a call that has no value to return.
using Status = Result<void>;

}  // namespace plumb
