bitloom_add_benchmark(bike bike.cpp)
target_link_libraries(bench_bike PRIVATE ${CMAKE_DL_LIBS})
