include(${CMAKE_CURRENT_LIST_DIR}/harness.cmake)

given_file(a.txt "10\n11\n")

# An open descriptor is written, not replaced.
given_file(log "old\n")
bitloom(matrix convert a.txt -o /dev/stdout REDIRECT ">>log")
bitloom(matrix rank a.txt -o /dev/stderr REDIRECT "2>>log")
bitloom(matrix rank a.txt -o /dev/fd/7 REDIRECT "7>>log")
expect_file(log "old\n10\n11\n2\n2\n")

# Outputs that meet under different names.
file(MAKE_DIRECTORY ${FOLDER}/d)
file(CREATE_LINK d ${FOLDER}/e SYMBOLIC)
file(CREATE_LINK d/x ${FOLDER}/dangling SYMBOLIC)
file(GLOB before ${FOLDER}/* ${FOLDER}/d/*)
bitloom(matrix systematic a.txt -o d/x --columns e/x STATUS 2 SAYS "different files")
bitloom(matrix systematic a.txt -o d/x --columns dangling STATUS 2 SAYS "different files")
bitloom(matrix systematic a.txt --columns /dev/stdout STATUS 2 SAYS "different files")
bitloom(matrix systematic a.txt --columns log REDIRECT ">>log" STATUS 2 SAYS "different files")
bitloom(matrix convert a.txt -o log --json REDIRECT ">>log" STATUS 2 SAYS "cannot share standard output")
bitloom(matrix systematic a.txt -o /dev/null --columns /dev/null)

# No file appears if standard output fails.
foreach(broken IN ITEMS ">/dev/full" ">&-")
  set(fails REDIRECT ${broken} STATUS 2 SAYS "cannot write standard output")
  bitloom(matrix convert a.txt -o q.txt --json ${fails})
  bitloom(matrix info a.txt -o q.svg ${fails})
  bitloom(matrix systematic a.txt --to svg --columns q.txt ${fails})
  bitloom(matrix systematic a.txt -o q.txt --columns - ${fails})
endforeach()

# A file holds what its name promises.
foreach(extension IN ITEMS bz2 xz xls h5 pgm)
  bitloom(matrix convert a.txt -o o.${extension} STATUS 2 SAYS "${extension} is not a format")
endforeach()
bitloom(matrix rank a.txt -o r.npy --to npy STATUS 2 SAYS "not a matrix.* npy")
bitloom(matrix rank a.txt -o r.svg STATUS 2 SAYS "not a matrix.*svg")
bitloom(matrix info a.txt -o r.json STATUS 2 SAYS "not a matrix.*json")
bitloom(matrix systematic a.txt --columns r.npy STATUS 2 SAYS "not .npy")
file(GLOB after ${FOLDER}/* ${FOLDER}/d/*)
expect_equal("the folder" "${after}" "${before}")
expect_file(log "old\n10\n11\n2\n2\n")

bitloom(matrix convert a.txt -o a.gen --to text)
expect_file(a.gen "10\n11\n")
bitloom(matrix rank a.txt -o r.json --json)
file(READ ${FOLDER}/r.json output)
expect_json(2 rank)
