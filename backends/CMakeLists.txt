# Each back end is a target, whose macro puts it on the list in kernels/dispatch.hpp.
foreach(name IN ITEMS simd hip cuda)
  string(TOUPPER ${name} macro)
  add_library(bitloom_${name} INTERFACE)
  add_library(bitloom::${name} ALIAS bitloom_${name})
  set_target_properties(bitloom_${name} PROPERTIES EXPORT_NAME ${name})
  target_include_directories(bitloom_${name} INTERFACE $<BUILD_INTERFACE:${CMAKE_CURRENT_SOURCE_DIR}/${name}>)
  target_compile_definitions(bitloom_${name} INTERFACE BITLOOM_BACKEND_${macro})
endforeach()
