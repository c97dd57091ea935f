# MPIEXEC is the launcher, up to the number of ranks.
include(${CMAKE_CURRENT_LIST_DIR}/harness.cmake)
include(${CMAKE_CURRENT_LIST_DIR}/dfr_stopping.cmake)
set(alone ${PROGRAM})

set(curve dfr -p 467,491,523 -w 30 -t 18 --decoder bgf-model --trials 20000 --max-failures 150 --json)
bitloom(${curve})
expect_json(150 1 failures)
expect_json(20000 2 trials)
set(expected "${output}")
set(PROGRAM ${MPIEXEC} 1 ${alone})
bitloom(${curve} PRINTS "${expected}")
set(PROGRAM ${MPIEXEC} 3 ${alone})
bitloom(${curve} --plot rates.svg PRINTS "${expected}" SAYS "on 3 ranks")

# One rank reports a fault, and none is left waiting.
given_file(damaged "bitloom-dfr-checkpoint 1\n")
bitloom(${curve} --checkpoint damaged STATUS 2 SAYS "^error: cannot resume from damaged[^\n]*\nhint: [^\n]*\n([^e]|$)")

# Three ranks are stopped, and one process goes on.
stop_with(TERM ${PROGRAM} ${endless})
read_counts()
if(NOT trials GREATER 0)
  message(SEND_ERROR "three ranks saved nothing")
endif()
set(PROGRAM ${alone})
stop_with(TERM ${PROGRAM} ${endless} --threads 1)
expect_equal("the status after SIGTERM" ${output} 143)
expect_true_counts()

# Two ranks finish what one process began.
set(curve dfr -p 331,401,523 -w 30 -t 16 --decoder threshold --trials 600 --errors-per-key 7 --seed 5)
bitloom(${curve})
file(READ ${CMAKE_CURRENT_LIST_DIR}/../analysis/version-1.checkpoint stored)
given_file(stored "${stored}")
set(PROGRAM ${MPIEXEC} 2 ${alone})
bitloom(${curve} --checkpoint stored PRINTS "${output}" SAYS "ran 950 trials.* on 2 ranks")
