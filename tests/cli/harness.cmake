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

function(expect_between least most)
  string(JSON actual GET "${output}" ${ARGN})
  if(NOT (actual GREATER_EQUAL least AND actual LESS_EQUAL most))
    message(SEND_ERROR "${ARGN} is '${actual}', not between ${least} and ${most}")
  endif()
endfunction()

function(given_file name content)
  file(WRITE ${FOLDER}/${name} "${content}")
endfunction()

function(expect_file name expected)
  file(READ ${FOLDER}/${name} actual)
  expect_equal(${name} "${actual}" "${expected}")
endfunction()

function(expect_sha256 name expected)
  file(SHA256 ${FOLDER}/${name} actual)
  expect_equal("SHA-256 of ${name}" "${actual}" "${expected}")
endfunction()

# Runs a shell command in FOLDER, for binary files, which CMake cannot write. Sets `output`.
function(shell command)
  execute_process(COMMAND sh -c "${command}" WORKING_DIRECTORY ${FOLDER} OUTPUT_VARIABLE out COMMAND_ERROR_IS_FATAL ANY)
  set(output "${out}" PARENT_SCOPE)
endfunction()

# Sets `variable` to the name and digest of every file in FOLDER.
function(snapshot variable)
  file(GLOB_RECURSE paths RELATIVE ${FOLDER} ${FOLDER}/*)
  foreach(path IN LISTS paths)
    if(NOT IS_DIRECTORY ${FOLDER}/${path})
      file(SHA256 ${FOLDER}/${path} digest)
      list(APPEND state "${path} ${digest}")
    endif()
  endforeach()
  set(${variable} "${state}" PARENT_SCOPE)
endfunction()

function(expect_unchanged before)
  snapshot(after)
  expect_equal("the folder" "${after}" "${before}")
endfunction()

# Sets `spaces` to those of this build.
function(find_spaces)
  bitloom(info --space cpu --threads 1 --json)
  set(spaces cpu PARENT_SCOPE)
  if(output MATCHES "\"gpu\"")
    set(spaces cpu gpu PARENT_SCOPE)
  endif()
endfunction()
