include(${CMAKE_CURRENT_LIST_DIR}/harness.cmake)

function(expect_known_answers scheme count digest)
  bitloom(kat --scheme ${scheme} --count ${count} ${ARGN})
  string(SHA256 actual "${output}")
  expect_equal("SHA-256 of ${count} cases of ${scheme}" ${actual} ${digest})
endfunction()

# The digests are published by the Open Quantum Safe project, in liboqs (tests/KATs/kem/kats.json).
set(digests
    348864 6f0f50626df15ce403c0c1d5f91648245282afebcac90e5db3595ce9b20b1817
    348864f 9b17b21becc1d3acf9df0a6d87875790259c075abeb50f97ea254c8d29395a41
    460896 03124a66e44aea18a3c1fcd63be22f2217ec5514b7d84166b1da71094c251769
    460896f a027478ab01849de3d492176ea95c071110bcb8f7e4e6afa136a30cd1a1f6074
    6688128 4c825bf86378d76b197caca6f957942c0cc98b50ce4a6b26cad6efa25d1d20c6
    6688128f 1fa84d1abd8ef104cdcf75277ca4399475945e97087dde3183a09415e1d61987
    6960119 8feea532732502134b7965fd495e6618b09f0b4747c2d94b29a85a90a0b6cc8a
    6960119f 9a586a40d1af4819efb3f7343a05c260bd27d7e5d450945fee0ace5593761c3b
    8192128 cbe9b802465df7a7b3a59a08d3bd3ea603b6277532c15f89418b8d0d6508ee24
    8192128f f497b217022465568f0ed6c7987c462b74ba2d3e39f963ac357436c727ed9bdb)

# `schemes` lists exactly these, then BIKE, their hybrids, Ed25519, and then the sets for study.
bitloom(schemes --json MATCHES "been audited")
foreach(index RANGE 9)
  list(POP_FRONT digests set digest)
  expect_json(Classic-McEliece-${set} schemes ${index} name)
  expect_json("security levels in doubt" schemes ${index} standing)
  expect_known_answers(Classic-McEliece-${set} 1 ${digest})
endforeach()
set(digests
    L1 404a5504e7a13f18fa55a28fe6707329892f6e50201e6e965d9b724158026a34
    L3 b393f15a2ba851fa55caaa1792b844d7ee7d7b358e7c450973df680c01c4db9a
    L5 885fbb436472d61c4eaac3a616272ebee29accc0cf60dc7205bee06477d13905)
foreach(index RANGE 10 12)
  list(POP_FRONT digests level digest)
  expect_json(BIKE-${level} schemes ${index} name)
  expect_json("a key pair is for one use" schemes ${index} standing)
  expect_known_answers(BIKE-${level} 1 ${digest})
endforeach()
foreach(index RANGE 12)
  string(JSON bare GET "${output}" schemes ${index})
  string(JSON name GET "${bare}" name)
  string(JSON standing GET "${bare}" standing)
  math(EXPR hybrid "${index} + 13")
  expect_json(${name}+X25519 schemes ${hybrid} name)
  expect_json("${standing}" schemes ${hybrid} standing)
endforeach()
expect_json(Ed25519 schemes 26 name)
set(index 27)
foreach(bits IN ITEMS 80 128 256)
  foreach(blocks IN ITEMS 2 3 4)
    expect_json(QC-MDPC-${bits}-${blocks} schemes ${index} name)
    expect_json("for study only" schemes ${index} standing)
    math(EXPR index "${index} + 1")
  endforeach()
endforeach()
foreach(set IN ITEMS 19-10 41-20 59-30 79-40 101-50 127-60 149-70 163-80 191-90 199-100)
  expect_json(OLSC-${set} schemes ${index} name)
  expect_json("insecure, for study only" schemes ${index} standing)
  math(EXPR index "${index} + 1")
endforeach()
string(JSON listed LENGTH "${output}" schemes)
expect_equal("the number of schemes" ${listed} ${index})
expect_json(1047319 schemes 7 public_key_bytes)
expect_json(13948 schemes 7 secret_key_bytes)
expect_json(194 schemes 7 ciphertext_bytes)
expect_json(32 schemes 7 shared_secret_bytes)
bitloom(schemes MATCHES "\nClassic-McEliece-348864 +261120 +6492 +96 +32 +[^\n]*in doubt\n")
bitloom(schemes MATCHES "\nBIKE-L1 +1541 +5223 +1573 +32 +[^\n]*one use\n.*new key pair")
bitloom(schemes MATCHES "\nQC-MDPC-80-2 +601 +360 +1201 +- +for study only\n")
bitloom(schemes MATCHES "\nOLSC-19-10 +33573 +[0-9]+ +93 +- +insecure, for study only\n.*Never protect data with OLSC")

find_spaces()
foreach(space IN LISTS spaces)
  expect_known_answers(McEliece348864F 10 4a3d89647e1f23e463eb7cebe8b663d57026c310070068b3600de9ee7084e580 --space ${space})
  expect_known_answers(bike-l1 100 c1021bcf36875170f5102b3d3e31282ef2176c9306d4992ffd43bb1b09de48d1 --space ${space})
endforeach()

bitloom(kat --scheme mceliece348864f --count 2)
string(REGEX MATCH "ss = ([0-9A-F]+)\n$" last_line "${output}")
set(last_secret ${CMAKE_MATCH_1})
bitloom(kat --scheme CLASSIC-MCELIECE-348864F --count 2 --json)
expect_json(Classic-McEliece-348864f scheme)
expect_json(1 cases 1 count)
expect_json("${last_secret}" cases 1 ss)

bitloom(kat --scheme mceliece348864f --count 0 STATUS 2 SAYS "--count must be a whole number from 1")
bitloom(kat --scheme mceliece348864f --count 101 --json STATUS 2 SAYS "at most 100 with --json")
bitloom(kat --scheme mceliece348865 --count 1 STATUS 2 SAYS "'mceliece348865' is not a scheme\nhint: .*schemes")
bitloom(kat --scheme QC-MDPC-80-2 --count 1 STATUS 2 SAYS "for study only, and is not a KEM")
bitloom(kat --scheme mceliece348864f --count 1000000 REDIRECT ">/dev/full" STATUS 2 SAYS "cannot write standard output")
