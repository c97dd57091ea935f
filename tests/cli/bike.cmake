include(${CMAKE_CURRENT_LIST_DIR}/harness.cmake)

# Whichever space makes the keys and the ciphertext, every space finds the secret.
find_spaces()
foreach(level IN ITEMS L1 L3 L5)
  foreach(space IN LISTS spaces)
    set(name ${level}-${space})
    bitloom(keygen --scheme bike-${level} --public ${name}.pub --secret ${name}.sec --space ${space}
            MATCHES "^$" SAYS "^note: .*BIKE-${level} key pair for one exchange")
    bitloom(encaps --public ${name}.pub --ciphertext ${name}.ct --space ${space} MATCHES "^[0-9a-f]+\n$")
    set(secret "${output}")
    foreach(other IN LISTS spaces)
      bitloom(decaps --secret ${name}.sec --ciphertext ${name}.ct --space ${other} PRINTS "${secret}")
    endforeach()
  endforeach()
endforeach()

# The first known answer's draw gives its keys.
set(half_seed 7c9935a0b07694aa0c6d10e4db6b1add2fd81a25ccb148032dcd739936737f2d)
set(seed ${half_seed}b505d7cfad1b497499323c8686325e4792f267aafa3f87ca60d01cb54f29202a)
set(bare --scheme BIKE-L1)
bitloom(keygen ${bare} --seed ${seed} --raw --public bare.pk --secret bare.sk)
expect_sha256(bare.pk 93177626c49b96e5b15108ade9e666a0341b7b238eb0357f182ef9a5a8ca9818)
expect_sha256(bare.sk c0918c1a185a084b55c941734f1467d3361c08611107ecd20bfd291dbf467dcb)
bitloom(encaps ${bare} --public bare.pk --ciphertext bare.ct)
bitloom(decaps ${bare} --secret bare.sk --ciphertext bare.ct PRINTS "${output}")

# Padding bits in a ciphertext are no error. It gives SHA3-384 of the key's last 32 bytes and itself, cut to 32 bytes.
shell("head -c 5223 /dev/zero | tr '\\000' '\\377' >ones.sk && head -c 1541 ones.sk >ones.pk && head -c 1573 ones.sk >ones.ct")
shell("tail -c 32 bare.sk | cat - ones.ct >rejected")
file(SHA3_384 ${FOLDER}/rejected rejection)
string(SUBSTRING ${rejection} 0 64 rejection)
bitloom(decaps ${bare} --secret bare.sk --ciphertext ones.ct PRINTS "${rejection}\n" SAYS "^$")

snapshot(before)
bitloom(keygen ${bare} --seed ${half_seed} --public new.pub --secret new.sec STATUS 2 SAYS "128 hexadecimal digits")
bitloom(encaps ${bare} --public ones.pk --ciphertext new.ct STATUS 2 SAYS "ones.pk: .*padding bits")
bitloom(encaps ${bare} --public L3-cpu.pub --ciphertext new.ct STATUS 2 SAYS "BIKE-L3 public key, but a BIKE-L1")
bitloom(encaps ${bare} --public bare.pk --ciphertext bare.sk STATUS 2 SAYS "bare BIKE-L1 key, .*never overwritten")
bitloom(decaps ${bare} --secret ones.sk --ciphertext bare.ct STATUS 2 SAYS "ones.sk: .*positions below 12323")
bitloom(decaps --secret L1-cpu.sec --ciphertext L3-cpu.ct STATUS 2 SAYS "has 1573 bytes, but this has 3115")
expect_unchanged("${before}")
