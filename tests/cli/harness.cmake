# Runs PROGRAM in an empty FOLDER and checks what it does.
cmake_minimum_required(VERSION 3.22)
file(REMOVE_RECURSE ${FOLDER})
file(MAKE_DIRECTORY ${FOLDER})

# bitloom(ARGUMENT... [STDIN file] [REDIRECT shell] [STATUS n] [PRINTS text] [MATCHES regex] [SAYS regex]) sets `output`.
# PRINTS and MATCHES are about standard output, and SAYS about standard error.
function(bitloom)
  cmake_parse_arguments(PARSE_ARGV 0 arg "" "STDIN;REDIRECT;STATUS;PRINTS;MATCHES;SAYS" "")
  if(NOT DEFINED arg_STATUS)
    set(arg_STATUS 0)
  endif()
  if(DEFINED arg_STDIN)
    set(input INPUT_FILE ${FOLDER}/${arg_STDIN})
  endif()
  if(DEFINED arg_REDIRECT)
    set(shell sh -c "exec \"$@\" ${arg_REDIRECT}" sh)
  endif()
  execute_process(COMMAND ${shell} ${PROGRAM} ${arg_UNPARSED_ARGUMENTS} WORKING_DIRECTORY ${FOLDER} ${input}
                  RESULT_VARIABLE status OUTPUT_VARIABLE out ERROR_VARIABLE err)
  if(NOT status STREQUAL arg_STATUS
     OR (DEFINED arg_PRINTS AND NOT out STREQUAL arg_PRINTS)
     OR (DEFINED arg_MATCHES AND NOT out MATCHES "${arg_MATCHES}")
     OR (DEFINED arg_SAYS AND NOT err MATCHES "${arg_SAYS}")
     OR (status STREQUAL 2 AND NOT out STREQUAL ""))
    list(JOIN ARGV " " call)
    message(SEND_ERROR "bitloom ${call}\nstatus: ${status}\noutput: ${out}\nerrors: ${err}")
  endif()
  set(output "${out}" PARENT_SCOPE)
endfunction()

function(expect_equal what actual expected)
  if(NOT actual STREQUAL expected)
    message(SEND_ERROR "${what} is '${actual}', not '${expected}'")
  endif()
endfunction()

# The value under the given keys in the JSON of the last run.
function(expect_json expected)
  string(JSON actual GET "${output}" ${ARGN})
  expect_equal("${ARGN}" "${actual}" "${expected}")
endfunction()

function(given_file name content)
  file(WRITE ${FOLDER}/${name} "${content}")
endfunction()

function(expect_file name expected)
  file(READ ${FOLDER}/${name} actual)
  expect_equal(${name} "${actual}" "${expected}")
endfunction()
