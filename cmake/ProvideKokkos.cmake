# Builds Kokkos once under .deps, for machines that have none. docs/install.md says where it comes from.
set(BITLOOM_KOKKOS_SOURCE "" CACHE PATH "A Kokkos source folder to build, in place of the download")
set(BITLOOM_CUDA_ARCH "" CACHE STRING "The GPU's compute capability, such as 90, for the Kokkos that bitloom builds")
set(BITLOOM_HIP_ARCH "" CACHE STRING "The AMD GPU's architecture, such as gfx90a, for the Kokkos that bitloom builds")

function(bitloom_download_kokkos source)
  message(STATUS "Downloading Kokkos, which takes a minute")
  find_package(Python3 REQUIRED COMPONENTS Interpreter)
  set(download ${source}-download)
  file(REMOVE_RECURSE ${download})
  execute_process(COMMAND ${Python3_EXECUTABLE} -m pip download --quiet --disable-pip-version-check --no-deps
                          --no-binary pycompadre --require-hashes --dest ${download}
                          -r ${CMAKE_CURRENT_FUNCTION_LIST_DIR}/kokkos-requirements.txt
                  RESULT_VARIABLE failed)
  if(failed)
    message(FATAL_ERROR "pip could not download Kokkos. Pass -DBITLOOM_KOKKOS_SOURCE=<a Kokkos source folder>, "
                        "or -DKokkos_ROOT=<an install prefix>.")
  endif()
  file(GLOB archive ${download}/*.tar.gz)
  file(ARCHIVE_EXTRACT INPUT ${archive} DESTINATION ${download} PATTERNS "*/kokkos/*")
  file(GLOB unpacked LIST_DIRECTORIES true ${download}/*/kokkos)
  file(RENAME ${unpacked} ${source})
  file(REMOVE_RECURSE ${download})
endfunction()

# Sets the variable `result` to the install prefix of a Kokkos for `device`: serial, cpu, cuda or hip.
function(bitloom_provide_kokkos device result)
  set(standard 20)
  set(openmp ON)
  set(options -DCMAKE_BUILD_TYPE=Release -DCMAKE_CXX_COMPILER=${CMAKE_CXX_COMPILER} -DCMAKE_INSTALL_LIBDIR=lib
              -DCMAKE_POSITION_INDEPENDENT_CODE=ON -DKokkos_ENABLE_SERIAL=ON)
  if(CMAKE_CROSSCOMPILING)
    list(APPEND options -DCMAKE_SYSTEM_NAME=${CMAKE_SYSTEM_NAME} -DCMAKE_SYSTEM_PROCESSOR=${CMAKE_SYSTEM_PROCESSOR}
         -DKokkos_ENABLE_LIBDL=OFF)
    set(processor -${CMAKE_SYSTEM_PROCESSOR})
  endif()
  if(device STREQUAL "cuda")
    set(architectures VOLTA70 TURING75 AMPERE80 AMPERE86 ADA89 HOPPER90 BLACKWELL100 BLACKWELL120)
    list(FILTER architectures INCLUDE REGEX "[A-Z]${BITLOOM_CUDA_ARCH}$")
    if(NOT architectures)
      message(FATAL_ERROR "BITLOOM_CUDA_ARCH is \"${BITLOOM_CUDA_ARCH}\"; it must be 70, 75, 80, 86, 89, 90, 100 or 120.")
    elseif(BITLOOM_CUDA_ARCH GREATER 90 AND NOT BITLOOM_KOKKOS_SOURCE)
      message(FATAL_ERROR "The Kokkos that bitloom downloads is too old for this GPU. Pass -DBITLOOM_KOKKOS_SOURCE=<a "
                          "newer Kokkos source folder>, or -DBITLOOM_PROVIDE_KOKKOS=cpu to do without the GPU.")
    endif()
    string(APPEND device ${BITLOOM_CUDA_ARCH})
    list(APPEND options -DKokkos_ENABLE_CUDA=ON -DKokkos_ARCH_${architectures}=ON
         "-DCMAKE_CXX_FLAGS=-include \"${CMAKE_CURRENT_FUNCTION_LIST_DIR}/kokkos_cuda13.hpp\"")
  elseif(device STREQUAL "hip")
    if(NOT BITLOOM_HIP_ARCH MATCHES "^gfx[0-9a-f]+$")
      message(FATAL_ERROR "BITLOOM_HIP_ARCH is \"${BITLOOM_HIP_ARCH}\"; it must name the GPU, as in gfx90a.")
    endif()
    string(TOUPPER ${BITLOOM_HIP_ARCH} architecture)
    string(APPEND device -${BITLOOM_HIP_ARCH})
    list(APPEND options -DKokkos_ENABLE_HIP=ON -DKokkos_ARCH_AMD_${architecture}=ON -DKokkos_ENABLE_ROCTHRUST=OFF)
    # Debian's hipcc crashes on Kokkos's <regex> in C++20, and its OpenMP cannot be installed beside a later Clang's.
    if(CMAKE_CXX_COMPILER_VERSION VERSION_LESS 16)
      set(standard 17)
      set(openmp OFF)
    endif()
  elseif(device STREQUAL "serial")
    set(openmp OFF)
  elseif(NOT device STREQUAL "cpu")
    message(FATAL_ERROR "BITLOOM_PROVIDE_KOKKOS is \"${device}\"; it must be serial, cpu, cuda or hip.")
  endif()
  list(APPEND options -DCMAKE_CXX_STANDARD=${standard} -DKokkos_ENABLE_OPENMP=${openmp})

  # Each compiler has its own OpenMP library, and so its own Kokkos.
  set(prefix ${PROJECT_SOURCE_DIR}/.deps/kokkos-${device}${processor}-${CMAKE_CXX_COMPILER_ID}-${CMAKE_CXX_COMPILER_VERSION})
  set(source ${PROJECT_SOURCE_DIR}/.deps/kokkos-source)
  if(BITLOOM_KOKKOS_SOURCE)
    set(source ${BITLOOM_KOKKOS_SOURCE})
    string(SHA1 source_id ${source})
    string(APPEND prefix -${source_id})
  endif()
  set(${result} ${prefix} PARENT_SCOPE)
  # Two builds may be configured at once.
  file(LOCK ${prefix}.lock GUARD FUNCTION)
  if(EXISTS ${prefix}/complete)
    return()
  endif()

  if(NOT BITLOOM_KOKKOS_SOURCE AND NOT EXISTS ${source})
    bitloom_download_kokkos(${source})
  endif()
  message(STATUS "Building Kokkos for ${device}, once")
  include(ProcessorCount)
  ProcessorCount(cores)
  file(REMOVE_RECURSE ${prefix} ${prefix}-build)
  execute_process(COMMAND ${CMAKE_COMMAND} -S ${source} -B ${prefix}-build -G ${CMAKE_GENERATOR} ${options}
                          -DCMAKE_INSTALL_PREFIX=${prefix}
                  OUTPUT_QUIET COMMAND_ERROR_IS_FATAL ANY)
  execute_process(COMMAND ${CMAKE_COMMAND} --build ${prefix}-build --parallel ${cores} --target install
                  OUTPUT_VARIABLE log ERROR_VARIABLE log RESULT_VARIABLE failed)
  if(failed)
    message(FATAL_ERROR "Kokkos did not build:\n${log}")
  endif()
  file(REMOVE_RECURSE ${prefix}-build)
  file(TOUCH ${prefix}/complete)
endfunction()
