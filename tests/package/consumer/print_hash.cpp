#include <iostream>

#include "simulation.hpp"

int main() { std::cout << simulate() << '\n'; }
