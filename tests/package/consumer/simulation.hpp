#pragma once

#include <cstdint>

/// Topples a heap of every shape, and returns the world's hash.
std::uint64_t simulate();
