# Published matrix files against their known shape, weight, rank and echelon form.
include(${CMAKE_CURRENT_LIST_DIR}/harness.cmake)

set(samples "$ENV{BITLOOM_SAMPLES}/matrices")
if(NOT EXISTS ${samples}/expected.tsv)
  message("no sample files in ${samples}")
  return()
endif()

file(STRINGS ${samples}/expected.tsv lines)
list(POP_FRONT lines)
foreach(line IN LISTS lines)
  string(REPLACE "\t" ";" fields "${line}")
  list(POP_FRONT fields name rows cols ones rank digest)
  bitloom(matrix info ${samples}/${name} MATCHES "^rows: ${rows}\ncols: ${cols}\nones: ${ones}\n.*\nrank: ${rank}\n")
  bitloom(matrix rref ${samples}/${name})
  string(SHA256 actual "${output}")
  expect_equal("the digest of ${name}'s echelon form" ${actual} ${digest})
endforeach()
