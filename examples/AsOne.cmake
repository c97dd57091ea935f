# For clang-tidy, which spends most of a unit's time in Kokkos's headers: every short program in one unit, each in a
# namespace of its own. It is never built.
file(GLOB programs *.cpp own_backend/*.cpp ../tests/package/consumer/*.cpp)
set(unit "#include \"own_backend/thin_transpose.hpp\"\n")
foreach(program IN LISTS programs)
  file(STRINGS ${program} includes REGEX "^#include")
  list(JOIN includes "\n" includes)
  string(SHA1 name ${program})
  string(PREPEND unit "${includes}\n")
  string(APPEND unit "namespace program_${name} {\n#include \"${program}\"\n}\n")
endforeach()
file(CONFIGURE OUTPUT as_one.cpp CONTENT "// NOLINTBEGIN(readability-duplicate-include)\n${unit}// NOLINTEND(readability-duplicate-include)\n" @ONLY)
add_library(examples_as_one OBJECT EXCLUDE_FROM_ALL ${CMAKE_CURRENT_BINARY_DIR}/as_one.cpp)
target_link_libraries(examples_as_one PRIVATE bitloom_options bitloom_campaigns)
target_include_directories(examples_as_one PRIVATE .)

list(TRANSFORM names PREPEND example_)
set_target_properties(${names} example_bike_server PROPERTIES EXPORT_COMPILE_COMMANDS OFF)
# In a namespace, main is an ordinary function.
file(WRITE ${CMAKE_CURRENT_BINARY_DIR}/CMakeFiles/examples_as_one.dir/.clang-tidy
     "InheritParentConfig: true\nChecks: -misc-use-internal-linkage\n")
