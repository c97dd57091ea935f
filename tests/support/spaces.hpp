// The execution spaces that a test body runs on: TEST_CASE_TEMPLATE("...", Space, BITLOOM_TEST_SPACES).
#pragma once

#include <Kokkos_Core.hpp>
#include <doctest/doctest.h>

#if defined(KOKKOS_ENABLE_CUDA) || defined(KOKKOS_ENABLE_HIP)
#define BITLOOM_TEST_SPACES Kokkos::DefaultHostExecutionSpace, Kokkos::DefaultExecutionSpace
TYPE_TO_STRING(Kokkos::DefaultExecutionSpace);
#else
#define BITLOOM_TEST_SPACES Kokkos::DefaultHostExecutionSpace
#endif
TYPE_TO_STRING(Kokkos::DefaultHostExecutionSpace);
