# A project of its own: copy this folder anywhere, and give CMake the prefix of an installed bitloom.
cmake_minimum_required(VERSION 3.22)
project(own_backend LANGUAGES CXX)

find_package(bitloom REQUIRED)
bitloom_add_backend(${CMAKE_CURRENT_SOURCE_DIR}/thin_transpose.hpp mine::Backend)

add_executable(own_backend main.cpp)
target_link_libraries(own_backend PRIVATE bitloom::bitloom)
