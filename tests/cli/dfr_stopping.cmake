# Stopping a campaign that would take days, so that no test depends on how fast the machine is.
set(trial_options dfr -p 331 -w 30 -t 14 --decoder threshold --space cpu)
set(endless ${trial_options} --trials 1000000000000 --checkpoint state)

# stop_with(SIGNAL COMMAND...) starts the command, and sends it the signal once the checkpoint `state` has changed from
# the counts that it started with. Sets `output` to the exit status.
function(stop_with signal)
  list(JOIN ARGN "' '" command)
  shell("counts() { grep '^point' state 2>/dev/null | grep -v ' 0 0$'; }
         before=$(counts)
         '${command}' >out 2>errors &
         while kill -0 $! 2>/dev/null && [ \"$(counts)\" = \"$before\" ]; do sleep 0.05; done
         kill -${signal} $!
         wait $!
         printf $?")
  set(output "${output}" PARENT_SCOPE)
endfunction()

# Sets `trials` and `failures` to the first point's in the checkpoint `state`.
function(read_counts)
  file(STRINGS ${FOLDER}/state points REGEX "^point")
  string(REGEX MATCH "^point [0-9]+ ([0-9]+) ([0-9]+)" matched "${points}")
  set(trials ${CMAKE_MATCH_1} PARENT_SCOPE)
  set(failures ${CMAKE_MATCH_2} PARENT_SCOPE)
endfunction()

# The counts on file must be those of an unbroken run of as many trials.
function(expect_true_counts)
  read_counts()
  bitloom(${trial_options} --trials ${trials} --json)
  expect_json(${failures} 0 failures)
endfunction()
