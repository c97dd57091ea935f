include(${CMAKE_CURRENT_LIST_DIR}/harness.cmake)

# 2 x 5001 takes 1264 bytes, and anything with a word for each column 40008.
string(REPEAT 1 5000 ones)
string(REPEAT 0 5000 zeros)
given_file(wide.txt "${ones}1\n${zeros}1\n")
bitloom(matrix info wide.txt --max-bytes 1264 --json)
expect_json(1 column_weight min)
expect_json(2 column_weight max)
foreach(command IN ITEMS transpose systematic "convert;--to;alist")
  bitloom(matrix ${command} wide.txt --max-bytes 40007 STATUS 2 SAYS "limit of 40007 bytes")
  bitloom(matrix ${command} wide.txt --max-bytes 40008)
endforeach()
bitloom(matrix convert wide.txt --json --max-bytes 10000 STATUS 2 SAYS "as JSON needs more than the limit")

# The nullspace has a row more than the shape alone implies.
given_file(dependent.txt "11111\n11111\n")
bitloom(matrix nullspace dependent.txt --max-bytes 31 STATUS 2 SAYS "4x5 matrix needs more")
bitloom(matrix nullspace dependent.txt --max-bytes 32 PRINTS "11000\n10100\n10010\n10001\n")

# The environment cannot ask for more threads than --threads can.
set(ENV{OMP_WAIT_POLICY} passive)
set(ENV{KOKKOS_NUM_THREADS} 600)
foreach(threads IN ITEMS 513 1000000)
  set(ENV{OMP_NUM_THREADS} ${threads})
  bitloom(matrix rank dependent.txt PRINTS "1\n")
endforeach()
bitloom(info --space cpu MATCHES "threads: (512|1)\n")
