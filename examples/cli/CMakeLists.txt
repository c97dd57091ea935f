find_package(CLI11 REQUIRED)
find_package(nlohmann_json REQUIRED)

# The only units that include CLI11 and JSON. Both are slow to optimise.
bitloom_add_host_library(bitloom_console command.cpp report.cpp)
target_compile_options(bitloom_console PRIVATE -O0)
target_link_libraries(bitloom_console PRIVATE CLI11::CLI11 PUBLIC nlohmann_json::nlohmann_json)

# The commands form one unit, since each unit would instantiate every kernel again.
bitloom_add_program(bitloom_program main.cpp demo.cpp encryption.cpp estimate.cpp exchange.cpp info.cpp kat.cpp
                    kem_files.cpp keygen.cpp matrix.cpp matrix_files.cpp roundtrip.cpp scheme_table.cpp schemes.cpp
                    signatures.cpp svg.cpp)
# The only unit that instantiates the KEMs, so that it compiles beside the commands.
set_source_files_properties(scheme_table.cpp PROPERTIES SKIP_UNITY_BUILD_INCLUSION ON)
# The only unit that includes Eigen and MPI.
add_library(bitloom_dfr_command OBJECT dfr.cpp)
target_link_libraries(bitloom_dfr_command PRIVATE bitloom_options bitloom_console bitloom_campaigns)
target_link_libraries(bitloom_program PRIVATE bitloom_console bitloom_dfr_command)
set_target_properties(bitloom_program PROPERTIES OUTPUT_NAME bitloom UNITY_BUILD ON)
